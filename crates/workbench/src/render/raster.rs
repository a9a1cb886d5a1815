//! Pictures as pixels with at most 256 colours, for PNG and GIF.

use petri_engine::{Rule, Viewport};

use super::theme::mix;
use super::{Colour, Ink, Inks, Lattice, Palette, Picture};

/// The soft edges of cells, and densities, get at most this many shades of each colour.
const MOST_SHADES: usize = 32;

/// Pixel `paint * shades + shade` shows that much of a paint: an ink or, under a rule with more, a state.
pub struct Raster {
    inks: Inks,
    lattice: Lattice,
    viewport: Viewport,
    /// Pixels to a sample.
    cell_size: u32,
    has_states: bool,
    shades: usize,
}

impl Raster {
    pub fn new(palette: Palette, rule: Rule, viewport: Viewport, cell_size: u32) -> Self {
        let has_states = rule.last_state() > 1;
        let paints = if has_states { usize::from(rule.last_state()) + 1 } else { Ink::Stamp as usize };
        // Far out, two states need no shades: each ink is a density, and has a colour of its own.
        let shades = if has_states || viewport.scale_log2 == 0 { (256 / paints).min(MOST_SHADES) } else { 1 };
        Self { inks: Inks::new(palette, rule), lattice: Lattice::of(rule), viewport, cell_size, has_states, shades }
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        let samples = [self.viewport.width, self.viewport.height].map(f64::from);
        self.lattice.drawn_size(samples).map(|side| (side * f64::from(self.cell_size)).ceil() as u32)
    }

    pub fn colours(&self) -> [Colour; 256] {
        let palette = self.inks.palette();
        let by_ink = palette.colours();
        let background = if self.is_near() { palette.gap } else { palette.empty };
        std::array::from_fn(|pixel| {
            let paint = pixel / self.shades;
            let colour = if self.has_states { self.inks.of_state(paint as u8) } else { by_ink[paint] };
            let share = if self.shades == 1 { 1.0 } else { (pixel % self.shades) as f32 / (self.shades - 1) as f32 };
            mix(background, colour, share)
        })
    }

    /// Row by row.
    pub fn pixels(&self, picture: &Picture) -> Vec<u8> {
        match self.lattice {
            Lattice::Square if self.is_near() => self.squares(picture),
            Lattice::Square => (0..picture.inks.len()).map(|sample| self.far_pixel(picture, sample)).collect(),
            Lattice::Hexagonal => self.hexagons(picture),
        }
    }

    fn is_near(&self) -> bool {
        self.viewport.scale_log2 == 0
    }

    fn paints<'a>(&self, picture: &'a Picture) -> &'a [u8] {
        if self.has_states { &picture.states } else { &picture.inks }
    }

    fn shade(&self, share: f32) -> u8 {
        (share * (self.shades - 1) as f32).round() as u8
    }

    fn pixel(&self, paint: u8, shade: u8) -> u8 {
        (usize::from(paint) * self.shades) as u8 + shade
    }

    fn far_pixel(&self, picture: &Picture, sample: usize) -> u8 {
        self.pixel(self.paints(picture)[sample], self.shade(self.inks.strength(picture.inks[sample])))
    }

    /// Draws each cell in the theme's shape.
    fn squares(&self, picture: &Picture) -> Vec<u8> {
        let side = self.cell_size;
        let shade = |index| self.shade(self.inks.palette().coverage(index % side, index / side, side));
        let shades: Vec<_> = (0..side * side).map(shade).collect();
        let mut pixels = Vec::with_capacity(picture.inks.len() * shades.len());
        for row in self.paints(picture).chunks(self.viewport.width as usize) {
            for line in shades.chunks(side as usize) {
                for &paint in row {
                    pixels.extend(line.iter().map(|&shade| self.pixel(paint, shade)));
                }
            }
        }
        pixels
    }

    fn hexagons(&self, picture: &Picture) -> Vec<u8> {
        let [width, height] = self.size();
        let pixel = |index: u32| self.hexagon_pixel(picture, [index % width, index / width]);
        (0..width * height).map(pixel).collect()
    }

    fn hexagon_pixel(&self, picture: &Picture, pixel: [u32; 2]) -> u8 {
        let [x, y] = pixel.map(|pixel| (f64::from(pixel) + 0.5) / f64::from(self.cell_size));
        // The bottom row starts at the picture's left edge.
        let position = self.lattice.upright([x - f64::from(self.viewport.height) / 2.0, y]);
        let [column, row] = self.lattice.nearest_cell(position);
        let is_inside = |index: f64, samples: u32| (0.0..f64::from(samples)).contains(&index);
        if !is_inside(column, self.viewport.width) || !is_inside(row, self.viewport.height) {
            return 0;
        }
        let sample = row as usize * self.viewport.width as usize + column as usize;
        if !self.is_near() {
            return self.far_pixel(picture, sample);
        }
        let from_middle = self.lattice.drawn([position[0] - column - 0.5, position[1] - row - 0.5]);
        let coverage = self.inks.palette().hexagon_coverage(from_middle, self.cell_size);
        self.pixel(self.paints(picture)[sample], self.shade(coverage))
    }
}
