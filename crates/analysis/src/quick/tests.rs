//! The quick way is held against the general one.

use petri_engine::{Blend, Orientation, Point, Rule, Settings, Symmetry};

use super::*;
use crate::catalogue::Catalogue;
use crate::fate::{self, Fate};
use crate::{Search, census};

const LIMIT: Generation = 20_000;

struct Both {
    simulator: Simulator<'static>,
    trials: Trials,
    catalogue: Catalogue,
    quick: QuickRuns,
}

impl Both {
    fn new(rule: Rule) -> Self {
        const CACHE_BYTES: usize = 1 << 24;
        Self {
            simulator: Simulator::new(rule, Settings::default(), |_| true),
            trials: Trials::new(CACHE_BYTES),
            catalogue: Catalogue::new(CACHE_BYTES),
            quick: QuickRuns::new(CACHE_BYTES),
        }
    }

    fn findings(&mut self, run: &Run) -> (Fate, Vec<(String, usize)>) {
        let Self { simulator, trials, catalogue, .. } = self;
        let fate = fate::conclude(simulator, trials, catalogue, run).unwrap();
        let census = census::take(simulator, trials, catalogue, &run.end, Patience::CENSUS);
        (fate, census.rows.into_iter().map(|row| (row.apgcode, row.places.len())).collect())
    }

    /// Says whether the quick way got there.
    #[track_caller]
    fn compare(&mut self, start: &Snapshot) -> bool {
        if self.quick.settle(&mut self.simulator, &mut self.trials, start, LIMIT).is_none() {
            return false;
        }
        let quick = self.quick.run(&mut self.simulator, &mut self.trials, start, LIMIT);
        assert_eq!(quick.end, self.simulator.later(start, quick.end.generation - start.generation).unwrap());
        let general = settle::run(&mut self.simulator, &mut self.trials, start, LIMIT, 0);
        assert_eq!(self.findings(&quick), self.findings(&general), "{start:?}");
        true
    }
}

#[test]
fn soups_end_the_same_and_nearly_all_the_quick_way() {
    let cases = [
        ("Life", Symmetry::C1),
        ("Life", Symmetry::D4),
        ("LifeHistory", Symmetry::C2),
        ("HighLife", Symmetry::C1),
        ("tlife", Symmetry::C1),
        ("B2/S34H", Symmetry::C1),
        ("B0123478/S01234678", Symmetry::C1),
    ];
    for (rule, symmetry) in cases {
        let search = Search { rule: rule.parse().unwrap(), symmetry, ..Search::default() };
        let mut both = Both::new(search.rule);
        let quick = (0..60).filter(|&seed| both.compare(&search.soup(seed))).count();
        assert!(quick >= 50, "{rule}: {quick}");
    }
}

#[test]
fn a_ship_that_was_taken_out_still_hits_what_is_in_its_way() {
    let glider = Pattern::from_picture(".o. ..o ooo");
    let targets = [
        Pattern::from_picture("oo oo"),
        Pattern::from_picture("ooo"),
        Pattern::from_picture(".oo oo. .o."),
        Pattern::from_picture("..o....o.. oo.oooo.oo ..o....o.."),
        glider.oriented(Orientation::HALF_TURN),
    ];
    let mut both = Both::new(Rule::LIFE);
    for target in targets {
        for offset in -12..12 {
            let pattern = glider.blended(&target.translated(Point::new(200 + offset, 200)), Blend::Or);
            assert!(both.compare(&Snapshot { generation: 7, ..Snapshot::of(pattern) }));
        }
    }
}
