//! Separates a pattern into objects that each repeat on their own.
//!
//! Each island is run alone. One that does not repeat takes in its surroundings, ever more widely, and is tried again.
//! Objects that keep pace and could touch are joined and tried as one, so what is left cannot interact.

use petri_engine::{Generation, Pattern, Point, Rect, Work};

use crate::islands::{INTERACTION_RANGE, Island, Sets, islands};
use crate::paths::runs_into;
use crate::{Lab, Motion};

/// What running a shape alone showed.
#[derive(Clone, Copy)]
pub enum Trial {
    /// The envelope is measured from the shape's corner.
    Repeats {
        motion: Motion,
        envelope: Rect,
    },
    Failed {
        work: Work,
    },
}

/// Cells that repeat when left alone. They may be several objects of a census that lie close together.
#[derive(Clone)]
pub struct Object {
    pub island: Island,
    pub motion: Motion,
    /// A box that holds every phase, if it glides along at the object's speed.
    pub envelope: Rect,
}

impl Object {
    pub fn may_meet(&self, other: &Self) -> bool {
        runs_into(self.envelope, self.motion.relative_to(other.motion), other.envelope)
    }
}

/// Islands that are being tried as one.
struct Group {
    members: Vec<usize>,
    island: Island,
    object: Option<Object>,
    /// How far it takes in others if it does not repeat.
    grasp: i128,
}

impl Group {
    fn reach(&self) -> Rect {
        self.object.as_ref().map_or(self.island.bounds.expanded(self.grasp), |object| object.envelope)
    }
}

/// The rest of a pattern, beside its objects, is cells that fit none.
pub struct Separation {
    pub objects: Vec<Object>,
    pub rest: Vec<Island>,
}

/// How hard to try.
#[derive(Clone, Copy)]
pub struct Patience {
    pub longest_period: u64,
    /// The work that may go into groups that turn out not to repeat.
    pub allowance: Work,
}

