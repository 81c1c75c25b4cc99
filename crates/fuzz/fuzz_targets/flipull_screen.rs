//! Screens. Each input is also tried under a ceiling, since few inputs have just 12 rows.

#![no_main]

use flipull_engine::{Puzzle, Screen};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for ceiling in ["", "wwww www ww w . . . . ", "wwww\nwww\nww\nw\n.\n.\n"] {
        let bytes = [ceiling.as_bytes(), bytes].concat();
        games_fuzz::check_flipull(&bytes);
        let text = String::from_utf8_lossy(&bytes);
        let screen = text.parse::<Screen>().map_err(games_fuzz::message).ok();
        if let Some(screen) = screen {
            assert_eq!(screen.to_string().parse(), Ok(screen));
        }
        // A file and a link give one screen.
        if let Ok(puzzle) = text.parse::<Puzzle>()
            && let (Some(playfield), None) = (puzzle.playfield(), puzzle.timing())
        {
            assert_eq!(screen, Some(Screen::new(playfield, puzzle.start().board())));
        }
    }
});
