//! How much room the window has, which decides where its panels go.

use eframe::egui::{Context, Vec2};

/// Both side panels leave the canvas enough from this size.
const LARGE: Vec2 = Vec2::new(1100.0, 560.0);
/// One of them does from this size.
const MEDIUM: Vec2 = Vec2::new(700.0, 480.0);
/// The menus have room for the counters beside them from this width.
const WIDTH_WITH_SPARE: f32 = 640.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WindowShape {
    /// The side panels are shown as the settings say.
    Large,
    /// One side panel at a time stands beside the canvas, on request.
    Medium,
    /// A phone held sideways. Side panels slide over the canvas, and the counters join the menus.
    Low,
    /// A phone held upright. Side panels slide over the canvas.
    Narrow,
}

impl WindowShape {
    pub fn of(ctx: &Context) -> Self {
        let size = ctx.content_rect().size();
        let holds = |least: Vec2| size.x >= least.x && size.y >= least.y;
        if holds(LARGE) {
            Self::Large
        } else if holds(MEDIUM) {
            Self::Medium
        } else if size.y < MEDIUM.y && size.x >= WIDTH_WITH_SPARE {
            Self::Low
        } else {
            Self::Narrow
        }
    }
}
