//! Proves that a field and its fleet are objects that never meet again.
//!
//! Most clumps are *plain*: asleep, and an object by themselves. Those that share no neighbour with any other kind
//! repeat together as they do in the field. The rest are separated in the general way, and must keep clear of them.

use petri_engine::{Blend, Clump, Field, Patch, PatchRows, Pattern, Point, Rect};

use super::GaveUp;
use super::fleet::Fleet;
use crate::cache::Cache;
use crate::effort::{self, Patience};
use crate::halt::Halt;
use crate::islands::Island;
use crate::objects::{first_collision, free_objects};
use crate::simulator::Simulator;
use crate::trials::{Object, Trials};

/// For the cells and the trail of a clump, the object that does just that alone, placed from the trail's corner.
pub type KnownClumps = Cache<ClumpKey, Option<Object>>;

/// Nearly all clumps fit in 8 by 8 cells, and are quicker to look up as a word.
#[derive(PartialEq, Eq, Hash)]
pub enum ClumpKey {
    Small { cells: u64, trail: u64 },
    Large(Box<[PatchRows; 2]>),
}

impl ClumpKey {
    fn of(Clump { trail, cells, .. }: &Clump) -> Self {
        if trail.bounds.width().max(trail.bounds.height()) > 8 {
            return Self::Large(Box::new([*cells, trail.rows]));
        }
        let word = |rows: &PatchRows| u64::from_le_bytes(std::array::from_fn(|y| rows[y] as u8));
        Self::Small { cells: word(cells), trail: word(&trail.rows) }
    }
}

pub enum Finding {
    Free(Vec<Object>),
    CollisionAhead,
    /// Some cells were not found to repeat.
    Unexplained,
}

pub fn examine(
    simulator: &mut Simulator,
    trials: &mut Trials,
    known: &mut KnownClumps,
    field: &mut Field,
    fleet: &Fleet,
    patience: Patience,
) -> Result<Finding, GaveUp> {
    let clumps = field.clumps()?;
    simulator.spend(effort::PER_CLUMP * clumps.len() as u64)?;
    let mut plain = Vec::with_capacity(clumps.len() + fleet.objects().count());
    let mut rest = Rest::default();
    for clump in &clumps {
        match plain_object(simulator, trials, known, clump)? {
            Some(object) => plain.push(object),
            None => rest.add(present_cells(clump).cells(), clump.trail.bounds),
        }
    }
    let Some(others) = rest.separate(simulator, trials, &mut plain, patience)? else {
        return Ok(Finding::Unexplained);
    };
    let range = simulator.interaction_range();
    if others.iter().any(|other| fleet.objects().any(|ship| ship.may_meet(other, range))) {
        return Ok(Finding::CollisionAhead);
    }
    let mut objects = plain;
    objects.extend(others);
    objects.extend(fleet.objects().cloned());
    Ok(match first_collision(simulator, objects.iter().enumerate())? {
        Some(_) => Finding::CollisionAhead,
        None => Finding::Free(objects),
    })
}

fn present_cells(clump: &Clump) -> Patch {
    Patch { rows: clump.cells, ..clump.trail }
}

fn plain_object(
    simulator: &mut Simulator,
    trials: &mut Trials,
    known: &mut KnownClumps,
    clump: &Clump,
) -> Result<Option<Object>, Halt> {
    if !clump.is_steady {
        return Ok(None);
    }
    let key = ClumpKey::of(clump);
    let mut object = match known.get(&key) {
        Some(object) => object.clone(),
        None => {
            let object = object_with_trail(simulator, trials, clump)?;
            let shape_bytes = object.as_ref().map_or(0, |object| object.island.shape.heap_bytes());
            known.insert(key, object.clone(), size_of::<[PatchRows; 2]>() + shape_bytes);
            object
        }
    };
    if let Some(object) = &mut object {
        object.translate(clump.trail.bounds.min);
    }
    Ok(object)
}

fn object_with_trail(simulator: &mut Simulator, trials: &mut Trials, clump: &Clump) -> Result<Option<Object>, Halt> {
    let cells = present_cells(clump);
    let Some(island) = Island::of(cells.cells()) else { return Ok(None) };
    let now = simulator.alone(cells.cells().collect());
    let mut universe = simulator.universe(&now);
    let trail = simulator.pattern_at(&mut universe, 1)?.blended(&now.pattern, Blend::Or);
    if trail != clump.trail.cells().collect() || simulator.pattern_at(&mut universe, 2)? != now.pattern {
        return Ok(None);
    }
    let trial = trials.try_alone(simulator, &island.shape, effort::SHORTEST_TRIAL)?;
    Ok(trial.object(&island.translated(-cells.bounds.min)))
}

/// The cells that are not plain, or lie near some that are not.
#[derive(Default)]
struct Rest {
    cells: Vec<Point>,
    /// Plain objects near these have yet to be taken in.
    new_areas: Vec<Rect>,
}

impl Rest {
    fn add(&mut self, cells: impl Iterator<Item = Point>, area: Rect) {
        self.cells.extend(cells);
        self.new_areas.push(area);
    }

    /// Whether there were any.
    fn take_in_neighbours(&mut self, plain: &mut Vec<Object>, range: i128) -> bool {
        let count = plain.len();
        while let Some(area) = self.new_areas.pop() {
            let near = area.expanded(range);
            for object in plain.extract_if(.., |object| near.intersection(object.envelope).is_some()) {
                self.add(object.island.cells(), object.envelope);
            }
        }
        plain.len() < count
    }

    /// Objects that do not meet each other. None of them is near those that are left in `plain`.
    fn separate(
        mut self,
        simulator: &mut Simulator,
        trials: &mut Trials,
        plain: &mut Vec<Object>,
        patience: Patience,
    ) -> Result<Option<Vec<Object>>, Halt> {
        if self.new_areas.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let range = simulator.interaction_range();
        self.take_in_neighbours(plain, range);
        loop {
            let pattern: Pattern = self.cells.iter().copied().collect();
            let Some(objects) = free_objects(simulator, trials, &pattern, patience)? else { return Ok(None) };
            self.new_areas.extend(objects.iter().map(|object| object.envelope));
            if !self.take_in_neighbours(plain, range) {
                return Ok(Some(objects));
            }
        }
    }
}
