//! Reading a case in exactly the statement's layout without making tokens. A tiny case would
//! otherwise take longer to read than to solve. Anything else is left to the grammar.

use games_parse::Mode;

use super::{contest_limits, words};
use crate::{Block, Board, Cell, Column, Kind, Ladder, Lane, Position, Puzzle, Row, Step};

/// The case that `text` starts with, after a line end, and the bytes and lines that it takes.
pub(super) fn take_case(text: &[u8]) -> Option<(Puzzle, usize, usize)> {
    let mut rest = text;
    let mut header = take_line(&mut rest)?.split(' ');
    let (size, target) = (number(header.next()?)?, number(header.next()?)?);
    let hand = words::hand(Mode::Strict, header.next()?)?;
    let name = take_line(&mut rest)?;
    let is_plain_name = (1..=contest_limits::NAME_CHARS).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_graphic() && !b"`~".contains(&byte));
    if header.next().is_some() || !(1..=Row::COUNT).contains(&size) || !is_plain_name {
        return None;
    }

    let mut board = Board::default();
    for row in Row::all().rev().skip(Row::COUNT - size) {
        let letters = take_line(&mut rest).filter(|letters| letters.len() == size)?;
        for (column, letter) in Column::all().zip(letters.bytes()) {
            board.put(Cell { column, row }, Block::Plain(Kind::from_letter(letter.into())?));
        }
    }

    let (mut lanes, mut names) = (
        [Lane::Blocked; Step::COUNT],
        take_line(&mut rest)?.as_bytes().split(|&byte| byte == b' '),
    );
    for lane in &mut lanes {
        *lane = match *names.next()? {
            [b'r', digit] => Lane::Row(Row::new(digit.wrapping_sub(b'0')).ok()?),
            [b'c', digit] => Lane::Column(Column::new(digit.wrapping_sub(b'0')).ok()?),
            [b'X'] => Lane::Blocked,
            _ => return None,
        };
    }
    let puzzle = Puzzle::new(Position::new(board, hand), Ladder::new(lanes), target);
    names.next().is_none().then(|| (puzzle.with_name(name), text.len() - rest.len(), size + 3))
}

/// Takes a line end and the line after it, if that line's own end has arrived too.
fn take_line<'a>(text: &mut &'a [u8]) -> Option<&'a str> {
    let rest = text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))?;
    let line;
    (line, *text) = rest.split_at(rest.iter().position(|byte| b"\r\n".contains(byte))?);
    str::from_utf8(line).ok()
}

fn number(digits: &str) -> Option<usize> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}
