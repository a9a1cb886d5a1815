//! A fate as it is told to someone who is watching, for whom it may still lie ahead.

use petri_analysis::{Fate, Verdict};
use petri_engine::Generation;

use super::{FateText, brief, counted, describe_fate, heading};

/// In the future tense, until the dish has reached the generation from which its fate holds.
pub fn describe_fate_at(fate: &Fate, present: Generation) -> FateText {
    if present >= fate.generation {
        return match fate.verdict {
            // Its speed is left to `explain_motion`, which puts the plain words first.
            Verdict::Travels(motion) => FateText {
                headline: format!("Travels {}", heading(motion)),
                detail: format!(
                    "From generation {}, with {}.",
                    brief(fate.generation),
                    counted(&fate.population, "cell")
                ),
            },
            _ => describe_fate(fate),
        };
    }
    let cells = counted(&fate.population, "cell");
    let (verb, detail) = match &fate.verdict {
        Verdict::Dies => ("die out", "No cell will be left.".into()),
        Verdict::Still => ("settle", format!("It will then be still, with {cells}.")),
        Verdict::Oscillates { period } => {
            ("settle", format!("It will then oscillate with period {}, with {cells}.", brief(period)))
        }
        Verdict::Travels(motion) => ("settle", format!("It will then travel {}, with {cells}.", heading(*motion))),
        Verdict::Escapes { spaceships } => {
            ("settle", format!("{} will escape. {cells} in all.", counted(spaceships, "spaceship")))
        }
        // Neither says that anything has happened yet.
        Verdict::Grows(_) | Verdict::Undecided { .. } => return describe_fate(fate),
    };
    FateText { headline: format!("Will {verb} at generation {}", brief(fate.generation)), detail }
}
