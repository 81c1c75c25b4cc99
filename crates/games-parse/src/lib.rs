//! Bytes to tokens with line and column, and errors that point at them. This crate knows no game.
//!
//! Read tokens, from UTF-8 or UTF-16, whatever the line ends:
//!
//! ```
//! use games_parse::{Gap, Mode, Tokens};
//!
//! let mut tokens = Tokens::new(&b"\xEF\xBB\xBF4 3\r\n  First"[..], Mode::Forgiving);
//! assert_eq!(tokens.require(Gap::Line, "a size")?.text(), "4");
//! assert_eq!(tokens.require(Gap::Space, "a target")?.text(), "3");
//! let name = tokens.require(Gap::Line, "a name")?;
//! assert_eq!(name.span().start().to_string(), "2:3");
//! # Ok::<(), games_parse::Error>(())
//! ```
//!
//! The same calls hold a file to its exact layout:
//!
//! ```
//! use games_parse::{ErrorKind, Gap, Mode, Tokens};
//!
//! let mut tokens = Tokens::new(&b"4  3\n"[..], Mode::Strict);
//! tokens.require(Gap::Line, "a size")?;
//! let error = tokens.require(Gap::Space, "a target").unwrap_err();
//! assert_eq!((error.kind(), error.position().column()), (ErrorKind::Layout, 3));
//! # Ok::<(), games_parse::Error>(())
//! ```
//!
//! A game describes one case with a [`Grammar`], and [`Cases`] reads whole files of them.

mod cases;
mod chars;
#[cfg_attr(all(target_family = "wasm", target_os = "unknown"), path = "decode_in_browser.rs")]
mod decode;
mod diagnostic;
#[cfg(feature = "dice")]
mod dice;
mod error;
mod escape;
mod fields;
mod heading;
mod layout;
mod limits;
mod lookalike;
mod mode;
mod scanner;
mod stored;
mod token;
mod tokens;
mod verdict;

pub use cases::{Cases, Grammar};
pub use diagnostic::{Diagnostic, Excerpt};
#[cfg(feature = "dice")]
pub use dice::Dice;
pub use error::{Error, ErrorKind};
pub use escape::{counted, escape, is_hidden, quote, shorten};
pub use mode::Mode;
pub use token::{Position, Span, Token};
pub use tokens::{Gap, Tokens};
pub use verdict::Verdict;
