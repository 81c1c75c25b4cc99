//! The commands that read an image of the NES cartridge.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use clap::{ArgGroup, Args};

use super::common::ReportFormat;
use super::limits::WorkArgs;
use super::terms::{ForbidArgs, FrameArgs};
use super::values;
use crate::input::Input;

#[derive(Debug, Args)]
#[command(group(ArgGroup::new("mode").required(true)))]
pub struct ExtractArgs {
    /// An image of your own cartridge; normal mode needs version 1.0
    pub rom: Input,
    /// A stage of advance mode, 0 to 49
    #[arg(long, value_name = "STAGE", group = "mode", conflicts_with_all = ["seed", "wild"])]
    pub advance: Option<u8>,
    /// A stage of normal mode, 0 to 255
    #[arg(long, value_name = "STAGE", group = "mode", requires = "seed")]
    pub normal: Option<u8>,
    /// The seed that deals it: decimal, or hexadecimal after 0x
    #[arg(long, value_parser = values::seed)]
    pub seed: Option<u16>,
    /// Put a wildcard in column 2, row 2
    #[arg(long)]
    pub wild: bool,
}

#[derive(Debug, Args)]
#[command(mut_arg("time_limit", |limit| limit.help("Stop after this long, and print the best so far")))]
pub struct SeedsArgs {
    /// An image of your own cartridge, version 1.0
    pub rom: Input,
    /// A stage of normal mode, 0 to 255
    pub stage: u8,
    /// How many deals to print
    #[arg(long, value_name = "K", default_value = "10")]
    pub top: NonZeroUsize,
    /// The seeds to try, with both ends: decimal, or hexadecimal after 0x
    #[arg(long, value_name = "FIRST..LAST", value_parser = values::seeds, default_value = "0..0xFFFF")]
    pub seeds: RangeInclusive<u16>,
    /// Put a wildcard in column 2, row 2
    #[arg(long)]
    pub wild: bool,
    #[command(flatten)]
    pub forbid: ForbidArgs,
    #[command(flatten)]
    pub frames: FrameArgs,
    /// The form of the answers
    #[arg(long, value_enum, default_value_t)]
    pub format: ReportFormat,
    #[command(flatten)]
    pub work: WorkArgs,
}
