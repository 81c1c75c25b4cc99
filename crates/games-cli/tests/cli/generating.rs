use std::collections::HashSet;

use crate::{counts, data, games, games_on};

#[test]
fn the_edge_suites_are_the_bytes_of_their_commands() {
    let readme = data("README.md");
    let recipes: Vec<_> =
        readme.lines().filter_map(|line| line.strip_prefix("games ")?.split_once(" > ")).collect();
    assert_eq!(recipes.len(), 9);
    for (words, file) in recipes {
        assert!(games(words).exits(0) == data(file), "{words}");
        games(&format!("{} validate {file}", words.split(' ').next().unwrap())).exits(0);
    }
}

/// The checksums are those of the first release.
#[test]
fn a_seed_keeps_its_bytes() {
    for (words, checksum) in [
        ("colorville generate --seed 0 --cases 30", 0xB525B752),
        ("colorville generate --seed 18446744073709551615 --cases 30", 0x03944479),
        ("flipull generate --seed 0 --cases 12", 0xCB1AED30),
        ("flipull generate --seed 18446744073709551615 --cases 12", 0x14126914),
        ("flipull generate --seed 77 --cases 20 --size 5", 0x358E608E),
        ("flipull generate --seed 78 --cases 20 --target 9", 0x3B4D9512),
        ("flipull generate --seed 79 --cases 8 --size 6 --target 3 --fires 18..20", 0xD3EED222),
        ("flipull generate --seed 80 --cases 20 --size 4 --target 5 --fires 3", 0xE8B4D12D),
    ] {
        assert_eq!(crc32fast::hash(games(words).exits(0).as_bytes()), checksum, "{words}");
    }
}

#[test]
fn flipull_cases_are_as_asked_and_vary() {
    let cases =
        games("flipull generate --seed 9 --cases 40 --size 5 --target 4 --fires 10..11").exits(0);
    let distinct =
        |first: usize| cases.lines().skip(first).step_by(8).take(40).collect::<HashSet<_>>();
    assert_eq!(distinct(0), ["5 4 T", "5 4 O", "5 4 #", "5 4 X", "5 4 M"].into());
    assert!(distinct(7).len() > 10 && distinct(7).iter().any(|ladder| ladder[..15].contains('X')));
    let answers = games_on("flipull", cases.clone()).exits(0);
    assert_eq!(HashSet::from_iter(counts(&answers)), HashSet::from(["10", "11"]));
}

#[test]
fn a_request_that_cannot_be_met_says_so_and_prints_nothing() {
    for (request, cause) in [
        ("--cases 51", "at most 50 cases"),
        ("--cases 1 --size 7", "size is 4 to 6"),
        ("--cases 1 --size 4 --target 16", "target is 3 to 15"),
        ("--cases 1 --fires 21..30", "1 to 20 fires"),
        ("--cases 1 --size 4 --fires 14..20", "no board of that size"),
        ("--cases 1 --size 4 --target 3 --fires 2..2", "gave up"),
        ("--cases 1 --fires 9..3", "the range is empty"),
    ] {
        let ran = games(&format!("flipull generate --seed 1 {request}"));
        assert_eq!(ran.out, "");
        ran.fails(2, cause);
    }
}

#[test]
fn validate_speaks_both_protocols() {
    for game in ["colorville", "flipull"] {
        let sample = data(&format!("{game}/sample.in"));
        let crlf = sample.replace('\n', "\r\n");
        games_on(&format!("{game} validate"), sample.clone()).exits(0);
        games_on(&format!("{game} validate --kattis"), sample).exits(42);
        games_on(&format!("{game} validate"), crlf.clone()).fails(1, "<stdin>:1:");
        games_on(&format!("{game} validate --kattis"), crlf.clone()).fails(43, "CRLF");
        games_on(&format!("{game} validate --allow-crlf"), crlf).exits(0);
        games(&format!("{game} validate")).fails(1, "empty");
        games(&format!("{game} validate missing.in")).fails(2, "cannot open");
    }
}

#[test]
fn validate_proves_that_each_case_is_won_within_20_fires() {
    games("flipull validate flipull/hard.in").exits(0);
    let unsolvable = data("untidy/flipull-no-terminator.in") + "\n" + &data("flipull/walled.in");
    games_on("flipull validate", unsolvable)
        .fails(1, "<stdin>:29:1: error: case 5: it cannot be won within 20 fires");
    let slow = "6 3 M\nSlow\n#XTTX#\nOOXXXO\nOOXTTO\nT#T#XX\nXXXO#T\nTOXO#X\nr1 r2 r3 X X r6 c1 c2 c3 X X c6\n0\n";
    assert_eq!(counts(&games_on("flipull", slow).exits(0)), ["22"]);
    games_on("flipull validate", slow).fails(1, "within 20 fires");
    games("flipull validate stages/fire-limit/limit-01.in").fails(1, "a stage stands where");
}
