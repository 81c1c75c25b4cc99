//! A story as one picture, with a panel for each fire.

use flipull_engine::Kind;

use super::panel::Panel;
use super::scene::{Face, Fate, Point, Scene, Thing};
use crate::svg::{FAINT_INK, INK, Svg};

const TILE: usize = 16;
const PANEL_WIDTH: usize = 190;
/// The room for the labels of the ladder, where they are on the left.
const LABEL_WIDTH: usize = 18;
const MARGIN: usize = 16;
const TOP: usize = 88;
/// The characters that fit over four panels.
const SHORT_LINE: usize = 90;
const ARROW: &str = "#dc2626";
/// Of Plotting's blocks. Dark letters read well on each.
const COLORS: [&str; 7] =
    ["#8ec2ff", "#f9a8d4", "#86dd9b", "#f2c572", "#c4b0f7", "#7fdede", "#cbd0d8"];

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
        ..=15 if ending.len() <= SHORT_LINE * 3 / 2 => 5,
        _ => 7,
    };
    let mut svg = Svg::default();
    svg.add(SHAPES);
    let first = &panels[0].scene;
    if first.has_wildcard() {
        svg.add(WILDCARD);
    }
    legend(&mut svg, first);
    let notes = panels.iter().map(|panel| panel.notes.len()).fold(3, usize::max);
    let panel_height = bottom(first) + 25 + notes * NOTE_HEIGHT;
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

