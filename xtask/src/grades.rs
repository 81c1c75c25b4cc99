//! `cargo xtask grades`: programs with known bugs get the grades that those deserve, on each seed.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::package::Package;
use crate::process;
use crate::reference::Game;

/// Seed 2 deals a hard case that breadth-first search solves in under 0.1 s, so its grade depends on the
/// machine.
const SEEDS: [&str; 3] = ["1", "3", "4"];

pub fn run() -> Result<()> {
    let games = process::release_binary()?;
    let package = Package::write(&games, Game::Flipull)?;
    let samples = process::root().join("testdata/programs");
    for name in ["deep-stack", "late-abort", "overrun", "debug-file", "workers"] {
        let mut compiler = Command::new("gcc");
        compiler.args((name == "overrun").then_some("-fsanitize=address"));
        compiler.arg("-o").args([package.path(name), samples.join(name).with_extension("c")]);
        ensure!(compiler.status()?.success(), "{name}.c does not compile");
    }
    for source in ["accepted/accepted", "wrong_answer/no_turn"] {
        package.compile(format!("submissions/{source}.cpp"))?;
    }
    let grader = Grader { games, folder: package.path(""), samples };
    grader.languages()?;
    grader.right_programs()?;
    grader.students_folders()?;
    for seed in SEEDS {
        grader.colorville(seed)?;
        grader.flipull(seed)?;
        println!("pass  each program gets its grade on seed {seed}");
    }
    Ok(())
}

struct Grader {
    games: PathBuf,
    /// Where the programs are.
    folder: PathBuf,
    samples: PathBuf,
}

impl Grader {
    /// Each runtime works under the guard and the default limits, and none past the memory limit.
    fn languages(&self) -> Result<()> {
        self.generate("colorville generate --cases 1 --seed 1")?;
        std::fs::write(
            self.folder.join("Idle.java"),
            "class Idle { public static void main(String[] words) {} }",
        )?;
        let test =
            |first| self.test("colorville test cases.in", &format!("{first} && $games colorville"));
        for runtime in [
            "python3 -c pass",
            "node -e 0",
            "java Idle.java",
            "gcc $samples/late-abort.c -o $TMPDIR/a",
        ] {
            expect(&test(runtime)?, "crashed", 0, "")?;
        }
        let hoard_in_node = "node -e 'for (const kept = []; ; ) kept.push([0].concat(1))'";
        expect(&test("python3 -c 'b\"x\" * (1500 << 20)'")?, "out_of_memory", 1, "1024 MiB")?;
        for hoard in ["java $samples/Hoard.java", hoard_in_node] {
            let report = self.test("colorville test cases.in --memory-limit 256M", hoard)?;
            expect(&report, "out_of_memory", 1, "256 MiB")?;
        }
        for typo in ["java Typo", "java -jar typo.jar", "node typo.js", "javac Typo.java"] {
            ensure!(test(typo)?["status"] == "no_mark", "`{typo}` gets a mark");
        }
        println!("pass  C, Python, Java and Node run under the guard");
        Ok(())
    }

    /// They write files, share memory or make garbage, and leave nothing behind.
    fn right_programs(&self) -> Result<()> {
        self.generate("colorville generate --cases 5 --seed 1")?;
        let before = process::list(&self.folder)?;
        for (program, memory) in [
            ("./debug-file", "1G"),
            ("gcc $samples/debug-file.c && ./a.out", "1G"),
            ("./workers", "200M"),
            ("python3 $samples/pool.py", "1G"),
            ("java $samples/Temp.java", "1G"),
            ("java $samples/Churn.java", "1G"),
            ("node $samples/churn.js && $games colorville", "1G"),
        ] {
            let words = format!("colorville test cases.in --time-limit 60 --memory-limit {memory}");
            expect(&self.test(&words, program)?, "crashed", 0, "")?;
        }
        ensure!(process::list(&self.folder)? == before, "a program has left a file behind");
        println!("pass  right programs get their full mark");
        Ok(())
    }

