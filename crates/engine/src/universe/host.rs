//! Where a universe's cells are, and how they get from one stepper to another, a budget at a time.
//!
//! ```text
//! Idle ─────> Assigned ──┐
//!                        ├─> Filling ─> Running
//! Running ─> Exporting ──┘
//! ```
//!
//! A move that is refused goes back to `Running` if the old stepper is still there, and otherwise to `Idle`.

use crate::resumable::{Budget, Paused};
use crate::stepper::{Conditions, Filling, Standby, Stepper, StepperFactory};
use crate::{Generation, Pattern, StepError, StepperKind};

type Factory = &'static dyn StepperFactory;

enum Phase {
    Idle(Pattern),
    Assigned { pattern: Pattern, to: Factory },
    Filling { pattern: Pattern, filling: Filling },
    Running(Box<dyn Stepper>),
    Exporting { from: Box<dyn Stepper>, to: Factory },
}

/// What to ask about the cells.
pub enum Place<'a> {
    Pattern(&'a Pattern),
    Stepper(&'a mut (dyn Stepper + 'static)),
}

/// Why a move is not finished.
#[derive(Debug, PartialEq)]
pub enum MoveHalt {
    Paused,
    /// The new stepper cannot take the cells, so the move is given up.
    Refused(StepError),
}

impl From<Paused> for MoveHalt {
    fn from(_: Paused) -> Self {
        Self::Paused
    }
}

pub struct Host {
    phase: Phase,
    standby: Option<Box<dyn Standby>>,
}

impl Host {
    pub fn new(pattern: Pattern) -> Self {
        Self { phase: Phase::Idle(pattern), standby: None }
    }

    /// Takes over what the steppers of another host, under the same conditions, have learnt.
    pub fn inherit(&mut self, mut old: Self) {
        old.retire_stepper();
        self.standby = old.standby;
    }

    /// The stepper that has the cells.
    pub fn stepper(&self) -> Option<&dyn Stepper> {
        match &self.phase {
            Phase::Idle(_) | Phase::Assigned { .. } | Phase::Filling { .. } => None,
            Phase::Running(stepper) | Phase::Exporting { from: stepper, .. } => Some(stepper.as_ref()),
        }
    }

