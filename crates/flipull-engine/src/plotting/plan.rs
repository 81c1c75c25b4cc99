//! Plans: as `games plotting` prints them, or as Savile Row solves the authors' models. These are the same:
//!
//! ```text
//! C3 R1 R3
//!
//! some-instance: 3 shots: C3 R1 R3
//!
//! letting fpCol be [3, 0, 0]
//! letting fpRow be [0, 1, 3]
//! ```

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use games_parse::{Error, ErrorKind, Mode, Span, Token, Tokens, counted};

use super::Lane;
use super::symbols::Symbols;

const ROWS: &str = "fpRow";
const COLUMNS: &str = "fpCol";
/// What lists in JSON, Python or a spreadsheet put between shots.
const SEPARATORS: [&str; 6] = [",", ";", "[", "]", "\"", "'"];

/// Shots in order. Its text is `C3 R1 R3`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// They may be illegal: [`Instance::check`](super::Instance::check) tells.
    pub shots: Vec<Lane>,
}

impl Plan {
    /// Reads a list of shots, a line that `games plotting` printed, or Savile Row's solution file.
    ///
    /// # Errors
    /// If it is unreadable or empty, or none of those.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Self::read_symbols(Symbols::new(&mut Tokens::new(source, Mode::Forgiving))?)
    }

    fn read_symbols(mut symbols: Symbols<'_>) -> Result<Self, Error> {
        let mut words = Vec::new();
        while let Some(word) = symbols.peek().filter(|_| !symbols.is_at("letting")) {
            words.push(word.clone());
            symbols.advance()?;
        }
        let is_solution = symbols.peek().is_some();
        let shots =
            if is_solution { read_solution(&mut symbols) } else { read_list(&symbols, &words) };
        shots.map(|shots| Self { shots })
    }
}

impl FromStr for Plan {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim().is_empty() { Ok(Self::default()) } else { Self::read(text.as_bytes()) }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shots.iter().map(Lane::to_string).collect::<Vec<_>>().join(" "))
    }
}

fn read_list(symbols: &Symbols<'_>, words: &[Token]) -> Result<Vec<Lane>, Error> {
    // In a printed line, the plan follows `3 shots:`. A stopped search's bound has no colon.
    let is_count = |&at: &usize| match &words[at..] {
        [count, noun, rest @ ..] if matches!(noun.text(), "shot" | "shots") => {
            count.number().is_some() && rest.first().is_none_or(|colon| colon.text() == ":")
        }
        _ => false,
    };
    let count = (0..words.len()).find(is_count);
    let listed = words.iter().skip(count.map_or(0, |at| at + 3));
    let shot =
        |word: &Token| word.text().parse().map_err(|why| symbols.tokens.locate(word.span(), why));
    let shots: Vec<Lane> = listed
        .filter(|word| !SEPARATORS.contains(&word.text()))
        .map(shot)
        .collect::<Result<_, _>>()?;
    match count.map(|at| &words[at]).filter(|count| count.number() != Some(shots.len() as u64)) {
        Some(count) => {
            let cause =
                format!("this count is wrong: the plan has {}", counted(shots.len(), "shot"));
            Err(symbols.tokens.locate(count.span(), Error::syntax(cause)))
        }
        None => Ok(shots),
    }
}

fn read_solution(symbols: &mut Symbols<'_>) -> Result<Vec<Lane>, Error> {
    let mut lists = [(ROWS, None), (COLUMNS, None)];
    while symbols.peek().is_some() {
        symbols.expect("letting")?;
        if let Some((name, list)) = lists.iter_mut().find(|(name, _)| symbols.is_at(name)) {
            symbols.pass_name(name, list.is_some())?;
            *list = Some(symbols.list(|symbols, _| {
                let place = symbols.place();
                Ok((symbols.number("a row or a column", 0..=u8::MAX.into())? as u8, place))
            })?);
        }
        symbols.skip_to(&["letting"])?;
    }
    let [rows, columns] = lists.map(|(name, list): (_, Option<Vec<(u8, Span)>>)| {
        list.ok_or_else(|| symbols.tokens.truncated(&format!("`letting {name} be [...]`")))
    });
    let (rows, columns) = (rows?, columns?);
    let fault =
        |place, cause: String| symbols.tokens.locate(place, Error::new(ErrorKind::Syntax, cause));
    if let Some(&(_, place)) = rows.get(columns.len()).or(columns.get(rows.len())) {
        let (rows, columns) = (counted(rows.len(), "step"), columns.len());
        return Err(fault(place, format!("`{ROWS}` has {rows}, and `{COLUMNS}` {columns}")));
    }
    let shot = |(number, ((row, place), (column, _)))| match (row, column) {
        (1.., 0) => Ok(Lane::Row(row)),
        (0, 1..) => Ok(Lane::Column(column)),
        _ => Err(fault(
            place,
            format!("step {number} must have 0 in just one of `{ROWS}` and `{COLUMNS}`"),
        )),
    };
    (1_usize..).zip(rows.into_iter().zip(columns)).map(shot).collect()
}
