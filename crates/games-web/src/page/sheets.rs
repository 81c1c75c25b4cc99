//! What can lie over a puzzle: the list of all puzzles, and the help.

use games_view::flipull::{Action, Contents, Mark};
use maud::{Markup, html};

use super::event::Event;
use super::widgets::button;

pub(super) const HOW_TO_FIRE: &str =
    "Click a step of the ladder to fire from it. By touch, tap it twice.";

/// The script makes it modal, so that Android's Back closes it.
fn sheet(id: &str, title: &str, content: Markup) -> Markup {
    html! {
        dialog #(id) aria-label=(title) data-close=(Event::CloseSheet) {
            .heading { h1 { (title) } (button("Close", Event::CloseSheet)) }
            .sheet { (content) }
        }
    }
}

pub(super) fn rules() -> Markup {
    html! {
        ul.rules {
            li { "A fired block removes its own kind, and must remove at least one." }
            li { "It swaps with the first other kind that it meets." }
            li { "The wall and the ceiling's bricks turn it down, and the floor sends it back." }
        }
    }
}

pub(super) fn listing(contents: &Contents) -> Markup {
    let content = html! {
        p.faint { "✓ solved, ★ solved at par, which is the fewest fires" }
        @for (row, (heading, entries)) in contents.rows.iter().enumerate() {
            h2 { (heading) }
            ul.entries {
                @for (column, entry) in entries.iter().enumerate() {
                    @let is_chosen = (row, column) == contents.cursor;
                    @let mark = entry.mark.map(|mark| if mark == Mark::Par { (" ★", "solved at par") } else { (" ✓", "solved") });
                    li {
                        button.has-mark[mark.is_some()] type="button" data-click=(Event::OpenEntry(row, column))
                            data-focus=(Event::ChooseEntry(row, column)) aria-current=(is_chosen) data-cursor[is_chosen]
                            aria-label=[mark.map(|(_, words)| format!("{}, {words}", entry.label))] {
                            (entry.label) @if let Some((sign, _)) = mark { (sign) }
                        }
                    }
                }
            }
        }
    };
    sheet("contents", "Puzzles", content)
}

pub(super) fn help() -> Markup {
    let content = html! {
        p { "You win by leaving no more blocks than the line over the board allows. You lose if no fire is left before that." }
        p { "You stand on a step of the ladder, and fire the block in your hand to the left. " (HOW_TO_FIRE) }
        (rules())
        ul.rules {
            li { "A pipe blocks its step: nothing can be fired from there." }
            li { "The magic block, a yellow star, becomes the first kind that it meets." }
            li { "Any block removes a purple wildcard, and flies on. You may hit a wildcard only while some step lets you hit your own kind first. The magic block may not start with one." }
            li { "Par is the fewest fires that win. Hints do not cost you the mark for it, but the solution does, until you restart." }
            li { "Undo takes back a fire, a restart or the solution. Your game is kept when you leave." }
        }
        h2 { "Keys" }
        dl.keys { @for (keys, effect) in Action::KEYS { dt { kbd { (keys) } } dd { (effect) } } }
    };
    sheet("help", "How to play", content)
}
