//! Small tiles come in patches of 64 by 64 cells, since finding neighbours for each new one would cost more than
//! stepping it. A patch's tiles have successive ids, in reading order.

use std::ops::Range;
use std::sync::LazyLock;

use super::{HEIGHT, Tile, WIDTH};
use crate::memory::Array;
use crate::tiles::map::{self, TileMap};
use crate::{Grid, LeafRows, Point, StepError};

pub const PATCH_SIDE: usize = 64;
const COLUMNS: usize = PATCH_SIDE / WIDTH;
const ROWS: usize = PATCH_SIDE / HEIGHT;
pub const TILES_PER_PATCH: usize = COLUMNS * ROWS;
/// Two banks, their links, and the patch's share of the map and the schedule.
pub const BYTES: usize = TILES_PER_PATCH * 2 * (size_of::<Tile>() + size_of::<Links>()) + 1000;

/// A small tile's index. The first, in the map's stand-in for no patch, stays empty.
pub type SmallId = u32;
type PatchId = map::TileId;

/// A link that leads to no patch has this bit, and below it says which link of which tile it is.
const MISSING: SmallId = 1 << 31;
const MOST_PATCHES: usize = MISSING as usize / 8 / TILES_PER_PATCH;

/// The tiles of a window: a tile itself, the one beside it, the one above or below, and the one between those.
/// They are also the tiles whose windows hold what is made from it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Links(pub [SmallId; 4]);

/// One link of a tile, by places in patches.
#[derive(Clone, Copy)]
struct Link {
    from: u8,
    to: u8,
    parity: u8,
    which: u8,
}

/// The links from a patch to each of the three by three around it, itself included.
static LINKS_BY_DIRECTION: LazyLock<[Vec<Link>; 9]> = LazyLock::new(|| {
    let mut links: [Vec<Link>; 9] = Default::default();
    for from in 0..TILES_PER_PATCH {
        for parity in 0..2 {
            for which in 0..4 {
                let (direction, to) = linked_place(from, parity, which);
                let link = Link { from: from as u8, to: to as u8, parity: parity as u8, which: which as u8 };
                links[direction].push(link);
            }
        }
    }
    links
});

/// Which of the three by three patches a link leads to, and to what place in it.
fn linked_place(from: usize, parity: usize, which: usize) -> (usize, usize) {
    let forwards = if parity == 0 { 1 } else { -1 };
    let across = forwards * (which % 2) as isize;
    let down = forwards * (which / 2) as isize;
    let column = (COLUMNS + from % COLUMNS).wrapping_add_signed(across);
    let row = (ROWS + from / COLUMNS).wrapping_add_signed(down);
    (row / ROWS * 3 + column / COLUMNS, row % ROWS * COLUMNS + column % COLUMNS)
}

/// What a generation reads and writes.
pub struct Banks<'a> {
    /// Its last tile is empty, and stands in for those that are missing.
    pub source: &'a [Tile],
    pub target: &'a mut [Tile],
    pub links: &'a [Links],
}

pub struct Patches {
    map: TileMap<PATCH_SIDE>,
    banks: [Array<Tile>; 2],
    /// For a step from each parity. Those within a patch never change.
    links: [Array<Links>; 2],
    most_tiles: usize,
}

impl Patches {
    pub fn new(centre: Point, most_patches: usize) -> Self {
        let most_patches = most_patches.min(MOST_PATCHES);
        let mut patches = Self {
            map: TileMap::new(Grid::ENDLESS, centre, most_patches),
            banks: Default::default(),
            links: Default::default(),
            most_tiles: most_patches * TILES_PER_PATCH,
        };
        patches.add_tiles();
        patches
    }

    /// Whether the patches are within the limits of memory and of coordinates.
    pub fn check(&self) -> Result<(), StepError> {
        self.map.check()
    }

    pub fn count(&self) -> usize {
        self.map.tile_count()
    }

    /// How many patch ids there are, with those that are free.
    pub fn id_count(&self) -> usize {
        self.map.id_count()
    }

    pub fn bank(&self, parity: usize) -> &[Tile] {
        &self.banks[parity]
    }

    pub fn clear_bank(&mut self, parity: usize) {
        self.banks[parity].fill(Tile::default());
    }

    pub fn links(&self, parity: usize) -> &[Links] {
        &self.links[parity]
    }

