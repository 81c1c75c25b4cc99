//! Telling typed rows from the text above them.
//!
//! A row with a slip must not pass for a title, since to skip it would change the board. Nor may rows pass
//! for a heading, since to skip them would lose it.

use games_parse::Token;

use super::blanks::is_spaced;
use super::words::{is_screen_word, line_number, lines};
use crate::{Content, Playfield, Step};

/// So many words of rows are no heading. Fewer may be, as in `## Top two`.
const SURE_WORDS: usize = 3;

/// The title and the rows, if `words` are meant as rows. `next` is the token that follows them.
pub(super) fn split<'a>(
    words: &'a [Token],
    next: Option<&Token>,
) -> Option<(&'a [Token], &'a [Token])> {
    let lines = lines(words);
    let title = (0..lines.len()).take_while(|&index| is_title(lines[index], &lines[index + 1..]));
    let (title, rows) = words.split_at(title.map(|index| lines[index].len()).sum());

    let has_letter = |word: &&Token| word.text().contains(char::is_alphabetic);
    let tidy_rows = lines.iter().filter(|line| line.iter().all(is_screen_word));
    let are_sure = tidy_rows.copied().flatten().filter(has_letter).count() >= SURE_WORDS;
    let has_no_case = next.is_none_or(|next| next.text().starts_with('0'));
    (are_sure || has_no_case && is_mostly_cells(rows)).then_some((title, rows))
}

/// Whether `line` is no row: a whole screen stands `under` it, or it has neither a row's shape nor its letters.
fn is_title(line: &[Token], under: &[&[Token]]) -> bool {
    let rows_under = match under {
        [] => 0,
        [only] => only.len(),
        [first, .., last] => (line_number(last) - line_number(first)) as usize + 1,
    };
    let letters: usize = line.iter().map(|word| word.text().chars().count()).sum();
    let has_row_shape = (line.len() == 1 || is_spaced(line)) && letters <= Playfield::WIDTH;
    !line.iter().all(is_screen_word)
        && (rows_under >= Step::COUNT || !has_row_shape && !is_mostly_cells(line))
}

/// A symbol such as `△` counts as a cell, and punctuation counts for neither side.
fn is_mostly_cells(words: &[Token]) -> bool {
    let (mut cells, mut others) = (0, 0);
    for letter in words.iter().flat_map(|word| word.text().chars()) {
        let is_symbol = !letter.is_ascii() && !letter.is_alphanumeric();
        if Content::from_letter(letter).is_some() || is_symbol {
            cells += 1;
        } else if letter.is_alphanumeric() {
            others += 1;
        }
    }
    cells > others
}
