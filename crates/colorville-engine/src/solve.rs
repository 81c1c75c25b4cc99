//! Answering games as they stream by.

use std::cell::RefCell;
use std::fmt::{self, Write as _};
use std::io::{self, Read, Write};
use std::iter;

use crate::{Diagnostic, Mode, Outcome, ReadError, Reader};

/// How [`solve`] writes an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The statement's sentence.
    Contest,
    /// An object with `case`, `winner` and `cards`.
    Json,
}

/// Writes a line to `output` for each game of `input`, and gives `warn` each warning as it comes. Unless
/// `mode` is interactive, a game that runs on past its end gets no answer.
///
/// # Errors
/// If `output` fails. The inner error is a fault of the input; the answers before it are written.
pub fn solve(
    input: &mut dyn Read,
    output: &mut dyn Write,
    (mode, format): (Mode, Format),
    warn: &mut dyn FnMut(Diagnostic),
) -> io::Result<Result<(), ReadError>> {
    let answers = RefCell::new(Answers { waiting: String::new(), output, failure: None });
    let mut reader = Reader::with_mode(FlushFirst { input, answers: &answers }, mode);
    let games = iter::from_fn(|| {
        let game = if mode == Mode::Interactive { reader.next() } else { reader.next_whole() };
        reader.take_warnings().into_iter().for_each(&mut *warn);
        game
    });
    let read = (1..).zip(games).try_for_each(|(case, game)| {
        write_answer(&mut answers.borrow_mut().waiting, case, game?.outcome(), format)
            .expect("a string takes any text");
        Ok(())
    });
    let mut answers = answers.borrow_mut();
    answers.flush();
    answers.failure.take().map_or(Ok(read), Err)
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

struct Answers<'o> {
    waiting: String,
    output: &'o mut dyn Write,
    failure: Option<io::Error>,
}

impl Answers<'_> {
    fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = self.output.write_all(self.waiting.as_bytes()).err();
        }
        self.waiting.clear();
    }
}

/// Writes the waiting answers before each read. A big file then takes few writes, and no answer is
/// held back while the program waits for input.
struct FlushFirst<'a, 'o> {
    input: &'a mut dyn Read,
    answers: &'a RefCell<Answers<'o>>,
}

impl Read for FlushFirst<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut answers = self.answers.borrow_mut();
        answers.flush();
        match &answers.failure {
            Some(failure) => Err(failure.kind().into()),
            None => self.input.read(buffer),
        }
    }
}
