//! A progress bar that shows only on a terminal, and only once a run has lasted a while.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// Dropping it clears the bar.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// `count_cases` is called only if the bar shows, and not on this thread.
    pub fn start(count_cases: impl FnOnce() -> Option<u64> + Send + 'static) -> Self {
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden());
        let ticker = io::stderr().is_terminal().then(|| {
            let (stop, stopped) = mpsc::channel();
            let bar = bar.clone();
            let is_running =
                move |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            let tick = move || {
                if is_running(DELAY) {
                    show(&bar, count_cases);
                    while is_running(TICK) {
                        bar.tick();
                    }
                }
            };
            (stop, thread::spawn(tick))
        });
        Self { bar, ticker }
    }

    pub fn finish_case(&self) {
        self.bar.set_message("");
        self.bar.inc(1);
    }

    /// Says how the current case is going.
    pub fn say(&self, message: String) {
        self.bar.set_message(message);
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

fn show(bar: &ProgressBar, count_cases: impl FnOnce() -> Option<u64> + Send + 'static) {
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    bar.set_style(style("{spinner} {pos} cases, {elapsed}  {msg}"));
    bar.set_draw_target(ProgressDrawTarget::stderr());
    let bar = bar.downgrade();
    thread::spawn(move || {
        if let Some((cases, bar)) = count_cases().and_then(|cases| Some((cases, bar.upgrade()?))) {
            bar.set_length(cases);
            bar.set_style(style("{bar:24} {pos}/{len} cases, {elapsed}  {msg}"));
        }
    });
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, ticker)) = self.ticker.take() {
            drop(stop);
            let _ = ticker.join();
        }
        self.bar.finish_and_clear();
    }
}
