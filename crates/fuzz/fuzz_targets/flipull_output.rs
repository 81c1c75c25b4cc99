//! A contestant's Flipull output.

#![no_main]

use flipull_engine::Goal;
use flipull_search::Options;

const INPUT: &[u8] = include_bytes!("../../../testdata/flipull/sample.in");
const ANSWER: &[u8] = include_bytes!("../../../testdata/flipull/sample.ans");

libfuzzer_sys::fuzz_target!(|output: &[u8]| {
    games_fuzz::check_verdict(&flipull_search::check(
        INPUT,
        output,
        Some(ANSWER),
        Goal::Reach,
        &Options::default(),
    ));
});
