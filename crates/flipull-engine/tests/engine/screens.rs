//! A whole screen, as a player types it.

use flipull_engine::{Goal, Hand, Playfield, Puzzle, Reader, Screen};

const SCREEN: &str = "wwww www ww w...p . . . . #O #OX TOO*..p #TOX";

fn lines(row: impl Fn(&str) -> String) -> String {
    SCREEN.split(' ').map(|word| row(word) + "\n").collect()
}

fn parted(row: &str, by: &str) -> String {
    Vec::from_iter(row.chars().map(String::from)).join(by)
}

#[test]
fn a_screen_has_the_lanes_of_its_stage_and_no_frames() {
    let stage: Puzzle = "normal 3  ####.... ###..... ##...... #...|... ........ ........ ........ \
                         ........ 41...... 412..... 3115..|. 4312...."
        .parse()
        .unwrap();
    let screen: Puzzle = SCREEN.parse().unwrap();
    assert_eq!((screen.start(), screen.playfield()), (stage.start(), stage.playfield()));
    assert_eq!(screen.ladder().to_string(), "r1 X r3 r4 r5 r6 c1 c1 c6 c3 c4 c5");
    assert_eq!((screen.start().hand(), screen.target()), (Hand::Magic, 3));
    assert_eq!((screen.goal(), screen.timing(), screen.fire_limit()), (Goal::PlayOut, None, None));
}

#[test]
fn a_screen_is_the_same_however_it_is_typed() {
    for text in [
        SCREEN.to_uppercase(),
        lines(str::to_lowercase),
        lines(|row| format!("{row:.<8}")),
        lines(|row| format!("  {row}\r\n")),
        lines(|row| parted(row, " ")),
        lines(|row| parted(&format!("{row:.<8}"), " ")),
        lines(|row| if row == "." { row.into() } else { parted(row, "\t").replace('.', "") }),
        lines(|row| parted(&format!("{row:.<8}"), "\t").replace('.', "")),
        lines(|row| format!("\t{}\r", parted(row, "\t").replace('.', ""))),
        lines(|row| if row == "#O" { "\n#O".into() } else { row.into() }),
        format!("```\n{}```\n", lines(str::to_owned)),
    ] {
        let mut reader = Reader::new(text.as_bytes());
        assert_eq!((reader.next(), reader.next()), (Some(SCREEN.parse()), None), "{text}");
        assert_eq!(reader.take_warnings(), []);
        assert_eq!(text.parse::<Screen>().unwrap().to_string(), SCREEN);
    }
}

#[test]
fn a_title_is_skipped_with_a_warning() {
    let spreadsheet = lines(|row| parted(&format!("{row:.<8}"), "\t").replace('.', ""));
    for title in ["Stage 3", "Test", "#3", "## Stage 3\n", "Stage 3\n=======", "ステージ\t3"] {
        for rows in [SCREEN, &lines(str::to_owned), &lines(|row| parted(row, " ")), &spreadsheet] {
            let text = format!("{title}\n{rows}");
            let mut reader = Reader::new(text.as_bytes());
            assert_eq!(reader.next(), Some(SCREEN.parse()), "{text}");
            let [warning] = &reader.take_warnings()[..] else { panic!("{text}") };
            assert_eq!(warning.to_string(), "1:1: skipped a heading");
        }
    }
    assert_eq!("Stage 3\nX X X X\nX X X O".parse::<Puzzle>(), "XXXX XXXO".parse());
}

#[test]
fn rows_are_never_skipped_as_a_heading() {
    let case = "1 0 O One  O  r1 X X X X X X X X X X X";
    for rows in [SCREEN, &lines(str::to_owned), "Stage 3\n#O\n#OX\nTOOX"] {
        for rest in ["0", "0 0 0", "3", "0X", case] {
            let text = format!("{rows}\n{rest}");
            let error = Reader::new(text.as_bytes()).next().expect(&text).unwrap_err();
            assert_eq!(error.position().line() as usize, text.lines().count(), "{error}");
        }
    }
    for heading in ["## Top two", "Output", "*****\n#####\n....."] {
        assert_eq!(format!("{heading}\n{case}").parse::<Puzzle>(), case.parse());
    }
}

