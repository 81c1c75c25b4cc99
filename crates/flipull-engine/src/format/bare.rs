//! A bare board: rows alone, top first, with the wall at the left.

use std::io::Read;

use games_parse::{Error, ErrorKind, Mode, Token, Tokens};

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
    match lines[..] {
        [line] if !is_spaced(line) => read_rows(tokens, &line.chunks(1).collect::<Vec<_>>()),
        _ => {
            warn_of_indents(tokens, &lines);
            read_rows(tokens, &lines)
        }
    }
}

fn is_spaced(row: &[Token]) -> bool {
    row.iter().all(|word| word.text().chars().count() == 1)
}

/// The board whose `rows` have these words.
pub(super) fn read_rows(
    tokens: &mut Tokens<dyn Read + '_>,
    rows: &[&[Token]],
) -> Result<Board, Error> {
    let mut written_rows = Vec::new();
    for &row in rows {
        let mut cells = Vec::new();
        for word in row {
            let written = |letter, place| Ok((cell(Mode::Forgiving, letter)?, place));
            cells.extend(tokens.row(word, 1, written)?.0);
        }
        let span = row[0].span().through(row[row.len() - 1].span());
        if row.len() > 1 && !is_spaced(row) {
            let error = Error::syntax("a row has a blank in it");
            return Err(tokens.locate(span, error.with_help("write `.` for an empty cell")));
        } else if cells.len() > Column::COUNT || written_rows.len() == Row::COUNT {
            let error = Error::new(ErrorKind::Limit, "boards are at most 6 by 6");
            return Err(tokens.locate(span, error));
        }
        written_rows.push(cells);
    }

    let mut pile = Pile::default();
    for (row, cells) in Row::all().rev().skip(Row::COUNT - rows.len()).zip(written_rows) {
        pile.add_under(tokens, row, cells)?;
    }
    Ok(pile.finish())
}

/// A short row that is indented further than the floor may be meant to stand away from the wall.
fn warn_of_indents(tokens: &mut Tokens<dyn Read + '_>, rows: &[&[Token]]) {
    let indent = |row: &[Token]| row[0].span().start().column();
    let width = |row: &[Token]| row.iter().map(|word| word.text().len()).sum::<usize>();
    let Some(floor) = rows.last() else { return };
    if let Some(row) =
        rows.iter().find(|row| indent(row) > indent(floor) && width(row) < width(floor))
    {
        tokens.warn(row[0].span(), "took this row to start at the wall; `.` is an empty cell");
    }
}
