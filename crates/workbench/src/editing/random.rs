//! Random colonies, and filling at random.

use petri_engine::{Blend, Family, Pattern, Point, Rect, Rule, Snapshot, Soup, Symmetry, World};
use petri_formats::Notes;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Refusal;
use crate::dish::Resources;
use crate::document::Document;

/// The most cells that are filled at random.
pub(super) const LARGEST_SOUP: i128 = 20_000 * 20_000;
const LONGEST_SIDE: i128 = 1_000_000;
/// The side of Random's colony where the grid gives it none,
const SIDE_ON_THE_PLANE: i128 = 96;
/// and in a dish that is too large to fill.
const SIDE_IN_A_VAST_DISH: i128 = 4096;
/// Short enough to note down.
const SEEDS: u64 = 1_000_000_000;

#[derive(Clone, Copy)]
pub struct SoupRecipe {
    /// A fresh one each time if `None`.
    pub seed: Option<u64>,
    pub density: f32,
    pub symmetry: Symmetry,
}

pub struct SoupMaker {
    rng: Xoshiro256PlusPlus,
}

impl SoupMaker {
    pub fn new(seed: u64) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub fn colony(&mut self, world: World, recipe: SoupRecipe, resources: Resources) -> Document {
        let soup = self.soup(recipe);
        let start =
            Snapshot { pattern: filled(&soup, colony_area(&soup, world, resources), world.rule), world, generation: 0 };
        let comments = vec![format!("Seed {}, density {:.0}%.", soup.seed, 100.0 * soup.density)];
        let notes = Notes { name: "Random colony".into(), comments, ..Notes::default() };
        Document { is_random: true, ..Document::of(start, notes) }
    }

    pub(super) fn fill(
        &mut self,
        area: Rect,
        rule: Rule,
        recipe: SoupRecipe,
        resources: Resources,
    ) -> Result<Pattern, Refusal> {
        let soup = self.soup(recipe);
        check_size(&soup, area, resources)?;
        Ok(filled(&soup, area, rule))
    }

    fn soup(&mut self, SoupRecipe { seed, density, symmetry }: SoupRecipe) -> Soup {
        Soup { seed: seed.unwrap_or_else(|| self.rng.random_range(0..SEEDS)), density, symmetry }
    }
}

/// In state 1, but for a rule table, where no state is more alive than another and all are used.
fn filled(soup: &Soup, area: Rect, rule: Rule) -> Pattern {
    let cells = soup.fill(area);
    let last_state = rule.last_state();
    if !matches!(rule.family(), Family::Table(_)) || last_state == 1 {
        return cells;
    }
    let random_bit = |bit: u32| {
        let coin_tosses = Soup { seed: soup.seed.wrapping_add(SEEDS << bit), density: 0.5, ..*soup };
        coin_tosses.fill(area).blended(&cells, Blend::And)
    };
    let numbers = Pattern::from_planes((0..=last_state.ilog2()).map(random_bit).collect());
    cells.blended(&numbers.with_states_converted(|number| number % last_state + 1), Blend::Or)
}

fn check_size(soup: &Soup, area: Rect, resources: Resources) -> Result<(), Refusal> {
    if area.area() > LARGEST_SOUP || area.width().max(area.height()) > LONGEST_SIDE {
        return Err(Refusal::TooLargeToFill);
    }
    if soup.bytes_for(area) > resources.stepping().memory_bytes as u64 {
        return Err(Refusal::TooHeavyToFill);
    }
    Ok(())
}

/// The whole dish or, if that is endless or too large, a patch in its middle.
fn colony_area(soup: &Soup, world: World, resources: Resources) -> Rect {
    let grid = world.grid.rect();
    if check_size(soup, grid, resources).is_ok() {
        return grid;
    }
    let side = if world.grid.is_finite() { SIDE_IN_A_VAST_DISH } else { SIDE_ON_THE_PLANE };
    let patch = Rect::new(Point::diagonal(-side / 2), side, side);
    patch.intersection(grid).expect("both hold the origin")
}
