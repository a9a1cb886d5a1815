//! Cells in more states than one.
//!
//! A pattern's own tree says which cells are not in state 0. If any is above state 1, it also has a *plane* for each
//! bit of the states, which is a two-state pattern itself. So two-state patterns pay nothing, and whatever can be done
//! to a tree is done to states by doing it to each plane.
//!
//! ```text
//! states   . 1 2 3        occupied   . o o o        plane 0   . o . o        plane 1   . . o o
//! ```

use std::sync::Arc;

use super::{Blend, Pattern, Population, Viewport};
use crate::Point;

/// A cell's state. 0 is empty.
pub type State = u8;

/// How many planes hold every [`State`].
pub const MOST_PLANES: usize = State::BITS as usize;

/// Lowest bit first. There are at least two, and the last is not empty.
pub(super) type Planes = Arc<[Pattern]>;

impl Pattern {
    /// The pattern in which bit n of a cell's state is set where plane n has a cell.
    pub fn from_planes(mut planes: Vec<Self>) -> Self {
        assert!(planes.len() <= MOST_PLANES, "a state has only so many bits");
        assert!(!planes.iter().any(Self::has_states), "a plane has two states");
        while planes.last().is_some_and(Self::is_empty) {
            planes.pop();
        }
        let occupied = planes.iter().cloned().reduce(|all, plane| all.blended(&plane, Blend::Or));
        occupied.unwrap_or_default().with_planes(planes)
    }

    /// A two-state pattern for each bit of the states, lowest first: at least one, and no more than the cells need.
    pub fn planes(&self) -> Vec<Self> {
        self.planes.as_deref().map_or_else(|| vec![self.clone()], <[Self]>::to_vec)
    }

    /// The cells in whose state this bit is set.
    pub fn plane(&self, bit: usize) -> Self {
        match &self.planes {
            Some(planes) => planes.get(bit).cloned().unwrap_or_default(),
            None if bit == 0 => self.clone(),
            None => Self::default(),
        }
    }

    /// Whether any cell is above state 1.
    pub fn has_states(&self) -> bool {
        self.planes.is_some()
    }

    /// Every cell that is not in state 0, in state 1. Free.
    pub fn occupied(&self) -> Self {
        Self { root: self.root.clone(), level: self.level, centre: self.centre, planes: None }
    }

    /// The same cells, all in this state.
    pub fn painted(&self, state: State) -> Self {
        if state == 0 {
            return Self::default();
        }
        let plane = |bit: u32| if state >> bit & 1 == 1 { self.occupied() } else { Self::default() };
        self.occupied().with_planes((0..=state.ilog2()).map(plane).collect())
    }

    /// A cell's state.
    pub fn state_at(&self, cell: Point) -> State {
        let Some(planes) = &self.planes else { return self.contains(cell).into() };
        planes.iter().rev().fold(0, |state, plane| state << 1 | State::from(plane.contains(cell)))
    }

    /// Each state that some cell is in, lowest first, with those cells as a two-state pattern.
    pub fn by_state(&self) -> Vec<(State, Self)> {
        let mut groups = vec![(0, self.occupied())];
        for plane in self.planes().iter().rev() {
            let mut halves = Vec::new();
            for (high_bits, cells) in groups {
                halves.push((high_bits << 1, cells.blended(plane, Blend::Subtract)));
                halves.push((high_bits << 1 | 1, cells.blended(plane, Blend::And)));
            }
            halves.retain(|(_, cells)| !cells.is_empty());
            groups = halves;
        }
        groups
    }

    /// The highest state of any cell, or 0 if there are none.
    pub fn highest_state(&self) -> State {
        let mut highest = 0;
        let mut candidates = self.occupied();
        for (bit, plane) in self.planes().iter().enumerate().rev() {
            let with_bit = candidates.blended(plane, Blend::And);
            if !with_bit.is_empty() {
                highest |= 1 << bit;
                candidates = with_bit;
            }
        }
        highest
    }

    /// How many cells are in each state that has any, lowest first.
    pub fn state_counts(&self) -> Vec<(State, Population)> {
        self.by_state().into_iter().map(|(state, cells)| (state, cells.population())).collect()
    }

    /// The same cells in the states that `convert` gives for theirs. It is not asked about state 0.
    pub fn with_states_converted(&self, convert: impl Fn(State) -> State) -> Self {
        let converted = self.by_state().into_iter().map(|(state, cells)| cells.painted(convert(state)));
        converted.fold(Self::default(), |all, cells| all.blended(&cells, Blend::Or))
    }

    /// The pattern whose states are the bitwise exclusive or of two patterns'. Doing it again undoes it.
    pub fn flipped_by(&self, other: &Self) -> Self {
        let bits = 0..self.plane_count().max(other.plane_count());
        Self::from_planes(bits.map(|bit| self.plane(bit).blended(&other.plane(bit), Blend::Xor)).collect())
    }

