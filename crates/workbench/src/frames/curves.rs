//! The plot, thinned to about what its pixels can show.

use petri_engine::Generation;

use crate::dish::OpenDish;
use crate::protocol::{Curves, Look, Span};
use crate::run::{History, Sample, extreme_generations, thinned};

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
    fn in_view<'a>(&self, history: &'a History) -> impl Iterator<Item = &'a Sample> {
        let Span { first, last } = self.shown;
        let within = history.since(first).take_while(move |sample| sample.generation <= last);
        history.before(first).into_iter().chain(within).chain(history.since(last + 1).next())
    }
}

pub fn curves(dish: &OpenDish, look: &Look) -> Curves {
    let run = dish.player().run();
    let history = run.history();
    let mut whole = Span { first: history.first().generation, last: history.last().generation };
    for pinned in dish.pins().runs() {
        for end in pinned.samples.first().into_iter().chain(pinned.samples.last()) {
            whole.first = whole.first.min(end.generation);
            whole.last = whole.last.max(end.generation);
        }
    }
    let shown = look.plot_range.map_or(whole, |zoomed| {
        let first = zoomed.first.max(whole.first);
        Span { first, last: zoomed.last.max(first) }
    });
    let axis = TimeAxis { whole, shown, is_logarithmic: look.has_log_time };
    let mut edits: Vec<_> = run.timeline.edits().skip(1).map(|edit| edit.generation).collect();
    edits.dedup_by_key(|generation| axis.stretch_end(*generation));
    let generations = extreme_generations(axis.in_view(history), |generation| axis.stretch_end(generation));
    Curves {
        span: whole,
        samples: thinned(axis.in_view(history), &generations),
        edits,
        pins: (dish.pins().digest() != look.pins_digest).then(|| dish.pins().clone()),
    }
}
