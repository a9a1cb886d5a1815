//! A viewport's samples as inks, which a theme then turns into colours.

use petri_engine::{Pattern, Point, Viewport};
use serde::{Deserialize, Serialize};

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
    Density,
}

/// How many earlier pictures leave a trace.
pub const TRACES: usize = 3;
/// In a larger picture the cells are too small for their age to show.
const MOST_SAMPLES_WITH_AGE: usize = 300_000;

/// What to draw.
#[derive(Default)]
pub struct Layers<'a> {
    pub cells: Pattern,
    /// What the last few pictures showed, latest first.
    pub earlier: &'a [Pattern],
    pub stamp: Pattern,
    pub outcome: Pattern,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Picture {
    pub viewport: Viewport,
    /// Row by row.
    #[serde(with = "serde_bytes")]
    pub inks: Vec<u8>,
}

impl Picture {
    pub fn draw(layers: &Layers, viewport: Viewport) -> Self {
        let is_near = viewport.scale_log2 == 0;
        let least = if is_near { Ink::Live } else { Ink::Density } as u8;
        let most = if is_near { Ink::Live as u8 } else { u8::MAX };
        let mut inks = layers.cells.sample(&viewport);
        for ink in &mut inks {
            *ink = if *ink == 0 { 0 } else { (*ink).max(least).min(most) };
        }
        let mut picture = Self { viewport, inks };
        if is_near && picture.inks.len() <= MOST_SAMPLES_WITH_AGE {
            picture.show_ages(layers.earlier);
        }
        picture.cover(&layers.outcome, Ink::Outcome);
        picture.cover(&layers.stamp, Ink::Stamp);
        picture
    }

    fn show_ages(&mut self, earlier: &[Pattern]) {
        for (age, pattern) in earlier.iter().take(TRACES).enumerate() {
            self.overlay(pattern, |ink, was_live| match (ink, was_live) {
                (0, true) => Ink::Trace1 as u8 + age as u8,
                (_, false) if ink == Ink::Live as u8 && age == 0 => Ink::Newborn as u8,
                _ => ink,
            });
        }
    }

    fn cover(&mut self, pattern: &Pattern, top: Ink) {
        if !pattern.is_empty() {
            self.overlay(pattern, |ink, is_live| if is_live { top as u8 } else { ink });
        }
    }

    fn overlay(&mut self, pattern: &Pattern, mix: impl Fn(u8, bool) -> u8) {
        for (ink, sample) in self.inks.iter_mut().zip(pattern.sample(&self.viewport)) {
            *ink = mix(*ink, sample != 0);
        }
    }
}

/// The pattern scaled down until it fits a thumbnail, with its corner at the origin.
pub fn miniature(pattern: &Pattern) -> Pattern {
    const LONGEST_SIDE: u128 = 40;
    let Some(bounds) = pattern.bounds() else { return Pattern::default() };
    let side = bounds.width().max(bounds.height()) as u128;
    let scale_log2 = side.div_ceil(LONGEST_SIDE).next_power_of_two().ilog2();
    let [width, height] = [bounds.width(), bounds.height()].map(|cells| ((cells - 1) >> scale_log2) as u32 + 1);
    let samples = pattern.sample(&Viewport { min: bounds.min, scale_log2, width, height });
    let occupied = (0..width * height).filter(|&index| samples[index as usize] > 0);
    occupied.map(|index| Point::new((index % width).into(), (index / width).into())).collect()
}
