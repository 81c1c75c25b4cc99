//! Rows as a player types them, top first and with no header: a whole screen, or a bare board.

use std::io::Read;

use games_parse::{Error, ErrorKind, Mode, Span, Token, Tokens};

use super::blanks;
use super::pile::Pile;
use super::screen::{WrittenRow, WrittenScreen};
use super::words::{self, cell, has_tile, span};
use crate::{Board, Column, Content, Playfield, Puzzle, Row, Step, Tile};

/// The screen or the bare board that is all of `words`.
pub(super) fn read(tokens: &mut Tokens<dyn Read + '_>, words: &[Token]) -> Result<Puzzle, Error> {
    let rows = Rows::new(tokens, words)?;
    rows.refuse_side_wall(tokens)?;
    if !words.iter().any(has_tile) && rows.rows.len() <= Row::COUNT {
        return rows.board(tokens).map(Puzzle::bare);
    }
    let (playfield, board) = rows.screen(tokens)?.finish(tokens)?;
    Ok(Puzzle::screen(board, playfield))
}

/// The words of each row.
pub(super) struct Rows<'a> {
    /// Only an empty row of a spreadsheet has none.
    rows: Vec<&'a [Token]>,
    /// If they are from a spreadsheet, the tabs before its first column.
    margin: Option<usize>,
}

impl<'a> Rows<'a> {
    /// Each line is a row, unless all the rows are on one.
    pub(super) fn new(
        tokens: &mut Tokens<dyn Read + '_>,
        words: &'a [Token],
    ) -> Result<Self, Error> {
        let mut rows = words::lines(words);
        if let [line] = rows[..]
            && (!blanks::is_spaced(line) || line.len() > Playfield::WIDTH)
        {
            return Ok(Self::of_words(words));
        }
        // The blanks of a line mean something only once it is known to be a row.
        for word in rows.iter().take(Step::COUNT).copied().flatten() {
            tokens.row(word, 1, |letter, _| content(letter))?;
        }
        let is_one_screen = words.iter().any(has_tile) && rows.len() <= Step::COUNT;
        if let Some(row) = blanks::row_after_a_gap(&rows).filter(|_| !is_one_screen) {
            let error = Error::syntax("a blank line parts these rows, so they may be two boards")
                .with_help("put each board in a file of its own, or take the blank line out");
            return Err(tokens.locate(span(row), error));
        }
        if let Some(surplus) = rows.get(Step::COUNT) {
            return Err(tokens.locate(span(surplus), miscounted(rows.len())));
        }
        if blanks::is_from_spreadsheet(&rows) {
            let margin = rows.iter().map(|row| row[0].tabs_before()).min();
            if is_one_screen && rows.len() < Step::COUNT {
                rows = blanks::with_empty_rows(&rows);
            }
            return Ok(Self { rows, margin });
        }
        if let Some(row) = blanks::doubtful_row(&rows) {
            let error = Error::syntax("a blank in or before this row may stand for an empty cell")
                .with_help("write `.` for an empty cell, and no blanks");
            return Err(tokens.locate(span(row), error));
        }
        Ok(Self { rows, margin: None })
    }

    /// Each of `words` is a row.
    pub(super) fn of_words(words: &'a [Token]) -> Self {
        Self { rows: words.chunks(1).collect(), margin: None }
    }

    /// No stage has a wall beside every row of its pile. Read as it stands, it would block every low step.
    fn refuse_side_wall(&self, tokens: &Tokens<dyn Read + '_>) -> Result<(), Error> {
        let contents = |word: &'a Token| word.text().chars().filter_map(Content::from_letter);
        let has_block = |word: &'a Token| contents(word).any(|it| it.block().is_some());
        let has_wall = |word: &&'a Token| contents(word).any(|it| it.tile() == Tile::Wall);
        let pile = self.rows.iter().filter(|row| row.iter().any(has_block));
        let walls: Option<Vec<&Token>> = pile.map(|row| row.iter().find(has_wall)).collect();
        let Some([wall, ..]) = walls.as_deref() else { return Ok(()) };
        let error = Error::syntax("a wall stands beside every row of the pile").with_help(
            "the left wall and the ladder are not typed: take them out of all rows, and keep `w` \
             for the ceiling",
        );
        Err(tokens.locate(wall.span(), error))
    }

    pub(super) fn board(&self, tokens: &mut Tokens<dyn Read + '_>) -> Result<Board, Error> {
        let mut written_rows = Vec::new();
        for &row in &self.rows {
            let cells = self.cells(tokens, row, None, |letter| cell(Mode::Forgiving, letter))?;
            if cells.len() > Column::COUNT || written_rows.len() == Row::COUNT {
                let error = Error::new(ErrorKind::Limit, "boards are at most 6 by 6");
                return Err(tokens.locate(span(row), error));
            }
            written_rows.push(cells);
        }
        let mut pile = Pile::default();
        for (row, cells) in Row::all().rev().skip(Row::COUNT - self.rows.len()).zip(written_rows) {
            pile.add_under(tokens, row, cells)?;
        }
        Ok(pile.finish())
    }

    pub(super) fn screen(
        &self,
        tokens: &mut Tokens<dyn Read + '_>,
    ) -> Result<WrittenScreen, Error> {
        let mut written_rows: Vec<WrittenRow> = Vec::new();
        for &row in &self.rows {
            let cells = self.cells(tokens, row, Content::EMPTY, content)?;
            if cells.len() > Playfield::WIDTH {
                let message =
                    format!("row has {} cells, and a screen's has at most 8", cells.len());
                return Err(tokens.locate(span(row), Error::new(ErrorKind::Limit, message)));
            }
            written_rows.push(cells);
        }
        if self.rows.len() != Step::COUNT {
            let odd_row = self
                .rows
                .iter()
                .skip(Step::COUNT)
                .find(|row| !row.is_empty())
                .or(self.rows.first());
            let place = odd_row.map_or(tokens.here(), |row| span(row));
            return Err(tokens.locate(place, miscounted(self.rows.len())));
        }
        WrittenScreen::new(tokens, &written_rows)
    }

    /// What `read` makes of each letter of `row`. A cell that a spreadsheet leaves blank is `empty`.
    fn cells<T: Copy>(
        &self,
        tokens: &mut Tokens<dyn Read + '_>,
        row: &[Token],
        empty: T,
        read: impl Fn(char) -> Result<T, Error>,
    ) -> Result<Vec<(T, Span)>, Error> {
        let mut cells = Vec::new();
        for word in row {
            let column = self.margin.map_or(0, |margin| word.tabs_before() - margin);
            cells.resize(cells.len().max(column), (empty, word.span()));
            cells.extend(tokens.row(word, 1, |letter, place| Ok((read(letter)?, place)))?.0);
        }
        Ok(cells)
    }
}

fn content(letter: char) -> Result<Content, Error> {
    Content::from_letter(letter).ok_or_else(|| {
        let error = cell(Mode::Forgiving, letter).expect_err("each cell is a content");
        match letter {
            'M' | 'm' => error,
            '0' => error.with_help("a circle is the letter O, and typed rows have no closing line"),
            _ => error.with_help(
                "a screen has the blocks T, O, # and X, `*` for a wildcard, `w` for a wall, `p` \
                 for a pipe and `.` for nothing",
            ),
        }
    })
}

fn miscounted(rows: usize) -> Error {
    Error::syntax(format!("a screen has 12 rows, and this has {rows}")).with_help(
        "a wall, a pipe or more than 6 rows make a screen; type a row for each step, with `.` for \
         an empty one, and nothing under them",
    )
}
