//! A scene in SVG: the blocks, the path of a fire, its flight, and a button for each step.

use flipull_engine::{Replay, Step};
use games_view::flipull::{Drawing, Fate, Point, way};
use maud::{Markup, html};

use super::event::Event;
use super::grid::{Grid, HAND, LADDER, TILE};
use super::words;

const TILE_MS: usize = 38;
const POP_MS: usize = 160;
const RETURN_MS: usize = 240;
const NUMBER_WIDTH: usize = 6;
const BADGE_WIDTH: usize = 14;

/// What a step is worth.
pub(super) struct Badge {
    pub(super) text: String,
    /// Its class in the style sheet.
    pub(super) sort: &'static str,
    pub(super) words: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    Aiming,
    Refused,
    /// The fire with this serial number is being made.
    Flying(u32),
}

pub(super) struct Field<'a> {
    pub(super) replay: &'a Replay,
    pub(super) drawing: Drawing,
    pub(super) moment: Moment,
    /// The step that the player is on.
    pub(super) step: Step,
    /// One for each step from the bottom, or none at all.
    pub(super) badges: Vec<Option<Badge>>,
}

impl Field<'_> {
    pub(super) fn html(&self) -> Markup {
        let (drawing, grid) = (&self.drawing, &Grid::of(self.replay.puzzle(), &self.drawing));
        let y = drawing.player.map_or(0, |step| step - 1);
        let (hand, rails) = (Point { x: HAND, y }, grid.left(LADDER));
        let route = Vec::from_iter(drawing.route.iter().copied().filter(|&point| grid.has(point)));
        let content = html! {
            @for step in Step::all().rev() { (self.rung(grid, step)) }
            g.pieces aria-hidden="true" {
                path.rails d={ "M" (rails + 1) " 0V" (grid.floor()) "m8 0V0" } {}
                @for &wall in drawing.walls.iter().filter(|&&wall| grid.has(wall)) { (grid.shape("wall", wall)) }
                @for &pipe in &drawing.pipes { (grid.shape("pipe", pipe)) }
                (grid.shape("blob", Point { x: LADDER, y }))
                @if let Moment::Flying(serial) = self.moment {
                    g #{ "flight-" (serial) } { (self.flight(grid, hand, &route)) }
                } @else {
                    g { (self.aim(grid, hand, &route)) }
                }
            }
        };
        let margin = NUMBER_WIDTH + if self.badges.is_empty() { 0 } else { BADGE_WIDTH };
        grid.picture(margin, &words::description(self.replay), content)
    }

    fn rung(&self, grid: &Grid, step: Step) -> Markup {
        let (y, is_here, right) = (step.index(), step == self.step, grid.width());
        let (top, height) = (grid.top(y), grid.row_height(y));
        let badge = self.badges.get(y).and_then(Option::as_ref);
        let effect = self.replay.preview(step).map_or("no fire".into(), |shot| {
            format!("{}, removes {}", way(self.replay.puzzle().ladder().lane(step)), shot.removed())
        });
        let width = right + NUMBER_WIDTH + if self.badges.is_empty() { 0 } else { BADGE_WIDTH };
        html! {
            g.rung role="button" tabindex=(if is_here { 0 } else { -1 }) data-cursor[is_here]
                aria-current=(is_here) data-click=(Event::Press(step)) data-point=(Event::Point(Some(step)))
                aria-label={ "Step " (step) ": " (effect) @if let Some(badge) = badge { ", " (badge.words) } } {
                rect.band x=(grid.left(0)) y=(top) width=(width - grid.left(0)) height=(height) {}
                path.rails d={ "M" (grid.left(LADDER) + 1) " " (top + height) "h8" } {}
                text x=(right + NUMBER_WIDTH / 2) y=(top + height / 2) { (step) }
                @if let Some(badge) = badge {
                    g class={ "badge " (badge.sort) } transform={ "translate(" (right + NUMBER_WIDTH) " " (top + height / 2) ")" } {
                        rect y="-3" width=(BADGE_WIDTH - 2) height="6" rx="1.5" {}
                        text x=(BADGE_WIDTH / 2 - 1) { (badge.text) }
                    }
                }
            }
        }
    }

    /// The blocks, with the path of the fire. A refused one ends in a mark.
    fn aim(&self, grid: &Grid, hand: Point, route: &[Point]) -> Markup {
        let start = route.first().filter(|first| first.y == hand.y).map(|_| &hand);
        let is_refused = self.moment == Moment::Refused;
        html! {
            @for block in &self.drawing.blocks {
                g.removed[block.fate == Fate::Removed] { (grid.shape(words::shape(block.face), block.point)) }
            }
            @if !route.is_empty() {
                polyline.path.refused[is_refused] points={
                    @for (x, y) in start.into_iter().chain(route).map(|&point| grid.middle(point)) { (x) "," (y) " " }
                } {}
            }
            @for block in self.drawing.blocks.iter().filter(|block| block.fate == Fate::Swapped) {
                (grid.shape(words::shape(block.face), block.point))
                rect.swap width=(TILE) height=(TILE) rx="2" transform=(grid.transform(block.point, false)) {}
            }
            (grid.shape(words::shape(self.drawing.hand), hand))
            @if is_refused { (grid.shape("refusal", *route.last().unwrap_or(&hand))) }
        }
    }

    /// The block flies, the swapped one comes to the hand, and the pile falls.
    fn flight(&self, grid: &Grid, hand: Point, route: &[Point]) -> Markup {
        let landing = route.len() * TILE_MS;
        let moves = |points: &[Point], delay, duration| {
            let frame = |&point| format!(r#"{{"transform":"{}"}}"#, grid.transform(point, false));
            animation(&Vec::from_iter(points.iter().map(frame)).join(","), delay, duration)
        };
        let falls = |from: Point, rows| {
            moves(&[from, Point { y: from.y - rows, ..from }], landing, RETURN_MS)
        };
        let comes_back = |from: Point| {
            let top = Point { x: HAND - 1, y: (from.y.max(hand.y) + 2).min(Step::COUNT - 1) };
            moves(&[from, top, hand], landing, RETURN_MS)
        };
        let moving = |face, point, animations: String, ends: Option<Event>| {
            html! {
                use href={ "#" (words::shape(face)) } transform=(grid.transform(point, false))
                    data-animate={ "[" (animations) "]" } data-end=[ends] {}
            }
        };
        let swapped = self.drawing.blocks.iter().find(|block| block.fate == Fate::Swapped);
        let last = swapped.map_or_else(
            || comes_back(*route.last().unwrap_or(&hand)),
            |block| falls(block.point, block.fall),
        );
        html! {
            @for block in self.drawing.blocks.iter().filter(|block| block.fate != Fate::Swapped) {
                (moving(block.face, block.point, match route.iter().position(|&point| point == block.point) {
                    Some(passed) => animation(r#"{"opacity":0}"#, passed * TILE_MS, POP_MS),
                    None => falls(block.point, block.fall),
                }, None))
            }
            (moving(self.drawing.hand, hand, moves(&[&[hand], route].concat(), 0, landing) + "," + &last, Some(Event::Landed)))
            @if let Some(block) = swapped { (moving(block.face, block.point, comes_back(block.point), None)) }
        }
    }
}

/// The arguments of the browser's `Element.animate`, in JSON.
fn animation(frames: &str, delay: usize, duration: usize) -> String {
    format!(r#"[[{frames}],{{"delay":{delay},"duration":{duration},"fill":"forwards"}}]"#)
}