#[test]
fn a_wall_beside_the_whole_pile_is_named() {
    let wide = "wwww www ww w . . . . . . TOOXXO #TOXOX";
    for text in [
        lines(|row| format!("w{row}")),
        lines(|row| format!("w{row:.<8}")),
        lines(|row| parted(&format!("w{row}"), " ")),
        lines(|row| format!("{row:.<7}w")),
        SCREEN.replace(" #", " w#").replace(" T", " wT"),
        format!("w{}", wide.replace(' ', " w")),
        "wXO\nwOX".into(),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert!(error.to_string().contains("the left wall"), "{error}\n{text}");
    }
}

#[test]
fn rows_that_look_like_another_format_are_a_screen() {
    let empty = "........\n".repeat(9);
    for text in [
        format!("{empty}####....\n####....\n####...."),
        format!("w\n{empty}X X X X X X\nX X X X X X"),
        "w . . . . . . . . . X O".into(),
    ] {
        assert!(text.parse::<Puzzle>().unwrap().playfield().is_some(), "{text}");
    }
}

#[test]
fn the_faults_of_a_screen_are_named_in_their_place() {
    let whole = lines(str::to_owned);
    let spaced = lines(|row| parted(row, " "));
    for (text, place, cause) in [
        ("ww #O TOOX".into(), "1:1", "a screen has 12 rows, and this has 3"),
        (whole.replace("\n.\n.\n.\n.\n", "\n\n\n\n\n"), "1:1", "this has 8"),
        (format!("{whole}XO"), "13:1", "this has 13"),
        (format!("w\tw\n{}X\tO", "\t\n".repeat(12)), "14:1", "this has 14"),
        (format!("{whole}Hand: X, target 3"), "13:1", "this has 13"),
        (whole.replace('O', "○").replace('X', "×").replace('T', "△"), "9:2", "`○` is not a block"),
        (whole.replace('w', "█"), "1:1", "`█` is not a block"),
        (whole.replace("wwww", "qqqq"), "1:1", "`q` is not a block"),
        (whole.replace("#O\n", "0\n"), "9:1", "the letter O"),
        (lines(|row| parted(row, ",")), "1:2", "`,` is not a block"),
        ("🟦🔴\n🔴🟦".into(), "1:1", "`🟦` is not a block"),
        ("SC\nTTX\nTTX".into(), "1:1", "`S` is not a block"),
        (format!("{whole}\n{whole}"), "14:1", "may be two boards"),
        (whole.replace("wwww", "wwwwwwwww"), "1:1", "row has 9 cells"),
        (whole.replace("wwww", "####"), "1:1", "outside the 6 by 6"),
        (whole.replace("..p\n#", "..X\n#"), "11:7", "outside the 6 by 6"),
        (whole.replace("..p\n#", "..|\n#"), "11:7", "`p` for a pipe"),
        (whole.replace("#OX", "#OX.X"), "10:5", "column 5, row 3 floats"),
        (whole.replace("#TOX", "wTOX"), "11:1", "column 1, row 2 floats"),
        (whole.replace("w...p", "w   p"), "4:1", "may stand for an empty cell"),
        (whole.replace("w...p", "    p"), "4:5", "may stand for an empty cell"),
        (spaced.replace("w w w w", "w w w     p"), "1:1", "may stand for an empty cell"),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        let is_named = error.position().to_string() == place && error.to_string().contains(cause);
        assert!(is_named, "{error}\n{text}");
    }
}

#[test]
fn a_lane_through_a_wall_gets_a_warning() {
    let mut reader = Reader::new("w www . . . . . . . . . XO".as_bytes());
    reader.next().unwrap().unwrap();
    assert!(reader.take_warnings()[0].message().contains("step 12 is taken to fall through"));
}

#[test]
fn a_screen_that_is_being_copied_may_have_a_block_that_floats() {
    let screen: Screen = "wwww www ww w . . . . . . X .".parse().unwrap();
    assert!(screen.board().is_err());
    assert_eq!(screen.playfield(), Playfield::usual());
}
