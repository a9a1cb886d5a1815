//! What becomes of the dish.

use petri_analysis::Lab;
use petri_engine::{Generation, Snapshot};

use super::{JobContext, Outcome, Report, ReportTimer};

pub fn find(start: &Snapshot, limit: Generation, context: JobContext) -> Outcome {
    let timer = ReportTimer::start(context.host);
    let mut lab = Lab::watched(start.world.rule, context.settings(), |generation| {
        if timer.is_due() {
            (context.report)(Report::Progress(generation));
        }
        (context.keep_going)()
    });
    let (fate, end) = lab.fate(start, limit);
    let is_decided = fate.settles() || fate.source.is_some();
    let census = is_decided.then(|| lab.census(&end));
    Outcome::Fate { fate: Box::new(fate), census }
}