    pub fn place(&mut self) -> Place<'_> {
        match &mut self.phase {
            Phase::Idle(pattern) | Phase::Assigned { pattern, .. } | Phase::Filling { pattern, .. } => {
                Place::Pattern(pattern)
            }
            Phase::Running(stepper) | Phase::Exporting { from: stepper, .. } => Place::Stepper(stepper.as_mut()),
        }
    }

    pub fn is_moving(&self) -> bool {
        !matches!(self.phase, Phase::Idle(_) | Phase::Running(_))
    }

    pub fn start_move(&mut self, to: Factory) {
        self.phase = match self.take_phase() {
            Phase::Idle(pattern) | Phase::Assigned { pattern, .. } | Phase::Filling { pattern, .. } => {
                Phase::Assigned { pattern, to }
            }
            Phase::Running(from) | Phase::Exporting { from, .. } => Phase::Exporting { from, to },
        };
    }

    /// Works on the move that was started, and names the stepper once it is running.
    pub fn continue_move(
        &mut self,
        generation: Generation,
        conditions: &Conditions,
        budget: &mut Budget,
    ) -> Result<StepperKind, MoveHalt> {
        loop {
            let outcome = match &mut self.phase {
                Phase::Idle(_) => unreachable!("a move was started"),
                Phase::Assigned { pattern, to } => {
                    let pattern = pattern.clone();
                    let to = *to;
                    self.start_filling(to, pattern, generation, conditions)
                }
                Phase::Exporting { from, to } => {
                    let pattern = from.export(budget)?;
                    let to = *to;
                    self.start_filling(to, pattern, generation, conditions)
                }
                Phase::Filling { filling, .. } => {
                    let filled = filling.resume(budget)?;
                    filled.map(Phase::Running)
                }
                Phase::Running(stepper) => return Ok(stepper.kind()),
            };
            match outcome {
                Ok(next) => self.phase = next,
                Err(error) => {
                    self.give_up_move();
                    return Err(MoveHalt::Refused(error));
                }
            }
        }
    }

    fn start_filling(
        &mut self,
        to: Factory,
        pattern: Pattern,
        generation: Generation,
        conditions: &Conditions,
    ) -> Result<Phase, StepError> {
        let memory_bytes = conditions.memory_bytes;
        if to.estimate(&pattern, conditions).is_some_and(|estimate| estimate.bytes > memory_bytes as u64) {
            return Err(StepError::OutOfMemory);
        }
        self.retire_stepper();
        if let Some(standby) = self.standby.take_if(|standby| standby.kind() == to.kind()) {
            return Ok(Phase::Filling { filling: standby.refill(pattern.clone()), pattern });
        }
        // The new stepper may take what the standby leaves, which may keep no more than a quarter.
        if self.standby_bytes() > memory_bytes / 4 {
            self.standby = None;
        }
        let conditions = Conditions { memory_bytes: memory_bytes - self.standby_bytes(), ..conditions.clone() };
        Ok(Phase::Filling { filling: to.fill(pattern.clone(), generation, conditions), pattern })
    }

    fn give_up_move(&mut self) {
        self.phase = match self.take_phase() {
            Phase::Idle(pattern) | Phase::Assigned { pattern, .. } | Phase::Filling { pattern, .. } => {
                Phase::Idle(pattern)
            }
            Phase::Running(stepper) | Phase::Exporting { from: stepper, .. } => Phase::Running(stepper),
        };
    }

    /// Drops the cells, and keeps what their stepper has learnt.
    fn retire_stepper(&mut self) {
        if let Phase::Running(stepper) | Phase::Exporting { from: stepper, .. } = self.take_phase()
            && let Some(standby) = stepper.into_standby()
        {
            self.standby = Some(standby);
        }
    }

    fn standby_bytes(&self) -> usize {
        self.standby.as_ref().map_or(0, |standby| standby.bytes())
    }

    fn take_phase(&mut self) -> Phase {
        std::mem::replace(&mut self.phase, Phase::Idle(Pattern::default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hashlife::HashLifeFactory;
    use crate::stepper::{Counting, StepRequest};
    use crate::tiles::TilesFactory;
    use crate::{COORDINATE_LIMIT, Point, Rect, Soup, Work};

    fn soup() -> Pattern {
        Soup::new(1).fill(Rect::new(Point::ZERO, 300, 300))
    }

    fn move_to(host: &mut Host, to: Factory, memory_bytes: usize) -> Result<StepperKind, MoveHalt> {
        host.start_move(to);
        host.continue_move(0, &Conditions::of_life(memory_bytes), &mut Budget::of(Work::MAX))
    }

    fn cells(host: &mut Host) -> Pattern {
        match host.place() {
            Place::Pattern(pattern) => pattern.clone(),
            Place::Stepper(stepper) => Budget::unlimited(|budget| stepper.export(budget)),
        }
    }

    #[test]
    fn the_cells_can_be_read_in_the_middle_of_a_move() {
        let mut host = Host::new(soup());
        host.start_move(&TilesFactory);
        let outcome = host.continue_move(0, &Conditions::of_life(1 << 24), &mut Budget::of(1));
        assert_eq!(outcome, Err(MoveHalt::Paused));
        assert!(host.is_moving());
        assert_eq!(cells(&mut host), soup());
    }

    #[test]
    fn a_move_that_cannot_fit_leaves_the_old_stepper_running() {
        let mut host = Host::new(soup());
        assert_eq!(move_to(&mut host, &HashLifeFactory, 50_000), Ok(StepperKind::HashLife));
        assert_eq!(move_to(&mut host, &TilesFactory, 50_000), Err(MoveHalt::Refused(StepError::OutOfMemory)));
        assert!(!host.is_moving());
        assert_eq!(host.stepper().map(Stepper::kind), Some(StepperKind::HashLife));
    }

    #[test]
    fn a_filling_that_fails_loses_no_cells() {
        let at_the_limit = Pattern::from_iter([Point::diagonal(COORDINATE_LIMIT)]);
        let mut host = Host::new(at_the_limit.clone());
        assert_eq!(move_to(&mut host, &TilesFactory, 1 << 24), Err(MoveHalt::Refused(StepError::CoordinateLimit)));
        assert!(!host.is_moving());
        assert_eq!(cells(&mut host), at_the_limit);
    }

    #[test]
    fn a_new_host_starts_with_what_the_old_one_learnt() {
        let work_of_a_leap = |host: &mut Host| {
            move_to(host, &HashLifeFactory, 1 << 26).unwrap();
            let Place::Stepper(stepper) = host.place() else { panic!("the move is over") };
            let request = StepRequest { generations: 256, budget: Work::MAX, threads: 1, counting: Counting::Nothing };
            let mut work = 0;
            loop {
                let stride = stepper.step(request, &mut Vec::new()).unwrap();
                work += stride.work;
                if stride.generations > 0 {
                    return work;
                }
            }
        };
        let mut old = Host::new(soup());
        let cold = work_of_a_leap(&mut old);
        let mut new = Host::new(soup());
        new.inherit(old);
        assert!(work_of_a_leap(&mut new) < cold / 10);
    }
}
