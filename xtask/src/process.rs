//! Building and running programs.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;
use wait_timeout::ChildExt;
use wait4::Wait4;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root());
    cargo
}

pub fn shell(line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", line]);
    shell
}

/// Builds `games` as a user would, and returns its path.
pub fn release_binary() -> Result<PathBuf> {
    let build = [
        "build",
        "--release",
        "--locked",
        "--bin",
        "games",
        "--message-format=json-render-diagnostics",
    ];
    let built = cargo().args(build).stderr(Stdio::inherit()).output()?;
    ensure!(built.status.success(), "the build failed");
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let binary =
        messages.flatten().find_map(|message| message["executable"].as_str().map(PathBuf::from));
    binary.context("the build made no binary")
}

pub fn temp_file(text: &str, repeats: usize) -> Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    (0..repeats).try_for_each(|_| file.write_all(text.as_bytes()))?;
    Ok(file)
}

pub fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// The files and folders in `folder`, in order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// A program that has ended. Its output is in files, so that this process stays small: a child's
/// peak memory starts at its parent's.
pub struct Run {
    pub status: ExitStatus,
    pub time: Duration,
    pub peak_bytes: u64,
    pub stdout: NamedTempFile,
    pub stderr: NamedTempFile,
}

impl Run {
    /// Runs `command` on `input`, and ends it after `timeout`.
    pub fn within(timeout: Duration, command: &mut Command, input: &Path) -> Result<Self> {
        Self::new(command, input, |mut child| match child.wait_timeout(timeout)? {
            Some(status) => Ok((status, 0)),
            None => {
                child.kill().and_then(|()| child.wait())?;
                bail!("no answer within {timeout:?}")
            }
        })
    }

    /// Runs `command` on `input`, and takes its peak memory.
    pub fn measured(command: &mut Command, input: &Path) -> Result<Self> {
        Self::new(command, input, |child| {
            Ok(child.wait4().map(|end| (end.status, end.rusage.maxrss))?)
        })
    }

    fn new(
        command: &mut Command,
        input: &Path,
        wait: impl FnOnce(Child) -> Result<(ExitStatus, u64)>,
    ) -> Result<Self> {
        let (stdout, stderr) = (NamedTempFile::new()?, NamedTempFile::new()?);
        let stdin =
            File::open(input).with_context(|| format!("cannot open {}", input.display()))?;
        command.stdin(stdin).stdout(stdout.reopen()?).stderr(stderr.reopen()?);
        let start = Instant::now();
        let (status, peak_bytes) =
            wait(command.spawn().with_context(|| format!("cannot run {command:?}"))?)?;
        Ok(Self { status, time: start.elapsed(), peak_bytes, stdout, stderr })
    }

    /// Its standard output, if it succeeded.
    pub fn output(&self) -> Result<String> {
        let complaint =
            || read(self.stderr.path()).unwrap_or_default().lines().next().unwrap_or("").to_owned();
        ensure!(self.status.success(), "{} {}", self.status, complaint());
        read(self.stdout.path())
    }
}
