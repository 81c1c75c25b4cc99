//! The frames of the stages of `--run`, added up.

use anyhow::Result;
use flipull_search::Outcome;
use games_parse::counted;

use super::answer;
use super::case::Solved;
use crate::args::flipull::Format;
use crate::{output, report};

pub struct RunTotal {
    stages: usize,
    /// `None` from the first stage that has no answer.
    frames: Option<u32>,
}

impl RunTotal {
    pub fn new() -> Self {
        Self { stages: 0, frames: Some(0) }
    }

    /// Returns the frames up to the end of this stage.
    pub fn add(&mut self, Solved { case, finding, .. }: &Solved) -> Result<Option<u32>> {
        self.stages += 1;
        self.frames = match (self.frames, &finding.outcome) {
            (Some(before), Outcome::Optimal(solution)) => {
                let (timing, replay) = answer::timed(case, solution)?;
                Some(before + timing.frames(&replay))
            }
            _ => None,
        };
        Ok(self.frames)
    }

    /// Only the contest's format has room for it among the answers.
    pub fn show(&self, format: Format) -> Result<()> {
        let total = match self.frames {
            Some(frames) => format!(
                "Run: {}, {}",
                counted(frames as usize, "frame"),
                counted(self.stages, "stage")
            ),
            None => "Run: no total, since a stage has no route".into(),
        };
        match format {
            Format::Contest => return output::print(&(total + "\n")),
            Format::Rows | Format::Bizhawk => report::line(&total),
            Format::Json => {}
        }
        Ok(())
    }
}
