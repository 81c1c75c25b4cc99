//! Colorville's contest input.

#![no_main]

use colorville_engine::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for game in
        games_fuzz::check_reader(bytes, |source, mode| Reader::with_mode(source, mode).collect())
    {
        assert!(game.turns().all(|turn| turn.from < turn.to));
        assert_eq!(game.to_string().parse(), Ok(game));
    }
});
