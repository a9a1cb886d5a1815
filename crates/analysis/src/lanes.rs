//! The lanes that spaceships travel.

use std::ops::RangeInclusive;

use petri_engine::{Blend, Generation, Pattern, Point, Rect, Settings, Snapshot, Work};
use serde::{Deserialize, Serialize};

use crate::halt::Halt;
use crate::islands::{Island, islands};
use crate::marks;
use crate::motion::Motion;
use crate::seams::Seams;
use crate::simulator::Simulator;
use crate::trials::Trials;

/// A few milliseconds.
const ALLOWANCE: Work = 3_000_000;
/// Of the squares with these radii, the largest that holds no more cells than this is studied.
const MOST_CELLS: u64 = 4_000;
const RADII: [i128; 7] = [16, 32, 64, 128, 256, 512, 1024];
const MOST_CELLS_IN_A_SHIP: u64 = 600;
const LONGEST_PERIOD: u64 = 32;
/// A dish is looked at so many generations ahead, for the ships that it will have then.
const FORESIGHT: [Generation; 2] = [200, 400];
const FORESIGHT_ALLOWANCE: Work = 20_000_000;
/// A cell that is alive so many generations ahead, each time, is taken to stand still. No common stream has all of them.
const STANDING_TIMES: [Generation; 3] = [0, 14, 46];
const CACHE_BYTES: usize = 1 << 20;

/// The strip that one or more spaceships sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lane {
    /// Holds the hindmost ship over its next period.
    pub bounds: Rect,
    /// How the ships move.
    pub motion: Motion,
    /// The outermost cell on either side that the hindmost ship has in that period. The lane's edges run through them.
    pub sides: [Point; 2],
    /// The first cell that stands in the way, if that was looked for.
    pub end: Option<Point>,
}

impl Lane {
    /// Grows by the same amount for each cell to the right of the heading.
    fn across(self, cell: Point) -> i128 {
        let from_side = cell - self.sides[0];
        from_side.y.saturating_mul(self.motion.shift.x).saturating_sub(from_side.x.saturating_mul(self.motion.shift.y))
    }

    fn span_of(self, other: Self) -> RangeInclusive<i128> {
        self.across(other.sides[0])..=self.across(other.sides[1])
    }

    fn is_same_as(self, other: Self) -> bool {
        self.motion == other.motion && self.span_of(self) == self.span_of(other)
    }

    /// Grows along the heading, from 0 at the hindmost ship.
    fn along(self, cell: Point) -> i128 {
        let ahead = cell - self.bounds.centre();
        ahead.x * self.motion.shift.x + ahead.y * self.motion.shift.y
    }

    /// The nearest of some cells that the ships would touch.
    fn first_in_the_way(self, cells: &[Point]) -> Option<Point> {
        let touch = self.motion.shift.x.abs() + self.motion.shift.y.abs();
        let strip = -touch..=self.across(self.sides[1]) + touch;
        // What has just made the ship is beside it, and not in its way.
        let start = self.bounds.width().max(self.bounds.height()) * touch;
        let in_the_way = cells.iter().filter(|&&cell| strip.contains(&self.across(cell)) && self.along(cell) > start);
        in_the_way.min_by_key(|&&cell| self.along(cell)).copied()
    }

    fn is_behind(self, other: Self) -> bool {
        let ahead = other.bounds.min - self.bounds.min;
        ahead.x * self.motion.shift.x + ahead.y * self.motion.shift.y > 0
    }
}

/// The lanes of the spaceships in `area`, which may hang over a joined edge. Those nearest its middle come first.
///
/// It takes a few milliseconds at most, so in a crowded or very wide area it finds only those near the middle.
///
/// ```
/// # use petri_analysis::lanes;
/// # use petri_engine::{Blend, Generation, Pattern, Point, Rect, Snapshot};
/// let glider = Snapshot::of(Pattern::from_picture(".o. ..o ooo"));
/// let found = lanes::within(&glider, Rect::new(Point::ZERO, 1, 1).expanded(50));
/// assert_eq!(found[0].motion.shift, Point::new(1, 1));
/// ```
pub fn within(snapshot: &Snapshot, area: Rect) -> Vec<Lane> {
    let mut simulator = Simulator::new(snapshot.world.rule, Settings::default(), |_| true);
    simulator.meter().set_limit(ALLOWANCE);
    let mut lanes = Vec::new();
    // The lanes found before the allowance ran out are true all the same.
    let _ = find(&mut simulator, snapshot, area, &mut lanes);
    lanes
}

