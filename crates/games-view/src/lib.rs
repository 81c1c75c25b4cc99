//! Colorville and Flipull as a person sees them. There is no terminal, thread, clock or file here:
//! the caller shows the text, and supplies the searches.
//!
//! Tell a play in words, or as a picture:
//!
//! ```
//! use flipull_engine::{Puzzle, Replay, Step};
//! use games_view::flipull::{Ending, Story};
//!
//! let puzzle: Puzzle = "2 1 O Tiny  OO XO  r1 r2 c1 c2 X X X X X X X X".parse()?;
//! let mut replay = Replay::new(&puzzle);
//! replay.fire_all(&[Step::new(4)?, Step::new(3)?])?;
//! let story = Story::new(1, &replay, Ending::Given);
//! assert_eq!(story.text().last().unwrap().to_string(), "Won in 2 fires.");
//! assert!(story.picture().starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Play, with searches that run on the spot:
//!
//! ```
//! use games_view::flipull::{Action, Game, Progress, Question, book};
//!
//! let ask = |question: Question| question.answer(&mut Default::default(), &Default::default());
//! let mut game = Game::new(book(), Progress::default(), None, 0, ask).unwrap();
//! game.act(Action::AskIfWinnable);
//! assert_eq!(game.status(|why| why.to_string()).news, "It can still be won, in 2 more fires.");
//! ```
//!
//! Narrate a race:
//!
//! ```
//! let game = "1 2 1  RG  G".parse()?;
//! let last = games_view::colorville::narration(&game, 1).last().unwrap();
//! assert_eq!(last.to_string(), "Player 1 won after 1 cards.");
//! # Ok::<(), colorville_engine::ReadError>(())
//! ```

pub mod colorville;
pub mod flipull;
mod svg;
mod text;

pub use svg::escape_xml;
pub use text::{Ink, Line};
