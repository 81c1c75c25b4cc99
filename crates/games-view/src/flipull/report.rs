//! An analysis in words: the value of each step, and where a play went wrong.

use flipull_engine::Replay;
use flipull_search::{Analysis, Review, Value};
use games_parse::counted;

use super::scene::Scene;
use super::story::{self, Panel};
use crate::Line;

/// What the values of an analysis count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Fires.
    Fires,
    /// Video frames.
    Frames,
}

/// The `analysis` of the position that `replay` has reached, after the `review` of its fires if
/// there is one. The puzzle is number `case` of its file.
pub fn report(
    case: usize,
    replay: &Replay,
    unit: Unit,
    analysis: &Analysis,
    review: Option<&Review>,
) -> Vec<Line> {
    let mut lines = story::head(case, replay.puzzle());
    lines.push(Line::default());
    if let Some(review) = review {
        lines.extend(unit.review_table(replay, review).into_iter().map(Line::plain));
        lines.push(Line::default());
    }
    lines.extend(unit.panel(replay, analysis.value).text());
    lines.push(Line::default());
    lines.extend(unit.step_table(replay, analysis).into_iter().map(Line::plain));
    lines
}

impl Unit {
    fn noun(self) -> &'static str {
        match self {
            Self::Fires => "fire",
            Self::Frames => "frame",
        }
    }

    fn panel(self, replay: &Replay, value: Value) -> Panel {
        let heading = match value {
            _ if replay.is_won() => "The puzzle is won.".into(),
            Value::Wins(cost) => {
                format!("The best win from here takes {}.", counted(cost, self.noun()))
            }
            Value::Loses => "It cannot be won from here.".into(),
            Value::AtLeast(cost) => format!("A win takes at least {}.", counted(cost, self.noun())),
        };
        let position = replay.position();
        let blocks = counted(position.board().blocks(), "block");
        let notes = vec![format!("{} in hand, {blocks} left", position.hand())];
        let player = (self == Self::Frames).then(|| replay.step());
        Panel { scene: Scene::still(replay.puzzle(), position, player), heading, notes }
    }

    fn step_table(self, replay: &Replay, analysis: &Analysis) -> Vec<String> {
        if analysis.moves.is_empty() {
            return vec!["No fire is legal.".into()];
        }
        let mut rows = vec![format!("step  lane  {}s from here, this fire included", self.noun())];
        for rated in &analysis.moves {
            let lane = replay.puzzle().ladder().lane(rated.step);
            rows.push(format!(
                "{:>4}  {lane:<4}  {}",
                rated.step,
                self.rating(rated.value, analysis.value)
            ));
        }
        rows
    }

    fn review_table(self, replay: &Replay, review: &Review) -> Vec<String> {
        if review.values[0] == Value::Loses {
            return vec!["No fire is to blame: it could not be won from the start.".into()];
        }
        let mut rows = vec![format!(
            "fire  step  {}s of the whole game, with the best play after it",
            self.noun()
        )];
        for (number, ((step, _), values)) in
            (1..).zip(replay.fires().iter().zip(review.values.windows(2)))
        {
            let rating = match (self, values[0], values[1]) {
                (Self::Frames, Value::Wins(before), Value::Wins(after)) => {
                    format!("wins in {after}; this fire loses {}", counted(after - before, "frame"))
                }
                (.., after) => self.rating(after, review.values[0]),
            };
            let mark =
                match [review.gave_up_optimum, review.lost_game].map(|fire| fire == Some(number)) {
                    [true, true] => "  <- gave up the optimum and lost the game",
                    [true, false] => "  <- gave up the optimum",
                    [false, true] => "  <- lost the game",
                    [false, false] => "",
                };
            rows.push(format!("{number:>4}  {step:>4}  {rating}{mark}"));
        }
        rows
    }

    fn rating(self, value: Value, best: Value) -> String {
        match (value, best) {
            (Value::Wins(cost), Value::Wins(best)) if cost == best => {
                format!("best: wins in {cost}")
            }
            (Value::Wins(cost), Value::Wins(best)) if cost > best => {
                format!("wins in {cost}, {} longer", counted(cost - best, self.noun()))
            }
            (Value::Wins(cost), _) => format!("wins in {cost}"),
            (Value::Loses, _) => "loses".into(),
            (Value::AtLeast(cost), _) => format!("unknown: at least {cost}"),
        }
    }
}
