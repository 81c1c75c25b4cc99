mod playing;
mod solving;

use flipull_engine::{Goal, Hand, Puzzle, Step};
use flipull_search::Objective;
use flipull_search::Options;
use games_view::flipull::{Difficulty, Place, Question, Saved};

use super::event::{Event, Tab};
use super::link::{Link, Sheet};
use super::terms::Term;
use super::{App, Frame};
use crate::json;

const SAMPLE: &str = include_str!("../../../../../testdata/flipull/sample.in");
const EDITOR: &str = include_str!("../../../../../testdata/links/version-1-editor.txt");
const VERSION_1: &str = include_str!("../../../../../testdata/links/version-1.txt");

#[test]
fn the_links_of_version_1_open_whole() {
    let links: Vec<Link> = VERSION_1.lines().map(|link| link.parse().unwrap()).collect();
    assert!(links.iter().map(Link::text).eq(VERSION_1.lines()));
    let [
        Link::Play(Saved { moves: first, place: Place::Elsewhere }, _),
        Link::Play(Saved { place: endless, .. }, _),
        Link::Solve(stage, Objective::Frames),
        Link::Solve(limited, Objective::Fires),
        Link::Colorville(game, 3),
    ] = &links[..]
    else {
        panic!("{links:?}");
    };
    let sample: Puzzle =
        "4 3 M First XOXO XOXO OXOX #TOX r1 r2 r3 r4 c1 c1 c1 c1 c2 c3 c4 X".parse().unwrap();
    assert_eq!((first.replay().puzzle(), first.replay().steps().len()), (&sample, 2));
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
    for link in VERSION_1.lines().chain(EDITOR.lines()) {
        let is_cut_short = |end| link[..end].parse::<Link>().unwrap_err().contains("cut short");
        assert!(("v=1".len()..link.len()).all(is_cut_short), "{link}");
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
fn a_link_to_the_editor_opens_whole() {
    let link: Link = EDITOR.trim().parse().unwrap();
    let Link::Edit(sketch) = link else { panic!("{link:?}") };
    let puzzle = sketch.puzzle().unwrap();
    assert_eq!(link.text(), EDITOR.trim());
    assert_eq!(puzzle.start().board(), "*. T# OX".parse().unwrap());
    assert_eq!(puzzle.ladder().to_string(), "r1 X r3 r4 r5 r6 c1 c1 c1 c1 c1 c3");
    assert_eq!(
        (puzzle.start().hand(), puzzle.target(), puzzle.goal()),
        (Hand::Magic, 2, Goal::Reach)
    );
}

#[test]
fn links_with_a_limit_and_with_what_was_shown_open_whole() {
    let sample = include_str!("../../../../../testdata/links/version-1-limit-and-showing.txt");
    let links: Vec<Link> = sample.lines().map(|link| link.parse().unwrap()).collect();
    assert!(links.iter().map(Link::text).eq(sample.replace("&sheet=help", "").lines()));
    let [Link::Play(Saved { moves, .. }, Some(Sheet::Help)), Link::Edit(sketch)] = &links[..]
    else {
        panic!("{links:?}")
    };
    assert!(moves.is_shown());
    assert_eq!([moves.replay().puzzle().fire_limit(), sketch.terms.fire_limit], [Some(9), Some(7)]);
}

#[test]
fn links_with_lanes_and_with_a_step_to_stand_on_open_whole() {
    let sample = include_str!("../../../../../testdata/links/version-1-lanes-and-stand.txt");
    let links: Vec<Link> = sample.lines().map(|link| link.parse().unwrap()).collect();
    assert!(links.iter().map(Link::text).eq(sample.lines()));
    let [Link::Edit(case), Link::Edit(stage), Link::Solve(replay, _)] = &links[..] else {
        panic!("{links:?}")
    };
    assert_eq!(case.puzzle().unwrap().ladder().to_string(), "r1 r2 c1 c2 X X X X X X X X");
    assert_eq!((stage.terms.step.get(), stage.terms.objective), (10, Objective::Frames));
    assert_eq!(replay.puzzle().start_step().get(), 4);
}

fn with_file(text: &str) -> App {
    let mut app = App::start(None, 0);
    app.read("file.in", Some(text.into()), text.len() as f64, 1);
    app
}

/// Answers the search that the page waits for, if there is one. It takes no frame, so none of their stores is lost.
fn answer_one(app: &mut App) -> Option<()> {
    let (search, job) = app.table()?.queue.first()?;
    let question: Question = serde_json::from_str(&job).unwrap();
    app.deliver(search, &json(&question.answer(&mut Default::default(), &Options::default())));
    Some(())
}

fn answered(app: &mut App) -> Frame {
    while answer_one(app).is_some() {}
    app.frame()
}

fn fire_from(app: &mut App, step: u8) {
    let step = Step::new(step).unwrap();
    [Event::Point(Some(step)), Event::Press(step)]
        .into_iter()
        .for_each(|event| _ = app.dispatch(event, ""));
}

#[test]
fn a_file_keeps_the_cases_before_its_fault() {
    let html = with_file(&SAMPLE.replace("TXXT", "TX0T")).frame().html;
    assert!(
        html.contains("2: Pipes</option></select>") && html.contains("<mark>0</mark>"),
        "{html}"
    );
    assert!(html.contains("only the first 2 cases were opened"), "{html}");
    let html = with_file(&SAMPLE.replace("c3 X\n", "c3 X\nr1\n")).frame().html;
    assert!(html.contains("First</h1>") && !html.contains("Pipes</option>"), "{html}");
}

#[test]
fn only_searches_that_are_still_wanted_wait() {
    let mut app = App::start(None, 0);
    let par = app.frame().search;
    app.press("h", "KeyH");
    assert_eq!(app.frame().search, par);
    app.press("т", "KeyN");
    assert!(app.frame().search > par);
    app.fail("it was stopped".into());
    assert_eq!(app.frame().search, None);
}

#[test]
fn the_best_win_is_shown_before_the_steps_are_rated() {
    let mut app = with_file(SAMPLE);
    answer_one(&mut app);
    let html = app.frame().html;
    assert!(html.contains("The optimum: 7 fires") && html.contains("7 more fires win"), "{html}");
    app.fail("you cancelled".into());
    assert!(app.frame().html.contains("7 more fires win. The steps are not rated: you cancelled."));
    app.dispatch(Event::Retry, "");
    assert!(answered(&mut app).html.contains("best: wins in 7"));
}

#[test]
fn a_picture_says_what_the_screen_says() {
    let picture = |change: &dyn Fn(&mut App)| {
        let mut app = with_file(SAMPLE);
        answered(&mut app);
        change(&mut app);
        app.dispatch(Event::SavePicture, "");
        let mut frame = app.frame();
        while let (None, Some(search)) = (&frame.picture, frame.search) {
            let question: Question = serde_json::from_str(&frame.job).unwrap();
            app.deliver(
                search,
                &json(&question.answer(&mut Default::default(), &Options::default())),
            );
            frame = app.frame();
        }
        frame.picture.unwrap()
    };
    assert!(picture(&|app| _ = app.dispatch(Event::PickCase, "1")).contains("Case 2: Pipes"));
    assert!(picture(&|app| fire_from(app, 9)).contains("Won in 7 fires, the fewest possible."));
    assert!(picture(&|app| fire_from(app, 2)).contains("Won in 8 fires.<"));
    assert!(
        picture(&|app| _ = app.dispatch(Event::Set(Term::Target), "0"))
            .contains("It cannot be won")
    );
    assert!(
        picture(&|app| [8, 4, 5].into_iter().for_each(|step| fire_from(app, step)))
            .contains("No fire is left")
    );
    let cancel = |app: &mut App| {
        app.dispatch(Event::Set(Term::Target), "4");
        app.frame();
        app.fail("you cancelled".into());
    };
    assert!(picture(&cancel).contains("the fewest possible."));
}

#[test]
fn a_picture_that_waits_outlasts_a_change_of_terms_but_not_its_search() {
    for is_cancelled in [false, true] {
        let mut app = with_file(SAMPLE);
        app.dispatch(Event::SavePicture, "");
        app.dispatch(Event::Set(Term::Target), "5");
        match is_cancelled {
            true => app.fail("you cancelled".into()),
            false => answer_one(&mut app).unwrap(),
        }
        let has_target = app.frame().picture.map(|picture| picture.contains("Won in 5 fires"));
        assert_eq!(has_target, (!is_cancelled).then_some(true));
    }
}

#[test]
fn the_history_gains_an_entry_only_for_another_board() {
    let mut app = App::start(None, 0);
    app.open("", false);
    assert!(!answered(&mut app).adds_entry);
    app.dispatch(Event::Open(Tab::Play), "");
    assert_eq!(app.frame().address, None);
    app.press("s", "KeyS");
    let mut tick = |_| {
        app.tick();
        let frame = app.frame();
        frame.address.map(|_| frame.adds_entry)
    };
    assert_eq!(Vec::from_iter((0..200).filter_map(&mut tick)), [false; 3]);
    let entries = ["u", "?", "?", "c", "c", "r", "n"].map(|key| {
        app.press(key, "");
        app.frame().adds_entry
    });
    assert_eq!(entries, [false, false, false, false, false, false, true]);
}

#[test]
fn starting_anew_keeps_progress_that_can_be_read_by_now() {
    let stored = include_str!("../../../../../testdata/progress/version-1.json");
    let mut app = App::start(None, 0);
    assert_eq!(app.sync(Some("{".into())), None);
    app.dispatch(Event::StartAnew, "");
    assert_eq!(app.sync(Some(stored.into())), None);
    assert_eq!(app.sync(None).as_deref(), Some(stored));
}
