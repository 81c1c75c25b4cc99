//! Stage files and frames.

use flipull_engine::{Goal, Hand, Input, Kind, Puzzle, Replay, Step};

const FIELD: &str = "\
######..
###.....
##..|...
#.......
........
........
........
........
......|.
3.......
121.....
2213....
";

fn stage(header: &str) -> Puzzle {
    format!("{header}\n{FIELD}").parse().unwrap()
}

fn replay(puzzle: &Puzzle, steps: &[u8]) -> Replay {
    let mut replay = Replay::new(puzzle);
    for &step in steps {
        replay.fire(Step::new(step).unwrap()).unwrap();
    }
    replay
}

#[test]
fn lanes_follow_from_walls_and_pipes() {
    assert_eq!(stage("normal 5").ladder().to_string(), "r1 r2 r3 X r5 r6 c1 c1 c2 c6 c4 X");
}

#[test]
fn each_mode_sets_the_hand_the_target_and_the_limit() {
    let terms = |p: Puzzle| (p.start().hand(), p.target(), p.fire_limit(), p.goal());
    assert_eq!(
        terms(stage("advance\n3 9")),
        (Hand::Block(Kind::Triangle), 3, Some(9), Goal::PlayOut)
    );
    assert_eq!(terms(stage("normal\n7")), (Hand::Magic, 7, None, Goal::PlayOut));
}

#[test]
fn writing_a_stage_gives_its_text_back() {
    for header in ["advance\n1 9", "advance\n5 0", "normal\n7"] {
        assert_eq!(stage(header).to_text().unwrap(), format!("{header}\n{FIELD}"));
    }
}

#[test]
fn stages_are_forgiven_as_contest_files_are() {
    let clean = format!("advance\n3 9\n{FIELD}");
    for text in [
        clean.to_uppercase().replace('\n', "\r\n") + "\x1A",
        clean.replace('\n', " "),
        format!("# Normal stage 12\n```\n{clean}```\n"),
        format!("My stage: advance 3 9\n{}", FIELD.replace("", " ")),
    ] {
        assert_eq!(text.parse(), Ok(stage("advance 3 9")), "{text}");
    }
}

#[test]
fn faults_are_named_at_their_cell() {
    for (from, to, place, cause) in [
        ("3.......", "3..4....", "12:4", "floats"),
        ("2213....", "2213..1.", "14:7", "outside the 6 by 6"),
        ("#.......", "#1......", "6:2", "outside the 6 by 6"),
        ("121.....", "161.....", "13:2", "not a cell"),
        ("121.....", "121....", "13:1", "row has 7 cells"),
        ("121.....\n", "", "13:9", "row 12 of"),
        ("2213....\n", "2213....\nnormal", "15:1", "one stage"),
        ("advance", "advanced", "3:1", "without its mode"),
        ("3 9", "6 9", "2:1", "the hand"),
        ("3 9", "3", "3:1", "the limit on fires"),
    ] {
        let error =
            format!("advance\n3 9\n{FIELD}").replace(from, to).parse::<Puzzle>().unwrap_err();
        let text = error.to_string();
        assert!(text.starts_with(place) && text.contains(cause), "{to}: {text}");
    }
}

#[test]
fn a_throw_costs_what_its_last_cell_says() {
    let puzzle = stage("normal 0");
    let frames = |step| puzzle.timing().unwrap().frames(&replay(&puzzle, &[step]));
    assert_eq!(frames(1), 97 - 2 - 4 * 4);
    assert_eq!(frames(5), 4 * 16 + 95 - 2 * 5 + 6 * (5 - 3));
    assert_eq!(frames(9), 8 * 16 + 96 - 4 + 6 * 5 - 5);
}

#[test]
fn clearing_depends_on_the_mode_and_is_free_on_the_last_stage() {
    let (advance, normal) =
        (stage("advance 5 9").timing().unwrap(), stage("normal 5").timing().unwrap());
    assert_eq!(advance.finish(80, 3), 80 + 33);
    assert_eq!((normal.finish(80, 3), normal.finish(80, 4)), (80 + 33 + 96, 80 + 44));
    assert_eq!(stage("normal 5").with_last_stage(true).timing().unwrap().finish(80, 3), 1);
}

#[test]
fn the_input_log_has_a_line_for_each_frame_of_climbing_and_throwing() {
    let puzzle = stage("normal 0");
    let (timing, replay) = (puzzle.timing().unwrap(), replay(&puzzle, &[3, 2]));
    let inputs = timing.inputs(&replay);
    assert_eq!(inputs.len(), timing.frames(&replay) as usize);
    let presses: Vec<_> =
        inputs.into_iter().enumerate().filter(|&(_, i)| i != Input::Idle).collect();
    let expected = [
        (0, Input::Up),
        (16, Input::Up),
        (32, Input::Throw),
        (121, Input::Down),
        (137, Input::Throw),
    ];
    assert_eq!(presses, expected);
}

#[test]
fn a_wildcard_is_read_and_written() {
    let text = format!("normal\n7\n{}", FIELD.replace("121.", "151."));
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!(puzzle.start().board().to_string(), "T...\nO*O.\nXXOT\n");
    assert_eq!(puzzle.to_text().unwrap(), text);
}

#[test]
fn the_rest_of_a_play_keeps_its_step_and_the_frames_that_remain() {
    let mut restrictions = stage("normal 0").restrictions();
    restrictions.max_frames = Some(200);
    let mut played = replay(&stage("normal 0").with_restrictions(restrictions), &[3]);
    let rest = played.rest();
    assert_eq!((rest.start_step().get(), rest.restrictions().max_frames), (3, Some(200 - 121)));
    assert!(matches!(
        played.fire(Step::new(2).unwrap()),
        Err(flipull_engine::IllegalFire::TooSlow(201..))
    ));
}
