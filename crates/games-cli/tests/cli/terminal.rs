//! The game and the progress bar, on a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::process::{Running, shell, wait_until};

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;

/// A terminal window with one program in it.
struct Window {
    keyboard: File,
    emulator: vt100::Parser,
    /// The program's side, kept open so that its modes outlast the program.
    device: File,
    program: Running,
}

impl Window {
    fn open(line: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&keyboard).unwrap();
        fcntl_setfl(&keyboard, OFlags::NONBLOCK).unwrap();
        let device = File::from(pty::ioctl_tiocgptpeer(&keyboard, flags).unwrap());
        let size = Winsize { ws_row: ROWS, ws_col: COLUMNS, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&device, size).unwrap();
        let side = || Stdio::from(device.try_clone().unwrap());
        // The test may have inherited ignored signals, which the program would keep.
        let mut command = shell(&format!("exec env --default-signal setsid --ctty {line}"));
        command.env("TERM", "xterm").stdin(side()).stdout(side()).stderr(side());
        let program = Running::start(&mut command);
        Self { keyboard, emulator: vt100::Parser::new(ROWS, COLUMNS, 0), device, program }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn screen(&mut self) -> &vt100::Screen {
        let mut bytes = Vec::new();
        // It fails once there is nothing more to read.
        let _ = self.keyboard.read_to_end(&mut bytes);
        self.emulator.process(&bytes);
        self.emulator.screen()
    }

    #[track_caller]
    fn shows(&mut self, text: &str) {
        wait_until(&format!("it shows {text}"), || self.screen().contents().contains(text));
    }

    fn is_restored(&mut self) -> bool {
        let modes = termios::tcgetattr(&self.device).unwrap().local_modes;
        let screen = self.screen();
        modes.contains(LocalModes::ICANON | LocalModes::ECHO)
            && !screen.alternate_screen()
            && !screen.hide_cursor()
    }
}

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
    for words in ["flipull -", "colorville generate --seed 1 --cases 999999999 >/dev/null"] {
        let mut window = Window::open(&format!("$games {words}"));
        window.shows("cases, ");
        window.press("\x03");
        assert_eq!(window.program.ends(), Some(3));
        window.shows("interrupted");
        let screen = window.screen().contents();
        assert!(!screen.contains("cases, "), "{screen}");
    }
}

#[test]
fn every_command_works_when_no_thread_can_start() {
    // No system has the memory for such a stack.
    let games = format!("env RUST_MIN_STACK={} $games", 1_u64 << 60);
    for (words, keys, text) in [
        ("flipull flipull/sample.in", "", "Case 4"),
        ("flipull generate --seed 1 --cases 1", "", "seed1-1"),
        ("colorville colorville/sample.in", "", "No player won"),
        ("flipull play", "q", "Par     3"),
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
