//! A story as one picture, with a panel for each fire.

use flipull_engine::{Block, Hand, Kind, Step};

use super::panel::Panel;
use super::scene::{Fate, HEIGHT, Point, Scene, Thing, WIDTH};
use crate::svg::{FAINT_INK, INK, Svg};

const TILE: usize = 16;
const PANEL_WIDTH: usize = (WIDTH + 1) * TILE + 46;
/// Without its notes.
const PANEL_HEIGHT: usize = HEIGHT * TILE + 45;
const MARGIN: usize = 16;
const TOP: usize = 88;
/// The characters that fit over four panels.
const SHORT_LINE: usize = 90;
const ARROW: &str = "#dc2626";

/// The game's shapes, each in a tile whose corner is the origin.
const SHAPES: &str = r##"<defs>
<g id="triangle"><rect x=".5" y=".5" width="15" height="15" rx="2" fill="#2f7de1"/><path d="M8 3.5L13 12.5H3z" fill="white"/></g>
<g id="circle"><rect x=".5" y=".5" width="15" height="15" rx="2" fill="#ec6aae"/><circle cx="8" cy="8" r="4" fill="none" stroke="white" stroke-width="2"/></g>
<g id="square"><rect x=".5" y=".5" width="15" height="15" rx="2" fill="#2fa24f"/><rect x="4" y="4" width="8" height="8" fill="white"/></g>
<g id="cross"><rect x=".5" y=".5" width="15" height="15" rx="2" fill="#b98426"/><path d="M4 4l8 8m0-8l-8 8" stroke="white" stroke-width="2"/></g>
<g id="magic"><rect x=".5" y=".5" width="15" height="15" rx="2" fill="#22262e"/><path d="M8 2l1.7 4.3L14 8l-4.3 1.7L8 14l-1.7-4.3L2 8l4.3-1.7z" fill="#fde047"/></g>
<g id="wall"><rect width="16" height="16" fill="#aab1bd" shape-rendering="crispEdges"/></g>
<g id="pipe"><rect x="4" width="8" height="16" fill="#7b8494"/><rect x="2" y="2" width="12" height="3" fill="#7b8494"/></g>
</defs>"##;
/// Only a picture that has one defines it.
const WILDCARD: &str = r##"<defs><g id="wildcard"><rect x=".5" y=".5" width="15" height="15" rx="2" fill="#7c4dde"/><path d="M8 3v10M3.7 5.5l8.6 5M3.7 10.5l8.6-5" stroke="white" stroke-width="1.8"/></g></defs>"##;
const NOTE_HEIGHT: usize = 13;