/// The same, with the lanes of the ships that will soon be there, and with each lane's end. It takes several times as long.
pub fn foreseen(snapshot: &Snapshot, area: Rect) -> Vec<Lane> {
    let mut lanes = within(snapshot, area);
    let mut simulator = Simulator::new(snapshot.world.rule, Settings::default(), |_| true);
    simulator.meter().set_limit(FORESIGHT_ALLOWANCE);
    let _ = foresee(&mut simulator, snapshot, area, &mut lanes);
    lanes
}

fn foresee(simulator: &mut Simulator, snapshot: &Snapshot, area: Rect, lanes: &mut Vec<Lane>) -> Result<(), Halt> {
    let (area, cells) = uncrowded(snapshot, area);
    let mut universe =
        simulator.universe(&Snapshot { pattern: cells.clone(), world: snapshot.world.on_the_plane(), ..*snapshot });
    let mut standing = cells;
    for age in STANDING_TIMES {
        standing = standing.blended(&simulator.pattern_at(&mut universe, snapshot.generation + age)?, Blend::And);
    }
    let standing = standing.cells();
    let mut outcome = Ok(());
    for age in FORESIGHT {
        outcome = outcome.and_then(|()| {
            simulator.run_to(&mut universe, snapshot.generation + age)?;
            let later = simulator.snapshot(&mut universe)?;
            find(simulator, &later, area, lanes)
        });
    }
    for lane in lanes {
        lane.end = lane.first_in_the_way(&standing);
    }
    outcome
}

fn find(simulator: &mut Simulator, snapshot: &Snapshot, area: Rect, lanes: &mut Vec<Lane>) -> Result<(), Halt> {
    let (area, cells) = uncrowded(snapshot, area);
    let mut nearby = Snapshot { pattern: cells, world: snapshot.world.on_the_plane(), ..snapshot.clone() };
    if snapshot.world.rule.strobes() {
        nearby = simulator.later(&nearby, nearby.generation % 2)?;
    }
    // An island at the rim may be only a part of something.
    let margin = simulator.interaction_range();
    let is_whole = |island: &Island| area.encloses(island.bounds.expanded(margin));
    let mut islands = islands(simulator, &nearby.pattern)?;
    islands.retain(|island| island.shape.cell_count() <= MOST_CELLS_IN_A_SHIP && is_whole(island));
    islands.sort_by_key(|island| {
        let Point { x, y } = island.bounds.centre() - area.centre();
        x.abs().max(y.abs())
    });
    // Some ships are several islands, and a stamp is often one ship.
    let whole = Island::joining(islands.iter()).filter(|whole| whole.shape.cell_count() <= MOST_CELLS_IN_A_SHIP);
    let mut trials = Trials::new(CACHE_BYTES);
    for island in &islands {
        add_if_ship(simulator, &mut trials, island, lanes)?;
    }
    match whole {
        Some(whole) if lanes.is_empty() => add_if_ship(simulator, &mut trials, &whole, lanes),
        _ => Ok(()),
    }
}

/// As much of the middle of `area` as is quick to study, and its cells.
fn uncrowded(snapshot: &Snapshot, area: Rect) -> (Rect, Pattern) {
    let rule = snapshot.world.rule;
    let seams = Seams::of(snapshot.world.grid);
    let middle = Rect::new(area.centre(), 1, 1);
    // Widening, rather than narrowing, never cuts a large piece out of a crowded dish.
    let mut chosen = (middle, Pattern::default());
    for radius in RADII {
        let part = middle.expanded(radius).intersection(area).unwrap_or(middle);
        let cells = seams.unroll(&snapshot.pattern, part, rule);
        if cells.cell_count() > MOST_CELLS {
            break;
        }
        chosen = (part, marks::without_marks(rule, &cells));
        if part == area {
            break;
        }
    }
    chosen
}

