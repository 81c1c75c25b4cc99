//! The page: one state, the events that change it, and the HTML that shows it.

mod app;
mod bridge;
mod colorville;
mod desk;
mod editor;
mod event;
mod field;
mod files;
mod grid;
mod history;
mod link;
mod notices;
mod play;
mod queue;
mod sheets;
mod shelf;
mod sketch;
mod solve;
mod table;
mod terms;
#[cfg(test)]
mod tests;
mod widgets;
mod words;

pub use self::app::App;
pub use self::bridge::Frame;
