//! Flipull's contest input.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| games_fuzz::check_flipull(bytes));
