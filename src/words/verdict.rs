//! Fates, motions and grids in words.

use petri_analysis::{Fate, Growth, Motion, Verdict};
use petri_engine::{Grid, Topology};

use super::{brief, counted};

/// The name of a verdict in JSON.
pub fn fate_keyword(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Dies => "dies",
        Verdict::Still => "still",
        Verdict::Oscillates { .. } => "oscillates",
        Verdict::Travels(_) => "travels",
        Verdict::Escapes { .. } => "escapes",
        Verdict::Grows(_) => "grows",
        Verdict::Undecided(_) => "undecided",
    }
}

/// The name of a verdict in the classic game.
pub fn classic_verdict(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Dies => "Die out",
        Verdict::Still => "Still pattern",
        Verdict::Oscillates { .. } => "Oscillate",
        Verdict::Travels(_) | Verdict::Escapes { .. } | Verdict::Grows(_) => "Health",
        Verdict::Undecided(_) => "Undecided",
    }
}

/// `Still life`, `Period 2`, `Travels diagonally at c/4`.
pub fn describe_motion(motion: Motion) -> String {
    match motion.period {
        _ if motion.travels() => format!("Travels {} at {}", motion.direction(), motion.speed()),
        1 => "Still life".into(),
        period => format!("Period {}", brief(period)),
    }
}

/// A headline, and a sentence or two of detail.
pub fn describe_fate(Fate { verdict, generation, population, .. }: &Fate) -> (String, String) {
    let (generation, cells) = (brief(generation), counted(population, "cell"));
    let from = format!("From generation {generation}, with {cells}.");
    match verdict {
        Verdict::Dies => ("Dies out".into(), format!("No cell is left at generation {generation}.")),
        Verdict::Still => ("Goes still".into(), from),
        Verdict::Oscillates { period } => (format!("Oscillates with period {}", brief(period)), from),
        Verdict::Travels(motion) => {
            (describe_motion(*motion), format!("Period {}, heading {}. {from}", brief(motion.period), heading(*motion)))
        }
        Verdict::Escapes { spaceships } => {
            let leave = if *spaceships == 1 { "escapes" } else { "escape" };
            (
                format!("Settles at generation {generation}"),
                format!("{} {leave}. {cells} in all.", counted(spaceships, "spaceship")),
            )
        }
        Verdict::Grows(source) => {
            let kind = if source.travels() {
                format!("puffer that travels {} at {},", source.direction(), source.speed())
            } else {
                "gun".into()
            };
            (
                "Grows for ever".into(),
                format!("A {kind} with period {}, steady from generation {generation}.", brief(source.period)),
            )
        }
        Verdict::Undecided(growth) => {
            let trend = match growth {
                Growth::Level => "not growing",
                Growth::Linear => "growing steadily",
                Growth::Faster => "growing ever faster",
            };
            ("Undecided".into(), format!("Not known by generation {generation}, when it has {cells} and is {trend}."))
        }
    }
}

fn heading(motion: Motion) -> String {
    let pick = |distance: i128, words: [&'static str; 2]| (distance != 0).then(|| words[usize::from(distance > 0)]);
    let parts = [pick(motion.shift.y, ["north", "south"]), pick(motion.shift.x, ["west", "east"])];
    parts.into_iter().flatten().collect::<Vec<_>>().join("-")
}

/// `Endless plane`, `Dish 100 × 60`.
pub fn describe_grid(grid: Grid) -> String {
    let side = |cells: u32| if cells == 0 { "endless".into() } else { brief(cells) };
    let kind = match grid.topology() {
        _ if grid.is_endless() => return "Endless plane".into(),
        Topology::Torus => "Dish",
        Topology::Plane => "Walled dish",
        Topology::ShiftedTorus(..) => "Shifted dish",
        Topology::KleinBottle(..) => "Klein bottle",
        Topology::CrossSurface => "Cross-surface",
        Topology::Sphere => "Sphere",
    };
    format!("{kind} {} × {}", side(grid.width()), side(grid.height()))
}