    pub fn start_generation(&mut self, parity: usize) -> Banks<'_> {
        let [even, odd] = &mut self.banks;
        let (source, target) = if parity == 0 { (even, odd) } else { (odd, even) };
        Banks { source, target, links: &self.links[parity] }
    }

    /// A patch's top left cell and its rows, unless they are empty.
    pub fn rows(&self, patch: usize, parity: usize) -> Option<(Point, [u64; PATCH_SIDE])> {
        let tiles = &self.banks[parity][tiles_of(patch)];
        if is_empty(tiles) {
            return None;
        }
        let mut rows = [0; PATCH_SIDE];
        for (rows, band) in rows.as_chunks_mut::<HEIGHT>().0.iter_mut().zip(tiles.as_chunks::<COLUMNS>().0) {
            for (y, row) in rows.iter_mut().enumerate() {
                *row = band.iter().rev().fold(0, |row, tile| row << WIDTH | u64::from(tile.0[y]));
            }
        }
        let corner = self.map.rect_of(self.map.place(patch as PatchId)).min;
        Some((corner + Point::diagonal(parity as i128), rows))
    }

    /// Adds to the starting cells.
    pub fn add_leaf(&mut self, corner: Point, rows: &LeafRows) {
        if self.check().is_err() {
            return;
        }
        for part in self.map.parts_of_leaf(corner, rows) {
            let patch = self.patch_at(part.place);
            let tiles = &mut self.banks[0][tiles_of(patch as usize)];
            for (y, row) in part.rows() {
                for (column, tile) in tiles[y / HEIGHT * COLUMNS..][..COLUMNS].iter_mut().enumerate() {
                    tile.0[y % HEIGHT] |= (row >> (WIDTH * column)) as u16;
                }
            }
        }
    }

    /// The tile that a link of this parity leads to, whose patch is made if it was missing.
    pub fn follow(&mut self, link: SmallId, parity: usize) -> SmallId {
        if link & MISSING == 0 {
            return link;
        }
        let from = (link ^ MISSING) as usize / 4;
        let which = link as usize % 4;
        let (direction, _) = linked_place(from % TILES_PER_PATCH, parity, which);
        self.patch_at(self.map.place((from / TILES_PER_PATCH) as PatchId) + map::offset(direction));
        self.links[parity][from].0[which]
    }

    fn patch_at(&mut self, place: Point) -> PatchId {
        let count = self.count();
        let patch = self.map.tile_at(place);
        if self.count() == count {
            return patch;
        }
        if self.banks[0].len() < self.id_count() * TILES_PER_PATCH {
            self.add_tiles();
            for direction in 0..9 {
                link(&mut self.links, patch, direction, (direction == map::OWN).then_some(patch));
            }
        }
        for (direction, neighbour) in self.map.tile(patch).others() {
            link(&mut self.links, patch, direction, Some(neighbour));
            link(&mut self.links, neighbour, map::opposite(direction), Some(patch));
        }
        patch
    }

    fn add_tiles(&mut self) {
        let tiles = self.id_count() * TILES_PER_PATCH;
        for parity in 0..2 {
            self.banks[parity].lengthen(tiles + 1, self.most_tiles);
            self.links[parity].lengthen(tiles, self.most_tiles);
        }
    }

    pub fn plan_first_sweep(&mut self) {
        self.map.plan_first_sweep();
    }

    /// Frees the patches that are empty and asleep, if enough have been made since the last time.
    pub fn sweep_if_due(&mut self, is_asleep: impl Fn(usize) -> bool) {
        if !self.map.is_due_a_sweep() {
            return;
        }
        self.map.sweep(|patch, tile| {
            let tiles = tiles_of(patch as usize);
            let is_unneeded = is_asleep(patch as usize) && self.banks.iter().all(|bank| is_empty(&bank[tiles.clone()]));
            if is_unneeded {
                for (direction, neighbour) in tile.others() {
                    link(&mut self.links, patch, direction, None);
                    link(&mut self.links, neighbour, map::opposite(direction), None);
                }
            }
            is_unneeded
        });
    }
}

/// Points a patch's links in one direction at a neighbour, or at none.
fn link(links: &mut [Array<Links>; 2], patch: PatchId, direction: usize, neighbour: Option<PatchId>) {
    let first_of = |patch: PatchId| patch * TILES_PER_PATCH as SmallId;
    for link in &LINKS_BY_DIRECTION[direction] {
        let from = first_of(patch) + SmallId::from(link.from);
        let to = match neighbour {
            Some(neighbour) => first_of(neighbour) + SmallId::from(link.to),
            None => MISSING | (4 * from + SmallId::from(link.which)),
        };
        links[usize::from(link.parity)][from as usize].0[usize::from(link.which)] = to;
    }
}

pub fn tiles_of(patch: usize) -> Range<usize> {
    patch * TILES_PER_PATCH..(patch + 1) * TILES_PER_PATCH
}

fn is_empty(tiles: &[Tile]) -> bool {
    let mut any = Tile::default();
    for tile in tiles {
        for (any, row) in any.0.iter_mut().zip(tile.0) {
            *any |= row;
        }
    }
    any == Tile::default()
}
