//! Making and changing puzzles without a file.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Read};

use flipull_engine::{
    Board, Goal, Hand, Ladder, Lane, Playfield, Position, Puzzle, ReadError, Reader, Step,
};

#[test]
fn a_stage_can_be_built_without_text() {
    let (board, field) = ("OX".parse().unwrap(), "........\n".repeat(11) + "12......");
    let normal = Puzzle::normal_stage(board, Playfield::default(), 7);
    assert_eq!(format!("normal 7 {field}").parse(), Ok(normal));
    let advance = Puzzle::advance_stage(Position::new(board, Hand::Magic), Playfield::default(), 9);
    assert_eq!(format!("advance 5 9 {field}").parse(), Ok(advance));
}

#[test]
fn a_new_start_or_target_keeps_the_timing() {
    let stage = Puzzle::normal_stage(Board::default(), Playfield::default(), 7);
    let start = Position::new("T".parse().unwrap(), Hand::Magic);
    let changed = stage.clone().with_start(start).with_target(2);
    assert_eq!((changed.start(), changed.target(), changed.timing()), (start, 2, stage.timing()));
    assert_eq!(HashSet::from([stage.clone(), changed, stage]).len(), 2);
}

#[test]
fn parts_are_read_as_they_are_displayed() {
    fn again<T: std::str::FromStr<Err = ReadError> + ToString>(text: &str) -> String {
        text.parse::<T>().unwrap().to_string()
    }
    assert_eq!(again::<Step>("12"), "12");
    assert_eq!(again::<Lane>("C4"), "c4");
    assert_eq!(again::<Hand>("m"), "M");
    assert_eq!(again::<Goal>("play-out"), "play-out");
    assert_eq!(again::<Board>("t\r\nO.x\n#OX"), "T..\nO.X\n#OX\n");
    assert_eq!(again::<Board>(""), "");
    let ladder = "r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X";
    assert_eq!(again::<Ladder>(ladder), ladder);
}

#[test]
fn a_faulty_part_is_named_at_its_place() {
    for (error, expected) in [
        ("13".parse::<Step>().unwrap_err(), "1:1: no step 13"),
        ("r7".parse::<Lane>().unwrap_err(), "1:1: no row 7"),
        ("win".parse::<Goal>().unwrap_err(), "1:1: expected `reach` or `play-out`"),
        ("r1 r2".parse::<Ladder>().unwrap_err(), "1:6: ladder has 2 steps"),
        ("r1 q".parse::<Ladder>().unwrap_err(), "1:4: expected a lane"),
        ("OX\nO".parse::<Board>().unwrap_err(), "1:2: the block at column 2, row 2 floats"),
        ("OOOOOOO".parse::<Board>().unwrap_err(), "1:1: boards are at most 6 by 6"),
    ] {
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}

#[test]
fn an_error_of_the_source_is_kept() {
    struct Denied;
    impl Read for Denied {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::PermissionDenied.into())
        }
    }
    let error = Reader::new(Denied).next().unwrap().unwrap_err();
    let cause = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!(cause.kind(), io::ErrorKind::PermissionDenied);
}

#[test]
fn an_error_names_no_command() {
    let error = "2 6 5 RYGRYB R".parse::<Puzzle>().unwrap_err().to_string();
    assert!(error.ends_with("three numbers start a Colorville game"), "{error}");
}
