use crate::{Column, Ladder, Lane, Row, Step};

/// What stands at one place of a [`Playfield`], blocks aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Tile {
    /// Nothing.
    #[default]
    Empty,
    /// A wall, `#` in a stage file.
    Wall,
    /// A pipe, `|` in a stage file. It turns a block downward as a wall does.
    Pipe,
}

/// The walls and pipes of a stage or a screen: a row of tiles for each step, from the left wall to the ladder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Playfield([[Tile; Self::WIDTH]; Step::COUNT]);

impl Playfield {
    /// Tiles in a row. The board covers the first six.
    pub const WIDTH: usize = 8;

    /// A playfield with these rows, from step 1 up.
    pub fn new(rows: [[Tile; Self::WIDTH]; Step::COUNT]) -> Self {
        Self(rows)
    }

    /// The ceiling of most stages of the cartridge, which slopes over steps 9 to 12, and no pipe.
    pub fn usual() -> Self {
        const LOWEST_WALL: usize = 8;
        let tile = |x, y| if x + LOWEST_WALL <= y { Tile::Wall } else { Tile::Empty };
        Self(std::array::from_fn(|y| std::array::from_fn(|x| tile(x, y))))
    }

    /// The tiles level with `step`, from the left wall.
    pub fn tiles(&self, step: Step) -> &[Tile; Self::WIDTH] {
        &self.0[step.index()]
    }

    /// The lanes that follow from the walls and pipes.
    pub fn ladder(&self) -> Ladder {
        let mut lanes = [Lane::Blocked; Step::COUNT];
        Step::all().for_each(|step| lanes[step.index()] = self.lane(step));
        Ladder::new(lanes)
    }

    /// The column and the level of the first wall that the block from `step` would fall through.
    pub fn crossed_wall(&self, step: Step) -> Option<(Column, Step)> {
        let column = match self.lane(step) {
            Lane::Row(_) => Column::FIRST,
            Lane::Column(column) => column,
            Lane::Blocked => return None,
        };
        let is_wall = |level: &Step| self.tiles(*level)[column.index()] == Tile::Wall;
        Step::all().rev().filter(|&level| level < step).find(is_wall).map(|level| (column, level))
    }

    fn lane(&self, step: Step) -> Lane {
        let obstacle = self.tiles(step).iter().rposition(|&tile| tile != Tile::Empty);
        match (Row::new(step.get()), obstacle) {
            (Ok(row), None) => Lane::Row(row),
            (Ok(_), Some(_)) => Lane::Blocked,
            (Err(_), None) => Lane::Column(Column::FIRST),
            (Err(_), Some(x)) => Column::all().nth(x + 1).map_or(Lane::Blocked, Lane::Column),
        }
    }
}
