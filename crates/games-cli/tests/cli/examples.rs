//! The examples of every `--help`, and the README's screen, run as they are written.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use crate::window::Window;
use crate::{Ran, cartridge, data, games, run};

/// The help of the command that these `words` name, and of each command under it.
fn helps(words: &str) -> Vec<String> {
    let help = games(&format!("{words} --help")).exits(0);
    let lists = help.split("\n\n").filter(|block| {
        !["Usage", "Arguments", "Example"].iter().any(|title| block.starts_with(title))
            && block.lines().next().is_some_and(|title| title.ends_with(':'))
    });
    let names = lists.flat_map(|list| list.lines().filter_map(|line| line.strip_prefix("  ")));
    let names = names.filter_map(|line| line.split(' ').next());
    let commands = names.filter(|name| name.starts_with(char::is_lowercase) && *name != "help");
    let mut all = Vec::from_iter(commands.flat_map(|name| helps(&format!("{words} {name}"))));
    all.push(help);
    all
}

/// Its examples, without what is said beside them.
fn examples(help: &str) -> Vec<&str> {
    let block = help.split("\n\n").find(|block| block.starts_with("Example")).expect(help);
    block.lines().skip(1).map(|line| line.trim().split("  ").next().unwrap()).collect()
}

/// A folder with the files that the examples of `game` name.
fn folder_for(game: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    for name in ["feedback", "instances"] {
        fs::create_dir(folder.path().join(name)).unwrap();
    }
    for (stem, game) in [("cases", "flipull"), ("games", "colorville")] {
        for end in ["in", "ans"] {
            write(&format!("{stem}.{end}"), data(&format!("{game}/sample.{end}")).as_bytes());
        }
    }
    write("mine.out", data(&format!("{game}/sample.ans")).as_bytes());
    write("Flipull.nes", &cartridge::image());
    let rows = "........\n".repeat(7) + &"11......\n".repeat(5);
    write("stage.in", format!("normal 3\n{rows}").as_bytes());
    let instance = "letting initGrid be [[1, 1, 1], [1, 1, 1], [1, 1, 1]]\n\
                    letting goalBlocksRemaining be 3\nletting noSteps be 2\n";
    write("instance.param", instance.as_bytes());
    write("instances/one.param", instance.as_bytes());
    write("instance.param.solution", b"letting fpRow be [1, 2]\nletting fpCol be [0, 0]\n");
    write("bob.py", format!("import os\nos.execlp('games', 'games', '{game}')\n").as_bytes());
    write("alice", format!("#!/bin/sh\nexec games {game}\n").as_bytes());
    bash("chmod +x alice", folder.path()).exits(0);
    folder
}

fn bash(line: &str, folder: &Path) -> Ran {
    let programs = Path::new(env!("CARGO_BIN_EXE_games")).parent().unwrap();
    let mut bash = Command::new("bash");
    bash.args(["-o", "pipefail", "-c", line]).current_dir(folder);
    bash.env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()));
    run(bash, "")
}

fn play(line: &str, folder: &Path) {
    let mut window = Window::open(&format!("env --chdir={} ${line}", folder.display()));
    window.shows("space fire");
    window.press("q");
    assert_eq!(window.program.ends(), Some(0), "{line}");
}

#[test]
fn every_example_of_every_help_runs() {
    let helps = helps("");
    assert_eq!(helps.len(), 26);
    for help in &helps {
        let game = if examples(help)[0].contains("colorville") { "colorville" } else { "flipull" };
        let folder = folder_for(game);
        for line in examples(help) {
            if line.starts_with("games flipull play") {
                play(line, folder.path());
                continue;
            }
            let ran = bash(line, folder.path());
            assert_eq!(ran.code, if line.contains("--kattis") { 42 } else { 0 }, "{line}: {ran:?}");
        }
    }
}

#[test]
fn the_readme_s_screen_gets_the_hint_that_it_shows() {
    let mut readme = include_str!("../../../../README.md").lines();
    let line = readme.find_map(|line| line.strip_prefix("$ ")).unwrap();
    let ran = bash(line, &env::temp_dir());
    assert_eq!((ran.err.as_str(), ran.out.lines().next()), ("", readme.next()));
}
