//! What the pointer is in the middle of.

use petri_analysis::Seams;
use petri_analysis::placement::ShownShips;
use petri_engine::{Orientation, Pattern, Point, Rect, Rule, Snapshot};

use super::selected::Direction;
use super::stroke::{Line, Stroke};
use super::turning::turned_with_area;
use super::{Brush, Refusal, Stamp, StampMode, check_room, selected};
use crate::dish::{Action, Edit, OpenDish, Parts};
use crate::jobs::PlacementScene;

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// The last thing done was to nudge the selection.
    Nudging,
    Stroke(Stroke),
    /// A straight line, which is drawn when it is let go.
    Line(Line),
    Stamp(Stamp),
    /// The selection is being dragged. Its area and cells have their origin at the pointer.
    Floating(Parts),
}

#[derive(Default)]
pub struct Gesture {
    state: State,
    /// A placement that is being looked at, shown in place of the stamp or the selected cells.
    posed: Option<Pattern>,
    stamps_taken_up: u64,
}

/// What follows the pointer, with the origin there.
pub enum Held<'a> {
    Stamp(&'a Stamp),
    Selection(&'a Parts),
}

impl Held<'_> {
    pub fn cells_under(&self, rule: Rule) -> Pattern {
        match self {
            Self::Stamp(stamp) => stamp.cells_under(rule),
            Self::Selection(parts) => parts.selected.clone(),
        }
    }

    pub fn area(&self) -> Option<Rect> {
        match self {
            Self::Stamp(stamp) => stamp.bounds(),
            Self::Selection(parts) => Some(parts.area),
        }
    }

    /// The dish's cells if this were put down at a cell. A stamp's mode does not apply to a selection.
    pub fn landed(&self, at: Point, mode: StampMode, now: &Snapshot) -> Pattern {
        match self {
            Self::Stamp(stamp) => stamp.stamped(at, mode, now),
            Self::Selection(parts) => parts.moved(at).joined(now.world),
        }
    }
}

