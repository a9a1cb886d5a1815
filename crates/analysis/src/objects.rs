//! Separates a pattern into objects that each repeat on their own.
//!
//! Each island is run alone. One that does not repeat takes in its surroundings, ever more widely, and is tried again.
//! Objects that keep pace and could touch are joined and tried as one, so what is left cannot interact.

use petri_engine::{Pattern, Rect, Work};
use rustc_hash::FxHashMap;

use crate::effort::{self, Patience};
use crate::halt::Halt;
use crate::islands::{Island, islands};
use crate::memory::{BYTES_PER_GROUP, BYTES_PER_LISTED_CELL};
use crate::motion::Motion;
use crate::sets::DisjointSets;
use crate::simulator::Simulator;
use crate::trials::{Object, Trial, Trials};

/// The islands of a group that does not repeat are tried alone for this long.
const LONGEST_LEFTOVER_PERIOD: u64 = 16;
const WIDEST_MARGIN: i128 = 1 << 20;

/// A pattern, taken apart.
#[derive(Default)]
pub struct Separation {
    pub objects: Vec<Object>,
    /// The cells that fit no object.
    pub rest: Vec<Island>,
    /// Why there may be more objects among those.
    pub halt: Option<Halt>,
}

impl Separation {
    fn add_leftover(&mut self, simulator: &mut Simulator, trials: &mut Trials, island: &Island) {
        match trials.try_alone(simulator, &island.shape, LONGEST_LEFTOVER_PERIOD) {
            Ok(trial) => match trial.object(island) {
                Some(object) => self.objects.push(object),
                None => self.rest.push(island.clone()),
            },
            Err(halt) => {
                self.halt = Some(halt);
                self.rest.push(island.clone());
            }
        }
    }
}

/// The pattern as objects that will never interact again, or `None` if this much patience does not show it to be that.
pub fn free_objects(
    simulator: &mut Simulator,
    trials: &mut Trials,
    pattern: &Pattern,
    patience: Patience,
) -> Result<Option<Vec<Object>>, Halt> {
    let islands = islands_to_group(simulator, pattern)?;
    let mut grouping = Grouping::new(&islands, simulator.interaction_range(), patience, Collisions::Joined);
    Ok(match grouping.run(simulator, trials)? {
        Ending::AllObjects => Some(grouping.groups.into_iter().filter_map(|group| group.object).collect()),
        Ending::NothingToJoin | Ending::OutOfPatience => None,
    })
}

/// As many objects as can be made out, whatever may hit them later. It fails only if the cells cannot be listed.
pub fn separate(
    simulator: &mut Simulator,
    trials: &mut Trials,
    pattern: &Pattern,
    patience: Patience,
) -> Result<Separation, Halt> {
    let islands = islands_to_group(simulator, pattern)?;
    let mut grouping = Grouping::new(&islands, simulator.interaction_range(), patience, Collisions::Ignored);
    let mut separation = Separation::default();
    match grouping.run(simulator, trials) {
        Ok(Ending::AllObjects | Ending::NothingToJoin) => {}
        Ok(Ending::OutOfPatience) => separation.halt = Some(Halt::WorkLimit),
        Err(halt) => separation.halt = Some(halt),
    }
    for group in grouping.groups {
        if let Some(object) = group.object {
            separation.objects.push(object);
            continue;
        }
        for member in group.members {
            separation.add_leftover(simulator, trials, &islands[member]);
        }
    }
    Ok(separation)
}

fn islands_to_group(simulator: &mut Simulator, pattern: &Pattern) -> Result<Vec<Island>, Halt> {
    let islands = islands(simulator, pattern)?;
    let bytes = pattern.cell_count() * BYTES_PER_LISTED_CELL + islands.len() as u64 * BYTES_PER_GROUP;
    simulator.memory().check_lists(bytes)?;
    Ok(islands)
}

/// Islands that are being tried as one.
struct Group {
    members: Vec<usize>,
    island: Island,
    object: Option<Object>,
    /// How far round itself it takes in others if it does not repeat.
    margin: i128,
}

