//! The fields that more than one format has: counts, and rows of one-character cells.

use std::io::Read;
use std::ops::RangeInclusive;

use crate::{Error, ErrorKind, Gap, Span, Token, Tokens, quote};

/// The most cells that a spaced row is searched for past its length.
const SURPLUS_CELLS: usize = 3;

impl<R: Read + ?Sized> Tokens<R> {
    /// The value of `token`, which must be a whole number in `range`. `what` names it.
    ///
    /// # Errors
    /// If it is no number or out of range, or has a leading zero in a strict mode.
    pub fn count(
        &self,
        token: &Token,
        what: &str,
        range: RangeInclusive<usize>,
    ) -> Result<usize, Error> {
        let (text, least, most) = (token.text(), *range.start(), *range.end());
        let value = token.number().map(|value| usize::try_from(value).unwrap_or(usize::MAX));
        let limit = |rule: String| Error::new(ErrorKind::Limit, format!("{what} {rule}"));
        let negative =
            || token.split(1).is_some_and(|(s, n)| s.text == "-" && n.number().is_some());
        let error = match value {
            Some(_) if self.mode.is_strict() && text.len() > 1 && text.starts_with('0') => {
                Error::new(ErrorKind::Layout, format!("{what} has a leading zero"))
            }
            Some(value) if range.contains(&value) => return Ok(value),
            Some(value) if value > most => {
                limit(format!("is {}, over the limit of {most}", quote(text)))
            }
            None if !negative() => Error::syntax(format!("expected {what}, found {}", quote(text))),
            _ if least == 1 => limit(format!("must be positive, not {}", quote(text))),
            _ => limit(format!("must be at least {least}, not {}", quote(text))),
        };
        Err(self.locate(token.span(), error))
    }

    /// The cells of the row that starts with `first`, and where they stand. A forgiving mode also
    /// takes single cells with blanks between, on one line. The caller checks that the row has
    /// `length` cells. `cell` is given each character and its place.
    ///
    /// # Errors
    /// The error of `cell`, placed at the character that it refused.
    pub fn row<T>(
        &mut self,
        first: &Token,
        length: usize,
        cell: impl Fn(char, Span) -> Result<T, Error>,
    ) -> Result<(Vec<T>, Span), Error> {
        let mut cells = Vec::with_capacity(first.text.len());
        let mut span = first.span();
        self.push_cells(first, &cell, &mut cells)?;
        if cells.len() > 1 || length == 1 || self.mode.is_strict() {
            return Ok((cells, span));
        }
        while cells.len() < length && self.peek_line(1).first().is_some_and(Token::is_one_char) {
            let token = self.require(Gap::Space, "a cell")?;
            self.push_cells(&token, &cell, &mut cells)?;
            span = span.through(token.span());
        }
        // A few more cells that end the row's own line belong to it, not to the next row.
        let rest = self.peek_line(length.min(SURPLUS_CELLS + 1));
        let is_cell = |token: &Token| {
            token.is_one_char() && token.text.chars().all(|c| cell(c, token.span()).is_ok())
        };
        if first.starts_line
            && rest.len() < length.min(SURPLUS_CELLS + 1)
            && rest.iter().all(is_cell)
        {
            for token in &rest {
                self.push_cells(token, &cell, &mut cells)?;
                span = span.through(token.span());
            }
        }
        Ok((cells, span))
    }

    fn push_cells<T>(
        &self,
        token: &Token,
        cell: &impl Fn(char, Span) -> Result<T, Error>,
        cells: &mut Vec<T>,
    ) -> Result<(), Error> {
        for (c, place) in token.placed_chars() {
            cells.push(cell(c, place).map_err(|error| self.locate(place, error))?);
        }
        Ok(())
    }
}
