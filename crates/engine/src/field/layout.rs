//! Where each cell of a field is kept.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use super::bricks::{Group, Run};
use crate::{Point, Rect};

/// A brick's height, the halo on each side of it, and the generations of a pass.
pub const REACH: usize = 4;
pub const BRICK_WIDTH: usize = 32 - 2 * REACH;
pub const OWN_CELLS: u32 = ((1 << BRICK_WIDTH) - 1) << REACH;
/// The bricks that are read or written at once.
pub const BRICKS_PER_VECTOR: usize = 16;

/// Both are odd, which puts the middle of the field in the middle of a brick's width, and of a group.
/// They are constants so that the distances between words are too.
const COLUMNS: usize = 73;
pub const GROUPS_PER_COLUMN: usize = 7;
pub const GROUPS: usize = COLUMNS * GROUPS_PER_COLUMN;
const BRICKS_PER_COLUMN: usize = 64 * GROUPS_PER_COLUMN;
const WIDTH: usize = COLUMNS * BRICK_WIDTH;
const HEIGHT: usize = BRICKS_PER_COLUMN * REACH;

/// Nothing is stepped this near the sides, so that reading round a brick never leaves the field.
const BORDER_COLUMNS: usize = 3;
const BORDER_BRICKS: usize = 8;

/// For each group, its bricks in the border.
pub static BORDER: [u64; GROUPS] = {
    let mut border = [u64::MAX; GROUPS];
    let mut index = BORDER_COLUMNS * GROUPS_PER_COLUMN;
    while index < GROUPS - BORDER_COLUMNS * GROUPS_PER_COLUMN {
        border[index] = match index % GROUPS_PER_COLUMN {
            0 => !(u64::MAX << BORDER_BRICKS),
            down if down + 1 == GROUPS_PER_COLUMN => !(u64::MAX >> BORDER_BRICKS),
            _ => 0,
        };
        index += 1;
    }
    border
};

/// Where on the plane a field lies.
#[derive(Clone, Copy, Default)]
pub struct Site {
    /// The top left cell of brick 0.
    origin: Point,
}

/// A place from which rows of 32 cells are read and written.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// The first word of its column of bricks.
    column_start: usize,
    /// From the top of the field.
    y: usize,
    /// From the west side of the brick.
    x: usize,
}

impl Cursor {
    /// At a brick's top left cell.
    #[inline(always)]
    pub fn at_brick(brick: usize) -> Self {
        Self { column_start: brick / BRICKS_PER_COLUMN * WORDS_PER_COLUMN, y: brick % BRICKS_PER_COLUMN * REACH, x: 0 }
    }

    #[inline(always)]
    pub fn down(self, rows: usize) -> Self {
        Self { y: self.y + rows, ..self }
    }

    #[inline(always)]
    fn word(self) -> usize {
        self.column_start + self.y % REACH * BRICKS_PER_COLUMN + self.y / REACH
    }
}

impl Site {
    pub fn centred_on(centre: Point) -> Self {
        Self { origin: centre - Point::new(WIDTH as i128 / 2, HEIGHT as i128 / 2) }
    }

    /// All but the border.
    pub fn inside(self) -> Rect {
        let border = Point::new((BORDER_COLUMNS * BRICK_WIDTH) as i128, (BORDER_BRICKS * REACH) as i128);
        let Rect { min, end } = Rect::new(self.origin, WIDTH as i128, HEIGHT as i128);
        Rect { min: min + border, end: end - border }
    }

    /// Whether `test` holds of each group of the bricks that a rectangle touches. It stops at the first that fails.
    #[inline(always)]
    pub fn all_groups_in(self, area: Rect, mut test: impl FnMut(Group) -> bool) -> bool {
        let column = |x: i128| (x - self.origin.x).clamp(0, WIDTH as i128) as usize;
        let row = |y: i128| (y - self.origin.y).clamp(0, HEIGHT as i128) as usize;
        let columns = column(area.min.x) / BRICK_WIDTH..column(area.end.x).div_ceil(BRICK_WIDTH);
        let top = row(area.min.y) / REACH;
        let bottom = row(area.end.y).div_ceil(REACH);
        (top / 64..bottom.div_ceil(64)).all(|down| {
            let from = |brick: usize| u64::MAX.unbounded_shl(brick.saturating_sub(64 * down) as u32);
            let bits = from(top) & !from(bottom);
            columns.clone().all(|column| test(Group { index: column * GROUPS_PER_COLUMN + down, bits }))
        })
    }

    pub fn for_each_group_in(self, area: Rect, mut visit: impl FnMut(Group)) {
        self.all_groups_in(area, |group| {
            visit(group);
            true
        });
    }

    /// A brick's top left cell.
    pub fn corner(self, brick: usize) -> Point {
        let x = brick / BRICKS_PER_COLUMN * BRICK_WIDTH;
        let y = brick % BRICKS_PER_COLUMN * REACH;
        self.origin + Point::new(x as i128, y as i128)
    }

    /// At a cell of the field.
    pub fn cursor(self, cell: Point) -> Cursor {
        let Point { x, y } = cell - self.origin;
        Cursor { column_start: x as usize / BRICK_WIDTH * WORDS_PER_COLUMN, y: y as usize, x: x as usize % BRICK_WIDTH }
    }
}

/// A word for each row of each brick. A column has all its bricks' first rows, then all their second rows, and so on.
pub struct Sheet {
    words: Box<[u32; WORDS]>,
}

