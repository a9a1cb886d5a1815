//! Several dishes in one window.
