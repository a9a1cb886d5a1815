//! The lanes that are drawn while a stamp or a selection is held.

use petri_analysis::lanes::{self, Lane};
use petri_engine::{Pattern, Rect, Snapshot};

use super::Subject;
use crate::editing::Held;
use crate::protocol::Lanes;

/// Ships are looked for this far from what is held.
const SURROUNDINGS: i128 = 512;
/// Room round a part, so that its outermost ships are seen to be whole.
const MARGIN: i128 = 16;
const MOST_LANES: usize = 24;
/// The lanes that were found stand until what is held has moved this far.
const SLACK: i128 = 16;

/// What the lanes nearby depend on, apart from the place.
#[derive(PartialEq)]
struct Surroundings {
    cells: Snapshot,
    is_stopped: bool,
}

struct Found {
    surroundings: Surroundings,
    around: Rect,
    lanes: Vec<Lane>,
}

#[derive(Default)]
pub struct LaneFinder {
    found: Option<Found>,
}

impl LaneFinder {
    pub fn near_held(&mut self, subject: &Subject) -> Lanes {
        let now = subject.dish.player().latest();
        let last_found = self.found.take();
        let Some((part, rest)) = part_and_rest(subject, now) else { return Lanes::default() };
        let Some(area) = part.bounds() else { return Lanes::default() };
        let alone = Snapshot { pattern: part, world: now.world.on_the_plane(), ..*now };
        let mut of_held = lanes::within(&alone, area.expanded(MARGIN));
        of_held.truncate(MOST_LANES);

        let surroundings = Surroundings { cells: now.with_pattern(rest), is_stopped: subject.playback.is_stopped() };
        let standing = last_found.filter(|found| found.around.encloses(area) && found.surroundings == surroundings);
        let found = self.found.insert(standing.unwrap_or_else(|| find(surroundings, area)));
        Lanes { of_held, nearby: found.lanes.clone() }
    }
}

fn find(surroundings: Surroundings, held: Rect) -> Found {
    let grid = surroundings.cells.world.grid.rect();
    // Any more of a dish would show its ships again, beyond a joined edge.
    let mut lanes = match held.expanded(SURROUNDINGS).intersection(grid.expanded(MARGIN)) {
        Some(area) if surroundings.is_stopped => lanes::foreseen(&surroundings.cells, area),
        Some(area) => lanes::within(&surroundings.cells, area),
        None => Vec::new(),
    };
    lanes.retain(|lane| grid.contains(lane.bounds.centre()));
    lanes.truncate(MOST_LANES);
    Found { surroundings, around: held.expanded(SLACK), lanes }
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
