//! Colorville, a children's race along coloured squares (ICPC Mid-Central USA 2000).
//!
//! Find out who wins:
//!
//! ```
//! use colorville_engine::{Game, Outcome};
//!
//! let game: Game = "2 6 5  RYGRYB  R YY G G B".parse()?;
//! assert_eq!(game.outcome(), Outcome::Won { player: 2, cards: 4 });
//! assert_eq!(game.outcome().to_string(), "Player 2 won after 4 cards.");
//! # Ok::<(), colorville_engine::ReadError>(())
//! ```
//!
//! Follow the turns:
//!
//! ```
//! # let game: colorville_engine::Game = "2 6 5  RYGRYB  R YY G G B".parse()?;
//! let squares: Vec<usize> = game.turns().map(|turn| turn.to).collect();
//! assert_eq!(squares, [1, 5, 3, 6]);
//! # Ok::<(), colorville_engine::ReadError>(())
//! ```
//!
//! Read a contest file, one game at a time:
//!
//! ```
//! let file = "1 2 1\nRG\nR\n1 2 1\nRG\nG\n0 0 0\n".as_bytes();
//! for game in colorville_engine::Reader::new(file) {
//!     println!("{}", game?.outcome());
//! }
//! # Ok::<(), colorville_engine::ReadError>(())
//! ```

mod board;
mod card;
mod check;
mod color;
mod deal;
mod game;
mod grammar;
mod limits;
mod reader;
mod tidy;
mod turns;

pub use board::Board;
pub use card::Card;
pub use check::{check, check_in};
pub use color::Color;
pub use deal::Dealer;
pub use game::{Game, InvalidGame, Outcome};
pub use games_parse::{Diagnostic, Error as ReadError, ErrorKind as ReadErrorKind, Mode, Verdict};
pub use grammar::GameGrammar;
pub use reader::{CLOSING_LINE, Reader};
pub use turns::{Turn, Turns};

#[cfg(feature = "serde")]
games_parse::stored_as_text!(Card, Game);
