//! Drawing the game.

use games_view::Ink;
use games_view::flipull::{Game, LEGEND, RULES, Search, Status};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::keys;

const FIELD_WIDTH: u16 = 37;
const LEAST_WIDTH: u16 = 70;
const LEAST_HEIGHT: u16 = 18;
const KEYS: &str = "↑↓ climb  space fire  u undo  r restart  h hint  ? help  q quit";

pub fn draw(frame: &mut Frame<'_>, game: &Game<impl Search>, has_color: bool) {
    let area = frame.area();
    if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
        let (width, height) = (area.width, area.height);
        let text = format!(
            "The window is too small: {width}x{height}. Make it {LEAST_WIDTH}x{LEAST_HEIGHT}, or press q to quit."
        );
        return frame.render_widget(wrapped(text), area);
    }
    if game.shows_help() {
        return frame.render_widget(wrapped(help()), area);
    }
    let lines = game.field();
    let heights = [2, lines.len() as u16, 1, 1].map(Constraint::Length);
    let [title, middle, legend, keys] = Layout::vertical(heights).areas(area);
    let widths = [Constraint::Length(FIELD_WIDTH), Constraint::Max(44)];
    let [field, side] = Layout::horizontal(widths).areas(middle);

    frame.render_widget(game.title().bold(), title);
    frame.render_widget(Text::from_iter(lines.iter().map(|line| colored(line, has_color))), field);
    frame.render_widget(wrapped(status(game.status())), side);
    frame.render_widget(LEGEND.dim(), legend);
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
