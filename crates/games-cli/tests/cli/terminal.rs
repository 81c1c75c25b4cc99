//! The game and the progress bar, on a real pseudo-terminal.

use rustix::process::{Pid, Signal, kill_process};
use rustix::termios;

use crate::process::wait_until;
use crate::window::Window;

#[test]
fn the_game_restores_the_terminal_after_any_interrupt() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let mut window = Window::open("$games flipull play");
        window.shows("Fires");
        assert!(!window.is_restored());
        window.program.signal(signal);
        assert_eq!(window.program.ends(), Some(0));
        wait_until("the terminal is restored", || window.is_restored());
    }
}

#[test]
fn the_game_ends_with_its_terminal_even_if_sighup_is_ignored() {
    for ignoring in ["", "env --ignore-signal=HUP"] {
        let mut window = Window::open(&format!("{ignoring} $games flipull play"));
        window.shows("Fires");
        drop(window.keyboard);
        assert_eq!(window.program.ends(), Some(0));
    }
}

#[test]
fn the_game_is_suspended_and_comes_back_with_its_keys() {
    let mut window = Window::open("env PS1=ready HISTFILE= bash --norc --noediting");
    window.shows("ready");
    window.press("$games flipull play\n");
    window.shows("Flipull 1 of");

    window.press("\x1a");
    window.shows("Stopped");
    assert!(window.is_restored());
    window.press("fg\n");
    window.shows("Flipull 1 of");
    window.press("n");
    window.shows("Flipull 2 of");

    // This stop cannot be caught.
    let game: Pid = termios::tcgetpgrp(&window.keyboard).unwrap();
    kill_process(game, Signal::STOP).unwrap();
    window.shows("Stopped");
    window.press("fg\n");
    wait_until("it is drawn afresh", || !window.screen().contents().contains("Stopped"));
    window.press("n");
    window.shows("Flipull 3 of");
    window.press("q");
    wait_until("the terminal is restored", || window.is_restored());
}

#[test]
fn ctrl_c_leaves_no_progress_bar_behind() {
    for line in [
        "sh -c 'mkfifo $HOME/silent; exec $games flipull - <>$HOME/silent'",
        "$games colorville generate --seed 1 --cases 999999999 >/dev/null",
    ] {
        let mut window = Window::open(line);
        window.shows("cases, ");
        window.press("\x03");
        assert_eq!(window.program.ends(), Some(3));
        window.shows("interrupted");
        let screen = window.screen().contents();
        assert!(!screen.contains("cases, "), "{screen}");
    }
}

#[test]
fn a_screen_is_typed_at_the_keyboard_and_ended_as_the_note_says() {
    let mut window = Window::open("$games flipull --hand X --target 3");
    window.shows("Ctrl-D ends a screen");
    window.press("wwww www ww w . . . . #O #OX");
    // By now a progress bar would have erased that.
    std::thread::sleep(std::time::Duration::from_secs(1));
    window.press(" TOOX #TOX\n\x04");
    window.shows("#O #OX TOOX #TOX\nCase 1: stdin\n7");
    assert_eq!(window.program.ends(), Some(0));
}

#[test]
fn every_command_works_when_no_thread_can_start() {
    // No system has the memory for such a stack.
    let games = format!("env RUST_MIN_STACK={} $games", 1_u64 << 60);
    for (words, keys, text) in [
        ("flipull flipull/sample.in", "", "Case 4"),
        ("flipull generate --seed 1 --cases 1", "", "seed1-1"),
        ("colorville colorville/sample.in", "", "No player won"),
        ("flipull play", "q", "Par     2"),
    ] {
        let mut window = Window::open(&format!("{games} {words}"));
        window.shows(text);
        window.press(keys);
        assert_eq!(window.program.ends(), Some(0), "{words}");
    }
}

#[test]
fn ctrl_c_prints_the_best_seeds_so_far() {
    let rom = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&rom, crate::cartridge::image()).unwrap();
    // With every deal wanted, no cap makes it quick.
    let mut window = Window::open(&format!(
        "$games flipull seeds {} 0 --top 65536 --threads 1",
        rom.path().display()
    ));
    window.shows("/65536 deals");
    window.press("\x03");
    window.shows("unproven");
    assert!(window.screen().contents().contains("0x"));
    assert_eq!(window.program.ends(), Some(3));
}

#[test]
fn the_game_goes_on_and_can_be_ended_after_bytes_that_make_no_key() {
    let mut window = Window::open("$games flipull play");
    window.shows("Fires");
    window.press("n\x1b[E");
    window.shows("Flipull 2 of");
    window.press("\x1b[");
    window.program.signal(Signal::TERM);
    assert_eq!(window.program.ends(), Some(0));
}

#[test]
fn the_game_is_drawn_on_a_terminal_that_reports_no_size() {
    let mut window = Window::open("sh -c 'stty rows 0 cols 0; exec $games flipull play'");
    window.shows("space fire");
    window.press("q");
    assert_eq!(window.program.ends(), Some(0));
}
