//! When each placement first touches the scene, found from what the part and the scene do apart.
//!
//! A cell of the scene at `s` and one of a pose at `p` coincide if the pose is moved by `s - p`. So one pass over the
//! pairs of cells of each generation times every offset at once.

use std::hash::BuildHasher;

use petri_engine::{Generation, Pattern, Point, Rect, Snapshot, Work};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::part::{Part, Pose};
use super::scene::Scene;
use crate::halt::Halt;
use crate::simulator::Simulator;

/// How long the part waits for something to come.
const GENERATIONS_WATCHED: usize = 1_024;
/// How far past its reach a part that travels is followed.
const FLIGHT: i128 = 40;
/// Placements whose surroundings are the same this far around, when they first touch, are taken to be one collision.
const SURROUNDINGS: i32 = 12;
/// Under a rule of wider range, a touch is noticed late.
const WIDEST_TOUCH: i128 = 20;
/// With fewer collisions to come than this, placements that touch at once are tried too.
const FEW_COLLISIONS: usize = 32;

const MOST_CELLS_FILMED: usize = 1_000_000;
const FILMING_ALLOWANCE: Work = 100_000_000;
const MOST_PAIRS: usize = 200_000_000;
const MOST_PLACEMENTS_COMPARED: usize = 60_000;
const MOST_CONTACTS: usize = 6_000;

const NEVER: u16 = u16::MAX;

/// From the middle of where the part is held.
type Offset = [i32; 2];

/// A placement that touches the scene.
#[derive(Clone, Copy)]
pub struct Contact {
    pub pose: usize,
    offset: Offset,
    /// The generations until it first touches.
    pub wait: u16,
}

impl Contact {
    /// Moves cells from the origin to this placement.
    pub fn place(&self, part: &Part, cells: &Pattern) -> Pattern {
        cells.translated(part.centre + point(self.offset))
    }

    /// Squared.
    pub fn distance(&self) -> u32 {
        let [x, y] = self.offset;
        (x * x + y * y).unsigned_abs()
    }
}

pub struct Contacts {
    /// The nearest placement for each collision, nearest first.
    pub list: Vec<Contact>,
    /// Including those that never touch.
    pub placements: u64,
    pub is_partial: bool,
}

pub fn distinct(simulator: &mut Simulator, part: &Part, scene: &Scene) -> Result<Contacts, Halt> {
    let size = part.alone.pattern.bounds().map_or(0, |bounds| bounds.width().max(bounds.height()));
    let radius = size + i128::from(part.reach) + FLIGHT;
    let last_phase = part.poses.last().map_or(0, |pose| pose.phase);
    let films = Films {
        scene: film(simulator, &scene.start, part.centre, radius, GENERATIONS_WATCHED)?,
        part: film(simulator, &part.alone, Point::ZERO, radius, GENERATIONS_WATCHED + last_phase)?,
        touch: simulator.interaction_range().min(WIDEST_TOUCH) as i32,
    };
    let mut all = Vec::new();
    for pose in 0..part.poses.len() {
        films.add_contacts(simulator, part, pose, &mut all)?;
    }
    all.sort_by_key(Contact::distance);
    let (at_once, later): (Vec<_>, Vec<_>) = all.into_iter().partition(|contact| contact.wait == 0);

    let side = 2 * u64::from(part.reach.unsigned_abs()) + 1;
    let mut contacts =
        Contacts { list: Vec::new(), placements: side * side * part.poses.len() as u64, is_partial: false };
    films.keep_distinct(part, &later, &mut contacts);
    if contacts.list.len() < FEW_COLLISIONS {
        films.keep_distinct(part, &at_once, &mut contacts);
    }
    Ok(contacts)
}

/// The cells within `radius` of `centre`, in each generation, for as long as that is affordable.
fn film(
    simulator: &mut Simulator,
    start: &Snapshot,
    centre: Point,
    radius: i128,
    generations: usize,
) -> Result<Vec<Vec<Offset>>, Halt> {
    let area = Rect::new(centre, 1, 1).expanded(radius);
    let give_up_at = simulator.work() + FILMING_ALLOWANCE;
    let mut universe = simulator.universe(start);
    let mut frames = Vec::new();
    let mut cells_filmed = 0;
    while frames.len() < generations && cells_filmed < MOST_CELLS_FILMED && simulator.work() < give_up_at {
        let cells = simulator.pattern_at(&mut universe, start.generation + frames.len() as Generation)?;
        let frame: Vec<_> = cells.clipped(area).cells().into_iter().map(|cell| offset(cell - centre)).collect();
        cells_filmed += frame.len();
        frames.push(frame);
    }
    Ok(frames)
}

struct Films {
    scene: Vec<Vec<Offset>>,
    part: Vec<Vec<Offset>>,
    /// Cells this near affect each other.
    touch: i32,
}

