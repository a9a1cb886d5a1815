//! What comes of a placement, in plain words.
