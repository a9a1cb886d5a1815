//! Runs shapes alone to see whether they repeat, and remembers what came of it.

use petri_engine::{Point, Rect, Snapshot, Work};

use crate::cache::Cache;
use crate::effort::{self, Patience};
use crate::halt::Halt;
use crate::islands::{Island, Shape};
use crate::motion::Motion;
use crate::paths::Lane;
use crate::recurrence::find_motion;
use crate::simulator::Simulator;

/// An envelope is measured on at most this many phases.
const MOST_PHASES_MEASURED: u64 = 256;

/// Cells that repeat when left alone. They may be several objects of a census that lie close together.
#[derive(Clone)]
pub struct Object {
    pub island: Island,
    pub motion: Motion,
    /// A box that holds every phase, if it glides along at the object's speed.
    pub envelope: Rect,
}

impl Object {
    pub fn translate(&mut self, offset: Point) {
        self.island.bounds = self.island.bounds.translated(offset);
        self.envelope = self.envelope.translated(offset);
    }

    /// Where it goes, as seen from something that moves with `observer`.
    pub fn lane_seen_from(&self, observer: Motion) -> Lane {
        Lane { start: self.envelope, heading: self.motion.relative_to(observer) }
    }

    pub fn may_meet(&self, other: &Self, interaction_range: i128) -> bool {
        self.lane_seen_from(other.motion).runs_into(other.envelope, interaction_range)
    }
}

/// What running a shape alone showed. It depends on nothing but the shape and the longest period tried.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trial {
    /// The envelope is measured from the shape's corner.
    Repeats { motion: Motion, envelope: Rect },
    /// With the work that it took the first time, so that remembering changes no outcome.
    NoRepeat { work: Work },
}

impl Trial {
    /// The object that an island with the shape that was tried is, if it is one.
    pub fn object(self, island: &Island) -> Option<Object> {
        let Self::Repeats { motion, envelope } = self else { return None };
        Some(Object { island: island.clone(), motion, envelope: envelope.translated(island.corner()) })
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Question {
    shape: Shape,
    longest_period: u64,
}

/// A trial that ran to its end.
#[derive(Clone, Copy)]
struct Answer {
    trial: Trial,
    work: Work,
}

pub struct Trials {
    known: Cache<Question, Answer>,
}

impl Trials {
    pub fn new(most_bytes: usize) -> Self {
        Self { known: Cache::new(most_bytes) }
    }

    /// A trial is charged alike whether it is run or remembered. One that finds an object must be affordable, but
    /// is then free: ash is the same few objects thousands of times.
    pub fn try_alone(&mut self, simulator: &mut Simulator, shape: &Shape, longest_period: u64) -> Result<Trial, Halt> {
        let question = Question { shape: shape.clone(), longest_period };
        let answer = if let Some(&answer) = self.known.get(&question) {
            simulator.meter().charge(answer.work)?;
            answer
        } else {
            let answer = run_trial(simulator, shape, longest_period)?;
            self.known.insert(question, answer, shape.heap_bytes());
            answer
        };
        if let Trial::Repeats { .. } = answer.trial {
            simulator.meter().refund(answer.work);
        }
        Ok(answer.trial)
    }
}

fn run_trial(simulator: &mut Simulator, shape: &Shape, longest_period: u64) -> Result<Answer, Halt> {
    let work_before = simulator.work();
    simulator.spend(effort::LISTING_PER_CELL * shape.cell_count())?;
    let start = simulator.alone(shape.pattern());
    let trial = match find_motion(
        simulator,
        &start,
        Patience::for_trial(longest_period, shape.cell_count()).under(simulator.rule()),
    )? {
        Some(motion) => Trial::Repeats { motion, envelope: envelope(simulator, &start, motion)? },
        None => Trial::NoRepeat { work: simulator.work() - work_before },
    };
    Ok(Answer { trial, work: simulator.work() - work_before })
}

/// A long period is sampled: between samples no cell outruns light, and the envelope is no faster.
fn envelope(simulator: &mut Simulator, start: &Snapshot, motion: Motion) -> Result<Rect, Halt> {
    const NEVER_EMPTY: &str = "a shape that comes back has cells in every phase";
    let stride = motion.period.div_ceil(MOST_PHASES_MEASURED);
    let mut universe = simulator.universe(start);
    let mut envelope = start.pattern.bounds().expect(NEVER_EMPTY);
    for generation in (stride..motion.period).step_by(stride as usize) {
        let bounds = simulator.pattern_at(&mut universe, generation.into())?.bounds().expect(NEVER_EMPTY);
        // The envelope has glided a fraction of the shift, which is rounded outwards.
        let backwards = Motion { shift: -motion.shift, ..motion };
        let min = bounds.min + backwards.glide(generation);
        let end = bounds.end - motion.glide(generation);
        envelope = envelope.union(Rect { min, end });
    }
    Ok(envelope.expanded(2 * simulator.range() * i128::from(stride - 1)))
}

#[cfg(test)]
mod tests {
    use petri_engine::Pattern;

    use super::*;

    fn shape(picture: &str) -> Shape {
        Island::of(Pattern::from_picture(picture).cells().into_iter()).unwrap().shape
    }

    #[test]
    fn a_halt_is_not_remembered() {
        let blinker = shape("ooo");
        let mut trials = Trials::new(1 << 20);
        assert_eq!(trials.try_alone(&mut Simulator::cancelled(), &blinker, 64), Err(Halt::Cancelled));
        assert_eq!(trials.try_alone(&mut Simulator::with_memory(0), &blinker, 64), Err(Halt::OutOfMemory));
        let repeats = Trial::Repeats { motion: Motion::in_place(2), envelope: Rect::new(Point::new(0, -1), 3, 3) };
        assert_eq!(trials.try_alone(&mut Simulator::roomy(), &blinker, 64), Ok(repeats));
    }

    #[test]
    fn a_second_trial_is_free_and_says_the_same() {
        let genesis_particle = shape(".oo oo. .o.");
        let mut trials = Trials::new(1 << 20);
        let first = trials.try_alone(&mut Simulator::roomy(), &genesis_particle, 64);
        assert!(matches!(first, Ok(Trial::NoRepeat { .. })));
        let mut simulator = Simulator::roomy();
        assert_eq!(trials.try_alone(&mut simulator, &genesis_particle, 64), first);
        assert_eq!(simulator.work(), 0);
    }

    #[test]
    fn a_remembered_trial_meets_the_work_limit_where_a_fresh_one_does() {
        for picture in ["ooo", ".oo oo. .o."] {
            let try_within = |trials: &mut Trials, limit| {
                let mut simulator = Simulator::roomy();
                simulator.meter().set_limit(limit);
                trials.try_alone(&mut simulator, &shape(picture), 64).map(|_| simulator.work())
            };
            let mut trials = Trials::new(1 << 20);
            let work = try_within(&mut trials, Work::MAX).unwrap();
            assert_eq!(try_within(&mut trials, work), Ok(0));
            assert_eq!(try_within(&mut trials, work - 1), Err(Halt::WorkLimit));
            assert_eq!(try_within(&mut Trials::new(0), work - 1), Err(Halt::WorkLimit));
        }
    }
}
