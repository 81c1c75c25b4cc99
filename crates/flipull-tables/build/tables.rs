//! Solves both games on both boards, and writes the files that the crate includes.

use std::path::Path;
use std::{env, fs, io, thread};

use crate::bands::Bands;
use crate::distances::Solved;
use crate::halves::Halves;
use crate::index::Index;
use crate::layout::{self, IN_COUNT_GAME, LIST_LENGTH, Place, STATE_BITS};
use crate::tolls::{self, Tolled};
use crate::{count_game, mask_game};

/// The most blocks of a mask on 7 by 7, by its top row. That makes 15 million masks. A block more for a
/// high pattern prunes more than any number for a low one.
const WIDE_MASKS: [u32; 6] = [8, 8, 8, 8, 7, 6];

pub fn write(out: &Path) -> io::Result<()> {
    if env::var_os("CARGO_FEATURE_WIDE").is_none() {
        return write_narrow(out);
    }
    thread::scope(|scope| {
        let wide =
            scope.spawn(|| write_board::<7>(&Bands::new(WIDE_MASKS), None, &out.join("wide")));
        write_narrow(out).and(wide.join().expect("the builder does not panic"))
    })
}

fn write_narrow(out: &Path) -> io::Result<()> {
    let index = Halves::new(layout::halves::MOST_BLOCKS);
    let mut tolled = env::var_os("CARGO_FEATURE_TOLLS").map(|_| Tolled::new());
    write_board::<6>(&index, tolled.as_mut(), &out.join("narrow"))?;
    tolled
        .map_or(Ok(()), |masks| write_table(tolls::solve_count_game(), masks, &out.join("tolled")))
}

fn write_board<const SIDE: usize>(
    index: &impl Index,
    tolled: Option<&mut Tolled>,
    path: &Path,
) -> io::Result<()> {
    fs::write(path.with_extension("index"), index.bytes())?;
    write_table(count_game::solve(SIDE), mask_game::solve::<SIDE>(index, tolled), path)
}

fn write_table<const M: usize, const N: usize>(
    counts: Solved<M>,
    masks: Solved<N>,
    path: &Path,
) -> io::Result<()> {
    let distances = [records(&counts, IN_COUNT_GAME), records(&masks, 0)].concat();
    fs::write(path.with_extension("distances"), distances)?;
    fs::write(path.with_extension("bytes"), [counts.bytes, masks.bytes].concat())
}

/// For each class: its number in two bytes, the low one first, and then its two lists.
fn records<const N: usize>(game: &Solved<N>, flag: Place) -> Vec<u8> {
    let mut records = Vec::new();
    for (blocks, classes) in (0..).zip(&game.classes) {
        for (byte, class) in (0..=u8::MAX).zip(classes) {
            records.extend((layout::class(flag | blocks << STATE_BITS, byte) as u16).to_le_bytes());
            records.extend(class.iter().flat_map(|distances| distances.padded(LIST_LENGTH)));
        }
    }
    records
}
