//! The controls for random soups, which the toolbar, the settings and the search share.

use eframe::egui::{DragValue, Grid, Slider, Ui};
use petri_engine::Symmetry;

use super::widgets::labelled;
use petri_workbench::protocol::Options;

pub fn soup_options(ui: &mut Ui, options: &mut Options) {
    Grid::new("soup").num_columns(2).show(ui, |ui| {
        let label = ui.label("Density");
        let percent = Slider::new(&mut options.density, 0.01..=1.0)
            .custom_formatter(|share, _| format!("{:.0}%", 100.0 * share))
            .custom_parser(|text| Some(text.trim_end_matches(['%', ' ']).parse::<f64>().ok()? / 100.0));
        ui.add(percent).labelled_by(label.id);
        ui.end_row();

        let mut is_fixed = options.seed.is_some();
        ui.checkbox(&mut is_fixed, "Seed").on_hover_text("The same seed always gives the same colony");
        let mut seed = options.seed.unwrap_or(1);
        let response = ui.add_enabled(is_fixed, DragValue::new(&mut seed).range(0..=1u64 << 53));
        labelled(ui, response, "Seed number");
        options.seed = is_fixed.then_some(seed);
        ui.end_row();

        ui.label("Symmetry");
        symmetry_picker(ui, &mut options.symmetry);
        ui.end_row();
    });
}

/// Buttons rather than a menu, since a menu would close the popup that this is in.
pub fn symmetry_picker(ui: &mut Ui, chosen: &mut Symmetry) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for (symmetry, name, description) in Symmetry::ALL {
            let label = if symmetry == Symmetry::C1 { "None" } else { name };
            ui.selectable_value(chosen, symmetry, label).on_hover_text(description);
        }
    });
}
