//! Seeing why cells live and die.
