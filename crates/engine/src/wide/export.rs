//! Reads the tiles' bytes out as rows of bits.

use std::ops::Range;

use super::lanes::BLOCK;
use super::map::TileMap;
use crate::stepper::Pieces;
use crate::{PatternBuilder, Point, State, Work, cost};

/// A piece is a band of a tile, this many rows high.
const BAND_ROWS: usize = 64;

pub struct Bands<'a> {
    pub map: &'a TileMap,
    pub last_state: State,
}

impl Bands<'_> {
    fn per_tile(&self) -> usize {
        self.map.down.tile_side() / BAND_ROWS
    }
}

impl Pieces for Bands<'_> {
    fn piece_count(&self) -> usize {
        self.map.tiles().len() * self.per_tile()
    }

    fn plane_count(&self) -> usize {
        self.last_state.ilog2() as usize + 1
    }

    fn add_piece(&self, piece: usize, planes: Range<usize>, builder: &mut PatternBuilder) -> Work {
        let tile = &self.map.tiles()[piece / self.per_tile()];
        if tile.population == 0 {
            return 1;
        }
        let state_bits: State = planes.map(|bit| 1 << bit).sum();
        let pitch = self.map.across.tile_side();
        let top = piece % self.per_tile() * BAND_ROWS;
        for left in (0..pitch).step_by(BLOCK) {
            let row = |y: usize| bits_of(&tile.cells[(top + y) * pitch + left..][..BLOCK], state_bits);
            let rows: [u64; BAND_ROWS] = std::array::from_fn(row);
            builder.add_rows(self.map.corner_of(tile.place) + Point::new(left as i128, top as i128), &rows);
        }
        (pitch / BLOCK) as Work * cost::wide::EXPORT_SQUARE
    }
}

/// Bit x says whether state x has any of `state_bits`.
fn bits_of(states: &[State], state_bits: State) -> u64 {
    // Multiplying by this takes the lowest bit of byte n to bit 56 + n, and no two terms meet.
    const GATHERER: u64 = 0x0102_0408_1020_4080;
    let flags: [u8; BLOCK] = std::array::from_fn(|x| u8::from(states[x] & state_bits != 0));
    let eights = flags.as_chunks::<8>().0.iter().rev();
    eights.fold(0, |bits, eight| bits << 8 | u64::from_le_bytes(*eight).wrapping_mul(GATHERER) >> 56)
}
