//! What the page's script calls.

mod files;
mod link;
mod queue;
mod race;
mod sketch;
mod table;
#[cfg(test)]
mod tests;
mod view;
