//! Cells as pictures, with no window: the canvas, thumbnails and exported images all start here.

mod camera;
mod film;
mod image;
mod picture;
mod theme;

pub use camera::Camera;
pub use film::{Film, ImageError, ImageFormat, ImageOptions};
pub use image::encode;
pub use picture::{Ink, Layers, Picture, TRACES, miniature};
pub use theme::{Colour, Palette, Theme};