impl Group {
    /// `None` if the parts lie too far apart to be one object.
    fn joining(parts: &[Self]) -> Option<Self> {
        Some(Self {
            members: parts.iter().flat_map(|part| &part.members).copied().collect(),
            island: Island::joining(parts.iter().map(|part| &part.island))?,
            object: None,
            margin: parts.iter().map(|part| part.margin).max()?,
        })
    }

    fn reach(&self) -> Rect {
        match &self.object {
            Some(object) => object.envelope,
            None => self.island.bounds.expanded(self.margin),
        }
    }

    /// Whether two groups within reach of each other must be tried as one.
    fn belongs_with(&self, other: &Self) -> bool {
        match (&self.object, &other.object) {
            (Some(one), Some(other)) => one.motion.keeps_pace_with(other.motion),
            _ => true,
        }
    }
}

/// What is done with objects that may meet later.
#[derive(Clone, Copy, PartialEq)]
enum Collisions {
    /// They are tried as one: a glider on its way to an eater may still be part of an oscillator.
    Joined,
    Ignored,
}

enum Ending {
    AllObjects,
    /// Some group does not repeat, and there is nothing more for it to take in.
    NothingToJoin,
    OutOfPatience,
}

/// The groups that are to become one, by their indices.
struct Joins {
    sets: DisjointSets,
    is_empty: bool,
}

impl Joins {
    fn add(&mut self, a: usize, b: usize) {
        self.sets.join(a, b);
        self.is_empty = false;
    }
}

/// A separation in the making.
struct Grouping {
    groups: Vec<Group>,
    untried: Vec<usize>,
    /// What is left of it.
    patience: Patience,
    collisions: Collisions,
}

impl Grouping {
    fn new(islands: &[Island], first_margin: i128, patience: Patience, collisions: Collisions) -> Self {
        let single = |(index, island): (usize, &Island)| Group {
            members: vec![index],
            island: island.clone(),
            object: None,
            margin: first_margin,
        };
        let groups = islands.iter().enumerate().map(single).collect();
        Self { groups, untried: (0..islands.len()).collect(), patience, collisions }
    }

    fn run(&mut self, simulator: &mut Simulator, trials: &mut Trials) -> Result<Ending, Halt> {
        loop {
            if let Some(ending) = self.try_new_groups(simulator, trials)? {
                return Ok(ending);
            }
            let mut joins = neighbours(simulator, &self.groups)?;
            let is_all_objects = self.groups.iter().all(|group| group.object.is_some());
            if joins.is_empty && is_all_objects {
                let objects = self.groups.iter().filter_map(|group| group.object.as_ref()).enumerate();
                if self.collisions == Collisions::Joined
                    && let Some([ship, obstacle]) = first_collision(simulator, objects)?
                {
                    joins.add(ship, obstacle);
                }
                if joins.is_empty {
                    return Ok(Ending::AllObjects);
                }
            }
            if self.groups.len() == 1 || self.groups.iter().any(|group| group.margin > WIDEST_MARGIN) {
                return Ok(Ending::NothingToJoin);
            }
            let round_work = effort::JOINING_PER_GROUP * self.groups.len() as Work;
            if self.patience.allowance < round_work {
                return Ok(Ending::OutOfPatience);
            }
            if !is_all_objects {
                self.patience.allowance -= round_work;
            }
            if let Some(ending) = self.regroup(joins) {
                return Ok(ending);
            }
        }
    }

    /// Gives an ending if the grouping cannot go on.
    fn try_new_groups(&mut self, simulator: &mut Simulator, trials: &mut Trials) -> Result<Option<Ending>, Halt> {
        for index in self.untried.drain(..) {
            let group = &mut self.groups[index];
            let shape = &group.island.shape;
            simulator.spend(effort::GATHERING_PER_CELL * shape.cell_count())?;
            if effort::LEAST_TRIAL_PER_CELL * shape.cell_count() > self.patience.allowance {
                return Ok(Some(Ending::OutOfPatience));
            }
            let trial = trials.try_alone(simulator, shape, self.patience.longest_period)?;
            group.object = trial.object(&group.island);
            if let Trial::NoRepeat { work } = trial {
                if work >= self.patience.allowance {
                    return Ok(Some(Ending::OutOfPatience));
                }
                self.patience.allowance -= work;
            }
        }
        Ok(None)
    }

