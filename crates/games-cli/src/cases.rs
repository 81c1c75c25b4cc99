//! Reading the cases of an input, for either game.

use std::io::Read;

use anyhow::{Result, bail};
use games_parse::{Cases, Grammar, Mode, counted};

use crate::input::{Input, Source};
use crate::report;

/// It reports warnings as they come.
///
/// In a file, a case that runs on past its end is an error and no case. From a pipe or a keyboard
/// each case comes as soon as it is complete, since the next may wait for its answer.
pub struct Reader<G, R = Source> {
    input: Input,
    pub cases: Cases<R, G>,
    waits_for_end: bool,
    /// What to tell someone who gave it the other game's input.
    other_game: &'static str,
}

impl<G: Grammar> Reader<G> {
    pub fn open(input: &Input, other_game: &'static str) -> Result<Self> {
        Ok(Self::new(input, input.open()?, other_game))
    }

    /// For a judge, which reads all of `input` and skips no case of it.
    pub fn open_whole(input: &Input, other_game: &'static str) -> Result<Self> {
        let cases = Cases::new(input.open()?).refusing_later_cases();
        Ok(Self { input: input.clone(), cases, waits_for_end: true, other_game })
    }
}

impl<G: Grammar, R: Read> Reader<G, R> {
    /// `source` is `input`, opened.
    pub fn new(input: &Input, source: R, other_game: &'static str) -> Self {
        let mode = input.mode();
        let (cases, waits_for_end) = (Cases::with_mode(source, mode), mode != Mode::Interactive);
        Self { input: input.clone(), cases, waits_for_end, other_game }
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

impl<G: Grammar, R: Read> Iterator for Reader<G, R> {
    type Item = Result<G::Case>;

    fn next(&mut self) -> Option<Self::Item> {
        let case = if self.waits_for_end { self.cases.next_whole() } else { self.cases.next() };
        for warning in self.cases.take_warnings() {
            report::warning(&self.input.name(), &warning);
        }
        Some(case?.map_err(|fault| self.input.fault(fault.pointing_to(self.other_game))))
    }
}
