use std::process::ExitCode;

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
    pub fn code(self) -> u8 {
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
