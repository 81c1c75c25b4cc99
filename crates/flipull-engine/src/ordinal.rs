//! Rows, columns and steps: numbers from 1 that cannot be out of range.

use std::fmt;

/// A row, column or step that does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no {noun} {number}: {noun}s are numbered 1 to {count}")]
pub struct OutOfRange {
    noun: &'static str,
    number: u8,
    count: usize,
}

macro_rules! ordinal {
    ($(#[$doc:meta])* $name:ident, $noun:literal, $count:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
        pub struct $name(u8);

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                Self::new(u8::deserialize(from)?).map_err(serde::de::Error::custom)
            }
        }

        impl $name {
            /// How many there are.
            pub const COUNT: usize = $count;

            /// Number 1.
            pub const FIRST: Self = Self(1);

            #[doc = concat!("The ", $noun, " with this number.")]
            ///
            /// # Errors
            #[doc = concat!("Unless it is 1 to ", $count, ".")]
            #[inline]
            pub fn new(number: u8) -> Result<Self, OutOfRange> {
                match number {
                    1..=$count => Ok(Self(number)),
                    _ => Err(OutOfRange { noun: $noun, number, count: $count }),
                }
            }

            /// All of them, from the first.
            pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
                (1..=$count).map(Self)
            }

            /// Its number, from 1.
            #[inline]
            pub fn get(self) -> u8 {
                self.0
            }

            /// Its number, from 0.
            #[inline]
            pub fn index(self) -> usize {
                usize::from(self.0 - 1)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

ordinal! {
    /// A row of the board, from the floor up.
    Row, "row", 6
}

ordinal! {
    /// A column of the board, from the left wall.
    Column, "column", 6
}

ordinal! {
    /// A step of the ladder, from the bottom.
    Step, "step", 12
}

impl Step {
    /// Its row on the screen, which counts from 1 at the top. Speedrunners write solutions so.
    pub fn screen_row(self) -> u8 {
        13 - self.0
    }

    /// The step at this row of the screen.
    ///
    /// # Errors
    /// Unless it is 1 to 12.
    pub fn from_screen_row(row: u8) -> Result<Self, OutOfRange> {
        let mirrored =
            Self::new(row).map_err(|range| OutOfRange { noun: "screen row", ..range })?;
        Ok(Self(mirrored.screen_row()))
    }
}
