//! A seed that no one can guess.

use anyhow::{Result, anyhow};

pub fn random() -> Result<u64> {
    getrandom::u64().map_err(|why| anyhow!("the system gives no random seed ({why}); use --seed"))
}
