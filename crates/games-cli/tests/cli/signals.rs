//! Ctrl-C, SIGTERM, SIGHUP and the end of the CPU time, on pipes.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::process::Command;

use rustix::process::Signal;

use crate::data;
use crate::process::{Running, shell, wait_until};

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
        // The first search takes minutes. The other thread opens the pipe once it has answered the second.
        let folder = tempfile::tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let files = "faults/long-search.param plotting/own-2x4-2colours-2goal.param";
        let mut child = games(&format!("plotting --threads 2 {files} '{}'", pipe.display()));
        let _open = File::options().write(true).open(pipe).unwrap();
        child.signal(signal);
        let answers = io::read_to_string(child.stdout.take().unwrap()).unwrap();
        assert!(
            answers.starts_with("long-search: stopped") && answers.contains(": 2 shots"),
            "{answers}"
        );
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
    let waits_to_write = |thread: fs::DirEntry| {
        fs::read_to_string(thread.path().join("wchan"))
            .is_ok_and(|call| call.contains("pipe_write"))
    };
    let threads = || fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().flatten();
    wait_until("a pipe is full", || threads().any(waits_to_write));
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
    // Two signals that it takes close together count as one.
    wait_until("the program ends", || {
        child.signal(Signal::INT);
        child.try_wait().unwrap().is_some()
    });
    assert_eq!(child.ends(), Some(3));
}

#[test]
fn the_end_of_the_cpu_time_keeps_the_answers() {
    for limit in ["1:10", "1"] {
        let files = "faults/long-search.param plotting/own-2x4-2colours-2goal.param";
        let line = format!("exec prlimit --cpu={limit} $games plotting --threads 2 {files}");
        let answers = crate::run(shell(&line), "").exits(3);
        assert!(
            answers.starts_with("long-search: stopped") && answers.contains(": 2 shots"),
            "{answers}"
        );
    }
}
