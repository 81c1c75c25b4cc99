use std::sync::LazyLock;
use std::time::Duration;

use flipull_engine::contest::limits::FIRES;
use flipull_engine::{Mode, Puzzle, Reader, Step};
use flipull_search::{Options, Solver, validate};
use games_parse::Dice;

use super::deal::{self, fires, side};
use super::misreading::{self, Misreading, Student};
use crate::grade::grade;
use crate::{Failure, Flipull, Grade, Problem, Test, shrink};

/// Long enough that only a shrinker with no end reaches it.
const PATIENCE: Duration = Duration::from_secs(600);

/// A program with that mistake, whose answers go through `edit`.
fn student(
    mistake: Option<Misreading>,
    edit: impl Fn(usize, &Puzzle, String) -> String,
) -> impl FnMut(&str) -> String {
    move |input| {
        let answer = |(number, case): (usize, Puzzle)| {
            let steps = Student::new(&case, mistake).solve(36, 7000);
            let count = steps.as_ref().map_or("-1".into(), |steps| steps.len().to_string());
            let steps: Vec<String> = steps.iter().flatten().map(Step::to_string).collect();
            edit(
                number,
                &case,
                format!("Case {number}: {}\n{count}\n{}\n\n", case.name(), steps.join(" ")),
            )
        };
        (1..).zip(Reader::new(input.as_bytes()).map(Result::unwrap)).map(answer).collect()
    }
}

static CORNERS: LazyLock<Test<Flipull>> = LazyLock::new(|| corners(1));

fn corners(seed: u64) -> Test<Flipull> {
    Test::new(Flipull::corners(seed).unwrap(), &Options::default()).unwrap()
}

fn shrunk(mut program: impl FnMut(&str) -> String) -> Failure<Flipull> {
    let failure = grade(&mut program, &CORNERS).unwrap().failure.unwrap();
    let failure = shrink(&mut program, failure, PATIENCE).unwrap();
    let file = failure.input.clone();
    assert!(
        failure.is_shrunk && validate(file.as_bytes(), Mode::Strict, &Options::default()).is_ok()
    );
    failure
}

#[test]
fn a_student_without_a_mistake_agrees_with_the_search() {
    let (mut dice, mut solver) = (Dice::new(1), Solver::default());
    for size in [4, 5, 6].repeat(200) {
        let case = deal::puzzle(&mut dice, size, 11);
        let steps = Student::new(&case, None).solve(6, usize::MAX);
        assert_eq!(
            steps.map(|steps| steps.len()),
            fires(&mut solver, &case, 6).unwrap(),
            "{case:?}"
        );
    }
}

#[test]
fn a_corner_file_is_valid_passes_a_right_program_and_has_the_extremes() {
    for seed in [0, 1, u64::MAX] {
        let cases = Flipull::corners(seed).unwrap();
        assert_eq!(
            validate(Flipull::file(&cases).as_bytes(), Mode::Strict, &Options::default()),
            Ok(50)
        );
        assert_eq!(
            grade(&mut student(None, |_, _, answer| answer), &corners(seed))
                .unwrap()
                .count(Grade::Right),
            50
        );
        assert!(
            cases
                .iter()
                .any(|case| fires(&mut Solver::default(), case, FIRES).unwrap() == Some(FIRES))
        );
        assert!(
            cases.iter().any(|case| case.name().len() == 100)
                && cases.iter().any(|case| case.target() == 35)
        );
    }
}

#[test]
fn every_misreading_is_caught_on_twenty_seeds() {
    for seed in 1..=20 {
        let mut cases = Flipull::corners(seed).unwrap();
        cases.retain(|case| {
            side(case) == 4 && fires(&mut Solver::default(), case, 6).unwrap().is_some()
        });
        let test = Test::<Flipull>::new(cases, &Options::default()).unwrap();
        for &mistake in misreading::ALL {
            let report = grade(&mut student(Some(mistake), |_, _, answer| answer), &test).unwrap();
            assert!(report.count(Grade::Wrong) > 0, "{mistake:?}, seed {seed}");
        }
    }
}

#[test]
fn every_misreading_shrinks_to_one_small_case() {
    for &mistake in misreading::ALL {
        let cases = shrunk(student(Some(mistake), |_, _, answer| answer)).cases;
        let is_small =
            |case| side(case) == 4 && fires(&mut Solver::default(), case, 5).unwrap().is_some();
        assert!(
            cases.len() == 1 && is_small(&cases[0]) && cases[0].name() == "A",
            "{mistake:?}: {cases:?}"
        );
    }
}

#[test]
fn a_cut_name_shrinks_to_the_shortest_that_is_cut() {
    let cut = |_, case: &Puzzle, answer: String| {
        answer.replace(case.name(), &format!("{:.32}", case.name()))
    };
    assert_eq!(shrunk(student(None, cut)).cases[0].name(), "A".repeat(33));
}

#[test]
fn a_bug_that_needs_two_cases_or_a_big_board_keeps_them() {
    let always_case_1 =
        |number, _: &Puzzle, answer: String| answer.replacen(&format!("{number}:"), "1:", 1);
    let cases = shrunk(student(None, always_case_1)).cases;
    assert_eq!(cases.iter().map(side).collect::<Vec<_>>(), [4, 4]);
    let small_arrays =
        |_, case: &Puzzle, answer| if side(case) > 4 { String::new() } else { answer };
    assert_eq!(shrunk(student(None, small_arrays)).cases.iter().map(side).collect::<Vec<_>>(), [5]);
}

#[test]
fn each_case_gets_its_own_grade() {
    let edit = |number, _: &Puzzle, answer: String| match number {
        3 => answer.lines().next().unwrap().to_owned() + "\n-1\n\n",
        5 => answer + "debugging\n",
        50 => String::new(),
        _ => answer,
    };
    let report = grade(&mut student(None, edit), &CORNERS).unwrap();
    assert_eq!(
        Grade::all().map(|grade| report.count(grade)).collect::<Vec<_>>(),
        [47, 1, 2, 0, 0, 0]
    );
    assert_eq!(report.failure.unwrap().index, 2);
}

#[test]
fn a_search_that_stops_is_an_error_of_the_package() {
    let options = Options::default().with_memory_limit(0);
    let stop = crate::package::<Flipull>(crate::Spec::Legacy, 1, &options).unwrap_err();
    assert!(matches!(stop, crate::Error::Stopped { case: 1, .. }), "{stop}");
}
