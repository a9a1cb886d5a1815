//! A drawing as the triangles that the window would show, painted into a PNG without a graphics card.
//!
//! Their edges have been softened already, so one sample of each pixel is enough.

use serde::{Deserialize, Serialize};

use crate::render::Colour;

/// Corners are moved to a grid this much finer than the pixels, on which "inside" is exact.
const STEPS_PER_PIXEL: i64 = 256;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Corner {
    /// In pixels.
    pub position: [f32; 2],
    /// In shares of the texture's width and height.
    pub texel: [f32; 2],
    /// Red, green and blue, each multiplied by the opacity, and the opacity.
    pub colour: [u8; 4],
}

/// The letters.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Texture {
    pub size: [usize; 2],
    /// Row by row.
    #[serde(with = "serde_bytes")]
    pub coverage: Vec<u8>,
}

impl Texture {
    fn coverage_at(&self, [across, down]: [f32; 2]) -> f32 {
        let [width, height] = self.size;
        let column = ((across * width as f32) as usize).min(width - 1);
        let row = ((down * height as f32) as usize).min(height - 1);
        f32::from(self.coverage[row * width + column]) / 255.0
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Triangles {
    /// In pixels.
    pub size: [u32; 2],
    pub background: Colour,
    pub corners: Vec<Corner>,
    /// Three corners for each triangle. The last is on top.
    pub indices: Vec<u32>,
    pub texture: Texture,
}

impl Triangles {
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let [width, height] = self.size;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels().as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }

    fn pixels(&self) -> Vec<Colour> {
        let [width, height] = self.size;
        let mut pixels = vec![self.background; width as usize * height as usize];
        for indices in self.indices.as_chunks::<3>().0 {
            self.paint(indices.map(|index| self.corners[index as usize]), &mut pixels);
        }
        pixels
    }

    fn paint(&self, mut corners: [Corner; 3], pixels: &mut [Colour]) {
        let on_grid = |corner: Corner| corner.position.map(|pixels| (pixels * STEPS_PER_PIXEL as f32).round() as i64);
        let [a, b, c] = corners.map(on_grid);
        let area = side(a, b, c);
        if area == 0 {
            return;
        }
        if area < 0 {
            corners.swap(1, 2);
        }
        let [a, b, c] = corners.map(on_grid);
        let reach = |axis: usize| {
            let first = a[axis].min(b[axis]).min(c[axis]) / STEPS_PER_PIXEL;
            let last = a[axis].max(b[axis]).max(c[axis]) / STEPS_PER_PIXEL;
            first.max(0)..=last.min(i64::from(self.size[axis]) - 1)
        };
        let edges = [(b, c), (c, a), (a, b)];
        // Two triangles run along the edge that they share in opposite ways, so a pixel right on it goes to one of them.
        let least_sides = edges.map(|(from, to)| i64::from(from < to));
        for row in reach(1) {
            for column in reach(0) {
                let centre = [column, row].map(|pixel| pixel * STEPS_PER_PIXEL + STEPS_PER_PIXEL / 2);
                let sides = edges.map(|(from, to)| side(from, to, centre));
                if sides.iter().zip(least_sides).all(|(&side, least)| side >= least) {
                    let weights = sides.map(|side| side as f32 / area.abs() as f32);
                    self.blend(&corners, weights, &mut pixels[(row * i64::from(self.size[0]) + column) as usize]);
                }
            }
        }
    }

    fn blend(&self, corners: &[Corner; 3], weights: [f32; 3], pixel: &mut Colour) {
        let mixed = |part: &dyn Fn(&Corner) -> f32| -> f32 {
            corners.iter().zip(weights).map(|(corner, weight)| weight * part(corner)).sum()
        };
        let coverage = self.texture.coverage_at([0, 1].map(|axis| mixed(&|corner| corner.texel[axis])));
        let ink = |channel: usize| coverage * mixed(&|corner| corner.colour[channel].into());
        let showing_through = 1.0 - ink(3) / 255.0;
        for (channel, value) in pixel.iter_mut().enumerate() {
            *value = (ink(channel) + showing_through * f32::from(*value)).round() as u8;
        }
    }
}

/// Twice the area of the triangle: positive if its corners run clockwise on the screen.
fn side(from: [i64; 2], to: [i64; 2], point: [i64; 2]) -> i64 {
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_halves_of_a_square_cover_each_of_its_pixels_once_and_nothing_outside_it() {
        let corner = |position| Corner { position, texel: [0.0; 2], colour: [0, 0, 0, 51] };
        let square = Triangles {
            size: [4, 3],
            background: [250; 3],
            corners: [[-1.0, -1.0], [3.0, -1.0], [3.0, 3.0], [-1.0, 3.0]].map(corner).into(),
            indices: vec![0, 1, 2, 0, 3, 2],
            texture: Texture { size: [1, 1], coverage: vec![255] },
        };
        let greys: Vec<_> = square.pixels().iter().map(|pixel| pixel[0]).collect();
        assert_eq!(greys, [200, 200, 200, 250].repeat(3));
    }
}
