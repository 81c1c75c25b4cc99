//! Skipping the text above the data.
//!
//! A line that starts with a number is data, so a damaged first header is read as one and refused.
//! Within a line, data starts where the grammar sees a whole header. Text that holds parts of a
//! case is no heading: to skip it would lose that case.

use std::io::Read;

use crate::limits::HEADING_BYTES;
use crate::{Error, ErrorKind, Gap, Grammar, Span, Token, Tokens, lookalike};

/// How many tokens a grammar may look at to know a header.
pub(crate) const HEADER_TOKENS: usize = 6;

/// What an input has past any heading.
pub(crate) enum Opening<Case> {
    Blank,
    /// The first token of the data.
    Data(Token),
    /// The whole input was one case without a header, which starts here.
    Headless(Case, Span),
}

impl Tokens<dyn Read + '_> {
    pub(crate) fn skip_heading<G: Grammar>(
        &mut self,
        grammar: &mut G,
    ) -> Result<Opening<G::Case>, Error> {
        let with_header_help =
            |error: Error| error.with_help(format!("a case starts with {}", G::HEADER));
        let mut heading: Vec<Token> = Vec::new();
        let first = loop {
            let Some(token) = self.read(Gap::Line, "a header")? else { break None };
            if token.starts_line && token.starts_like_number() {
                break Some(token);
            }
            if G::starts_case(&token, &self.peek(HEADER_TOKENS - 1)) {
                break Some(token);
            }
            let span = heading.first().unwrap_or(&token).span().through(token.span());
            heading.push(token);
            if let Some(error) = lookalike::parameters(&heading) {
                return Err(self.locate(heading[0].span(), error));
            }
            if G::ends_like_data(&heading) {
                let error = Error::syntax("the first case has no readable header");
                return Err(self.locate(span, with_header_help(error)));
            }
            if span.end_offset - span.start.offset > HEADING_BYTES {
                let error =
                    Error::new(ErrorKind::Limit, "no case starts in the first 16 KiB of text");
                return Err(self.locate(span, with_header_help(error)));
            }
        };
        if let (Some(start), Some(end)) = (heading.first(), heading.last()) {
            let span = start.span().through(end.span());
            if let Some(case) = grammar.read_headless(self, &heading, first.as_ref()) {
                return Ok(Opening::Headless(case?, start.span()));
            }
            if first.is_none() {
                let error = Error::new(ErrorKind::Empty, "the input has text but no case");
                return Err(self.locate(span, with_header_help(error)));
            }
            self.warn(span, "skipped a heading");
        }
        Ok(first.map_or(Opening::Blank, Opening::Data))
    }
}
