/// How much a reader forgives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Accepts whatever is unambiguous: UTF-16, any spacing and case, headings and fences.
    #[default]
    Forgiving,
    /// Like `Forgiving`, for a keyboard or a pipe: nothing is waited for after the closing line.
    Interactive,
    /// Accepts exactly the statement's layout and limits, with LF line ends.
    Strict,
    /// Like `Strict`, but a line may also end in CRLF.
    StrictCrlf,
}

impl Mode {
    /// Whether the statement's layout and limits are enforced.
    #[inline]
    pub fn is_strict(self) -> bool {
        matches!(self, Self::Strict | Self::StrictCrlf)
    }

    /// The letter `c` in upper case. A strict mode leaves it as it is, for the caller to refuse.
    #[inline]
    pub fn fold_case(self, c: char) -> char {
        if self.is_strict() { c } else { c.to_ascii_uppercase() }
    }
}
