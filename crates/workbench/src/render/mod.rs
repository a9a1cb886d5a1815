//! Cells as pictures, with no window: the canvas, thumbnails and exported images all start here.

mod camera;
mod echo;
mod film;
mod image;
mod inks;
mod lattice;
mod legend;
mod picture;
mod raster;
mod state_colours;
mod state_samples;
mod theme;

pub use camera::Camera;
pub use echo::echoes;
pub use film::{Film, ImageError, ImageFormat, ImageOptions};
pub use image::encode;
pub use inks::Inks;
pub use lattice::{Lattice, hexagon};
pub use legend::{Shade, envelope_shade, preview_shades, shades};
pub use picture::{Ink, Layers, Picture, TRACES};
pub(crate) use raster::Raster;
pub use state_colours::state_colour;
pub use theme::{Colour, Palette, Theme};
