//! Plotting: its coordinates, and its parameter files.

use flipull_engine::plotting::{Instance, InvalidInstance, Shot};

const FILE: &str = "language ESSENCE' 1.0
letting initGrid be [
[1, 2, 2],
[2, 1, 1]
]
letting goalBlocksRemaining be 2
letting noSteps be 3
";

#[test]
fn shots_come_from_the_left_and_turn_down_the_last_column() {
    let removes = |shot, blocks: usize| {
        let wins = |goal| {
            Instance::new(&[[1, 1, 1], [2, 3, 1], [2, 2, 3]], goal).unwrap().is_won_by(&[shot])
        };
        wins(9 - blocks) && !wins(8 - blocks)
    };
    assert!(removes(Shot::Row(1), 4) && removes(Shot::Row(3), 2));
    assert!(removes(Shot::Column(1), 1) && removes(Shot::Column(3), 2));
    assert!(!Instance::new(&[[1]], 1).unwrap().is_won_by(&[Shot::Row(2)]));
}

#[test]
fn a_grid_is_a_small_rectangle() {
    assert_eq!(Instance::new(&[[0; 0]], 0), Err(InvalidInstance::Empty));
    assert_eq!(Instance::new(&[[1; 8]], 0), Err(InvalidInstance::TooBig));
    assert_eq!(Instance::new(&[vec![1, 2], vec![1]], 0), Err(InvalidInstance::Ragged(2)));
}

#[test]
fn files_are_read_as_people_save_them() {
    let expected = Instance::new(&[[1, 2, 2], [2, 1, 1]], 2);
    for text in [
        FILE.into(),
        format!("\u{FEFF}{}\x1A", FILE.replace('\n', "\r\n")),
        FILE.replace('\n', " ").replace(", ", ","),
        FILE.to_uppercase().replace(" BE ", " = "),
        format!("$ letting initGrid be [[9]]\n{}", FILE.replace("2],", "2],$ [7, 7, 7],")),
        FILE.replace("2]", "2; int(1..3)]").replace("1]\n]", "1,],\n; int(1..2)]"),
        FILE.replace("Grid be", "Grid : matrix indexed by [int(1..2), int(1..3)] of int(1..) be"),
        format!("Instance 12\n```\n{FILE}```\n"),
        "letting goalBlocksRemaining be 2 letting initGrid be [[10, 30, 30], [30, 10, 10]]".into(),
    ] {
        assert_eq!(text.parse().ok(), expected.clone().ok(), "{text}");
    }
}

#[test]
fn faults_are_named_at_their_place() {
    for (from, to, expected) in [
        ("[2, 1, 1]", "[2, 1]", "4:1: row 2 of the grid is not as long"),
        ("[2, 1, 1]", "[2, 1 1]", "4:7: expected `,` or `]`, found `1`"),
        ("[2, 1, 1]", "[2, 0, 1]", "4:5: a colour must be positive"),
        ("[2, 1, 1]", "[2, x, 1]", "4:5: expected a colour"),
        ("[2, 1, 1]", "[1,1,1,1,1,1,1,1]", "4:16: a grid is at most 7 by 7"),
        ("[2, 1, 1]", "[3, 4, 5], [6, 7, 8]", "3:1: a grid has at most 7 colours"),
        ("be 2", "be 2 + 1", "6:34: expected `letting`"),
        ("be 2", "be -2", "6:32: expected the goal"),
        ("goalBlocks", "goal", "7:21: input ends; expected `letting goalBlocksRemaining"),
        ("noSteps", "initGrid", "7:9: `initGrid` is given twice"),
        ("letting", "", "1:1: the input has text but no instance"),
    ] {
        let error = FILE.replace(from, to).parse::<Instance>().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{to}: {error}");
    }
}
