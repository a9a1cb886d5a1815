//! The controls for random soups, which the toolbar, the settings and the search share.

use std::ops::RangeInclusive;

use eframe::egui::{Grid, Slider, Ui};
use petri_engine::Symmetry;

use super::widgets::{count_field, labelled, percent_field};
use petri_workbench::protocol::Options;

const DENSITIES: RangeInclusive<f32> = 0.01..=1.0;

pub fn soup_options(ui: &mut Ui, options: &mut Options) {
    let fields = Grid::new("soup").num_columns(2).show(ui, |ui| {
        ui.label("Density");
        let density = ui.horizontal(|ui| {
            let slider = ui.add(Slider::new(&mut options.density, DENSITIES).show_value(false));
            labelled(ui, slider, "Density");
            percent_field(ui, "Density in percent", &mut options.density, DENSITIES)
        });
        ui.end_row();

        let mut is_fixed = options.seed.is_some();
        ui.checkbox(&mut is_fixed, "Seed").on_hover_text("The same seed always gives the same colony");
        let mut seed = options.seed.unwrap_or(1);
        let seed_field = ui.add_enabled_ui(is_fixed, |ui| count_field(ui, "Seed number", &mut seed, 0..=1u64 << 53));
        options.seed = is_fixed.then_some(seed);
        ui.end_row();

        ui.label("Symmetry");
        symmetry_picker(ui, &mut options.symmetry);
        ui.end_row();
        density.inner.and(seed_field.inner)
    });
    if let Err(error) = fields.inner {
        ui.scope(|ui| {
            ui.set_max_width(fields.response.rect.width());
            error.show(ui);
        });
    }
}

/// Buttons rather than a menu, since a menu would close the popup that this is in.
pub fn symmetry_picker(ui: &mut Ui, chosen: &mut Symmetry) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (symmetry, name, description) in Symmetry::ALL {
            let label = if symmetry == Symmetry::C1 { "None" } else { name };
            ui.selectable_value(chosen, symmetry, label).on_hover_text(description);
        }
    });
}
