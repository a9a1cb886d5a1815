//! Whether boxes that move in straight lines can ever come close. Every answer errs towards yes.

use petri_engine::{Point, Rect};

use crate::islands::INTERACTION_RANGE;

/// Whether box `a`, moved any distance along `a_heading`, can come within interaction range of box `b`,
/// moved any distance along `b_heading`.
///
/// The offsets that put them in range form a rectangle, and those that the headings reach form a cone.
/// Two convex sets miss each other if they do so when seen along one of their edges.
pub fn lanes_cross(a: Rect, a_heading: Point, b: Rect, b_heading: Point) -> bool {
    let low = b.min - a.end + Point::diagonal(1 - INTERACTION_RANGE);
    let high = b.end - a.min + Point::diagonal(INTERACTION_RANGE - 1);
    let headings = [a_heading, -b_heading];
    let dot = |a: Point, b: Point| a.x.checked_mul(b.x)?.checked_add(a.y.checked_mul(b.y)?);
    let separates = |axis: Point| {
        let nearest = Point::new(if axis.x > 0 { low.x } else { high.x }, if axis.y > 0 { low.y } else { high.y });
        dot(axis, nearest).is_some_and(|gap| gap > 0)
            && headings.iter().all(|&h| dot(axis, h).is_some_and(|speed| speed <= 0))
    };
    let [u, v] = headings.map(|heading| Point::new(heading.y, -heading.x));
    ![Point::new(1, 0), Point::new(0, 1), u, v].into_iter().any(|axis| separates(axis) || separates(-axis))
}

/// Whether box `a`, moving along `heading`, ever comes within interaction range of box `b`.
pub fn runs_into(a: Rect, heading: Point, b: Rect) -> bool {
    lanes_cross(a, heading, b, Point::ZERO)
}
