//! Signals on Unix. One that the program inherited as ignored, as under `nohup`, stays ignored.

#![allow(unsafe_code, reason = "no safe interface asks how a signal is handled, or sets a timer")]

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{mem, ptr};

use libc::{SIG_DFL, SIG_IGN, SIGCONT, SIGHUP, SIGINT, SIGTERM, SIGTSTP, SIGXCPU};
use signal_hook::iterator::Signals;

use crate::background;

const INTERRUPTS: [c_int; 4] = [SIGINT, SIGTERM, SIGHUP, SIGXCPU];

/// Calls `handler` on another thread for each interrupt. If the system has no thread to give, they
/// keep their usual effect.
pub fn on_interrupt(mut handler: impl FnMut() + Send + 'static) {
    let Ok(mut signals) = Signals::new::<_, c_int>([]) else { return };
    let handle = signals.handle();
    if background::spawn(move || signals.forever().for_each(|_| handler())) {
        for signal in INTERRUPTS.into_iter().filter(|&signal| !is_ignored(signal)) {
            let _ = handle.add_signal(signal);
        }
        #[cfg(target_os = "linux")]
        warn_before_cpu_time_ends();
    }
}

/// A hard limit on CPU time kills at once, and `ulimit -t` leaves no soft one before it. So a timer sends
/// the signal that a soft one would, in time to print the answers.
#[cfg(target_os = "linux")]
fn warn_before_cpu_time_ends() {
    use std::time::Duration;

    use rustix::process::{Resource, getrlimit};

    /// The kernel's name for the clock that the limit is on: this process's time, counted in ticks.
    /// On a busy machine it can run ahead of the usual one.
    const LIMITED_CLOCK: libc::clockid_t = !0 << 3;

    let Some(limit) = getrlimit(Resource::Cpu).maximum.map(Duration::from_secs) else { return };
    let margin = (limit / 20).clamp(Duration::from_millis(200), Duration::from_secs(1));
    let due = limit.saturating_sub(margin);
    // SAFETY: all zeros is valid for each of these, and the timer is set only once it exists.
    unsafe {
        let (mut timer, mut event, mut times): (libc::timer_t, libc::sigevent, libc::itimerspec) =
            mem::zeroed();
        (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_SIGNAL, SIGXCPU);
        times.it_value.tv_sec = due.as_secs() as _;
        times.it_value.tv_nsec = due.subsec_nanos() as _;
        if libc::timer_create(LIMITED_CLOCK, &mut event, &mut timer) == 0 {
            libc::timer_settime(timer, libc::TIMER_ABSTIME, &times, ptr::null_mut());
        }
    }
}

/// A flag that is set by an interrupt, in place of its usual effect.
pub fn interrupted() -> Arc<AtomicBool> {
    flag(&INTERRUPTS)
}

/// A flag that is set when the program is asked to [`suspend`].
pub fn asked_to_suspend() -> Arc<AtomicBool> {
    flag(&[SIGTSTP])
}

/// A flag that is set when the program goes on after a stop.
pub fn continued() -> Arc<AtomicBool> {
    flag(&[SIGCONT])
}

/// Stops the job as Ctrl-Z does, and returns when it goes on. With no shell to bring it back, the
/// system does not stop it. It is for the main thread, which takes the signal before `kill` returns.
pub fn suspend() {
    if is_ignored(SIGTSTP) {
        return;
    }
    let handled = action(SIGTSTP);
    // SAFETY: the default action runs none of our code, and `handled` is put back as it was.
    unsafe {
        libc::signal(SIGTSTP, SIG_DFL);
        libc::kill(0, SIGTSTP);
        libc::sigaction(SIGTSTP, &handled, ptr::null_mut());
    }
}

/// With SIGCHLD inherited as ignored, the system would forget how a child ended.
pub fn keep_ended_children() {
    // SAFETY: the default action runs none of our code.
    unsafe { libc::signal(libc::SIGCHLD, SIG_DFL) };
}

fn flag(signals: &[c_int]) -> Arc<AtomicBool> {
    let flag = Arc::default();
    for &signal in signals.iter().filter(|&&signal| !is_ignored(signal)) {
        // If the system refuses, the signal keeps its usual effect.
        let _ = signal_hook::flag::register(signal, Arc::clone(&flag));
    }
    flag
}

fn is_ignored(signal: c_int) -> bool {
    action(signal).sa_sigaction == SIG_IGN
}

fn action(signal: c_int) -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action
    }
}
