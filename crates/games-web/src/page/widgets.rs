//! The parts that several screens share.

use flipull_engine::{Cell, Hand};
use maud::{Markup, html};

use super::event::Event;
use super::words::{HANDS, shape};

/// A screen that has a field. `main` always fits the window, and `more` may lie under it.
pub(super) fn table(id: &str, top: Markup, main: Markup, more: Markup) -> Markup {
    html! { #(id).table { .screen { (top) (main) } .more { (more) } } }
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

pub(super) fn hand_and_target(hand: Hand, target: usize) -> Markup {
    let picked = HANDS.iter().position(|&listed| listed == hand).unwrap_or(0);
    html! {
        (select("Hand", Event::SetHand, &HANDS.map(|hand| shape(hand).into()), picked))
        label.term {
            span { "Target" }
            input type="number" min="0" max=(Cell::all().count()) value=(target) data-change=(Event::SetTarget);
        }
    }
}

/// What the controls of [`hand_and_target`] hold after `event` has set one to `value`.
pub(super) fn set_hand_or_target(
    (hand, target): (Hand, usize),
    event: Event,
    value: &str,
) -> Result<(Hand, usize), String> {
    let (number, most) = (value.parse::<usize>().ok(), Cell::all().count());
    match (event, number) {
        (Event::SetHand, Some(index)) if index < HANDS.len() => Ok((HANDS[index], target)),
        (Event::SetTarget, Some(target)) if target <= most => Ok((hand, target)),
        _ => Err(format!(
            "The target is the most blocks that a win leaves: a whole number from 0 to {most}. It stays {target}."
        )),
    }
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
