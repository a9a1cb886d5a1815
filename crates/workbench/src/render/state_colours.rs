//! The colour of each state of a rule, in a theme.

use petri_engine::{Family, Rule, State};

use super::theme::{hex, mix};
use super::{Colour, Palette, Theme};

/// A state must differ from empty space by this much in lightness, from 0 to 1.
const LEAST_CONTRAST: f32 = 0.2;
/// Hues this many turns apart stay distinct however many there are.
const GOLDEN_TURN: f32 = 0.381_966;

pub fn state_colours(rule: Rule, palette: &Palette) -> [Colour; 256] {
    std::array::from_fn(|state| state_colour(rule, palette, (state as State).min(rule.last_state())))
}

pub fn state_colour(rule: Rule, palette: &Palette, state: State) -> Colour {
    if state == 0 {
        return palette.empty;
    }
    let is_black_and_white = palette.theme() == Theme::BlackAndWhite;
    let colour = match rule.family() {
        Family::TwoState => palette.live,
        Family::History | Family::Super => marking(palette, state),
        Family::Generations { .. } | Family::Wide(_) => decay(palette, state, rule.last_state()),
        // Colours that differ in hue alone would come out the same grey.
        Family::Table(_) if is_black_and_white => ranked(palette, state, rule.last_state()),
        Family::Table(_) => visible(rule.colour(state).unwrap_or_else(|| distinct(palette, state)), palette),
    };
    if is_black_and_white { grey(colour) } else { colour }
}

/// Live cells stand out, and the states between them are washes.
fn marking(palette: &Palette, state: State) -> Colour {
    let shade = |dark: u32, light: u32| hex(if palette.is_dark() { dark } else { light });
    let wash = |colour: Colour, share: f32| mix(palette.empty, colour, share);
    match state {
        1 => palette.live,
        2 => wash(shade(0x4C7DFF, 0x3D6BE0), 0.28),
        3 => shade(0xFFD9E2, 0x8A1238),
        4 => wash(shade(0xFF5C7A, 0xE0345A), 0.55),
        5 => shade(0xF2E05A, 0x8F7400),
        6 => wash(shade(0xB8C0C4, 0x40484C), 0.6),
        _ if state % 2 == 1 => distinct(palette, state / 2),
        _ => wash(distinct(palette, state / 2 - 1), 0.4),
    }
}

/// From the live colour, through blue and violet, nearly to nothing.
fn decay(palette: &Palette, state: State, last_state: State) -> Colour {
    if state == 1 {
        return palette.live;
    }
    let stops = if palette.is_dark() { [0x3C8CE8, 0x7A52D0, 0x8C2F6E] } else { [0x4A8FE0, 0x9C7BE0, 0xE39BC0] };
    let [young, middle, old] = stops.map(hex);
    let age = f32::from(state - 2) / f32::from(last_state.max(3) - 2);
    let colour = if age < 0.5 { mix(young, middle, 2.0 * age) } else { mix(middle, old, 2.0 * age - 1.0) };
    mix(colour, palette.empty, 0.15 + 0.25 * age)
}

/// Evenly spaced, from the live colour to a faint one.
fn ranked(palette: &Palette, state: State, last_state: State) -> Colour {
    let rank = f32::from(state - 1) / f32::from(last_state.max(2) - 1);
    mix(palette.live, palette.empty, rank * (1.0 - 1.5 * LEAST_CONTRAST))
}

fn distinct(palette: &Palette, number: State) -> Colour {
    let turn = 0.45 + f32::from(number.saturating_sub(1)) * GOLDEN_TURN;
    let middle = if palette.is_dark() { 175.0 } else { 105.0 };
    [0.0, 1.0, 2.0].map(|channel| (middle + 80.0 * (std::f32::consts::TAU * (turn - channel / 3.0)).cos()) as u8)
}

/// A table's own colours were chosen for some other background, so any that would vanish are moved away from this one.
fn visible(mut colour: Colour, palette: &Palette) -> Colour {
    let far_end = if palette.is_dark() { [255; 3] } else { [0; 3] };
    while (lightness(colour) - lightness(palette.empty)).abs() < LEAST_CONTRAST {
        colour = mix(colour, far_end, 0.1);
    }
    colour
}

fn lightness([red, green, blue]: Colour) -> f32 {
    (0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)) / 255.0
}

fn grey(colour: Colour) -> Colour {
    [(lightness(colour) * 255.0).round() as u8; 3]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tables_states_are_far_apart_in_black_and_white() {
        for palette in [true, false].map(|is_dark| Palette::new(Theme::BlackAndWhite, is_dark)) {
            let colours = state_colours("WireWorld".parse().unwrap(), &palette);
            let [empty, head, tail, wire] = [0, 1, 2, 3].map(|state| lightness(colours[state]));
            for difference in [head - tail, tail - wire, wire - empty] {
                assert!(difference.abs() > LEAST_CONTRAST, "{difference}");
            }
        }
    }

    #[test]
    fn in_every_theme_each_state_differs_from_empty_space_and_from_the_others() {
        for theme in [Theme::Dish, Theme::Grid, Theme::BlackAndWhite] {
            for palette in [true, false].map(|is_dark| Palette::new(theme, is_dark)) {
                for rule in ["LifeHistory", "345/2/4", "WireWorld"] {
                    let rule: Rule = rule.parse().unwrap();
                    let colours = &state_colours(rule, &palette)[..=usize::from(rule.last_state())];
                    for (state, colour) in colours.iter().enumerate().skip(1) {
                        assert!(
                            (lightness(*colour) - lightness(palette.empty)).abs() > 0.06,
                            "{rule} {state} {theme:?}"
                        );
                        assert!(!colours[..state].contains(colour), "{rule} {state} {theme:?}");
                    }
                }
            }
        }
    }
}
