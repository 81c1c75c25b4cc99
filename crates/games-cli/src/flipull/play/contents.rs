//! Drawing the table of contents.

use games_view::flipull::{Action, Contents, Entry, Mark};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::screen::Targets;

const HEADING_WIDTH: u16 = 10;
const KEYS: &str = "+ solved  ★ at par     ←↑↓→ choose  space open  c back  q quit";

pub fn draw(frame: &mut Frame<'_>, contents: &Contents) -> Targets {
    let heights = [
        Constraint::Length(2),
        Constraint::Max(contents.rows.len() as u16 + 1),
        Constraint::Length(1),
    ];
    let [title, table, keys] = Layout::vertical(heights).areas(frame.area());
    frame.render_widget("Contents".bold(), title);
    frame.render_widget(KEYS, keys);

    let mut targets = Targets::default();
    let hidden_rows = (contents.cursor.0 + 1).saturating_sub(table.height.into());
    for (area, (row, (heading, entries))) in
        table.rows().zip(contents.rows.iter().enumerate().skip(hidden_rows))
    {
        frame.render_widget(heading.as_str(), Rect { width: HEADING_WIDTH - 1, ..area });
        let mut x = area.x + HEADING_WIDTH;
        for (column, entry) in entries.iter().enumerate() {
            let style = if (row, column) == contents.cursor {
                Style::new().reversed()
            } else {
                Style::new()
            };
            let span = Span::styled(text(entry), style);
            let place = Rect { x, width: span.width() as u16, ..area }.intersection(area);
            frame.render_widget(span, place);
            targets.0.push((place, Action::Open(entry.place)));
            x = place.right() + 1;
        }
    }
    targets
}

fn text(entry: &Entry) -> String {
    let mark = match entry.mark {
        Some(Mark::Par) => '★',
        Some(_) => '+',
        None => ' ',
    };
    format!("{:>3}{mark}", entry.label)
}
