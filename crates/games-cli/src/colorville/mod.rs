//! The commands of `games colorville`.

mod solve;

use anyhow::Result;
use colorville_engine::{CLOSING_LINE, Dealer, Reader};
use games_view::colorville as view;

use crate::args::colorville::{Command, GameArgs};
use crate::args::{CaseArgs, GenerateArgs, PictureArgs};
use crate::destination::Destination;
use crate::exit::Exit;
use crate::progress::Progress;
use crate::{cases, interrupt, judge, output};

pub fn run(args: GameArgs) -> Result<Exit> {
    interrupt::end_at_once();
    match args.command.unwrap_or(Command::Solve(args.solve)) {
        Command::Solve(args) => solve::run(args),
        Command::Check(args) => judge::check(&args, colorville_engine::check),
        Command::Validate(args) => {
            let mut games = Reader::with_mode(args.file.open()?, args.mode());
            judge::conclude_validation(
                &args,
                games.try_fold(0, |count, game| game.map(|_| count + 1)),
            )
        }
        Command::Generate(args) => generate(&args),
        Command::Replay { case, picture } => replay(&case, &picture),
    }
}

fn generate(args: &GenerateArgs) -> Result<Exit> {
    let cases = args.cases.get();
    let progress = Progress::start(move || Some(cases as u64));
    for game in Dealer::new(args.seed).take(cases) {
        progress.suspend(|| output::print(&game.to_string()))?;
        progress.finish_case();
    }
    drop(progress);
    output::print(CLOSING_LINE).map(|()| Exit::Done)
}

fn replay(args: &CaseArgs, picture: &PictureArgs) -> Result<Exit> {
    let (file, case) = (&args.file, args.number());
    let destination = Destination::new(picture, file)?;
    let (game, _) = cases::pick::<Reader<_>, _, _>(file, file.open()?, case)?;
    destination.show(|| Ok(view::picture(&game, case)?), view::narration(&game, case))?;
    Ok(Exit::Done)
}
