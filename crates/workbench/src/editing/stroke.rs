//! Drawing and erasing. A stroke is one step of Undo, made when it first changes a cell.

use petri_engine::{Blend, Pattern, Point, State};
use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::dish::{Action, Edit, OpenDish, Selection};

/// The longest line that one movement of the pointer draws.
const LONGEST_LINE: i128 = 200_000;
/// A straight line that strays by no more than one cell in this many is straightened.
const CELLS_PER_CELL_OF_SLACK: i128 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Brush {
    /// In this state, or the rule's last if that is lower.
    Draw(State),
    Erase,
}

pub struct Stroke {
    last: Point,
    brush: Brush,
    /// On a stopped dish, a plain click on a cell that is in the brush's state takes it away.
    erases_on_release: bool,
    has_changed_cells: bool,
}

impl Stroke {
    pub fn new(at: Point, brush: Brush, is_running: bool, dish: &mut OpenDish) -> Self {
        let now = dish.snapshot();
        let brush = match brush {
            Brush::Draw(state) => Brush::Draw(state.clamp(1, now.world.rule.last_state())),
            Brush::Erase => Brush::Erase,
        };
        let erases_on_release = !is_running && brush == Brush::Draw(now.pattern.state_at(at));
        Self { last: at, brush, erases_on_release, has_changed_cells: false }
    }

    /// Paints from the last cell to this one.
    pub fn reach(&mut self, cell: Point, dish: &mut OpenDish) -> Result<Option<Edit>, Refusal> {
        check_length(cell - self.last)?;
        let cells = line(self.last, cell);
        self.erases_on_release &= cell == self.last;
        self.last = cell;
        Ok(self.paint(&cells, dish))
    }

    pub fn is_at(&self, cell: Point) -> bool {
        self.last == cell
    }

    pub fn release(mut self, dish: &mut OpenDish) -> Option<Edit> {
        if !self.erases_on_release {
            return None;
        }
        self.brush = Brush::Erase;
        self.paint(&line(self.last, self.last), dish)
    }

    fn paint(&mut self, cells: &Pattern, dish: &mut OpenDish) -> Option<Edit> {
        let now = dish.snapshot();
        let cells = cells.clipped(now.world.grid.rect());
        let (pattern, action) = match self.brush {
            Brush::Draw(state) => (now.pattern.blended(&cells.painted(state), Blend::Or), Action::Draw),
            Brush::Erase => (now.pattern.blended(&cells, Blend::Subtract), Action::Erase),
        };
        if pattern == now.pattern {
            return None;
        }
        let action = (!self.has_changed_cells).then_some(action);
        self.has_changed_cells = true;
        Some(Edit::Cells { action, pattern, selection: dish.selection().map(Selection::put_down) })
    }
}

pub struct Line {
    from: Point,
    to: Point,
    brush: Brush,
}

impl Line {
    pub fn new(at: Point, brush: Brush) -> Self {
        Self { from: at, to: at, brush }
    }

    /// A line that is nearly level, upright or diagonal is made exactly so.
    pub fn reach(&mut self, cell: Point) -> Result<(), Refusal> {
        let Point { x, y } = cell - self.from;
        check_length(Point::new(x, y))?;
        let length = x.abs().max(y.abs());
        let slack = length / CELLS_PER_CELL_OF_SLACK;
        let straightened = |distance: i128| match distance.abs() {
            short if short <= slack => 0,
            long if long >= length - slack => length * distance.signum(),
            _ => distance,
        };
        self.to = self.from + Point::new(straightened(x), straightened(y));
        Ok(())
    }

    pub fn cells(&self) -> Pattern {
        line(self.from, self.to)
    }

    pub fn draw(self, dish: &mut OpenDish) -> Option<Edit> {
        Stroke::new(self.from, self.brush, false, dish).paint(&self.cells(), dish)
    }
}

fn check_length(Point { x, y }: Point) -> Result<(), Refusal> {
    if x.abs().max(y.abs()) > LONGEST_LINE { Err(Refusal::StrokeTooLong) } else { Ok(()) }
}

/// The cells from one to another, each touching the next.
fn line(from: Point, to: Point) -> Pattern {
    let Point { x, y } = to - from;
    let steps = x.abs().max(y.abs()).max(1);
    let share = |distance: i128, step: i128| (2 * distance * step + steps).div_euclid(2 * steps);
    let cells: Pattern = (0..=steps).map(|step| Point::new(share(x, step), share(y, step))).collect();
    cells.translated(from)
}
