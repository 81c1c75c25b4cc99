//! A game as a picture: the board in rows, and under each row a track of hops for each player.

use colorville_engine::{Game, Turn};

use super::palette::Paint;
use crate::svg::{FAINT_INK, INK, Svg};

const MOST_SQUARES: usize = 2_000;
const MOST_TURNS: usize = 10_000;

const SQUARES_PER_ROW: usize = 20;
const SQUARE: usize = 36;
const TRACK: usize = 30;
const LEFT: usize = 96;
const TOP: usize = 84;
const PLAYER_COLORS: [&str; 4] = ["#0b62c4", "#c2410c", "#15803d", "#9333ea"];

/// A game with too many squares or turns to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a picture holds at most {MOST_SQUARES} squares and {MOST_TURNS} turns")]
pub struct TooBig;

/// `game`, which is number `case` of its file, as one self-contained SVG file.
///
/// # Errors
/// If it has more than 2,000 squares or 10,000 turns.
pub fn picture(game: &Game, case: usize) -> Result<String, TooBig> {
    let (squares, turns) = (game.board().squares(), turns(game)?);
    let mut svg = Svg::default();
    let mut y = TOP;
    for first in (1..=squares).step_by(SQUARES_PER_ROW) {
        let row = Row { first, last: squares.min(first + SQUARES_PER_ROW - 1) };
        row.draw_squares(&mut svg, game, y);
        y += SQUARE;
        for player in 1..=game.players() {
            let hops: Vec<_> = turns
                .iter()
                .filter(|turn| turn.player == player && row.is_crossed_by(turn))
                .collect();
            if !hops.is_empty() {
                y += TRACK;
                row.draw_track(&mut svg, player, &hops, y - 10);
            }
        }
        y += 28;
    }
    let width = (LEFT + SQUARE * squares.min(SQUARES_PER_ROW) + 24).max(720);
    let dashes =
        turns.last().filter(|turn| turn.ran_off).map_or("", |_| " The dashed one found no square.");
    let subtitle = format!("{} A hop ends at the number of its card.{dashes}", game.outcome());
    Ok(svg.finish(width, y, &super::title(game, case), &subtitle))
}

/// The turns of a game that is small enough to draw.
pub(super) fn turns(game: &Game) -> Result<Vec<Turn>, TooBig> {
    let turns: Vec<Turn> = game.turns().take(MOST_TURNS + 1).collect();
    if game.board().squares() > MOST_SQUARES || turns.len() > MOST_TURNS {
        Err(TooBig)
    } else {
        Ok(turns)
    }
}

/// The squares of one row.
struct Row {
    first: usize,
    last: usize,
}

impl Row {
    fn is_crossed_by(&self, turn: &Turn) -> bool {
        turn.from <= self.last && turn.to >= self.first
    }

    /// The middle of `square`, or the edge of the row that it lies beyond.
    fn x(&self, square: usize) -> usize {
        match square.checked_sub(self.first) {
            None => LEFT - 10,
            Some(_) if square > self.last => self.x(self.last) + SQUARE / 2 + 10,
            Some(index) => LEFT + index * SQUARE + SQUARE / 2,
        }
    }

    fn draw_squares(&self, svg: &mut Svg, game: &Game, y: usize) {
        for (square, color) in
            (self.first..=self.last).zip(game.board().colors().skip(self.first - 1))
        {
            let (x, paint) = (self.x(square), Paint::of(color));
            let border = if square == game.board().squares() { 3 } else { 1 };
            svg.add(&format!(
                r#"<rect x="{}" y="{y}" width="32" height="32" rx="5" fill="{}" stroke="{INK}" stroke-width="{border}"/>"#,
                x - 16,
                paint.hex()
            ));
            let letter = format!(
                r#"text-anchor="middle" font-size="15" font-weight="bold" fill="{}""#,
                paint.lettering().hex()
            );
            svg.text((x, y + 21), &letter, &color.to_string());
            svg.text(
                (x, y - 5),
                &format!(r#"text-anchor="middle" font-size="9" fill="{FAINT_INK}""#),
                &square.to_string(),
            );
        }
    }

    fn draw_track(&self, svg: &mut Svg, player: usize, hops: &[&Turn], y: usize) {
        let color = PLAYER_COLORS[(player - 1) % PLAYER_COLORS.len()];
        svg.text(
            (16, y + 4),
            &format!(r#"font-weight="bold" fill="{color}""#),
            &format!("Player {player}"),
        );
        let crest = y - 14;
        for hop in hops {
            let (from, to) = (self.x(hop.from), self.x(hop.to));
            // A hop that leaves the row is cut at its crest, and goes on in the next.
            let from_y =
                if hop.from == 0 && self.first == 1 || hop.from >= self.first { y } else { crest };
            let to_y = if hop.to <= self.last { y } else { crest };
            let bend = if from_y == to_y && to_y == y { crest - 6 } else { crest };
            let dashes = if hop.ran_off { r#" stroke-dasharray="5 3""# } else { "" };
            svg.add(&format!(
                r#"<path d="M{from} {from_y}C{from} {bend} {to} {bend} {to} {to_y}" fill="none" stroke="{color}" stroke-width="1.6"{dashes}/>"#
            ));
        }
        for hop in hops.iter().filter(|hop| hop.to <= self.last) {
            let (x, (fill, ink)) =
                (self.x(hop.to), if hop.wins { (color, "white") } else { ("white", color) });
            svg.add(&format!(r#"<circle cx="{x}" cy="{y}" r="9" fill="{fill}" stroke="{color}" stroke-width="1.6"/>"#));
            svg.text(
                (x, y + 3),
                &format!(r#"text-anchor="middle" font-size="9" fill="{ink}""#),
                &hop.number.to_string(),
            );
        }
    }
}
