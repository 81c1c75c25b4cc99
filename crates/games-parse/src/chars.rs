//! The characters that stand between tokens.

#[inline]
pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Unicode white space, and the invisible separators that web pages and `cat` leave behind.
#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}')
}

/// NUL and Ctrl-Z, which old systems append to a file. After UTF-16, two of the latter make one character.
#[inline]
pub(crate) fn is_padding(c: char) -> bool {
    matches!(c, '\0' | '\x1A' | '\u{1A1A}')
}

#[inline]
pub(crate) fn ends_token(c: char) -> bool {
    is_blank(c) || is_padding(c)
}
