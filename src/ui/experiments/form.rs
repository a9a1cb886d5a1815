//! The fields in which an experiment is planned.

use eframe::egui::{Label, Ui, vec2};
use petri_engine::Rule;

use super::plan::{DISH_SIZES, Plan};
use super::variable::Variable;
use crate::ui::widgets::{FieldError, count_field, percent_field, text_field};
use petri_workbench::files::soup;
use petri_workbench::words::rule_name;

const MOST_SOUPS_EACH: u64 = 5000;
const MOST_GENERATIONS: u32 = 1_000_000;
/// A row that wraps cannot measure a group before it places it, so each says how wide it is.
const GROUP_WIDTH: f32 = 170.0;

pub fn values(ui: &mut Ui, plan: &mut Plan) {
    let hint = match plan.variable {
        Variable::Density => "Percentages, such as 10, 35, 60",
        Variable::DishSize => "Cells along a side, such as 16, 32, 64",
        Variable::Rule => "Rules, such as Life; B36/S23",
    };
    text_field(ui, plan.values(), "Values to compare", hint).on_hover_text(hint);
}

pub fn variable(ui: &mut Ui, plan: &mut Plan) {
    ui.label("Vary");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for variable in Variable::ALL {
            ui.selectable_value(&mut plan.variable, variable, variable.name());
        }
    });
}

/// All that is not varied.
pub fn constants(ui: &mut Ui, plan: &mut Plan, rule: Rule) -> Result<(), FieldError> {
    let mut outcomes = Vec::new();
    ui.horizontal_wrapped(|ui| {
        let mut group = |label: &str, field: &mut dyn FnMut(&mut Ui) -> Result<(), FieldError>| {
            ui.allocate_ui(vec2(GROUP_WIDTH, ui.spacing().interact_size.y), |ui| {
                ui.horizontal(|ui| {
                    ui.weak(label);
                    outcomes.push(field(ui));
                    ui.add_space(6.0);
                });
            });
        };
        group("Soups of each", &mut |ui| {
            count_field(ui, "Soups of each value", &mut plan.soups_each, 1..=MOST_SOUPS_EACH)
        });
        if plan.variable != Variable::DishSize {
            group("Dish", &mut |ui| count_field(ui, "Side of the dish", &mut plan.dish_size, DISH_SIZES));
        }
        if plan.variable != Variable::Density {
            group("Density", &mut |ui| percent_field(ui, "Density of the soups", &mut plan.density, 0.0..=1.0));
        }
        group("Stop at", &mut |ui| count_field(ui, "Last generation", &mut plan.limit, 1..=MOST_GENERATIONS));
        group("Seed", &mut |ui| count_field(ui, "Seed of the experiment", &mut plan.seed, 0..=soup::MOST_SOUPS));
        if plan.variable != Variable::Rule {
            group("Rule", &mut |ui| {
                ui.add(Label::new(rule_name(rule)).truncate()).on_hover_text("As in the dish");
                Ok(())
            });
        }
    });
    outcomes.into_iter().collect()
}
