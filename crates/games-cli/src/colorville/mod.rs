//! The commands of `games colorville`.

mod narration;
mod palette;
mod picture;
mod solve;

use std::io::Read;
use std::iter;

use anyhow::Result;
use colorville_engine::{CLOSING_LINE, Dealer, Game, Reader};

use crate::args::colorville::{Command, GameArgs};
use crate::args::{CaseArgs, GenerateArgs, PictureArgs};
use crate::exit::{self, Exit};
use crate::input::Input;
use crate::progress::Progress;
use crate::{judge, output, svg};

pub fn run(args: GameArgs) -> Result<Exit> {
    exit::at_once_on_ctrl_c();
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

/// The games of `source`, with its warnings reported as they come.
fn games(input: &Input, source: impl Read) -> impl Iterator<Item = Result<Game>> {
    let mut reader = Reader::with_mode(source, input.mode());
    iter::from_fn(move || {
        let game = reader.next();
        input.warn(reader.take_warnings());
        Some(game?.map_err(|error| input.fault(error)))
    })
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

fn replay(CaseArgs { file, case }: &CaseArgs, picture: &PictureArgs) -> Result<Exit> {
    let game = file.pick(games(file, file.open()?), case.get())?;
    let title = narration::title(&game, case.get());
    if let Some(path) = &picture.svg {
        svg::save(path, &picture::draw(&game, &title)?)?;
    }
    output::print_all(narration::narrate(&game, &title)).map(|()| Exit::Done)
}
