//! Someone who has the wrong command, or looks for the right one.

use crate::{cartridge, games, games_on};

#[test]
fn a_file_for_another_command_is_sent_there() {
    for words in ["flipull", "flipull analyze", "colorville", "plotting"] {
        games_on(words, cartridge::image()).fails(2, "`games flipull extract`");
    }
    for words in ["flipull", "flipull replay", "colorville"] {
        games(&format!("{words} plotting/own-7x7-7colours-16goal.param"))
            .fails(2, "`games plotting`");
    }
    games("flipull faults/digits.txt").fails(2, "written as digits");
}

#[test]
fn a_mistyped_command_gets_the_right_one() {
    games("flipull slove flipull/sample.in").fails(2, "'solve'");
    games("colorville chekc a b").fails(2, "'check'");
    games("plotting repaly").fails(2, "'replay'");
    games("play").fails(2, "'games flipull play'");
    games("flipull zzz").fails(2, "cannot open zzz");
    games("plotting check missing").fails(2, "PLAN");
    games("plotting missing.param lost.param").fails(2, "cannot open missing.param");
}

#[test]
fn no_board_with_a_gap_is_solved_without_it() {
    let lanes = "r1_r2_r3_r4_r5_r6_c1_c2_c3_c4_c5_c6";
    let answer =
        |file| games(&format!("flipull faults/gap-{file}.txt --hand M --target 3 --lanes {lanes}"));
    for file in ["dots", "spreadsheet"] {
        assert_eq!(answer(file).exits(0), format!("Case 1: gap-{file}\n-1\n\n\n"));
    }
    answer("blank").fails(2, "write `.` for an empty cell");
    games("flipull faults/two-boards.txt").fails(2, "two boards");
}

#[test]
fn help_lists_every_command_with_a_player_s_first() {
    let (short, long) = (games("flipull -h").exits(0), games("flipull --help").exits(0));
    let script = games("completions fish").exits(0);
    let offers = script.lines().filter(|line| line.contains("using_subcommand flipull; and not"));
    let commands = offers.filter_map(|line| line.split_once(" -a \"")?.1.split_once('"'));
    let places: Vec<_> = commands
        .filter(|&(name, _)| name != "help")
        .map(|(name, _)| (short.find(&format!("\n  {name} ")).expect(name), name))
        .collect();
    assert_eq!((places.len(), places.iter().min().unwrap().1), (11, "play"));
    assert!(!short.contains("--forbid-five") && long.contains("--forbid-five"));
    assert!(long.contains("max-cost") && !games("flipull check --help").out.contains("testset"));
}

#[test]
fn a_command_s_help_starts_with_its_line_in_the_list() {
    for game in ["colorville", "flipull", "plotting"] {
        let help = games(&format!("{game} -h")).exits(0);
        let list = help.split_once("\nArguments:").unwrap().0;
        let lines = list.lines().filter_map(|line| line.strip_prefix("  ")?.split_once(' '));
        let commands: Vec<_> = lines.filter(|(name, _)| !["", "help"].contains(name)).collect();
        assert!(commands.len() >= 3, "{help}");
        for (command, summary) in commands {
            let own_help = games(&format!("{game} {command} --help")).exits(0);
            assert_eq!(own_help.lines().next(), Some(summary.trim()));
        }
    }
}

#[test]
fn a_request_is_told_the_one_limit_that_it_breaks() {
    for (flags, limit) in [
        ("--cases 100", "a contest file has at most 50 cases"),
        ("--cases 1 --size 7", "a board's size is 4 to 6"),
        ("--cases 1 --size 4 --target 16", "the target is 3 to 15 on a board of size 4"),
        ("--cases 1 --fires 21..22", "a case takes 1 to 20 fires"),
    ] {
        let ran = games(&format!("flipull generate --seed 1 {flags}"));
        assert_eq!((ran.code, ran.err), (2, format!("error: cannot meet the request: {limit}\n")));
    }
}

#[test]
fn each_mistake_gets_its_loss_and_a_better_step() {
    let analyze = |steps: &str| {
        games(&format!("flipull analyze flipull/sample.in --format json --steps {steps}"))
            .json_lines()
            .remove(0)
    };
    let report = analyze("8_4_5");
    let of_fires = |key: &str| [0, 1, 2].map(|fire| report["played"][fire][key].as_u64());
    assert_eq!((&report["optimum"], of_fires("loss")), (&7.into(), [Some(0), Some(2), None]));
    let [None, Some(second), Some(third)] = of_fires("better_step") else { panic!("{report}") };
    assert_eq!(analyze(&format!("8_{second}"))["played"][1]["loss"], 0);
    assert_eq!(analyze(&format!("8_4_{third}"))["played"][2]["loss"], 0);
}

#[test]
fn padding_after_utf16_is_skipped_and_other_bytes_are_named() {
    let padded = std::fs::read(crate::testdata().join("faults/utf16-stage-ctrl-z.in")).unwrap();
    let answer = |bytes: &[u8]| crate::games_on("flipull", bytes).exits(0);
    let clean = &padded[..padded.len() - 1];
    for padding in [&b"\x1a"[..], b"\0", b"\x1a\x1a", b"\x1a\x1a\x1a"] {
        assert_eq!(answer(&[clean, padding].concat()), answer(clean));
    }
    for game in ["flipull", "colorville"] {
        let ran = games(&format!("{game} faults/latin1-spaces.in"));
        assert!(
            ran.err.contains(":1:1: error") && ran.err.contains("save the file as UTF-8"),
            "{ran:?}"
        );
    }
    games("plotting faults/latin1-spaces.param").fails(2, ":1:8: error: these bytes are not UTF-8");
    let joined = std::fs::read(crate::testdata().join("faults/utf16-then-utf8.in")).unwrap();
    for bytes in [&joined[..], &joined[..joined.len() - 1]] {
        let ran = crate::games_on("colorville", bytes);
        assert_eq!(ran.out, "Player 2 won after 4 cards.\n");
        ran.fails(2, "starts as UTF-16, and goes on in another encoding");
    }
}
