//! Plotting: its coordinates, and its parameter files.

use flipull_engine::plotting::{
    Cell, IllegalShot, Instance, InvalidInstance, Lane, Parameters, Plan, PlanFault,
};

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
    assert!(removes(Lane::Row(1), 4) && removes(Lane::Row(3), 2));
    assert!(removes(Lane::Column(1), 1) && removes(Lane::Column(3), 2));
    assert!(!Instance::new(&[[1]], 1).unwrap().is_won_by(&[Lane::Row(2)]));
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

#[test]
fn an_instance_keeps_its_colours_and_prints_as_a_file() {
    let instance = Instance::new(&[[30, 7, 7], [7, 30, 2]], 2).unwrap();
    let read: Instance = instance.to_string().parse().unwrap();
    assert_eq!((read.rows(), read.goal()), (vec![vec![30, 7, 7], vec![7, 30, 2]], 2));
}

#[test]
fn a_shot_tells_its_path_and_its_swap() {
    let start = Instance::new(&[[1, 1, 1], [2, 3, 1], [2, 2, 3]], 0).unwrap().position();
    let fire = start.fire(Lane::Row(1)).unwrap();
    let path = [(1, 1), (1, 2), (1, 3), (2, 3)].map(|(row, column)| Cell { row, column });
    assert_eq!(
        (fire.color, fire.path, fire.swap),
        (1, path.into(), Some(Cell { row: 3, column: 3 }))
    );
    let rows = [[None; 3], [Some(2), Some(3), None], [Some(2), Some(2), Some(1)]];
    assert_eq!((fire.after.rows(), fire.after.hand()), (rows.map(Vec::from).into(), Some(3)));
}

#[test]
fn a_plan_fails_at_its_first_fault() {
    let instance = Instance::new(&[[1, 1], [1, 2]], 0).unwrap();
    let fault = |plan: &str| instance.check(&plan.parse::<Plan>().unwrap().shots).unwrap_err();
    let illegal = |number, lane, why| PlanFault::Illegal { number, lane, why };
    let no_lane = IllegalShot::NoSuchLane { rows: 2, columns: 2 };
    assert_eq!(fault("R3 R9"), illegal(1, Lane::Row(3), no_lane));
    assert_eq!(fault("C1 C1"), illegal(2, Lane::Column(1), IllegalShot::Empty));
    let mismatch = IllegalShot::Mismatch { held: 2, met: 1, cell: Cell { row: 2, column: 1 } };
    assert_eq!(fault("R1 C1"), illegal(2, Lane::Column(1), mismatch));
    assert_eq!(fault("C1"), PlanFault::TooManyBlocks { left: 2, goal: 0 });
}

#[test]
fn plans_are_read_as_we_print_them_and_as_savile_row_does() {
    let grid = format!(
        "letting grid be [{};int(0..49)]",
        "[[1,2,3,4,5,6,7;int(1..7)];int(1..7)],".repeat(350)
    );
    for text in [
        "C3 R1 R3",
        "\u{FEFF}c3,\r\nr1,\r\nr3\r\n",
        r#"["C3", "R1", "R3"]"#,
        "R2-grid: 3 shots: C3 R1 R3",
        "grid: stopped, at least 2 shots; the best so far has 3 shots: C3 R1 R3",
        "language ESSENCE' 1.0\n$ Nodes: 7\nletting fpCol be [3, 0, 0]\nletting fpRow be [0, 1, 3]",
        &format!("letting fpRow = [0,1,3;int(1..3)] {grid} letting fpCol = [3,0,0;int(1..3)]"),
    ] {
        assert_eq!(text.parse::<Plan>().map(|plan| plan.to_string()), Ok("C3 R1 R3".into()));
    }
    assert_eq!("grid: 0 shots".parse(), Ok(Plan::default()));
    for (text, expected) in [
        ("C3 X1", "1:4: expected a shot, found `X1`"),
        ("grid: unsolvable", "1:1: expected a shot"),
        ("grid: 3 shots: C3 R1", "1:7: this count is wrong: the plan has 2 shots"),
        ("letting fpRow be [1]", "1:21: input ends; expected `letting fpCol"),
        (
            "letting fpRow be [1, 2] letting fpCol be [0]",
            "1:22: `fpRow` has 2 steps, and `fpCol` 1",
        ),
        ("letting fpRow be [1, 2] letting fpCol be [0, 1]", "1:22: step 2 must have 0 in just one"),
    ] {
        let error = text.parse::<Plan>().unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text}: {error}");
    }
}

#[test]
fn a_fault_in_no_steps_spoils_only_that() {
    let steps = |text: &str| Parameters::read(text.as_bytes()).unwrap().steps;
    assert_eq!(steps(FILE), Some(Ok(3)));
    assert_eq!(steps(&FILE.replace("noSteps", "other")), None);
    assert!(matches!(steps(&FILE.replace("be 3", "be 3 + 1")), Some(Err(_))));
}

#[test]
fn an_error_in_reading_is_not_ignored_with_no_steps() {
    let instance = "letting initGrid be [[1]] letting goalBlocksRemaining be 0";
    let comments = "$ a comment\n".repeat(200_000);
    for (rest, cause) in [
        (format!("letting noSteps be 3\n{comments}letting initGrid be [[2]]"), "over 2 MiB"),
        (format!("letting noSteps be\n{comments}3"), "over 2 MiB"),
        (format!("letting noSteps\n{comments}be 3"), "over 2 MiB"),
        (format!("letting noSteps be 3 {}", "x".repeat(3 << 19)), "1 MiB"),
        ("letting noSteps be 3 letting noSteps be 4".into(), "`noSteps` is given twice"),
    ] {
        let error = Parameters::read(format!("{instance} {rest}").as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn other_formats_and_endless_words_are_named() {
    let long_words = format!("{} ", "[".repeat(900_000)).repeat(3);
    for (text, expected) in [
        ("; own\n(define (problem own) (:domain plotting))", "this is PDDL"),
        ("    #\n RGG#\n GRR#\n#####\ng 2\n", "this is a `.prob` file"),
        (&long_words, "over 2 MiB"),
    ] {
        assert!(text.parse::<Instance>().unwrap_err().to_string().contains(expected), "{expected}");
    }
}

#[test]
fn bytes_that_are_not_utf8_are_named_outside_a_heading_and_a_comment() {
    let read = |text: &str| {
        let bytes = text.bytes().map(|byte| if byte == b'~' { 0xA0 } else { byte });
        flipull_engine::plotting::Parameters::read(&Vec::from_iter(bytes)[..])
    };
    let clean = "letting initGrid be [[1, 2; int(1..2)], [2, 1]]\nletting goalBlocksRemaining be 1";
    for (index, _) in clean.match_indices(' ') {
        let text = format!("{}~{}", &clean[..index], &clean[index + 1..]);
        assert!(read(&text).unwrap_err().to_string().contains("not UTF-8"), "{text}");
    }
    assert!(read(&format!("A~title\n{clean} $ a~comment")).is_ok());
}