impl Lab<'_> {
    /// The pattern as objects that will never interact again, if it is that.
    pub(crate) fn free_objects(&mut self, pattern: &Pattern, patience: Patience) -> Option<Vec<Object>> {
        let islands = islands(pattern)?;
        self.spend(100 * pattern.cell_count())?;
        let (groups, is_finished) = self.group(&islands, patience, true);
        is_finished.then(|| groups.into_iter().filter_map(|group| group.object).collect())
    }

    /// As many objects as can be made out, whatever may hit them later.
    pub(crate) fn separate(&mut self, pattern: &Pattern, patience: Patience) -> Option<Separation> {
        let islands = islands(pattern)?;
        let mut separation = Separation { objects: Vec::new(), rest: Vec::new() };
        for group in self.group(&islands, patience, false).0 {
            if let Some(object) = group.object {
                separation.objects.push(object);
                continue;
            }
            for island in group.members.iter().map(|&member| &islands[member]) {
                match self.try_alone(island, Patience { longest_period: 16, allowance: Work::MAX }) {
                    Ok(object) => separation.objects.push(object),
                    Err(_) => separation.rest.push(island.clone()),
                }
            }
        }
        Some(separation)
    }

    /// Returns the groups, and whether they are all objects with nothing left to join.
    fn group(&mut self, islands: &[Island], mut patience: Patience, minds_collisions: bool) -> (Vec<Group>, bool) {
        let single = |(index, island): (usize, &Island)| Group {
            members: vec![index],
            island: island.clone(),
            object: None,
            grasp: 2,
        };
        let mut groups: Vec<_> = islands.iter().enumerate().map(single).collect();
        let mut untried: Vec<_> = (0..groups.len()).collect();
        loop {
            for index in untried.drain(..) {
                match self.try_alone(&groups[index].island, patience) {
                    Ok(object) => groups[index].object = Some(object),
                    Err(work) if work < patience.allowance && !self.is_stopped() => patience.allowance -= work,
                    Err(_) => return (groups, false),
                }
            }
            let (mut sets, mut joins) = neighbours(&groups);
            let is_all_objects = groups.iter().all(|group| group.object.is_some());
            if joins == 0 && is_all_objects {
                // A glider on its way to an eater may still be part of an oscillator.
                match minds_collisions.then(|| first_collision(&groups)).flatten() {
                    Some((a, b)) => (sets.join(a, b), joins = 1),
                    None => return (groups, true),
                };
            }
            let round_work = 200 * groups.len() as Work;
            if (joins == 0 && groups.len() == 1)
                || patience.allowance < round_work
                || groups.iter().any(|group| group.grasp > 1 << 20)
            {
                return (groups, false);
            }
            patience.allowance -= if is_all_objects { 0 } else { round_work };
            let mut old: Vec<_> = groups.drain(..).map(Some).collect();
            let mut is_whole = true;
            sets.for_each(|set| {
                let mut parts: Vec<Group> = set.iter().filter_map(|&index| old[index].take()).collect();
                parts.iter_mut().filter(|part| part.object.is_none()).for_each(|part| part.grasp *= 2);
                let joined = (parts.len() > 1).then(|| Island::of(parts.iter().flat_map(|part| part.island.cells())));
                if let Some(Some(island)) = joined {
                    let grasp = parts.iter().map(|part| part.grasp).max().unwrap_or(2);
                    untried.push(groups.len());
                    groups.push(Group {
                        members: parts.into_iter().flat_map(|part| part.members).collect(),
                        island,
                        object: None,
                        grasp,
                    });
                } else {
                    is_whole &= joined.is_none();
                    groups.extend(parts);
                }
            });
            if !is_whole {
                return (groups, false);
            }
        }
    }

    /// On failure, gives the work that it took the first time, so that remembering changes no outcome.
    pub(crate) fn try_alone(&mut self, island: &Island, patience: Patience) -> Result<Object, Work> {
        let cells = island.shape.len() as Work;
        if 64 * cells > patience.allowance {
            return Err(Work::MAX);
        }
        let key = (island.shape.clone(), patience.longest_period);
        let trial = match self.trials.get(&key) {
            Some(&trial) => trial,
            None => {
                let before = self.work;
                let trial = self.run_trial(&island.shape_pattern(), patience.longest_period);
                let trial = trial.unwrap_or(Trial::Failed { work: self.work - before + 100 * cells });
                *self.trials.entry(key).or_insert(trial)
            }
        };
        match trial {
            Trial::Repeats { motion, envelope } => {
                Ok(Object { island: island.clone(), motion, envelope: envelope.translated(island.bounds.min) })
            }
            Trial::Failed { work } => Err(work),
        }
    }

    fn run_trial(&mut self, shape: &Pattern, longest_period: u64) -> Option<Trial> {
        let start = self.alone(shape.clone());
        let motion =
            self.recurrence(&start, longest_period, 20_000 + longest_period * (300 + 10 * shape.cell_count()))?;
        // A long period is sampled: between samples no cell outruns light, and the frame is no faster.
        let stride = motion.period.div_ceil(256);
        let (mut universe, mut envelope, period) = (self.universe(start), shape.bounds()?, i128::from(motion.period));
        for generation in (0..motion.period).step_by(stride as usize).skip(1) {
            self.run_to(&mut universe, Generation::from(generation))?;
            let (bounds, back) = (self.look(&mut universe)?.bounds()?, -motion.shift * generation.into());
            let floor = |offset: Point| Point::new(offset.x.div_euclid(period), offset.y.div_euclid(period));
            envelope = envelope.union(Rect { min: bounds.min + floor(back), end: bounds.end - floor(-back) });
        }
        Some(Trial::Repeats { motion, envelope: envelope.expanded(2 * i128::from(stride - 1)) })
    }
}

/// Joins each group that does not repeat with all that it grasps, and objects that keep pace and could touch.
fn neighbours(groups: &[Group]) -> (Sets, usize) {
    let mut by_left: Vec<_> = groups.iter().map(Group::reach).zip(0..).collect();
    by_left.sort_unstable_by_key(|(reach, _)| reach.min.x);
    let (mut sets, mut joins) = (Sets::new(groups.len()), 0);
    for (at, &(reach, a)) in by_left.iter().enumerate() {
        let near = reach.expanded(INTERACTION_RANGE);
        for &(other, b) in by_left[at + 1..].iter().take_while(|(other, _)| other.min.x < near.end.x) {
            let keep_pace = |a: &Object, b: &Object| a.motion.relative_to(b.motion) == Point::ZERO;
            if other.min.y < near.end.y
                && near.min.y < other.end.y
                && groups[a].object.as_ref().zip(groups[b].object.as_ref()).is_none_or(|(a, b)| keep_pace(a, b))
            {
                sets.join(a, b);
                joins += 1;
            }
        }
    }
    (sets, joins)
}

fn first_collision(groups: &[Group]) -> Option<(usize, usize)> {
    let objects = groups.iter().enumerate().filter_map(|(index, group)| Some((index, group.object.as_ref()?)));
    let (ships, ash): (Vec<_>, Vec<_>) = objects.partition(|(_, object)| object.motion.travels());
    let all_ash = ash.iter().map(|(_, object)| object.envelope).reduce(Rect::union);
    ships.iter().enumerate().find_map(|(at, &(index, ship))| {
        let is_near_ash = all_ash.is_some_and(|area| runs_into(ship.envelope, ship.motion.shift, area));
        let mut others = ships[..at].iter().chain(if is_near_ash { &ash[..] } else { &[] });
        others.find(|(_, other)| ship.may_meet(other)).map(|&(other, _)| (index, other))
    })
}