pub(crate) fn draw(panels: &[Panel], title: &str, ending: &str) -> String {
    let count = panels.len();
    let across = match count {
        ..=8 if ending.len() <= SHORT_LINE => 4,
        ..=15 => 5,
        _ => 7,
    };
    let mut svg = Svg::default();
    svg.add(SHAPES);
    let has_wildcard = panels[0].scene.has_wildcard();
    if has_wildcard {
        svg.add(WILDCARD);
    }
    legend(&mut svg, has_wildcard);
    let notes = panels.iter().map(|panel| panel.notes.len()).fold(3, usize::max);
    let panel_height = PANEL_HEIGHT + notes * NOTE_HEIGHT;
    for (index, panel) in panels.iter().enumerate() {
        let (x, y) = (MARGIN + index % across * PANEL_WIDTH, TOP + index / across * panel_height);
        svg.add(&format!(r#"<g transform="translate({x} {y})">"#));
        draw_panel(&mut svg, panel);
        svg.add("</g>");
    }
    let (width, height) =
        (MARGIN + across * PANEL_WIDTH, TOP + count.div_ceil(across) * panel_height);
    svg.finish(width, height, title, ending)
}

fn legend(svg: &mut Svg, has_wildcard: bool) {
    let hands = Kind::ALL.map(Hand::Block).into_iter().chain([Hand::Magic]);
    let wildcard = has_wildcard.then(|| ("wildcard", Block::Wildcard.to_string()));
    let mut x = MARGIN;
    for (shape, letter) in hands.map(|hand| (shape(hand), hand.to_string())).chain(wildcard) {
        place(svg, shape, (x, 60), "");
        svg.text((x + 20, 72), "", &letter);
        x += 42;
    }
    let note = "Arrow: the path. Faded: removed. Framed: swapped with the hand.";
    svg.text((x + 8, 72), &format!(r#"fill="{FAINT_INK}""#), note);
}

fn shape(hand: Hand) -> &'static str {
    match hand {
        Hand::Block(Kind::Triangle) => "triangle",
        Hand::Block(Kind::Circle) => "circle",
        Hand::Block(Kind::Square) => "square",
        Hand::Block(Kind::Cross) => "cross",
        Hand::Magic => "magic",
    }
}

fn place(svg: &mut Svg, shape: &str, (x, y): (usize, usize), attributes: &str) {
    svg.add(&format!(r##"<use href="#{shape}" x="{x}" y="{y}"{attributes}/>"##));
}

/// The top left corner of a tile, within its panel.
fn corner(point: Point) -> (usize, usize) {
    (point.x * TILE, 20 + (HEIGHT - 1 - point.y) * TILE)
}

fn draw_panel(svg: &mut Svg, Panel { scene, heading, notes }: &Panel) {
    svg.text((0, 13), r#"font-size="12" font-weight="bold""#, heading);
    let (width, height) = ((WIDTH + 1) * TILE, HEIGHT * TILE);
    svg.add(&format!(
        r##"<rect y="20" width="{width}" height="{height}" fill="#f3f4f6" stroke="#aab1bd"/>"##
    ));
    for point in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Point { x, y })) {
        match scene.thing(point) {
            Thing::Nothing => {}
            Thing::Wall => place(svg, "wall", corner(point), ""),
            Thing::Pipe => place(svg, "pipe", corner(point), ""),
            Thing::Block(block, fate) => {
                let shape = if let Block::Plain(kind) = block {
                    shape(Hand::Block(kind))
                } else {
                    "wildcard"
                };
                let faded = if fate == Fate::Removed { r#" opacity=".5""# } else { "" };
                place(svg, shape, corner(point), faded);
            }
        }
    }
    draw_ladder(svg, scene);
    draw_route(svg, scene);
    for (y, note) in (height + 35..).step_by(NOTE_HEIGHT).zip(notes) {
        svg.text((0, y), "", note);
    }
}

fn draw_ladder(svg: &mut Svg, scene: &Scene) {
    let mut rungs = String::new();
    for step in Step::all() {
        let (x, y) = corner(Point { x: WIDTH, y: step.index() });
        rungs += &format!("M{} {y}v16h10v-16", x + 3);
        let style = match scene.player == Some(step) {
            true => r#"font-size="9" font-weight="bold""#.into(),
            false => format!(r#"font-size="9" fill="{FAINT_INK}""#),
        };
        svg.text((x + TILE + 3, y + 11), &style, &format!("{step} {}", scene.ladder.lane(step)));
    }
    svg.add(&format!(r##"<path d="{rungs}" fill="none" stroke="#c9ced6"/>"##));
    if let Some(step) = scene.player {
        place(svg, shape(scene.hand), corner(Point { x: WIDTH, y: step.index() }), "");
    }
}

fn draw_route(svg: &mut Svg, scene: &Scene) {
    let (Some(&first), Some(&last)) = (scene.route.first(), scene.route.last()) else { return };
    let middle = |point| (corner(point).0 + TILE / 2, corner(point).1 + TILE / 2);
    let is_swap = matches!(scene.thing(last), Thing::Block(_, Fate::Swapped));
    let ends_leftward =
        is_swap && scene.route.iter().nth_back(1).is_some_and(|before| before.y == last.y);
    let starts_leftward = scene.route.get(1).is_some_and(|next| next.y == first.y);

    // The arrow stops at the edge of the swapped block, or at the floor.
    let (x, y) = middle(last);
    let (tip, head) = match (ends_leftward, is_swap) {
        (true, _) => ((x + 5, y), "l6 -4v8z"),
        (false, true) => ((x, y - 5), "l-4 -6h8z"),
        (false, false) => ((x, y + 8), "l-4 -6h8z"),
    };
    let shaft_end = if ends_leftward { (tip.0 + 5, tip.1) } else { (tip.0, tip.1 - 5) };
    let (x, y) = middle(first);
    let start = if starts_leftward { (x + TILE / 2, y) } else { (x, y - TILE / 2) };
    let turn = scene
        .route
        .iter()
        .rfind(|point| point.y == first.y)
        .filter(|_| starts_leftward && !ends_leftward);
    let points = [start].into_iter().chain(turn.map(|&point| middle(point))).chain([shaft_end]);
    let points: Vec<_> = points.map(|(x, y)| format!("{x},{y}")).collect();

    if is_swap {
        let (x, y) = corner(last);
        svg.add(&format!(r#"<rect x="{x}" y="{y}" width="16" height="16" rx="2" fill="none" stroke="{INK}" stroke-width="2"/>"#));
    }
    svg.add(&format!(r#"<polyline points="{}" fill="none" stroke="{ARROW}" stroke-width="2" stroke-linejoin="round"/>"#, points.join(" ")));
    svg.add(&format!(r#"<path d="M{} {}{head}" fill="{ARROW}"/>"#, tip.0, tip.1));
}
