//! Arguments that commands of more than one game take.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::input::Input;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    #[default]
    Text,
    Json,
}

#[derive(Debug, Args)]
pub struct CaseArgs {
    /// The input; `-` is standard input
    #[arg(default_value = "-")]
    pub file: Input,
    /// Which case of the file [default: 1]
    #[arg(long, value_name = "N")]
    pub case: Option<NonZeroUsize>,
}

impl CaseArgs {
    pub fn number(&self) -> usize {
        self.case.map_or(1, NonZeroUsize::get)
    }
}

#[derive(Debug, Args)]
pub struct PictureArgs {
    /// Also write the replay as a picture; `-` prints the picture in place of the text
    #[arg(long, value_name = "OUT.svg")]
    pub svg: Option<PathBuf>,
}
