//! Drawing the table of contents.

use anstyle::Style;
use games_view::flipull::{Action, Contents, Entry, Mark};

use super::frame::{Frame, fitted};
use crate::output::styled;

const HEADING_WIDTH: usize = 10;
/// The title, a blank line, and the keys.
const OTHER_LINES: usize = 3;
const KEYS: &str = "+ solved  ★ at par     ←↑↓→ choose  space open  c back  q quit";

pub fn draw(frame: &mut Frame, contents: &Contents) {
    frame.push(&styled("Contents", Style::new().bold()));
    frame.push("");
    let room = frame.height - OTHER_LINES;
    let hidden_rows = (contents.cursor.0 + 1).saturating_sub(room);
    for (row, (heading, entries)) in contents.rows.iter().enumerate().skip(hidden_rows).take(room) {
        let mut line = fitted(heading, HEADING_WIDTH - 1);
        for (column, entry) in entries.iter().enumerate() {
            let (text, start) = (text(entry), console::measure_text_width(&line) + 1);
            frame.add_target(start..start + text.chars().count(), Action::Open(entry.place));
            let is_chosen = (row, column) == contents.cursor;
            line += " ";
            line += &styled(&text, if is_chosen { Style::new().invert() } else { Style::new() });
        }
        frame.push(&line);
    }
    if contents.rows.len() < room {
        frame.push("");
    }
    frame.push(KEYS);
}

fn text(entry: &Entry) -> String {
    let mark = match entry.mark {
        Some(Mark::Par) => '★',
        Some(_) => '+',
        None => ' ',
    };
    format!("{:>3}{mark}", entry.label)
}
