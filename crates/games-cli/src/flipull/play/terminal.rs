//! Taking over the terminal, and giving it back however the game ends or pauses.

use std::io::{self, IsTerminal, Write};
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::style::Print;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use super::frame::Frame;
use crate::signals;

/// The terminal in raw mode, on the alternate screen, with the mouse. Dropping it restores all.
pub struct Terminal {
    /// The rows on the screen, so that only changes are drawn.
    shown: Vec<String>,
    interrupted: Arc<AtomicBool>,
    asked_to_suspend: Arc<AtomicBool>,
    continued: Arc<AtomicBool>,
    is_taken: bool,
}

impl Terminal {
    pub fn take() -> io::Result<Self> {
        let report_panic = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let mut terminal = Self {
            shown: Vec::new(),
            interrupted: signals::interrupted(),
            asked_to_suspend: signals::asked_to_suspend(),
            continued: signals::continued(),
            is_taken: false,
        };
        terminal.enter()?;
        Ok(terminal)
    }

    /// Whether a signal or the closing of the terminal has ended the game.
    pub fn has_ended(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed) || !io::stdout().is_terminal()
    }

    /// Draws a frame, after any stop that a signal asked for or made.
    pub fn draw(&mut self, frame: &Frame) -> io::Result<()> {
        if self.asked_to_suspend.swap(false, Ordering::Relaxed) {
            return self.suspend();
        }
        if self.continued.swap(false, Ordering::Relaxed) {
            self.enter()?;
        }
        let (rows, mut changes) = (frame.rows(), Vec::new());
        if rows.len() != self.shown.len() {
            self.shown.clear();
        }
        for (y, row) in (0..).zip(&rows) {
            if self.shown.get(usize::from(y)) != Some(row) {
                queue!(changes, cursor::MoveTo(0, y), Print(row))?;
            }
        }
        self.shown = rows;
        io::stdout().write_all(&changes).and_then(|()| io::stdout().flush())
    }

    /// Gives the terminal to the shell until the job is continued.
    pub fn suspend(&mut self) -> io::Result<()> {
        self.leave();
        signals::suspend();
        self.continued.store(false, Ordering::Relaxed);
        // A job that is killed while stopped goes on in the background, where it must not draw.
        if self.has_ended() { Ok(()) } else { self.enter() }
    }

    fn enter(&mut self) -> io::Result<()> {
        // After a stop the shell has reset the mode, though crossterm believes it to be raw.
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        self.is_taken = true;
        self.shown.clear();
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
    }

    fn leave(&mut self) {
        if std::mem::take(&mut self.is_taken) {
            restore();
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.leave();
    }
}

/// The columns and rows. A terminal that does not know its size reports 0, and then has the classic one.
pub fn size() -> io::Result<(u16, u16)> {
    Ok(match terminal::size()? {
        (0, _) | (_, 0) => (80, 24),
        size => size,
    })
}

/// If this fails the terminal is gone, and there is nothing to restore.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}
