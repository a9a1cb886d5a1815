//! Putting things exactly where they belong.
