//! What happens to one cell, and why, in a sentence.

use std::collections::BTreeMap;

use petri_engine::{Family, Neighbourhood, Rule, State};

use super::conditions::{Condition, is_weighted};
use super::is_alive;
use crate::words::{counted, grouped, printable};

/// Under History and Super.
const WALL: State = 6;
const MIDDLE: usize = 4;

/// A cell, with all that bears on it.
pub struct Case {
    /// As it applies to the cells on the screen.
    pub rule: Rule,
    pub neighbourhood: Neighbourhood,
    /// The cell and the eight round it, in reading order.
    pub block: Vec<State>,
    pub count: i32,
    pub next: State,
}

impl Case {
    pub fn sentence(&self) -> String {
        match self.rule.family() {
            Family::Table(_) => self.by_table(),
            Family::Generations { .. } | Family::Wide(_) if self.state() > 1 => self.fading(),
            Family::History | Family::Super => self.by_wall().unwrap_or_else(|| self.by_count()),
            Family::TwoState | Family::Generations { .. } | Family::Wide(_) => self.by_count(),
        }
    }

    fn state(&self) -> State {
        self.block[MIDDLE]
    }

    fn name(&self, state: State) -> String {
        printable(&self.rule.state_name(state))
    }

    fn neighbours(&self) -> impl Iterator<Item = State> {
        let is_neighbour = |place: &usize| self.neighbourhood.mask() >> (8 - place) & 1 == 1;
        (0..self.block.len()).filter(is_neighbour).map(|place| self.block[place])
    }

    fn by_count(&self) -> String {
        let was_alive = is_alive(self.rule, self.state());
        let condition = if was_alive {
            Condition::of_survival(self.rule, self.neighbourhood)
        } else {
            Condition::of_birth(self.rule, self.neighbourhood)
        };
        let cause = if self.rule.wide().is_some_and(is_weighted) {
            format!("Neighbours that weigh {}", grouped(self.count))
        } else if condition.depends_on_arrangement(self.count) {
            format!("{}, arranged like this", counted(self.count, "neighbour"))
        } else {
            counted(self.count, "neighbour")
        };
        let effect = match (was_alive, is_alive(self.rule, self.next)) {
            (false, true) => "born".into(),
            (true, true) => "survives".into(),
            (true, false) => self.death(&condition),
            (false, false) if self.state() == 0 => "stays empty".into(),
            (false, false) if self.state() == self.next => "not born".into(),
            (false, false) => {
                format!("not born, and turns from {} to {}", self.name(self.state()), self.name(self.next))
            }
        };
        format!("{cause}: {effect}")
    }

    fn death(&self, survival: &Condition) -> String {
        let verb = if self.next == 0 || self.rule.has_marks() { "dies" } else { "starts to die" };
        match survival.extent() {
            Some(extent) if self.count < *extent.start() => format!("{verb}, with too few"),
            Some(extent) if self.count > *extent.end() => format!("{verb}, with too many"),
            _ => verb.into(),
        }
    }

    fn fading(&self) -> String {
        let generations_left = self.rule.last_state() - self.state() + 1;
        format!("Dying: gone in {}, whatever its neighbours", counted(generations_left, "generation"))
    }

    /// `None` if no wall has a say.
    fn by_wall(&self) -> Option<String> {
        if self.state() == WALL {
            return Some("A wall: never changes".into());
        }
        let is_beside_wall = self.neighbours().any(|state| state == WALL);
        if is_beside_wall && is_alive(self.rule, self.state()) && !is_alive(self.rule, self.next) {
            Some("Beside a wall: dies".into())
        } else if is_beside_wall && self.state() != 0 && self.next == 0 {
            Some("Beside a wall: is wiped out".into())
        } else {
            None
        }
    }

    fn by_table(&self) -> String {
        let mut counts = BTreeMap::new();
        for state in self.neighbours().filter(|&state| state != 0) {
            *counts.entry(state).or_insert(0) += 1;
        }
        let listed: Vec<_> =
            counts.into_iter().map(|(state, count)| format!("{count} × {}", self.name(state))).collect();
        let cause = if listed.is_empty() { "No neighbours".into() } else { format!("Beside {}", listed.join(", ")) };
        if self.next == self.state() {
            format!("{cause}: stays {}", self.name(self.state()))
        } else {
            format!("{cause}: {} becomes {}", self.name(self.state()), self.name(self.next))
        }
    }
}
