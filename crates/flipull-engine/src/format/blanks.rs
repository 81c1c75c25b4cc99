//! The blanks in rows that a person typed. Where one could stand for an empty cell, the rows have two
//! readings.

use games_parse::Token;

use super::words::{has_tile, line_number};

/// Whether `row` has a blank between every two cells.
pub(super) fn is_spaced(row: &[Token]) -> bool {
    row.iter().all(|word| word.text().chars().count() == 1)
}

/// Whether tabs part all cells, and one tab is enough for that. Two then hold an empty cell.
pub(super) fn is_from_spreadsheet(rows: &[&[Token]]) -> bool {
    let neighbours = rows.iter().flat_map(|row| row.windows(2));
    let tabs = neighbours.map(|pair| pair[1].tabs_before() - pair[0].tabs_before());
    rows.iter().all(|row| is_spaced(row)) && tabs.min() == Some(1)
}

/// `rows`, with an empty one for each line between them that has no word.
pub(super) fn with_empty_rows<'a>(rows: &[&'a [Token]]) -> Vec<&'a [Token]> {
    let mut all: Vec<&[Token]> = Vec::new();
    for &row in rows {
        all.resize((line_number(row) - line_number(rows[0])) as usize, &[]);
        all.push(row);
    }
    all
}

/// The first row after a wider gap than others have. Blank lines between all rows mean nothing.
pub(super) fn row_after_a_gap<'a>(rows: &[&'a [Token]]) -> Option<&'a [Token]> {
    let distance = |pair: &[&[Token]]| line_number(pair[1]) - line_number(pair[0]);
    let usual = rows.windows(2).map(distance).min();
    rows.windows(2).find(|pair| Some(distance(pair)) > usual).map(|pair| pair[1])
}

/// The first row with a blank that may be an empty cell. Other blanks indent rows and part cells.
pub(super) fn doubtful_row<'a>(rows: &[&'a [Token]]) -> Option<&'a [Token]> {
    let layouts: Vec<Layout> = rows.iter().map(|row| Layout::of(row)).collect();
    let floor = layouts.last()?;
    let pitch = layouts.iter().rev().find_map(|row| row.distances.iter().min());
    let is_full = |row: &Layout| row.distances.len() >= floor.distances.len();
    let may_have_gap = |row: &Layout| match (row.has_tile, is_full(row)) {
        // A wall or a pipe needs nothing under it, so no other row rules a gap out.
        (true, _) => row.indent > floor.indent || row.distances.iter().max() > pitch,
        // Under a full row with no gap, there can be none.
        (false, true) => {
            let is_solid = |other: &Layout| !other.has_tile && is_full(other) && other.is_even();
            !layouts.iter().any(is_solid)
        }
        (false, false) => {
            row.indent > floor.indent
                || row.distances.iter().zip(&floor.distances).any(|(own, under)| own > under)
        }
    };
    let is_doubtful = |(row, layout): &(&&[Token], &Layout)| {
        (row.len() > 1 && !is_spaced(row)) || may_have_gap(layout)
    };
    rows.iter().zip(&layouts).find(is_doubtful).map(|(row, _)| *row)
}

/// Where the cells of a row stand on its line.
struct Layout {
    indent: u64,
    /// From each cell to the next.
    distances: Vec<u64>,
    has_tile: bool,
}

impl Layout {
    fn of(row: &[Token]) -> Self {
        let columns =
            |word: &Token| (word.span().start().column()..).take(word.text().chars().count());
        let columns: Vec<u64> = row.iter().flat_map(columns).collect();
        let distances = columns.windows(2).map(|pair| pair[1] - pair[0]).collect();
        Self { indent: columns[0], distances, has_tile: row.iter().any(has_tile) }
    }

    fn is_even(&self) -> bool {
        self.distances.windows(2).all(|pair| pair[0] == pair[1])
    }
}
