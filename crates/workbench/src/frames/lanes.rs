//! The lanes that are drawn while a stamp or a selection is held.

use petri_analysis::lanes;
use petri_engine::{Pattern, Snapshot};

use super::Subject;
use crate::editing::Held;
use crate::protocol::Lanes;

/// Ships are looked for this far from what is held.
const SURROUNDINGS: i128 = 512;
/// Room round a part, so that its outermost ships are seen to be whole.
const MARGIN: i128 = 16;
const MOST_LANES: usize = 24;

pub fn lanes_near_held(subject: &Subject) -> Lanes {
    let now = subject.dish.player().latest();
    let Some((part, rest)) = part_and_rest(subject, now) else { return Lanes::default() };
    let Some(area) = part.bounds() else { return Lanes::default() };
    let alone = Snapshot { pattern: part, world: now.world.on_the_plane(), ..*now };
    let mut of_held = lanes::within(&alone, area.expanded(MARGIN));
    of_held.truncate(MOST_LANES);

    // Any more of a dish would show its ships again, beyond a joined edge.
    let on_grid = area.expanded(SURROUNDINGS).intersection(now.world.grid.rect().expanded(MARGIN));
    let mut nearby = on_grid.map(|area| lanes::within(&now.with_pattern(rest), area)).unwrap_or_default();
    nearby.retain(|lane| now.world.grid.rect().contains(lane.bounds.centre()));
    nearby.truncate(MOST_LANES);
    Lanes { of_held, nearby }
}

fn part_and_rest(subject: &Subject, now: &Snapshot) -> Option<(Pattern, Pattern)> {
    let selected = || subject.dish.selection().map(|selection| selection.parts(now));
    if let Some(posed) = subject.gesture.posed() {
        return Some((posed.clone(), selected().map_or(now.pattern.clone(), |parts| parts.under)));
    }
    let Some(held) = subject.gesture.held() else { return selected().map(|parts| (parts.selected, parts.under)) };
    let part = held.cells_under(now.world.rule).translated(subject.view.look().pointer?);
    match held {
        Held::Stamp(_) => Some((part, now.pattern.clone())),
        Held::Selection(parts) => Some((part, parts.under.clone())),
    }
}
