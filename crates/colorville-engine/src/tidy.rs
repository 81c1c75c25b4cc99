//! Reading text in exactly the statement's layout, which is nearly all of a large file, without
//! making tokens. Anything else is left to the grammar, which also words the errors.

use crate::{Card, Color, Game};

/// Room is made for this many cards at a time, since the very next one may be untidy.
const CARDS_AT_ONCE: usize = 512;

/// The game that `text` starts with, after a line end, and the bytes that it takes.
#[inline]
pub(crate) fn take_game(text: &[u8]) -> Option<(Game, usize)> {
    let (players, rest) = take_count(after_line_end(text)?)?;
    let (squares, rest) = take_count(rest.strip_prefix(b" ")?)?;
    let (cards, rest) = take_count(rest.strip_prefix(b" ")?)?;
    let (letters, rest) = after_line_end(rest)?.split_at_checked(squares)?;
    if !letters.iter().fold(true, |all, letter| all & letter.is_ascii_uppercase()) {
        return None;
    }
    let mut deck = Vec::new();
    let bytes = take_cards(rest, cards, &mut deck);
    if deck.len() < cards {
        return None;
    }
    let game =
        Game::from_colors(players, letters.iter().map(|&letter| Color(letter)), deck).ok()?;
    Some((game, text.len() - rest.len() + bytes))
}

#[inline]
fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))
}

/// Up to four digits, and the text after them.
#[inline]
fn take_count(text: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, rest) =
        text.split_at(text.iter().take(5).position(|byte| !byte.is_ascii_digit())?);
    Some((digits.iter().fold(0, |count, digit| 10 * count + usize::from(digit - b'0')), rest))
}

/// Adds up to `CARDS_AT_ONCE` cards to `deck`, until it has `cards` or one is untidy, and returns the
/// bytes that they took. `text` starts at the line end before the first.
#[inline]
pub(crate) fn take_cards(text: &[u8], cards: usize, deck: &mut Vec<Card>) -> usize {
    if text.starts_with(b"\r") {
        take_cards_after(b"\r\n", text, cards, deck)
    } else {
        take_cards_after(b"\n", text, cards, deck)
    }
}

#[inline(always)]
fn take_cards_after(line_end: &[u8], text: &[u8], cards: usize, deck: &mut Vec<Card>) -> usize {
    let (mut taken, mut at) = (deck.len(), 0);
    // A push might grow the deck, and that call would keep the loop's values out of registers.
    deck.resize(cards.min(taken + CARDS_AT_ONCE), Card::new(Color(b'A'), false));
    for card in &mut deck[taken..] {
        let line =
            text.get(at..at + line_end.len() + 3).and_then(|line| line.strip_prefix(line_end));
        let Some(&[first, second, third]) = line else { break };
        // Whether a card is a double cannot be predicted, so nothing branches on it.
        let is_double = second == first;
        let end = std::hint::select_unpredictable(is_double, third, second);
        if !first.is_ascii_uppercase() || end != line_end[0] {
            break;
        }
        *card = Card::new(Color(first), is_double);
        (taken, at) = (taken + 1, at + line_end.len() + 1 + usize::from(is_double));
    }
    deck.truncate(taken);
    at
}
