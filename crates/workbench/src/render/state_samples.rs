//! The one state that stands for all the cells of a sample.

use petri_engine::{Family, Pattern, Rule, State, Viewport};

/// Row by row. `densities` are the pattern's own samples of the viewport.
pub fn sample_states(cells: &Pattern, rule: Rule, viewport: &Viewport, densities: &[u8]) -> Vec<State> {
    if viewport.scale_log2 == 0 {
        return cells.sample_states(viewport);
    }
    let planes: Vec<_> = cells.planes().iter().map(|plane| plane.sample(viewport)).collect();
    let typical_state = |index: usize| {
        let bits = planes.iter().map(|plane| u32::from(plane[index]));
        typical(rule, densities[index].into(), bits).clamp(1, rule.last_state().into()) as State
    };
    (0..densities.len()).map(|index| if densities[index] == 0 { 0 } else { typical_state(index) }).collect()
}

/// `bits` are the densities of the cells in whose state each bit is set, lowest first.
fn typical(rule: Rule, density: u32, bits: impl Iterator<Item = u32> + Clone) -> u32 {
    let by_majority = || bits.clone().enumerate().map(|(bit, share)| u32::from(2 * share > density) << bit).sum();
    match rule.family() {
        // Live cells are few beside their envelope, and are what one looks for.
        Family::History | Family::Super if bits.clone().next().is_some_and(|live| live > 0) => 1,
        Family::Generations { .. } | Family::Wide(_) => {
            let total: u32 = bits.clone().enumerate().map(|(bit, share)| share << bit).sum();
            total / density
        }
        Family::TwoState | Family::History | Family::Super | Family::Table(_) => by_majority(),
    }
}
