//! What every file of cases has: perhaps a heading, the cases, perhaps a closing line.

use std::io::Read;

use crate::heading::{HEADER_TOKENS, Opening};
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
    fn take_tidy_case(&mut self, _tokens: &mut Tokens<dyn Read + '_>) -> Option<Self::Case> {
        None
    }

    /// The case that `words` make without a header, if they look like one and so are no heading. They are
    /// all the text before `next`, which starts the data. Such a case fills its input, so a `next` is its fault.
    fn read_headless(
        &mut self,
        _tokens: &mut Tokens<dyn Read + '_>,
        _words: &[Token],
        _next: Option<&Token>,
    ) -> Option<Result<Self::Case, Error>> {
        None
    }

    /// Whether the case just read must be the only one. It is then held back until the input ends.
    fn is_whole_file(&self) -> bool {
        false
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
    refuses_later_cases: bool,
    /// A fault that [`Cases::next_whole`] found after the case that it gave.
    later_fault: Option<Error>,
}

impl<R: Read, G: Grammar> Cases<R, G> {
    /// A reader that forgives whatever is unambiguous.
    pub fn new(source: R) -> Self {
        Self::with_mode(source, Mode::Forgiving)
    }

    /// A reader that forgives as much as `mode` says.
    pub fn with_mode(source: R, mode: Mode) -> Self {
        let tokens = Tokens::new(source, mode);
        Self {
            tokens,
            grammar: G::default(),
            count: 0,
            last_start: None,
            finished: false,
            refuses_later_cases: false,
            later_fault: None,
        }
    }

    /// Makes a case after the closing line an error, as where two files are joined. A judge that skipped it
    /// would give a mark for less than was set.
    #[must_use]
    pub fn refusing_later_cases(self) -> Self {
        Self { refuses_later_cases: true, ..self }
    }

    /// The grammar, with what it has learnt from the cases so far.
    pub fn grammar(&self) -> &G {
        &self.grammar
    }

    /// Takes the warnings so far, such as those about skipped text.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.tokens.take_warnings()
    }

    /// Places `error` at the start of the last case read.
    pub fn locate_last(&self, error: Error) -> Error {
        let tokens: &Tokens<dyn Read> = &self.tokens;
        tokens.locate(self.last_start.unwrap_or(tokens.here()), error)
    }

    /// Checks that the last case really ended: a header, the closing line or nothing comes next.
    /// It waits for that text, and leaves it unread.
    ///
    /// # Errors
    /// If anything else comes next. The error is then the last item.
    #[inline]
    pub fn confirm_end(&mut self) -> Result<(), Error> {
        let tokens: &mut Tokens<dyn Read> = &mut self.tokens;
        if self.finished || tokens.number_is_next() {
            return Ok(());
        }
        self.next().transpose().map(drop)
    }

    /// The next case, once it is [confirmed](Cases::confirm_end) to end. One that runs on is an error.
    #[inline]
    pub fn next_whole(&mut self) -> Option<Result<G::Case, Error>> {
        let case = self.later_fault.take().map(Err).or_else(|| self.next())?;
        let number = self.count;
        match self.confirm_end() {
            Err(fault) if fault.diagnostic().case() == Some(number) => return Some(Err(fault)),
            end => self.later_fault = end.err(),
        }
        Some(case)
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
        let tokens: &mut Tokens<dyn Read> = &mut self.tokens;
        tokens.case = None;
        let first = if self.count == 0 && !tokens.mode.is_strict() {
            match tokens.skip_heading(&mut self.grammar)? {
                Opening::Data(first) => Some(first),
                Opening::Blank => None,
                Opening::Headless(case, start) => {
                    (self.finished, self.last_start) = (true, Some(start));
                    return Ok(Some(case));
                }
            }
        } else {
            tokens.read_opening(self.count == 0)?
        };
        let Some(first) = first else {
            return match self.count {
                0 => Err(Error::new(ErrorKind::Empty, "the input is empty")),
                _ => Ok(None),
            };
        };
        let start = first.span();
        (self.count, self.last_start) = (self.count + 1, Some(start));
        tokens.case = Some(self.count);
        let case = self.grammar.read_case(&mut self.tokens, first)?;
        let tokens: &mut Tokens<dyn Read> = &mut self.tokens;
        if case.is_none() {
            tokens.case = None;
            tokens.close::<G>(self.count > 1, self.refuses_later_cases)?;
        } else if self.grammar.is_whole_file() {
            self.read_next()?;
            (self.finished, self.last_start) = (true, Some(start));
            self.tokens.case = Some(1);
        }
        Ok(case)
    }
}

impl Tokens<dyn Read + '_> {
    /// Whether the next token starts like a number. It stays unread.
    fn number_is_next(&mut self) -> bool {
        matches!(
            self.scanner.ahead().as_bytes(),
            [b'\n', b'0'..=b'9', ..] | [b'\r', b'\n', b'0'..=b'9', ..]
        ) || self.peek(1).first().is_some_and(Token::starts_like_number)
    }

    /// The token that opens a later case or the closing line, or any case in a strict mode.
    fn read_opening(&mut self, is_first: bool) -> Result<Option<Token>, Error> {
        match self.read(Gap::Line, "a header or the closing line")? {
            None if !is_first && self.mode.is_strict() => Err(self.truncated("the closing line")),
            token => Ok(token),
        }
    }

    /// Looks at what follows the closing line.
    fn close<G: Grammar>(&mut self, has_cases: bool, refuses_cases: bool) -> Result<(), Error> {
        if self.mode.is_strict() {
            return self.expect_end();
        }
        if self.mode == Mode::Interactive {
            self.scanner.stop_reading();
        }
        let (span, first) = match self.read(Gap::Line, "") {
            Ok(None) => return Ok(()),
            Ok(Some(token)) => (token.span(), Some(token)),
            Err(error) if error.kind() == ErrorKind::Syntax => (Span::at(error.position()), None),
            Err(error) => return Err(error),
        };
        if !has_cases {
            let error = Error::syntax("text follows a closing line that has no case before it")
                .with_help(format!("a case starts with {}", G::HEADER));
            return Err(self.locate(span, error));
        }
        self.warn(span, "ignored the text after the closing line");
        let mut next = first.filter(|_| refuses_cases);
        while let Some(token) = next {
            if G::starts_case(&token, &self.peek(HEADER_TOKENS - 1)) {
                self.take_warnings();
                let error =
                    Error::syntax("a case follows the closing line, where programs stop reading")
                        .with_help(
                            "if two files were joined, take the first one's closing line out",
                        );
                return Err(self.locate(token.span(), error));
            }
            next = self.read(Gap::Line, "").ok().flatten();
        }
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
        self.finished |= !matches!(next, Some(Ok(_)));
        next
    }
}
