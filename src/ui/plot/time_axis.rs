//! Where each generation lies along the plot.

use petri_engine::Generation;

use petri_workbench::chart::{Axis, Scale};
use petri_workbench::protocol::Span;

/// So that the playhead has room at the end of a run.
const HEADROOM: f64 = 0.012;

#[derive(Clone, Copy)]
pub struct TimeAxis {
    pub in_view: Span,
    /// Time is counted from here, which keeps it precise.
    origin: Generation,
    is_logarithmic: bool,
}

impl TimeAxis {
    pub fn new(whole: Span, in_view: Span, is_logarithmic: bool) -> Self {
        Self { in_view, origin: if is_logarithmic { whole.first } else { in_view.first }, is_logarithmic }
    }

    pub fn axis(self) -> Axis {
        let axis = Axis {
            title: "Generation".into(),
            scale: self.scale(),
            origin: self.origin,
            low: self.offset(self.in_view.first),
            high: self.offset(self.in_view.last),
        };
        axis.with_headroom(HEADROOM)
    }

    pub fn scale(self) -> Scale {
        Scale::logarithmic_if(self.is_logarithmic)
    }

    /// A generation's value on the axis.
    pub fn offset(self, generation: Generation) -> f64 {
        generation.wrapping_sub(self.origin).cast_signed() as f64
    }

    pub fn generation(self, offset: f64) -> Generation {
        self.origin.saturating_add_signed(offset.round() as i128)
    }
}
