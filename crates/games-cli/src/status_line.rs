//! The line of the terminal that the progress bar is drawn on.

use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::TermLike;

use crate::pool::lock;

/// Columns left free for the `^C` that the terminal echoes. On a full line it would wrap, and the
/// bar would be left behind on the line above.
const ECHO_COLUMNS: u16 = 6;

const ERASE_LINE: &str = "\r\x1b[2K";

/// It is never reset, since an erasure may be among the output that Ctrl-C drops.
static WAS_DRAWN: AtomicBool = AtomicBool::new(false);

/// Erases the bar, if there may be one, so that a message can take its place.
pub fn clear() -> io::Result<()> {
    let mut stderr = io::stderr().lock();
    if WAS_DRAWN.load(Ordering::Relaxed) { stderr.write_all(ERASE_LINE.as_bytes()) } else { Ok(()) }
}

/// A terminal of one line, so the cursor never has to leave it.
///
/// Ctrl-C makes a terminal drop the output that it has not shown yet, which may be an erasure. So
/// each drawing is gathered, and sent in one write with an erasure of its own.
#[derive(Debug, Default)]
pub struct StatusLine {
    drawing: Mutex<String>,
}

impl TermLike for StatusLine {
    fn width(&self) -> u16 {
        console::Term::stderr().size().1.saturating_sub(ECHO_COLUMNS).max(1)
    }

    fn height(&self) -> u16 {
        1
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        lock(&self.drawing).push_str(text);
        Ok(())
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        clear()
    }

    fn flush(&self) -> io::Result<()> {
        let drawing = std::mem::take(&mut *lock(&self.drawing));
        if drawing.is_empty() {
            return Ok(());
        }
        let mut stderr = io::stderr().lock();
        WAS_DRAWN.store(true, Ordering::Relaxed);
        stderr.write_all([ERASE_LINE, &drawing].concat().as_bytes())
    }

    fn move_cursor_up(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_down(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_right(&self, _: usize) -> io::Result<()> {
        Ok(())
    }

    fn move_cursor_left(&self, _: usize) -> io::Result<()> {
        Ok(())
    }
}
