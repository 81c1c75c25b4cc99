//! The tokenizer: encodings, places, limits and the strict layout.

use std::io::{self, Read};

use games_parse::{Error, ErrorKind, Gap, Mode, Tokens};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Hands out one byte a read, so that every character is cut in two somewhere.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// Each token as `text@line:column`.
fn read_all(source: impl Read, gap: Gap, mode: Mode) -> Result<Vec<String>, Error> {
    let mut tokens = Tokens::new(source, mode);
    std::iter::from_fn(|| tokens.read(gap, "a word").transpose())
        .map(|token| token.map(|token| format!("{}@{}", token.text(), token.span().start())))
        .collect()
}

fn words(source: impl Read) -> Result<Vec<String>, Error> {
    read_all(source, Gap::Space, Mode::Forgiving)
}

#[test]
fn every_line_end_counts_once() {
    let text = "a\nb\r\nc\rd\u{85}e\u{2028}\u{a0}é\tf";
    let expected = ["a@1:1", "b@2:1", "c@3:1", "d@4:1", "e@5:1", "é@6:2", "f@6:4"];
    assert_eq!(words(text.as_bytes()).unwrap(), expected);
}

#[test]
fn encodings_agree() {
    let text = "4 Zoë\u{1F600}\n x";
    let expected = words(text.as_bytes()).unwrap();
    let marked = format!("\u{FEFF}{text}");
    let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.into_bytes(), little, big] {
        assert_eq!(words(Trickle(&bytes)).unwrap(), expected);
    }
}

#[test]
fn an_error_at_bytes_that_are_not_utf8_says_so() {
    let mut tokens = Tokens::new(Trickle(b"x 4\xA03"), Mode::Forgiving);
    let [word, number] = [(); 2].map(|()| tokens.require(Gap::Space, "").unwrap());
    assert_eq!(tokens.check_decoded(&word), Ok(()));
    for error in [
        tokens.count(&number, "a size", 1..=6).unwrap_err(),
        tokens.check_decoded(&number).unwrap_err(),
    ] {
        assert_eq!(error.to_string(), "1:3: these bytes are not UTF-8; save the file as UTF-8");
    }
}

#[test]
fn utf32_and_utf16_without_its_mark_are_named() {
    for bytes in [&b"\xFF\xFE\0\x004\0\0\0"[..], b"4\0 \x003\0"] {
        let error = words(bytes).unwrap_err();
        assert!(error.to_string().ends_with("UTF-16 or UTF-32, save the file as UTF-8"), "{error}");
    }
}

#[test]
fn padding_may_only_trail() {
    assert_eq!(words(&b"ab\x1A\r\n\0\0"[..]).unwrap(), ["ab@1:1"]);
    assert_eq!(words(&b"ab\x1A c"[..]).unwrap_err().position().to_string(), "1:3");
}

#[test]
fn fences_are_skipped_but_never_hide_a_number() {
    let text = "```text\na ~~~ b\n```4";
    assert_eq!(words(text.as_bytes()).unwrap(), ["a@2:1", "b@2:7", "```4@3:1"]);
}

#[test]
fn one_comma_separates_items() {
    let items = read_all(&b"a,b , c,,d,"[..], Gap::Item, Mode::Forgiving).unwrap();
    assert_eq!(items, ["a@1:1", "b@1:3", "c@1:7", ",d@1:9"]);
}

#[test]
fn endless_input_is_refused() {
    for byte in [0, b' ', b'\n', b'x'] {
        assert_eq!(words(io::repeat(byte)).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert!(words(io::repeat(0xE9)).unwrap_err().to_string().contains("UTF-8"));
    let fences = "```\n".repeat(1 << 19);
    assert_eq!(words(fences.as_bytes()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn an_excerpt_is_a_short_window_without_control_characters() {
    let text = format!("{} \x1B[2J {}", "a".repeat(500), "b".repeat(500));
    let mut tokens = Tokens::new(text.as_bytes(), Mode::Forgiving);
    tokens.require(Gap::Space, "").unwrap();
    let token = tokens.require(Gap::Space, "").unwrap();
    let error = tokens.count(&token, "a size", 1..=6).unwrap_err();
    assert_eq!(error.to_string(), r"1:502: expected a size, found `\u{1b}[2J`");
    let excerpt = error.diagnostic().excerpt().unwrap();
    assert_eq!(excerpt.marked, r"\u{1b}[2J");
    assert!(excerpt.before.len() + excerpt.after.len() <= 80);
}

#[test]
fn strict_modes_name_the_first_breach() {
    let lines = |text: &[u8], mode| read_all(text, Gap::Line, mode).map_err(|e| e.to_string());
    assert!(lines(b"a\r\nb\n", Mode::StrictCrlf).is_ok());
    for (text, message) in [
        (&b"a\r\nb"[..], "1:2: expected a line end, found a carriage return (CRLF line ends)"),
        (b"a \nb", "1:2: expected a line end, found a space"),
        (b"a\n\nb", "2:1: expected a word, found a blank line"),
        (b"\ta", "1:1: expected a word, found a tab"),
        (b"a\n\xE9\n", "2:1: these bytes are not UTF-8; save the file as UTF-8"),
        (b"\xEF\xBB\xBFa", "1:1: expected a word, found a byte-order mark"),
    ] {
        assert_eq!(lines(text, Mode::Strict).unwrap_err(), message);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_size_of_reads_changes_nothing(bytes: Vec<u8>) {
        let place = |error: Error| (error.kind(), error.position());
        prop_assert_eq!(words(&bytes[..]).map_err(place), words(Trickle(&bytes)).map_err(place));
    }
}
