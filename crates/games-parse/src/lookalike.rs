//! The errors for an input that is not text, or is easily given to the wrong command.

use crate::{Error, Token};

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// For `text` that is not in the encoding that its file starts in, unless it is.
pub(crate) fn other_encoding(text: &str, is_utf16: bool) -> Option<Error> {
    // Read as UTF-16, each two letters of UTF-8 make one character, and a line end is inside one.
    let hides_line_end = |c: char| {
        u16::try_from(c).is_ok_and(|unit| unit > 0xFF && unit.to_le_bytes().contains(&b'\n'))
    };
    let is_paired =
        |c: char| u16::try_from(c).is_ok_and(|unit| unit > 0xFF && unit.to_le_bytes().is_ascii());
    let is_undecoded = text.contains(char::REPLACEMENT_CHARACTER);
    let error = match is_utf16 {
        true if is_undecoded
            || text.chars().all(is_paired)
                && text.chars().filter(|&c| hides_line_end(c)).count() > 1 =>
        {
            Error::syntax("the file starts as UTF-16, and goes on in another encoding").with_help(
                "`>>` or `copy` may have joined two files; save both as UTF-8, and join them again",
            )
        }
        false if is_undecoded => Error::syntax("these bytes are not UTF-8").with_help(SAVE_AS_UTF8),
        _ => return None,
    };
    Some(error.of_encoding())
}

/// For an input that has a NUL or a Ctrl-Z within it, and this `start`.
pub(crate) fn binary(start: &str) -> Error {
    if start.starts_with("NES\x1A") {
        Error::syntax("this is an NES cartridge image")
            .with_help("`games flipull extract` and `seeds` read it")
    } else if start.starts_with("PK\x03\x04") {
        Error::syntax("this is an archive").with_help("unpack it first")
    } else {
        Error::syntax("a NUL or Ctrl-Z stands in the text")
            .with_help(format!("if it is UTF-16 or UTF-32, {SAVE_AS_UTF8}"))
    }
}

/// For a `heading` that ends as a statement of Essence Prime begins, unless it does not.
pub(crate) fn parameters(heading: &[Token]) -> Option<Error> {
    let [.., letting, _, be] = heading else { return None };
    let error =
        || Error::syntax("this is a Plotting instance").with_help("`games plotting` reads it");
    (letting.starts_line() && letting.text() == "letting" && ["be", "=", ":"].contains(&be.text()))
        .then(error)
}
