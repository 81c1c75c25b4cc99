//! Solve's controls, pressed at random. A model says what each press is meant to change, and the screen is
//! held to it.

use std::collections::BTreeSet;

use flipull_engine::{Board, Content, Goal, Ladder, Playfield, Position, Puzzle, Reader, Replay};
use flipull_engine::{Screen, Step, Tile};
use flipull_search::{Objective, Options, Value, analyze};
use games_parse::Dice;

use super::{SAMPLE, answer_one, answered, fire_from, with_file};
use crate::json;
use crate::page::App;
use crate::page::event::{Event, Tab};
use crate::page::link::Link;
use crate::page::sketch::Sketch;
use crate::page::terms::{Term, Terms};
use crate::page::words::{self, HANDS};

const STAGE: &str = include_str!("../../../../../testdata/stages/fire-limit/limit-02.in");
const ROWS: &str = "#O #OX TOOX #TOX";
const SCREEN: &str = "wwwww ww w . . . . . . XO TX#...p TXO#";

/// The board on screen, and those that Back, Restart and Undo lead to.
#[derive(Default)]
struct Model {
    now: Sketch,
    /// On the answer, the fires that led to it.
    play: Option<Replay>,
    replaced: Sketch,
    brush: usize,
    cases: Vec<Puzzle>,
    /// Text that was pasted, and that nothing has taken the place of.
    unread: Option<&'static str>,
    /// The terms that typed rows have replaced.
    pasted_over: BTreeSet<&'static str>,
}

impl Model {
    fn open(&mut self, puzzle: &Puzzle) {
        (self.now, self.play) = (Sketch::of(puzzle, Objective::Fires), Some(Replay::new(puzzle)));
    }

    fn read(&mut self, text: &str) {
        self.unread = None;
        let puzzles: Vec<Puzzle> = Reader::new(text.as_bytes()).flatten().collect();
        let Some(first) = puzzles.first() else { return };
        if ![ROWS, SCREEN].contains(&text) {
            self.open(first);
            self.cases = puzzles;
            return;
        }
        if self.play.take().is_some() {
            self.brush = 0;
        }
        let tiles = first.playfield().copied().unwrap_or(self.now.drawn_tiles());
        let screen = Screen::new(&tiles, first.start().board());
        if screen.playfield() == tiles {
            let Terms { hand, target, goal, fire_limit, step, .. } = self.now.terms;
            self.pasted_over.extend(
                [
                    (self.now.lanes.is_some() && text == ROWS, "lanes"),
                    (goal == Goal::Reach, "a goal"),
                    (fire_limit.is_some(), "a limit"),
                    (step != Step::FIRST, "a step"),
                ]
                .into_iter()
                .filter_map(|(is_there, term)| is_there.then_some(term)),
            );
            let (goal, step, objective) = (Goal::PlayOut, Step::FIRST, Objective::Fires);
            let terms = Terms { hand, target, goal, fire_limit: None, step, objective };
            self.now = Sketch { screen, lanes: None, terms };
        }
    }

    /// `steps` are those in the page's address.
    fn press(&mut self, event: Event, value: &str, steps: &[Step]) {
        if let (Event::SolveSketch, Some(text)) = (event, self.unread) {
            return self.read(text);
        }
        if matches!(event, Event::Edit | Event::NewBoard) {
            self.unread = None;
        }
        match event {
            Event::Set(term) => self.set(term, value),
            Event::PickCase => {
                let case = self.cases.get(value.parse::<usize>().unwrap()).cloned();
                case.inspect(|case| self.open(case));
            }
            Event::PickBrush(brush) => self.brush = brush,
            Event::Paint(x, y) => self.paint(x, Step::all().nth(y).unwrap()),
            Event::Edit => (self.play, self.brush) = (None, 0),
            Event::NewBoard => {
                self.replaced = std::mem::take(&mut self.now);
                (self.play, self.brush) = (None, 0);
            }
            Event::UndoNewBoard => (self.now, self.brush) = (self.replaced, 0),
            Event::SolveSketch => {
                let has_pile = self.now.screen.board().is_ok_and(|board| board.blocks() > 0);
                self.play = has_pile.then(|| Replay::new(&puzzle(&self.now)));
            }
            Event::Press(_) | Event::Follow(_) | Event::Key(_) => {
                let play = self.play.as_mut().unwrap();
                *play = Replay::new(play.puzzle());
                play.fire_all(steps).unwrap();
                self.now = Sketch::of(&play.rest(), self.now.terms.objective);
            }
            _ => {}
        }
    }