const WORDS_PER_COLUMN: usize = REACH * BRICKS_PER_COLUMN;
const WORDS: usize = COLUMNS * WORDS_PER_COLUMN;
/// From a brick's first word to the end of the last vector that is read or written from there.
const SPAN: usize = (REACH - 1) * BRICKS_PER_COLUMN + BRICKS_PER_VECTOR;

impl Default for Sheet {
    fn default() -> Self {
        Self { words: zeroed() }
    }
}

/// Straight from the allocator, so that pages which are never used cost nothing.
pub fn zeroed<const WORDS: usize>() -> Box<[u32; WORDS]> {
    vec![0; WORDS].try_into().expect("it has that length")
}

#[inline(always)]
fn first_word(brick: usize) -> usize {
    Cursor::at_brick(brick).word()
}

/// The rows of 16 bricks, one below another.
pub type Bricks<S> = [u32x16<S>; REACH];

#[inline(always)]
fn load_bricks<S: Simd>(simd: S, words: &[u32]) -> Bricks<S> {
    let mut bricks = [u32x16::splat(simd, 0); REACH];
    for (row, vector) in bricks.iter_mut().enumerate() {
        *vector = u32x16::from_slice(simd, &words[row * BRICKS_PER_COLUMN..][..BRICKS_PER_VECTOR]);
    }
    bricks
}

impl Sheet {
    pub const BYTES: usize = size_of::<[u32; WORDS]>();

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, first_brick: usize) -> Bricks<S> {
        load_bricks(simd, &self.words[first_word(first_brick)..][..SPAN])
    }

    /// With the halos filled in from the bricks on either side.
    #[inline(always)]
    pub fn load_with_halo<S: Simd>(&self, simd: S, first_brick: usize) -> Bricks<S> {
        let words = &self.words[first_word(first_brick) - WORDS_PER_COLUMN..][..2 * WORDS_PER_COLUMN + SPAN];
        let west = load_bricks(simd, words);
        let east = load_bricks(simd, &words[2 * WORDS_PER_COLUMN..]);
        let mut bricks = load_bricks(simd, &words[WORDS_PER_COLUMN..]);
        for row in 0..REACH {
            bricks[row] |= west[row] >> BRICK_WIDTH as u32 | east[row] << BRICK_WIDTH as u32;
        }
        bricks
    }

    /// Replaces the bricks of a run.
    #[inline(always)]
    pub fn store<S: Simd>(&mut self, simd: S, run: Run, bricks: Bricks<S>) {
        let words = &mut self.words[first_word(run.first)..][..SPAN];
        let is_in_run = mask32x16::from_bitmask(simd, run.mask());
        for (row, cells) in bricks.into_iter().enumerate() {
            let words = &mut words[row * BRICKS_PER_COLUMN..][..BRICKS_PER_VECTOR];
            is_in_run.select(cells & OWN_CELLS, u32x16::from_slice(simd, words)).store_slice(words);
        }
    }

    /// The bricks of a group that have cells, in themselves or, if asked, in their halos to the west and east.
    #[inline(always)]
    pub fn occupied<S: Simd>(&self, simd: S, index: usize, with_halo: bool) -> u64 {
        let mut occupied = 0;
        for first in (0..64).step_by(BRICKS_PER_VECTOR) {
            let brick = 64 * index + first;
            let [a, b, c, d] = if with_halo { self.load_with_halo(simd, brick) } else { self.load(simd, brick) };
            occupied |= (a | b | c | d).simd_ne(0).to_bitmask() << first;
        }
        occupied
    }

    /// The cells of a group.
    #[inline(always)]
    pub fn count<S: Simd>(&self, simd: S, index: usize) -> u64 {
        let mut counts = u32x16::splat(simd, 0);
        for first in (0..64).step_by(BRICKS_PER_VECTOR) {
            for row in self.load(simd, 64 * index + first) {
                counts += row.count_ones();
            }
        }
        counts.reduce_sum().into()
    }

    /// The rows of a run, from the top, each with its first cell in bit 0.
    #[inline(always)]
    pub fn rows(&self, run: Run) -> impl Iterator<Item = u32> {
        let top = Cursor::at_brick(run.first);
        (0..REACH * run.length).map(move |y| self.words[top.down(y).word()] >> REACH)
    }

    pub fn clear(&mut self, index: usize) {
        for row in 0..REACH {
            self.words[first_word(64 * index) + row * BRICKS_PER_COLUMN..][..64].fill(0);
        }
    }

    /// A copy of a group: its bricks' first rows, then their second rows, and so on.
    pub fn copy(&self, index: usize) -> [[u32; 64]; REACH] {
        let words = &self.words[first_word(64 * index)..];
        std::array::from_fn(|row| *words[row * BRICKS_PER_COLUMN..].first_chunk().expect("a group is in one column"))
    }

    /// The 32 cells from a cursor on. They lie in up to three bricks.
    #[inline(always)]
    pub fn read(&self, at: Cursor) -> u32 {
        let words = &self.words[at.word()..][..=2 * WORDS_PER_COLUMN];
        let brick = |across: usize| u64::from(words[across * WORDS_PER_COLUMN] >> REACH);
        ((brick(0) | brick(1) << BRICK_WIDTH | brick(2) << (2 * BRICK_WIDTH)) >> at.x) as u32
    }

    #[inline(always)]
    pub fn flip(&mut self, at: Cursor, cells: u32) {
        let words = &mut self.words[at.word()..][..=2 * WORDS_PER_COLUMN];
        let cells = u64::from(cells) << at.x;
        for across in 0..3 {
            let own = ((cells >> (across * BRICK_WIDTH)) as u32) << REACH & OWN_CELLS;
            words[across * WORDS_PER_COLUMN] ^= own;
        }
    }
}
