//! The errors for an input that is not text, or is easily given to the wrong command.

use crate::{Error, Token};

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// For `text` that has bytes which could not be decoded, unless it has none.
pub(crate) fn other_encoding(text: &str) -> Option<Error> {
    let error = || Error::syntax("these bytes are not UTF-8").with_help(SAVE_AS_UTF8);
    text.contains(char::REPLACEMENT_CHARACTER).then(error)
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