fn legend(svg: &mut Svg, scene: &Scene) {
    // A colour of Plotting has its number on it.
    let kinds = Kind::ALL.map(Face::Kind).into_iter().filter(|_| !scene.is_mirrored);
    let mut x = MARGIN;
    for face in kinds.chain([Face::Magic]).chain(scene.has_wildcard().then_some(Face::Wildcard)) {
        draw_block(svg, face, (x, 60), "");
        svg.text((x + 20, 72), "", &face.to_string());
        x += 42;
    }
    let note = "Arrow: the path. Faded: removed. Framed: swapped with the hand.";
    svg.text((x + 8, 72), &format!(r#"fill="{FAINT_INK}""#), note);
}

fn draw_block(svg: &mut Svg, face: Face, (x, y): (usize, usize), attributes: &str) {
    let shape = match face {
        Face::Kind(Kind::Triangle) => "triangle",
        Face::Kind(Kind::Circle) => "circle",
        Face::Kind(Kind::Square) => "square",
        Face::Kind(Kind::Cross) => "cross",
        Face::Wildcard => "wildcard",
        Face::Magic => "magic",
        Face::Color(index, _) => {
            let color = COLORS[usize::from(index)];
            svg.add(&format!(r#"<rect x="{x}.5" y="{y}.5" width="15" height="15" rx="2" fill="{color}"{attributes}/>"#));
            return svg.text(
                (x + 8, y + 12),
                &format!(r#"text-anchor="middle"{attributes}"#),
                &face.to_string(),
            );
        }
    };
    place(svg, shape, (x, y), attributes);
}

fn place(svg: &mut Svg, shape: &str, (x, y): (usize, usize), attributes: &str) {
    svg.add(&format!(r##"<use href="#{shape}" x="{x}" y="{y}"{attributes}/>"##));
}

/// The top left corner of a tile, within its panel.
fn corner(scene: &Scene, Point { x, y }: Point) -> (usize, usize) {
    let left = if scene.is_mirrored { LABEL_WIDTH + (scene.width() - x) * TILE } else { x * TILE };
    (left, 20 + (scene.height() - 1 - y) * TILE)
}

/// Where a scene ends, with any labels under it.
fn bottom(scene: &Scene) -> usize {
    20 + scene.height() * TILE + if scene.columns.is_empty() { 0 } else { NOTE_HEIGHT }
}

fn draw_panel(svg: &mut Svg, Panel { scene, heading, notes }: &Panel) {
    svg.text((0, 13), r#"font-size="12" font-weight="bold""#, heading);
    let (width, height) = ((scene.width() + 1) * TILE, scene.height() * TILE);
    let left = if scene.is_mirrored { format!(r#" x="{LABEL_WIDTH}""#) } else { String::new() };
    svg.add(&format!(
        r##"<rect{left} y="20" width="{width}" height="{height}" fill="#f3f4f6" stroke="#aab1bd"/>"##
    ));
    for point in scene.points() {
        match scene.thing(point) {
            Thing::Nothing => {}
            Thing::Wall => place(svg, "wall", corner(scene, point), ""),
            Thing::Pipe => place(svg, "pipe", corner(scene, point), ""),
            Thing::Block(face, fate) => {
                let faded = if fate == Fate::Removed { r#" opacity=".5""# } else { "" };
                draw_block(svg, face, corner(scene, point), faded);
            }
        }
    }
    for (x, label) in scene.columns.iter().enumerate() {
        let style = format!(r#"font-size="9" fill="{FAINT_INK}""#);
        svg.text((corner(scene, Point { x, y: 0 }).0 + 2, bottom(scene) - 2), &style, label);
    }
    draw_ladder(svg, scene);
    draw_route(svg, scene);
    for (y, note) in (bottom(scene) + 15..).step_by(NOTE_HEIGHT).zip(notes) {
        svg.text((0, y), "", note);
    }
}

fn draw_ladder(svg: &mut Svg, scene: &Scene) {
    let rung = |y| corner(scene, Point { x: scene.width(), y });
    let mut rungs = String::new();
    for (row, label) in scene.rungs.iter().enumerate() {
        let (x, y) = rung(row);
        rungs += &format!("M{} {y}v16h10v-16", x + 3);
        let style = match scene.player == Some(row) {
            true => r#"font-size="9" font-weight="bold""#.into(),
            false => format!(r#"font-size="9" fill="{FAINT_INK}""#),
        };
        svg.text((if scene.is_mirrored { 2 } else { x + TILE + 3 }, y + 11), &style, label.trim());
    }
    svg.add(&format!(r##"<path d="{rungs}" fill="none" stroke="#c9ced6"/>"##));
    if let Some(row) = scene.player {
        draw_block(svg, scene.hand, rung(row), "");
    }
}

fn draw_route(svg: &mut Svg, scene: &Scene) {
    let (Some(&first), Some(&last)) = (scene.route.first(), scene.route.last()) else { return };
    let middle = |point| (corner(scene, point).0 + TILE / 2, corner(scene, point).1 + TILE / 2);
    let back = |x: usize, by: usize| if scene.is_mirrored { x - by } else { x + by };
    let is_swap = matches!(scene.thing(last), Thing::Block(_, Fate::Swapped));
    let ends_across =
        is_swap && scene.route.iter().nth_back(1).is_some_and(|before| before.y == last.y);
    let starts_across = scene.route.get(1).is_some_and(|next| next.y == first.y);

    // The arrow stops at the edge of the swapped block, or at the floor.
    let (x, y) = middle(last);
    let (tip, head) = match (ends_across, is_swap) {
        (true, _) => ((back(x, 5), y), if scene.is_mirrored { "l-6 -4v8z" } else { "l6 -4v8z" }),
        (false, true) => ((x, y - 5), "l-4 -6h8z"),
        (false, false) => ((x, y + 8), "l-4 -6h8z"),
    };
    let shaft_end = if ends_across { (back(tip.0, 5), tip.1) } else { (tip.0, tip.1 - 5) };
    let (x, y) = middle(first);
    let start = if starts_across { (back(x, TILE / 2), y) } else { (x, y - TILE / 2) };
    let turn = scene
        .route
        .iter()
        .rfind(|point| point.y == first.y)
        .filter(|_| starts_across && !ends_across);
    let points = [start].into_iter().chain(turn.map(|&point| middle(point))).chain([shaft_end]);
    let points: Vec<_> = points.map(|(x, y)| format!("{x},{y}")).collect();

    if is_swap {
        let (x, y) = corner(scene, last);
        svg.add(&format!(r#"<rect x="{x}" y="{y}" width="16" height="16" rx="2" fill="none" stroke="{INK}" stroke-width="2"/>"#));
    }
    svg.add(&format!(r#"<polyline points="{}" fill="none" stroke="{ARROW}" stroke-width="2" stroke-linejoin="round"/>"#, points.join(" ")));
    svg.add(&format!(r#"<path d="M{} {}{head}" fill="{ARROW}"/>"#, tip.0, tip.1));
}
