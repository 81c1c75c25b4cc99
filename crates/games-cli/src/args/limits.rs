//! What a search may use.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::Args;
use flipull_search::Options;

use super::values;
use crate::system;

#[derive(Clone, Copy, Debug, Args)]
pub struct LimitArgs {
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

    /// For a search of each of many cases.
    pub fn for_each_case(self) -> Options {
        let options = system::on_all_cores(Options::default().with_memory_limit(self.memory()));
        self.time_limit.into_iter().fold(options, Options::with_time_limit)
    }

    /// For all the searches of one case, which start now.
    pub fn for_one_case(self) -> Options {
        let deadline = self.time_limit.and_then(|limit| Instant::now().checked_add(limit));
        deadline.into_iter().fold(self.for_each_case(), Options::with_deadline)
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct ThreadArgs {
    /// How many threads to search on [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Limits", hide_short_help = true)]
    threads: Option<NonZeroUsize>,
}

impl ThreadArgs {
    pub fn count(self) -> NonZeroUsize {
        system::threads(self.threads)
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub struct WorkArgs {
    #[command(flatten)]
    pub threads: ThreadArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// Report expansions, memory and time on standard error
    #[arg(long, help_heading = "Limits", hide_short_help = true)]
    pub stats: bool,
}
