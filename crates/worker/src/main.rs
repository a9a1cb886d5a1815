//! A package of its own, so that it can leave out the `window` feature. It does nothing outside a browser.

// For what it exports to the scripts in `web/app`.
use petri as _;

fn main() {}
