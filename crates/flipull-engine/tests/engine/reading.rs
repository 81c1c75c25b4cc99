//! Reading contest files: what is forgiven, what is refused, and what the strict modes add.

use flipull_engine::{CLOSING_LINE, Mode, Position, Puzzle, ReadError, Reader};
use proptest::prelude::*;

use crate::support;
use proptest::sample::select;

const BODY: &str = "First\nXOXO\nXOXO\nOXOX\n#TOX\nr1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X\n";

fn read(bytes: impl AsRef<[u8]>, mode: Mode) -> Result<Vec<Puzzle>, ReadError> {
    Reader::with_mode(bytes.as_ref(), mode).collect()
}

fn first_case() -> Puzzle {
    format!("4 3 M\n{BODY}").parse().unwrap()
}

#[test]
fn headers_may_be_squeezed_and_follow_a_heading_with_numbers() {
    for heading in ["", "Sample Input 1\n", "Test 1 ", "UVa 11213\n", "Normal\n", "Level 10x "] {
        for header in ["4 3 M", "43M", "43 M", "4 3m"] {
            let text = format!("{heading}{header}\n{BODY}");
            assert_eq!(read(&text, Mode::Forgiving), Ok(vec![first_case()]), "{text}");
        }
    }
}

#[test]
fn a_heading_that_ends_in_the_size_is_no_part_of_a_squeezed_header() {
    assert_eq!(format!("Test 4 43M\n{BODY}").parse(), Ok(first_case()));
}

#[test]
fn a_damaged_first_case_is_never_skipped() {
    for header in
        ["4 M", "4 3", "4x 3 M", "four 3 M", "#4 3 M", "Input 4 3", "Input\n4 3 Q", "403M", ""]
    {
        for line_end in ["\n", " "] {
            let text = format!("{header}\n{BODY}4 3 M\n{BODY}").replace('\n', line_end);
            assert!(Reader::new(text.as_bytes()).next().unwrap().is_err(), "{text}");
        }
    }
}

#[test]
fn a_fence_before_the_name_is_skipped() {
    assert_eq!(format!("4 3 M\n```\n```text\n{BODY}").parse(), Ok(first_case()));
}

