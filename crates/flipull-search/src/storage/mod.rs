//! Where positions are kept: their packed forms, the list and the table that hold them, and the memory
//! that those draw on.

pub(crate) mod list;
pub(crate) mod memory;
pub(crate) mod node;
pub(crate) mod packing;
pub(crate) mod positions;
pub(crate) mod transposition_table;
