//! Taking over the terminal, and giving it back however the game ends or pauses.

use std::io::{self, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;

use crate::signals;

/// The terminal in raw mode, on the alternate screen, with the mouse. Dropping it restores all.
pub struct Terminal {
    /// Its own drop would panic on a terminal that has closed.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>,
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
            screen: ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?),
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
    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        if self.asked_to_suspend.swap(false, Ordering::Relaxed) {
            return self.suspend();
        }
        if self.continued.swap(false, Ordering::Relaxed) {
            self.enter()?;
        }
        self.screen.draw(draw).map(drop)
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
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, Clear(ClearType::All))?;
        // Forgets the last frame, so that the next is drawn whole.
        self.screen.swap_buffers();
        Ok(())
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

/// If this fails the terminal is gone, and there is nothing to restore.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}