impl Films {
    fn pose_at(&self, pose: &Pose, generation: usize) -> Vec<Offset> {
        let frame = self.part.get(pose.phase + generation).into_iter().flatten();
        frame.map(|&cell| offset(pose.image_of(point(cell)))).collect()
    }

    /// The scene's cells in the box around `cells`, widened by `margin`.
    fn scene_near(&self, generation: usize, cells: &[Offset], margin: i32) -> impl Iterator<Item = Offset> {
        let [left, top] = corner(cells, i32::min).map(|side| side - margin);
        let [right, bottom] = corner(cells, i32::max).map(|side| side + margin);
        let frame = if cells.is_empty() { &[][..] } else { &self.scene[generation] };
        frame.iter().copied().filter(move |[x, y]| (left..=right).contains(x) && (top..=bottom).contains(y))
    }

    /// Placements that lie on a live cell are left out.
    fn add_contacts(
        &self,
        simulator: &mut Simulator,
        part: &Part,
        pose: usize,
        contacts: &mut Vec<Contact>,
    ) -> Result<(), Halt> {
        let mut coincidences = Timings::new(part.reach + self.touch);
        let mut pairs = 0;
        for generation in 0..self.scene.len() {
            let cells = self.pose_at(&part.poses[pose], generation);
            for [scene_x, scene_y] in self.scene_near(generation, &cells, coincidences.radius) {
                for [x, y] in &cells {
                    coincidences.record([scene_x - x, scene_y - y], generation as u16);
                }
                pairs += cells.len();
            }
            if pairs > MOST_PAIRS / part.poses.len() {
                break;
            }
        }
        simulator.spend(pairs as Work)?;
        for offset in square(part.reach).filter(|&offset| coincidences.at(offset) > 0) {
            let around = square(self.touch).map(|[x, y]| coincidences.at([offset[0] + x, offset[1] + y]));
            if let Some(wait) = around.min().filter(|&wait| wait != NEVER) {
                contacts.push(Contact { pose, offset, wait });
            }
        }
        Ok(())
    }

    fn keep_distinct(&self, part: &Part, candidates: &[Contact], contacts: &mut Contacts) {
        let mut seen = FxHashSet::default();
        for (index, contact) in candidates.iter().enumerate() {
            if index == MOST_PLACEMENTS_COMPARED || contacts.list.len() == MOST_CONTACTS {
                contacts.is_partial = true;
                break;
            }
            if seen.insert(self.digest(part, contact)) {
                contacts.list.push(*contact);
            }
        }
    }

    /// Of the part and what is around it as they touch, wherever and whenever that is.
    fn digest(&self, part: &Part, contact: &Contact) -> u64 {
        let generation = usize::from(contact.wait);
        let mut cells = self.pose_at(&part.poses[contact.pose], generation);
        for cell in &mut cells {
            *cell = [cell[0] + contact.offset[0], cell[1] + contact.offset[1]];
        }
        cells.sort_unstable();
        let [left, top] = corner(&cells, i32::min);
        let around: Vec<_> = self.scene_near(generation, &cells, self.touch + SURROUNDINGS).collect();
        let from_corner = |cells: &[Offset]| cells.iter().map(|[x, y]| [x - left, y - top]).collect::<Vec<_>>();
        // The films do not show states, in which two poses of one shape may differ.
        let pose = part.alone.pattern.has_states().then_some(contact.pose);
        FxBuildHasher.hash_one((from_corner(&cells), from_corner(&around), pose))
    }
}

/// The first generation in which something happens, for each offset in a square.
struct Timings {
    radius: i32,
    generations: Vec<u16>,
}

impl Timings {
    fn new(radius: i32) -> Self {
        Self { radius, generations: vec![NEVER; square(radius).count()] }
    }

    fn index(&self, [x, y]: Offset) -> Option<usize> {
        let is_inside = x.abs() <= self.radius && y.abs() <= self.radius;
        is_inside.then(|| ((y + self.radius) * (2 * self.radius + 1) + x + self.radius) as usize)
    }

    fn record(&mut self, offset: Offset, generation: u16) {
        if let Some(index) = self.index(offset) {
            self.generations[index] = self.generations[index].min(generation);
        }
    }

    fn at(&self, offset: Offset) -> u16 {
        self.index(offset).map_or(NEVER, |index| self.generations[index])
    }
}

fn square(radius: i32) -> impl Iterator<Item = Offset> {
    (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| [x, y]))
}

/// The least or the greatest of each coordinate.
fn corner(cells: &[Offset], pick: fn(i32, i32) -> i32) -> Offset {
    cells.iter().copied().reduce(|a, b| [pick(a[0], b[0]), pick(a[1], b[1])]).unwrap_or_default()
}

fn point([x, y]: Offset) -> Point {
    Point::new(x.into(), y.into())
}

fn offset(cell: Point) -> Offset {
    [cell.x as i32, cell.y as i32]
}
