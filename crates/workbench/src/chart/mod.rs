//! Charts, described once and drawn alike in the window, as SVG and as PNG.
//!
//! ```text
//! Chart, Sheet    what is shown, in the data's own units
//!   -> Drawing    lines, bands, dots and text, in points
//!        -> SVG
//!        -> the window's shapes -> the screen
//!                               -> Triangles -> PNG
//! ```

mod axis;
mod colours;
mod drawing;
mod layout;
mod polyline;
mod sheet;
mod svg;
mod ticks;
mod triangles;

pub use axis::{Axis, Scale};
pub use colours::{Hue, Ink, Paper};
pub use drawing::{Anchor, Drawing, Figure, Pen, Position, Region, Text, TextWidth};
pub use layout::{Lettering, Projection};
pub use sheet::{LegendEntry, Sheet};
pub use triangles::{Corner, Texture, Triangles};

/// Across and up, in the units of the axes.
pub type Datum = [f64; 2];

#[derive(Clone, Debug)]
pub struct Chart {
    pub across: Axis,
    pub up: Axis,
    /// The last is on top.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub enum Mark {
    /// From left to right.
    Line {
        data: Vec<Datum>,
        pen: Pen,
    },
    /// The area between two lines, which have their data at the same places from left to right.
    Band {
        lower: Vec<Datum>,
        upper: Vec<Datum>,
        ink: Ink,
    },
    Dots {
        data: Vec<Datum>,
        radius: f32,
        ink: Ink,
    },
    /// From the bottom of the chart to its top.
    Upright {
        across: f64,
        pen: Pen,
    },
    /// Small triangles that stand on the lower axis.
    Flags {
        across: Vec<f64>,
        ink: Ink,
    },
}
