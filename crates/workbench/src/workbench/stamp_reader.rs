//! Getting a stamp from its source into the user's hand.

use petri_engine::{Rule, World};
use petri_formats::PatternFile;

use super::active_dish::ActiveDish;
use super::questions::Dilemma;
use crate::editing::{Stamp, worlds};
use crate::files::Source;
use crate::jobs::{JobFailure, Opened};
use crate::protocol::{Lane, Outbox, Topic};

#[derive(PartialEq)]
pub enum StampOrigin {
    Chosen,
    Pasted,
}

struct ExpectedStamp {
    source_name: String,
    origin: StampOrigin,
}

#[derive(Default)]
pub struct StampReader {
    expected: Option<ExpectedStamp>,
}

impl StampReader {
    /// The name of the stamp that is being read.
    pub fn source_name(&self) -> Option<String> {
        self.expected.as_ref().map(|stamp| stamp.source_name.clone())
    }

    pub fn read(&mut self, source: Source, origin: StampOrigin, outbox: &mut Outbox) {
        self.expected = Some(ExpectedStamp { source_name: source.name(), origin });
        outbox.start_opening(Lane::Stamp, source);
    }

    pub fn give_up(&mut self, outbox: &mut Outbox) {
        outbox.abandon(Lane::Stamp);
        self.expected = None;
    }

    /// Takes the stamp up, and returns what the user should be asked about it.
    pub fn deliver(
        &mut self,
        outcome: Result<Opened, JobFailure>,
        active: &mut ActiveDish,
        outbox: &mut Outbox,
    ) -> Option<Dilemma> {
        let ExpectedStamp { source_name, origin } = self.expected.take()?;
        let document = outcome.inspect_err(|failure| outbox.warn(Topic::Attempt, failure)).ok()?.document;
        let file = &document.file;
        let stamp = Stamp::new(file, source_name).inspect_err(|refusal| outbox.warn(Topic::Attempt, refusal)).ok()?;
        active.take_up(stamp);
        for remark in &file.remarks {
            outbox.tell(remark);
        }
        let World { rule, grid } = active.world();
        if origin == StampOrigin::Pasted && file.snapshot.moved_to(World { grid, ..file.snapshot.world }).is_none() {
            Some(Dilemma::LargePaste { pasted: Box::new(document), grid })
        } else {
            clash_of_rules(file, rule)
        }
    }
}

/// What to ask, if a stamp's cells would not run in the dish as they do in its file.
pub fn clash_of_rules(file: &PatternFile, dish: Rule) -> Option<Dilemma> {
    let stamp = file.snapshot.world.rule;
    let runs_the_same = stamp == dish || (dish.has_marks() && dish.two_state() == Some(stamp));
    if runs_the_same || !file.names_rule {
        return None;
    }
    let cells = &file.snapshot.pattern;
    let dropped = cells.population() - worlds::converted(cells, stamp, dish).population();
    Some(Dilemma::StampRule { stamp, dish, dropped })
}
