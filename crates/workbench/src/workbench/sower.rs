//! Putting a fresh colony in the dish: a random one, a typed one, or none.

use petri_engine::{Snapshot, World};
use petri_formats::Notes;

use super::active_dish::ActiveDish;
use crate::dish::Action;
use crate::document::Document;
use crate::editing::{SoupMaker, SoupRecipe, worlds};
use crate::persistence::FileBinding;
use crate::protocol::{Options, Outbox};

pub struct Sower<'a> {
    pub active: &'a mut ActiveDish,
    pub soups: &'a mut SoupMaker,
    pub options: &'a Options,
    pub outbox: &'a mut Outbox,
}

impl Sower<'_> {
    pub fn first_colony(&mut self) {
        let world = World { grid: worlds::first_dish(), ..World::default() };
        self.sow(None, world, self.unseeded_recipe());
        self.active.show(None, self.outbox);
        self.active.go_without_undo(self.options.speed);
    }

    pub fn random(&mut self) {
        let world = self.active.world();
        self.sow(Some(Action::Random), world, self.options.soup_recipe());
        if !world.grid.is_finite() {
            self.active.show(None, self.outbox);
        }
    }

    pub fn regenerate(&mut self) {
        self.sow(Some(Action::Autoregenerate), self.active.world(), self.unseeded_recipe());
    }

    pub fn switch_autoregenerate(&mut self) {
        let is_on = !self.active.autoregenerate().is_on();
        self.active.autoregenerate().switch(is_on);
        if is_on && !self.active.subject().dish.is_random() {
            self.outbox.tell("Autoregenerate replaces only what Random made, so it starts with the next Random.");
        }
    }

    pub fn clear(&mut self) {
        let empty = Document::of(Snapshot { world: self.active.world(), ..Snapshot::default() }, Notes::default());
        self.active.stop();
        self.active.replace(Some(Action::Clear), empty, FileBinding::replaceable(None), self.outbox);
    }

    /// Unlike a file, a typed colony exists nowhere else, so it counts as unsaved work.
    pub fn open_typed(&mut self, text: &str) {
        let world = self.active.world().on_the_plane();
        let start = Snapshot { pattern: petri_formats::read_typed(text), world, generation: 0 };
        let colony = Document::of(start, Notes { name: "Typed colony".into(), ..Notes::default() });
        self.active.load(Some(Action::TypeColony), colony, FileBinding::unsaved(None), self.outbox);
    }

    /// A set seed would only give the same colony again.
    fn unseeded_recipe(&self) -> SoupRecipe {
        SoupRecipe { seed: None, ..self.options.soup_recipe() }
    }

    fn sow(&mut self, action: Option<Action>, world: World, recipe: SoupRecipe) {
        let colony = self.soups.colony(world, recipe, self.active.subject().dish.player().resources());
        self.active.replace(action, colony, FileBinding::replaceable(None), self.outbox);
    }
}
