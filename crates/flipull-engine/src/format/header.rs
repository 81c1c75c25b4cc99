//! The first line of a contest case: `n b hand`.

use std::io::Read;

use games_parse::{Error, ErrorKind, Gap, Mode, Token, Tokens, quote};

use super::words::{cell, hand, is_cell, is_cells, with_zero_hint};
use super::{contest_limits, stage};
use crate::{Hand, Row};

const SIZE: &str = "the board's size";
const TARGET: &str = "the target";
const HAND: &str = "the hand";

/// Whether a header on one line, a name and a row of that size start at `first`.
pub(super) fn starts_case(first: &Token, ahead: &[Token]) -> bool {
    let tokens: Vec<&Token> = [first].into_iter().chain(ahead).collect();
    let Some(last) = tokens.iter().take(3).position(|token| ends_in_hand(token)) else {
        return false;
    };
    let (header, rest) = tokens.split_at(last + 1);
    let fields = unsqueeze(header.iter().copied().cloned().collect());
    let (Some([size, target, held]), [_name, row, ..]) = (fields, rest) else { return false };
    let fits = |size: u64| {
        // In `Test 4 43M` the header is `43M`: no one sets a target of 43 for 16 blocks.
        let is_likely = header.len() != 2 || target.number() <= Some(size.saturating_mul(size));
        is_likely && [1, size].contains(&(row.text().len() as u64))
    };
    header[1..].iter().all(|token| !token.starts_line())
        && target.number().is_some()
        && hand(Mode::Forgiving, held.text()).is_some()
        && is_cells(row)
        && size.number().is_some_and(fits)
}

fn ends_in_hand(token: &Token) -> bool {
    hand(Mode::Forgiving, token.text().trim_start_matches(|c: char| c.is_ascii_digit())).is_some()
}

/// Returns the size, the target and the hand.
pub(super) fn read(
    tokens: &mut Tokens<dyn Read + '_>,
    first: Token,
) -> Result<(usize, usize, Hand), Error> {
    let mode = tokens.mode();
    if !first.starts_like_number() {
        let message =
            format!("expected a case's header or the closing 0, found {}", quote(first.text()));
        let error = Error::syntax(message).with_help("a header is `n b hand`, as in `4 3 M`");
        return Err(tokens.locate(first.span(), error));
    }
    if first.text().starts_with('0') && first.text().ends_with(is_cell) {
        // No header starts so. It is a typed row, with a slip that this names.
        tokens.row(&first, 1, |letter, _| cell(mode, letter))?;
    }
    if stage::is_row(&first) && first.number().is_none() {
        return Err(tokens.locate(first.span(), stage_without_mode()));
    }
    let [size, target, held] = read_fields(tokens, first)?;
    let Some(held) = hand(mode, held.text()) else {
        let found = quote(held.text());
        let error = match held.number() {
            _ if [&size, &target, &held].into_iter().all(is_row_of_digits) => {
                Error::syntax("these look like rows of blocks, written as digits").with_help(
                    "a screen has T, O, # and X; digits belong in a stage file, which starts \
                     with `advance` or `normal`",
                )
            }
            Some(1..) => Error::syntax(format!("this is not Flipull input: the hand is {found}"))
                .with_help("three numbers start a Colorville game")
                .in_another_format(),
            _ if stage::is_row(&held) => stage_without_mode(),
            _ => Error::syntax(format!("expected the hand, one of T O # X M, found {found}")),
        };
        return Err(tokens.locate(held.span(), with_zero_hint(error, held.text())));
    };
    if let Some(too_big) = size.number().filter(|&size| size > Row::COUNT as u64) {
        let message = format!("boards are at most 6 by 6, not {too_big} by {too_big}");
        return Err(tokens.locate(size.span(), Error::new(ErrorKind::Limit, message)));
    }
    let sizes = if mode.is_strict() { contest_limits::SIZES } else { 1..=Row::COUNT };
    let size = tokens.count(&size, SIZE, sizes)?;
    let targets = if mode.is_strict() { contest_limits::targets(size) } else { 0..=usize::MAX };
    Ok((size, tokens.count(&target, TARGET, targets)?, held))
}

fn stage_without_mode() -> Error {
    Error::syntax("this looks like a stage without its mode")
        .with_help("a stage file starts with `advance` or `normal`")
}

/// As a stage writes its blocks. Colorville's three numbers share a line.
fn is_row_of_digits(token: &Token) -> bool {
    token.starts_line() && token.text().bytes().all(|digit| matches!(digit, b'1'..=b'5'))
}

fn read_fields(tokens: &mut Tokens<dyn Read + '_>, first: Token) -> Result<[Token; 3], Error> {
    let forgiving = !tokens.mode().is_strict();
    let start = first.span();
    let mut fields = vec![first];
    while fields.len() < 3 && !(forgiving && fields.last().is_some_and(ends_in_hand)) {
        fields.push(tokens.require(Gap::Space, if fields.len() == 1 { TARGET } else { HAND })?);
    }
    // A field that could not be decoded may hide several, and so shift all the rest.
    fields.iter().try_for_each(|field| tokens.check_decoded(field))?;
    unsqueeze(fields).ok_or_else(|| {
        let error = Error::syntax("the header must have a size, a target and a hand");
        tokens.locate(start.through(tokens.here()), error.with_help("write it as in `4 3 M`"))
    })
}

/// A PDF loses spaces, and leaves `43M`, `43 M` or `4 3M`. A size is one digit and a hand is one
/// letter, so each has one reading.
fn unsqueeze(mut fields: Vec<Token>) -> Option<[Token; 3]> {
    if let [.., last] = &fields[..]
        && fields.len() < 3
        && let Some((digits, held)) = last.split(last.text().len() - 1)
    {
        fields.splice(fields.len() - 1.., [digits, held]);
    }
    if fields.len() == 2
        && let Some((size, target)) = fields[0].split(1)
        && (target.text() == "0" || !target.text().starts_with('0'))
    {
        fields.splice(..1, [size, target]);
    }
    fields.try_into().ok()
}