#[test]
fn faults_are_named_on_their_line() {
    for (from, to, line, cause) in [
        ("First\n", "", 6, "is the name missing"),
        ("First", "First try", 2, "cannot have spaces"),
        ("OXOX", "O X O", 5, "row has 3 blocks"),
        ("OXOX", "O X O X X", 5, "row has 5 blocks"),
        ("OXOX", "OXOX\nOXOX", 7, "more than 4 rows"),
        ("c4 X", "c4 X X", 7, "13 steps"),
        ("c4", "r0", 7, "no row 0"),
        ("c4", "c+4", 7, "expected a lane"),
    ] {
        let error = format!("4 3 M\n{}", BODY.replace(from, to)).parse::<Puzzle>().unwrap_err();
        assert!(error.position().line() == line && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn strict_reading_names_the_line_of_the_first_breach() {
    let valid = format!("4 3 M\n{BODY}0\n");
    assert!(read(&valid, Mode::Strict).is_ok());
    for (from, to, line) in [
        ("4 3 M", "43M", 1),
        ("4 3 M", "3 3 M", 1),
        ("4 3 M", "4 2 M", 1),
        ("4 3 M", "4 16 M", 1),
        ("4 3 M", "4 3 m", 1),
        ("First", &"n".repeat(101), 2),
        ("OXOX", "oxox", 5),
        ("OXOX", "O X O X", 5),
        ("r2", "R2", 7),
        ("c4 X", "c4 X ", 7),
        ("\n0\n", "\n", 7),
        ("\n0\n", "\n0\n0\n", 9),
    ] {
        let error = read(valid.replace(from, to), Mode::Strict).unwrap_err();
        assert_eq!(error.position().line(), line, "{to}: {error}");
    }
    let cases = |count| read(format!("4 3 M\n{BODY}").repeat(count) + "0\n", Mode::Strict);
    assert!(cases(50).is_ok());
    assert_eq!(cases(51).unwrap_err().position().line(), 351);
}

fn puzzle(name: &'static str) -> impl Strategy<Value = Puzzle> {
    let square = |size| support::board(std::array::from_fn(|x| if x < size { size } else { 0 }));
    let board = (1..=6_usize).prop_flat_map(square);
    (board, support::hand(), support::ladder(), 0..40_usize, name).prop_map(
        |(board, hand, ladder, target, name)| {
            Puzzle::new(Position::new(board, hand), ladder, target).with_name(name)
        },
    )
}

proptest! {
    #![proptest_config(support::seeded())]

    #[test]
    fn writing_then_reading_is_lossless(
        puzzles in prop::collection::vec(puzzle("[!-~é\u{1b}漢]{1,12}|0|XOXO|r1|```|a,b"), 1..4),
    ) {
        let text: String = puzzles.iter().map(|puzzle| puzzle.to_text().unwrap()).collect();
        prop_assert_eq!(read(text + CLOSING_LINE, Mode::Forgiving), Ok(puzzles));
    }

    #[test]
    fn no_mix_of_untidy_forms_changes_a_case(
        puzzles in prop::collection::vec(puzzle("[A-Z][a-z]é[!-~]{0,6}|[0-9]{1,3}"), 1..4),
        heading in select(vec!["", "Sample Input\n", "Sample Input ", "```text\n", "# Entrée 1\n"]),
        space in select(vec![" ", "\t", "\u{a0}", "  "]),
        line_end in select(vec!["\n", "\r\n", "\r", " ", "\n\n  ", "\n```\n"]),
        ending in select(vec!["", "0", "0\n\x1A", "\0\0", "0\nSample Output"]),
        (lower, spaced, squeezed) in any::<(bool, bool, bool)>(),
        encoding in 0..4,
    ) {
        let mut text = heading.to_owned();
        for puzzle in &puzzles {
            for (index, line) in puzzle.to_text().unwrap().lines().enumerate() {
                let line = match index {
                    0 if squeezed => line.replace(' ', ""),
                    2.. if spaced && !line.contains(' ') => line.replace("", " ").trim().to_owned(),
                    _ => line.to_owned(),
                };
                let line = if lower && index != 1 { line.to_lowercase() } else { line };
                text += &(line.replace(' ', space) + line_end);
            }
        }
        text += ending;
        let bytes = match encoding {
            0 => text.into_bytes(),
            1 => format!("\u{FEFF}{text}").into_bytes(),
            2 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => [b"Entr\xE9e\n", text.as_bytes()].concat(),
        };
        prop_assert_eq!(read(bytes, Mode::Forgiving), Ok(puzzles));
    }

    #[test]
    fn indenting_changes_neither_a_puzzle_nor_a_fault(
        puzzles in prop::collection::vec(puzzle("[!-~]{1,4}|```"), 3),
        slip in select(vec!["", " ", "\n", "\r", "0", "7", "X", " X", "+", ",", "."]),
        place: prop::sample::Index,
    ) {
        let mut text: String = puzzles.iter().map(|puzzle| puzzle.to_text().unwrap()).collect();
        text.insert_str(place.index(text.len()), slip);
        let read = |text: &str| -> Vec<_> {
            let fault = |error: ReadError| (error.position().line(), error.diagnostic().message().to_owned());
            Reader::new(text.as_bytes()).map(|puzzle| puzzle.map_err(fault)).collect()
        };
        prop_assert_eq!(read(&text), read(&text.replace('\n', "\n ")));
    }

    #[test]
    fn arbitrary_bytes_never_panic_or_reach_a_message_raw(
        start in "(2 1 M\n(A\n(XO\nOX\n)?)?|advance\n1 5\n)?",
        rest: Vec<u8>,
    ) {
        for mode in [Mode::Forgiving, Mode::Strict] {
            if let Err(error) = read([start.as_bytes(), &rest].concat(), mode) {
                prop_assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
}
