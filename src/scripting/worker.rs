//! One thread's stepping and analyses.

use std::ops::Range;
use std::rc::Rc;

use petri_analysis::{Fate, Halt, Lab, Verdict};
use petri_engine::{Generation, Rule, Settings, Snapshot};

use super::CensusReport;

/// Follows long work, and may call it off.
pub trait Watcher {
    /// Work on these generations begins.
    fn begin(&self, _generations: Range<Generation>) {}

    /// Asked every few milliseconds.
    fn keep_going(&self, reached: Generation) -> bool;

    fn finish(&self) {}
}

/// It keeps its lab from one pattern to the next, since a lab is quicker with shapes that it has met.
pub struct Worker<'a> {
    settings: Settings,
    watcher: Rc<dyn Watcher + 'a>,
    lab: Option<(Rule, Lab<'a>)>,
}

impl<'a> Worker<'a> {
    pub fn new(settings: Settings, watcher: Rc<dyn Watcher + 'a>) -> Self {
        Self { settings, watcher, lab: None }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn watcher(&self) -> &dyn Watcher {
        &*self.watcher
    }

    /// Looks up to `limit` generations ahead.
    pub fn fate(&mut self, start: &Snapshot, limit: Generation) -> Fate {
        self.study(start, limit, |lab| lab.fate(start, limit).0)
    }

    /// Of what the pattern settles into, or else of the last generation looked at.
    pub fn census(&mut self, start: &Snapshot, limit: Generation) -> CensusReport {
        self.study(start, limit, |lab| {
            let (fate, end) = lab.fate(start, limit);
            CensusReport { fate, census: lab.census(&end), rule: start.world.rule }
        })
    }

    pub(super) fn lab(&mut self, rule: Rule) -> &mut Lab<'a> {
        self.lab.take_if(|(its_rule, lab)| *its_rule != rule || lab.is_stopped());
        let (_, lab) = self.lab.get_or_insert_with(|| {
            let watcher = self.watcher.clone();
            (rule, Lab::watched(rule, self.settings, move |reached| watcher.keep_going(reached)))
        });
        lab
    }

    fn study<T>(&mut self, start: &Snapshot, limit: Generation, analysis: impl FnOnce(&mut Lab) -> T) -> T {
        self.watcher.begin(start.generation..start.generation.saturating_add(limit));
        let result = analysis(self.lab(start.world.rule));
        self.watcher.finish();
        result
    }
}

/// What left a pattern undecided.
pub fn halt_of(fate: &Fate) -> Option<Halt> {
    match fate.verdict {
        Verdict::Undecided { halt, .. } => Some(halt),
        _ => None,
    }
}
