//! Where a replay goes: its text to standard output, and its picture where `--svg` says.

use std::path::Path;

use anyhow::Result;
use games_view::Line;

use crate::args::common::PictureArgs;
use crate::input::Input;
use crate::output::{self, OutputFile};

pub enum Destination {
    Text,
    TextAndFile(OutputFile),
    /// The picture takes the place of the text.
    Picture,
}

impl Destination {
    pub fn new(args: &PictureArgs, input: &Input) -> Result<Self> {
        Ok(match &args.svg {
            None => Self::Text,
            Some(path) if path == Path::new("-") => Self::Picture,
            Some(path) => Self::TextAndFile(OutputFile::new(path.clone(), [input])?),
        })
    }

    pub fn show(
        self,
        picture: impl FnOnce() -> Result<String>,
        text: impl IntoIterator<Item = Line>,
    ) -> Result<()> {
        match self {
            Self::Text => output::print_lines(text),
            Self::TextAndFile(file) => {
                file.write(&picture()?).and_then(|()| output::print_lines(text))
            }
            Self::Picture => output::print(&picture()?),
        }
    }
}