    fn paint(&mut self, x: usize, step: Step) {
        let (brush, screen) = (Content::ALL[self.brush], &mut self.now.screen);
        let content = if screen.row(step)[x] == brush { Content::EMPTY } else { brush };
        if self.now.lanes.is_none() || content.tile() == Tile::Empty {
            let _ = screen.put(x, step, content);
        }
    }

    fn set(&mut self, term: Term, value: &str) {
        let (terms, number) = (&mut self.now.terms, value.parse::<usize>().ok());
        let before = *terms;
        match term {
            Term::Hand => terms.hand = HANDS[number.unwrap()],
            Term::Target => terms.target = number.filter(|&it| it <= 36).unwrap_or(terms.target),
            Term::Goal if terms.goal == Goal::Reach => terms.goal = Goal::PlayOut,
            Term::Goal => terms.goal = Goal::Reach,
            Term::FireLimit if value == "7-" => {}
            Term::FireLimit => terms.fire_limit = number,
            Term::Objective if number == Some(1) => terms.objective = Objective::Frames,
            Term::Objective => terms.objective = Objective::Fires,
        }
        let Some(play) = &mut self.play else { return };
        let steps = if terms.hand == before.hand { play.steps() } else { Vec::new() };
        let mut start = self.now;
        if !steps.is_empty() {
            let Sketch { screen, terms: Terms { hand, step, .. }, .. } =
                Sketch::of(play.puzzle(), Objective::Fires);
            let fire_limit = start.terms.fire_limit.map(|left| left + steps.len());
            (start.screen, start.terms) = (screen, Terms { hand, step, fire_limit, ..start.terms });
        }
        *play = Replay::new(&puzzle(&start));
        play.fire_all(&steps).unwrap();
    }
}

/// By the engine's constructors alone.
fn puzzle(Sketch { screen, lanes, terms }: &Sketch) -> Puzzle {
    let (board, playfield): (Board, Playfield) = (screen.board().unwrap(), screen.playfield());
    let start = Position::new(board, terms.hand);
    let puzzle = match terms.fire_limit {
        Some(limit) => Puzzle::advance_stage(start, playfield, limit),
        None => Puzzle::normal_stage(board, playfield, 0).with_start(start),
    };
    let ladder: Ladder = lanes.unwrap_or(playfield.ladder());
    puzzle
        .with_ladder(ladder)
        .with_target(terms.target)
        .with_goal(terms.goal)
        .with_start_step(terms.step)
}

pub(super) fn pick<'a, T>(dice: &mut Dice, items: &'a [T]) -> &'a T {
    &items[dice.below(items.len())]
}

/// The events that the elements of `html` hold in this `attribute`.
pub(super) fn events(html: &str, attribute: &str) -> Vec<Event> {
    let event = |rest: &str| {
        serde_json::from_str(&rest[..rest.find('"').unwrap()].replace("&quot;", "\"")).unwrap()
    };
    html.split(&format!(" {attribute}=\"")).skip(1).map(event).collect()
}

/// A control on screen, and a value for it. Each sort is as likely as another, however many there are of it.
fn any_control(html: &str, dice: &mut Dice) -> (Event, String) {
    let mut controls = [events(html, "data-click"), events(html, "data-change")].concat();
    controls.retain(|event| !matches!(event, Event::Open(_) | Event::SetText | Event::ReadText));
    let sort = |event: &Event| json(event).replace(|c: char| c.is_ascii_digit(), "");
    let sorts = Vec::from_iter(BTreeSet::from_iter(controls.iter().map(sort)));
    let picked = pick(dice, &sorts);
    controls.retain(|event| sort(event) == *picked);
    let event = *pick(dice, &controls);
    let values: &[&str] = match event {
        Event::Set(Term::Target) => &["3", "5", "8", "40", ""],
        Event::Set(Term::FireLimit) => &["", "", "3", "9", "7-"],
        Event::Set(Term::Objective) => &["0", "1"],
        _ => &["0", "1", "2", "3", "4"],
    };
    (event, (*pick(dice, values)).into())
}

