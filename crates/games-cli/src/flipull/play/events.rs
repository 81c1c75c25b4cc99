//! Keys and clicks, read on a thread of their own.
//!
//! crossterm may never return from a read: it waits for the rest of bytes that make no key, and it reads
//! a terminal that has closed in an endless loop. The game must go on, or end, meanwhile.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crossterm::event::{self, Event};

use crate::background;

/// It has no receiver if the system had no thread to give.
pub struct Events(Option<Receiver<io::Result<Event>>>);

impl Events {
    pub fn start() -> Self {
        let (sender, receiver) = mpsc::sync_channel(0);
        let has_reader = background::spawn(move || while sender.send(event::read()).is_ok() {});
        Self(has_reader.then_some(receiver))
    }

    /// The next event, if one comes within `wait`.
    pub fn next(&self, wait: Duration) -> io::Result<Option<Event>> {
        match &self.0 {
            Some(receiver) => receiver.recv_timeout(wait).ok().transpose(),
            None => event::poll(wait)?.then(event::read).transpose(),
        }
    }
}
