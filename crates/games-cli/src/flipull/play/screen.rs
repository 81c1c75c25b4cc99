//! Drawing the game.

use flipull_engine::Step;
use games_parse::escape;
use games_view::Ink;
use games_view::flipull::{Action, Game, LEGEND, Page, RULES, Search, Status};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::{contents, keys};

const FIELD_WIDTH: u16 = 37;
const FIELD_HEIGHT: u16 = 13;
const LEAST_WIDTH: u16 = 70;
const LEAST_HEIGHT: u16 = 18;
const KEYS: &str = "↑↓ climb  space fire  u undo  h hint  c contents  ? help  q quit";

#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub has_color: bool,
    pub warning: Option<&'a str>,
}

/// What a click does on each part of the screen.
#[derive(Default)]
pub struct Targets(pub Vec<(Rect, Action)>);

impl Targets {
    pub fn at(&self, place: Position) -> Option<Action> {
        self.0.iter().find(|(area, _)| area.contains(place)).map(|&(_, action)| action)
    }
}

pub fn draw(frame: &mut Frame<'_>, game: &Game<impl Search>, look: Look<'_>) -> Targets {
    let area = frame.area();
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        let (width, height) = (area.width, area.height);
        let text = format!(
            "The window is too small: {width}x{height}. Make it {LEAST_WIDTH}x{LEAST_HEIGHT}, or press q to quit."
        );
        frame.render_widget(wrapped(text), area);
        return Targets::default();
    }
    match game.page() {
        Page::Contents(listed) => contents::draw(frame, listed),
        Page::Help => {
            frame.render_widget(wrapped(help()), area);
            Targets(vec![(area, Action::Dismiss)])
        }
        _ => draw_puzzle(frame, game, look),
    }
}

fn draw_puzzle(frame: &mut Frame<'_>, game: &Game<impl Search>, look: Look<'_>) -> Targets {
    let heights = [1, 1, FIELD_HEIGHT, 1, 1].map(Constraint::Length);
    let [title, lesson, middle, legend, keys, warning] =
        Layout::vertical(heights.into_iter().chain([Constraint::Fill(1)])).areas(frame.area());
    let widths = [Constraint::Length(FIELD_WIDTH), Constraint::Max(44)];
    let [field, side] = Layout::horizontal(widths).areas(middle);

    let lines = game.field();
    frame.render_widget(game.title().bold(), title);
    frame.render_widget(game.lesson(), lesson);
    frame.render_widget(
        Text::from_iter(lines.iter().map(|line| colored(line, look.has_color))),
        field,
    );
    frame.render_widget(wrapped(status(game.status())), side);
    frame.render_widget(LEGEND.dim(), legend);
    frame.render_widget(KEYS, keys);
    frame.render_widget(wrapped(escape(look.warning.unwrap_or("")).bold()), warning);

    let click = |step| if step == game.step() { Action::Fire } else { Action::Climb(step) };
    Targets(field.rows().zip(Step::all().rev().map(click)).collect())
}

fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: false })
}

fn help() -> String {
    let (left, right) = keys::HELP.split_at(keys::HELP.len() / 2);
    let line = |((key, effect), (other_key, other_effect)): (&(&str, &str), &(&str, &str))| {
        format!("  {key:<7}{effect:<28}{other_key:<5}{other_effect}\n")
    };
    let keys: String = left.iter().zip(right).map(line).collect();
    format!("{RULES}\n\n{keys}\nPress space to go back.")
}

fn colored<'a>(line: &'a games_view::Line, has_color: bool) -> Line<'a> {
    let span = |(text, ink): (&'a str, Ink)| {
        let (fg, bg) = if has_color { ink.colors() } else { (None, None) };
        Span::styled(
            text,
            Style { fg: fg.map(Color::Indexed), bg: bg.map(Color::Indexed), ..Style::new() },
        )
    };
    line.pieces().map(span).collect()
}

fn status(Status { facts, goal, news, ways_on, .. }: Status) -> Text<'static> {
    let facts = facts.into_iter().map(|(name, value)| Line::from(format!("{name:<8}{value}")));
    let news = news + &keys::advice(ways_on);
    facts.chain([Line::default(), goal.into(), Line::default(), news.bold().into()]).collect()
}
