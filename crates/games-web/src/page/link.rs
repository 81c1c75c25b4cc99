//! What the address holds after its `#`: a puzzle or a game, and the moves so far.
//!
//! Users keep links. A key may be added, but what version 1 writes must always be read as it is now.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use colorville_engine::Game;
use flipull_engine::{Puzzle, Replay, Step};
use flipull_search::Objective;
use games_parse::quote;
use games_view::flipull::{Difficulty, Place};

use super::sketch::Sketch;
use super::terms::Terms;

const VERSION: u32 = 1;
const PAGES: [&str; 4] = ["play", "solve", "edit", "colorville"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Link {
    Play(Replay, Place, Showing),
    Solve(Replay, Objective),
    Edit(Sketch),
    /// With the number of cards drawn.
    Colorville(Game, usize),
}

/// What the screen that plays has shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Showing {
    /// Whether it showed the solution, so that a win earns no mark.
    pub(super) solution: bool,
    /// What lies over the puzzle.
    pub(super) sheet: Option<Sheet>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sheet {
    Puzzles,
    Help,
}

impl Sheet {
    fn name(self) -> &'static str {
        match self {
            Self::Puzzles => "puzzles",
            Self::Help => "help",
        }
    }
}

impl Link {
    fn page(&self) -> &'static str {
        match self {
            Self::Play(..) => "play",
            Self::Solve(..) => "solve",
            Self::Edit(_) => "edit",
            Self::Colorville(..) => "colorville",
        }
    }

    /// The last key shows that nothing was cut off.
    pub(super) fn text(&self) -> String {
        let mut pairs = vec![("v", VERSION.to_string())];
        match self {
            Self::Play(replay, place, Showing { solution, sheet }) => {
                pairs.extend(replay_pairs(replay));
                if let Place::Endless(difficulty, seed) = place {
                    pairs.extend([("endless", difficulty.to_string()), ("seed", seed.to_string())]);
                }
                pairs.extend(solution.then(|| ("shown", "solution".into())));
                pairs.extend(sheet.map(|sheet| ("sheet", sheet.name().into())));
            }
            Self::Solve(replay, objective) => {
                pairs.extend(replay_pairs(replay));
                pairs.extend(
                    (*objective == Objective::Frames).then(|| ("minimize", "frames".into())),
                );
            }
            Self::Edit(Sketch { places, terms }) => {
                pairs.push(("places", places.to_string()));
                pairs.extend(term_pairs(*terms));
            }
            Self::Colorville(game, drawn) => {
                pairs.extend([("game", one_line(game)), ("drawn", drawn.to_string())]);
            }
        }
        pairs.push(("page", self.page().into()));
        form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
    }
}

/// The puzzle is in the format of its file. What that cannot hold follows it.
fn replay_pairs(replay: &Replay) -> Vec<(&'static str, String)> {
    let puzzle = replay.puzzle();
    // The text of a stage has its limit on fires, and that of a contest case cannot.
    let limit =
        |in_text: bool| puzzle.fire_limit().filter(|_| puzzle.playfield().is_some() == in_text);
    let text = puzzle
        .clone()
        .with_name("-")
        .with_fire_limit(limit(true))
        .to_nearest_text()
        .unwrap_or_default();
    let steps: Vec<String> = replay.steps().iter().map(Step::to_string).collect();
    let mut pairs = vec![("name", puzzle.name().into()), ("puzzle", one_line(text))];
    pairs.extend(term_pairs(Terms { fire_limit: limit(false), ..Terms::of(puzzle) }));
    pairs.push(("steps", steps.join(" ")));
    pairs
}

fn term_pairs(
    Terms { hand, target, goal, fire_limit }: Terms,
) -> impl Iterator<Item = (&'static str, String)> {
    let pairs =
        [("hand", hand.to_string()), ("target", target.to_string()), ("goal", goal.to_string())];
    pairs.into_iter().chain(fire_limit.map(|limit| ("limit", limit.to_string())))
}

fn one_line(text: impl Display) -> String {
    text.to_string().trim_end().replace('\n', " ")
}

