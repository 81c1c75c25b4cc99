//! A progress bar that shows only on a terminal, and only once a run has lasted a while.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::background;
use crate::status_line::StatusLine;

/// The most in a second.
const REDRAWS: u8 = 20;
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
        Self::counting("cases", count_cases)
    }

    /// As [`Progress::start`], with another word for the cases.
    pub fn counting(
        noun: &'static str,
        count_cases: impl FnOnce() -> Option<u64> + Send + 'static,
    ) -> Self {
        let bar =
            ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()).with_prefix(noun);
        let start_ticker = || {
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
            // If the system has no thread to give, the work goes on without a bar.
            Some((stop, background::spawn(tick).ok()?))
        };
        let ticker = io::stderr().is_terminal().then(start_ticker).flatten();
        Self { bar, ticker }
    }

    pub fn finish_case(&self) {
        self.bar.set_message("");
        self.bar.inc(1);
    }

    pub fn finish_up_to(&self, cases: usize) {
        self.bar.set_message("");
        self.bar.set_position(cases as u64);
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
    bar.set_style(style("{spinner} {pos} {prefix}, {elapsed}  {wide_msg}"));
    if !console::is_dumb() {
        let line = Box::new(StatusLine::default());
        bar.set_draw_target(ProgressDrawTarget::term_like_with_hz(line, REDRAWS));
    }
    let bar = bar.downgrade();
    let _ = background::spawn(move || {
        if let Some((cases, bar)) = count_cases().and_then(|cases| Some((cases, bar.upgrade()?))) {
            bar.set_length(cases);
            bar.set_style(style("{bar:24} {pos}/{len} {prefix}, {elapsed}  {wide_msg}"));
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
