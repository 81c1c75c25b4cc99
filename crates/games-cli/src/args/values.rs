//! Parsers for the values of flags.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use flipull_engine::{OutOfRange, ReadError, Step};
use flipull_search::Objective;

#[derive(Clone, Debug)]
pub struct Steps {
    pub steps: Vec<Step>,
    /// Whether commas were between them, as between screen rows.
    pub has_commas: bool,
}

pub fn steps(text: &str) -> Result<Steps> {
    route(text, "steps", Step::new)
}

pub fn screen_rows(text: &str) -> Result<Steps> {
    route(text, "screen rows", Step::from_screen_row)
}

fn route(text: &str, what: &str, step: fn(u8) -> Result<Step, OutOfRange>) -> Result<Steps> {
    let words = text.trim_start_matches('\u{feff}').split(|c: char| c.is_whitespace() || c == ',');
    let words = words.filter(|word| !word.is_empty());
    let step = |word: &str| {
        Ok(step(word.parse().ok().with_context(|| format!("{what} are numbers from 1 to 12"))?)?)
    };
    Ok(Steps { steps: words.map(step).collect::<Result<_>>()?, has_commas: text.contains(',') })
}

/// A part of a puzzle, as a file writes it.
pub fn part<T: FromStr<Err = ReadError>>(text: &str) -> Result<T> {
    text.parse().map_err(|error: ReadError| {
        let (cause, help) = (error.diagnostic().message(), error.diagnostic().help());
        anyhow!([Some(cause), help].into_iter().flatten().collect::<Vec<_>>().join("; "))
    })
}

pub fn objective() -> impl TypedValueParser<Value = Objective> {
    PossibleValuesParser::new(["fires", "frames"])
        .map(|name| if name == "frames" { Objective::Frames } else { Objective::Fires })
}

pub fn seed(text: &str) -> Result<u16> {
    let hexadecimal = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    let seed = hexadecimal.map_or_else(|| text.parse(), |digits| u16::from_str_radix(digits, 16));
    seed.ok().context("a seed is 0 to 65535, or 0x0000 to 0xFFFF")
}

pub fn seeds(text: &str) -> Result<RangeInclusive<u16>> {
    range_of(text, seed)
}

pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.context("expected a number of seconds, such as 10 or 0.5")
}

pub fn bytes(text: &str) -> Result<u64> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.context("expected a size, such as 512M or 4G")
}

pub fn range(text: &str) -> Result<RangeInclusive<usize>> {
    range_of(text, |end| end.parse().ok().context("expected a range, such as 18..20"))
}

pub fn lengths(text: &str) -> Result<RangeInclusive<usize>> {
    let lengths = range_of(text, |end| {
        end.parse().ok().context("expected a length, such as 5, or a range, such as 1..10")
    })?;
    ensure!(
        lengths.start() == lengths.end() || *lengths.end() <= 1000,
        "a range ends at 1000 at the latest"
    );
    Ok(lengths)
}

/// `MIN..MAX` with both ends, or one value.
fn range_of<T: Ord>(text: &str, end: fn(&str) -> Result<T>) -> Result<RangeInclusive<T>> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let (least, most) = (end(least)?, end(most)?);
    ensure!(least <= most, "the range is empty");
    Ok(least..=most)
}
