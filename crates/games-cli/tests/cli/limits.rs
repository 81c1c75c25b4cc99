//! Searches that a limit stops, and what they say.

use serde_json::json;

use crate::{counts, data, games};

#[test]
fn every_command_that_searches_takes_both_limits_and_threads() {
    for words in [
        "replay flipull/hard.in",
        "analyze flipull/hard.in",
        "check flipull/hard.in flipull/hard.ans",
        "validate flipull/hard.in",
    ] {
        games(&format!("flipull {words} --time-limit 0")).fails(3, "the time limit");
        games(&format!("flipull {words} --memory-limit 1K")).fails(3, "the memory limit");
        let [one, three] = [1, 3].map(|threads| {
            let limits = format!("--time-limit 100 --memory-limit 1G --threads {threads}");
            games(&format!("flipull {words} {limits}")).exits(0)
        });
        assert_eq!(one, three);
    }
}

#[test]
fn analysis_tells_lost_from_not_known() {
    for (words, status, code) in
        [("flipull/hard.in --time-limit 0", "stopped", 3), ("flipull/walled.in", "unsolvable", 0)]
    {
        let ran = games(&format!("flipull analyze --format json {words}"));
        let report = &ran.json_lines()[0];
        assert_eq!(ran.code, code);
        for rated in [report, &report["moves"][0]] {
            assert_eq!((&rated["status"], &rated["fires"]), (&json!(status), &json!(null)));
        }
    }
}

#[test]
fn a_proof_goes_on_when_the_transposition_table_cannot_grow() {
    let ran = games("flipull flipull/exhaustive.in --memory-limit 4M");
    assert_eq!(counts(&ran.out)[..2], counts(&data("flipull/exhaustive.ans"))[..2], "{ran:?}");
    ran.fails(3, "stopped by the memory limit");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_refuses_is_not_blamed_on_the_limit() {
    let line = "ulimit -d 30000; exec $games flipull --threads 1 worst/frames.in --minimize frames";
    crate::run(crate::process::shell(line), "").fails(3, "the system's refusal of more memory");
}

#[cfg(target_os = "linux")]
#[test]
fn the_process_keeps_to_the_memory_limit() {
    use std::io::{BufRead, BufReader, Write};

    // It waits for standard input after the file, so its peak can be read while it still runs.
    let peak_mebibytes = |words: &str| {
        let mut child = crate::process::Running::piped(crate::command(&format!(
            "flipull --threads 1 {words} -"
        )));
        let answer =
            BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
        assert_eq!(answer, "?");
        let kibibytes: u64 =
            child.fact("status", "VmHWM:").trim_end_matches(" kB").parse().unwrap();
        // With the closing line, standard input is a file of no case.
        child.stdin.take().unwrap().write_all(b"0\n").unwrap();
        assert_eq!(child.ends(), Some(3));
        kibibytes >> 10
    };
    let slow = "worst/frames.in --minimize frames";
    let small = peak_mebibytes(&format!("{slow} --memory-limit 4M"));
    let large = peak_mebibytes(&format!("{slow} --memory-limit 36M"));
    assert!(
        small <= 4 + 32 && (small + 16..=small + 40).contains(&large),
        "{small} and {large} MiB"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_address_space_gives_answers_or_a_clean_stop() {
    let within = |mebibytes: u64, words: &str| {
        let line = format!("exec prlimit --as={} $games {words}", mebibytes << 20);
        crate::run(crate::process::shell(&line), "")
    };
    // A build for tests is bigger than a release, which needs 60 MiB.
    let least = (std::fs::metadata(env!("CARGO_BIN_EXE_games")).unwrap().len() >> 20) + 12;
    let answers = games("flipull faults/address-space.in").exits(0);
    for threads in [1, 2, 16] {
        let words = format!("flipull faults/address-space.in --threads {threads}");
        assert_eq!(within(256, &words).exits(0), answers);
        for mebibytes in [least, least + 10, least + 50] {
            let ran = within(mebibytes, &words);
            let is_right = |(found, right): (&str, &str)| found == right || found == "?";
            assert_eq!(counts(&ran.out).len(), counts(&answers).len(), "{ran:?}");
            assert!(counts(&ran.out).into_iter().zip(counts(&answers)).all(is_right), "{ran:?}");
            match counts(&ran.out).contains(&"?") {
                true => ran.fails(3, "had room for"),
                false => assert_eq!(ran.exits(0), answers),
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let package = format!("package --seed 1 {}", folder.path().display());
    for words in ["generate --seed 1 --cases 50 --size 6 --target 3", &package] {
        within(least - 3, &format!("flipull {words}")).fails(3, "refusal of more memory");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_heap_that_runs_out_is_a_stop_and_no_crash() {
    let games = "1 1 1 R R 1 1 10000000 R".to_owned() + &" G".repeat(10_000_000);
    let ran = crate::run(crate::process::shell("ulimit -d 9000; exec $games colorville"), games);
    assert_eq!(ran.out, "Player 1 won after 1 cards.\n");
    ran.fails(3, "the system's refusal of more memory");
}

#[cfg(target_os = "linux")]
#[test]
fn the_output_is_the_same_on_one_core_and_on_all() {
    for (words, code) in [
        ("analyze flipull/hard.in --steps 1 --format json", 0),
        ("analyze flipull/hard.in --case 2 --memory-limit 17M", 0),
        ("replay worst/long-proof.in", 0),
        ("check flipull/mixed.in flipull/mixed.play-out.ans", 1),
        ("check flipull/hard.in flipull/hard.ans flipull/hard.ans", 0),
        ("validate flipull/walled.in", 1),
    ] {
        let [one, all] =
            ["taskset -c \"$(taskset -cp $$ | grep -o '[0-9]*$')\"", ""].map(|cores| {
                let ran = crate::run(
                    crate::process::shell(&format!("{cores} $games flipull {words}")),
                    "",
                );
                (ran.code, ran.out, ran.err)
            });
        assert_eq!((one.0, one), (code, all), "{words}");
    }
}
