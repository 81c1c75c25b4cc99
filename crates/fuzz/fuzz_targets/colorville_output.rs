//! A contestant's Colorville output.

#![no_main]

const INPUT: &[u8] = include_bytes!("../../../testdata/colorville/sample.in");

libfuzzer_sys::fuzz_target!(|output: &[u8]| {
    games_fuzz::check_verdict(&colorville_engine::check(INPUT, output, None::<&[u8]>));
});
