//! The plot, thinned to about what its pixels can show.

use petri_engine::Generation;

use crate::protocol::{Curves, Look, Span};
use crate::run::{History, Run, Sample, extremes};

/// The plot is sent as the extremes of about this many stretches.
const STRETCHES: f64 = 500.0;

struct TimeAxis {
    whole: Span,
    shown: Span,
    is_logarithmic: bool,
}

impl TimeAxis {
    /// The generation after the stretch that holds this one.
    fn stretch_end(&self, generation: Generation) -> Generation {
        let elapsed = |generation: Generation| generation.saturating_sub(self.whole.first) as f64 + 1.0;
        let length = if self.is_logarithmic {
            elapsed(generation) * (elapsed(self.shown.last) / elapsed(self.shown.first)).ln() / STRETCHES
        } else {
            (self.shown.last - self.shown.first) as f64 / STRETCHES
        };
        // Aligned powers of two, so that the line holds still as the run goes on.
        let length = (length as Generation).max(1).next_power_of_two();
        (generation / length + 1) * length
    }

    /// With one sample beyond each end, so that the line runs off the plot.
    fn thinned(&self, history: &History) -> Vec<Sample> {
        let Span { first, last } = self.shown;
        let within = history.since(first).take_while(|sample| sample.generation <= last);
        let samples = history.before(first).into_iter().chain(within).chain(history.since(last + 1).next());
        extremes(samples, |generation| self.stretch_end(generation))
    }
}

pub fn curves(run: &Run, pinned: Option<&History>, look: &Look) -> Curves {
    let own = run.history();
    let other = pinned.unwrap_or(own);
    let whole = Span {
        first: own.first().generation.min(other.first().generation),
        last: own.last().generation.max(other.last().generation),
    };
    let shown = look.plot_range.map_or(whole, |zoomed| {
        let first = zoomed.first.max(whole.first);
        Span { first, last: zoomed.last.max(first) }
    });
    let axis = TimeAxis { whole, shown, is_logarithmic: look.has_log_time };
    let mut edits: Vec<_> = run.timeline.edits().skip(1).map(|edit| edit.generation).collect();
    edits.dedup_by_key(|generation| axis.stretch_end(*generation));
    let pinned = pinned.map(|history| axis.thinned(history)).unwrap_or_default();
    Curves { span: whole, samples: axis.thinned(own), pinned, edits }
}
