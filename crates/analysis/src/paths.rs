//! Whether boxes that move in straight lines can ever come close. Every answer errs towards yes.

use petri_engine::{Point, Rect};

/// All that a box covers when it is moved any distance along a heading.
#[derive(Clone, Copy)]
pub struct Lane {
    pub start: Rect,
    pub heading: Point,
}

impl Lane {
    /// Whether the two lanes come within interaction range of each other.
    ///
    /// The offsets that put the boxes in range form a rectangle, and those that the headings reach form a cone.
    /// Two convex sets miss each other if they do so when seen along one of their edges.
    pub fn crosses(self, other: Self, interaction_range: i128) -> bool {
        let low = other.start.min - self.start.end + Point::diagonal(1 - interaction_range);
        let high = other.start.end - self.start.min + Point::diagonal(interaction_range - 1);
        let cone = [self.heading, -other.heading];
        let separates = |axis: Point| {
            let nearest_x = if axis.x > 0 { low.x } else { high.x };
            let nearest_y = if axis.y > 0 { low.y } else { high.y };
            let has_gap = dot(axis, Point::new(nearest_x, nearest_y)).is_some_and(|gap| gap > 0);
            has_gap && cone.iter().all(|&edge| dot(axis, edge).is_some_and(|closing_speed| closing_speed <= 0))
        };
        let axes = [Point::new(1, 0), Point::new(0, 1), perpendicular(self.heading), perpendicular(other.heading)];
        !axes.into_iter().any(|axis| separates(axis) || separates(-axis))
    }

    /// Whether the lane comes within interaction range of a box that stays where it is.
    pub fn runs_into(self, area: Rect, interaction_range: i128) -> bool {
        self.crosses(Self { start: area, heading: Point::ZERO }, interaction_range)
    }
}

/// `None` if it overflows.
fn dot(a: Point, b: Point) -> Option<i128> {
    a.x.checked_mul(b.x)?.checked_add(a.y.checked_mul(b.y)?)
}

fn perpendicular(heading: Point) -> Point {
    Point::new(heading.y, -heading.x)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(x: i128, y: i128) -> Rect {
        Rect::new(Point::new(x, y), 1, 1)
    }

    #[test]
    fn a_lane_meets_only_what_is_ahead_and_in_range() {
        let eastwards = Lane { start: cell(0, 0), heading: Point::new(1, 0) };
        assert!(eastwards.runs_into(cell(100, 2), 2));
        assert!(!eastwards.runs_into(cell(100, 3), 2));
        assert!(eastwards.runs_into(cell(100, 10), 10));
        assert!(!eastwards.runs_into(cell(-3, 0), 2));
        assert!(eastwards.crosses(Lane { start: cell(50, 50), heading: Point::new(0, -1) }, 2));
        assert!(!eastwards.crosses(Lane { start: cell(50, 50), heading: Point::new(0, 1) }, 2));
    }
}
