//! A film as a PNG picture or a looping GIF.

use std::borrow::Cow;

use petri_engine::{Point, Viewport};

use super::film::{Film, ImageError, ImageFormat, MAX_SIDE};
use super::raster::Raster;
use super::{Lattice, Palette};

/// The size that a picture aims for when no cell size is given.
const USUAL_SIDE: i128 = 800;
const LARGEST_USUAL_CELL: i128 = 24;
/// A larger pattern is drawn with several cells to a pixel, unless a cell size is given.
const MOST_SAMPLES: u128 = 2048;
/// Over all the frames of a GIF.
const MAX_PIXELS: u128 = 2_000_000_000;

struct Framing {
    viewport: Viewport,
    /// Pixels to a sample.
    cell_size: u32,
}

/// The bytes of the file that the film's options ask for.
pub fn encode(film: &Film, keep_going: &dyn Fn() -> bool) -> Result<Vec<u8>, ImageError> {
    let Framing { viewport, cell_size } = framing(film)?;
    let palette = Palette::new(film.options().theme, film.options().is_dark);
    let raster = Raster::new(palette, film.rule(), viewport, cell_size);
    let [width, height] = raster.size();
    let colours = raster.colours();
    let pixels = film.pictures(viewport).take_while(|_| keep_going()).map(|picture| raster.pixels(&picture));
    Ok(match film.options().format {
        ImageFormat::Png => png(width, height, colours.as_flattened(), pixels)?,
        ImageFormat::Gif => gif(width as u16, height as u16, colours.as_flattened(), pixels)?,
    })
}

fn framing(film: &Film) -> Result<Framing, ImageError> {
    let area = film.area();
    let side = area.width().max(area.height());
    let given_size = film.options().cell_size;
    let cell_size = given_size.map_or((USUAL_SIDE / side).clamp(1, LARGEST_USUAL_CELL), i128::from);
    let scale_log2 = match given_size {
        Some(_) => 0,
        None => (side as u128).div_ceil(MOST_SAMPLES).next_power_of_two().ilog2(),
    };
    // Far out, a sample of margin on each side holds cells that are drawn a little off their place.
    let margin = i128::from(scale_log2 > 0);
    let samples = |cells: i128| ((cells - 1) >> scale_log2) + 1 + 2 * margin;
    let width = samples(area.width());
    let height = samples(area.height());
    let drawn_width = if Lattice::of(film.rule()) == Lattice::Hexagonal { width + height / 2 + 1 } else { width };
    if drawn_width.max(height).saturating_mul(cell_size) > MAX_SIDE {
        return Err(ImageError::TooWide);
    }
    if (drawn_width * height * cell_size * cell_size) as u128 * film.length() as u128 > MAX_PIXELS {
        return Err(ImageError::TooManyPixels);
    }
    let min = area.min - Point::diagonal(margin << scale_log2);
    let viewport = Viewport { min, scale_log2, width: width as u32, height: height as u32 };
    Ok(Framing { viewport, cell_size: cell_size as u32 })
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
