//! A paint for each letter, the same in the terminal and in a picture.

use colorville_engine::Color;

/// Red, green and blue from 0 to 5, as a 256-colour terminal has them. A letter gets the colour
/// that it stands for where there is one: B blue, C cyan, G green, K black, O orange and so on.
const CUBE: [[u8; 3]; 26] = [
    [5, 4, 3],
    [0, 1, 5],
    [0, 5, 5],
    [2, 1, 0],
    [0, 3, 2],
    [5, 3, 5],
    [0, 3, 0],
    [4, 4, 2],
    [1, 0, 3],
    [2, 4, 3],
    [0, 0, 0],
    [3, 5, 0],
    [5, 0, 5],
    [0, 0, 2],
    [5, 2, 0],
    [3, 1, 4],
    [3, 4, 5],
    [4, 0, 0],
    [3, 3, 3],
    [0, 2, 2],
    [1, 3, 5],
    [4, 3, 5],
    [5, 5, 5],
    [2, 0, 1],
    [5, 5, 0],
    [2, 2, 0],
];
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

#[derive(Clone, Copy)]
pub(crate) struct Paint([u8; 3]);

impl Paint {
    pub(crate) fn of(color: Color) -> Self {
        Self(CUBE[color.letter() as usize - 'A' as usize])
    }

    /// Black or white, whichever reads better on it.
    pub(crate) fn lettering(self) -> Self {
        // The luminance of each level, in thousandths. Black has the better contrast from 179 up.
        let [red, green, blue] =
            self.0.map(|level| [0, 114, 242, 429, 680, 1000][usize::from(level)]);
        Self(if 213 * red + 715 * green + 72 * blue > 179_000 { [0; 3] } else { [5; 3] })
    }

    pub(crate) fn hex(self) -> String {
        let [red, green, blue] = self.0.map(|level| LEVELS[usize::from(level)]);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// Its number in xterm's palette.
    pub(crate) fn xterm(self) -> u8 {
        let [red, green, blue] = self.0;
        16 + 36 * red + 6 * green + blue
    }
}
