//! Comparing runs, and soups of several kinds.
