//! The messages at the top of the page.

use games_parse::{Diagnostic, Excerpt};
use maud::{Markup, html};

use super::event::Event;
use super::widgets::button;

/// What a notice is about. A new one takes the place of those of its topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    File,
    /// A link, or the terms of the puzzle on the screen.
    Position,
    Progress,
    /// The copy of progress that was written over.
    Copy,
    /// That the browser stores nothing.
    Store,
    Version,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Notice {
    pub(super) topic: Topic,
    pub(super) is_error: bool,
    text: String,
    excerpt: Option<Excerpt>,
    pub(super) remedy: Option<(&'static str, Event)>,
}

impl Notice {
    pub(super) fn note(topic: Topic, text: String) -> Self {
        Self { topic, is_error: false, text, excerpt: None, remedy: None }
    }

    pub(super) fn error(topic: Topic, text: String) -> Self {
        Self { is_error: true, ..Self::note(topic, text) }
    }

    /// About a place in the file with this `name`.
    pub(super) fn in_file(name: &str, diagnostic: &Diagnostic, is_error: bool) -> Self {
        let case = diagnostic.case().map_or(String::new(), |case| format!(", case {case}"));
        let help = diagnostic.help().map_or(String::new(), |help| format!("; {help}"));
        let text = format!(
            "{name}, line {}{case}: {}{help}.",
            diagnostic.position().line(),
            diagnostic.message()
        );
        Self { is_error, excerpt: diagnostic.excerpt().cloned(), ..Self::note(Topic::File, text) }
    }
}

/// Errors come first, since there is room for few.
pub(super) fn html(notices: &[Notice]) -> Markup {
    let of_sort = |is_error| {
        notices.iter().enumerate().filter(move |(_, notice)| notice.is_error == is_error)
    };
    html! {
        #notices role="alert" {
            @for (index, notice) in of_sort(true).chain(of_sort(false)) {
                .notice.is-error[notice.is_error] {
                    div {
                        (notice.text)
                        @if let Some(Excerpt { before, marked, after, .. }) = &notice.excerpt {
                            pre { (before) mark { (if marked.is_empty() { " " } else { marked }) } (after) }
                        }
                    }
                    @if let Some((label, event)) = notice.remedy { (button(label, event)) }
                    button.close type="button" data-click=(Event::CloseNotice(index)) aria-label="Close the notice" { "×" }
                }
            }
        }
    }
}
