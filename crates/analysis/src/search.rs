//! Runs random soups to their end and gathers what they leave.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use petri_engine::{Generation, Point, Rect, Rule, Snapshot, Soup, Symmetry, World};
use serde::{Deserialize, Serialize};

use crate::halt::Halt;
use crate::lab::Lab;
use crate::memory::Share;
use crate::soups::SoupOutcome;

/// How many of the longest-lived soups are listed.
const MOST_FINDS: usize = 10;
/// How many soups are listed that grow, and how many that are undecided.
const MOST_SEEDS: usize = 100;
/// While a soup is being made, it is held twice over at one bit a cell.
const SOUP_CELLS_PER_BYTE: u64 = 4;

/// A family of half-full square soups, one for each seed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    /// The rule, on the endless plane.
    pub rule: Rule,
    /// The side of a soup, in cells.
    pub size: u16,
    /// The symmetry of a soup.
    pub symmetry: Symmetry,
}

impl Default for Search {
    fn default() -> Self {
        Self { rule: Rule::LIFE, size: 16, symmetry: Symmetry::C1 }
    }
}

/// A soup that lasted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Find {
    /// The soup's seed.
    pub seed: u64,
    /// The generation at which it settles.
    pub lifespan: Generation,
}

/// How often an object turned up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ObjectCount {
    /// Over all soups that settled.
    pub count: u64,
    /// The lowest seed that leaves one.
    pub seed: u64,
}

/// What some soups left. Merging is commutative, so the order in which soups are run does not matter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    /// How many soups were run.
    pub soups: u64,
    /// By apgcode.
    pub objects: BTreeMap<String, ObjectCount>,
    /// The longest-lived, best first.
    pub longest: Vec<Find>,
    /// The seeds of soups that grow for ever: the lowest hundred.
    pub growing: Vec<u64>,
    /// The seeds of soups whose fate was not found: the lowest hundred.
    pub undecided: Vec<u64>,
    /// How many soups were left undecided for each reason.
    pub halts: BTreeMap<Halt, u64>,
    /// Whether the watcher called the search off, so that some soups are in none of the counts.
    pub was_cancelled: bool,
}

impl Findings {
    /// Adds the findings of other soups.
    pub fn merge(&mut self, other: Self) {
        self.soups += other.soups;
        for (apgcode, found) in other.objects {
            self.count(&apgcode, found);
        }
        self.longest.extend(other.longest);
        self.growing.extend(other.growing);
        self.undecided.extend(other.undecided);
        for (halt, soups) in other.halts {
            *self.halts.entry(halt).or_default() += soups;
        }
        self.was_cancelled |= other.was_cancelled;
        self.keep_best();
    }

    /// The objects, commonest first.
    pub fn by_frequency(&self) -> Vec<(&str, ObjectCount)> {
        let mut objects: Vec<_> = self.objects.iter().map(|(apgcode, &found)| (apgcode.as_str(), found)).collect();
        objects.sort_by_key(|(_, found)| Reverse(found.count));
        objects
    }

    /// The lifespan that a soup must reach to be among the longest-lived.
    pub fn lifespan_to_beat(&self) -> Generation {
        self.longest.get(MOST_FINDS - 1).map_or(0, |find| find.lifespan)
    }

    fn record(&mut self, seed: u64, outcome: SoupOutcome) {
        self.soups += 1;
        match outcome {
            SoupOutcome::Settles { apgcodes, lifespan } => {
                for apgcode in apgcodes {
                    self.count(&apgcode, ObjectCount { count: 1, seed });
                }
                if let Some(lifespan) = lifespan {
                    self.longest.push(Find { seed, lifespan });
                }
            }
            SoupOutcome::Grows => self.growing.push(seed),
            SoupOutcome::Undecided(halt) => {
                self.undecided.push(seed);
                *self.halts.entry(halt).or_default() += 1;
            }
        }
        self.keep_best();
    }

    fn count(&mut self, apgcode: &str, found: ObjectCount) {
        if let Some(total) = self.objects.get_mut(apgcode) {
            total.count += found.count;
            total.seed = total.seed.min(found.seed);
        } else {
            self.objects.insert(apgcode.into(), found);
        }
    }

    fn keep_best(&mut self) {
        self.longest.sort_by_key(|find| (Reverse(find.lifespan), find.seed));
        self.longest.truncate(MOST_FINDS);
        for seeds in [&mut self.growing, &mut self.undecided] {
            seeds.sort_unstable();
            seeds.truncate(MOST_SEEDS);
        }
    }
}

impl Search {
    /// The soup with this seed.
    pub fn soup(&self, seed: u64) -> Snapshot {
        let side = i128::from(self.size);
        let area = Rect::new(Point::diagonal(-(side / 2)), side, side);
        let pattern = Soup { symmetry: self.symmetry, ..Soup::new(seed) }.fill(area);
        Snapshot { pattern, world: World { rule: self.rule, ..World::default() }, generation: 0 }
    }

    /// Runs the soups with these seeds, or as many as the lab allows.
    ///
    /// Exact lifespans cost more work, so they are found only for soups that might reach `lifespan_to_beat`.
    pub fn run(&self, lab: &mut Lab, seeds: Range<u64>, lifespan_to_beat: Generation) -> Findings {
        let soup_bytes = u64::from(self.size).pow(2) / SOUP_CELLS_PER_BYTE;
        let soup_fits = soup_bytes <= lab.memory().bytes_for(Share::Universe) as u64;
        let mut findings = Findings::default();
        for seed in seeds {
            let to_beat = lifespan_to_beat.max(findings.lifespan_to_beat());
            let outcome = if soup_fits {
                lab.follow_soup(&self.soup(seed), to_beat)
            } else {
                SoupOutcome::Undecided(Halt::OutOfMemory)
            };
            if lab.is_stopped() {
                findings.was_cancelled = true;
                break;
            }
            findings.record(seed, outcome);
        }
        findings
    }
}
