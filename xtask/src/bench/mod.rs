//! `cargo xtask bench`: whole processes, each beside its yardstick in the same run.

mod heavy;

use std::ffi::OsStr;
use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use tempfile::NamedTempFile;

use crate::process::{self, Run};
use crate::{conformance, web};

/// A run is repeated so often, or until it has taken `REPEAT_TIME`, and the median is shown.
const REPEATS: usize = 7;
const REPEAT_TIME: Duration = Duration::from_secs(5);

const LINES_PER_HARD_CASE: usize = 9;
const COLORVILLE_BYTES: usize = 100_000_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Another `games` binary, as the yardstick of every row. Its runs and ours take turns
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// A shell command that solves Flipull on standard input, and takes --play-out. It is timed on
    /// every file [default: the reference solver, on a quick subset]
    #[arg(long, value_name = "CMD")]
    baseline: Option<String>,
    /// A folder of stages to minimise frames for [default: testdata/stages/normal-mode]
    #[arg(long, value_name = "DIR")]
    stages: Vec<PathBuf>,
    /// A contest file whose time under the baseline is the yardstick for the stages
    #[arg(long, value_name = "FILE")]
    stages_yardstick: Option<PathBuf>,
    /// A cartridge image to time the seed search on
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// A shell command that searches seeds, and takes [--wild] ROM STAGE 10
    #[arg(long, value_name = "CMD", requires = "rom")]
    seeds_yardstick: Option<String>,
    /// A folder of Plotting instances with an expected.tsv [default: testdata/plotting]
    #[arg(long, value_name = "DIR")]
    plotting: Option<PathBuf>,
    /// A shell command that solves a Plotting instance on standard input
    #[arg(long, value_name = "CMD")]
    plotting_baseline: Option<String>,
    /// Measure only these parts [default: all]
    #[arg(long, value_enum)]
    only: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    Fires,
    Frames,
    Seeds,
    Plotting,
    Worst,
    Colorville,
    Tools,
    Web,
}

#[derive(Clone, Copy, Default)]
struct Measure {
    time: Duration,
    peak_bytes: u64,
    expansions: Option<u64>,
    /// The time and the peak of the other `games`.
    other: Option<(Duration, u64)>,
}

struct Bench {
    games: PathBuf,
    against: Option<PathBuf>,
    baseline: String,
}

pub fn run(args: &Args) -> Result<()> {
    let reference = format!("'{}' reference flipull", std::env::current_exe()?.display());
    let bench = Bench {
        games: process::release_binary()?,
        against: args.against.clone(),
        baseline: args.baseline.clone().unwrap_or(reference),
    };
    println!("| work | time | peak memory | expansions | yardstick | its time | ratio |");
    println!("|---|--:|--:|--:|---|--:|--:|");
    for part in if args.only.is_empty() { Part::value_variants() } else { &args.only } {
        match part {
            Part::Fires => bench.fewest_fires(args.baseline.is_some())?,
            Part::Frames => bench.fewest_frames(args)?,
            Part::Seeds => bench.seeds(args)?,
            Part::Plotting => bench.plotting(args)?,
            Part::Worst => bench.worst_cases(args.baseline.is_some())?,
            Part::Colorville => bench.colorville()?,
            Part::Tools => bench.tools()?,
            Part::Web => bench.web()?,
        }
    }
    Ok(())
}

fn data(file: &str) -> PathBuf {
    process::root().join("testdata").join(file)
}

fn row(work: &str, ours: Measure, yardstick: Option<(&str, Duration)>) {
    let milliseconds = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1e3);
    let expansions = ours.expansions.map(|count| count.to_string()).unwrap_or_default();
    let other = ours
        .other
        .map(|(time, peak)| (format!("the other, in {} MiB", peak.div_ceil(1 << 20)), time));
    let yardstick = other.as_ref().map(|(name, time)| (name.as_str(), *time)).or(yardstick);
    let comparison = yardstick.map_or("| |".into(), |(name, time)| {
        format!("{name} | {} | {:.2}", milliseconds(time), time.div_duration_f64(ours.time))
    });
    let memory = Some(ours.peak_bytes.div_ceil(1 << 20)).filter(|&mebibytes| mebibytes > 0);
    let memory = memory.map(|mebibytes| format!("{mebibytes} MiB")).unwrap_or_default();
    println!("| {work} | {} | {memory} | {expansions} | {comparison} |", milliseconds(ours.time));
}

/// The cases of a contest file many times over, with one closing line.
fn repeated(path: &Path, times: usize) -> Result<NamedTempFile> {
    let text = process::read(path)?;
    let (cases, closing_line) = text.split_at(text.trim_end().rfind('\n').context("no cases")? + 1);
    let file = process::temp_file(cases, times)?;
    OpenOptions::new().append(true).open(file.path())?.write_all(closing_line.as_bytes())?;
    Ok(file)
}