    /// Makes the joins, and widens the margins of groups that do not repeat. Gives an ending if a join cannot be made.
    fn regroup(&mut self, joins: Joins) -> Option<Ending> {
        let mut ending = None;
        let mut old_groups: Vec<_> = self.groups.drain(..).map(Some).collect();
        let mut parts = Vec::new();
        for set in joins.sets.into_partition().sets() {
            parts.extend(set.iter().filter_map(|&index| old_groups[index].take()));
            for part in &mut parts {
                if part.object.is_none() {
                    part.margin *= 2;
                }
            }
            if parts.len() == 1 {
                self.groups.append(&mut parts);
            } else if let Some(joined) = Group::joining(&parts) {
                self.untried.push(self.groups.len());
                self.groups.push(joined);
                parts.clear();
            } else {
                self.groups.append(&mut parts);
                ending = Some(Ending::NothingToJoin);
            }
        }
        ending
    }
}

/// Joins each group that does not repeat with all within its margin, and objects that keep pace and could touch.
fn neighbours(simulator: &mut Simulator, groups: &[Group]) -> Result<Joins, Halt> {
    let interaction_range = simulator.interaction_range();
    let mut by_left: Vec<_> = groups.iter().map(Group::reach).enumerate().collect();
    by_left.sort_unstable_by_key(|(_, reach)| reach.min.x);
    let mut joins = Joins { sets: DisjointSets::new(groups.len()), is_empty: true };
    for (position, &(index, reach)) in by_left.iter().enumerate() {
        let near = reach.expanded(interaction_range);
        let mut work = effort::JOINING_PER_GROUP;
        for &(other, other_reach) in &by_left[position + 1..] {
            if other_reach.min.x >= near.end.x {
                break;
            }
            work += effort::PER_PAIR_OF_NEIGHBOURS;
            let shares_rows = other_reach.min.y < near.end.y && near.min.y < other_reach.end.y;
            if shares_rows && groups[index].belongs_with(&groups[other]) {
                joins.add(index, other);
            }
        }
        simulator.spend(work)?;
    }
    Ok(joins)
}

/// The numbers of a ship and of something that it may meet.
///
/// Objects that keep pace are known not to touch, so a ship is not tested against those that have its own motion.
pub fn first_collision<'a>(
    simulator: &mut Simulator,
    objects: impl Iterator<Item = (usize, &'a Object)>,
) -> Result<Option<[usize; 2]>, Halt> {
    let interaction_range = simulator.interaction_range();
    let (ships, ash): (Vec<_>, Vec<_>) = objects.partition(|(_, object)| object.motion.travels());
    if ships.is_empty() {
        return Ok(None);
    }
    let ash_area = ash.iter().map(|(_, object)| object.envelope).reduce(Rect::union);
    let mut earlier_ships: FxHashMap<Motion, Vec<(usize, &Object)>> = FxHashMap::default();
    for (index, ship) in ships {
        let mut tests = 1;
        let mut first_met = |objects: &[(usize, &Object)]| {
            tests += objects.len() as Work;
            objects.iter().find(|(_, other)| ship.may_meet(other, interaction_range)).map(|&(other, _)| other)
        };
        let other_fleets = earlier_ships.iter().filter(|&(&motion, _)| motion != ship.motion);
        let mut obstacle = other_fleets.filter_map(|(_, fleet)| first_met(fleet)).min();
        let lane = ship.lane_seen_from(Motion::in_place(1));
        if obstacle.is_none() && ash_area.is_some_and(|area| lane.runs_into(area, interaction_range)) {
            obstacle = first_met(&ash);
        }
        simulator.spend(effort::PER_PAIR_OF_LANES * tests)?;
        if let Some(other) = obstacle {
            return Ok(Some([index, other]));
        }
        earlier_ships.entry(ship.motion).or_default().push((index, ship));
    }
    Ok(None)
}
