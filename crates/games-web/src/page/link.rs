//! What the address holds after its `#`: a puzzle or a game, and the moves so far.
//!
//! Users keep links. A key may be added, but what version 1 writes must always be read as it is now.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use colorville_engine::Game;
use flipull_engine::{Playfield, Puzzle, Replay, Screen, Step};
use flipull_search::Objective;
use games_parse::quote;
use games_view::flipull::{Difficulty, Moves, Place, Saved};

use super::sketch::Sketch;
use super::terms::Terms;

const VERSION: u32 = 1;
const PAGES: [&str; 4] = ["play", "solve", "edit", "colorville"];

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "only one is ever kept")]
pub(super) enum Link {
    /// No link is written with a sheet any more, but users have such links.
    Play(Saved, Option<Sheet>),
    Solve(Replay, Objective),
    Edit(Sketch),
    /// With the number of cards drawn.
    Colorville(Game, usize),
}

/// What lies over a puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sheet {
    Puzzles,
    Help,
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

    /// As it is sent, with one position.
    pub(super) fn text(&self) -> String {
        self.joined(self.pairs())
    }

    /// As a game is stored, with all its moves.
    pub(super) fn stored_text(saved: &Saved) -> String {
        let (link, (moves, now)) = (Self::Play(saved.clone(), None), saved.moves.to_text());
        let mut pairs = link.pairs();
        pairs.extend([("moves", moves), ("at", now.to_string())]);
        link.joined(pairs)
    }

    /// The last key shows that nothing was cut off.
    fn joined(&self, pairs: Vec<(&str, String)>) -> String {
        let mut text = form_urlencoded::Serializer::new(String::new());
        text.extend_pairs(pairs).append_pair("page", self.page()).finish()
    }

    fn pairs(&self) -> Vec<(&'static str, String)> {
        let mut pairs = vec![("v", VERSION.to_string())];
        match self {
            Self::Play(Saved { place, moves }, _) => {
                pairs.extend(replay_pairs(moves.replay()));
                if let Place::Endless(difficulty, seed) = place {
                    pairs.extend([("endless", difficulty.to_string()), ("seed", seed.to_string())]);
                }
                pairs.extend(moves.is_shown().then(|| ("shown", "solution".into())));
            }
            Self::Solve(replay, objective) => {
                pairs.extend(replay_pairs(replay));
                pairs.extend(objective_pair(*objective));
            }
            Self::Edit(Sketch { screen, lanes, terms }) => {
                pairs.push(("places", places(screen)));
                pairs.extend(lanes.map(|lanes| ("lanes", lanes.to_string())));
                pairs.extend(term_pairs(*terms).chain(objective_pair(terms.objective)));
            }
            Self::Colorville(game, drawn) => {
                pairs.extend([("game", one_line(game)), ("drawn", drawn.to_string())]);
            }
        }
        pairs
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
    let mut pairs = vec![("name", puzzle.name().into()), ("puzzle", one_line(text))];
    pairs.extend(term_pairs(Terms {
        fire_limit: limit(false),
        ..Terms::of(puzzle, Objective::Fires)
    }));
    pairs.push(("steps", Vec::from_iter(replay.steps().iter().map(Step::to_string)).join(" ")));
    pairs
}

/// All but the objective, which a link to Play has not.
fn term_pairs(
    Terms { hand, target, goal, fire_limit, step, .. }: Terms,
) -> impl Iterator<Item = (&'static str, String)> {
    let pairs =
        [("hand", hand.to_string()), ("target", target.to_string()), ("goal", goal.to_string())];
    let limit = fire_limit.map(|limit| ("limit", limit.to_string()));
    pairs.into_iter().chain(limit).chain((step != Step::FIRST).then(|| ("stand", step.to_string())))
}

fn objective_pair(objective: Objective) -> Option<(&'static str, String)> {
    (objective == Objective::Frames).then(|| ("minimize", "frames".into()))
}

/// Version 1 writes whole rows, in lower case.
fn places(screen: &Screen) -> String {
    let text = screen.to_string().to_lowercase();
    Vec::from_iter(text.split(' ').map(|row| format!("{row:.<0$}", Playfield::WIDTH))).join(" ")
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

    fn optional<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>, String> {
        self.0.contains_key(key).then(|| self.get(key)).transpose()
    }

    fn link(&self) -> Result<Link, String> {
        match self.get::<String>("page")?.as_str() {
            "play" => {
                let saved = Saved { moves: self.moves()?, place: self.place()? };
                Ok(Link::Play(saved, self.sheet()))
            }
            "solve" => {
                let replay = self.replay("steps")?;
                let objective = self.objective(replay.puzzle().timing().is_some())?;
                Ok(Link::Solve(replay, objective))
            }
            "edit" => {
                let lanes = self.optional("lanes")?;
                let terms =
                    Terms { objective: self.objective(lanes.is_none())?, ..self.terms(None)? };
                Ok(Link::Edit(Sketch { screen: self.get("places")?, lanes, terms }))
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
        Ok(Terms {
            hand: self.get("hand")?,
            target: self.get("target")?,
            goal: self.get("goal")?,
            fire_limit: self.optional("limit")?.or(fire_limit),
            step: self.optional("stand")?.unwrap_or(Step::FIRST),
            objective: Objective::Fires,
        })
    }

    fn objective(&self, has_frames: bool) -> Result<Objective, String> {
        match self.0.get("minimize").map(String::as_str) {
            None => Ok(Objective::Fires),
            Some("frames") if has_frames => Ok(Objective::Frames),
            Some(other) => Err(format!("it cannot minimise {}", quote(other))),
        }
    }

    fn sheet(&self) -> Option<Sheet> {
        match self.0.get("sheet")?.as_str() {
            "puzzles" => Some(Sheet::Puzzles),
            "help" => Some(Sheet::Help),
            _ => None,
        }
    }

    /// The puzzle, after the steps under this `key`.
    fn replay(&self, key: &str) -> Result<Replay, String> {
        let puzzle: Puzzle = self.get("puzzle")?;
        let puzzle = self.terms(puzzle.fire_limit())?.apply(&puzzle);
        let mut replay = Replay::new(&puzzle.with_name(self.get::<String>("name")?));
        for (fire, step) in (1..).zip(self.get::<String>(key)?.split_whitespace()) {
            let step: Step =
                step.parse().map_err(|_| format!("there is no step {}", quote(step)))?;
            replay.fire(step).map_err(|why| format!("fire {fire} is illegal: {why}"))?;
        }
        Ok(replay)
    }

    fn moves(&self) -> Result<Moves, String> {
        let replay = self.replay("steps")?;
        if let Some(text) = self.0.get("moves") {
            return Moves::from_text(replay.puzzle(), text, self.get("at")?)
                .ok_or("its `moves` cannot be made".into());
        }
        let mut moves = Moves::new(&replay);
        // Version 0.2.0 stored no list, but the play before the last restart.
        if self.0.contains_key("undo") {
            moves = Moves::new(&self.replay("undo")?);
            moves.restart();
            moves.go_to(&replay, false);
        }
        if self.0.contains_key("shown") {
            moves.forfeit();
        }
        Ok(moves)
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
