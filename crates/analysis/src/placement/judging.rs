//! Proves what comes of one placement, and says how that differs from what the part and the scene would do apart.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use petri_engine::{Blend, Generation, Pattern, Rect, Snapshot};
use serde::{Deserialize, Serialize};

use super::Placement;
use super::contacts::Contact;
use super::difference::{Inventory, Output, kept};
use super::dish::{Dish, Validity};
use super::effect::{Effect, Kind, Objects, PartFate, Traffic, TrafficChange};
use super::part::{Nature, Part};
use super::proof::{Proved, prove};
use super::scene::Scene;
use crate::fate::{Fate, Verdict};
use crate::halt::Halt;
use crate::lab::Lab;

/// How long a collision may take to settle.
const GENERATIONS_TO_SETTLE: Generation = 1_500;
/// A machine must run for about this many of its periods before it can be proved to go on for ever.
const PERIODS_TO_PROVE: Generation = 32;
/// A part that is at work is watched this long for a moment at which it is whole. So many moments are taken apart.
const GENERATIONS_WATCHED: usize = 120;
const MOST_MOMENTS_TRIED: usize = 3;
/// On the dish, a part that survives must be seen to do so for this long, unless all is over sooner.
const SHORTEST_SURVIVAL: Generation = 256;
/// The dish is run this much further than it must be.
const GENERATIONS_OVER: Generation = 768;
/// How far around the collision the dish is compared, and a picture is taken of what survives or is made.
const COMPARED_MARGIN: i128 = 4;
const SURVIVOR_MARGIN: i128 = 10;
const PRODUCT_MARGIN: i128 = 40;

/// `None` if nothing comes of it, or if on the dish something else does.
pub fn judge(lab: &mut Lab, part: &Part, scene: &Scene, contact: &Contact) -> Result<Option<Placement>, Halt> {
    let pose = &part.poses[contact.pose];
    let alone = scene.start.with_pattern(contact.place(part, &pose.live_cells));
    let Some(dish) = scene.dish.with_part(&alone.pattern) else { return Ok(None) };
    let start = alone.with_pattern(scene.start.pattern.blended(&alone.pattern, Blend::Or));
    let meets_at = start.generation + Generation::from(contact.wait);
    let period = scene.output.period.max(part.period);
    let patience = GENERATIONS_TO_SETTLE.max(PERIODS_TO_PROVE * Generation::from(period));
    let limit = meets_at.max(scene.settles_at) - start.generation + patience;
    let Proved { fate, end, output_period } = prove(lab, &start, limit)?;

    let trial = Trial { part, scene, alone, start, fate, output_period, meets_at };
    let first = trial.moment(lab, &end)?;
    let (comparison, unrest) = trial.clearest_comparison(lab, first)?;
    let Some(effect) = trial.effect(lab, &comparison)? else { return Ok(None) };
    let Some(site) = trial.site(lab)? else { return Ok(None) };
    let Some(validity) = trial.validity(lab, &dish, &comparison, site)? else { return Ok(None) };
    Ok(Some(Placement {
        cells: contact.place(part, &pose.cells),
        picture: trial.picture(lab, &comparison, site)?,
        effect,
        validity,
        meets_at,
        unrest,
        distance: contact.distance(),
    }))
}

/// How far a part that survives, and its surroundings, are from being at rest. Less is cleaner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Unrest {
    /// An eater that deals with each glider alike has a shorter one than if it takes them in pairs.
    period: usize,
    /// The mean number that differ.
    cells: u64,
}

/// A placement whose fate has been proved.
struct Trial<'a> {
    part: &'a Part,
    scene: &'a Scene,
    /// The part where it is put.
    alone: Snapshot,
    /// With the scene.
    start: Snapshot,
    fate: Fate,
    output_period: Option<u64>,
    meets_at: Generation,
}

/// One generation, after everything has settled.
#[derive(Clone)]
struct Moment {
    together: Snapshot,
    scene: Snapshot,
    part: Snapshot,
}

impl Moment {
    fn part_cells_missing(&self) -> u64 {
        self.part.pattern.blended(&self.together.pattern, Blend::Subtract).cell_count()
    }

    fn cells_changed(&self) -> Pattern {
        self.scene.pattern.blended(&self.part.pattern, Blend::Or).blended(&self.together.pattern, Blend::Xor)
    }
}

/// A moment, taken apart.
struct Comparison {
    moment: Moment,
    gained: Inventory,
    lost_from_scene: Inventory,
    lost_from_part: Inventory,
    part_fate: PartFate,
}

impl Comparison {
    fn is_all_objects(&self) -> bool {
        !self.gained.has_other_cells && !self.lost_from_scene.has_other_cells
    }
}

