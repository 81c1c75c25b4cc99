//! A game in words, with the board beside each turn.

use std::iter;

use colorville_engine::{Color, Game, Turn};
use games_parse::counted;

use super::palette::Paint;

const WORDS_WIDTH: usize = 31;
const SQUARES_PER_ROW: usize = 40;
/// A board with more rows shows only the one that the piece reaches.
const MOST_ROWS: usize = 2;

pub fn title(game: &Game, case: usize) -> String {
    let counts = [
        (game.players(), "player"),
        (game.board().squares(), "square"),
        (game.deck().len(), "card"),
    ];
    format!("Game {case}: {}", counts.map(|(count, noun)| counted(count, noun)).join(", "))
}

pub fn narrate(game: &Game, title: &str) -> impl Iterator<Item = String> {
    let colors: Vec<Color> = game.board().colors().collect();
    let mut squares = vec![0; game.players()];
    let turns = game.turns().map(move |turn| {
        squares[turn.player - 1] = turn.to;
        side_by_side(&words(&turn), &board(&colors, &squares, &turn))
    });
    let legend = "Under the board: a digit is a piece, * is several, and dots are the move.";
    iter::once(format!("{title}\n{legend}\n\n"))
        .chain(turns)
        .chain([format!("{}\n", game.outcome())])
}

fn words(turn: &Turn) -> Vec<String> {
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
fn board(colors: &[Color], squares: &[usize], turn: &Turn) -> Vec<String> {
    let rows = colors.len().div_ceil(SQUARES_PER_ROW);
    let reached = (turn.to - 1) / SQUARES_PER_ROW;
    let mut lines = Vec::new();
    for row in if rows > MOST_ROWS { reached..reached + 1 } else { 0..rows } {
        let first = row * SQUARES_PER_ROW + 1;
        let colors = &colors[first - 1..colors.len().min(first - 1 + SQUARES_PER_ROW)];
        let painted = |color: &Color| {
            let style = Paint::of(*color).style();
            format!("{style}{color}{style:#}")
        };
        let is_crossed = |square| (turn.from..turn.to).contains(&square);
        let mut pieces: Vec<char> =
            (first..first + colors.len()).map(|s| if is_crossed(s) { '.' } else { ' ' }).collect();
        for (player, square) in (1..).zip(squares) {
            if let Some(mark) = square.checked_sub(first).and_then(|index| pieces.get_mut(index)) {
                let is_free = matches!(*mark, ' ' | '.');
                *mark = if is_free { char::from_digit(player, 10).unwrap_or('+') } else { '*' };
            }
        }
        lines.push(format!("{first:>7} {}", colors.iter().map(painted).collect::<String>()));
        lines.push(format!("{:7} {}", "", String::from_iter(pieces)));
    }
    lines
}

fn side_by_side(words: &[String], board: &[String]) -> String {
    let mut text = String::new();
    for index in 0..words.len().max(board.len()) {
        let [left, right] = [words, board].map(|lines| lines.get(index).map_or("", String::as_str));
        text += format!("{left:WORDS_WIDTH$} {right}").trim_end();
        text.push('\n');
    }
    text + "\n"
}
