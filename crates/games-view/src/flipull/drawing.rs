//! A scene as lists of shapes, which the web page draws and moves.

use serde::{Serialize, Serializer};

use super::scene::{Fate, Point, Scene, Thing};

#[derive(Default, Serialize)]
struct Drawing<'a> {
    walls: Vec<Point>,
    pipes: Vec<Point>,
    blocks: Vec<Piece>,
    hand: String,
    player: Option<usize>,
    route: &'a [Point],
}

#[derive(Serialize)]
struct Piece {
    #[serde(flatten)]
    point: Point,
    letter: String,
    fate: Fate,
    /// How many rows its cell sinks after the fire.
    fall: usize,
}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (hand, player) = (self.hand.to_string(), self.player.map(|row| row + 1));
        let mut drawing = Drawing { hand, player, route: &self.route, ..Drawing::default() };
        for x in 0..self.width() {
            let mut fall = 0;
            for point in (0..self.height()).map(|y| Point { x, y }) {
                match self.thing(point) {
                    Thing::Nothing => {}
                    Thing::Wall => drawing.walls.push(point),
                    Thing::Pipe => drawing.pipes.push(point),
                    Thing::Block(block, fate) => {
                        drawing.blocks.push(Piece { point, letter: block.to_string(), fate, fall });
                        fall += usize::from(fate == Fate::Removed);
                    }
                }
            }
        }
        drawing.serialize(serializer)
    }
}
