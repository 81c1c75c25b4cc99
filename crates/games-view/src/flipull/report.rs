//! An analysis in words: the value of each step, and where a play went wrong.

use flipull_engine::{Lane, Puzzle, Replay, Step};
use flipull_search::{Analysis, Objective, Review, Value};
use games_parse::counted;

use super::panel::Panel;
use super::scene::Scene;
use super::story;
use crate::Line;

/// What a player is told when nothing wins.
pub(super) const LOST: &str = "The game is lost: nothing wins from here.";

/// A hint, the `review` of the fires of `replay` if there is one, and the `analysis` of the position
/// that they reach. The puzzle is number `case` of its file.
pub fn report(
    case: usize,
    replay: &Replay,
    objective: Objective,
    analysis: &Analysis,
    review: Option<&Review>,
) -> Vec<Line> {
    let mut lines = vec![Line::plain(hint(objective, replay, analysis)), Line::default()];
    lines.extend(story::head(case, replay.puzzle()));
    lines.push(Line::default());
    if let Some(review) = review {
        lines.extend(review_table(objective, replay, review).into_iter().map(Line::plain));
        lines.push(Line::default());
    }
    lines.extend(panel(objective, replay).text());
    lines.push(Line::default());
    lines.extend(step_table(objective, replay, analysis).into_iter().map(Line::plain));
    lines
}

/// What to do, in one sentence. Of equal steps it names the first in `analysis`.
fn hint(objective: Objective, replay: &Replay, analysis: &Analysis) -> String {
    let wins = analysis.moves.iter().filter_map(|rated| Some((rated.value.cost()?, rated.step)));
    match (wins.min_by_key(|&(cost, _)| cost), analysis.value) {
        _ if replay.is_won() => "The puzzle is won.".into(),
        (Some((cost, step)), Value::AtLeast(_)) => {
            format!("{}, and fewer may do.", advice(objective, replay.puzzle(), step, cost))
        }
        (Some((cost, step)), _) => format!("{}.", advice(objective, replay.puzzle(), step, cost)),
        (None, Value::AtLeast(cost)) => {
            format!("No hint was found: a win takes at least {}.", counted(cost, objective.noun()))
        }
        (None, _) => LOST.into(),
    }
}

/// What to do for a win of this `cost` that starts with `step`.
pub(super) fn advice(objective: Objective, puzzle: &Puzzle, step: Step, cost: usize) -> String {
    let way = way(puzzle.ladder().lane(step));
    let rest = counted(cost, &format!("more {}", objective.noun()));
    format!("Fire {way} (step {step}): {rest} {}", if cost == 1 { "wins" } else { "win" })
}

fn panel(objective: Objective, replay: &Replay) -> Panel {
    let position = replay.position();
    let heading = format!("{} in hand", position.hand());
    let notes = vec![story::blocks_left(position.board().blocks())];
    let player = (objective == Objective::Frames).then(|| replay.step());
    Panel { scene: Scene::still(replay.puzzle(), position, player), heading, notes }
}

fn step_table(objective: Objective, replay: &Replay, analysis: &Analysis) -> Vec<String> {
    if analysis.moves.is_empty() {
        return vec!["No fire is legal.".into()];
    }
    // In frames, two steps of one lane may differ.
    let mut lines: Vec<(Lane, Value, Vec<Step>)> = Vec::new();
    for rated in &analysis.moves {
        let lane = replay.puzzle().ladder().lane(rated.step);
        match lines.iter_mut().find(|line| (line.0, line.1) == (lane, rated.value)) {
            Some((.., steps)) => steps.push(rated.step),
            None => lines.push((lane, rated.value, vec![rated.step])),
        }
    }
    let width = lines.iter().map(|(.., steps)| runs(steps).len()).fold("step".len(), usize::max);
    let head =
        format!("{:>width$}  lane  {}s from here, this fire included", "step", objective.noun());
    let row = |(lane, value, steps): (Lane, Value, Vec<Step>)| {
        format!("{:>width$}  {lane:<4}  {}", runs(&steps), rating(objective, value, analysis.value))
    };
    [head].into_iter().chain(lines.into_iter().map(row)).collect()
}

fn review_table(objective: Objective, replay: &Replay, review: &Review) -> Vec<String> {
    let optimum = match review.values[0] {
        Value::Loses => {
            return vec!["No fire is to blame: it could not be won from the start.".into()];
        }
        Value::Wins(cost) => counted(cost, objective.noun()),
        Value::AtLeast(cost) => format!("at least {}", counted(cost, objective.noun())),
    };
    let mut rows = vec![
        format!("From the start, the best win takes {optimum}."),
        format!("fire  step  {}s of the whole game, with the best play after it", objective.noun()),
    ];
    for (number, ((step, _), values)) in
        (1..).zip(replay.fires().iter().zip(review.values.windows(2)))
    {
        let rating = match (objective, values[0], values[1]) {
            (Objective::Frames, Value::Wins(before), Value::Wins(after)) => {
                format!("wins in {after}; this fire loses {}", counted(after - before, "frame"))
            }
            (.., after) => rating(objective, after, review.values[0]),
        };
        let mark = match [review.gave_up_optimum, review.lost_game].map(|fire| fire == Some(number))
        {
            [true, true] => "  <- gave up the optimum and lost the game",
            [true, false] => "  <- gave up the optimum",
            [false, true] => "  <- lost the game",
            [false, false] => "",
        };
        let better = review.better_step(number).map(|step| format!("; step {step} was better"));
        rows.push(format!("{number:>4}  {step:>4}  {rating}{}{mark}", better.unwrap_or_default()));
    }
    rows
}

/// The `value` of a step in words, where the position has the value `best`.
pub fn rating(objective: Objective, value: Value, best: Value) -> String {
    match (value, best) {
        (Value::Wins(cost), Value::Wins(best)) if cost == best => {
            format!("best: wins in {cost}")
        }
        (Value::Wins(cost), Value::Wins(best)) if cost > best => {
            format!("wins in {cost}, {} longer", counted(cost - best, objective.noun()))
        }
        (Value::Wins(cost), _) => format!("wins in {cost}"),
        (Value::Loses, _) => "loses".into(),
        (Value::AtLeast(cost), _) => format!("unknown: at least {cost}"),
    }
}

/// As in `2,5-8`.
fn runs(steps: &[Step]) -> String {
    let run = |run: &[Step]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    steps.chunk_by(|step, next| step.get() + 1 == next.get()).map(run).collect::<Vec<_>>().join(",")
}

/// Where a block goes, as in "down column 3".
pub fn way(lane: Lane) -> String {
    match lane {
        Lane::Row(row) => format!("along row {row}"),
        Lane::Column(column) => format!("down column {column}"),
        Lane::Blocked => "at nothing".into(),
    }
}
