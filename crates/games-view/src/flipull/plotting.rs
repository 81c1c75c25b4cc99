//! A plan of Plotting as a story. Its scenes are mirrored, so they read as the instance's file does.

use flipull_engine::plotting::{Cell, Instance, Lane, PlanFault, Position, Shot};
use games_parse::{counted, escape};

use super::panel::Panel;
use super::scene::{Face, Fate, Point, Scene, Thing};
use super::story::blocks_left;
use super::{Ending, Story, tiles};
use crate::Line;
use crate::text::paragraph;

impl Story {
    /// The `shots` of a plan, as far as they are legal, on the `instance` with this `name`.
    pub fn of_plan(name: &str, instance: &Instance, shots: &[Lane], ending: Ending) -> Self {
        let (palette, mut position) = (Palette(instance.colors()), instance.position());
        let mut panels = Vec::new();
        for (number, &lane) in (1..).zip(shots) {
            let Ok(shot) = position.fire(lane) else { break };
            let heading = format!("Shot {number}: {lane}");
            panels.push(Panel { scene: palette.firing(&shot), heading, notes: notes(&shot) });
            position = shot.after;
        }
        let (goal, count) = (counted(instance.goal(), "block"), counted(shots.len(), "shot"));
        let (heading, ending) = match (instance.check(shots), ending) {
            (_, Ending::Unsolvable) => {
                ("Not won".into(), format!("It cannot be won: no plan leaves at most {goal}."))
            }
            (Ok(_), Ending::FewestFires) => {
                ("Won".into(), format!("Won in {count}, the fewest possible."))
            }
            (Ok(_), _) => ("Won".into(), format!("Won in {count}.")),
            (Err(fault @ PlanFault::Illegal { number, lane, .. }), _) => {
                (format!("Shot {number}: {lane} is illegal"), format!("Not won: {fault}."))
            }
            (Err(fault), _) => ("Not won".into(), format!("Not won: {fault}.")),
        };
        let notes = vec![format!("{} in hand", held(&position)), blocks_left(position.blocks())];
        panels.push(Panel { scene: palette.still(&position), heading, notes });

        let key = palette.key();
        let mut head = paragraph(&format!("{}\nA win leaves at most {goal}.{key}", escape(name)));
        head.push(Line::plain(tiles::MIRRORED_LEGEND));
        Self { title: name.into(), head, panels, ending }
    }
}

fn held(position: &Position) -> String {
    position.hand().map_or("M".into(), |color| color.to_string())
}

fn notes(shot: &Shot) -> Vec<String> {
    let (color, removed) = (shot.color, shot.before.blocks() - shot.after.blocks());
    let removal = match shot.before.hand() {
        None => format!("M becomes colour {color}, removes {removed}"),
        Some(_) => format!("colour {color} removes {removed}"),
    };
    let end = match shot.swap {
        Some(_) => format!("swaps with colour {}", held(&shot.after)),
        None => "returns from the floor".into(),
    };
    vec![removal, end, blocks_left(shot.after.blocks())]
}

/// The colours of a grid, in order. A tile has room for one character, so long numbers become letters.
struct Palette(Vec<u32>);

impl Palette {
    fn face(&self, color: u32) -> Face {
        let index = self.0.partition_point(|&other| other < color) as u8;
        let digit = char::from_digit(color, 10).filter(|_| !self.has_letters());
        Face::Color(index, digit.unwrap_or((b'A' + index).into()))
    }

    fn has_letters(&self) -> bool {
        self.0.iter().any(|&color| color > 9)
    }

    fn key(&self) -> String {
        let colors = self.0.iter().filter(|_| self.has_letters());
        colors.map(|&color| format!(" {} is colour {color}.", self.face(color))).collect()
    }

    /// Over the grid is an empty row, from which the columns are shot.
    fn still(&self, position: &Position) -> Scene {
        let rows = position.rows();
        let (width, height) = (rows[0].len(), rows.len());
        let thing = |cell: &Option<u32>| {
            cell.map_or(Thing::Nothing, |color| Thing::Block(self.face(color), Fate::Stays))
        };
        let things = rows.iter().rev().map(|row| row.iter().rev().map(thing).collect());
        Scene {
            things: things.chain([vec![Thing::Nothing; width]]).collect(),
            rungs: (1..=height).rev().map(|row| format!("R{row}")).chain(["  ".into()]).collect(),
            columns: (1..=width).rev().map(|column| format!("C{column}")).collect(),
            is_mirrored: true,
            hand: position.hand().map_or(Face::Magic, |color| self.face(color)),
            player: None,
            route: Vec::new(),
        }
    }

    fn firing(&self, shot: &Shot) -> Scene {
        let mut scene = self.still(&shot.before);
        let (width, top) = (scene.width(), scene.height() - 1);
        let point = |Cell { row, column }| Point {
            x: width - usize::from(column),
            y: top - usize::from(row),
        };
        let (row, last_over) = match shot.lane {
            Lane::Row(row) => (row, 0),
            Lane::Column(column) => (0, column),
        };
        let approach = (1..=last_over).map(|column| Cell { row, column });
        let route = approach.chain(shot.path.iter().copied()).chain(shot.swap).map(point);
        scene.player = Some(top - usize::from(row));
        scene.fly(route.collect(), shot.swap.is_some());
        scene
    }
}
