//! Stage files. Each input is also tried after the first word of either mode.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for mode in ["", "advance\n", "normal\n"] {
        games_fuzz::check_flipull(&[mode.as_bytes(), bytes].concat());
    }
});