impl Trial<'_> {
    fn moment(&self, lab: &mut Lab, end: &Snapshot) -> Result<Moment, Halt> {
        let generation = end.generation.max(self.scene.end.generation);
        let mut then = |earlier: &Snapshot| lab.simulator.later(earlier, generation - earlier.generation);
        Ok(Moment { together: then(end)?, scene: then(&self.scene.end)?, part: then(&self.alone)? })
    }

    fn compare(&self, lab: &mut Lab, moment: Moment) -> Result<Comparison, Halt> {
        let kept_of_scene = kept(lab, &moment.scene.pattern, &moment.together.pattern)?;
        let kept_of_part = kept(lab, &moment.part.pattern, &moment.together.pattern)?;
        let emits = self.part.nature == Nature::Emits;
        let lost_from_part =
            if emits { Inventory::without(lab, &moment.part, &kept_of_part)? } else { Inventory::default() };
        let survives = if emits {
            !lost_from_part.has_other_cells && lost_from_part.resting_area.is_none()
        } else {
            !kept_of_part.is_empty() && kept_of_part.cell_count() == moment.part.pattern.cell_count()
        };
        let part_fate = match self.part.nature {
            _ if survives => PartFate::Survives,
            Nature::Passes if kept_of_part.is_empty() => PartFate::UsedUp,
            _ if kept_of_part.is_empty() => PartFate::Destroyed,
            _ => PartFate::Damaged,
        };
        Ok(Comparison {
            gained: Inventory::without(lab, &moment.together, &kept_of_scene.blended(&kept_of_part, Blend::Or))?,
            lost_from_scene: Inventory::without(lab, &moment.scene, &kept_of_scene)?,
            lost_from_part,
            part_fate,
            moment,
        })
    }

    /// An eater on a stream is whole only between meals, so one moment may not do. Also gives the part's unrest.
    fn clearest_comparison(&self, lab: &mut Lab, first: Moment) -> Result<(Comparison, Unrest), Halt> {
        let mut best = self.compare(lab, first.clone())?;
        let may_be_at_work = self.part.nature != Nature::Passes && best.part_fate == PartFate::Survives;
        let is_at_rest = matches!(self.fate.verdict, Verdict::Dies | Verdict::Still);
        if is_at_rest || !(may_be_at_work || best.gained.has_other_cells) {
            return Ok((best, Unrest::default()));
        }
        let mut moments = watch(lab, &first)?;
        let around_part = self.alone.pattern.bounds().map(|bounds| bounds.expanded(COMPARED_MARGIN));
        let period = around_part.map_or(0, |area| period_within(area, &moments));
        let mut cells = 0;
        moments.sort_by_cached_key(|moment| {
            let changed = moment.cells_changed();
            cells += around_part.map_or(0, |area| changed.clipped(area).cell_count());
            (moment.part_cells_missing(), changed.cell_count())
        });
        let unrest = Unrest { period, cells: cells / moments.len() as u64 };
        let rank = |comparison: &Comparison| (comparison.part_fate, !comparison.is_all_objects());
        for moment in moments.into_iter().take(MOST_MOMENTS_TRIED) {
            let comparison = self.compare(lab, moment)?;
            if rank(&comparison) <= rank(&best) {
                best = comparison;
                if best.is_all_objects() {
                    break;
                }
            }
        }
        Ok((best, unrest))
    }

    /// `None` if there is none.
    fn effect(&self, lab: &mut Lab, comparison: &Comparison) -> Result<Option<Effect>, Halt> {
        let mut effect = Effect {
            part: comparison.part_fate,
            traffic: self.changes_to_streams(lab, comparison)?,
            made: Vec::new(),
            removed: Vec::new(),
            makes_more: comparison.gained.has_other_cells,
            breaks_more: comparison.lost_from_scene.has_other_cells,
            leaves_nothing: self.scene.is_whole && self.fate.verdict == Verdict::Dies,
        };
        if effect.breaks_more {
            effect.traffic.retain(|traffic| traffic.change == TrafficChange::Stopped);
            effect.makes_more = false;
            return Ok(Some(effect));
        }
        let streaming: BTreeSet<_> = effect.traffic.iter().map(|traffic| traffic.kind.clone()).collect();
        let others = |inventory: &Inventory| -> Vec<Objects> {
            let counts = inventory.counts.iter().filter(|(kind, _)| !streaming.contains(kind));
            counts.map(|(kind, &count)| Objects { kind: kind.clone(), count }).collect()
        };
        effect.made = others(&comparison.gained);
        let mut lost = others(&comparison.lost_from_scene);
        if effect.part == PartFate::Survives {
            lost.extend(others(&comparison.lost_from_part));
        }
        for Objects { kind, count } in lost {
            match count {
                _ if !kind.travels() => effect.removed.push(Objects { kind, count }),
                1 => effect.traffic.push(Traffic { kind, change: TrafficChange::OneRemoved }),
                _ => effect.traffic.push(Traffic { kind, change: TrafficChange::SeveralRemoved }),
            }
        }
        let is_unchanged = effect.traffic.is_empty() && effect.made.is_empty() && effect.removed.is_empty();
        Ok((effect.part != PartFate::Survives || effect.makes_more || !is_unchanged).then_some(effect))
    }

    fn changes_to_streams(&self, lab: &mut Lab, comparison: &Comparison) -> Result<Vec<Traffic>, Halt> {
        let moment = &comparison.moment;
        let part_period = match self.part.nature {
            Nature::Emits if comparison.part_fate == PartFate::Survives => Some(self.part.period),
            _ => None,
        };
        let of_part = Output::of(lab, &moment.part, part_period)?;
        let together = Output::of(lab, &moment.together, self.output_period)?;
        let outputs = [&self.scene.output, &of_part, &together];
        let generations = outputs.iter().map(|output| u128::from(output.period)).product();
        let kinds: BTreeSet<&Kind> = outputs.into_iter().flat_map(Output::kinds).collect();
        let mut traffic = Vec::new();
        for kind in kinds {
            let apart = self.scene.output.count_over(kind, generations) + of_part.count_over(kind, generations);
            let now = together.count_over(kind, generations);
            let is_displaced = |count: &u64| *count > 1;
            let change = match now.cmp(&apart) {
                Ordering::Greater => TrafficChange::Started,
                Ordering::Less if now == 0 => TrafficChange::Stopped,
                Ordering::Less => TrafficChange::Thinned,
                Ordering::Equal if comparison.gained.counts.get(kind).is_some_and(is_displaced) => {
                    TrafficChange::Shifted
                }
                Ordering::Equal => continue,
            };
            traffic.push(Traffic { kind: kind.clone(), change });
        }
        Ok(traffic)
    }

    /// Where the part is when it first touches.
    fn site(&self, lab: &mut Lab) -> Result<Option<Rect>, Halt> {
        Ok(lab.simulator.later(&self.alone, self.meets_at - self.alone.generation)?.pattern.bounds())
    }

    /// `None` if the dish was not seen to do as the plane does until the effect is there.
    fn validity(
        &self,
        lab: &mut Lab,
        dish: &Dish,
        comparison: &Comparison,
        site: Rect,
    ) -> Result<Option<Validity>, Halt> {
        let simulator = &mut lab.simulator;
        if self.scene.is_whole && dish.is_endless() {
            return Ok(Some(Validity::Proved));
        }
        let period = match self.fate.motion() {
            _ if self.fate.verdict == Verdict::Dies => Some(2),
            Some(motion) if !motion.travels() => Some(2 * motion.period),
            _ => None,
        };
        if let Some(period) = period.filter(|_| self.scene.is_whole)
            && dish.settles_into(simulator, &comparison.moment.together, period)?
        {
            return Ok(Some(Validity::Proved));
        }
        let resting_areas = [&comparison.gained, &comparison.lost_from_scene].map(|objects| objects.resting_area);
        let area = resting_areas.into_iter().flatten().fold(site, Rect::union).expanded(COMPARED_MARGIN);
        let mut needed = self.fate.generation.max(self.meets_at + 1);
        if comparison.part_fate == PartFate::Survives && resting_areas == [None; 2] {
            needed = needed.min(self.meets_at + SHORTEST_SURVIVAL);
        }
        let validity = dish.follows(simulator, &self.start, area, needed - self.start.generation + GENERATIONS_OVER)?;
        Ok((validity.last_generation() >= needed).then_some(validity))
    }

    fn picture(&self, lab: &mut Lab, comparison: &Comparison, site: Rect) -> Result<Pattern, Halt> {
        if comparison.part_fate == PartFate::Survives && self.part.nature != Nature::Passes {
            return Ok(comparison.moment.together.pattern.clipped(site.expanded(SURVIVOR_MARGIN)));
        }
        if let Some(area) = comparison.gained.resting_area {
            return Ok(comparison.moment.together.pattern.clipped(area));
        }
        // By the time of the comparison, any spaceships are far away.
        let age = (self.fate.generation.max(self.meets_at) - self.start.generation).next_multiple_of(2);
        let together = lab.simulator.later(&self.start, age)?.pattern;
        let scene = lab.simulator.later(&self.scene.start, age)?.pattern;
        let new_cells = together.blended(&kept(lab, &scene, &together)?, Blend::Subtract);
        Ok(new_cells.clipped(site.expanded(PRODUCT_MARGIN)))
    }
}

/// After how many moments an area looks the same again, or all of them if it never does.
fn period_within(area: Rect, moments: &[Moment]) -> usize {
    let sights: Vec<_> = moments.iter().map(|moment| moment.together.pattern.clipped(area)).collect();
    let repeats_after = |period: &usize| sights[*period..] == sights[..sights.len() - period];
    (1..=sights.len() / 2).find(repeats_after).unwrap_or(sights.len())
}

/// The moments from `first` on. Under a rule that strobes, only those with its background.
fn watch(lab: &mut Lab, first: &Moment) -> Result<Vec<Moment>, Halt> {
    let simulator = &mut lab.simulator;
    let mut universes = [&first.together, &first.scene, &first.part].map(|start| simulator.universe(start));
    let mut moments = Vec::new();
    for age in (0..GENERATIONS_WATCHED).step_by(if simulator.rule().strobes() { 2 } else { 1 }) {
        let mut then = |index: usize| {
            simulator.run_to(&mut universes[index], first.together.generation + age as Generation)?;
            simulator.snapshot(&mut universes[index])
        };
        moments.push(Moment { together: then(0)?, scene: then(1)?, part: then(2)? });
    }
    Ok(moments)
}
