//! Where positions are kept: their packed forms, the lists and the table that hold them, and the
//! memory budget that all of those draw on.

pub(crate) mod buckets;
pub(crate) mod frontier;
pub(crate) mod memory;
pub(crate) mod node;
pub(crate) mod packing;
pub(crate) mod page_pool;
mod platform;
pub(crate) mod positions;
pub(crate) mod stack;
pub(crate) mod transposition_table;
