//! Pipes, devices and signals.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use crate::{command, data, games};

fn piped(words: &str) -> Child {
    command(words)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn endless_padding_is_refused() {
    games("colorville /dev/zero").fails(2, "more than 1 MiB of white space or padding");
    games("flipull /dev/zero").fails(2, "more than 1 MiB of white space or padding");
}

#[test]
fn a_full_disk_is_an_error() {
    for words in [
        "colorville colorville/sample.in",
        "flipull flipull/sample.in",
        "flipull generate --seed 1 --cases 1",
        "--help",
    ] {
        let ended = command(words).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        assert_eq!(ended.status.code(), Some(2), "{words}");
        assert!(
            String::from_utf8(ended.stderr).unwrap().contains("cannot write the output"),
            "{words}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for game in ["colorville", "flipull"] {
        let mut child = piped(game);
        drop(child.stdout.take());
        child
            .stdin
            .take()
            .unwrap()
            .write_all(data(&format!("{game}/sample.in")).as_bytes())
            .unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn answers_come_while_the_input_is_open_and_ctrl_c_keeps_them() {
    for (game, lines) in [("colorville", 3), ("flipull", 16)] {
        let mut child = piped(game);
        let mut stdin = child.stdin.take().unwrap();
        writeln!(stdin, "{}", data(&format!("untidy/{game}-no-terminator.in"))).unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        assert_eq!(stdout.by_ref().lines().take(lines).count(), lines);
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -INT {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        assert_eq!(child.wait().unwrap().code(), Some(3));
    }
}
