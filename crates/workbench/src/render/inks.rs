//! The colours of a picture's samples.

use petri_engine::{Rule, State};

use super::state_colours::state_colours;
use super::theme::mix;
use super::{Colour, Ink, Palette, Picture};

/// A stamp's cells keep this much of their states' colours, and so do the outcome's.
const STATE_SHOWING_THROUGH: f32 = 0.75;

/// For one rule in one theme.
#[derive(Clone, PartialEq)]
pub struct Inks {
    palette: Palette,
    by_ink: [Colour; 256],
    by_state: [Colour; 256],
    /// How much of a state's colour each ink shows.
    strengths: [f32; 256],
}

impl Inks {
    pub fn new(palette: Palette, rule: Rule) -> Self {
        // Even one cell in a million is plainly visible.
        let strength = |ink: usize| match ink {
            0 => 0.0,
            _ if ink < Ink::Density as usize => 1.0,
            _ => 0.55 + 0.45 * (ink as f32 / 110.0).min(1.0).sqrt(),
        };
        Self {
            palette,
            by_ink: palette.colours(),
            by_state: state_colours(rule, &palette),
            strengths: std::array::from_fn(strength),
        }
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn of_state(&self, state: State) -> Colour {
        self.by_state[usize::from(state)]
    }

    pub(super) fn strength(&self, ink: u8) -> f32 {
        self.strengths[usize::from(ink)]
    }

    pub fn colour_at(&self, picture: &Picture, index: usize) -> Colour {
        self.colour(picture.inks[index], picture.states.get(index).copied())
    }

    /// There is no state under a rule with two.
    pub fn colour(&self, ink: u8, state: Option<State>) -> Colour {
        match state {
            Some(state) if ink != Ink::Empty as u8 => self.with_state(ink, state),
            _ => self.by_ink[usize::from(ink)],
        }
    }

    fn with_state(&self, ink: u8, state: State) -> Colour {
        let own = self.of_state(state);
        if ink == Ink::Live as u8 {
            own
        } else if ink == Ink::VanishingStamp as u8 {
            self.by_ink[usize::from(ink)]
        } else if [Ink::Stamp, Ink::Outcome, Ink::LastingStamp].iter().any(|&held| ink == held as u8) {
            mix(self.by_ink[usize::from(ink)], own, STATE_SHOWING_THROUGH)
        } else {
            mix(self.palette.empty, own, self.strength(ink))
        }
    }
}
