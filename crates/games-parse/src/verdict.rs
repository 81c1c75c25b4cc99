use std::fmt;

/// What a checker says about a contestant's output. Each message is fit for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every answer is right.
    Accepted(String),
    /// An answer can be read, and is wrong.
    Wrong(String),
    /// The output does not have the form of the answers.
    Unreadable(String),
    /// The input or the jury's answer is at fault, so the output cannot be judged.
    JuryFault(String),
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted(message) => write!(f, "accepted: {message}"),
            Self::Wrong(message) => write!(f, "wrong answer: {message}"),
            Self::Unreadable(message) => write!(f, "unreadable output: {message}"),
            Self::JuryFault(message) => write!(f, "jury fault: {message}"),
        }
    }
}
