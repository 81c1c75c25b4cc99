//! The contest's output, read word by word: `Case I: NAME`, the number of fires, the steps.

use std::fmt;
use std::io::Read;

use games_parse::{Gap, Mode, Token, Tokens, counted, escape, quote};

use crate::{Cell, Step, Verdict};

/// What an answer says about a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// These steps win.
    Steps(Vec<Step>),
    /// `-1`: nothing wins.
    Unsolvable,
}

/// A contestant's or the jury's answers.
pub struct Answers<'a> {
    tokens: Box<Tokens<dyn Read + 'a>>,
    gap: Gap,
    /// The word that ended the last case's steps.
    held_over: Option<Token>,
}

impl<'a> Answers<'a> {
    /// A contestant's output, in which fences and padding count as text.
    pub fn of_contestant(source: impl Read + 'a) -> Self {
        Self { gap: Gap::Verbatim, ..Self::of_jury(source) }
    }

    /// The jury's answers.
    pub fn of_jury(source: impl Read + 'a) -> Self {
        let tokens = Box::new(Tokens::new(source, Mode::Forgiving));
        Self { tokens, gap: Gap::Line, held_over: None }
    }

    /// The answer to the case with this number and name.
    ///
    /// # Errors
    /// The verdict, if the text is no answer to that case.
    pub fn read(&mut self, number: usize, name: &str) -> Result<Claim, Verdict> {
        let title = format!("`Case {number}: {}`", escape(name));
        let word = self.word(Gap::Line, &title)?;
        if word.text() != "Case" {
            return Err(Verdict::Unreadable(unexpected(&word, &title)));
        }
        let (label, found) = (self.word(Gap::Line, &title)?, self.word(Gap::Verbatim, &title)?);
        if label.text() != format!("{number}:") {
            return Err(Verdict::Wrong(unexpected(&label, &title)));
        }
        if found.text() != name && found.text() != escape(name) {
            return Err(Verdict::Wrong(unexpected(&found, &title)));
        }

        let count = self.word(Gap::Line, "the number of fires")?;
        match (count.text(), whole_number(&count)) {
            ("-1", _) => Ok(Claim::Unsolvable),
            ("?", _) => Err(Verdict::Wrong("`?` is no answer: the search stopped".into())),
            (_, Some(fires)) => self.steps(fires).map(Claim::Steps),
            (_, None) => Err(Verdict::Unreadable(unexpected(&count, "the number of fires"))),
        }
    }

    /// Demands that nothing follows the last case.
    ///
    /// # Errors
    /// The verdict, if something does.
    pub fn finish(&mut self) -> Result<(), Verdict> {
        match self.next_word(Gap::Line)? {
            Some(extra) => {
                Err(Verdict::Unreadable(unexpected(&extra, "nothing after the last case")))
            }
            None => Ok(()),
        }
    }

    fn steps(&mut self, fires: usize) -> Result<Vec<Step>, Verdict> {
        // Every fire removes a block.
        if fires > Cell::all().count() {
            return Err(Verdict::Wrong(format!("no board lasts {fires} fires")));
        }
        let mut steps = Vec::new();
        while let Some(word) = self.next_word(Gap::Line)? {
            let number = whole_number(&word);
            if word.text() == "Case" || (number.is_none() && steps.len() == fires) {
                self.held_over = Some(word);
                break;
            }
            let number = number.ok_or_else(|| Verdict::Unreadable(unexpected(&word, "a step")))?;
            if steps.len() == fires {
                let message = format!("the count is {fires}, but more steps follow");
                return Err(Verdict::Unreadable(format!("line {}: {message}", line(&word))));
            }
            let step = u8::try_from(number).ok().and_then(|number| Step::new(number).ok());
            steps.push(step.ok_or_else(|| {
                let fire = steps.len() + 1;
                Verdict::Wrong(format!(
                    "fire {fire} is illegal: no step {number}; steps are 1 to 12"
                ))
            })?);
        }
        if steps.len() < fires {
            let listed = counted(steps.len(), "step");
            return Err(Verdict::Unreadable(format!(
                "the count is {fires}, but it lists {listed}"
            )));
        }
        Ok(steps)
    }

    fn word(&mut self, gap: Gap, what: &str) -> Result<Token, Verdict> {
        let missing = || Verdict::Unreadable(format!("expected {what}, found the end of the file"));
        self.next_word(gap)?.ok_or_else(missing)
    }

    fn next_word(&mut self, gap: Gap) -> Result<Option<Token>, Verdict> {
        let gap = if gap == Gap::Verbatim { gap } else { self.gap };
        match self.held_over.take() {
            Some(word) => Ok(Some(word)),
            None => {
                self.tokens.read(gap, "").map_err(|error| Verdict::Unreadable(error.to_string()))
            }
        }
    }
}

impl fmt::Debug for Answers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answers").finish_non_exhaustive()
    }
}

fn whole_number(word: &Token) -> Option<usize> {
    word.number().and_then(|number| u32::try_from(number).ok()).map(|number| number as usize)
}

fn line(word: &Token) -> u64 {
    word.span().start().line()
}

fn unexpected(word: &Token, what: &str) -> String {
    format!("line {}: expected {what}, found {}", line(word), quote(word.text()))
}
