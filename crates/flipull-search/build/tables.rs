//! Solves both games, and writes the files that `layout` describes.

use std::path::Path;
use std::{fs, io};

use crate::count_game::{self, HALF_STATES};
use crate::layout::{self, CELLS, HALF_BITS, MASK_BLOCKS, NEEDS};
use crate::mask_game::MaskGame;
use crate::needs::Classes;

pub fn write(out: &Path) -> io::Result<()> {
    let MaskGame { left_parts, right_parts, mut bytes, classes: mask_classes } =
        MaskGame::solve(MASK_BLOCKS);

    let counts_start = bytes.len();
    let mut count_classes = vec![Classes::<NEEDS>::default(); CELLS + 1];
    bytes.extend(
        count_game::solve().into_iter().map(|(blocks, class)| count_classes[blocks].byte(class)),
    );

    let mut parts = vec![0; 4 << HALF_BITS];
    for half in 0..1 << HALF_BITS {
        parts[layout::parts_start(false, false) + half] = left_parts[half];
        parts[layout::parts_start(false, true) + half] = right_parts[half];
        parts[layout::parts_start(true, false) + half] = half_counts(half) as u32;
        parts[layout::parts_start(true, true) + half] =
            (counts_start + HALF_STATES * half_counts(half)) as u32;
    }

    let mut needs = Vec::new();
    for blocks in 0..=CELLS {
        let classes: Vec<_> = match blocks {
            ..=MASK_BLOCKS => mask_classes[blocks].padded().collect(),
            _ => count_classes[blocks].padded().collect(),
        };
        for (byte, class) in classes {
            needs.extend((layout::class(blocks, byte) as u16).to_le_bytes());
            needs.extend(class.as_flattened());
        }
    }

    fs::write(
        out.join("parts.bin"),
        parts.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>(),
    )?;
    fs::write(out.join("classes.bin"), bytes)?;
    fs::write(out.join("needs.bin"), needs)
}

/// The counts of a half's three columns, as a number in base 7.
fn half_counts(half: usize) -> usize {
    (0..3)
        .rev()
        .fold(0, |index, column| 7 * index + (half >> (6 * column) & 0x3F).count_ones() as usize)
}
