//! Drawing the game.

use anstyle::Style;
use flipull_engine::Step;
use games_parse::escape;
use games_view::flipull::{Action, Game, LEGEND, Page, RULES, Search, Status};

use super::frame::{Frame, fitted, wrapped};
use super::{contents, keys};
use crate::output::{self, styled};

const FIELD_WIDTH: usize = 37;
const FIELD_HEIGHT: usize = 13;
const MOST_SIDE_WIDTH: usize = 44;
const LEAST_WIDTH: usize = 70;
const LEAST_HEIGHT: usize = 18;
const KEYS: &str = "↑↓ climb  space fire  u undo  h hint  c contents  ? help  q quit";
const LANES: &str = "Beside each step stands where its block goes: r1 is along row 1, c3 is down \
    column 3, and X is nowhere, since a wall or a pipe is in the way.";
const PLAIN: Style = Style::new();
const BOLD: Style = PLAIN.bold();

#[derive(Clone, Copy)]
pub struct Look<'a> {
    /// The columns and rows of the window.
    pub size: (u16, u16),
    pub has_color: bool,
    pub warning: Option<&'a str>,
}

pub fn draw(game: &Game<impl Search>, look: Look<'_>) -> Frame {
    let mut frame = Frame::new(look.size);
    let Frame { width, height, .. } = frame;
    match game.page() {
        _ if width < LEAST_WIDTH || height < LEAST_HEIGHT => {
            let text = format!(
                "The window is too small: {width}x{height}. Make it {LEAST_WIDTH}x{LEAST_HEIGHT}, or press q to quit."
            );
            frame.push_wrapped(&text, PLAIN);
        }
        Page::Contents(listed) => contents::draw(&mut frame, listed),
        Page::Help => {
            let mut lines = wrapped(&help(), width, PLAIN).into_iter();
            while !frame.is_full() {
                frame.add_target(0..width, Action::Dismiss);
                frame.push(&lines.next().unwrap_or_default());
            }
        }
        Page::Play => draw_puzzle(&mut frame, game, look),
    }
    frame
}

fn draw_puzzle(frame: &mut Frame, game: &Game<impl Search>, look: Look<'_>) {
    frame.push(&styled(&game.title(), BOLD));
    frame.push(game.lesson().map_or("", |lesson| lesson.idea));
    let text = |line| if look.has_color { output::colored(&line) } else { line.to_string() };
    let (mut field, mut steps) = (game.field().into_iter().map(text), Step::all().rev());
    let side_width = MOST_SIDE_WIDTH.min(frame.width - FIELD_WIDTH);
    let mut side = status(game.status(|why| why.to_string()), side_width).into_iter();
    for _ in 0..FIELD_HEIGHT {
        if let Some(step) = steps.next() {
            frame.add_target(0..FIELD_WIDTH, Action::Pick(step));
        }
        let field = fitted(&field.next().unwrap_or_default(), FIELD_WIDTH);
        frame.push(&(field + &side.next().unwrap_or_default()));
    }
    frame.push(&styled(LEGEND, PLAIN.dimmed()));
    frame.push(KEYS);
    frame.push_wrapped(&escape(look.warning.unwrap_or("")), BOLD);
}

fn help() -> String {
    let keys = [&Action::KEYS[..], &keys::OTHER_KEYS].concat();
    let (left, right) = keys.split_at(keys.len() / 2);
    let line = |((key, effect), (other_key, other_effect)): (&(&str, &str), &(&str, &str))| {
        format!("  {key:<7}{effect:<26}{other_key:<7}{other_effect}\n")
    };
    let keys: String = left.iter().zip(right).map(line).collect();
    format!("{RULES}\n\n{LANES}\n\n{keys}\nPress any key to go back.")
}

fn status(Status { facts, goal, news, ways_on, .. }: Status, width: usize) -> Vec<String> {
    let facts: String = facts.iter().map(|(name, value)| format!("{name:<8}{value}\n")).collect();
    let news = news + &keys::advice(ways_on);
    [wrapped(&format!("{facts}\n{goal}\n"), width, PLAIN), wrapped(&news, width, BOLD)].concat()
}