impl Gesture {
    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle | State::Nudging)
    }

    pub fn held(&self) -> Option<Held<'_>> {
        match &self.state {
            State::Stamp(stamp) => Some(Held::Stamp(stamp)),
            State::Floating(parts) => Some(Held::Selection(parts)),
            State::Idle | State::Nudging | State::Stroke(_) | State::Line(_) => None,
        }
    }

    /// Ends a stroke or a drag, which cannot outlast the cells that it began on. A stamp stays in hand.
    pub fn interrupt(&mut self) {
        self.posed = None;
        if !matches!(self.state, State::Stamp(_)) {
            self.end();
        }
    }

    pub fn end(&mut self) {
        self.state = State::Idle;
        self.posed = None;
    }

    pub fn posed(&self) -> Option<&Pattern> {
        self.posed.as_ref()
    }

    pub fn pose(&mut self, cells: Option<Pattern>) {
        self.posed = cells;
    }

    /// The stamp as it is held over a cell, or else the selected cells, apart from the rest of the dish.
    pub fn placement_scene(&mut self, aim: Point, dish: &mut OpenDish) -> Result<PlacementScene, Refusal> {
        self.interrupt();
        let now = dish.snapshot();
        if let State::Stamp(stamp) = &self.state {
            let part = stamp.cells_under(now.world.rule).translated(aim);
            return Ok(PlacementScene { name: stamp.name().into(), part, shown_ships: ShownShips::Drop, rest: now });
        }
        let Parts { selected, under, .. } = selected::parts(dish)?;
        if selected.is_empty() {
            return Err(Refusal::NoLiveCells);
        }
        Ok(PlacementScene {
            name: "Selection".into(),
            part: selected,
            shown_ships: ShownShips::Keep,
            rest: now.with_pattern(under),
        })
    }

    /// Puts down a placement of the stamp, which stays in hand, or else of the selected cells.
    pub fn place_posed(&mut self, cells: Pattern, dish: &mut OpenDish) -> Result<Edit, Refusal> {
        self.interrupt();
        let now = dish.snapshot();
        let area = cells.bounds().ok_or(Refusal::NoLiveCells)?;
        if let State::Stamp(stamp) = &self.state {
            check_room(now.world.grid, &cells)?;
            let pattern = Parts { area, selected: cells, under: now.pattern }.joined(now.world);
            return Ok(Edit::Cells { action: Some(Action::Stamp(stamp.name().into())), pattern, selection: None });
        }
        let under = selected::parts(dish)?.under;
        selected::float(Action::Move, Parts { area, selected: cells, under }, &now)
    }

    pub fn start_stroke(
        &mut self,
        at: Point,
        brush: Brush,
        is_running: bool,
        dish: &mut OpenDish,
    ) -> Result<Option<Edit>, Refusal> {
        if self.held().is_some() {
            return Ok(None);
        }
        let mut stroke = Stroke::new(at, brush, is_running, dish);
        let edit = stroke.reach(at, dish)?;
        self.state = State::Stroke(stroke);
        Ok(edit)
    }

    pub fn start_line(&mut self, at: Point, brush: Brush) {
        if self.held().is_none() {
            self.state = State::Line(Line::new(at, brush));
        }
    }

    /// The cells of the straight line that is being drawn.
    pub fn line(&self) -> Option<Pattern> {
        if let State::Line(line) = &self.state { Some(line.cells()) } else { None }
    }

    pub fn continue_stroke(&mut self, to: Point, dish: &mut OpenDish) -> Result<Option<Edit>, Refusal> {
        match &mut self.state {
            State::Stroke(stroke) if !stroke.is_at(to) => stroke.reach(to, dish).inspect_err(|_| self.end()),
            State::Line(line) => line.reach(to).map(|()| None),
            _ => Ok(None),
        }
    }

    pub fn end_stroke(&mut self, dish: &mut OpenDish) -> Option<Edit> {
        match std::mem::take(&mut self.state) {
            State::Stroke(stroke) => stroke.release(dish),
            State::Line(line) => line.draw(dish),
            other => {
                self.state = other;
                None
            }
        }
    }

    pub fn take_up(&mut self, stamp: Stamp) {
        self.state = State::Stamp(stamp);
        self.stamps_taken_up += 1;
    }

    pub fn stamps_taken_up(&self) -> u64 {
        self.stamps_taken_up
    }

    /// Picks the selection up by a cell.
    pub fn lift(&mut self, cell: Point, dish: &mut OpenDish) -> Result<(), Refusal> {
        let parts = selected::parts(dish)?;
        let grip = Seams::of(dish.player().world().grid).copy_within(cell, parts.area).unwrap_or(cell);
        self.state = State::Floating(parts.moved(-grip));
        Ok(())
    }

    /// Puts what is held down at a cell. A stamp stays in hand.
    pub fn place(&mut self, at: Point, mode: StampMode, dish: &mut OpenDish) -> Result<Option<Edit>, Refusal> {
        let now = dish.snapshot();
        match &self.state {
            State::Stamp(stamp) => stamp.place(at, mode, &now),
            State::Floating(parts) => {
                let landed = parts.moved(at).near(now.world.grid);
                self.end();
                Ok(Some(match selected::float(Action::Move, landed, &now)? {
                    Edit::Cells { pattern, selection, .. } if pattern == now.pattern => Edit::Select(selection),
                    edit => edit,
                }))
            }
            State::Idle | State::Nudging | State::Stroke(_) | State::Line(_) => Ok(None),
        }
    }

    /// Turns what is held, or else the selection where it lies.
    pub fn turn(&mut self, orientation: Orientation, dish: &mut OpenDish) -> Result<Option<Edit>, Refusal> {
        let rule = dish.player().world().rule;
        match &mut self.state {
            State::Stamp(stamp) => stamp.turn(orientation, rule)?,
            State::Floating(parts) => {
                (parts.area, parts.selected) = turned_with_area(parts.area, &parts.selected, orientation, rule)?;
            }
            State::Idle | State::Nudging | State::Stroke(_) | State::Line(_) => {
                self.end();
                return selected::turn(orientation, dish).map(Some);
            }
        }
        Ok(None)
    }

    /// Steps what is held by a generation, or else the selection where it lies.
    pub fn step(&mut self, direction: Direction, dish: &mut OpenDish) -> Result<Option<Edit>, Refusal> {
        let player = dish.player();
        let settings = player.resources().stepping();
        match &mut self.state {
            State::Stamp(stamp) => stamp.step(direction, player.world(), settings)?,
            State::Floating(parts) => {
                let world = player.world().on_the_plane();
                let alone = Snapshot { pattern: parts.selected.clone(), world, generation: player.generation() };
                *parts = parts.with_selected(direction.step(alone, settings)?);
            }
            State::Idle | State::Nudging | State::Stroke(_) | State::Line(_) => {
                self.end();
                return selected::step(direction, dish).map(Some);
            }
        }
        Ok(None)
    }

    /// Moves the selection where it lies. Nudges in a row are one step of Undo.
    pub fn nudge(&mut self, offset: Point, dish: &mut OpenDish) -> Result<Option<Edit>, Refusal> {
        if !self.is_idle() {
            return Ok(None);
        }
        Ok(Some(match selected::nudge(offset, dish)? {
            Edit::Cells { pattern, selection, .. } if pattern == dish.snapshot().pattern => Edit::Select(selection),
            Edit::Cells { pattern, selection, .. } if matches!(self.state, State::Nudging) => {
                Edit::Cells { action: None, pattern, selection }
            }
            edit => {
                self.state = State::Nudging;
                edit
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dish::Resources;

    fn dish_with(picture: &str) -> OpenDish {
        let mut dish = OpenDish::new(Resources { memory_bytes: 100_000_000, threads: 1, discard: drop });
        dish.apply(Edit::Cells { action: None, pattern: Pattern::from_picture(picture), selection: None });
        dish
    }

    fn drag(gesture: &mut Gesture, dish: &mut OpenDish, from: Point, to: Point) {
        gesture.lift(from, dish).unwrap();
        let edit = gesture.place(to, StampMode::Xor, dish).unwrap().unwrap();
        dish.apply(edit);
    }

    #[test]
    fn a_selection_dragged_over_other_cells_and_on_leaves_them_as_they_were() {
        let mut dish = dish_with("oo..o");
        let mut gesture = Gesture::default();
        dish.apply(selected::select_area(Rect::new(Point::ZERO, 2, 1), &dish));

        drag(&mut gesture, &mut dish, Point::ZERO, Point::new(4, 0));
        assert_eq!(dish.snapshot().pattern, Pattern::from_picture("....oo"));
        drag(&mut gesture, &mut dish, Point::new(4, 0), Point::new(7, 0));
        assert_eq!(dish.snapshot().pattern, Pattern::from_picture("....o..oo"));
        assert!(gesture.is_idle());
    }

    #[test]
    fn an_interrupted_stroke_draws_no_more() {
        let mut dish = dish_with("");
        let mut gesture = Gesture::default();
        assert!(gesture.start_stroke(Point::ZERO, Brush::Draw(1), false, &mut dish).unwrap().is_some());
        gesture.interrupt();
        assert!(gesture.continue_stroke(Point::new(5, 0), &mut dish).unwrap().is_none());
    }
}
