//! What each of a theme's shades means.

use petri_engine::{Family, Rule, State};

use super::{Colour, Ink, Palette, state_colour};
use crate::words::{printable, shortened};

/// The state picker lists the rest.
const MOST_STATES: State = 7;
const LONGEST_NAME: usize = 24;

pub struct Shade {
    pub colour: Colour,
    pub meaning: String,
}

impl Shade {
    fn of(ink: Ink, palette: &Palette, meaning: &str) -> Self {
        Self { colour: palette.colours()[ink as usize], meaning: meaning.into() }
    }
}

/// Those that cells can have under a rule, when they are near enough to be told apart.
pub fn shades(rule: Rule, palette: &Palette) -> Vec<Shade> {
    let of_state = |state: State, meaning: String| Shade { colour: state_colour(rule, palette, state), meaning };
    let last_state = rule.last_state();
    match rule.family() {
        _ if last_state == 1 => ages(palette),
        Family::Generations { .. } | Family::Wide(_) => {
            let mut shades = vec![of_state(1, "Alive".into()), of_state(2, "Dying".into())];
            if last_state > 2 {
                shades.push(of_state(last_state, "Almost gone".into()));
            }
            shades
        }
        _ => {
            let name = |state| shortened(&printable(&rule.state_name(state)), LONGEST_NAME);
            (1..=last_state.min(MOST_STATES)).map(|state| of_state(state, name(state))).collect()
        }
    }
}

/// Those that the outcome preview adds.
pub fn preview_shades(palette: &Palette) -> Vec<Shade> {
    vec![
        Shade::of(Ink::LastingStamp, palette, "Stamp, alive then"),
        Shade::of(Ink::VanishingStamp, palette, "Stamp, gone by then"),
        Shade::of(Ink::Outcome, palette, "Other cells then"),
    ]
}

pub fn envelope_shade(palette: &Palette) -> Shade {
    Shade::of(Ink::Envelope, palette, "Has been alive")
}

/// Not every theme shows a cell's age.
fn ages(palette: &Palette) -> Vec<Shade> {
    let mut shades = vec![Shade::of(Ink::Live, palette, "Alive")];
    let others = [Shade::of(Ink::Newborn, palette, "Just born"), Shade::of(Ink::Trace1, palette, "Just died")];
    shades.extend(others.into_iter().filter(|shade| shade.colour != palette.live && shade.colour != palette.empty));
    shades
}
