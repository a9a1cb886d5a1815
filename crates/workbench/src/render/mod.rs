//! Cells as pictures, with no window: the canvas, thumbnails and exported images all start here.

mod camera;
mod film;
mod image;
mod inks;
mod lattice;
mod picture;
mod raster;
mod state_colours;
mod state_samples;
mod theme;

pub use camera::Camera;
pub use film::{Film, ImageError, ImageFormat, ImageOptions};
pub use image::encode;
pub use inks::Inks;
pub use lattice::{Lattice, hexagon};
pub use picture::{Ink, Layers, Picture, TRACES};
pub use state_colours::state_colour;
pub use theme::{Colour, Palette, Theme};
