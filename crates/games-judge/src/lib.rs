//! Sets Colorville and Flipull as contest problems: cases for every corner of the rules, grading a
//! program, the smallest input that it fails on, and problem packages.
//!
//! Deal a file that catches the usual mistakes:
//!
//! ```
//! use games_judge::{Colorville, Problem};
//!
//! let file = Colorville::file(&Colorville::corners(1)?);
//! assert!(file.ends_with("0 7 3\n"));
//! # Ok::<(), games_judge::Error>(())
//! ```
//!
//! Grade a program, and shrink its first failure. For a stranger's, leave `trusted` out:
//!
//! ```
//! use std::time::Duration;
//!
//! use games_judge::{Colorville, Grade, Problem, Shell, Test, grade_each_case, shrink};
//!
//! let mut program = Shell::new("echo No player won after 1 cards.", Duration::from_secs(5)).trusted();
//! let test = Test::<Colorville>::new(Colorville::corners(1)?, &Default::default())?;
//! let report = grade_each_case(&mut program, &[test], |_| ())?;
//! assert!(report.count(Grade::Right) < report.grades.len());
//! let smallest = shrink(&mut program, report.failure.unwrap(), Duration::from_secs(5))?;
//! assert_eq!(smallest.cases.len(), 1);
//! # Ok::<(), games_judge::Error>(())
//! ```
//!
//! List the files of a package:
//!
//! ```
//! use games_judge::{Colorville, Spec, package};
//!
//! let files = package::<Colorville>(Spec::Legacy, 1, &Default::default())?;
//! assert!(files.iter().any(|(path, _)| path == "problem.yaml"));
//! # Ok::<(), games_judge::Error>(())
//! ```

/// Defines the enum `Misreading`, and `ALL` with its variants in order. Corner files depend on that order.
macro_rules! misreadings {
    ($($(#[$doc:meta])* $name:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Misreading {
            $($(#[$doc])* $name,)+
        }

        pub(super) const ALL: &[Misreading] = &[$(Misreading::$name),+];
    };
}

mod alone;
mod colorville;
mod flipull;
mod grade;
mod isolate;
mod longest_run;
mod package;
mod problem;
mod program;
mod shrink;
mod statement;
#[cfg(test)]
mod tests;

pub use colorville::Colorville;
pub use flipull::Flipull;
pub use grade::{Error, Failure, Grade, Report, Test};
pub use isolate::grade_each_case;
pub use package::{Spec, package};
pub use problem::Problem;
pub use program::{End, Program, Run, Shell};
pub use shrink::shrink;
