//! The edges of a bounded grid. A tile there sees a ring of ghosts: copies of whichever cells the grid joins to it.

use rustc_hash::FxHashMap;

use super::Cells;
use super::map::{TileId, TileMap};
use crate::kernel::{HALO, Words};
use crate::{Point, Rect};

/// The edges of the tiles that have needed theirs.
#[derive(Default)]
pub struct Edges {
    by_tile: FxHashMap<TileId, Edge>,
}

impl Edges {
    /// It may add tiles to the map.
    pub fn prepare(&mut self, id: TileId, map: &mut TileMap) -> &Edge {
        self.by_tile.entry(id).or_insert_with(|| Edge::new(map.rect_of(map.place(id)), map))
    }

    /// An edge that has been prepared.
    pub fn get(&self, id: TileId) -> &Edge {
        &self.by_tile[&id]
    }

    /// Edges name tiles, so they must go when any tile does.
    pub fn clear(&mut self) {
        self.by_tile.clear();
    }
}

/// A cell just outside the grid, and the cell inside that it shows.
struct Ghost {
    tile: TileId,
    /// In that tile's cells.
    from: Bit,
    /// In the block.
    to: Bit,
}

#[derive(Clone, Copy)]
struct Bit {
    row: u8,
    column: u8,
}

pub struct Edge {
    ghosts: Vec<Ghost>,
    tiles_beyond: Vec<TileId>,
    inside: Box<Cells>,
}

impl Edge {
    fn new(tile: Rect, map: &mut TileMap) -> Self {
        let grid = map.grid();
        let cells = tile.intersection(grid.rect()).expect("tiles are made only inside the grid");
        let mut inside = Box::new(Cells::default());
        for y in 0..cells.height() as usize {
            inside[y / 8].0[y % 8] = ((1 << cells.width()) - 1) << HALO;
        }

        let mut ghosts = Vec::new();
        for outside in ring_around(cells).filter(|&cell| !grid.rect().contains(cell)) {
            let Some(shown) = grid.wrap(outside) else { continue };
            let from = map.locate(shown);
            let to = outside - tile.min + Point::diagonal(HALO as i128);
            ghosts.push(Ghost {
                tile: map.tile_at(from.place),
                from: Bit { row: from.row as u8, column: (from.column + HALO) as u8 },
                to: Bit { row: to.y as u8, column: to.x as u8 },
            });
        }
        let mut tiles_beyond: Vec<_> = ghosts.iter().map(|ghost| ghost.tile).collect();
        tiles_beyond.sort_unstable();
        tiles_beyond.dedup();
        Self { ghosts, tiles_beyond, inside }
    }

    /// Where the ghosts come from. Joins are mutual, so these are also the tiles that see this one.
    pub fn tiles_beyond(&self) -> &[TileId] {
        &self.tiles_beyond
    }

    /// The tile's cells that lie in the grid.
    #[inline(always)]
    pub fn inside(&self) -> &Cells {
        &self.inside
    }

    /// A block's bands with nothing but the ghosts in them, for one of the `planes` that each tile has.
    pub fn ghost_bands(&self, source: &[Cells], planes: usize, plane: usize) -> [Words; 8] {
        let mut bands = [Words::default(); 8];
        for &Ghost { tile, from, to } in &self.ghosts {
            let from_row = usize::from(from.row);
            let to_row = usize::from(to.row);
            let cell = source[tile as usize * planes + plane][from_row / 8].0[from_row % 8] >> from.column & 1;
            bands[to_row / 8 % 8].0[to_row % 8] |= cell << to.column;
        }
        bands
    }
}

fn ring_around(cells: Rect) -> impl Iterator<Item = Point> {
    let Rect { min, end } = cells.expanded(1);
    let top_and_bottom = (min.x..end.x).flat_map(move |x| [Point::new(x, min.y), Point::new(x, end.y - 1)]);
    let sides = (min.y + 1..end.y - 1).flat_map(move |y| [Point::new(min.x, y), Point::new(end.x - 1, y)]);
    top_and_bottom.chain(sides)
}
