//! Turns the part of a pattern in view into a picture, at a cost that follows the picture's size.

use serde::{Deserialize, Serialize};

use super::{LEAF_LEVEL, LEAF_SIDE, LeafRows, Pattern, Square};
use crate::{Point, Rect};

/// A grid of samples laid over the plane, each covering a square of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewport {
    /// The top left cell of the first sample.
    pub min: Point,
    /// A sample is 2^this cells on a side.
    pub scale_log2: u32,
    /// Samples across.
    pub width: u32,
    /// Samples down.
    pub height: u32,
}

impl Viewport {
    /// The cells covered.
    pub fn rect(&self) -> Rect {
        Rect::new(self.min, i128::from(self.width) << self.scale_log2, i128::from(self.height) << self.scale_log2)
    }
}

impl Pattern {
    /// The density of each sample, row by row: 0 only if it is empty, 255 if it is full.
    ///
    /// Samples are taken from the pattern's own tree, so a cell may show up to half a sample from its true place.
    ///
    /// ```
    /// # use petri_engine::{Pattern, Point, Viewport};
    /// let view = Viewport { min: Point::ZERO, scale_log2: 1, width: 3, height: 1 };
    /// assert_eq!(Pattern::from_picture("oo..o. oo....").sample(&view), [255, 0, 64]);
    /// ```
    pub fn sample(&self, viewport: &Viewport) -> Vec<u8> {
        let width = viewport.width as usize;
        let height = viewport.height as usize;
        let scale = viewport.scale_log2;
        let mut sampler = Sampler { samples: vec![0; width * height], width, height, scale };
        let level = self.level.max(scale + 1);
        let root_corner = self.centre - Point::diagonal(1 << (level - 1));
        let half_a_sample = Point::diagonal(1 << scale >> 1);
        let corner = root_corner - viewport.min + half_a_sample;
        sampler.square(&self.root_at_level(level), level, corner.x >> scale, corner.y >> scale);
        sampler.samples
    }
}

struct Sampler {
    samples: Vec<u8>,
    width: usize,
    height: usize,
    scale: u32,
}

impl Sampler {
    /// `left` and `top` count samples from the viewport's corner.
    fn square(&mut self, square: &Square, level: u32, left: i128, top: i128) {
        let side = 1 << (level - self.scale);
        let is_in_view = |start: i128, samples: usize| (1 - side..samples as i128).contains(&start);
        if square.is_empty() || !is_in_view(left, self.width) || !is_in_view(top, self.height) {
            return;
        }
        if level == self.scale {
            self.samples[top as usize * self.width + left as usize] = ((square.density() * 256.0) as u8).max(1);
        } else if level == LEAF_LEVEL {
            let rows = square.rows();
            let left = left as isize;
            let top = top as isize;
            match self.scale {
                0 => self.leaf::<1>(rows, left, top),
                1 => self.leaf::<2>(rows, left, top),
                2 => self.leaf::<4>(rows, left, top),
                3 => self.leaf::<8>(rows, left, top),
                _ => self.leaf::<16>(rows, left, top),
            }
        } else {
            for (quadrant, q) in square.quadrants().iter().zip(0..) {
                self.square(quadrant, level - 1, left + (q & 1) * (side >> 1), top + (q >> 1) * (side >> 1));
            }
        }
    }

    /// Samples a leaf in blocks of `SIDE` by `SIDE` cells.
    fn leaf<const SIDE: usize>(&mut self, rows: &LeafRows, left: isize, top: isize) {
        let blocks = (LEAF_SIDE / SIDE) as isize;
        let columns = (-left).max(0) as usize..(self.width as isize - left).min(blocks) as usize;
        for y in (-top).max(0)..(self.height as isize - top).min(blocks) {
            let band = &rows[y as usize * SIDE..][..SIDE];
            if band.iter().all(|&row| row == 0) {
                continue;
            }
            let line = block_densities::<SIDE>(band);
            let start = (top + y) as usize * self.width + left.max(0) as usize;
            self.samples[start..][..columns.len()].copy_from_slice(&line[columns.clone()]);
        }
    }
}

/// The densities of the blocks along a band of `SIDE` rows; the rest of the array is padding.
fn block_densities<const SIDE: usize>(band: &[u32]) -> [u8; LEAF_SIDE] {
    // Alternate fields of `width` bits: 0101…, 00110011… and so on.
    let alternate = |width: usize| u32::MAX / ((1 << width) + 1);
    // Counts of even and odd blocks are summed apart, which gives each twice its width to grow into.
    let mut even = 0;
    let mut odd = 0;
    for &row in band {
        let mut counts = row;
        for round in 0..SIDE.ilog2() {
            let width = 1 << round;
            counts = (counts & alternate(width)) + (counts >> width & alternate(width));
        }
        even += counts & alternate(SIDE);
        odd += counts >> SIDE & alternate(SIDE);
    }
    let mut line = [0; LEAF_SIDE];
    for pair in 0..LEAF_SIDE / SIDE / 2 {
        let density = |sums: u32| {
            let cells = sums >> (2 * SIDE * pair) & (u32::MAX >> (32 - 2 * SIDE));
            (cells * (256 / (SIDE * SIDE)) as u32).min(255) as u8
        };
        line[2 * pair] = density(even);
        line[2 * pair + 1] = density(odd);
    }
    line
}
