//! Reading the cases of an input, for either game.

use std::io::Read;

use anyhow::{Result, bail};
use games_parse::{Cases, Grammar, Mode, counted};

use crate::input::Input;
use crate::report;

/// It reports warnings as they come.
///
/// In a file, a case that runs on past its end is an error and no case. From a pipe or a keyboard
/// each case comes as soon as it is complete, since the next may wait for its answer.
pub struct Reader<R, G> {
    input: Input,
    pub cases: Cases<R, G>,
    waits_for_end: bool,
    /// What to tell someone who gave it the other game's input.
    other_game: &'static str,
}

impl<R: Read, G: Grammar> Reader<R, G> {
    /// `source` is `input`, opened.
    pub fn new(input: &Input, source: R, other_game: &'static str) -> Self {
        let is_file = input.is_file();
        let cases =
            Cases::with_mode(source, if is_file { Mode::Forgiving } else { Mode::Interactive });
        Self { input: input.clone(), cases, waits_for_end: is_file, other_game }
    }

    /// Case `number`, from 1, if it ends where it should.
    pub fn pick(&mut self, number: usize) -> Result<G::Case> {
        self.waits_for_end = true;
        let mut count = 0;
        for case in self.by_ref() {
            let case = case?;
            count += 1;
            if count == number {
                return Ok(case);
            }
        }
        bail!("there is no case {number}: {} has {}", self.input.name(), counted(count, "case"))
    }
}

impl<R: Read, G: Grammar> Iterator for Reader<R, G> {
    type Item = Result<G::Case>;

    fn next(&mut self) -> Option<Self::Item> {
        let case = if self.waits_for_end { self.cases.next_whole() } else { self.cases.next() };
        for warning in self.cases.take_warnings() {
            report::warning(&self.input.name(), &warning);
        }
        Some(case?.map_err(|fault| self.input.fault(fault.pointing_to(self.other_game))))
    }
}
