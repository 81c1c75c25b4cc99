//! Answering games as they stream by.

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Stdout, Write};

use anyhow::Result;
use colorville_engine::{GameGrammar, Outcome};

use crate::args::colorville::{Format, SolveArgs};
use crate::cases::Reader;
use crate::exit::Exit;
use crate::input::{Input, Source};
use crate::output;

type Answers = BufWriter<Stdout>;

pub fn run(args: SolveArgs) -> Result<Exit> {
    let answers = RefCell::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let solved = Input::or_stdin(args.files).iter().try_for_each(|input| {
        let source = FlushFirst { source: input.open()?, answers: &answers };
        for (case, game) in
            (1..).zip(Reader::<GameGrammar, _>::new(input, source, super::OTHER_GAME))
        {
            write_answer(&mut answers.borrow_mut(), case, game?.outcome(), args.format)?;
        }
        Ok(())
    });
    // Answers that could not be written are still waiting, so this tells a fault of the output from one of the input.
    let flushed = answers.into_inner().flush();
    flushed.map_or_else(output::fail_unless_closed, |()| solved).map(|()| Exit::Done)
}

fn write_answer(out: &mut Answers, case: u64, outcome: Outcome, format: Format) -> io::Result<()> {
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

/// Prints the waiting answers before each read. A big file then takes few writes, and no answer is
/// held back while the program waits for input.
struct FlushFirst<'a> {
    source: Source,
    answers: &'a RefCell<Answers>,
}

impl Read for FlushFirst<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.answers.borrow_mut().flush()?;
        self.source.read(buffer)
    }
}
