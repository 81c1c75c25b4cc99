//! `cargo xtask conformance`.

mod cartridge;
mod counts;
mod judge;
mod package;
pub mod plotting;
mod random;
mod stages;
mod table;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub use self::judge::judge;
use crate::process::{self, Run};
use crate::reference::Game;

/// Long enough for a plain breadth-first search of `hard.in`.
const TIMEOUT: Duration = Duration::from_secs(600);
const PROBE_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Default, clap::Args)]
pub struct Args {
    /// Also run this folder of NAME.in and NAME.ans or NAME.tsv pairs, of stages or Plotting instances with an expected.tsv, or with a cartridge image and its tables
    #[arg(long, value_name = "DIR")]
    pub corpus: Vec<PathBuf>,
    /// Judge this shell command in place of `games`. It reads a contest file on standard input, and
    /// is judged on each game whose sample it answers in that game's form
    #[arg(long, value_name = "CMD")]
    pub solver: Option<String>,
    /// The seed of the random cases
    #[arg(long, default_value_t)]
    pub seed: u64,
}

enum Solver {
    Ours(PathBuf),
    Outside { line: String, games: Vec<Game> },
}

impl Solver {
    fn outside(line: &str) -> Self {
        let answers = |game: &Game| {
            let sample = process::root().join("testdata").join(game.name()).join("sample.in");
            let run = Run::within(PROBE_TIMEOUT, &mut process::shell(line), &sample);
            run.and_then(|run| process::read(run.stdout.path()))
                .is_ok_and(|text| Game::of_answers(&text) == Some(*game))
        };
        let games: Vec<Game> = Game::ALL.into_iter().filter(answers).collect();
        // A solver that answers neither is run on both, and fails.
        Self::Outside {
            line: line.into(),
            games: if games.is_empty() { Game::ALL.into() } else { games },
        }
    }

    /// `None` if the solver cannot be asked for this.
    fn command(&self, game: Game, play_out: bool) -> Option<Command> {
        match self {
            Self::Ours(binary) => {
                let mut command = Command::new(binary);
                command.arg(game.name()).args(play_out.then_some("--goal=play-out"));
                Some(command)
            }
            Self::Outside { line, games } => {
                (games.contains(&game) && !play_out).then(|| process::shell(line))
            }
        }
    }
}

#[derive(Default)]
struct Table {
    passed: usize,
    failed: usize,
    skipped: usize,
}

impl Table {
    /// `result` is the time taken, or `None` for a test that does not apply.
    fn row(&mut self, name: &str, result: Option<Result<Duration>>) {
        match result {
            Some(Ok(time)) => {
                self.passed += 1;
                println!("pass  {:>9.1} ms  {name}", time.as_secs_f64() * 1e3);
            }
            Some(Err(why)) => {
                self.failed += 1;
                println!("FAIL  {:12}  {name}: {}", "", format!("{why:#}").escape_debug());
            }
            None => self.skipped += 1,
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let solver = match &args.solver {
        Some(line) => Solver::outside(line),
        None => Solver::Ours(process::release_binary()?),
    };
    let mut table = Table::default();
    for folder in [&process::root().join("testdata")].into_iter().chain(&args.corpus) {
        let rows = |table: &Table| table.passed + table.failed + table.skipped;
        let before = rows(&table);
        run_folder(&mut table, &solver, folder)?;
        ensure!(rows(&table) > before, "{} has no input with an answer", folder.display());
    }
    for (game, play_out) in
        [(Game::Colorville, false), (Game::Flipull, false), (Game::Flipull, true)]
    {
        let result = solver.command(game, play_out).map(|mut command| {
            let input = random::deal(game, args.seed);
            let file = process::temp_file(&input, 1)?;
            run_pair(&mut command, file.path(), &game.solve(&input, play_out)?, play_out)
        });
        table.row(
            &format!("random {}, seed {}{}", game.name(), args.seed, goal_note(play_out)),
            result,
        );
    }
    if let Solver::Ours(binary) = &solver {
        for game in Game::ALL {
            for (part, result) in package::run(binary, game)? {
                table.row(&format!("the {part} of the {} package", game.name()), Some(result));
            }
        }
    }
    let Table { passed, failed, skipped } = table;
    println!("conformance: {passed} passed, {failed} failed, {skipped} skipped");
    ensure!(failed == 0, "conformance failed");
    Ok(())
}

fn goal_note(play_out: bool) -> &'static str {
    if play_out { " (play-out)" } else { "" }
}

fn run_folder(table: &mut Table, solver: &Solver, folder: &Path) -> Result<()> {
    let name =
        |path: &Path| path.strip_prefix(process::root()).unwrap_or(path).display().to_string();
    let binary = if let Solver::Ours(binary) = solver { Some(binary) } else { None };
    for stage in stages::expected(folder)? {
        table.row(&name(&stage.path), binary.map(|binary| stage.run(binary)));
    }
    let instances = plotting::expected(folder)?;
    if !instances.is_empty() {
        let result = binary.map(|binary| plotting::run_table(binary, &instances));
        table.row(&name(&folder.join("expected.tsv")), result);
    }
    let lengths = folder.join("lengths.tsv");
    if lengths.is_file() {
        table.row(&name(&lengths), binary.map(|binary| plotting::run_lengths(binary, folder)));
    }
    for path in process::list(folder)? {
        if path.is_dir() {
            run_folder(table, solver, &path)?;
        }
        if let Some(binary) = binary
            && path.extension().is_some_and(|extension| extension == "nes")
        {
            for (words, result) in cartridge::run(binary, &path)? {
                table.row(&format!("{}: {words}", name(&path)), Some(result));
            }
        }
        let is_input = path.extension().is_some_and(|extension| extension == "in");
        if is_input && path.with_extension("tsv").is_file() {
            table.row(&name(&path), binary.map(|binary| counts::run(binary, &path)));
        }
        for (extension, play_out) in [("ans", false), ("play-out.ans", true)] {
            let answer = path.with_extension(extension);
            if is_input && answer.is_file() {
                let answer = process::read(&answer)?;
                let game = Game::of_answers(&answer)
                    .with_context(|| format!("{} has the answers of neither game", name(&path)))?;
                let result = solver
                    .command(game, play_out)
                    .map(|mut command| run_pair(&mut command, &path, &answer, play_out));
                table.row(&(name(&path) + goal_note(play_out)), result);
            }
        }
    }
    Ok(())
}

fn run_pair(command: &mut Command, input: &Path, answer: &str, play_out: bool) -> Result<Duration> {
    let run = Run::within(TIMEOUT, command, input)?;
    judge(&process::read(input)?, &run.output()?, answer, play_out)?;
    Ok(run.time)
}
