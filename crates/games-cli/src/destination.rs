//! Where a replay goes: its text to standard output, and its picture where `--svg` says.

use std::path::Path;

use anyhow::{Result, ensure};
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
            Some(path) => {
                let is_picture = |old| output::starts_with_any(old, &["<svg "]);
                let file = OutputFile::new(path.clone(), [input])?;
                Self::TextAndFile(file.replacing_only("picture of a replay", is_picture)?)
            }
        })
    }

    /// Checks that standard output is free for any other format than text.
    pub fn beside_text(self, is_text: bool) -> Result<Self> {
        ensure!(
            is_text || !matches!(self, Self::Picture),
            "`--svg -` and `--format` cannot both have standard output"
        );
        Ok(self)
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
