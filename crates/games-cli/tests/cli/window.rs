//! A real pseudo-terminal, and what it shows.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Stdio;
use std::rc::Rc;

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};
use tempfile::TempDir;

use crate::process::{Running, shell, wait_until};

const ROWS: u16 = 24;
const COLUMNS: u16 = 80;

/// A terminal window with one program in it.
pub struct Window {
    pub keyboard: File,
    emulator: vt100::Parser,
    /// The program's side, kept open so that its modes outlast the program.
    device: File,
    pub program: Running,
    /// The home folder, which the program keeps its progress in.
    pub home: Rc<TempDir>,
}

impl Window {
    pub fn open(line: &str) -> Self {
        Self::open_in(Rc::new(TempDir::new().unwrap()), line)
    }

    pub fn open_in(home: Rc<TempDir>, line: &str) -> Self {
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
        command.env("HOME", home.path()).env_remove("XDG_DATA_HOME");
        let program = Running::start(&mut command);
        Self { keyboard, emulator: vt100::Parser::new(ROWS, COLUMNS, 0), device, program, home }
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn screen(&mut self) -> &vt100::Screen {
        let mut bytes = Vec::new();
        // It fails once there is nothing more to read.
        let _ = self.keyboard.read_to_end(&mut bytes);
        self.emulator.process(&bytes);
        self.emulator.screen()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) {
        wait_until(&format!("it shows {text}"), || self.screen().contents().contains(text));
    }

    pub fn is_restored(&mut self) -> bool {
        let modes = termios::tcgetattr(&self.device).unwrap().local_modes;
        let screen = self.screen();
        modes.contains(LocalModes::ICANON | LocalModes::ECHO)
            && !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}
