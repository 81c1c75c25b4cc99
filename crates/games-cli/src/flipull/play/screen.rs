//! Drawing the game.

use flipull_engine::Step;
use flipull_search::Outcome;
use games_parse::{counted, escape};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::game::{Flight, Game, Message};
use super::keys;
use crate::flipull::scene::{Fate, HEIGHT, Scene, Thing};
use crate::flipull::story;
use crate::flipull::tiles::{self, Ink, LINE_WIDTH};

const LEAST_WIDTH: u16 = 70;
const LEAST_HEIGHT: u16 = 18;
const KEYS: &str = "↑↓ climb  space fire  u undo  r restart  h hint  ? help  q quit";
const RULES: &str = "A block removes its own kind, and swaps with the first other kind that it \
    meets. The wall turns it down, and the floor sends it back. Each fire must remove something. \
    M becomes the first kind that it meets.";

pub fn draw(frame: &mut Frame<'_>, game: &Game, has_color: bool) {
    let area = frame.area();
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        let (width, height) = (area.width, area.height);
        let text = format!(
            "The window is too small: {width}x{height}. Make it {LEAST_WIDTH}x{LEAST_HEIGHT}, or press q to quit."
        );
        return frame.render_widget(wrapped(text), area);
    }
    if game.shows_help {
        return frame.render_widget(wrapped(help()), area);
    }
    let heights = [2, HEIGHT as u16 + 1, 1, 1].map(Constraint::Length);
    let [title, middle, legend, keys] = Layout::vertical(heights).areas(area);
    let widths = [Constraint::Length(LINE_WIDTH as u16), Constraint::Max(44)];
    let [field, side] = Layout::horizontal(widths).areas(middle);

    let name = escape(game.replay.puzzle().name());
    frame.render_widget(
        format!("Flipull {} of {}: {name}", game.index + 1, game.puzzle_count()).bold(),
        title,
    );
    frame.render_widget(field_text(game, has_color), field);
    frame.render_widget(wrapped(status(game)), side);
    frame.render_widget(tiles::LEGEND.dim(), legend);
    frame.render_widget(KEYS, keys);
}

fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: false })
}

fn help() -> String {
    let keys: String =
        keys::HELP.iter().map(|(key, effect)| format!("  {key:<7}{effect}\n")).collect();
    format!("{RULES}\n\n{keys}\nPress space to go back.")
}

fn field_text(game: &Game, has_color: bool) -> Text<'static> {
    let (puzzle, position) = (game.replay.puzzle(), game.replay.position());
    let scene = match (&game.flight, game.replay.preview(game.step)) {
        (Some(flight), _) => in_flight(game, flight),
        (None, Ok(shot)) if !game.replay.is_won() => Scene::firing(puzzle, game.step, &shot),
        (None, _) => Scene::still(puzzle, position, Some(game.step)),
    };
    let span = |(text, ink): (String, Ink)| {
        let style = match ink.color().filter(|_| has_color) {
            Some((color, true)) => {
                Style::new().fg(Color::Indexed(tiles::BLACK)).bg(Color::Indexed(color))
            }
            Some((color, false)) => Style::new().fg(Color::Indexed(color)),
            None => Style::new(),
        };
        Span::styled(text, style)
    };
    tiles::lines(&scene)
        .into_iter()
        .map(|line| line.into_iter().map(span).collect::<Line<'_>>())
        .collect()
}

/// The block on its way, with the cells behind it cleared.
fn in_flight(game: &Game, Flight { scene, flown }: &Flight) -> Scene {
    let mut frame = scene.clone();
    scene.route[..*flown].iter().for_each(|&point| frame.put(point, Thing::Nothing));
    if let Some((_, shot)) = game.replay.fires().last() {
        frame.put(scene.route[*flown], Thing::Block(shot.kind(), Fate::Stays));
    }
    frame.route.truncate(flown + 1);
    frame
}

fn status(game: &Game) -> Text<'static> {
    let (replay, position) = (&game.replay, game.replay.position());
    let par = match game.par.outcome() {
        Some(Outcome::Optimal(best)) => best.fires().to_string(),
        Some(Outcome::Unsolvable) => "none: it cannot be won".into(),
        Some(Outcome::Stopped { lower_bound, .. }) => format!("at least {lower_bound}"),
        None => "...".into(),
    };
    Text::from(vec![
        format!("Fires   {}", replay.fires().len()).into(),
        format!("Par     {par}").into(),
        format!("Blocks  {}", position.board().blocks()).into(),
        Line::default(),
        format!("Leave {}.", story::terms(replay.puzzle())).into(),
        Line::default(),
        news(game).bold().into(),
    ])
}

fn news(game: &Game) -> String {
    let fires = game.replay.fires().len();
    if game.replay.is_won() {
        let against_par = match game.par.outcome() {
            Some(Outcome::Optimal(best)) if best.fires() == fires => ", which is par".into(),
            Some(Outcome::Optimal(best)) => format!(", {} over par", fires - best.fires()),
            _ => String::new(),
        };
        return format!(
            "Won in {}{against_par}! Press n for the next puzzle.",
            counted(fires, "fire")
        );
    }
    let (search, is_hint) = match &game.message {
        _ if Step::all().all(|step| game.replay.preview(step).is_err()) => {
            return "No fire is left. Press u to undo or r to restart.".into();
        }
        None => return String::new(),
        Some(Message::Illegal(why)) => return format!("Not from here: {why}."),
        Some(Message::Hint(search)) => (search, true),
        Some(Message::Winnable(search)) => (search, false),
    };
    match search.outcome() {
        None => "Thinking...".into(),
        Some(Outcome::Optimal(best)) => match best.steps().first() {
            Some(step) if is_hint => format!("Hint: fire from step {step}."),
            _ => format!("It can still be won, in {}.", counted(best.fires(), "more fire")),
        },
        Some(Outcome::Unsolvable) => "It cannot be won from here. Press u to undo.".into(),
        Some(Outcome::Stopped { reason, .. }) => format!("No answer: {reason} stopped the search."),
    }
}
