//! A few cells that lie close together.

use crate::{Point, Rect};

/// The most rows in a [`Patch`].
pub(super) const PATCH_HEIGHT: usize = 16;

/// Cells within 32 by 16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// Holds them all.
    pub bounds: Rect,
    /// Bit x of row y is the cell so far from the top left of the bounds.
    pub rows: PatchRows,
}

/// The cells of a [`Patch`], wherever it is.
pub type PatchRows = [u32; PATCH_HEIGHT];

impl Patch {
    /// With tight bounds. Some row has a cell, and no two that do are a patch's height apart.
    #[inline]
    pub(super) fn of(corner: Point, rows: &[u32]) -> Self {
        let top = rows.iter().take_while(|&&row| row == 0).count();
        let bottom = rows.len() - rows.iter().rev().take_while(|&&row| row == 0).count();
        let mut own = PatchRows::default();
        own[..bottom - top].copy_from_slice(&rows[top..bottom]);
        let columns = own.iter().fold(0, |any, row| any | row);
        let left = columns.trailing_zeros();
        let min = corner + Point::new(left.into(), top as i128);
        let bounds = Rect::new(min, (columns.ilog2() + 1 - left).into(), (bottom - top) as i128);
        Self { bounds, rows: own.map(|row| row >> left) }
    }

    pub(super) fn used_rows(&self) -> &[u32] {
        &self.rows[..self.bounds.height() as usize]
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        self.used_rows().iter().zip(0..).flat_map(move |(&row, y)| {
            let columns = (0..self.bounds.width()).filter(move |x| row >> x & 1 == 1);
            columns.map(move |x| self.bounds.min + Point::new(x, y))
        })
    }
}
