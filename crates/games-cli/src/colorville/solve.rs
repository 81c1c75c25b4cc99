//! Answering games as they stream by.

use std::cell::RefCell;
use std::fmt::{self, Write as _};
use std::io::{self, Read, Write};

use anyhow::Result;
use colorville_engine::{GameGrammar, Outcome};

use crate::args::colorville::{Format, SolveArgs};
use crate::cases::Reader;
use crate::exit::Exit;
use crate::input::{Input, Source};
use crate::output;

pub fn run(args: SolveArgs) -> Result<Exit> {
    let answers = RefCell::new(Answers::default());
    let solved = Input::or_stdin(args.files).iter().try_for_each(|input| {
        let source = FlushFirst { source: input.open()?, answers: &answers };
        for (case, game) in
            (1..).zip(Reader::<GameGrammar, _>::new(input, source, super::OTHER_GAME))
        {
            write_answer(&mut answers.borrow_mut().waiting, case, game?.outcome(), args.format)?;
        }
        Ok(())
    });
    let mut answers = answers.into_inner();
    answers.flush();
    answers.failure.map_or(solved, output::fail_unless_closed).map(|()| Exit::Done)
}

fn write_answer(out: &mut String, case: u64, outcome: Outcome, format: Format) -> fmt::Result {
    match (format, outcome) {
        (Format::Contest, _) => writeln!(out, "{outcome}"),
        (Format::Json, Outcome::Won { player, cards }) => {
            writeln!(out, r#"{{"case":{case},"winner":{player},"cards":{cards}}}"#)
        }
        (Format::Json, Outcome::NoWinner { cards }) => {
            writeln!(out, r#"{{"case":{case},"winner":null,"cards":{cards}}}"#)
        }
    }
}

#[derive(Default)]
struct Answers {
    waiting: String,
    failure: Option<io::Error>,
}

impl Answers {
    fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = io::stdout().write_all(self.waiting.as_bytes()).err();
        }
        self.waiting.clear();
    }
}

/// Prints the waiting answers before each read. A big file then takes few writes, and no answer is
/// held back while the program waits for input.
struct FlushFirst<'a> {
    source: Source,
    answers: &'a RefCell<Answers>,
}

impl Read for FlushFirst<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut answers = self.answers.borrow_mut();
        answers.flush();
        match &answers.failure {
            Some(failure) => Err(failure.kind().into()),
            None => self.source.read(buffer),
        }
    }
}
