//! Frames: when one is sent, and what it shows.

mod curves;
mod envelope;
mod lanes;
mod rate;
mod scene;
mod specimens;
mod timing;
mod view;

pub use curves::curves;
pub use envelope::EnvelopeKeeper;
pub use lanes::LaneFinder;
pub use scene::{Scene, Subject};
pub use specimens::Specimens;
pub use timing::{FrameTiming, Readiness};
pub use view::View;