fn assert_shows(html: &str, Model { now, play, .. }: &Model) {
    let Terms { hand, target, goal, fire_limit, objective, .. } = now.terms;
    let limit = fire_limit.map_or(String::new(), |limit| format!(" value=\"{limit}\""));
    let mut shown = vec![
        format!("selected>{}</option>", words::shape(hand)),
        format!("\"off\" value=\"{target}\" data-change"),
        format!("\"off\"{limit} placeholder"),
        format!("\"checkbox\"{} data", if goal == Goal::PlayOut { " checked" } else { "" }),
    ];
    shown.extend(now.lanes.is_none().then(|| format!("selected>{}s<", objective.noun())));
    if play.is_some() {
        let replay = Replay::new(&puzzle(now));
        let analysis = analyze(replay.puzzle(), &Options::default().with_objective(objective));
        shown.push(words::description(&replay));
        shown.push(match analysis.value {
            _ if replay.is_won() => "The puzzle is won.".into(),
            Value::Wins(cost) => {
                let advised = html.split("(step ").nth(1).unwrap().split(')').next().unwrap();
                let rated = analysis.moves.iter().find(|it| it.step.to_string() == advised);
                assert_eq!(rated.unwrap().value, analysis.value);
                format!("(step {advised}): {cost} more {}", objective.noun())
            }
            _ => "banner lost".into(),
        });
    } else {
        let block = |(x, step): (usize, Step)| {
            let shape = words::shape(now.screen.row(step)[x].block()?);
            Some(format!("Column {}, row {step}: {shape}", x + 1))
        };
        shown.extend(Screen::places().filter_map(block));
    }
    shown.iter().for_each(|text| assert!(html.contains(text), "no {text} in\n{html}"));
}

#[test]
fn the_advice_is_that_of_the_screen_whatever_is_pressed() {
    let (mut advice, mut pasted_over) = (0, BTreeSet::new());
    for seed in 0..12 {
        let (mut app, mut model, mut dice) =
            (App::start(None, 0), Model::default(), Dice::new(seed));
        app.dispatch(Event::Open(Tab::Solve), "");
        for _ in 0..150 {
            let text = *pick(&mut dice, &[SAMPLE, STAGE, ROWS, SCREEN, "#O #QX"]);
            if dice.below(10) == 0 {
                app.read("file.in", Some(text.into()), text.len() as f64, 1);
                model.read(text);
            } else if model.play.is_none() && dice.below(20) == 0 {
                app.dispatch(Event::SetText, text);
                model.unread = Some(text);
            } else {
                let (event, value) = any_control(&app.frame().html, &mut dice);
                app.dispatch(event, &value);
                // It ends a flight and a refusal, which stand in for the advice.
                app.press("Escape", "Escape");
                let steps = app.desk.answer().map(|solve| solve.replay().steps());
                model.press(event, &value, &steps.unwrap_or_default());
            }
            if dice.below(8) == 0 && answer_one(&mut app).is_some() {
                app.fail("you cancelled".into());
                app.dispatch(Event::Retry, "");
            }
            let html = answered(&mut app).html;
            assert_shows(&html, &model);
            advice += html.matches("(step ").count();
            let on_screen = match app.desk.link().text().parse().unwrap() {
                Link::Edit(sketch) => sketch,
                Link::Solve(replay, objective) => Sketch::of(&replay.rest(), objective),
                other => panic!("{other:?}"),
            };
            assert_eq!(on_screen, model.now, "seed {seed}");
        }
        pasted_over.append(&mut model.pasted_over);
    }
    assert!(advice > 200, "only {advice} presses led to advice");
    assert_eq!(pasted_over, ["a goal", "a limit", "a step", "lanes"].into());
}

#[test]
fn rows_over_a_contest_case_get_the_lanes_of_the_ceiling_that_is_drawn() {
    let mut app = with_file(SAMPLE);
    app.read("rows", Some("X O T #O #OX TOOX".into()), 20.0, 1);
    app.dispatch(Event::SolveSketch, "");
    let ladder = app.desk.answer().unwrap().replay().puzzle().ladder();
    assert_eq!(ladder.to_string(), "r1 r2 r3 r4 r5 r6 c1 c1 c2 c3 c4 X");
}

#[test]
fn a_message_goes_with_its_board() {
    let shows = |app: &mut App, text: &str| app.frame().html.contains(text);
    let mut app = with_file(SCREEN);
    assert!(shows(&mut app, "The rows are in"));
    app.read("slip", Some("#O #QX".into()), 6.0, 1);
    assert!(shows(&mut app, "is not a block") && !shows(&mut app, "The rows are in"));

    let mut app = with_file(&format!("Sample Input\n{SAMPLE}"));
    fire_from(&mut app, 8);
    assert!(shows(&mut app, "skipped a heading"));
    app.dispatch(Event::PickCase, "1");
    assert!(!shows(&mut app, "skipped a heading"));

    app.open("v=1", false);
    assert!(shows(&mut app, "cut short"));
    app.press("n", "");
    assert!(!shows(&mut app, "cut short"));

    app.dispatch(Event::Open(Tab::Colorville), "");
    app.dispatch(Event::ReadText, "");
    assert!(shows(&mut app, "is empty"));
    app.dispatch(Event::Deal, "");
    assert!(!shows(&mut app, "is empty"));
}
