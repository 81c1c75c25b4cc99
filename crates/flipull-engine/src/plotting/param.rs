//! The benchmark's parameter files.
//!
//! ```text
//! language ESSENCE' 1.0
//! letting initGrid be [[1, 2, 2], [2, 1, 1]]
//! letting goalBlocksRemaining be 2
//! letting noSteps be 3
//! ```

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use games_parse::{Diagnostic, Error, ErrorKind, Mode, Span, Tokens};

use super::symbols::Symbols;
use super::{Instance, InvalidInstance};

const GRID: &str = "initGrid";
const GOAL: &str = "goalBlocksRemaining";
const STEPS: &str = "noSteps";

/// The rows of a grid, and where each starts.
type Grid = Vec<(Vec<u32>, Span)>;

/// What a parameter file says.
#[derive(Clone, Debug)]
pub struct Parameters {
    /// `initGrid` and `goalBlocksRemaining`.
    pub instance: Instance,
    /// `noSteps`, if it is there: the length of the plan that is asked for, or why its value is no length.
    pub steps: Option<Result<usize, Error>>,
    /// What was forgiven.
    pub warnings: Vec<Diagnostic>,
}

impl Parameters {
    /// Reads a parameter file. Any other parameter is ignored.
    ///
    /// # Errors
    /// If it is unreadable, or holds no valid instance.
    pub fn read(source: impl Read) -> Result<Self, Error> {
        Self::read_symbols(Symbols::new(&mut Tokens::new(source, Mode::Forgiving))?)
    }

    fn read_symbols(mut symbols: Symbols<'_>) -> Result<Self, Error> {
        skip_heading(&mut symbols)?;
        let (mut grid, mut goal, mut steps) = (None, None, None);
        while symbols.peek().is_some() {
            symbols.expect("letting")?;
            if symbols.is_at(GRID) {
                symbols.pass_name(GRID, grid.is_some())?;
                grid = Some(read_grid(&mut symbols)?);
            } else if symbols.is_at(GOAL) {
                symbols.pass_name(GOAL, goal.is_some())?;
                goal = Some(symbols.number("the goal", 0..=u32::MAX)? as usize);
            } else {
                if symbols.is_at(STEPS) {
                    symbols.pass_name(STEPS, steps.is_some())?;
                    steps = Some(read_steps(&mut symbols)?);
                }
                symbols.skip_to(&["letting"])?;
            }
        }
        let missing = |name| symbols.tokens.truncated(&format!("`letting {name} be ...`"));
        let (rows, places): (Vec<_>, Vec<_>) =
            grid.ok_or_else(|| missing(GRID))?.into_iter().unzip();
        let instance =
            Instance::new(&rows, goal.ok_or_else(|| missing(GOAL))?).map_err(|fault| {
                let (kind, row) = match fault {
                    InvalidInstance::Ragged(row) => (ErrorKind::Syntax, row - 1),
                    _ => (ErrorKind::Limit, 0),
                };
                let place = places.get(row).copied().unwrap_or(symbols.place());
                symbols.tokens.locate(place, Error::new(kind, fault.to_string()))
            })?;
        Ok(Self { instance, steps, warnings: symbols.tokens.take_warnings() })
    }
}

impl FromStr for Instance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Parameters::read(text.as_bytes())?.instance)
    }
}

impl fmt::Display for Instance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> = self.rows().iter().map(|row| format!("{row:?}")).collect();
        writeln!(f, "language ESSENCE' 1.0\nletting {GRID} be [\n{}\n]", rows.join(",\n"))?;
        writeln!(f, "letting {GOAL} be {}", self.goal())
    }
}

/// Passes all before the first `letting`.
fn skip_heading(symbols: &mut Symbols<'_>) -> Result<(), Error> {
    let (start, is_drawing) = (symbols.place(), symbols.is_at("#"));
    let has_heading = !symbols.is_at("language") && !symbols.is_at("letting");
    // The authors also publish each instance in two other formats, which these words give away.
    let mut format = None;
    while symbols.peek().is_some() && !symbols.is_at("letting") {
        if is_drawing && symbols.is_at("g") {
            format = Some("a `.prob` file");
        }
        if !symbols.take("(")? {
            symbols.advance()?;
        } else if symbols.is_at("define") {
            format = Some("PDDL");
        }
    }
    if symbols.peek().is_some() {
        if has_heading {
            symbols.tokens.warn(start, "skipped a heading");
        }
        return Ok(());
    }
    let error = match format {
        Some(format) => Error::syntax(format!("this is {format}, which is not read"))
            .with_help("give the `.param` file of the same instance"),
        None => Error::new(ErrorKind::Empty, "the input has text but no instance")
            .with_help(format!("it needs `letting {GRID} be [[1, 2], [2, 1]]`")),
    };
    Err(symbols.tokens.locate(start, error))
}

fn read_grid(symbols: &mut Symbols<'_>) -> Result<Grid, Error> {
    let check_room = |symbols: &Symbols<'_>, count| {
        let too_big = || Error::new(ErrorKind::Limit, InvalidInstance::TooBig.to_string());
        if count < Instance::MOST { Ok(()) } else { Err(symbols.locate(too_big())) }
    };
    symbols.list(|symbols, rows| {
        let place = check_room(symbols, rows).map(|()| symbols.place())?;
        let row = symbols.list(|symbols, columns| {
            check_room(symbols, columns)?;
            symbols.number("a colour", 1..=u32::MAX)
        })?;
        Ok((row, place))
    })
}

/// The inner error is a fault of the value alone, which matters only to one who asks for it.
fn read_steps(symbols: &mut Symbols<'_>) -> Result<Result<usize, Error>, Error> {
    let steps = match symbols.peek_number("the number of steps", 0..=u32::MAX) {
        Ok(steps) => steps as usize,
        Err(fault) => return Ok(Err(fault)),
    };
    symbols.advance()?;
    let has_ended = symbols.peek().is_none() || symbols.is_at("letting");
    Ok(if has_ended { Ok(steps) } else { Err(symbols.unexpected("`letting`")) })
}
