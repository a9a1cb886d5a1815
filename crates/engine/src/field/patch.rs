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
    /// With tight bounds, from rows that start at `corner`. The first has a cell.
    #[inline(always)]
    pub(super) fn of(corner: Point, rows: PatchRows) -> Self {
        let columns = rows.iter().fold(0, |any, row| any | row);
        let occupied_rows = rows.iter().zip(0..).fold(0u32, |any, (&row, y)| any | u32::from(row != 0) << y);
        let left = columns.trailing_zeros();
        let width = columns.ilog2() + 1 - left;
        let height = occupied_rows.ilog2() + 1;
        let bounds = Rect::new(corner + Point::new(left.into(), 0), width.into(), height.into());
        Self { bounds, rows: rows.map(|row| row >> left) }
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
