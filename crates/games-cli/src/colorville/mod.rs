//! The commands of `games colorville`.

mod solve;

use anyhow::Result;
use colorville_engine::{CLOSING_LINE, Dealer, Game, GameGrammar, Reader};
use games_judge::{Colorville, Failure, Problem};
use games_view::Line;
use games_view::colorville as view;

use crate::args::colorville::{Command, GameArgs};
use crate::args::common::{CaseArgs, PictureArgs};
use crate::args::judging::GenerateArgs;
use crate::destination::Destination;
use crate::exit::Exit;
use crate::input::Input;
use crate::progress::Progress;
use crate::testing::{self, Tested};
use crate::{cases, interrupt, judge, output, package};

const OTHER_GAME: &str = "if this is Flipull input, use `games flipull`";

pub fn run(args: GameArgs) -> Result<Exit> {
    let command = args.command.unwrap_or(Command::Solve(args.solve));
    // A test has a program to end.
    if !matches!(command, Command::Test(_)) {
        interrupt::end_at_once();
    }
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Check(args) => judge::check(&args, |input, output, answer| {
            colorville_engine::check_in(args.input.mode(), input, output, answer)
        }),
        Command::Validate(args) => {
            let mut games = Reader::with_mode(args.file.open()?, args.mode());
            judge::conclude_validation(
                &args,
                games.try_fold(0, |count, game| game.map(|_| count + 1)),
            )
        }
        Command::Generate(args) => generate(&args),
        Command::Test(args) => testing::run::<Colorville>(&args, None, None),
        Command::Package(args) => package::run::<Colorville>(&args),
        Command::Replay { case, picture } => replay(&case, &picture),
    }
}

fn generate(args: &GenerateArgs) -> Result<Exit> {
    let Some(cases) = args.cases.map(usize::from) else {
        return output::print(&Colorville::file(&Colorville::corners(args.seed)?))
            .map(|()| Exit::Done);
    };
    let progress = Progress::start("cases", move || Some(cases as u64));
    for (done, game) in (1..=cases).zip(Dealer::new(args.seed)).take_while(|_| !output::is_closed())
    {
        progress.suspend(|| output::print(&game.to_string()))?;
        progress.reach(done);
    }
    drop(progress);
    output::print(CLOSING_LINE).map(|()| Exit::Done)
}

fn replay(args: &CaseArgs, picture: &PictureArgs) -> Result<Exit> {
    let (file, case) = (&args.file, args.number());
    let destination = Destination::new(picture, file)?;
    let game = cases::Reader::<GameGrammar>::open(file, OTHER_GAME)?.pick(case)?;
    destination.show(|| Ok(view::picture(&game, case)?), view::narration(&game, case))?;
    Ok(Exit::Done)
}

impl Tested for Colorville {
    type Grammar = GameGrammar;

    fn read(input: &Input) -> Result<Vec<Game>> {
        cases::Reader::<GameGrammar>::open_whole(input, OTHER_GAME)?.collect()
    }

    fn draw(failure: &Failure<Self>) -> Vec<Line> {
        let game = failure.cases.get(failure.index).into_iter();
        game.flat_map(|game| view::narration(game, failure.index + 1)).collect()
    }
}
