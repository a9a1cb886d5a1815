//! The desktop: real files, threads, and a folder for what is kept between launches.

#[cfg(feature = "window")]
mod desktop;
mod disk;
mod store;
mod threads;

#[cfg(feature = "window")]
pub use desktop::*;
pub use disk::{files_under, list_folder, read_file, read_limited, write_file};
pub use store::Store;
pub use threads::{Errand, Runner, cores, discard};

/// Whether this is a browser, which has no folders, no paths and no Quit, and keeps some keys for itself.
pub const IS_WEB: bool = false;
