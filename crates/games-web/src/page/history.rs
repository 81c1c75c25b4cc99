//! Which addresses get an entry of their own in the browser's history: those that show another board. A move
//! only replaces the address.

use super::link::Link;

#[derive(Debug, Default)]
pub(super) struct History {
    /// `None` while the address is as the browser gave it. The inner `None` is a game that has no link.
    shown: Option<Option<Link>>,
}

impl History {
    /// Goes to `link`, unless it is there, and gives its address, and whether that adds an entry.
    pub(super) fn go(&mut self, link: Option<Link>) -> Option<(String, bool)> {
        let adds_entry = match (&self.shown, &link) {
            (Some(shown), _) if *shown == link => return None,
            (Some(shown), _) => !has_same_board(shown.as_ref(), link.as_ref()),
            (None, _) => false,
        };
        let address = link.as_ref().map_or("colorville".into(), Link::text);
        self.shown = Some(link);
        Some((address, adds_entry))
    }
}

pub(super) fn has_same_board(one: Option<&Link>, other: Option<&Link>) -> bool {
    let (Some(one), Some(other)) = (one, other) else { return one == other };
    match (one, other) {
        (Link::Play(one, _), Link::Play(other, _)) => one.puzzle() == other.puzzle(),
        (Link::Solve(one, _), Link::Solve(other, _)) => {
            let [one, other] = [one, other].map(|replay| replay.puzzle());
            (one.start().board(), one.ladder()) == (other.start().board(), other.ladder())
        }
        (Link::Edit(_), Link::Edit(_)) => true,
        (Link::Colorville(one, _), Link::Colorville(other, _)) => one == other,
        _ => false,
    }
}
