//! The lanes that spaceships travel.
