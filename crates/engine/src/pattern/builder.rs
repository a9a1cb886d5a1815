//! Gathers cells, in any order, into a pattern.

use rustc_hash::FxHashMap;

use super::{Blend, LEAF_LEVEL, LEAF_SIDE, LEAVES_PER_PIECE, LeafRows, MIN_LEVEL, Pattern, Square, level_covering};
use crate::resumable::{Meter, Resumable};
use crate::{Point, Rect, Work, cost};

/// A run this long is made of shared squares, so that a few bytes of RLE cannot ask for gigabytes.
const LONG_RUN: u64 = 1 << 16;

/// Collects live cells into leaves. Memory grows with the leaves touched, never with the area between them.
#[derive(Default)]
pub struct PatternBuilder {
    centre: Point,
    /// Each leaf's place, counted in leaves from the centre, and its index in `rows`.
    places: FxHashMap<Point, u32>,
    rows: Vec<LeafRows>,
    /// Successive cells mostly fall in one leaf.
    recent: Option<PlacedLeaf>,
    long_runs: Vec<Rect>,
}

#[derive(Clone, Copy)]
struct PlacedLeaf {
    /// Counted in leaves.
    place: Point,
    /// In the builder's `rows`.
    index: u32,
}

/// Where a cell is kept.
struct Location {
    /// Its leaf's place.
    place: Point,
    column: usize,
    row: usize,
}

impl PatternBuilder {
    /// Starts an empty pattern whose tree will be centred on `centre`. Any centre gives the same cells.
    pub fn new(centre: Point) -> Self {
        Self { centre, ..Self::default() }
    }

    /// The same, with room for so many leaves. Growing a huge builder is a long pause that no budget can cut short.
    pub(crate) fn with_capacity(centre: Point, leaves: usize) -> Self {
        let places = FxHashMap::with_capacity_and_hasher(leaves, Default::default());
        Self { places, rows: Vec::with_capacity(leaves), ..Self::new(centre) }
    }

    /// How many leaves have been touched. A very long run counts as the few that its memory comes to.
    pub fn leaf_count(&self) -> usize {
        self.rows.len() + self.long_runs.len() * LONG_RUN as usize / (LEAF_SIDE * LEAF_SIDE)
    }

    #[inline]
    fn leaf(&mut self, place: Point) -> &mut LeafRows {
        let index = match self.recent {
            Some(recent) if recent.place == place => recent.index,
            _ => *self.places.entry(place).or_insert_with(|| {
                self.rows.push([0; LEAF_SIDE]);
                self.rows.len() as u32 - 1
            }),
        };
        self.recent = Some(PlacedLeaf { place, index });
        &mut self.rows[index as usize]
    }

    #[inline]
    fn locate(&self, cell: Point) -> Location {
        let Point { x, y } = cell - self.centre;
        let place = Point::new(x >> LEAF_LEVEL, y >> LEAF_LEVEL);
        Location { place, column: x as usize % LEAF_SIDE, row: y as usize % LEAF_SIDE }
    }

    /// Adds `length` live cells, from `start` rightwards.
    #[inline]
    pub fn add_run(&mut self, start: Point, mut length: u64) {
        if length >= LONG_RUN {
            self.long_runs.push(Rect::new(start, length.into(), 1));
            return;
        }
        let Location { mut place, mut column, row } = self.locate(start);
        while length > 0 {
            let taken = length.min((LEAF_SIDE - column) as u64);
            self.leaf(place)[row] |= u32::MAX >> (LEAF_SIDE as u64 - taken) << column;
            length -= taken;
            place.x += 1;
            column = 0;
        }
    }

    /// Adds a block up to 64 cells wide: bit x of `rows[y]` is the cell at `top_left` + (x, y).
    pub fn add_rows(&mut self, top_left: Point, mut rows: &[u64]) {
        let Location { mut place, column, row: mut first_row } = self.locate(top_left);
        while !rows.is_empty() {
            let (band, rest) = rows.split_at(rows.len().min(LEAF_SIDE - first_row));
            let any = band.iter().fold(0, |any, row| any | row);
            for across in 0..3 {
                let left = if across == 0 { column } else { 0 };
                let right = (across * LEAF_SIDE).saturating_sub(column);
                let part = |row: u64| (row << left).unbounded_shr(right as u32) as u32;
                if part(any) != 0 {
                    let leaf = self.leaf(Point::new(place.x + across as i128, place.y));
                    for (cells, &row) in leaf[first_row..].iter_mut().zip(band) {
                        *cells |= part(row);
                    }
                }
            }
            rows = rest;
            place.y += 1;
            first_row = 0;
        }
    }

