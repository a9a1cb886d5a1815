//! Compares soups that differ in one thing.
