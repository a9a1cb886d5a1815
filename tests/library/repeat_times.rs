//! Sends gliders into each eater and reflector, along every lane, to see how closely they may follow each other.

use std::iter;

use petri_engine::{Blend, Orientation, Pattern, Point, Snapshot, Universe};
use petri_workbench::library::Shape;

use crate::{built_in, first_return, snapshot_of};

const GLIDER_PERIOD: u64 = 4;
/// A multiple of every device's period. By then a glider that it came with has left it.
const CLEARING_TIME: u64 = 1200;
/// No device takes longer to be whole again, from when a glider reaches it.
const LONGEST_REACTION: u64 = 360;
/// Between a device and the first glider, in cells.
const RUN_UP: i128 = 6;
const GLIDERS_IN_A_STREAM: u64 = 3;

fn after(generations: u64, cells: &Pattern) -> Pattern {
    let mut universe = Universe::new(Snapshot::of(cells.clone()));
    universe.advance(generations.into()).unwrap();
    universe.pattern()
}

fn union(patterns: impl IntoIterator<Item = Pattern>) -> Pattern {
    patterns.into_iter().fold(Pattern::default(), |all, pattern| all.blended(&pattern, Blend::Or))
}

/// A device, and a way for a glider to come at it from the north-west.
struct Approach {
    device: Pattern,
    glider: Pattern,
    /// By then the glider has come and gone, and the device is in its first phase.
    duration: u64,
}

impl Approach {
    /// The glider that is in the same place so many generations later.
    fn glider_delayed_by(&self, generations: u64) -> Pattern {
        let cells_back = generations.div_ceil(GLIDER_PERIOD);
        after(cells_back * GLIDER_PERIOD - generations, &self.glider)
            .translated(Point::diagonal(-i128::from(cells_back)))
    }

    /// What is left beside the device. `None` if that is harmed.
    fn output(&self) -> Option<Pattern> {
        let end = after(self.duration, &self.device.blended(&self.glider, Blend::Or));
        (end.blended(&self.device, Blend::And) == self.device).then(|| end.blended(&self.device, Blend::Xor))
    }

    fn eats(&self) -> bool {
        self.output().is_some_and(|output| output.is_empty())
    }

    fn reflects(&self) -> bool {
        let glider = self.output().filter(|output| output.cell_count() == self.glider.cell_count());
        let motion = glider.and_then(|glider| first_return(&Snapshot::of(glider)));
        motion.is_some_and(|motion| motion.travels() && motion.shift != Point::diagonal(1))
    }

    /// Whether each glider of a stream fares as it would alone.
    fn takes_a_stream(&self, spacing: u64) -> bool {
        let gliders = (0..GLIDERS_IN_A_STREAM).map(|index| self.glider_delayed_by(index * spacing));
        let end = |gliders: Pattern| {
            after(self.duration + GLIDERS_IN_A_STREAM * spacing, &self.device.blended(&gliders, Blend::Or))
        };
        let stream = union(gliders.clone());
        // Gliders that destroy each other have not been eaten.
        let holds_together = after(GLIDER_PERIOD, &stream) == stream.translated(Point::diagonal(1));
        holds_together && end(stream) == union(gliders.map(end))
    }

    /// It works at this spacing and all larger ones, and fails at the next smaller. A glider that is more than the
    /// approach's duration behind another finds the device as the first did, so no larger spacing need be tried.
    /// `None` if a reflected glider is always in the way of the next.
    fn repeat_time(&self, period: u64) -> Option<u64> {
        let spacings = (1..=self.duration / period).rev().map(|periods| periods * period);
        spacings.take_while(|&spacing| self.takes_a_stream(spacing)).last()
    }
}

/// Without the gliders that it comes with.
fn device_of(shape: &Shape) -> Pattern {
    let cells = snapshot_of(shape).pattern;
    after(CLEARING_TIME, &cells).clipped(cells.bounds().unwrap().expanded(RUN_UP)).centred()
}

/// From each side, along each lane that comes near, and at each phase of the device.
fn approaches(device: &Pattern, period: u64) -> Vec<Approach> {
    let bounds = device.bounds().unwrap();
    let reach = bounds.width().max(bounds.height()) / 2 + RUN_UP;
    let crossing_time = 2 * GLIDER_PERIOD * u64::try_from(reach).unwrap();
    let duration = (crossing_time + LONGEST_REACTION).next_multiple_of(period);
    let turns = iter::successors(Some(device.clone()), |device| Some(device.oriented(Orientation::CLOCKWISE))).take(4);
    let mut approaches = Vec::new();
    for device in turns.flat_map(|device| (0..period).map(move |phase| after(phase, &device))) {
        for lane in -2 * reach..=2 * reach {
            let glider = Pattern::from_picture(".o. ..o ooo").translated(Point::new(lane - reach, -reach));
            approaches.push(Approach { device: device.clone(), glider, duration });
        }
    }
    approaches
}

/// On its best lane. `None` if it neither eats nor reflects as its category says.
fn repeat_time_of(shape: &Shape) -> Option<u64> {
    let works = match shape.category.as_str() {
        "Eaters" => Approach::eats,
        "Reflectors" => Approach::reflects,
        _ => return None,
    };
    let device = device_of(shape);
    let period = first_return(&Snapshot::of(device.clone())).unwrap().period;
    approaches(&device, period).into_iter().filter(works).filter_map(|approach| approach.repeat_time(period)).min()
}

#[test]
fn every_eater_and_reflector_states_its_true_repeat_time() {
    let times = |time_of: fn(&Shape) -> Option<u64>| {
        built_in().iter().filter_map(|shape| Some((&shape.name, time_of(shape)?))).collect::<Vec<_>>()
    };
    assert_eq!(times(|shape| shape.repeat_time), times(repeat_time_of));
    let devices = built_in().iter().filter(|shape| ["Eaters", "Reflectors"].contains(&shape.category.as_str()));
    let without: Vec<_> = devices.filter(|shape| shape.repeat_time.is_none()).map(|shape| &shape.name).collect();
    assert_eq!(without, ["Eater 4"], "only an eater of sparks has none");
}
