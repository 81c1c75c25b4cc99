//! A package's checker and validator must give the verdicts of `check` and `validate`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::{TIMEOUT, judge};
use crate::package::Package;
use crate::process::{self, Run};
use crate::reference::Game;

/// Each takes the place of a word in turn.
const WORDS: [&[u8]; 34] = [
    b"",
    b"0",
    b"1",
    b"2",
    b"07",
    b"+7",
    b"-1",
    b"?",
    b"13",
    b"37",
    b"80",
    b"4294967295",
    b"4294967296",
    b"9223372036854775807",
    b"-9223372036854775809",
    b"1 1",
    b"1.0",
    b"Case",
    b"case",
    b"No",
    b"X",
    b"r7",
    b"RR",
    b"RG",
    b"XO.O",
    b"```",
    b"a,",
    b"\0",
    b"\x1a",
    b"\xc2\xa0",
    b"\xa0",
    b"\xc3\xa9",
    b"\xed\xa0\x80",
    b"\xc0\xa0",
];
/// The words at the start and at the end of a file stand for all.
const WORDS_AT_EACH_END: usize = 21;

const TESTLIB_FLAGS: [&str; 6] = [
    "--testset",
    "--group",
    "--testOverviewLogFileName",
    "--testMarkupFileName",
    "--testCase",
    "--testCaseFileName",
];

/// `text` with one thing changed, in many ways.
fn damaged(text: &str) -> Vec<Vec<u8>> {
    let is_gap = |c| c == ' ' || c == '\n';
    let pieces: Vec<&str> = text.split_inclusive(is_gap).collect();
    let is_near_end =
        |index: &usize| *index < WORDS_AT_EACH_END || index + WORDS_AT_EACH_END / 4 >= pieces.len();
    let mut texts = Vec::new();
    for index in (0..pieces.len()).filter(is_near_end) {
        let (before, gap) =
            (pieces[..index].concat(), pieces[index].trim_start_matches(|c| !is_gap(c)));
        let after = gap.to_owned() + &pieces[index + 1..].concat();
        texts.extend(WORDS.map(|word| [before.as_bytes(), word, after.as_bytes()].concat()));
        texts.extend([100, 101].map(|count| (before.clone() + &"é".repeat(count) + &after).into()));
        texts.push(before.into());
    }
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{FEFF}{text}");
    texts.extend([
        utf16(text, u16::to_le_bytes),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ]);
    let ends = ["", "\n", "\0", "\x1a", "more", &" ".repeat(2 << 20), &"9".repeat(2 << 20)]
        .map(|end| format!("{text}{end}"));
    let gaps = ["\r\n", "\r", " ", "\n\n", " \n", "\u{2028}", "\u{200B}"]
        .map(|gap| text.replace('\n', gap));
    let others = [marked, text.trim_end().into(), text.to_lowercase(), text.replace(' ', "\t")];
    texts.extend(ends.into_iter().chain(gaps).chain(others).map(Into::into));
    texts.push(b"\xff\xfe\0\0".into());
    texts
}

fn exit_code(command: &mut Command, stdin: &Path) -> Result<i32> {
    Ok(Run::within(TIMEOUT, command, stdin)?.status.code().unwrap_or(-1))
}

fn start(bytes: &[u8]) -> String {
    bytes[..bytes.len().min(200)].escape_ascii().to_string()
}

