//! Telling contest cases, stages, screens, bare boards and the closing line apart.

use std::io::Read;
use std::slice;

use games_parse::{Error, ErrorKind, Grammar, Token, Tokens, quote};

use super::{contest, contest_limits, header, stage, title, typed, words};
use crate::Puzzle;

/// The format of a Flipull file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Any number of cases, each with a name.
    #[default]
    Contest,
    /// One stage of the cartridge, with no name.
    Stage,
    /// The 12 rows of one screen, with its walls and pipes: see [`Puzzle::screen`].
    Screen,
    /// The rows of one pile and nothing else. They do not tell the lanes, so those of [`Puzzle::bare`]
    /// are for the caller to replace.
    BareBoard,
}

/// The formats that a [`Reader`](crate::Reader) tells apart.
#[derive(Debug, Default)]
pub struct PuzzleGrammar {
    cases: usize,
    format: Format,
}

impl Grammar for PuzzleGrammar {
    type Case = Puzzle;

    const HEADER: &str = "the size, the target and the hand, as in `4 3 M`, \
                          or with `advance` or `normal` in a stage file; \
                          a screen has nothing but its rows";

    fn starts_case(first: &Token, ahead: &[Token]) -> bool {
        header::starts_case(first, ahead) || stage::starts_stage(first, ahead)
    }

    fn ends_like_data(heading: &[Token]) -> bool {
        contest::ends_like_data(heading) || stage::ends_like_data(heading)
    }

    fn read_headless(
        &mut self,
        tokens: &mut Tokens<dyn Read + '_>,
        words: &[Token],
        next: Option<&Token>,
    ) -> Option<Result<Puzzle, Error>> {
        let (title, rows) = title::split(words, next)?;
        if !title.is_empty() {
            tokens.warn(words::span(title), "skipped a heading");
        }
        let puzzle = typed::read(tokens, &[rows, next.map_or(&[], slice::from_ref)].concat());
        let is_screen = puzzle.as_ref().is_ok_and(|puzzle| puzzle.playfield().is_some());
        self.format = if is_screen { Format::Screen } else { Format::BareBoard };
        Some(puzzle)
    }

    fn is_whole_file(&self) -> bool {
        self.format == Format::Stage
    }

    fn read_case<R: Read>(
        &mut self,
        tokens: &mut Tokens<R>,
        first: Token,
    ) -> Result<Option<Puzzle>, Error> {
        self.read(tokens, first)
    }
}

impl PuzzleGrammar {
    /// The format of the file, once a puzzle has been read.
    pub fn format(&self) -> Format {
        self.format
    }

    fn read(
        &mut self,
        tokens: &mut Tokens<dyn Read + '_>,
        first: Token,
    ) -> Result<Option<Puzzle>, Error> {
        let strict = tokens.mode().is_strict();
        if first.number() == Some(0) {
            return tokens.count(&first, "the closing 0", 0..=0).map(|_| None);
        }
        let mode = stage::game_mode(&first);
        if self.format == Format::Stage {
            let error =
                Error::syntax(format!("{} follows the stage's 12 rows", quote(first.text())))
                    .with_help("a stage file holds one stage, of exactly 12 rows");
            return Err(tokens.locate_in_previous_case(first.span(), error));
        }
        if self.cases > 0 && contest::continues_case(&first) {
            let error =
                Error::syntax(format!("{} follows the ladder's 12 steps", quote(first.text())))
                    .with_help("a case ends with 12 lanes, and the next starts with `n b hand`");
            return Err(tokens.locate_in_previous_case(first.span(), error));
        }
        if mode.is_some() && (strict || self.cases > 0) {
            let error = Error::syntax("a stage stands where a contest case should");
            return Err(tokens.locate(first.span(), error));
        }
        if strict && self.cases == contest_limits::CASES {
            let error = Error::new(ErrorKind::Limit, format!("more than {} cases", self.cases));
            return Err(tokens.locate(first.span(), error));
        }
        self.cases += 1;
        self.format = if mode.is_some() { Format::Stage } else { Format::Contest };
        match mode {
            Some(mode) => stage::read(tokens, mode).map(Some),
            None => contest::read(tokens, first).map(Some),
        }
    }
}
