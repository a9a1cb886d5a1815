//! Larger than Life and HROT: their notation, and their stepper against a naive one.

mod naive;
mod notation;
mod stepping;
