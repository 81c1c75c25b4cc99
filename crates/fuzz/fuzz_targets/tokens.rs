//! The decoder and the tokenizer.

#![no_main]

use games_parse::{Gap, Tokens};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for gap in [Gap::Line, Gap::Item, Gap::Verbatim] {
        let read = |source: &mut dyn std::io::Read, mode| {
            let mut tokens = Tokens::new(source, mode);
            let all = std::iter::from_fn(|| tokens.read(gap, "a word").transpose());
            all.map(|token| token.map_err(games_fuzz::message)).collect::<Result<Vec<_>, _>>()
        };
        for mode in [games_parse::Mode::Forgiving, games_parse::Mode::Strict] {
            assert_eq!(read(&mut { bytes }, mode), read(&mut games_fuzz::Trickle(bytes), mode));
        }
    }
});
