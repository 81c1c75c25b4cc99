//! An analysis in words: the value of each step, and where a play went wrong.

use flipull_engine::Replay;
use flipull_search::{Analysis, Review, Value};
use games_parse::counted;

use super::scene::Scene;
use super::story::{self, Panel};
use crate::Line;

/// The `analysis` of the position that `replay` has reached, after the `review` of its fires if
/// there is one. The puzzle is number `case` of its file.
pub fn report(
    case: usize,
    replay: &Replay,
    analysis: &Analysis,
    review: Option<&Review>,
) -> Vec<Line> {
    let mut lines = story::head(case, replay.puzzle());
    lines.push(Line::default());
    if let Some(review) = review {
        lines.extend(review_table(replay, review).into_iter().map(Line::plain));
        lines.push(Line::default());
    }
    lines.extend(panel(replay, analysis.value).text());
    lines.push(Line::default());
    lines.extend(step_table(replay, analysis).into_iter().map(Line::plain));
    lines
}

fn panel(replay: &Replay, value: Value) -> Panel {
    let heading = match value {
        Value::Wins(0) => "The puzzle is won.".into(),
        Value::Wins(fires) => format!("The best win from here takes {}.", counted(fires, "fire")),
        Value::Loses => "It cannot be won from here.".into(),
        Value::AtLeast(fires) => format!("A win takes at least {}.", counted(fires, "fire")),
    };
    let position = replay.position();
    let blocks = counted(position.board().blocks(), "block");
    let notes = vec![format!("{} in hand, {blocks} left", position.hand())];
    Panel { scene: Scene::still(replay.puzzle(), position, None), heading, notes }
}

fn step_table(replay: &Replay, analysis: &Analysis) -> Vec<String> {
    if analysis.moves.is_empty() {
        return vec!["No fire is legal.".into()];
    }
    let mut rows = vec!["step  lane  fires from here, this one included".into()];
    for rated in &analysis.moves {
        let lane = replay.puzzle().ladder().lane(rated.step);
        rows.push(format!("{:>4}  {lane:<4}  {}", rated.step, rating(rated.value, analysis.value)));
    }
    rows
}

fn review_table(replay: &Replay, review: &Review) -> Vec<String> {
    if review.values[0] == Value::Loses {
        return vec!["No fire is to blame: it could not be won from the start.".into()];
    }
    let mut rows = vec!["fire  step  fires of the whole game, with the best play after it".into()];
    for (number, ((step, _), &value)) in (1..).zip(replay.fires().iter().zip(&review.values[1..])) {
        let mark = match [review.gave_up_optimum, review.lost_game].map(|fire| fire == Some(number))
        {
            [true, true] => "  <- gave up the optimum and lost the game",
            [true, false] => "  <- gave up the optimum",
            [false, true] => "  <- lost the game",
            [false, false] => "",
        };
        rows.push(format!("{number:>4}  {step:>4}  {}{mark}", rating(value, review.values[0])));
    }
    rows
}

fn rating(value: Value, best: Value) -> String {
    match (value, best.fires()) {
        (Value::Wins(fires), Some(best)) if fires == best => format!("best: wins in {fires}"),
        (Value::Wins(fires), Some(best)) => {
            format!("wins in {fires}, {} longer", counted(fires - best, "fire"))
        }
        (Value::Wins(fires), None) => format!("wins in {fires}"),
        (Value::Loses, _) => "loses".into(),
        (Value::AtLeast(fires), _) => format!("unknown: at least {fires}"),
    }
}
