//! Reading games: what is forgiven, what is refused, and what the strict modes add.

use colorville_engine::{CLOSING_LINE, Dealer, Game, Mode, ReadError, ReadErrorKind, Reader};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

fn read(bytes: impl AsRef<[u8]>, mode: Mode) -> Result<Vec<Game>, ReadError> {
    Reader::with_mode(bytes.as_ref(), mode).collect()
}

#[test]
fn headings_may_hold_numbers() {
    for heading in ["Sample Input 1\n", "Test 2 ", "POJ 1576, part A\n", "Saved 2000 10 24 by me\n"]
    {
        let games = read(format!("{heading}2 3 1\nRGB\nB\n"), Mode::Forgiving);
        assert_eq!(games, Ok(vec!["2 3 1 RGB B".parse().unwrap()]), "{heading}");
    }
}

#[test]
fn a_damaged_first_game_is_never_skipped() {
    for header in ["2 3", "2x 3 1", "two 3 1", "#2 3 1", "Input 2 3", "Input -2 3 1", "Input\n2 3"]
    {
        for separator in ["\n", " "] {
            let text = [header, "RGB", "B", "1 1 1", "R", "R"].join(separator);
            let first = Reader::new(text.as_bytes()).next().unwrap();
            assert!(first.is_err(), "{text:?}");
        }
    }
    assert!(read("RGB\nB\n1 1 1\nR\nR\n", Mode::Forgiving).is_err());
}

#[test]
fn only_text_beyond_the_closing_line_is_warned_of() {
    for (closing, warnings) in [("0", 0), ("0 -5 x\n", 0), ("0 0 0\n1 1 1 R R", 1), ("0\x1A1", 1)] {
        let text = format!("1 1 1 R R\n{closing}");
        let mut reader = Reader::new(text.as_bytes());
        assert_eq!(reader.by_ref().map(Result::unwrap).count(), 1);
        assert_eq!(reader.take_warnings().len(), warnings, "{closing:?}");
    }
}

#[test]
fn the_largest_game_is_read_and_played() {
    let text =
        format!("1000 1000000 10000000\n{}\n{}", "A".repeat(1_000_000), "A\n".repeat(10_000_000));
    let outcome = text.parse::<Game>().unwrap().outcome();
    assert_eq!(outcome.to_string(), "No player won after 10000000 cards.");
    for header in ["1001 1 1", "1 1000001 1", "1 1 10000001"] {
        assert_eq!(header.parse::<Game>().unwrap_err().kind(), ReadErrorKind::Limit);
    }
}

#[test]
fn strict_reading_names_the_line_of_the_first_breach() {
    assert!(read("1 2 1\nRG\nR\n0 -6 9\n", Mode::Strict).is_ok());
    for (text, line) in [
        ("5 2 1\nRG\nR\n0 0 0\n", 1),
        ("1 80 1\n", 1),
        ("1 2 201\n", 1),
        ("01 2 1\nRG\nR\n0 0 0\n", 1),
        ("1 2 1\nrg\nR\n0 0 0\n", 2),
        ("1 2 1\nR G\nR\n0 0 0\n", 2),
        ("1 2 2\nRG\nR,G\n0 0 0\n", 3),
        ("1 2 1\nRG\nR\n", 3),
        ("1 2 1\nRG\nR\n0\n", 4),
        ("1 2 1\nRG\nR\n0 0 0", 4),
        ("1 2 1\nRG\nR\n0 0 0\n\n", 5),
        ("0 0 0\n", 1),
    ] {
        assert_eq!(read(text, Mode::Strict).unwrap_err().position().line(), line, "{text:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn writing_then_reading_is_lossless(seed: u64, mode in select(vec![Mode::Forgiving, Mode::Strict])) {
        let games: Vec<Game> = Dealer::new(seed).take(5).collect();
        let text = games.iter().map(Game::to_string).collect::<String>() + CLOSING_LINE;
        prop_assert_eq!(read(text, mode), Ok(games));
    }

    #[test]
    fn no_mix_of_untidy_forms_changes_a_game(
        seed: u64,
        heading in select(vec!["", "Sample Input\n", "Entrée 1: ", "```text\n", "# Case 1\n"]),
        space in select(vec![" ", "\t", "\u{a0}", "  "]),
        line_end in select(vec!["\n", "\r\n", "\r", " ", "\n\n  ", "\u{2028}", "\n```\n"]),
        comma in prop::option::of(select(vec![",", ", ", " ,\n"])),
        ending in select(vec!["", "0", "0 0 0\n\x1A", "\0\0", "0 6 0\nSample Output"]),
        (lower, spaced, utf16) in any::<(bool, bool, bool)>(),
    ) {
        let games: Vec<Game> = Dealer::new(seed).take(5).collect();
        let mut text = heading.to_owned();
        for game in &games {
            let squares: Vec<_> = game.board().colors().map(|color| color.to_string()).collect();
            let cards: Vec<_> = game.deck().iter().map(ToString::to_string).collect();
            let header = [game.players(), squares.len(), cards.len()].map(|n| n.to_string());
            let board = squares.join(if spaced { space } else { "" });
            let lines = [header.join(space), board, cards.join(comma.unwrap_or(line_end))];
            text += &(lines.join(line_end) + line_end);
        }
        text += ending;
        let text = if lower { text.to_lowercase() } else { text };
        let bytes = match utf16 {
            true => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
            false => text.into_bytes(),
        };
        prop_assert_eq!(read(bytes, Mode::Forgiving), Ok(games));
    }

    #[test]
    fn arbitrary_bytes_never_panic_or_reach_a_message_raw(start in "(2 3 2\n(RGB\n)?)?", rest: Vec<u8>) {
        for mode in [Mode::Forgiving, Mode::Strict] {
            if let Err(error) = read([start.as_bytes(), &rest].concat(), mode) {
                prop_assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
}

#[test]
fn a_card_is_read_as_it_is_displayed() {
    let card = |text: &str| text.parse::<colorville_engine::Card>().map(|card| card.to_string());
    assert_eq!((card("R"), card("gg")), (Ok("R".into()), Ok("GG".into())));
    assert!(["", "RG", "RRR", "1"].iter().all(|text| card(text).is_err()));
}
