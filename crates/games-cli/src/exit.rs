use std::process::{self, ExitCode};

use flipull_search::Cancel;

use crate::report;

/// How the program ends. Scripts and judges rely on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done,
    /// A wrong answer, an invalid file, an illegal step.
    No,
    /// Bad usage, or text that cannot be read.
    Trouble,
    /// A limit or Ctrl-C stopped a search before it had a proof.
    Stopped,
    JuryFault,
    KattisYes,
    KattisNo,
}

impl Exit {
    fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::No => 1,
            Self::Trouble => 2,
            Self::Stopped | Self::JuryFault => 3,
            Self::KattisYes => 42,
            Self::KattisNo => 43,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}

/// Calls `handler` on another thread when Ctrl-C is pressed.
fn on_ctrl_c(handler: impl FnMut() + Send + 'static) {
    // If the system refuses, Ctrl-C keeps its usual effect.
    let _ = ctrlc::set_handler(handler);
}

/// A switch that Ctrl-C sets, for a command that must wind down by itself.
pub fn cancel_on_ctrl_c() -> Cancel {
    let cancel = Cancel::default();
    let switch = cancel.clone();
    on_ctrl_c(move || switch.cancel());
    cancel
}

/// For a command that has no unprinted answers to save.
pub fn at_once_on_ctrl_c() {
    on_ctrl_c(|| {
        report::note("interrupted");
        process::exit(Exit::Stopped.code().into())
    });
}
