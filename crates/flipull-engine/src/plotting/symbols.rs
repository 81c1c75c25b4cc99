//! The symbols of Essence Prime: words, numbers and single marks. `$` starts a comment.

use std::io::Read;

use games_parse::{Error, ErrorKind, Gap, Span, Token, Tokens, quote};

/// Far more than any instance has, so that endless input fails at once.
const MOST_WORDS: usize = 10_000;

pub(super) struct Symbols<'a> {
    pub(super) tokens: &'a mut Tokens<dyn Read + 'a>,
    /// The next symbol, and the rest of its token.
    next: Option<Token>,
    rest: Option<Token>,
    words: usize,
}

impl<'a> Symbols<'a> {
    pub(super) fn new(tokens: &'a mut Tokens<dyn Read + 'a>) -> Result<Self, Error> {
        let mut symbols = Self { tokens, next: None, rest: None, words: 0 };
        symbols.advance()?;
        Ok(symbols)
    }

    pub(super) fn peek(&self) -> Option<&Token> {
        self.next.as_ref()
    }

    /// Whether the next symbol is `text`, in either letter case.
    pub(super) fn is_at(&self, text: &str) -> bool {
        self.peek().is_some_and(|symbol| symbol.text().eq_ignore_ascii_case(text))
    }

    /// Passes the next symbol if it is `text`.
    pub(super) fn take(&mut self, text: &str) -> Result<bool, Error> {
        let is_there = self.is_at(text);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.take(text)? { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    /// Passes symbols up to the first of `texts`, or to the end.
    pub(super) fn skip_to(&mut self, texts: &[&str]) -> Result<(), Error> {
        while self.peek().is_some() && !texts.iter().any(|text| self.is_at(text)) {
            self.advance()?;
        }
        Ok(())
    }

    /// Where the next symbol stands.
    pub(super) fn place(&self) -> Span {
        self.peek().map_or(self.tokens.here(), Token::span)
    }

    /// Places `error` at the next symbol.
    pub(super) fn locate(&self, error: Error) -> Error {
        self.tokens.locate(self.place(), error)
    }

    /// The error for a next symbol that is not `what`.
    pub(super) fn unexpected(&self, what: &str) -> Error {
        match self.peek() {
            Some(found) => self
                .locate(Error::syntax(format!("expected {what}, found {}", quote(found.text())))),
            None => self.tokens.truncated(what),
        }
    }

    pub(super) fn advance(&mut self) -> Result<(), Error> {
        let mut token = self.read()?;
        while token.as_ref().is_some_and(|token| token.text().starts_with('$')) {
            token = self.read()?;
            while token.as_ref().is_some_and(|token| !token.starts_line()) {
                token = self.read()?;
            }
        }
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let split = token.as_ref().and_then(|token| {
            let first = token.text().chars().next()?;
            token.split(if is_in_word(first) {
                token.text().find(|c| !is_in_word(c))?
            } else {
                first.len_utf8()
            })
        });
        (self.next, self.rest) =
            split.map_or((token, None), |(symbol, rest)| (Some(symbol), Some(rest)));
        Ok(())
    }

    fn read(&mut self) -> Result<Option<Token>, Error> {
        self.words += 1;
        if self.words > MOST_WORDS {
            let error = Error::new(ErrorKind::Limit, "the file is far too long for an instance");
            return Err(self.tokens.locate(self.tokens.here(), error));
        }
        self.rest.take().map_or_else(|| self.tokens.read(Gap::Space, ""), |rest| Ok(Some(rest)))
    }
}
