//! Solves both games on both boards, and writes the files that `layout` describes.

use std::path::Path;
use std::{env, fs, io, thread};

use crate::count_game::CountGame;
use crate::distances::Classes;
use crate::layout::{self, HALF_BITS, LIST_LENGTH, MASK_BLOCKS, wide};
use crate::mask_game::MaskGame;
use crate::mask_index::{Halves, Ranks};

/// The counts of three columns of six, as a number in base 7.
const HALF_STATES: usize = 7_usize.pow(3);

pub fn write(out: &Path) -> io::Result<()> {
    if env::var_os("CARGO_FEATURE_WIDE").is_none() {
        return write_narrow(out);
    }
    thread::scope(|scope| {
        let wide = scope.spawn(|| write_wide(out));
        write_narrow(out).and(wide.join().expect("the builder does not panic"))
    })
}

fn write_narrow(out: &Path) -> io::Result<()> {
    let halves = Halves::new(MASK_BLOCKS);
    let (masks, counts) =
        (MaskGame::<6>::solve(MASK_BLOCKS, &halves), CountGame::<6, LIST_LENGTH>::solve());
    let mut parts = vec![0; 4 << HALF_BITS];
    for half in 0..1 << HALF_BITS {
        parts[layout::parts_start(false, false) + half] = halves.left_parts[half];
        parts[layout::parts_start(false, true) + half] = halves.right_parts[half];
        parts[layout::parts_start(true, false) + half] = half_counts(half) as u32;
        parts[layout::parts_start(true, true) + half] =
            (masks.bytes.len() + HALF_STATES * half_counts(half)) as u32;
    }
    fs::write(
        out.join("parts.bin"),
        parts.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>(),
    )?;
    fs::write(out.join("distances.bin"), distances(&masks, &counts))?;
    fs::write(out.join("classes.bin"), [masks.bytes, counts.bytes].concat())
}

fn write_wide(out: &Path) -> io::Result<()> {
    let masks = MaskGame::<{ wide::SIDE }>::solve(wide::MASK_BLOCKS, &Ranks::new());
    let counts = CountGame::<{ wide::SIDE }, { wide::LIST_LENGTH }>::solve();
    fs::write(out.join("wide_distances.bin"), distances(&masks, &counts))?;
    fs::write(out.join("wide_classes.bin"), [counts.bytes, masks.bytes].concat())
}

/// The classes of the mask game where it reaches, and of the count game beyond.
fn distances<const SIDE: usize, const N: usize>(
    masks: &MaskGame<SIDE>,
    counts: &CountGame<SIDE, N>,
) -> Vec<u8> {
    let of_size = |blocks: usize| match masks.classes.get(blocks) {
        Some(classes) => records(blocks, classes, N),
        None => records(blocks, &counts.classes[blocks], N),
    };
    (0..=SIDE * SIDE).flat_map(of_size).collect()
}

fn records<const N: usize>(blocks: usize, classes: &Classes<N>, length: usize) -> Vec<u8> {
    let mut records = Vec::new();
    for (byte, class) in classes.all() {
        records.extend((layout::class(blocks, byte) as u16).to_le_bytes());
        records.extend(class.iter().flat_map(|distances| distances.padded(length)));
    }
    records
}

/// The counts of a half's three columns, as a number in base 7.
fn half_counts(half: usize) -> usize {
    (0..3)
        .rev()
        .fold(0, |index, column| 7 * index + (half >> (6 * column) & 0x3F).count_ones() as usize)
}