    /// The pattern of all the cells added.
    pub fn finish(self) -> Pattern {
        let level = self.root_level();
        let root = self.assemble(&mut self.leaves_in_root(level), level);
        self.with_long_runs(root, level)
    }

    /// The same, a budget at a time.
    pub(crate) fn finish_resumably(self) -> Resumable<Pattern> {
        Resumable::new(|meter| async move {
            let level = self.root_level();
            let root = self.assemble_in_pieces(&mut self.leaves_in_root(level), level, &meter).await;
            self.with_long_runs(root, level)
        })
    }

    fn with_long_runs(&self, root: Square, level: u32) -> Pattern {
        let leaves = Pattern::from_square(root, level, self.centre);
        let runs = self.long_runs.iter().map(|&run| Pattern::solid(run, self.centre));
        match runs.reduce(|runs, run| runs.blended(&run, Blend::Or)) {
            Some(runs) => leaves.blended(&runs, Blend::Or),
            None => leaves,
        }
    }

    fn root_level(&self) -> u32 {
        let side = LEAF_SIDE as i128;
        let area = self.places.keys().map(|&place| Rect::new(place * side, side, side)).reduce(Rect::union);
        area.map_or(MIN_LEVEL, |area| level_covering(area, Point::ZERO))
    }

    /// With their places counted from the corner of a root of this level.
    fn leaves_in_root(&self, level: u32) -> Vec<PlacedLeaf> {
        let corner = Point::diagonal(1 << (level - 1 - LEAF_LEVEL));
        self.places.iter().map(|(&place, &index)| PlacedLeaf { place: place + corner, index }).collect()
    }

    fn assemble(&self, leaves: Leaves, level: u32) -> Square {
        match leaves {
            [] => Square::EMPTY,
            [leaf] if level == LEAF_LEVEL => Square::leaf(self.rows[leaf.index as usize]),
            _ => Square::join(quartered(leaves, level).map(|part| self.assemble(part, level - 1))),
        }
    }

    async fn assemble_in_pieces(&self, leaves: Leaves<'_>, level: u32, meter: &Meter) -> Square {
        if leaves.len() <= LEAVES_PER_PIECE as usize {
            meter.spend(leaves.len() as Work * cost::leaf::TRANSFER).await;
            return self.assemble(leaves, level);
        }
        meter.spend(leaves.len() as Work * cost::leaf::PARTITION).await;
        let mut quadrants = [Square::EMPTY; 4];
        for (quadrant, part) in quadrants.iter_mut().zip(quartered(leaves, level)) {
            *quadrant = Box::pin(self.assemble_in_pieces(part, level - 1, meter)).await;
        }
        Square::join(quadrants)
    }
}

type Leaves<'a> = &'a mut [PlacedLeaf];

/// The leaves of each quadrant of a square of this level.
fn quartered(leaves: Leaves<'_>, level: u32) -> [Leaves<'_>; 4] {
    let half = 1 << (level - 1 - LEAF_LEVEL);
    let (north, south) = partition(leaves, |place| place.y & half == 0);
    let (north_west, north_east) = partition(north, |place| place.x & half == 0);
    let (south_west, south_east) = partition(south, |place| place.x & half == 0);
    [north_west, north_east, south_west, south_east]
}

fn partition(leaves: Leaves<'_>, goes_first: impl Fn(Point) -> bool) -> (Leaves<'_>, Leaves<'_>) {
    let mut first = 0;
    for index in 0..leaves.len() {
        let goes_first = goes_first(leaves[index].place);
        leaves.swap(first, index);
        first += usize::from(goes_first);
    }
    leaves.split_at_mut(first)
}