impl FromStr for Link {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut pairs = Pairs(form_urlencoded::parse(text.as_bytes()).into_owned().collect());
        // A link that is copied from a sentence may bring its punctuation along.
        if let Some(page) = pairs.0.get_mut("page") {
            page.truncate(page.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
        }
        let page = pairs.0.get("page").map_or("", String::as_str);
        let lacks_end = PAGES.iter().any(|whole| whole.starts_with(page) && *whole != page);
        match pairs.get::<u32>("v") {
            Ok(version @ 2..) => {
                Err(format!("This link is from a newer release (version {version})."))
            }
            Ok(VERSION) if lacks_end => {
                Err("This link is cut short. Copy all of it, and try again.".into())
            }
            Ok(VERSION) => pairs.link().map_err(damaged),
            _ => Err(damaged("it has no version".into())),
        }
    }
}

fn damaged(why: String) -> String {
    format!("This link is damaged: {why}.")
}

struct Pairs(HashMap<String, String>);

impl Pairs {
    fn get<T: FromStr<Err: Display>>(&self, key: &str) -> Result<T, String> {
        let value = self.0.get(key).ok_or(format!("it has no `{key}`"))?;
        value.parse().map_err(|why| format!("in its `{key}`, {why}"))
    }

    fn link(&self) -> Result<Link, String> {
        match self.get::<String>("page")?.as_str() {
            "play" => Ok(Link::Play(self.replay()?, self.place()?, self.showing())),
            "solve" => {
                let replay = self.replay()?;
                match self.0.get("minimize").map(String::as_str) {
                    None => Ok(Link::Solve(replay, Objective::Fires)),
                    Some("frames") if replay.puzzle().timing().is_some() => {
                        Ok(Link::Solve(replay, Objective::Frames))
                    }
                    Some(other) => Err(format!("it cannot minimise {}", quote(other))),
                }
            }
            "edit" => {
                Ok(Link::Edit(Sketch { places: self.get("places")?, terms: self.terms(None)? }))
            }
            "colorville" => {
                let (game, drawn): (Game, _) = (self.get("game")?, self.get("drawn")?);
                let is_played = drawn <= game.turns().count();
                is_played
                    .then_some(Link::Colorville(game, drawn))
                    .ok_or(format!("the game ends before card {drawn}"))
            }
            other => Err(format!("there is no page {}", quote(other))),
        }
    }

    /// `fire_limit` holds unless the link gives one.
    fn terms(&self, fire_limit: Option<usize>) -> Result<Terms, String> {
        let fire_limit =
            if self.0.contains_key("limit") { Some(self.get("limit")?) } else { fire_limit };
        Ok(Terms {
            hand: self.get("hand")?,
            target: self.get("target")?,
            goal: self.get("goal")?,
            fire_limit,
        })
    }

    fn showing(&self) -> Showing {
        let is_open = |sheet: &Sheet| self.0.get("sheet").is_some_and(|name| name == sheet.name());
        Showing {
            solution: self.0.contains_key("shown"),
            sheet: [Sheet::Puzzles, Sheet::Help].into_iter().find(is_open),
        }
    }

    fn replay(&self) -> Result<Replay, String> {
        let puzzle: Puzzle = self.get("puzzle")?;
        let puzzle = self.terms(puzzle.fire_limit())?.apply(&puzzle);
        let mut replay = Replay::new(&puzzle.with_name(self.get::<String>("name")?));
        for (fire, step) in (1..).zip(self.get::<String>("steps")?.split_whitespace()) {
            let step: Step =
                step.parse().map_err(|_| format!("there is no step {}", quote(step)))?;
            replay.fire(step).map_err(|why| format!("fire {fire} is illegal: {why}"))?;
        }
        Ok(replay)
    }

    fn place(&self) -> Result<Place, String> {
        let Some(name) = self.0.get("endless") else { return Ok(Place::Elsewhere) };
        let difficulty = Difficulty::all().find(|difficulty| difficulty.to_string() == *name);
        Ok(Place::Endless(
            difficulty.ok_or(format!("there is no difficulty {}", quote(name)))?,
            self.get("seed")?,
        ))
    }
}
