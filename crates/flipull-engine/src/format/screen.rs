//! The 12 rows of a screen, once their letters are read. A stage file has them too, in other letters.

use std::io::Read;

use games_parse::{Error, ErrorKind, Span, Tokens};

use crate::{Board, Content, InvalidBoard, Playfield, Screen, Step};

/// What each place of a row holds, and where that is written. A short row is empty to its right.
pub(super) type WrittenRow = Vec<(Content, Span)>;

/// A screen, and where each of its places is written.
pub(super) struct WrittenScreen {
    pub(super) screen: Screen,
    spans: [[Span; Playfield::WIDTH]; Step::COUNT],
}

impl WrittenScreen {
    /// That of 12 `rows` from the top, of which none is too long.
    pub(super) fn new(tokens: &Tokens<dyn Read + '_>, rows: &[WrittenRow]) -> Result<Self, Error> {
        let mut screen = Screen::new(&Playfield::default(), Board::default());
        let mut spans = [[tokens.here(); Playfield::WIDTH]; Step::COUNT];
        for (step, row) in Step::all().rev().zip(rows) {
            for (x, &(content, span)) in row.iter().enumerate() {
                if !screen.put(x, step, content) {
                    let error = Error::new(ErrorKind::Limit, "a block is outside the 6 by 6 area")
                        .with_help("blocks stand in the first 6 columns of the last 6 of 12 rows");
                    return Err(tokens.locate(span, error));
                }
                spans[step.index()][x] = span;
            }
        }
        Ok(Self { screen, spans })
    }

    /// Its two parts, if no block floats.
    pub(super) fn finish(
        &self,
        tokens: &mut Tokens<dyn Read + '_>,
    ) -> Result<(Playfield, Board), Error> {
        let board = self.screen.board().map_err(|fault @ InvalidBoard::Floating(cell)| {
            let error = Error::syntax(fault.to_string())
                .with_help("a block rests on the floor or on another block");
            tokens.locate(self.spans[cell.row.index()][cell.column.index()], error)
        })?;
        let playfield = self.screen.playfield();
        self.warn_of_crossed_walls(tokens, &playfield);
        Ok((playfield, board))
    }

    /// Lanes follow from the step's own row alone, so a block may fall through a wall under it.
    fn warn_of_crossed_walls(&self, tokens: &mut Tokens<dyn Read + '_>, playfield: &Playfield) {
        let mut crossings =
            Step::all().filter_map(|step| Some((step, playfield.crossed_wall(step)?)));
        let Some((step, (column, level))) = crossings.next() else { return };
        let others: Vec<String> = crossings.map(|(step, _)| step.to_string()).collect();
        let mut message = format!("the block from step {step} is taken to fall through this wall");
        if !others.is_empty() {
            message += &format!("; other steps whose lane crosses a wall: {}", others.join(", "));
        }
        tokens.warn(self.spans[level.index()][column.index()], &message);
    }
}
