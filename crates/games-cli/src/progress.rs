//! A progress bar that shows only on a terminal, and only once a run has lasted a while.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;

use crate::background;
use crate::pool::lock;

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
const CELLS: u64 = 24;
/// Left free for the `^C` that the terminal echoes. On a full line it would wrap, and the bar would stay
/// behind on the line above.
const ECHO_COLUMNS: u16 = 6;
const ERASE_LINE: &str = "\r\x1b[2K";

/// It is never reset, since an erasure may be among the output that Ctrl-C drops.
static WAS_DRAWN: AtomicBool = AtomicBool::new(false);

static IS_TYPING: AtomicBool = AtomicBool::new(false);

/// Draws no bar from now on, since it would erase the line that is being typed.
pub fn give_way_to_typing() {
    IS_TYPING.store(true, Ordering::Relaxed);
}

/// Erases the bar, if there may be one, so that other text can take its place.
pub fn erase() -> io::Result<()> {
    let mut stderr = io::stderr().lock();
    if WAS_DRAWN.load(Ordering::Relaxed) { stderr.write_all(ERASE_LINE.as_bytes()) } else { Ok(()) }
}

/// Dropping it erases the bar.
#[derive(Debug)]
pub struct Progress(Arc<Mutex<Bar>>);

#[derive(Debug, Default)]
struct Bar {
    done: u64,
    total: Option<u64>,
    message: String,
    is_over: bool,
}

impl Progress {
    /// `count` gives the total of what `noun` names. It is called only if the bar shows, and not on this
    /// thread.
    pub fn start(noun: &'static str, count: impl FnOnce() -> Option<u64> + Send + 'static) -> Self {
        let (bar, started) = (Arc::<Mutex<Bar>>::default(), Instant::now());
        let (shown, counted) = (Arc::clone(&bar), Arc::clone(&bar));
        if io::stderr().is_terminal() && !console::is_dumb() {
            background::spawn(move || {
                thread::sleep(DELAY);
                if !lock(&shown).is_over {
                    background::spawn(move || lock(&counted).total = count());
                }
                while lock(&shown).draw(noun, started.elapsed()) {
                    thread::sleep(TICK);
                }
            });
        }
        Self(bar)
    }

    /// Says that so many are `done`.
    pub fn reach(&self, done: usize) {
        let mut bar = lock(&self.0);
        (bar.done, bar.message) = (done as u64, String::new());
    }

    /// Says how the current one is going.
    pub fn say(&self, message: String) {
        lock(&self.0).message = message;
    }

    /// Keeps the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        let _not_drawing = lock(&self.0);
        if WAS_DRAWN.load(Ordering::Relaxed) && io::stdout().is_terminal() {
            let _ = erase();
        }
        print()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        lock(&self.0).is_over = true;
        let _ = erase();
    }
}

impl Bar {
    /// Tells whether it is to be drawn again.
    fn draw(&self, noun: &str, elapsed: Duration) -> bool {
        let Self { done, total, message, is_over } = self;
        if *is_over || IS_TYPING.load(Ordering::Relaxed) {
            return false;
        }
        let count = total.map_or(done.to_string(), |total| {
            let cell = |cell| if cell * total < done * CELLS { '█' } else { '░' };
            format!("{} {done}/{total}", String::from_iter((0..CELLS).map(cell)))
        });
        let line = format!("{count} {noun}, {}s  {message}", elapsed.as_secs());
        let columns = Term::stderr().size().1.saturating_sub(ECHO_COLUMNS);
        let line = console::truncate_str(&line, columns.into(), "");
        let mut stderr = io::stderr().lock();
        WAS_DRAWN.store(true, Ordering::Relaxed);
        stderr.write_all([ERASE_LINE, &line].concat().as_bytes()).is_ok()
    }
}
