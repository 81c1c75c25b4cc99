//! What a search may use.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::Args;
use flipull_search::Options;

use super::values;
use crate::system;

#[derive(Clone, Copy, Debug, Args)]
pub struct LimitArgs {
    /// How many threads to search on [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Limits", hide_short_help = true)]
    threads: Option<NonZeroUsize>,
    /// Stop each case after this long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, help_heading = "Limits")]
    pub time_limit: Option<Duration>,
    /// The memory that all searches may use together; K, M and G are powers of 1024 [default: 4G,
    /// or what the system has room for]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, help_heading = "Limits", hide_short_help = true)]
    memory_limit: Option<u64>,
}

impl LimitArgs {
    pub fn memory(self) -> u64 {
        system::memory_limit(self.memory_limit)
    }

    pub fn threads(self) -> NonZeroUsize {
        system::threads(self.threads)
    }

    /// For a search of each of many cases.
    pub fn for_each_case(self) -> Options {
        let options = system::on_threads(self.threads(), self.memory());
        match self.time_limit {
            Some(limit) => options.with_time_limit(limit),
            None => options,
        }
    }

    /// For all the searches of one case, which start now.
    pub fn for_one_case(self) -> Options {
        match self.time_limit.and_then(|limit| Instant::now().checked_add(limit)) {
            Some(deadline) => self.for_each_case().with_deadline(deadline),
            None => self.for_each_case(),
        }
    }

    /// The same limits with no thread to spare, for a search that is told its threads in another way.
    pub fn on_one_thread(self) -> Self {
        Self { threads: Some(NonZeroUsize::MIN), ..self }
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct WorkArgs {
    #[command(flatten)]
    pub limits: LimitArgs,
    /// Report expansions, memory and time on standard error
    #[arg(long, help_heading = "Limits", hide_short_help = true)]
    pub stats: bool,
}