    /// The state of each cell of a viewport that has one cell to a sample, row by row.
    pub fn sample_states(&self, viewport: &Viewport) -> Vec<State> {
        assert_eq!(viewport.scale_log2, 0, "a sample of many cells has no one state");
        let mut states = vec![0; viewport.width as usize * viewport.height as usize];
        for (bit, plane) in self.planes().iter().enumerate() {
            for (state, sample) in states.iter_mut().zip(plane.sample(viewport)) {
                *state |= State::from(sample != 0) << bit;
            }
        }
        states
    }

    /// The cells that are in no state above this one.
    pub(crate) fn up_to_state(&self, last_state: State) -> Self {
        if (1 << self.plane_count()) - 1 <= usize::from(last_state) {
            return self.clone();
        }
        // Compares from the lowest bit up, so that the highest one that differs has the last word.
        let mut above = Self::default();
        for (bit, plane) in self.planes().iter().enumerate() {
            above = above.blended(plane, if last_state >> bit & 1 == 1 { Blend::And } else { Blend::Or });
        }
        if above.is_empty() { self.clone() } else { self.blended(&above, Blend::Subtract) }
    }

    pub(crate) fn plane_count(&self) -> usize {
        self.planes.as_ref().map_or(1, |planes| planes.len())
    }

    /// The planes, after something that keeps every cell has been done to each.
    pub(super) fn map_planes(&self, change: impl Fn(&Self) -> Self) -> Option<Planes> {
        self.planes.as_ref().map(|planes| planes.iter().map(change).collect())
    }

    /// The planes of a blend.
    pub(super) fn blended_planes(&self, other: &Self, blend: Blend) -> Vec<Self> {
        let first_cells = self.occupied();
        let second_cells = other.occupied();
        let plane = |bit: usize| {
            let first = self.plane(bit);
            let first_alone = || first.blended(&second_cells, Blend::Subtract);
            match blend {
                Blend::And => first.blended(&second_cells, Blend::And),
                Blend::Subtract => first_alone(),
                Blend::Or => first_alone().blended(&other.plane(bit), Blend::Or),
                Blend::Xor => {
                    first_alone().blended(&other.plane(bit).blended(&first_cells, Blend::Subtract), Blend::Or)
                }
            }
        };
        (0..self.plane_count().max(other.plane_count())).map(plane).collect()
    }

    /// For planes that together hold exactly this pattern's cells.
    pub(crate) fn with_planes(self, mut planes: Vec<Self>) -> Self {
        while planes.last().is_some_and(Self::is_empty) {
            planes.pop();
        }
        Self { planes: (planes.len() > 1).then(|| planes.into()), ..self }
    }
}

impl FromIterator<(Point, State)> for Pattern {
    /// No cell may come twice.
    fn from_iter<I: IntoIterator<Item = (Point, State)>>(cells: I) -> Self {
        let mut planes: [Vec<Point>; MOST_PLANES] = Default::default();
        for (cell, state) in cells {
            for (bit, plane) in planes.iter_mut().enumerate() {
                if state >> bit & 1 == 1 {
                    plane.push(cell);
                }
            }
        }
        Self::from_planes(planes.into_iter().map(Self::from_iter).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Orientation, Rect};

    fn row(states: &[State]) -> Pattern {
        (0..).map(|x| Point::new(x, 0)).zip(states.iter().copied()).collect()
    }

    #[test]
    fn blends_keep_states_and_the_second_pattern_lies_on_top() {
        let first = row(&[1, 2, 255, 0]);
        let second = row(&[0, 5, 1, 3]);
        assert_eq!(first.blended(&second, Blend::Or), row(&[1, 5, 1, 3]));
        assert_eq!(first.blended(&second, Blend::Xor), row(&[1, 0, 0, 3]));
        assert_eq!(first.blended(&second, Blend::And), row(&[0, 2, 255, 0]));
        assert_eq!(first.blended(&second, Blend::Subtract), Pattern::from_picture("o"));
        assert_eq!(first.flipped_by(&second).flipped_by(&second), first);
        assert_ne!(first, first.occupied());
    }

    #[test]
    fn states_move_turn_and_are_counted_with_their_cells() {
        let cells = row(&[7, 0, 2, 7]);
        let turned = cells.oriented(Orientation::CLOCKWISE).translated(Point::new(100, 33));
        assert_eq!(turned.state_at(Point::new(100, 35)), 2);
        assert_eq!(turned.state_counts(), [(2, 1u8.into()), (7, 2u8.into())]);
        assert_eq!(cells.clipped(Rect::new(Point::ZERO, 3, 1)), row(&[7, 0, 2]));
        assert_eq!(cells.with_states_converted(|state| state % 2), Pattern::from_picture("o..o"));
        assert_eq!(
            cells.sample_states(&Viewport { min: Point::ZERO, scale_log2: 0, width: 4, height: 1 }),
            [7, 0, 2, 7]
        );
    }
}