/// For each of `commands`, which take turns: the median time, the highest peak, and one of the runs.
fn measure(commands: &mut [Command], input: &Path) -> Result<Vec<(Measure, Run)>> {
    let mut all: Vec<Vec<Run>> = commands.iter().map(|_| Vec::new()).collect();
    while all[0].len() < REPEATS
        && all[0].iter().map(|run| run.time).sum::<Duration>() < REPEAT_TIME
    {
        for (command, runs) in commands.iter_mut().zip(&mut all) {
            let run = Run::measured(command, input)?;
            ensure!(run.status.success(), "{command:?}: {}", run.status);
            runs.push(run);
        }
    }
    let median = |mut runs: Vec<Run>| {
        runs.sort_by_key(|run| run.time);
        let peak_bytes = runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0);
        let run = runs.swap_remove(runs.len() / 2);
        Ok((Measure { peak_bytes, ..Measure::of(&run)? }, run))
    };
    all.into_iter().map(median).collect()
}

impl Measure {
    fn of(run: &Run) -> Result<Self> {
        let stats = process::read(run.stderr.path())?;
        let total = stats.lines().find(|line| line.starts_with("total:"));
        let expansions = total.and_then(|line| line.split(' ').nth(3)?.parse().ok());
        Ok(Self { time: run.time, peak_bytes: run.peak_bytes, expansions, other: None })
    }

    /// For work that is done after this.
    fn add(&mut self, next: Self) {
        (self.time, self.peak_bytes) =
            (self.time + next.time, self.peak_bytes.max(next.peak_bytes));
        self.expansions = next.expansions.map(|more| more + self.expansions.unwrap_or(0));
        let (time, peak) = self.other.unwrap_or_default();
        self.other = next.other.map(|next| (time + next.0, peak.max(next.1)));
    }
}

impl Bench {
    fn games(&self, words: &str, input: &Path) -> Result<(Measure, Run)> {
        self.games_with(&Vec::from_iter(words.split_whitespace().map(OsStr::new)), input)
    }

    fn games_with(&self, words: &[&OsStr], input: &Path) -> Result<(Measure, Run)> {
        let mut commands: Vec<_> =
            [&self.games].into_iter().chain(&self.against).map(Command::new).collect();
        commands.iter_mut().for_each(|command| _ = command.args(words));
        let mut measures = measure(&mut commands, input)?;
        let (ours, run) = measures.swap_remove(0);
        Ok((
            Measure {
                other: measures.pop().map(|(other, _)| (other.time, other.peak_bytes)),
                ..ours
            },
            run,
        ))
    }

    fn baseline(&self, input: &Path, play_out: bool) -> Result<Run> {
        let flag = if play_out { " --play-out" } else { "" };
        Run::measured(&mut process::shell(&format!("{}{flag}", self.baseline)), input)
    }

    /// One row for each of `flags`, all against one run of the baseline, whose counts must agree.
    fn solve(&self, name: &str, input: &Path, flags: &[&str], with_baseline: bool) -> Result<()> {
        let play_out = flags[0].contains("play-out");
        let baseline = with_baseline.then(|| self.baseline(input, play_out)).transpose()?;
        for flags in flags {
            let (ours, run) = self.games(&format!("flipull --stats {flags}"), input)?;
            if let Some(baseline) = &baseline {
                conformance::judge(
                    &process::read(input)?,
                    &run.output()?,
                    &baseline.output()?,
                    play_out,
                )?;
            }
            row(
                &format!("{name}, `{flags}`"),
                ours,
                baseline.as_ref().map(|run| ("baseline", run.time)),
            );
        }
        Ok(())
    }

    fn fewest_fires(&self, with_baseline: bool) -> Result<()> {
        let (hard, mixed) = (data("flipull/hard.in"), data("flipull/mixed.in"));
        let one_thread = ["--threads 1"];
        if !with_baseline && self.against.is_none() {
            let text = process::read(&hard)?;
            let cases: String = text.split_inclusive('\n').take(LINES_PER_HARD_CASE).collect();
            let quick = process::temp_file(&(cases + "0\n"), 1)?;
            self.solve("the first case of hard.in", quick.path(), &one_thread, true)?;
        }
        self.solve(
            "hard.in",
            &hard,
            &["--threads 1", "--threads 2", "--memory-limit 32M"],
            with_baseline,
        )?;
        self.solve("hard.in ten times", repeated(&hard, 10)?.path(), &one_thread, false)?;
        self.solve("mixed.in", &mixed, &one_thread, with_baseline)?;
        self.solve("mixed.in", &mixed, &["--threads 1 --goal play-out"], with_baseline)?;
        self.solve("walled.in", &data("flipull/walled.in"), &one_thread, with_baseline)?;
        self.solve("exhaustive.in", &data("flipull/exhaustive.in"), &one_thread, with_baseline)?;
        let sample = data("flipull/sample.in");
        let start_up = self.games("--version", &sample)?.0.time;
        row(
            "sample.in",
            self.games("flipull --stats", &sample)?.0,
            Some(("`--version`", start_up)),
        );
        Ok(())
    }

