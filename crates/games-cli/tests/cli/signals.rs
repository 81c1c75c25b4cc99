//! Ctrl-C, SIGTERM, SIGHUP and the end of the CPU time, on pipes.

use std::io::{self, BufRead, BufReader, Write};
use std::thread;
use std::time::Duration;

use rustix::process::Signal;

use crate::process::{Running, shell, wait_until};
use crate::{counts, data};

const INTERRUPTS: [Signal; 4] = [Signal::INT, Signal::TERM, Signal::HUP, Signal::XCPU];

/// The program with these words. The test may have inherited ignored signals, and it must not.
fn games(words: &str) -> Running {
    Running::piped(shell(&format!("exec env --default-signal $games {words}")))
}

/// Gives `child` the sample without a closing line, and waits for its answers.
fn converse(child: &mut Running, game: &str) {
    let sample = data(&format!("untidy/{game}-no-terminator.in"));
    writeln!(child.stdin.as_mut().unwrap(), "{sample}").unwrap();
    let lines = data(&format!("{game}/sample.ans")).lines().count();
    assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().take(lines).count(), lines);
}

#[test]
fn answers_come_while_the_input_is_open_and_an_interrupt_keeps_them() {
    for game in ["colorville", "flipull"] {
        for signal in INTERRUPTS {
            let mut child = games(game);
            converse(&mut child, game);
            child.signal(signal);
            assert_eq!(child.ends(), Some(3), "{game} {signal:?}");
        }
    }
}

#[test]
fn an_interrupt_prints_the_answers_that_wait_behind_a_slow_case() {
    for signal in INTERRUPTS {
        // Opening the last file shows that the cases before it have been answered.
        let words =
            "flipull --threads 2 worst/unsolvable.in untidy/flipull-answers-pasted-below.in";
        let mut child = games(words);
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(notes.next().unwrap().unwrap().contains("ignored the text after the closing line"));
        child.signal(signal);
        let answers = io::read_to_string(child.stdout.take().unwrap()).unwrap();
        assert_eq!(counts(&answers)[0], "?");
        assert_eq!(counts(&answers)[1..], counts(&data("flipull/sample.ans")));
        assert_eq!(child.ends(), Some(3));
    }
}

#[test]
fn a_signal_that_was_inherited_as_ignored_stays_ignored() {
    for game in ["colorville", "flipull"] {
        let mut child = Running::piped(shell(&format!("trap '' INT HUP; exec $games {game}")));
        converse(&mut child, game);
        let ignored = u64::from_str_radix(&child.fact("status", "SigIgn:"), 16).unwrap();
        assert_eq!(ignored & 0b11, 0b11, "the bits of SIGHUP and SIGINT");
        child.signal(Signal::INT);
        converse(&mut child, game);
        drop(child.stdin.take());
        assert_eq!(child.ends(), Some(0));
    }
}

/// A program that is stuck, since no one reads its pipes. `FILES` in `words` is very many cases.
fn stuck(words: &str) -> Running {
    let words = words.replace("FILES", &"flipull/edge-shortest.in ".repeat(500));
    let child = games(&words);
    let mut last = String::new();
    wait_until("a pipe is full", || {
        thread::sleep(Duration::from_millis(200));
        let written = child.fact("io", "wchar:");
        written != "0" && std::mem::replace(&mut last, written) == last
    });
    child
}

#[test]
fn an_interrupt_ends_a_program_whose_output_pipe_is_full() {
    for words in ["flipull FILES 2>&1", "colorville generate --seed 1 --cases 9999 2>&1"] {
        let mut child = stuck(words);
        child.signal(Signal::INT);
        assert_eq!(child.ends(), Some(3), "{words}");
    }
}

#[test]
fn a_second_interrupt_ends_a_program_that_cannot_wind_down() {
    let mut child = stuck("flipull --stats FILES >/dev/null");
    child.signal(Signal::INT);
    thread::sleep(Duration::from_millis(500));
    child.signal(Signal::INT);
    assert_eq!(child.ends(), Some(3));
}

#[test]
fn the_end_of_the_cpu_time_keeps_the_answers_and_the_best_plan() {
    for limit in ["1:10", "1"] {
        let files = "faults/long-search.param plotting/own-2x4-2colours-2goal.param";
        let line = format!("exec prlimit --cpu={limit} $games plotting --threads 2 {files}");
        let answers = crate::run(shell(&line), "").exits(3);
        assert!(
            answers.contains("the best so far has") && answers.contains(": 2 shots"),
            "{answers}"
        );
    }
}
