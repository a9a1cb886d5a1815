//! Changing the dish's rule or grid. A change that would lose cells is not made, and comes back as a [`Dilemma`].

use petri_engine::{Grid, Population, Snapshot, World};

use super::active_dish::ActiveDish;
use super::questions::{Dilemma, mended};
use crate::dish::{Action, Edit, OpenDish};
use crate::editing::worlds::{self, Overflow};
use crate::protocol::{Answer, Outbox, Topic};
use crate::run::RecordedEdit;
use crate::words::describe_grid;

pub struct WorldChanger<'a> {
    pub active: &'a mut ActiveDish,
    /// The dish to return to from the plane, once the user has had one.
    pub last_dish: &'a mut Option<Grid>,
    pub outbox: &'a mut Outbox,
}

impl WorldChanger<'_> {
    pub fn set(&mut self, world: World) -> Option<Dilemma> {
        if let Err(error) = world.check() {
            self.outbox.warn(Topic::Attempt, format!("That cannot be run: {error}."));
            return None;
        }
        let converted = self.present_in(world);
        let cells = self.active.read(OpenDish::snapshot).pattern.population() - converted.pattern.population();
        if cells == Population::ZERO {
            self.fit_into_grid(&converted)
        } else {
            Some(Dilemma::DroppingStates { world, cells })
        }
    }

    pub fn switch_grid(&mut self) -> Option<Dilemma> {
        let now = self.active.read(OpenDish::snapshot);
        let last_dish = self.last_dish.unwrap_or_else(worlds::first_dish);
        self.set(World { grid: worlds::other_grid(&now, last_dish), ..now.world })
    }

    /// Once the user has agreed to [`Dilemma::DroppingStates`].
    pub fn set_dropping_states(&mut self, world: World) -> Option<Dilemma> {
        let converted = self.present_in(world);
        self.fit_into_grid(&converted)
    }

    /// Once the user has answered [`Dilemma::Shrinking`].
    pub fn shrink(&mut self, overflow: &Overflow, answer: Answer) -> Option<Dilemma> {
        let now = self.present_in(overflow.world());
        if Overflow::new(&now) != *overflow {
            // The cells have changed since the question was put, so it has not been answered.
            return self.set(now.world);
        }
        self.move_to(mended(overflow, answer)?);
        None
    }

    /// A rule or grid that has just been chosen comes along, if that drops no cell and no edit.
    pub fn back_to_start(&mut self) {
        let chosen = self.active.world();
        let dish = self.active.subject().dish;
        let was_just_chosen = matches!(dish.next_undo(), Some(Action::ChangeRule | Action::ChangeGrid));
        let timeline = &dish.player().run().timeline;
        let is_unedited = !timeline.edits().skip(1).any(RecordedEdit::changes_cells);
        let start = timeline.at_or_before(0);
        self.active.go_to(0);
        if start.world == chosen {
            return;
        }
        if was_just_chosen
            && is_unedited
            && let Some(moved) = worlds::moved_whole(&start, chosen)
        {
            self.move_to(moved);
        } else if start.world.rule == chosen.rule {
            let grid = describe_grid(start.world.grid);
            self.outbox.tell(format!("The grid is back to what it was at the start: {grid}."));
        } else {
            self.outbox.tell(format!("The rule is back to what it was at the start: {}.", start.world.rule));
        }
    }

    /// The present cells, converted for a world but perhaps not fitting it.
    fn present_in(&mut self, world: World) -> Snapshot {
        let now = self.active.read(OpenDish::snapshot);
        Snapshot { pattern: worlds::converted(&now.pattern, now.world.rule, world.rule), world, ..now }
    }

    fn fit_into_grid(&mut self, converted: &Snapshot) -> Option<Dilemma> {
        let Some(moved) = converted.moved_to(converted.world) else {
            return Some(Dilemma::Shrinking(Overflow::new(converted)));
        };
        self.move_to(moved);
        None
    }

    fn move_to(&mut self, now: Snapshot) {
        let old_grid = self.active.world().grid;
        let grid = now.world.grid;
        self.active.edit(Edit::World(now), self.outbox);
        if let Some(dish) = [grid, old_grid].into_iter().find(|grid| grid.is_finite()) {
            *self.last_dish = Some(dish);
        }
        if grid != old_grid && grid.is_finite() {
            self.active.show(None, self.outbox);
        }
    }
}
