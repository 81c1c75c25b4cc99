//! One screenful of the game: its lines, and what a click does where.

use std::ops::Range;

use anstyle::Style;
use console::Alignment;
use games_view::flipull::Action;

use crate::output::styled;

pub struct Frame {
    pub width: usize,
    pub height: usize,
    /// From the top, with the escape codes of their styles.
    lines: Vec<String>,
    targets: Vec<Target>,
}

struct Target {
    row: usize,
    columns: Range<usize>,
    action: Action,
}

impl Frame {
    pub fn new((width, height): (u16, u16)) -> Self {
        Self { width: width.into(), height: height.into(), lines: Vec::new(), targets: Vec::new() }
    }

    pub fn push(&mut self, line: &str) {
        self.lines.push(fitted(line, self.width));
    }

    pub fn push_wrapped(&mut self, text: &str, style: Style) {
        wrapped(text, self.width, style).iter().for_each(|line| self.push(line));
    }

    /// Makes a click on these `columns` of the next line do `action`.
    pub fn add_target(&mut self, columns: Range<usize>, action: Action) {
        self.targets.push(Target { row: self.lines.len(), columns, action });
    }

    pub fn action_at(&self, column: usize, row: usize) -> Option<Action> {
        let is_hit = |target: &&Target| target.row == row && target.columns.contains(&column);
        self.targets.iter().find(is_hit).map(|target| target.action)
    }

    pub fn is_full(&self) -> bool {
        self.lines.len() >= self.height
    }

    /// A line for each row of the window, each as wide as that.
    pub fn rows(&self) -> Vec<String> {
        let blank = " ".repeat(self.width);
        (0..self.height).map(|row| self.lines.get(row).unwrap_or(&blank).clone()).collect()
    }
}

/// `text`, cut or padded to `width` columns.
pub fn fitted(text: &str, width: usize) -> String {
    console::pad_str(text, width, Alignment::Left, Some("")).into()
}

pub fn wrapped(text: &str, width: usize, style: Style) -> Vec<String> {
    textwrap::wrap(text, width).iter().map(|line| styled(line, style)).collect()
}
