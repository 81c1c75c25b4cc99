//! Marks for time, with made-up programs and no clock.

use std::io;
use std::time::Duration;

use colorville_engine::{Dealer, Game, Reader};

use crate::{
    Colorville, End, Failure, Grade, Problem, Program, Report, Run, Test, grade_each_case, shrink,
};

const SECOND: Duration = Duration::from_secs(1);
const HANG: u64 = 1 << 30;

/// It is right, and takes so many milliseconds for a game of one, two, three or four players.
struct Steady {
    milliseconds: [u64; 4],
    start_up: Duration,
    limit: Duration,
    /// Whether it hangs by sleeping, which takes twice as long to see.
    sleeps: bool,
    /// By how many percent each run in turn is slower, as on a busy machine.
    noise: Vec<u32>,
    spent: Duration,
}

impl Steady {
    fn new(milliseconds: [u64; 4], limit: Duration) -> Self {
        let (start_up, spent) = (Duration::from_millis(1), Duration::ZERO);
        Self { milliseconds, start_up, limit, sleeps: false, noise: vec![0], spent }
    }

    fn grade(&mut self, files: &[Vec<Game>]) -> Report<Colorville> {
        let test = |games: &Vec<Game>| Test::new(games.clone(), &Default::default()).unwrap();
        grade_each_case(self, &Vec::from_iter(files.iter().map(test)), drop).unwrap()
    }

    fn shrink(&mut self, report: Report<Colorville>) -> Failure<Colorville> {
        shrink(self, report.failure.unwrap(), Duration::MAX).unwrap()
    }
}

impl Program for Steady {
    fn time_limit(&self) -> Option<Duration> {
        Some(self.limit)
    }

    fn run(&mut self, input: &str, _: usize, time: Option<Duration>) -> io::Result<Run> {
        let games = Vec::from_iter(Reader::new(input.as_bytes()).flatten());
        let work = games.iter().map(|game| self.milliseconds[game.players() - 1]).sum();
        self.noise.rotate_left(1);
        let needed = (self.start_up + Duration::from_millis(work)) * (100 + self.noise[0]) / 100;
        let limit = time.unwrap_or(self.limit);
        let (end, time) = match needed > limit {
            false => (End::Done, needed),
            true if self.sleeps => (End::Asleep(limit), 2 * limit),
            true => (End::TooSlow(limit), limit),
        };
        self.spent += time;
        let output = games.iter().map(|game| format!("{}\n", game.outcome())).collect::<String>();
        Ok(Run { end, output: output.into(), complaint: Vec::new(), time })
    }
}

fn games(seed: u64, count: usize) -> Vec<Game> {
    Dealer::new(seed).take(count).collect()
}

fn count(games: &[Game], players: impl Fn(usize) -> bool) -> usize {
    games.iter().filter(|game| players(game.players())).count()
}

#[test]
fn a_steady_program_gets_the_cases_that_fit_however_busy_the_machine_is() {
    for noise in [vec![0], vec![0, 4, 1], vec![5, 0, 3, 2, 0, 4, 1]] {
        let report = Steady { noise, ..Steady::new([50; 4], SECOND) }.grade(&[games(1, 30)]);
        assert_eq!(
            (report.count(Grade::Right), report.count(Grade::TooSlow), report.presumed),
            (19, 11, 0)
        );
    }
}

#[test]
fn a_slow_case_costs_no_more_than_a_hang_and_a_hang_only_its_case() {
    for seed in 1..=20 {
        let games = games(seed, 30);
        let quick = count(&games, |players| players < 4);
        for (four, start_up, fitting) in [(700, 1, 1), (HANG, 1, 0), (HANG, 600, 0)] {
            let start_up = Duration::from_millis(start_up);
            let mut program = Steady { start_up, ..Steady::new([1, 1, 1, four], SECOND) };
            let report = program.grade(std::slice::from_ref(&games));
            assert_eq!(report.count(Grade::Right), quick + fitting, "seed {seed}");
            let is_fair = |(game, &grade): (&Game, _)| game.players() == 4 || grade == Grade::Right;
            assert!(games.iter().zip(&report.grades).all(is_fair));
        }
    }
}

#[test]
fn cases_that_are_slow_are_told_from_those_that_hang() {
    for seed in 1..=20 {
        let games = games(seed, 100);
        let mark = |milliseconds| {
            Steady::new(milliseconds, 5 * SECOND)
                .grade(std::slice::from_ref(&games))
                .count(Grade::Right)
        };
        assert_eq!(mark([1, 1, 100, HANG]), count(&games, |players| players < 4), "seed {seed}");
        assert_eq!(mark([200, 200, 200, HANG]), 24, "seed {seed}");
    }
}

#[test]
fn the_failure_fails_again_with_room_to_spare_and_names_the_users_limit() {
    for milliseconds in [[50; 4], [1, 1, 1, 700], [1, 1, 300, HANG]] {
        let mut program = Steady::new(milliseconds, SECOND);
        let report = program.grade(&[games(1, 30)]);
        let failure = program.shrink(report);
        assert_eq!(failure.message.lines().next(), Some("it needed more than 1s"));
        let again = program.run(&failure.input, 0, Some(SECOND * 11 / 10)).unwrap();
        assert!(again.end.time_limit().is_some() && failure.cases.len() < 30, "{milliseconds:?}");
    }
}

#[test]
fn a_program_that_always_hangs_costs_a_minute_and_its_starts() {
    let files = [Colorville::corners(1).unwrap(), Colorville::random(1).unwrap()];
    for sleeps in [false, true] {
        for (start_up, starts) in [(1, 0), (HANG, 0), (300, if sleeps { 900 } else { 450 })] {
            let start_up = Duration::from_millis(start_up);
            let mut program = Steady { sleeps, start_up, ..Steady::new([HANG; 4], 5 * SECOND) };
            let report = program.grade(&files);
            let starts = Duration::from_millis(starts) * report.grades.len() as u32;
            assert_eq!(report.count(Grade::TooSlow), report.grades.len());
            assert!(report.presumed > 0);
            assert_eq!(program.shrink(report).cases.len(), 1);
            assert!(program.spent < 55 * SECOND + starts, "{:?}", program.spent);
        }
    }
}

#[test]
fn a_program_that_is_slow_on_every_case_is_not_run_on_all() {
    let mut program = Steady::new([4000; 4], 5 * SECOND);
    let report = program.grade(&[games(1, 100)]);
    assert_eq!((report.count(Grade::Right), report.presumed), (1, 0));
    assert!(program.spent < 45 * SECOND, "{:?}", program.spent);
}