    fn fewest_frames(&self, args: &Args) -> Result<()> {
        let default = [data("stages/normal-mode")];
        let (mut total, mut stages) = (Measure::default(), 0);
        for folder in if args.stages.is_empty() { &default[..] } else { &args.stages } {
            for path in process::list(folder)?
                .iter()
                .filter(|path| path.extension().is_some_and(|e| e == "in"))
            {
                let (one, _) = self.games("flipull --stats --threads 1 --minimize frames", path)?;
                total.add(one);
                stages += 1;
            }
        }
        let yardstick =
            args.stages_yardstick.as_ref().map(|file| self.baseline(file, false)).transpose()?;
        row(
            &format!("frames of {stages} stages, one process each"),
            total,
            yardstick.map(|run| ("baseline", run.time)),
        );
        Ok(())
    }

    fn colorville(&self) -> Result<()> {
        let mixed = data("colorville/mixed.in");
        let big = repeated(&mixed, COLORVILLE_BYTES / process::read(&mixed)?.len())?;
        let words =
            measure(slice::from_mut(Command::new("wc").arg("-w").env("LC_ALL", "C")), big.path())?
                [0]
            .0;
        row(
            "100 MB of Colorville",
            self.games("colorville", big.path())?.0,
            Some(("`wc -w`", words.time)),
        );
        Ok(())
    }

    /// The worker is loaded already, and each time is that of all 50 cases.
    fn web(&self) -> Result<()> {
        let mut browser = process::shell("npx playwright test --project=bench");
        let printed =
            Run::measured(browser.current_dir(web::source()), Path::new("/dev/null"))?.output()?;
        let milliseconds = printed
            .lines()
            .find_map(|line| line.strip_prefix("milliseconds: ")?.parse::<f64>().ok());
        let time = Duration::from_secs_f64(milliseconds.context("the browser gave no time")? / 1e3);
        let native = self.games("flipull --threads 1", &data("flipull/hard.in"))?.0.time;
        row(
            "hard.in, in Chromium",
            Measure { time, ..Measure::default() },
            Some(("`--threads 1`", native)),
        );
        Ok(())
    }

    fn tools(&self) -> Result<()> {
        let hard = data("flipull/hard.in");
        let (dealing, run) = self.games(
            "flipull generate --seed 1 --size 6 --target 3 --fires 18..20 --cases 50",
            &hard,
        )?;
        let solving = self.games("flipull --threads 1", run.stdout.path())?.0;
        row("`generate`, 50 hard cases", dealing, Some(("solving them", solving.time)));

        let counting = self.games("flipull --threads 1 --stats --count", &hard)?.0;
        let solving = self.games("flipull --threads 1", &hard)?.0;
        row("hard.in, `--count`", counting, Some(("solving it", solving.time)));

        let text = process::read(&hard)?;
        let mut boards = Vec::new();
        for case in text.lines().collect::<Vec<_>>().chunks_exact(LINES_PER_HARD_CASE) {
            let file = process::temp_file(&case.join("\n"), 1)?;
            boards.push((
                self.games("flipull analyze", file.path())?.0,
                self.games("flipull", file.path())?.0.time,
            ));
        }
        let ratio =
            |(analyzing, solving): &(Measure, Duration)| solving.div_duration_f64(analyzing.time);
        boards.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
        let (analyzing, solving) = boards[boards.len() / 2];
        row("`analyze`, the median board of hard.in", analyzing, Some(("solving it", solving)));

        let answers = process::temp_file(&process::read(&data("worst/contest.ans"))?, 1)?;
        let check = format!("check - {}", answers.path().display());
        for (words, file) in [
            ("analyze", "climbed"),
            ("replay", "climbed"),
            (&check, "contest"),
            ("validate", "contest"),
        ] {
            let (file, command) =
                (format!("worst/{file}.in"), words.split(' ').next().unwrap_or(words));
            row(
                &format!("`{command}`, {file}"),
                self.games(&format!("flipull {words}"), &data(&file))?.0,
                None,
            );
        }
        Ok(())
    }
}
