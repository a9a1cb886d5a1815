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
    let mut is_partial = false;
    for contact in contacts {
        if simulator.work() > give_up_at {
            is_partial = true;
            break;
        }
        if let Some(mess) = screen.mess(simulator, contact)? {
            scored.push((mess, *contact));
        }
    }
    scored.sort_by_key(|&(mess, _)| mess);
    Ok(Screened { list: scored.into_iter().map(|(_, contact)| contact).collect(), is_partial })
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
    /// The cells that are new, and twice those that a part which should stay has lost. `None` if nothing has changed.
    fn mess(&mut self, simulator: &mut Simulator, contact: &Contact) -> Result<Option<u64>, Halt> {
        let start = &self.scene.start;
        let placed = contact.place(self.part, &self.part.poses[contact.pose].live_cells);
        let mut universe = simulator.universe(&start.with_pattern(start.pattern.blended(&placed, Blend::Or)));
        let mut mess = None;
        for look in LOOKS {
            let age = (Generation::from(contact.wait) + look).next_multiple_of(STRIDE);
            let together = simulator.pattern_at(&mut universe, start.generation + age)?;
            let part = contact.place(self.part, &self.future(simulator, Subject::Pose(contact.pose), age)?);
            let apart = self.future(simulator, Subject::Scene, age)?.blended(&part, Blend::Or);
            let mut cells = together.blended(&apart, Blend::Subtract).cell_count();
            if self.part.nature != Nature::Passes {
                cells += 2 * part.blended(&together, Blend::Subtract).cell_count();
            }
            mess = (together != apart).then_some(cells);
            if cells > HOPELESS_MESS + 2 * placed.cell_count() {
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
