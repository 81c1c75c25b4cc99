//! A board, as its rows are read from the top down.

use games_parse::{Error, Span, Tokens};

use crate::{Block, Board, Cell, Column, InvalidBoard, Row};

/// What a cell holds, and where that is written.
pub(super) type Written = (Option<Block>, Span);

#[derive(Default)]
pub(super) struct Pile {
    board: Board,
    /// The row that was added last.
    over: Vec<Written>,
}

impl Pile {
    /// Adds the `cells` of `row`, which is under the last. A short row is empty to its right.
    pub(super) fn add_under(
        &mut self,
        tokens: &Tokens<dyn std::io::Read + '_>,
        row: Row,
        cells: Vec<Written>,
    ) -> Result<(), Error> {
        for column in Column::all() {
            let block = |cells: &[Written]| cells.get(column.index())?.0;
            match (block(&cells), block(&self.over), Row::new(row.get() + 1)) {
                (Some(block), ..) => self.board.put(Cell { column, row }, block),
                (None, Some(_), Ok(row)) => {
                    let floating = InvalidBoard::Floating(Cell { column, row });
                    let error = Error::syntax(floating.to_string())
                        .with_help("rows go from the top down, and each block stands on another");
                    return Err(tokens.locate(self.over[column.index()].1, error));
                }
                _ => {}
            }
        }
        self.over = cells;
        Ok(())
    }

    /// The board, once row 1 is added.
    pub(super) fn finish(self) -> Board {
        self.board
    }
}
