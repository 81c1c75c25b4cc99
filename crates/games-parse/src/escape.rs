//! Putting the input's text into messages.

use std::borrow::Cow;

const QUOTED_CHARS: usize = 24;

/// Spells out the characters that a terminal would obey and not show, as in `\u{1b}`.
///
/// ```
/// assert_eq!(games_parse::escape("\x1b[2Jé"), r"\u{1b}[2Jé");
/// ```
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        if is_hidden(c) {
            shown.extend(c.escape_unicode());
        } else {
            shown.push(c);
        }
    }
    Cow::Owned(shown)
}

/// Whether [`escape`] spells `c` out: a control character, a mark that reorders text, or one that
/// XML forbids.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(c, '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// `text`, or if it has more than `most` characters, that many and `...`.
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    text.char_indices()
        .nth(most)
        .map_or(text.into(), |(cut, _)| format!("{}...", &text[..cut]).into())
}

/// The start of `text`, escaped and in backquotes.
pub fn quote(text: &str) -> String {
    format!("`{}`", escape(&shorten(text, QUOTED_CHARS)))
}

/// A number with its noun: `1 block`, `3 blocks`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
