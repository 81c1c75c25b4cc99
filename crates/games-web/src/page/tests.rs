use flipull_engine::{Goal, Puzzle};
use games_view::flipull::{Difficulty, Place, Unit};
use serde_json::Value;

use super::files::read_puzzles;
use super::link::Link;
use super::table::Table;

const VERSION_1: &str = include_str!("../../../../testdata/links/version-1.txt");

#[test]
fn the_links_of_version_1_open_whole() {
    let links: Vec<Link> = VERSION_1.lines().map(|link| link.parse().unwrap()).collect();
    assert!(links.iter().map(Link::text).eq(VERSION_1.lines()));
    let [
        Link::Play(first, Place::Elsewhere),
        Link::Play(_, endless),
        Link::Solve(stage, Unit::Frames),
        Link::Solve(limited, Unit::Fires),
        Link::Colorville(game, 3),
    ] = &links[..]
    else {
        panic!("{links:?}");
    };
    let sample: Puzzle =
        "4 3 M First XOXO XOXO OXOX #TOX r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X".parse().unwrap();
    assert_eq!((first.puzzle(), first.steps().len()), (&sample, 2));
    assert_eq!(*endless, Place::Endless(Difficulty::Easy, 7));
    let (stage, limited) = (stage.puzzle(), limited.puzzle());
    assert_eq!(
        (stage.name(), stage.start().hand().to_string().as_str(), stage.goal()),
        ("a <b> & é", "O", Goal::PlayOut)
    );
    assert_eq!((limited.fire_limit(), limited.target(), limited.goal()), (Some(4), 1, Goal::Reach));
    assert_eq!(game.outcome().to_string(), "Player 2 won after 4 cards.");
}

#[test]
fn a_link_that_is_cut_short_damaged_or_newer_is_refused() {
    for link in VERSION_1.lines() {
        assert!((0..link.len()).all(|length| link[..length].parse::<Link>().is_err()), "{link}");
        assert!(link.replace("v=1", "v=2").parse::<Link>().unwrap_err().contains("newer"));
    }
    let first = VERSION_1.lines().next().unwrap();
    for (from, to, cause) in [
        ("8+9", "8+8", "fire 2 is illegal"),
        ("8+9", "13", "no step"),
        ("OXOX", "OXO", "row has 3"),
    ] {
        assert!(first.replace(from, to).parse::<Link>().unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn a_file_keeps_the_cases_before_its_fault() {
    let sample = include_str!("../../../../testdata/flipull/sample.in");
    let read = |text: String| {
        serde_json::from_str::<Value>(&read_puzzles(text.as_bytes(), "file")).unwrap()
    };
    let reading = read(sample.replace("TXXT", "TX0T"));
    assert_eq!(
        (reading["cases"].as_array().unwrap().len(), &reading["notes"][0]["excerpt"][1]),
        (2, &"0".into())
    );
    assert_eq!(read(sample.replace("c3 X\n", "c3 X\nr1\n"))["cases"].as_array().unwrap().len(), 1);
}

#[test]
fn only_searches_that_are_still_wanted_wait() {
    let mut table = Table::playing(None, 0);
    let par = table.waiting();
    table.act("hint");
    assert_eq!(table.waiting(), par);
    table.act("next");
    assert!(table.waiting().is_some() && table.waiting() != par);
    table.give_up("it was stopped");
    assert_eq!(table.waiting(), None);
}
