//! A viewport's samples as inks, which a theme then turns into colours.

use petri_engine::{Pattern, Viewport};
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
    /// A cell of the floating stamp.
    Stamp,
    /// A cell that would be live later, if the stamp were placed.
    Outcome,
    Density,
}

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
        let mut inks = layers.cells.sample(&viewport);
        let (least, most) =
            if viewport.scale_log2 == 0 { (Ink::Live as u8, Ink::Live as u8) } else { (Ink::Density as u8, u8::MAX) };
        inks.iter_mut().for_each(|ink| *ink = if *ink == 0 { 0 } else { (*ink).max(least).min(most) });
        let mut picture = Self { viewport, inks };
        if viewport.scale_log2 == 0 && picture.inks.len() <= MOST_SAMPLES_WITH_AGE {
            for (age, pattern) in layers.earlier.iter().take(3).enumerate() {
                picture.overlay(pattern, |ink, was_live| match (ink, was_live) {
                    (0, true) => Ink::Trace1 as u8 + age as u8,
                    (_, false) if ink == Ink::Live as u8 && age == 0 => Ink::Newborn as u8,
                    _ => ink,
                });
            }
        }
        for (pattern, top) in [(&layers.outcome, Ink::Outcome), (&layers.stamp, Ink::Stamp)] {
            if !pattern.is_empty() {
                picture.overlay(pattern, |ink, is_live| if is_live { top as u8 } else { ink });
            }
        }
        picture
    }

    fn overlay(&mut self, pattern: &Pattern, mix: impl Fn(u8, bool) -> u8) {
        self.inks
            .iter_mut()
            .zip(pattern.sample(&self.viewport))
            .for_each(|(ink, sample)| *ink = mix(*ink, sample != 0));
    }
}
