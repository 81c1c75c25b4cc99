//! Parsers for the values of flags.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use flipull_engine::Step;

#[derive(Clone, Debug)]
pub struct Steps(pub Vec<Step>);

pub fn steps(text: &str) -> Result<Steps> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    let step =
        |word: &str| Ok(Step::new(word.parse().ok().context("steps are numbers from 1 to 12")?)?);
    words.map(step).collect::<Result<_>>().map(Steps)
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.context("expected a number of seconds, such as 10 or 0.5")
}

pub fn bytes(text: &str) -> Result<u64> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.context("expected a size, such as 512M or 4G")
}

/// `MIN..MAX` with both ends, or one number.
pub fn range(text: &str) -> Result<RangeInclusive<usize>> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let ends = least.parse().ok().zip(most.parse().ok());
    let (least, most) = ends.context("expected a range, such as 18..20")?;
    ensure!(least <= most, "the range is empty");
    Ok(least..=most)
}
