//! Cells as pictures, with no window: the canvas, thumbnails and exported images all start here.

mod image;
mod picture;
mod theme;

pub use image::{Film, ImageFormat, ImageOptions};
pub use picture::{Ink, Layers, Picture};
pub use theme::{Colour, Palette, Theme};
