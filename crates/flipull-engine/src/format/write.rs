//! Writing a puzzle in the format that it was read from.

use games_parse::Token;

use super::stage::{WILDCARD, hand_digit};
use crate::timing::GameMode;
use crate::{Block, Content, Hand, Playfield, Position, Puzzle, Screen, Step, Tile};

/// The line that ends a contest file, with its line end.
pub const CLOSING_LINE: &str = "0\n";

impl Puzzle {
    /// The text of a stage file if it is a stage, and otherwise of a contest case. Neither format
    /// records the goal, the restrictions or the step to start on, and a screen keeps only its lanes.
    ///
    /// Returns `None` if the format cannot hold it. A contest case needs a name without blanks, and no
    /// limit on fires. A stage needs the hand and limit of its mode.
    pub fn to_text(&self) -> Option<String> {
        match self.timing().zip(self.playfield()) {
            Some((timing, playfield)) => self.stage_text(timing.mode, playfield),
            None => self.contest_text(),
        }
    }

    /// As [`Puzzle::to_text`], but a stage is given the hand or the target that its mode insists on.
    pub fn to_nearest_text(&self) -> Option<String> {
        let magic = Position::new(self.start().board(), Hand::Magic);
        match self.timing().map(|timing| timing.mode) {
            Some(GameMode::Normal) => self.clone().with_start(magic).to_text(),
            Some(GameMode::Advance) => self.clone().with_target(Self::ADVANCE_TARGET).to_text(),
            None => self.to_text(),
        }
    }

    fn contest_text(&self) -> Option<String> {
        let (board, hand) = (self.start().board(), self.start().hand());
        let (columns, rows) = board.extent();
        let size = columns.max(rows).max(1);
        let pile = board.to_string();
        let rows = std::iter::repeat_n("", size - rows).chain(pile.lines());
        let rows: String = rows.map(|row| format!("{row:.<size$}\n")).collect();
        let (name, target, ladder) = (self.name(), self.target(), self.ladder());
        (Token::is_valid(name) && self.fire_limit().is_none())
            .then(|| format!("{size} {target} {hand}\n{name}\n{rows}{ladder}\n"))
    }

    fn stage_text(&self, mode: GameMode, playfield: &Playfield) -> Option<String> {
        let mut text = match (mode, self.start().hand(), self.fire_limit()) {
            (GameMode::Advance, hand, Some(limit)) if self.target() == Self::ADVANCE_TARGET => {
                format!("advance\n{} {limit}\n", hand_digit(hand))
            }
            (GameMode::Normal, Hand::Magic, None) => format!("normal\n{}\n", self.target()),
            _ => return None,
        };
        let screen = Screen::new(playfield, self.start().board());
        for step in Step::all().rev() {
            for &content in screen.row(step) {
                text += &match content {
                    Content::Block(Block::Plain(kind)) => hand_digit(Hand::Block(kind)).to_string(),
                    Content::Block(Block::Wildcard) => WILDCARD.into(),
                    Content::Tile(Tile::Empty) => ".".into(),
                    Content::Tile(Tile::Wall) => "#".into(),
                    Content::Tile(Tile::Pipe) => "|".into(),
                };
            }
            text.push('\n');
        }
        Some(text)
    }
}
