//! Finds where a stamp can go beside other cells, and what comes of each place.
