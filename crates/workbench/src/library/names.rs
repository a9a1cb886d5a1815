//! The library's names for objects.

use std::sync::OnceLock;

use petri_analysis::Lab;
use petri_engine::{Rule, Snapshot};

use super::{ApgcodePrefix, ObjectKind, Shape};

/// A shape that repeats, and so gives its name to an object.
pub(super) struct NamedObject {
    name: String,
    prefix: ApgcodePrefix,
    cells: Snapshot,
    /// It takes a simulation, so it is found only once an object of the same rule, kind and period is asked about.
    apgcode: OnceLock<Option<String>>,
}

impl NamedObject {
    /// `None` for a shape that does not repeat.
    pub fn new(shape: &Shape, cells: Snapshot) -> Option<Self> {
        let grows = ["Guns", "Puffers"].contains(&shape.category.as_str());
        let period = shape.period.filter(|_| !grows)?;
        let kind = match period {
            _ if shape.speed.is_some() => ObjectKind::Spaceship,
            1 => ObjectKind::StillLife,
            _ => ObjectKind::Oscillator,
        };
        Some(Self { name: shape.name.clone(), prefix: ApgcodePrefix { kind, period }, cells, apgcode: OnceLock::new() })
    }

    fn apgcode(&self) -> Option<&str> {
        let identify = || Lab::new(self.cells.world.rule).identify(&self.cells).species.map(|(_, apgcode)| apgcode);
        self.apgcode.get_or_init(identify).as_deref()
    }
}

pub(super) fn name_of<'a>(objects: &'a [NamedObject], apgcode: &str, rule: Rule) -> Option<&'a str> {
    let prefix = ApgcodePrefix::of(apgcode)?;
    let mut candidates = objects.iter().filter(|object| object.prefix == prefix && object.cells.world.rule == rule);
    candidates.find(|object| object.apgcode() == Some(apgcode)).map(|object| object.name.as_str())
}
