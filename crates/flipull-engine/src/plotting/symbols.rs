//! The symbols of Essence Prime: words, numbers and single marks. `$` starts a comment.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::RangeInclusive;

use games_parse::{Error, ErrorKind, Gap, Span, Token, Tokens, quote};

/// Far more than any instance or solution has, so that endless input fails at once.
const MOST_BYTES: u64 = 2 << 20;

pub(super) struct Symbols<'a> {
    pub(super) tokens: &'a mut Tokens<dyn Read + 'a>,
    /// The next symbol, and the rest of its token.
    ahead: VecDeque<Token>,
}

impl<'a> Symbols<'a> {
    /// At the first symbol, which must exist.
    pub(super) fn new(tokens: &'a mut Tokens<dyn Read + 'a>) -> Result<Self, Error> {
        let mut symbols = Self { tokens, ahead: VecDeque::new() };
        symbols.advance()?;
        let is_empty = symbols.ahead.is_empty();
        if is_empty { Err(Error::new(ErrorKind::Empty, "the input is empty")) } else { Ok(symbols) }
    }

    pub(super) fn peek(&self) -> Option<&Token> {
        self.ahead.front()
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
        while let Some(symbol) = self.peek()
            && !texts.iter().any(|text| self.is_at(text))
        {
            self.tokens.check_decoded(symbol)?;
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

    /// Passes a parameter's `name`, any domain after it, and `be` or `=`.
    pub(super) fn pass_name(&mut self, name: &str, is_known: bool) -> Result<(), Error> {
        if is_known {
            let error = Error::syntax(format!("`{name}` is given twice"));
            return Err(self.locate(error.with_help("a file holds one instance, or one plan")));
        }
        self.advance()?;
        if self.take(":")? {
            self.skip_to(&["be", "=", "letting"])?;
        }
        if self.take("=")? { Ok(()) } else { self.expect("be") }
    }

    /// `[a, b, c]`, perhaps with an index domain: `[a, b; int(1..2)]`. `item` gets the number so far.
    pub(super) fn list<T>(
        &mut self,
        item: impl Fn(&mut Self, usize) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.expect("[")?;
        let mut items = Vec::new();
        while (items.is_empty() || self.take(",")?) && !self.is_at("]") && !self.is_at(";") {
            items.push(item(self, items.len())?);
        }
        if self.take(";")? {
            self.skip_to(&["]", "[", "letting"])?;
        }
        if self.take("]")? { Ok(items) } else { Err(self.unexpected("`,` or `]`")) }
    }

    pub(super) fn peek_number(&self, what: &str, range: RangeInclusive<u32>) -> Result<u32, Error> {
        let symbol = self.peek().ok_or_else(|| self.unexpected(what))?;
        let range = *range.start() as usize..=*range.end() as usize;
        Ok(self.tokens.count(symbol, what, range)? as u32)
    }

    pub(super) fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Result<u32, Error> {
        let number = self.peek_number(what, range)?;
        self.advance().map(|()| number)
    }

    pub(super) fn advance(&mut self) -> Result<(), Error> {
        self.ahead.pop_front();
        let mut is_in_comment = false;
        while self.peek().is_none_or(|symbol| symbol.text() == "$") {
            is_in_comment |= !self.ahead.is_empty();
            self.ahead.clear();
            let Some(token) = self.tokens.read(Gap::Space, "")? else { break };
            if token.span().start().offset() + token.text().len() as u64 > MOST_BYTES {
                let error = Error::new(ErrorKind::Limit, "the file is far too long: over 2 MiB");
                return Err(self.tokens.locate(self.tokens.here(), error));
            }
            is_in_comment &= !token.starts_line();
            if !is_in_comment {
                self.ahead.extend(token.pieces(symbol_length));
            }
        }
        Ok(())
    }
}

fn symbol_length(text: &str) -> usize {
    let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    text.ceil_char_boundary(word.max(1))
}
