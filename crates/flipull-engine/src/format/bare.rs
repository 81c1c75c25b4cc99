//! A bare board: rows alone, top first, with the wall at the left.

use std::io::Read;

use games_parse::{Error, ErrorKind, Mode, Span, Token, Tokens};

use super::pile::Pile;
use super::words::{cell, is_cell};
use crate::{Board, Column, Row};

/// Whether `words` are meant as rows, perhaps with a slip.
pub(super) fn is_meant(words: &[Token]) -> bool {
    let letters = || words.iter().flat_map(|word| word.text().chars());
    4 * letters().filter(|&letter| is_cell(letter)).count() >= 3 * letters().count()
}

/// The board that is all of `words`. Each line is a row, unless all the rows are on one.
pub(super) fn read(tokens: &mut Tokens<dyn Read + '_>, words: &[Token]) -> Result<Board, Error> {
    let lines: Vec<&[Token]> = words.chunk_by(|_, next| !next.starts_line()).collect();
    if let [line] = lines[..]
        && !is_spaced(line)
    {
        return read_words(tokens, line);
    }
    refuse_two_boards(tokens, &lines)?;
    if is_from_spreadsheet(&lines) {
        let margin = lines.iter().map(|row| row[0].tabs_before()).min().unwrap_or(0);
        return read_rows(tokens, &lines, |word| word.tabs_before() - margin);
    }
    refuse_blank_cells(tokens, &lines)?;
    read_rows(tokens, &lines, |_| 0)
}

/// The board that has one of `words` for each row.
pub(super) fn read_words(
    tokens: &mut Tokens<dyn Read + '_>,
    words: &[Token],
) -> Result<Board, Error> {
    read_rows(tokens, &words.chunks(1).collect::<Vec<_>>(), |_| 0)
}

/// `first_column` gives the least index that the cells of a word start at. Those before it are empty.
fn read_rows(
    tokens: &mut Tokens<dyn Read + '_>,
    rows: &[&[Token]],
    first_column: impl Fn(&Token) -> usize,
) -> Result<Board, Error> {
    let mut written_rows = Vec::new();
    for &row in rows {
        let mut cells = Vec::new();
        for word in row {
            cells.resize(cells.len().max(first_column(word)), (None, word.span()));
            let written = |letter, place| Ok((cell(Mode::Forgiving, letter)?, place));
            cells.extend(tokens.row(word, 1, written)?.0);
        }
        if cells.len() > Column::COUNT || written_rows.len() == Row::COUNT {
            let error = Error::new(ErrorKind::Limit, "boards are at most 6 by 6");
            return Err(tokens.locate(span(row), error));
        }
        written_rows.push(cells);
    }

    let mut pile = Pile::default();
    for (row, cells) in Row::all().rev().skip(Row::COUNT - rows.len()).zip(written_rows) {
        pile.add_under(tokens, row, cells)?;
    }
    Ok(pile.finish())
}

fn span(row: &[Token]) -> Span {
    row[0].span().through(row[row.len() - 1].span())
}

fn is_spaced(row: &[Token]) -> bool {
    row.iter().all(|word| word.text().chars().count() == 1)
}

/// Whether tabs part all cells, and one tab is enough for that. Two then hold an empty cell.
fn is_from_spreadsheet(rows: &[&[Token]]) -> bool {
    let neighbours = rows.iter().flat_map(|row| row.windows(2));
    let tabs = neighbours.map(|pair| pair[1].tabs_before() - pair[0].tabs_before());
    rows.iter().all(|row| is_spaced(row)) && tabs.min() == Some(1)
}

/// Blank lines between all rows mean nothing. Between some, they may part two boards.
fn refuse_two_boards(tokens: &Tokens<dyn Read + '_>, rows: &[&[Token]]) -> Result<(), Error> {
    let line = |row: &[Token]| row[0].span().start().line();
    let distance = |pair: &[&[Token]]| line(pair[1]) - line(pair[0]);
    let usual = rows.windows(2).map(distance).min();
    rows.windows(2).find(|pair| Some(distance(pair)) > usual).map_or(Ok(()), |pair| {
        let error = Error::syntax("a blank line parts these rows, so they may be two boards")
            .with_help("put each board in a file of its own, or take the blank line out");
        Err(tokens.locate(span(pair[1]), error))
    })
}

/// Blanks may indent rows and part cells. Where one could also stand for an empty cell, the board has
/// two readings.
fn refuse_blank_cells(tokens: &Tokens<dyn Read + '_>, rows: &[&[Token]]) -> Result<(), Error> {
    let layouts: Vec<Layout> = rows.iter().map(|row| Layout::of(row)).collect();
    let Some(floor) = layouts.last() else { return Ok(()) };
    let is_full = |row: &Layout| row.distances.len() >= floor.distances.len();
    let may_have_gap = |row: &Layout| match is_full(row) {
        // Under a full row with no gap, there can be none.
        true => !row.is_even() && !layouts.iter().any(|other| is_full(other) && other.is_even()),
        false => {
            row.indent > floor.indent
                || row.distances.iter().zip(&floor.distances).any(|(own, under)| own > under)
        }
    };
    let is_doubtful = |(row, layout): &(&&[Token], &Layout)| {
        (row.len() > 1 && !is_spaced(row)) || may_have_gap(layout)
    };
    rows.iter().zip(&layouts).find(is_doubtful).map_or(Ok(()), |(row, _)| {
        let error = Error::syntax("a blank in or before this row may stand for an empty cell")
            .with_help("write `.` for an empty cell, and no blanks");
        Err(tokens.locate(span(row), error))
    })
}

/// Where the cells of a row stand on its line.
struct Layout {
    indent: u64,
    /// From each cell to the next.
    distances: Vec<u64>,
}

impl Layout {
    fn of(row: &[Token]) -> Self {
        let columns =
            |word: &Token| (word.span().start().column()..).take(word.text().chars().count());
        let columns: Vec<u64> = row.iter().flat_map(columns).collect();
        let distances = columns.windows(2).map(|pair| pair[1] - pair[0]).collect();
        Self { indent: columns[0], distances }
    }

    fn is_even(&self) -> bool {
        self.distances.windows(2).all(|pair| pair[0] == pair[1])
    }
}
