//! A short run of each collision, to choose the order in which they are proved.

use std::collections::hash_map::Entry;

use petri_engine::{Blend, Generation, Pattern, Snapshot, Work};
use rustc_hash::FxHashMap;

use super::contacts::Contact;
use super::part::{Nature, Part};
use super::scene::Scene;
use crate::halt::Halt;
use crate::simulator::Simulator;

/// A collision is looked at about so many generations after it begins.
const LOOKS: [Generation; 2] = [48, 192];
/// Looks fall on multiples of this, so that many share what they are compared with.
const STRIDE: Generation = 32;
/// A mess of this many cells more than the part has is not looked at again.
const HOPELESS_MESS: u64 = 200;
/// A mess that has been seen before is likely to be the same outcome, so each repeat counts as this many cells more.
const LOOKALIKE_PENALTY: u64 = 25;
const ALLOWANCE: Work = 600_000_000;

pub struct Screened {
    /// Without those that only brush past.
    pub list: Vec<Contact>,
    pub is_partial: bool,
}

pub fn tidiest_first(
    simulator: &mut Simulator,
    part: &Part,
    scene: &Scene,
    contacts: &[Contact],
) -> Result<Screened, Halt> {
    let give_up_at = simulator.work() + super::allowance(ALLOWANCE, &scene.start);
    let mut screen = Screen { part, scene, futures: FxHashMap::default() };
    let mut scored = Vec::new();
    let mut lookalikes = FxHashMap::default();
    let mut is_partial = false;
    for contact in contacts {
        if simulator.work() > give_up_at {
            is_partial = true;
            break;
        }
        if let Some(mess) = screen.mess(simulator, contact)? {
            let earlier: &mut u64 = lookalikes.entry(mess).or_default();
            scored.push((mess.size() + *earlier * LOOKALIKE_PENALTY, *contact));
            *earlier += 1;
        }
    }
    scored.sort_by_key(|&(score, _)| score);
    Ok(Screened { list: scored.into_iter().map(|(_, contact)| contact).collect(), is_partial })
}

/// The cells by which a collision differs from the part and the scene apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mess {
    new: u64,
    /// None, unless the part should stay.
    lost_from_part: u64,
}

impl Mess {
    fn size(self) -> u64 {
        self.new + 2 * self.lost_from_part
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Scene,
    Pose(usize),
}

struct Screen<'a> {
    part: &'a Part,
    scene: &'a Scene,
    /// What each is on its own, after so many generations.
    futures: FxHashMap<(Subject, Generation), Pattern>,
}

impl Screen<'_> {
    /// `None` if nothing has changed.
    fn mess(&mut self, simulator: &mut Simulator, contact: &Contact) -> Result<Option<Mess>, Halt> {
        let start = &self.scene.start;
        let placed = contact.place(self.part, &self.part.poses[contact.pose].live_cells);
        let mut universe = simulator.universe(&start.with_pattern(start.pattern.blended(&placed, Blend::Or)));
        let mut mess = None;
        for look in LOOKS {
            let age = (Generation::from(contact.wait) + look).next_multiple_of(STRIDE);
            let together = simulator.pattern_at(&mut universe, start.generation + age)?;
            let part = contact.place(self.part, &self.future(simulator, Subject::Pose(contact.pose), age)?);
            let apart = self.future(simulator, Subject::Scene, age)?.blended(&part, Blend::Or);
            let mut seen = Mess { new: together.blended(&apart, Blend::Subtract).cell_count(), lost_from_part: 0 };
            if self.part.nature != Nature::Passes {
                seen.lost_from_part = part.blended(&together, Blend::Subtract).cell_count();
            }
            mess = (together != apart).then_some(seen);
            if seen.size() > HOPELESS_MESS + 2 * placed.cell_count() {
                break;
            }
        }
        Ok(mess)
    }

    fn future(&mut self, simulator: &mut Simulator, subject: Subject, age: Generation) -> Result<Pattern, Halt> {
        let entry = match self.futures.entry((subject, age)) {
            Entry::Occupied(known) => return Ok(known.get().clone()),
            Entry::Vacant(entry) => entry,
        };
        let start: Snapshot = match subject {
            Subject::Scene => self.scene.start.clone(),
            Subject::Pose(pose) => self.part.alone.with_pattern(self.part.poses[pose].live_cells.clone()),
        };
        Ok(entry.insert(simulator.later(&start, age)?.pattern).clone())
    }
}
