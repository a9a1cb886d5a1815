//! The card that says what the lens's numbers and marks mean.

use eframe::egui::{Align2, Id, Label, Rect, RichText, Ui, Vec2};
use petri_engine::Family;
use petri_workbench::lens::{Change, summarise_rule};

use super::marks::Marks;
use crate::ui::canvas::overlays::{GAP, ROOMY_HEIGHT, card_width, floating, show_card};
use crate::ui::canvas::shades;
use crate::ui::state::UiState;

const NAME: &str = "lens key";

pub fn show(ui: &Ui, canvas: Rect, marks: &Marks, state: &UiState) {
    let rule = state.status.world.rule;
    let palette = state.palette();
    let mut changes = vec![(Change::Birth, "Will be born"), (Change::Death, "Will die")];
    if matches!(rule.family(), Family::Table(_) | Family::Super) {
        changes.push((Change::OtherState, "Will change state"));
    }
    show_card(ui, floating(NAME, canvas, corner(ui, canvas)).interactable(false), |ui| {
        ui.set_max_width(card_width(canvas));
        ui.spacing_mut().item_spacing.y = 3.0;
        shades::row(ui, |ui| {
            for (change, meaning) in changes {
                let fill = if change == Change::Death { palette.live } else { palette.empty };
                let swatch = shades::entry(ui, &palette, fill, meaning);
                marks.paint_one(ui.painter(), swatch, change);
            }
        });
        if canvas.height() < ROOMY_HEIGHT {
            return;
        }
        shades::show(ui, state);
        if let Some(summary) = summarise_rule(rule, state.status.generation) {
            ui.add(
                Label::new(RichText::new(format!("Numbers count live neighbours. {summary}")).small().weak()).wrap(),
            );
        }
    });
}

/// It gives way to the pointer, so that no cell is out of reach.
fn corner(ui: &Ui, canvas: Rect) -> Align2 {
    let size = ui.memory(|memory| memory.area_rect(Id::unique(NAME))).map_or(Vec2::ZERO, |area| area.size());
    let usual_place = Align2::LEFT_BOTTOM.align_size_within_rect(size + Vec2::splat(GAP), canvas);
    let is_pointed_at =
        ui.input(|input| input.pointer.hover_pos()).is_some_and(|pointer| usual_place.contains(pointer));
    if is_pointed_at { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM }
}

/// Returns whether the user has asked for it.
pub fn offer_zoom(ui: &Ui, canvas: Rect) -> bool {
    let mut is_asked_for = false;
    show_card(ui, floating("lens offer", canvas, Align2::LEFT_BOTTOM), |ui| {
        ui.horizontal(|ui| {
            ui.add(Label::new("The lens needs larger cells").extend());
            is_asked_for = ui.button("Zoom in").clicked();
        });
    });
    is_asked_for
}
