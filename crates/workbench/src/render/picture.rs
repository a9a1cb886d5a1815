//! A viewport's samples as inks and states, which [`Inks`](super::Inks) then turns into colours.

use petri_engine::{Blend, Pattern, Rule, State, Viewport};
use serde::{Deserialize, Serialize};

use super::Lattice;
use super::state_samples::sample_states;
use crate::lens::Lens;

/// What a sample shows. Every byte from `Density` up is a share of live cells, in 256ths.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Ink {
    Empty,
    Live,
    Newborn,
    /// Died one, two and three pictures ago.
    Trace1,
    Trace2,
    Trace3,
    /// A cell of the stamp, or of a selection that floats.
    Stamp,
    /// A cell that would be live later, if the stamp were placed.
    Outcome,
    /// Cells of the stamp that would be live then, and that would not.
    LastingStamp,
    VanishingStamp,
    /// A dead cell that has been alive.
    Envelope,
    Density,
}

/// How many earlier pictures leave a trace.
pub const TRACES: usize = 3;
/// In a larger picture the cells are too small for their age to show.
const MOST_SAMPLES_WITH_AGE: usize = 300_000;
/// A thumbnail has no more samples than this to a side.
const THUMBNAIL_SIDE: u128 = 40;

/// What to draw.
#[derive(Default)]
pub struct Layers<'a> {
    pub rule: Rule,
    pub cells: Pattern,
    /// What the last few pictures showed, latest first.
    pub earlier: &'a [Pattern],
    pub stamp: Pattern,
    /// What would be live later, if the stamp were placed.
    pub outcome: Option<Pattern>,
    pub envelope: Pattern,
    /// The cells that are seen beyond joined edges.
    pub echoes: Pattern,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub viewport: Viewport,
    pub lattice: Lattice,
    /// Row by row.
    #[serde(with = "serde_bytes")]
    pub inks: Vec<u8>,
    /// Likewise. Empty under a rule with two states.
    #[serde(with = "serde_bytes")]
    pub states: Vec<State>,
    pub lens: Option<Box<Lens>>,
}

impl Picture {
    pub fn draw(layers: &Layers, viewport: Viewport) -> Self {
        let rule = layers.rule;
        let has_states = rule.last_state() > 1;
        let is_near = viewport.scale_log2 == 0;
        let mut inks = layers.cells.sample(&viewport);
        let states = if has_states { sample_states(&layers.cells, rule, &viewport, &inks) } else { Vec::new() };
        let least = if is_near { Ink::Live } else { Ink::Density } as u8;
        let most = if is_near { Ink::Live as u8 } else { u8::MAX };
        for ink in &mut inks {
            *ink = if *ink == 0 { 0 } else { (*ink).max(least).min(most) };
        }
        let mut picture = Self { viewport, lattice: Lattice::of(rule), inks, states, lens: None };
        // States are traces of their own.
        if is_near && !has_states && picture.inks.len() <= MOST_SAMPLES_WITH_AGE {
            picture.show_ages(layers.earlier);
        }
        picture.cover(&layers.echoes, Ink::Live, &layers.echoes, rule);
        picture.show_envelope(&layers.envelope);
        if let Some(outcome) = &layers.outcome {
            let live_later = rule.counted_cells(outcome);
            picture.cover(&layers.stamp, Ink::VanishingStamp, &layers.stamp, rule);
            picture.cover(&live_later, Ink::Outcome, outcome, rule);
            picture.cover(&live_later.blended(&layers.stamp.occupied(), Blend::And), Ink::LastingStamp, outcome, rule);
        } else {
            picture.cover(&layers.stamp, Ink::Stamp, &layers.stamp, rule);
        }
        picture
    }

    /// All of a pattern, in few samples.
    pub fn thumbnail(cells: &Pattern, rule: Rule) -> Self {
        let Some(bounds) = cells.bounds() else { return Self::default() };
        let side = bounds.width().max(bounds.height()) as u128;
        let scale_log2 = side.div_ceil(THUMBNAIL_SIDE).next_power_of_two().ilog2();
        let [width, height] = [bounds.width(), bounds.height()].map(|cells| ((cells - 1) >> scale_log2) as u32 + 1);
        let layers = Layers { rule, cells: cells.clone(), ..Layers::default() };
        Self::draw(&layers, Viewport { min: bounds.min, scale_log2, width, height })
    }

    fn show_ages(&mut self, earlier: &[Pattern]) {
        for (age, pattern) in earlier.iter().take(TRACES).enumerate() {
            for (ink, sample) in self.inks.iter_mut().zip(pattern.sample(&self.viewport)) {
                *ink = match (*ink, sample != 0) {
                    (0, true) => Ink::Trace1 as u8 + age as u8,
                    (ink, false) if ink == Ink::Live as u8 && age == 0 => Ink::Newborn as u8,
                    (ink, _) => ink,
                };
            }
        }
    }

    fn show_envelope(&mut self, envelope: &Pattern) {
        if envelope.is_empty() {
            return;
        }
        let dead_inks = [Ink::Empty, Ink::Trace1, Ink::Trace2, Ink::Trace3].map(|ink| ink as u8);
        for (ink, sample) in self.inks.iter_mut().zip(envelope.sample(&self.viewport)) {
            if sample != 0 && dead_inks.contains(ink) {
                *ink = Ink::Envelope as u8;
            }
        }
    }

    /// Gives the samples of `shape` an ink, and the states that `cells` has there.
    fn cover(&mut self, shape: &Pattern, top: Ink, cells: &Pattern, rule: Rule) {
        if shape.is_empty() {
            return;
        }
        let samples = shape.sample(&self.viewport);
        for (ink, &sample) in self.inks.iter_mut().zip(&samples) {
            *ink = if sample != 0 { top as u8 } else { *ink };
        }
        if !self.states.is_empty() {
            let top_states = sample_states(cells, rule, &self.viewport, &samples);
            for ((state, top_state), sample) in self.states.iter_mut().zip(top_states).zip(samples) {
                *state = if sample != 0 { top_state } else { *state };
            }
        }
    }
}
