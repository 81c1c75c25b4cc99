//! A game in words, with the board beside each turn.

use colorville_engine::{Color, Game, Turn};

use crate::{Ink, Line};

const WORDS_WIDTH: usize = 32;
const SQUARES_PER_ROW: usize = 40;
/// A board with more rows shows only the one that the piece reaches.
const MOST_ROWS: usize = 2;

/// Each turn of `game`, which is number `case` of its file, in words beside the board.
pub fn narration(game: &Game, case: usize) -> impl Iterator<Item = Line> {
    let colors: Vec<Color> = game.board().colors().collect();
    let mut squares = vec![0; game.players()];
    let turns = game.turns().flat_map(move |turn| {
        squares[turn.player - 1] = turn.to;
        side_by_side(words(&turn), board(&colors, &squares, &turn))
    });
    let legend = "Under the board: a digit is a piece, * is several, and dots are the move.";
    let head = [Line::plain(super::title(game, case)), Line::plain(legend), Line::default()];
    head.into_iter().chain(turns).chain([Line::plain(game.outcome().to_string())])
}

pub(super) fn words(turn: &Turn) -> Vec<String> {
    let Turn { number, player, card, from, to, .. } = turn;
    let from = if *from == 0 { "the start".into() } else { from.to_string() };
    let mut sentences = vec![format!("{number}. Player {player} draws {card},")];
    if turn.ran_off {
        let second = if card.is_double() { "second " } else { "" };
        sentences.push(format!("finds no {second}{} ahead,", card.color()));
    }
    sentences.push(format!("moves from {from} to {to}{}", if turn.wins { "" } else { "." }));
    sentences.extend(turn.wins.then(|| "and wins.".into()));
    sentences
}

/// Two lines for each row: the squares, then the pieces.
fn board(colors: &[Color], squares: &[usize], turn: &Turn) -> Vec<Line> {
    let rows = colors.len().div_ceil(SQUARES_PER_ROW);
    let reached = (turn.to - 1) / SQUARES_PER_ROW;
    let mut lines = Vec::new();
    for row in if rows > MOST_ROWS { reached..reached + 1 } else { 0..rows } {
        let first = row * SQUARES_PER_ROW + 1;
        let colors = &colors[first - 1..colors.len().min(first - 1 + SQUARES_PER_ROW)];
        let is_crossed = |square| (turn.from..turn.to).contains(&square);
        let mut pieces: Vec<char> =
            (first..first + colors.len()).map(|s| if is_crossed(s) { '.' } else { ' ' }).collect();
        for (player, square) in (1..).zip(squares) {
            if let Some(mark) = square.checked_sub(first).and_then(|index| pieces.get_mut(index)) {
                let is_free = matches!(*mark, ' ' | '.');
                *mark = if is_free { char::from_digit(player, 10).unwrap_or('+') } else { '*' };
            }
        }
        let mut painted = Line::plain(format!("{first:>7} "));
        colors.iter().for_each(|&color| painted.push(color.letter(), Ink::Square(color)));
        let pieces = format!("{:7} {}", "", String::from_iter(pieces));
        lines.extend([painted, Line::plain(pieces.trim_end())]);
    }
    lines
}

/// With a blank line under both.
fn side_by_side(words: Vec<String>, board: Vec<Line>) -> impl Iterator<Item = Line> {
    let height = words.len().max(board.len()) + 1;
    let (mut words, mut board) = (words.into_iter(), board.into_iter());
    (0..height).map(move |_| {
        let left = Line::plain(words.next().unwrap_or_default());
        left.beside(WORDS_WIDTH, board.next().unwrap_or_default())
    })
}
