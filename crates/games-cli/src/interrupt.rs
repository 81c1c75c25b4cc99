//! What Ctrl-C does. SIGTERM, SIGHUP and the end of the CPU time do the same.

use std::time::{Duration, Instant};
use std::{io, process, thread};

use flipull_search::Cancel;

use crate::exit::Exit;
use crate::{background, output, report, signals};

/// Signals this close together are one: `timeout` sends to its child, and then to the whole group.
const ECHO: Duration = Duration::from_millis(50);
/// How long an interrupted program waits for a full pipe to take an answer.
const PATIENCE: Duration = Duration::from_secs(1);
/// How long the last note may take, since standard error can be a full pipe too.
const LAST_WORDS: Duration = Duration::from_millis(100);

/// For a command that has no unprinted answers to save.
pub fn end_at_once() {
    signals::on_interrupt(|| end());
}

/// For a command that has answers to save. The first Ctrl-C sets the switch that is returned, and
/// the second ends the program.
pub fn wind_down() -> Cancel {
    let cancel = Cancel::default();
    let (switch, mut first) = (cancel.clone(), None::<Instant>);
    signals::on_interrupt(move || match first {
        Some(first) if first.elapsed() > ECHO => end(),
        Some(_) => {}
        None => {
            first = Some(Instant::now());
            switch.cancel();
            background::spawn(end_if_output_is_stuck);
        }
    });
    cancel
}

fn end_if_output_is_stuck() {
    loop {
        let write = output::write_under_way();
        thread::sleep(PATIENCE);
        if write.is_some() && write == output::write_under_way() {
            end();
        }
    }
}

fn end() -> ! {
    let exit = || process::exit(Exit::Stopped.code().into());
    let say_so = move || {
        // Held to the end, so that the progress bar is not drawn again.
        let _stderr = io::stderr().lock();
        report::note("interrupted");
        exit();
    };
    background::spawn(say_so);
    thread::sleep(LAST_WORDS);
    exit()
}