    /// A right program in a student's folder has its full mark under the guard, as it has with none.
    fn students_folders(&self) -> Result<()> {
        let set_up = r#"mkdir bob; cd bob; cp "$samples/Temp.java" "$samples/is-main.mjs" .
            gcc "$samples/debug-file.c""#;
        for (by_hand, program) in [
            ("", "cd bob && ./a.out"),
            ("./a.out </dev/null", "cd bob && ./a.out"),
            ("cd ..; bob/a.out </dev/null", "bob/a.out"),
            ("", "cd bob && javac Temp.java && java Temp"),
            ("javac Temp.java", "cd bob && javac Temp.java && java Temp"),
            ("mv Temp.java ..; cd ..; javac Temp.java", "javac Temp.java && java Temp"),
            ("mv is-main.mjs ..", "node is-main.mjs"),
            ("", "node bob/is-main.mjs"),
            ("", "java $(find bob -name Temp.java)"),
            ("", "cp -r bob $TMPDIR && cd $TMPDIR/bob && ./a.out"),
        ] {
            let class = tempfile::tempdir()?;
            let in_class = |line: &str| {
                let mut shell = process::shell(line);
                let ended = shell.current_dir(&class).env("samples", &self.samples).output()?;
                ensure!(ended.status.success(), "{line} failed");
                Ok(ended.stdout)
            };
            let mark = |flags: &str| -> Result<Value> {
                let mut test = self.command(&format!("colorville test --seed 1 {flags}"));
                test.args(["--format=json", "--command", program]).env_remove("TMPDIR");
                Ok(serde_json::from_slice(&test.current_dir(&class).output()?.stdout)?)
            };
            let contents = || in_class("find . -printf '%p %m %T@\\n' -type f -exec cksum {} +");
            in_class(&format!("set -e; {set_up}; {by_hand}"))?;
            let (before, guarded) = (contents()?, mark("--time-limit 60")?);
            ensure!(contents()? == before, "`{program}` has changed the teacher's folder");
            ensure!(guarded["right"] == guarded["cases"], "`{program}` loses marks: {guarded}");
            ensure!(mark("--time-limit 60 --trust")? == guarded, "the guard changes a mark");
        }
        println!("pass  the guard changes no mark in a student's folder");
        Ok(())
    }

    fn colorville(&self, seed: &str) -> Result<()> {
        let input = self.generate(&format!("colorville generate --cases 20 --seed {seed}"))?;
        let test = |program| self.test("colorville test cases.in", program);
        expect(&test("./deep-stack >/dev/null && $games colorville")?, "crashed", 0, "")?;
        expect(&test("./late-abort")?, "crashed", headers(&input, '3'), "ended with")?;
        let cause = "AddressSanitizer: heap-buffer-overflow";
        expect(&test("echo; ./overrun")?, "crashed", 20, cause)?;
        expect(&test("echo; node $samples/throws.js </dev/null")?, "crashed", 20, "TypeError")
    }

    fn flipull(&self, seed: &str) -> Result<()> {
        let input = self.generate(&format!("flipull generate --cases 20 --seed {seed}"))?;
        for (bug, grade, cause) in [
            ("kill -SEGV $$", "crashed", "SIGSEGV"),
            ("exit", "unreadable", "expected"),
            ("while :; do :; done", "too_slow", "needed more than"),
        ] {
            let on_6_by_6 = format!(
                r#"input=$(cat); echo "$input" | grep -q '^6 ' && {bug}; echo "$input" | $games flipull"#
            );
            let report = self.test("flipull test cases.in --time-limit 1", &on_6_by_6)?;
            expect(&report, grade, headers(&input, '6'), cause)?;
        }

        let dealt = format!("flipull test --seed {seed}");
        let report = self.test(&dealt, "submissions/wrong_answer/no_turn.exe")?;
        let is_guessed = report["failure"]["message"].to_string().contains("other goal");
        ensure!(report["status"] == "wrong" && !is_guessed, "{report}");
        let hard = format!("{dealt} --hard");
        expect(&self.test(&hard, "submissions/accepted/accepted.exe")?, "too_slow", 0, "")?;
        self.generate(&format!("flipull generate --cases 5 --size 4 --fires 1..3 --seed {seed}"))?;
        // In CI the tests have replaced this program's file, and `current_exe` then names a deleted one.
        let xtask = std::path::absolute(std::env::args_os().next().unwrap_or_default())?;
        let breadth_first = format!("'{}' reference flipull", xtask.display());
        let words = format!("flipull test cases.in --hard --time-limit 0.3 --seed {seed}");
        expect(&self.test(&words, &breadth_first)?, "too_slow", 10, "needed more than")
    }

    fn command(&self, words: &str) -> Command {
        let mut games = Command::new(&self.games);
        games.args(words.split(' ')).current_dir(&self.folder);
        games.envs([("games", &self.games), ("samples", &self.samples)]);
        games
    }

    /// It also writes the input to `cases.in`.
    fn generate(&self, words: &str) -> Result<String> {
        let input = String::from_utf8(self.command(words).output()?.stdout)?;
        std::fs::write(self.folder.join("cases.in"), &input)?;
        Ok(input)
    }

    fn test(&self, words: &str, program: &str) -> Result<Value> {
        let output = self.command(words).args(["--format=json", "--command", program]).output()?;
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}

/// How many cases of `input` start with the number `first`.
fn headers(input: &str, first: char) -> u64 {
    input.lines().filter(|line| line.starts_with(&format!("{first} "))).count() as u64
}

/// `count` cases have `grade`, and the others are right.
fn expect(report: &Value, grade: &str, count: u64, cause: &str) -> Result<()> {
    let right = report["cases"].as_u64().map(|cases| cases - count);
    ensure!(
        report[grade] == count
            && report["right"].as_u64() == right
            && report["failure"]["message"].to_string().contains(cause),
        "expected {count} {grade} with `{cause}`: {report}"
    );
    Ok(())
}
