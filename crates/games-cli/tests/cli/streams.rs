//! Pipes and devices.

use std::fs::{self, File};
use std::io::{self, Write};

use crate::process::Running;
use crate::{command, data, games};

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
        let mut child = Running::piped(command(game));
        drop(child.stdout.take());
        child
            .stdin
            .take()
            .unwrap()
            .write_all(data(&format!("{game}/sample.in")).as_bytes())
            .unwrap();
        let complaint = io::read_to_string(child.stderr.take().unwrap()).unwrap();
        assert_eq!((child.ends(), complaint), (Some(0), String::new()));
    }
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    for (words, code) in [
        ("colorville test colorville/sample.in --command echo", 1),
        ("flipull replay flipull/sample.in --steps 12", 1),
        ("flipull flipull/hard.in --time-limit 0", 3),
        ("colorville generate --seed 1 --cases 999999999", 0),
    ] {
        let (_, writer) = io::pipe().unwrap();
        assert_eq!(
            command(words).stdout(writer).output().unwrap().status.code(),
            Some(code),
            "{words}"
        );
    }
}

#[test]
fn the_closing_line_ends_the_program_while_its_pipe_is_open() {
    for game in ["colorville", "flipull"] {
        let check = format!("check - {game}/sample.ans");
        for words in ["", "/dev/stdin", "replay --case 3", &check] {
            let mut child = Running::piped(command(&format!("{game} {words}")));
            let sample = data(&format!("{game}/sample.in"));
            child.stdin.as_mut().unwrap().write_all(sample.as_bytes()).unwrap();
            assert_eq!(child.ends(), Some(0), "{game} {words}");
        }
    }
}

#[test]
fn a_file_on_standard_input_keeps_its_warning_however_far_off_the_text_is() {
    let text = data("flipull/sample.in") + &"\n".repeat(100_000) + "Sample Output";
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let ended = command("flipull").stdin(file.reopen().unwrap()).output().unwrap();
    assert!(String::from_utf8(ended.stderr).unwrap().contains("ignored the text after"));
}