/// The name and the time of each comparison.
pub fn run(games: &Path, game: Game) -> Result<[(&'static str, Result<Duration>); 3]> {
    let package = Package::write(games, game)?;
    let timed = |compare: fn(&Path, Game, &Package) -> Result<()>| {
        let start = Instant::now();
        compare(games, game, &package).map(|()| start.elapsed())
    };
    Ok([
        ("checker", timed(checker)),
        ("validator", timed(validator)),
        ("accepted solution", timed(accepted)),
    ])
}

fn checker(games: &Path, game: Game, package: &Package) -> Result<()> {
    let checker = package.compile("output_validators/checker/checker.cpp")?;
    let [input, answer, changed, feedback] =
        ["data/sample/1.in", "data/sample/1.ans", "changed", "data"].map(|file| package.path(file));
    let mut texts = damaged(&process::read(&answer)?);
    // A longer win, and another shortest one.
    for steps in ["8\n8 4 11 10 9 2 1 1", "7\n9 8 10 11 10 2 1"] {
        texts.push(process::read(&answer)?.replace("7\n8 9 10 11 10 2 1", steps).into());
    }
    let mut seen = BTreeSet::new();
    for (number, text) in texts.iter().enumerate() {
        fs::write(&changed, text)?;
        // Only `check` forgives fences and padding in the jury's answer.
        let suits_jury = (number % 5 == 0 || number + 2 >= texts.len())
            && !text.iter().any(|byte| b"`\0\x1a".contains(byte));
        for files in [[&input, &changed, &answer]]
            .into_iter()
            .chain(suits_jury.then_some([&input, &answer, &changed]))
        {
            let ours =
                exit_code(Command::new(games).args([game.name(), "check"]).args(files), &input)?;
            let testlib =
                exit_code(Command::new(&checker).args(["--group", "1"]).args(files), &input)?;
            let kattis =
                exit_code(Command::new(&checker).args([files[0], files[2], &feedback]), files[1])?;
            let expected =
                [(0, 42), (1, 43), (2, 43), (3, 3)].into_iter().find(|&(code, _)| code == ours);
            ensure!(
                Some((testlib, kattis)) == expected,
                "it exits {testlib} and {kattis}, `check` {ours}, on {}",
                start(text)
            );
            seen.insert(ours);
        }
    }
    ensure!(seen.len() == 4, "only the verdicts {seen:?} came up");

    for (before, code) in [("", 0), ("wrong answer: case 1\n", 0), ("Case 1: First\n", 3)] {
        fs::write(&changed, before)?;
        let files = [&input, &answer, &answer, &changed];
        let exit = exit_code(Command::new(&checker).args(files), &input)?;
        let is_kept = process::read(&changed)? == before;
        ensure!((exit, is_kept) == (code, code == 3), "it exits {exit} on the report {before:?}");
    }
    Ok(())
}

fn validator(games: &Path, game: Game, package: &Package) -> Result<()> {
    let (validator, changed) =
        (package.compile("input_validators/validator/validator.cpp")?, package.path("changed"));
    let sample = process::read(&package.path("data/sample/1.in"))?;
    // One small case, so that each of the many runs is quick.
    let (case, closing) = match game {
        Game::Flipull => {
            ("4 12 M\nFirst\nXOXO\nXOXO\nOXOX\n#TOX\nr1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X\n", "0\n")
        }
        Game::Colorville => ("2 2 3\nRG\nR\nGG\nB\n", "0 6 0\n"),
    };
    let mut texts = damaged(&format!("{case}{closing}"));
    texts.extend([0, 50, 51].map(|count| (case.repeat(count) + closing).into()));
    texts.push(sample.into());
    for folder in ["bad", "faults", "untidy", "colorville", "flipull"] {
        let files = process::list(&process::root().join("testdata").join(folder))?;
        let inputs = files.iter().filter(|file| file.extension().is_some_and(|end| end == "in"));
        texts.extend(inputs.map(fs::read).collect::<Result<Vec<_>, _>>()?);
    }
    let mut seen = BTreeSet::new();
    for text in texts {
        fs::write(&changed, &text)?;
        let ours =
            exit_code(Command::new(games).args([game.name(), "validate", "--kattis"]), &changed)?;
        let kattis = exit_code(&mut Command::new(&validator), &changed)?;
        ensure!(kattis == ours, "it exits {kattis}, `validate` {ours}, on {}", start(&text));
        if seen.insert(ours) {
            for flag in TESTLIB_FLAGS {
                let testlib = exit_code(Command::new(&validator).args([flag, "1"]), &changed)?;
                ensure!(testlib == ours - 42, "with {flag} it exits {testlib} on {}", start(&text));
            }
        }
    }
    ensure!(seen.len() == 2, "only the verdicts {seen:?} came up");
    Ok(())
}

fn accepted(_: &Path, game: Game, package: &Package) -> Result<()> {
    let program = package.compile("submissions/accepted/accepted.cpp")?;
    for name in ["mixed", "edge"] {
        let input = process::root().join(format!("testdata/{}/{name}.in", game.name()));
        let output = Run::within(TIMEOUT, &mut Command::new(&program), &input)?.output()?;
        judge(
            &process::read(&input)?,
            &output,
            &process::read(&input.with_extension("ans"))?,
            false,
        )?;
    }
    Ok(())
}
