//! Charts, described once and drawn as SVG or PNG.
