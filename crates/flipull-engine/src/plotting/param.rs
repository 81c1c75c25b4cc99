//! The benchmark's parameter files.
//!
//! ```text
//! language ESSENCE' 1.0
//! letting initGrid be [[1, 2, 2], [2, 1, 1]]
//! letting goalBlocksRemaining be 2
//! ```

use std::io::Read;
use std::str::FromStr;

use games_parse::{Diagnostic, Error, ErrorKind, Mode, Span, Tokens};

use super::symbols::Symbols;
use super::{Instance, InvalidInstance};

const GRID: &str = "initGrid";
const GOAL: &str = "goalBlocksRemaining";

/// The rows of a grid, and where each starts.
type Grid = (Vec<Vec<u32>>, Vec<Span>);

impl Instance {
    /// Reads a parameter file, and returns any warnings with it. Other parameters than `initGrid`
    /// and `goalBlocksRemaining` are ignored, such as `noSteps`.
    ///
    /// # Errors
    /// If it is unreadable, or holds no valid instance.
    pub fn read(source: impl Read) -> Result<(Self, Vec<Diagnostic>), Error> {
        Self::read_symbols(Symbols::new(&mut Tokens::new(source, Mode::Forgiving))?)
    }

    fn read_symbols(mut symbols: Symbols<'_>) -> Result<(Self, Vec<Diagnostic>), Error> {
        skip_heading(&mut symbols)?;
        let (mut grid, mut goal) = (None, None);
        while symbols.peek().is_some() {
            symbols.expect("letting")?;
            if symbols.is_at(GRID) {
                pass_name(&mut symbols, GRID, grid.is_some())?;
                grid = Some(read_grid(&mut symbols)?);
            } else if symbols.is_at(GOAL) {
                pass_name(&mut symbols, GOAL, goal.is_some())?;
                goal = Some(read_number(&mut symbols, "the goal", 0)? as usize);
            } else {
                symbols.skip_to(&["letting"])?;
            }
        }
        let missing = |name| symbols.tokens.truncated(&format!("`letting {name} be ...`"));
        let ((rows, places), goal) =
            (grid.ok_or_else(|| missing(GRID))?, goal.ok_or_else(|| missing(GOAL))?);
        let instance = Self::new(&rows, goal).map_err(|fault| {
            let (kind, row) = match fault {
                InvalidInstance::Ragged(row) => (ErrorKind::Syntax, row - 1),
                _ => (ErrorKind::Limit, 0),
            };
            symbols.tokens.locate(places[row], Error::new(kind, fault.to_string()))
        })?;
        Ok((instance, symbols.tokens.take_warnings()))
    }
}

impl FromStr for Instance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::read(text.as_bytes())?.0)
    }
}

/// Passes all before the first `letting`.
fn skip_heading(symbols: &mut Symbols<'_>) -> Result<(), Error> {
    let start = symbols.place();
    if symbols.peek().is_none() {
        return Err(Error::new(ErrorKind::Empty, "the input is empty"));
    }
    let has_heading = !symbols.is_at("language") && !symbols.is_at("letting");
    symbols.skip_to(&["letting"])?;
    if symbols.peek().is_none() {
        let error = Error::new(ErrorKind::Empty, "the input has text but no instance");
        return Err(symbols.tokens.locate(
            start,
            error.with_help(format!("it needs `letting {GRID} be [[1, 2], [2, 1]]`")),
        ));
    } else if has_heading {
        symbols.tokens.warn(start, "skipped a heading");
    }
    Ok(())
}

/// Passes a parameter's name, any domain after it, and `be` or `=`.
fn pass_name(symbols: &mut Symbols<'_>, name: &str, is_known: bool) -> Result<(), Error> {
    if is_known {
        return Err(symbols.locate(
            Error::syntax(format!("`{name}` is given twice"))
                .with_help("a file holds one instance"),
        ));
    }
    symbols.advance()?;
    if symbols.take(":")? {
        symbols.skip_to(&["be", "=", "letting"])?;
    }
    if symbols.take("=")? { Ok(()) } else { symbols.expect("be") }
}

fn read_grid(symbols: &mut Symbols<'_>) -> Result<Grid, Error> {
    let read_row = |symbols: &mut Symbols<'_>| {
        let place = symbols.place();
        Ok((read_list(symbols, |symbols| read_number(symbols, "a colour", 1))?, place))
    };
    Ok(read_list(symbols, read_row)?.into_iter().unzip())
}

/// `[a, b, c]` with one to seven items, perhaps with an index domain: `[a, b; int(1..2)]`.
fn read_list<T>(
    symbols: &mut Symbols<'_>,
    item: impl Fn(&mut Symbols<'_>) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    symbols.expect("[")?;
    let mut items = vec![item(symbols)?];
    while symbols.take(",")? && !symbols.is_at("]") && !symbols.is_at(";") {
        if items.len() == Instance::MOST {
            return Err(
                symbols.locate(Error::new(ErrorKind::Limit, InvalidInstance::TooBig.to_string()))
            );
        }
        items.push(item(symbols)?);
    }
    if symbols.take(";")? {
        symbols.skip_to(&["]", "[", "letting"])?;
    }
    if symbols.take("]")? { Ok(items) } else { Err(symbols.unexpected("`,` or `]`")) }
}

fn read_number(symbols: &mut Symbols<'_>, what: &str, least: usize) -> Result<u32, Error> {
    let symbol = symbols.peek().ok_or_else(|| symbols.unexpected(what))?;
    let number = symbols.tokens.count(symbol, what, least..=u32::MAX as usize)?;
    symbols.advance()?;
    Ok(number as u32)
}
