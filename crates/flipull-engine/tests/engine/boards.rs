//! Boards as people see them: with gaps and wildcards, and bare.

use flipull_engine::{Board, Goal, Hand, Ladder, Mode, Puzzle, ReadError, Reader};

const LANES: &str = "r1 r2 r3 r4 r5 r6 c1 c2 c3 c4 c5 c6";

fn board() -> Board {
    "#O #OX TOO* #TOX".parse().unwrap()
}

#[track_caller]
fn assert_refused(text: &str, place: &str, cause: &str) {
    let error: ReadError = text.parse::<Puzzle>().unwrap_err();
    assert!(error.position().to_string() == place && error.to_string().contains(cause), "{error}");
}

#[test]
fn a_contest_board_may_have_gaps_and_wildcards_unless_reading_is_strict() {
    let text = format!("4 3 X\nRagged\n#O..\n#OX.\nTOO*\n#TOX\n{LANES}\n");
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!(puzzle.start().board(), board());
    assert_eq!(puzzle.to_text().unwrap(), text);
    let error = Reader::with_mode(text.as_bytes(), Mode::Strict).next().unwrap().unwrap_err();
    assert_eq!(error.position().to_string(), "3:3");
}

#[test]
fn any_pile_is_written_as_a_square() {
    for rows in ["", "XOXO#", "X\nO\n*", "..X\nO.X"] {
        let puzzle = Puzzle::bare(rows.parse().unwrap()).with_goal(Goal::Reach).with_name("Any");
        assert_eq!(puzzle.to_text().unwrap().parse(), Ok(puzzle));
    }
}

#[test]
fn a_bare_board_is_a_puzzle_however_it_is_typed() {
    for text in [
        "#O\n#OX\nTOO*\n#TOX\n",
        "  #O..\n  #OX.\n  TOO*\n  #TOX",
        "....\r\n\r\n#o\r\n\r\n#ox\r\n\r\ntoo*\r\n\r\n#tox\r\n\x1a",
        "# O\n# O X\nT\tO\tO\t*\n# T O X\n",
        "```\n#O\n#OX\nTOO*\n#TOX\n```\n",
        "#O #OX TOO* #TOX",
    ] {
        let mut reader = Reader::new(text.as_bytes());
        assert_eq!(
            (reader.next(), reader.next()),
            (Some(Ok(Puzzle::bare(board()))), None),
            "{text}"
        );
        assert_eq!(reader.take_warnings(), []);
    }
    assert_eq!("X X X X\nX X X O".parse(), Ok(Puzzle::bare("XXXX XXXO".parse().unwrap())));
    let bare = Puzzle::bare(board());
    assert_eq!((bare.start().hand(), bare.target(), bare.goal()), (Hand::Magic, 3, Goal::PlayOut));
    assert_eq!((bare.ladder(), Ok(bare.ladder())), (Ladder::open(), LANES.parse()));
}

#[test]
fn blanks_are_never_silently_taken_for_cells() {
    assert_refused("XO X\nXOOX", "1:1", "write `.` for an empty cell");
    for text in ["O X\nT O\n#TO", "  XO\nXOOX", "O   X\n# T O", "O  X\n# T O", "O   X T\n#   T O"] {
        assert_refused(
            text,
            if text.starts_with(' ') { "1:3" } else { "1:1" },
            "may stand for an empty cell",
        );
    }
    assert_eq!("X O T\nX  O #".parse(), Ok(Puzzle::bare("XOT XO#".parse().unwrap())));
}

#[test]
fn a_spreadsheet_s_empty_cells_are_gaps() {
    for (text, rows) in [
        ("O\t\tX\nT\t\tO\n#\tT\tO", "O.X T.O #TO"),
        ("\tX\t\r\n#\tT\tO\r\n", ".X #TO"),
        ("\tO\n\t#\t\tT\tO", "O #.TO"),
    ] {
        assert_eq!(text.parse(), Ok(Puzzle::bare(rows.parse().unwrap())), "{text:?}");
    }
}

#[test]
fn two_boards_and_rows_of_digits_are_named() {
    assert_refused("XOXO\n#TOX\n\nOXOX\n#TOX", "4:1", "may be two boards");
    assert_refused("3344\n1133\n3222\n1432", "3:1", "written as digits");
}

#[test]
fn faults_of_a_board_are_named_in_their_place() {
    assert_refused("#OX\n#O\nTOOX", "1:3", "the block at column 3, row 3 floats");
    assert_refused(&format!("2 1 M\nA\nX*\nO.\n{LANES}"), "3:2", "column 2, row 2 floats");
    assert_refused("#OX\n#QX\nTOOX", "2:2", "`Q` is not a block");
    assert_refused("#OX\n#0X\nTOOX", "2:2", "the letter O");
    assert_refused("#OX\n0OX\nTOOX", "2:1", "the letter O");
    assert_refused("XOXOXOX", "1:1", "at most 6 by 6");
    assert_refused(&"X\n".repeat(7), "1:1", "a screen has 12 rows, and this has 7");
}

#[test]
fn no_damaged_contest_file_is_a_bare_board() {
    let lines = ["4 3 M", "First", "XOXO", "XOXO", "OXOX", "#TOX", LANES];
    for kept in 1..(1 << lines.len()) - 1 {
        let is_kept = |index: &usize| kept >> index & 1 == 1;
        let text: String =
            (0..lines.len()).filter(is_kept).map(|index| format!("{}\n", lines[index])).collect();
        let is_rows_alone = ![0, 1, 6].iter().any(is_kept);
        assert_eq!(text.parse::<Puzzle>().is_ok(), is_rows_alone, "{text}");
    }
}

#[test]
fn a_reader_tells_the_format() {
    use flipull_engine::{Format, Reader};

    let stage = format!("normal 3\n{}", "........\n".repeat(12));
    let contest = "1 0 O One  O  r1 X X X X X X X X X X X";
    for (text, format) in [
        (contest, Format::Contest),
        (&stage, Format::Stage),
        ("OX\nXO", Format::BareBoard),
        ("w . . . . . . . . . OX XO", Format::Screen),
    ] {
        let mut reader = Reader::new(text.as_bytes());
        reader.next().unwrap().unwrap();
        assert_eq!(reader.grammar().format(), format);
    }
}
