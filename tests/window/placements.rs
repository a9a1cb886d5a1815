//! Finding where a stamp should go.
