//! The parts that several screens share.

use maud::{Markup, html};

use super::event::Event;

/// A screen that has a field. `main` always fits the window, and `more` may lie under it. A sheet may
/// have it covered.
pub(super) fn table(id: &str, is_covered: bool, top: Markup, main: Markup, more: Markup) -> Markup {
    html! { #(id).table aria-hidden=[is_covered.then_some("true")] { .screen { (top) (main) } .more { (more) } } }
}

pub(super) fn button(label: &str, event: Event) -> Markup {
    control(label, event, true, false)
}

/// One that is not enabled only looks so, since one that is really disabled would lose the focus.
pub(super) fn control(label: &str, event: Event, is_enabled: bool, is_primary: bool) -> Markup {
    let key = match event {
        Event::Key(' ') => Some("Space".into()),
        Event::Key(key) => Some(key.to_string()),
        _ => None,
    };
    html! {
        button.primary[is_primary] type="button" data-click=(event) aria-disabled=(!is_enabled)
            aria-keyshortcuts=[key] { (label) }
    }
}

/// The latest `news`, with the `progress` of a search that it waits for, or else with a `way_on`.
pub(super) fn message(news: &str, progress: Option<&str>, way_on: Option<(&str, Event)>) -> Markup {
    html! {
        #message.message {
            div {
                p.news role="status" { (news) }
                @if let Some(progress) = progress { p #search.faint { (progress) } }
            }
            @if progress.is_some() {
                button type="button" data-cancel { "Cancel" }
            } @else if let Some((label, event)) = way_on {
                (control(label, event, true, true))
            }
        }
    }
}

/// The value of each option is its index.
pub(super) fn select(label: &str, event: Event, options: &[String], picked: usize) -> Markup {
    html! {
        label.term {
            span { (label) }
            select data-change=(event) {
                @for (index, option) in options.iter().enumerate() {
                    option value=(index) selected[index == picked] { (option) }
                }
            }
        }
    }
}

/// The picture of the shape with this `name`.
pub(super) fn icon(name: &str) -> Markup {
    html! { svg viewBox="0 0 10 10" aria-hidden="true" { use href={ "#" (name) } {} } }
}

/// The form that opens a file. `text` is what was last put into it.
pub(super) fn opener(label: &str, example: &str, text: &str) -> Markup {
    html! {
        h2 { "Or open a file" }
        label.faint for="text" { (label) }
        // HTML drops a first line break.
        textarea #text rows="5" spellcheck="false" autocapitalize="off" placeholder=(example)
            data-change=(Event::SetText) { "\n" (text) }
        .row {
            (button("Read the text", Event::ReadText))
            button type="button" data-choose { "Choose a file" }
        }
    }
}
