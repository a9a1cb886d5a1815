//! The edges of a bounded grid. A tile there sees a ring of ghosts: copies of whichever cells the grid joins to it.

use super::{Cells, TileId, Tiles};
use crate::kernel::{HALO, Words};
use crate::{Point, Rect, Work};

/// A cell just outside the grid, and the cell inside that it shows.
struct Ghost {
    tile: TileId,
    /// Row and bit in that tile's cells.
    from: (u8, u8),
    /// Row and bit in the block.
    to: (u8, u8),
}

pub struct Edge {
    ghosts: Vec<Ghost>,
    /// Where the ghosts come from. Joins are mutual, so these are also the tiles that see this one.
    pub tiles_beyond: Vec<TileId>,
    /// The tile's cells that lie in the grid.
    pub inside: Box<Cells>,
}

impl Edge {
    /// A block's bands with nothing but the ghosts in them.
    pub fn ghost_bands(&self, source: &[Cells]) -> [Words; 8] {
        let mut bands = [Words::default(); 8];
        for &Ghost { tile, from, to } in &self.ghosts {
            let (from_row, to_row) = (usize::from(from.0), usize::from(to.0));
            let cell = source[tile as usize][from_row / 8].0[from_row % 8] >> from.1 & 1;
            bands[to_row / 8 % 8].0[to_row % 8] |= cell << to.1;
        }
        bands
    }
}

impl Tiles {
    /// Makes sure that each awake tile at an edge knows its ghosts, and counts those tiles.
    pub(super) fn prepare_edges(&mut self) -> Work {
        let mut count = 0;
        for index in 0..self.awake.len() {
            if self.tiles[self.awake[index] as usize].is_at_edge {
                self.edge(self.awake[index]);
                count += 1;
            }
        }
        count
    }

    pub(super) fn edge(&mut self, id: TileId) -> &Edge {
        if !self.edges.contains_key(&id) {
            let edge = self.survey_edge(self.rect_of(self.places[id as usize]));
            self.edges.insert(id, edge);
        }
        &self.edges[&id]
    }

    fn survey_edge(&mut self, tile: Rect) -> Edge {
        let grid = self.grid.rect();
        let cells = tile.intersection(grid).expect("tiles are made only inside the grid");
        let row = ((1 << cells.width()) - 1) << HALO;
        let band =
            |band: usize| std::array::from_fn(|y| if ((8 * band + y) as i128) < cells.height() { row } else { 0 });
        let inside = Box::new(std::array::from_fn(|index| Words(band(index))));

        let Rect { min, end } = cells.expanded(1);
        let top_and_bottom = (min.x..end.x).flat_map(|x| [Point::new(x, min.y), Point::new(x, end.y - 1)]);
        let sides = (min.y + 1..end.y - 1).flat_map(|y| [Point::new(min.x, y), Point::new(end.x - 1, y)]);
        let mut ghosts = Vec::new();
        for outside in top_and_bottom.chain(sides).filter(|&cell| !grid.contains(cell)) {
            if let Some(shown) = self.grid.wrap(outside) {
                let (place, column, row) = self.locate(shown);
                let to = outside - tile.min + Point::diagonal(HALO as i128);
                let from = (row as u8, (column + HALO) as u8);
                ghosts.push(Ghost { tile: self.tile_at(place), from, to: (to.y as u8, to.x as u8) });
            }
        }
        let mut tiles_beyond: Vec<_> = ghosts.iter().map(|ghost| ghost.tile).collect();
        tiles_beyond.sort_unstable();
        tiles_beyond.dedup();
        Edge { ghosts, tiles_beyond, inside }
    }
}