fn add_if_ship(
    simulator: &mut Simulator,
    trials: &mut Trials,
    island: &Island,
    lanes: &mut Vec<Lane>,
) -> Result<(), Halt> {
    let object = trials.try_alone(simulator, &island.shape, LONGEST_PERIOD)?.object(island);
    let Some(ship) = object.filter(|object| object.motion.travels()) else { return Ok(()) };
    let lane = lane_of(simulator, island, ship.motion)?;
    match lanes.iter_mut().find(|known| known.is_same_as(lane)) {
        Some(known) if lane.is_behind(*known) => *known = lane,
        Some(_) => {}
        None => lanes.push(lane),
    }
    Ok(())
}

fn lane_of(simulator: &mut Simulator, ship: &Island, motion: Motion) -> Result<Lane, Halt> {
    let mut universe = simulator.universe(&simulator.alone(ship.shape.pattern()));
    let first = ship.cells().next().expect("an island has cells");
    let mut lane = Lane { bounds: ship.bounds, motion, sides: [first; 2], end: None };
    for generation in 0..motion.period {
        for cell in simulator.pattern_at(&mut universe, generation.into())?.translated(ship.corner()).cells() {
            lane.bounds = lane.bounds.union(Rect::new(cell, 1, 1));
            if lane.across(cell) < 0 {
                lane.sides[0] = cell;
            } else if lane.across(cell) > lane.across(lane.sides[1]) {
                lane.sides[1] = cell;
            }
        }
    }
    Ok(lane)
}

#[cfg(test)]
mod tests {
    use petri_engine::{Blend, Orientation, Soup, Universe};

    use super::*;

    fn glider_after(generations: u128) -> Pattern {
        let mut universe = Universe::new(Snapshot::of(Pattern::from_picture(".o. ..o ooo")));
        universe.advance(generations).unwrap();
        universe.pattern()
    }

    fn around_origin(radius: i128) -> Rect {
        Rect::new(Point::ZERO, 1, 1).expanded(radius)
    }

    #[test]
    fn ships_in_any_phase_share_the_lane_of_the_hindmost() {
        let mut cells = Pattern::from_picture("oo oo").translated(Point::new(30, 0));
        for generations in [-60_i128, 30, 61, 91] {
            let glider = glider_after((generations + 60) as u128).translated(Point::diagonal(-15));
            cells = cells.blended(&glider, Blend::Or);
        }
        let lanes = within(&Snapshot::of(cells.clone()), around_origin(60));
        assert_eq!(lanes.len(), 1);
        assert_eq!(lanes[0].bounds, Rect::new(Point::diagonal(-15), 4, 4));

        let beside = glider_after(0).translated(Point::new(41, 40));
        let opposite = glider_after(0).oriented(Orientation::HALF_TURN).translated(Point::diagonal(52));
        cells = cells.blended(&beside, Blend::Or).blended(&opposite, Blend::Or);
        assert_eq!(within(&Snapshot::of(cells), around_origin(60)).len(), 3);
    }

    #[test]
    fn a_lane_ends_at_what_stands_in_it_and_a_ship_to_come_has_one_already() {
        let block = Pattern::from_picture("oo oo").translated(Point::diagonal(90));
        let lanes = foreseen(&Snapshot::of(glider_after(0).blended(&block, Blend::Or)), around_origin(200));
        assert_eq!(lanes[0].end, Some(Point::diagonal(90)));

        let genesis_particle = Snapshot::of(Pattern::from_picture(".oo oo. .o."));
        assert!(within(&genesis_particle, around_origin(200)).is_empty());
        assert!(foreseen(&genesis_particle, around_origin(200)).len() >= 3);
    }

    #[test]
    fn a_ship_across_a_joined_edge_is_seen_whole() {
        let world: petri_engine::World = "Life:T100,60".parse().unwrap();
        let pattern = world.fold(&glider_after(0).translated(Point::new(49, 0)));
        let area = around_origin(20).translated(Point::new(45, 0));
        let lanes = within(&Snapshot { pattern, world, generation: 0 }, area);
        assert_eq!(lanes.iter().map(|lane| lane.bounds.min).collect::<Vec<_>>(), [Point::new(49, 0)]);
    }

    #[test]
    fn a_crowded_area_still_gives_the_ship_in_its_middle() {
        let soup = Soup::new(1).fill(around_origin(1000)).without(around_origin(40));
        let lanes = within(&Snapshot::of(soup.blended(&glider_after(0), Blend::Or)), around_origin(1000));
        assert_eq!(lanes[0].bounds.min, Point::ZERO);
    }
}
