//! A scene as lists of shapes, for a view that draws and moves them itself.

use super::scene::{Face, Fate, Point, Scene, Thing};

/// The shapes of a [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// The tiles of wall.
    pub walls: Vec<Point>,
    /// The pipes.
    pub pipes: Vec<Point>,
    /// The blocks on the board.
    pub blocks: Vec<Piece>,
    /// The block in hand.
    pub hand: Face,
    /// The step that the player is on, if that matters.
    pub player: Option<usize>,
    /// The points that the fired block goes through, in order.
    pub route: Vec<Point>,
}

/// A block of a [`Drawing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Where it is.
    pub point: Point,
    /// What it looks like.
    pub face: Face,
    /// What the fire does to it.
    pub fate: Fate,
    /// How many blocks under it are removed.
    pub fall: usize,
}

impl Scene {
    /// Its shapes.
    pub fn drawing(&self) -> Drawing {
        let (mut walls, mut pipes, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
        for x in 0..self.width() {
            let mut fall = 0;
            for point in (0..self.height()).map(|y| Point { x, y }) {
                match self.thing(point) {
                    Thing::Nothing => {}
                    Thing::Wall => walls.push(point),
                    Thing::Pipe => pipes.push(point),
                    Thing::Block(face, fate) => {
                        blocks.push(Piece { point, face, fate, fall });
                        fall += usize::from(fate == Fate::Removed);
                    }
                }
            }
        }
        let (player, route) = (self.player.map(|row| row + 1), self.route.clone());
        Drawing { walls, pipes, blocks, hand: self.hand, player, route }
    }
}
