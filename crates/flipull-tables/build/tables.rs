//! Solves both games on both boards, and writes the files that the crate includes.

use std::path::Path;
use std::{env, fs, io, thread};

use crate::bands::Bands;
use crate::distances::Solved;
use crate::halves::Halves;
use crate::index::Index;
use crate::layout::{self, IN_COUNT_GAME, LIST_LENGTH, Place, STATE_BITS};
use crate::{count_game, mask_game};

/// The most blocks of a mask on 7 by 7, by its top row. That makes 14 million masks. Most
/// positions of a long search have a low pile.
const WIDE_MASKS: [u32; 6] = [21, 21, 21, 8, 7, 5];

pub fn write(out: &Path) -> io::Result<()> {
    let narrow =
        || write_board::<6>(&Halves::new(layout::halves::MOST_BLOCKS), &out.join("narrow"));
    if env::var_os("CARGO_FEATURE_WIDE").is_none() {
        return narrow();
    }
    thread::scope(|scope| {
        let wide = scope.spawn(|| write_board::<7>(&Bands::new(WIDE_MASKS), &out.join("wide")));
        narrow().and(wide.join().expect("the builder does not panic"))
    })
}

fn write_board<const SIDE: usize>(index: &impl Index, path: &Path) -> io::Result<()> {
    let (counts, masks) = (count_game::solve(SIDE), mask_game::solve::<SIDE>(index));
    let distances = [records(&counts, IN_COUNT_GAME), records(&masks, 0)].concat();
    fs::write(path.with_extension("index"), index.bytes())?;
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
