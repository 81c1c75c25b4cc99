//! What every file of cases has: perhaps a heading, the cases, perhaps a closing line.

use std::io::Read;

use crate::{Diagnostic, Error, ErrorKind, Gap, Mode, Span, Token, Tokens};

/// The format of one case.
pub trait Grammar: Default {
    /// What a case is read into.
    type Case;

    /// What a case starts with, for messages.
    const HEADER: &str;

    /// Whether the data starts at `first`, amid a heading. `ahead` is the next five tokens, or as
    /// many as there are.
    fn starts_case(first: &Token, ahead: &[Token]) -> bool;

    /// Whether the last tokens of `heading` look like the inside of a case.
    fn ends_like_data(heading: &[Token]) -> bool;

    /// A fast path for large files. It may take the next case if that is tidy and wholly in the text
    /// that is decoded, and must give what [`Grammar::read_case`] would.
    #[doc(hidden)]
    fn take_tidy_case<R: Read>(&mut self, _tokens: &mut Tokens<R>) -> Option<Self::Case> {
        None
    }

    /// Reads the case that starts with `first`, or the closing line, for which it returns `None`.
    ///
    /// # Errors
    /// If the text is neither.
    fn read_case<R: Read>(
        &mut self,
        tokens: &mut Tokens<R>,
        first: Token,
    ) -> Result<Option<Self::Case>, Error>;
}

/// The cases of one file, read as they are asked for. An error is the last item.
#[derive(Debug)]
pub struct Cases<R, G> {
    tokens: Tokens<R>,
    grammar: G,
    count: u64,
    last_start: Option<Span>,
    finished: bool,
}

impl<R: Read, G: Grammar> Cases<R, G> {
    /// Reads `source`.
    pub fn new(source: R, mode: Mode) -> Self {
        let tokens = Tokens::new(source, mode);
        Self { tokens, grammar: G::default(), count: 0, last_start: None, finished: false }
    }

    /// Takes the warnings about text skipped so far.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.tokens.warnings)
    }

    /// Places `error` at the start of the last case read.
    pub fn locate_last(&self, error: Error) -> Error {
        self.tokens.locate(self.last_start.unwrap_or(self.tokens.here()), error)
    }

    /// Reads an input that must hold exactly one case.
    ///
    /// # Errors
    /// If it is unreadable, or holds no case or more than one.
    pub fn only(mut self) -> Result<G::Case, Error> {
        let error = match (self.next().transpose()?, self.next().transpose()?) {
            (Some(case), None) => return Ok(case),
            (Some(_), Some(_)) => Error::syntax("the input has more than one case"),
            (None, _) => Error::new(ErrorKind::Empty, "the input has no case"),
        };
        Err(self.locate_last(error))
    }

    fn read_next(&mut self) -> Result<Option<G::Case>, Error> {
        let tokens = &mut self.tokens;
        let strict = tokens.mode.is_strict();
        tokens.case = None;
        let first = if self.count == 0 && !strict {
            tokens.skip_heading::<G>()?
        } else {
            tokens.read(Gap::Line, "a header or the closing line")?
        };
        let Some(first) = first else {
            return match self.count {
                0 => Err(Error::new(ErrorKind::Empty, "the input is empty")),
                _ if strict => Err(tokens.truncated("the closing line")),
                _ => Ok(None),
            };
        };
        self.count += 1;
        self.last_start = Some(first.span());
        tokens.case = Some(self.count);
        let case = self.grammar.read_case(tokens, first)?;
        if case.is_none() {
            tokens.case = None;
            self.close()?;
        }
        Ok(case)
    }

    /// Looks at what follows the closing line.
    fn close(&mut self) -> Result<(), Error> {
        let tokens = &mut self.tokens;
        if tokens.mode.is_strict() {
            return tokens.expect_end();
        }
        if tokens.mode == Mode::Interactive {
            return Ok(());
        }
        let span = match tokens.read(Gap::Line, "") {
            Ok(None) => return Ok(()),
            Ok(Some(token)) => token.span(),
            Err(error) if error.kind() == ErrorKind::Syntax => Span::at(error.position()),
            Err(error) => return Err(error),
        };
        tokens.warn(span, "ignored the text after the closing line");
        Ok(())
    }
}

impl<R: Read, G: Grammar> Iterator for Cases<R, G> {
    type Item = Result<G::Case, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        if self.count > 0 && !self.tokens.mode.is_strict() {
            let start = self.tokens.here();
            if let Some(case) = self.grammar.take_tidy_case(&mut self.tokens) {
                (self.count, self.last_start) = (self.count + 1, Some(start));
                self.tokens.case = Some(self.count);
                return Some(Ok(case));
            }
        }
        let next = self.read_next().transpose();
        self.finished = !matches!(next, Some(Ok(_)));
        next
    }
}
