//! Reading the cases of an input, for either game.

use std::io::Read;

use anyhow::{Result, bail};
use games_parse::{Diagnostic, Error, Mode, counted};

use crate::input::Input;
use crate::report;

/// An engine's reader.
pub trait Reader<R, T>: Iterator<Item = Result<T, Error>> {
    /// What to tell someone who gave it the other game's input.
    const OTHER_GAME: &str;

    fn with_mode(source: R, mode: Mode) -> Self;
    fn take_warnings(&mut self) -> Vec<Diagnostic>;
    fn confirm_end(&mut self) -> Result<(), Error>;
}

macro_rules! reader {
    ($engine:ident, $case:ident, $other_game:literal) => {
        impl<R: Read> Reader<R, $engine::$case> for $engine::Reader<R> {
            const OTHER_GAME: &str = $other_game;

            fn with_mode(source: R, mode: Mode) -> Self {
                Self::with_mode(source, mode)
            }

            fn take_warnings(&mut self) -> Vec<Diagnostic> {
                self.take_warnings()
            }

            fn confirm_end(&mut self) -> Result<(), Error> {
                self.confirm_end()
            }
        }
    };
}

reader!(colorville_engine, Game, "if this is Flipull input, use `games flipull`");
reader!(flipull_engine, Puzzle, "three numbers start a Colorville game; try `games colorville`");

/// The cases of `source`, which is `input` opened. Warnings are reported as they come. With
/// each case comes what `look` then sees in the reader.
///
/// In a file, a case that runs on past its end is an error and no case. From a pipe or a keyboard
/// each case comes as soon as it is complete, since the next may wait for its answer.
pub fn all<C: Reader<R, T>, R, T, S>(
    input: Input,
    source: R,
    look: fn(&C) -> S,
) -> impl Iterator<Item = Result<(T, S)>> + use<C, R, T, S> {
    let is_file = input.is_file();
    let mut reader = C::with_mode(source, mode(is_file));
    let (mut number, mut later_fault) = (0, None);
    std::iter::from_fn(move || {
        let mut case = later_fault.take().map(Err).or_else(|| reader.next());
        number += 1;
        if is_file && let Err(fault) = reader.confirm_end() {
            if fault.diagnostic().case() == Some(number) {
                case = Some(Err(fault));
            } else {
                later_fault = Some(fault);
            }
        }
        warn(&input, reader.take_warnings());
        Some(
            case?
                .map(|case| (case, look(&reader)))
                .map_err(|fault| explained(&input, fault, C::OTHER_GAME)),
        )
    })
}

/// Case `number` of `source`, which is `input` opened, if it ends where it should. With it comes the
/// reader of the cases after it.
pub fn pick<C: Reader<R, T>, R, T>(input: &Input, source: R, number: usize) -> Result<(T, C)> {
    let mut reader = C::with_mode(source, mode(input.is_file()));
    let (mut count, mut last) = (0, None);
    let read = reader.by_ref().take(number).try_for_each(|case| {
        (count, last) = (count + 1, Some(case?));
        Ok(())
    });
    let read = read.and_then(|()| reader.confirm_end());
    warn(input, reader.take_warnings());
    read.map_err(|fault| explained(input, fault, C::OTHER_GAME))?;
    match last {
        Some(case) if count == number => Ok((case, reader)),
        _ => bail!("there is no case {number}: {} has {}", input.name(), counted(count, "case")),
    }
}

fn explained(input: &Input, fault: Error, other_game: &str) -> anyhow::Error {
    let fault = if fault.is_in_another_format() { fault.with_help(other_game) } else { fault };
    input.misdirection(None).unwrap_or_else(|| input.fault(fault))
}

fn mode(is_file: bool) -> Mode {
    if is_file { Mode::Forgiving } else { Mode::Interactive }
}

#[inline]
fn warn(input: &Input, warnings: Vec<Diagnostic>) {
    warnings.iter().for_each(|warning| report::warning(&input.name(), warning));
}
