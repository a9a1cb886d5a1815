//! PNG pictures and looping GIFs.

use std::borrow::Cow;

use petri_engine::{Generation, Pattern, Point, Rect, Settings, Snapshot, Universe, Viewport};
use serde::{Deserialize, Serialize};

use super::theme::mix;
use super::{Ink, Layers, Palette, Picture, Theme};
use crate::words::grouped;

/// The size that a picture aims for when no cell size is given.
const USUAL_SIDE: i128 = 800;
const MAX_SIDE: i128 = 8192;
const MAX_FRAMES: Generation = 2000;
/// Over all the frames of a GIF.
const MAX_PIXELS: u128 = 2_000_000_000;
/// A near picture has this many shades of each ink, for the soft edges of cells.
const SHADES: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ImageFormat {
    Png,
    Gif,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ImageOptions {
    pub format: ImageFormat,
    pub theme: Theme,
    pub is_dark: bool,
    /// Pixels to a cell; by default, what makes the picture about 800 pixels wide.
    pub cell_size: Option<u32>,
    /// The generations in a GIF; by default one period.
    pub generations: Option<Generation>,
}

/// The generations to show.
pub struct Film {
    /// The cells of each, and before them those of up to three earlier ones, for the traces.
    frames: Vec<Pattern>,
    lead_in: usize,
    area: Rect,
    options: ImageOptions,
}

impl Film {
    pub fn shoot(
        start: &Snapshot,
        options: ImageOptions,
        settings: Settings,
        keep_going: &dyn Fn() -> bool,
    ) -> Result<Self, String> {
        let (mut start, mut lead_in, mut drift) = (start.clone(), 0, (Point::ZERO, 1));
        let length = match (options.format, options.generations) {
            (ImageFormat::Png, _) => 1,
            (ImageFormat::Gif, Some(generations)) => generations.max(1),
            (ImageFormat::Gif, None) => {
                let (fate, _) =
                    petri_analysis::Lab::watched(start.world.rule, settings, |_| keep_going()).fate(&start, 10_000);
                let motion = fate.motion().filter(|_| fate.generation == start.generation);
                let motion =
                    motion.ok_or("it does not repeat from here, so say how many generations the GIF should show")?;
                // The view follows a spaceship, and starts late enough for the traces to loop too.
                (lead_in, drift) = (3, (motion.shift, i128::from(motion.period)));
                motion.period.into()
            }
        };
        if length > MAX_FRAMES {
            return Err(format!("a GIF can show at most {} generations, not {}", grouped(MAX_FRAMES), grouped(length)));
        }
        let mut universe = Universe::with_settings(std::mem::take(&mut start), settings);
        let mut frames = vec![universe.pattern()];
        for frame in (1..length as usize + lead_in).take_while(|_| keep_going()) {
            universe.advance(1).map_err(|error| error.to_string())?;
            let Point { x, y } = drift.0 * frame as i128;
            frames.push(universe.pattern().translated(-Point::new(x.div_euclid(drift.1), y.div_euclid(drift.1))));
            if frames.iter().map(|frame| frame.leaf_count().min(1 << 20)).sum::<u32>() > 1 << 23 {
                return Err("the pattern is too large for a GIF of this length".into());
            }
        }
        let grid = universe.world().grid;
        let cells =
            frames.iter().filter_map(Pattern::bounds).reduce(Rect::union).unwrap_or(Rect::new(Point::ZERO, 1, 1));
        Ok(Self { frames, lead_in, area: if grid.is_finite() { grid.rect() } else { cells.expanded(2) }, options })
    }

    pub fn encode(&self, keep_going: &dyn Fn() -> bool) -> Result<Vec<u8>, String> {
        let (viewport, cell_size) = self.framing()?;
        let (width, height) = (viewport.width * cell_size, viewport.height * cell_size);
        let palette = Palette::new(self.options.theme, self.options.is_dark);
        let mut colours = palette.colours();
        if viewport.scale_log2 == 0 {
            let inks = colours;
            let share = |index: usize| (index as u8 % SHADES) as f32 / f32::from(SHADES - 1);
            colours = std::array::from_fn(|index| mix(palette.gap, inks[index / usize::from(SHADES)], share(index)));
        }
        let pixels = (self.lead_in..self.frames.len()).take_while(|_| keep_going()).map(|index| {
            let earlier: Vec<_> = self.frames[..index].iter().rev().take(3).cloned().collect();
            let picture = Picture::draw(
                &Layers { cells: self.frames[index].clone(), earlier: &earlier, ..Layers::default() },
                viewport,
            );
            if viewport.scale_log2 == 0 { enlarged(&picture, cell_size, &palette) } else { picture.inks }
        });
        match self.options.format {
            ImageFormat::Png => png(width, height, colours.as_flattened(), pixels).map_err(|error| error.to_string()),
            ImageFormat::Gif => {
                gif(width as u16, height as u16, colours.as_flattened(), pixels).map_err(|error| error.to_string())
            }
        }
    }

    fn framing(&self) -> Result<(Viewport, u32), String> {
        let side = self.area.width().max(self.area.height());
        let cell_size = self.options.cell_size.map_or((USUAL_SIDE / side).clamp(1, 24), i128::from);
        let scale_log2 = if self.options.cell_size.is_some() {
            0
        } else {
            (side as u128).div_ceil(2048).next_power_of_two().ilog2()
        };
        // Far out, a sample of margin on each side holds cells that are drawn a little off their place.
        let margin = i128::from(scale_log2 > 0);
        let samples = |cells: i128| ((cells - 1) >> scale_log2) + 1 + 2 * margin;
        let (width, height) = (samples(self.area.width()), samples(self.area.height()));
        if width.max(height).saturating_mul(cell_size) > MAX_SIDE {
            return Err(format!(
                "the picture would be more than {} pixels on a side; use smaller cells",
                grouped(MAX_SIDE)
            ));
        } else if (width * height * cell_size * cell_size) as u128 * self.frames.len() as u128 > MAX_PIXELS {
            return Err("the GIF would be too large; use smaller cells or fewer generations".into());
        }
        let min = self.area.min - Point::diagonal(margin << scale_log2);
        Ok((Viewport { min, scale_log2, width: width as u32, height: height as u32 }, cell_size as u32))
    }
}

/// Draws each cell in the theme's shape.
fn enlarged(picture: &Picture, side: u32, palette: &Palette) -> Vec<u8> {
    const { assert!(Ink::Density as usize * SHADES as usize <= 256) };
    let shade = |index| (palette.coverage(index % side, index / side, side) * f32::from(SHADES - 1)).round() as u8;
    let shades: Vec<_> = (0..side * side).map(shade).collect();
    let mut pixels = Vec::with_capacity(picture.inks.len() * shades.len());
    for row in picture.inks.chunks(picture.viewport.width as usize) {
        for line in shades.chunks(side as usize) {
            row.iter().for_each(|ink| pixels.extend(line.iter().map(|shade| ink * SHADES + shade)));
        }
    }
    pixels
}

fn png(
    width: u32,
    height: u32,
    colours: &[u8],
    mut frames: impl Iterator<Item = Vec<u8>>,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colours);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&frames.next().unwrap_or_default())?;
    writer.finish()?;
    Ok(bytes)
}

fn gif(
    width: u16,
    height: u16,
    colours: &[u8],
    frames: impl Iterator<Item = Vec<u8>>,
) -> Result<Vec<u8>, gif::EncodingError> {
    const HUNDREDTHS_PER_FRAME: u16 = 10;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, colours)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for pixels in frames {
        encoder.write_frame(&gif::Frame {
            width,
            height,
            delay: HUNDREDTHS_PER_FRAME,
            buffer: Cow::Owned(pixels),
            ..Default::default()
        })?;
    }
    encoder.into_inner()
}
