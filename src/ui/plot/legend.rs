//! The row of pinned runs, in which each is named, coloured and removed.

use eframe::egui::{
    Key, Popup, PopupCloseBehavior, RectAlign, RichText, Role, ScrollArea, Sense, Stroke, TextEdit, Ui, Vec2,
    WidgetInfo, vec2,
};

use crate::ui::charts::{legend_button, paper, swatch, tint};
use crate::ui::state::UiState;
use crate::ui::widgets::{labelled, named};
use petri_workbench::chart::Hue;
use petri_workbench::protocol::DishRequest;
use petri_workbench::run::{LONGEST_PIN_NAME, PinChange, PinId, PinnedRun};

const HUE_BUTTON_SIDE: f32 = 22.0;

/// A name as it is being typed, which the workbench would trim.
struct Draft {
    pin: PinId,
    name: String,
}

#[derive(Default)]
pub struct Legend {
    draft: Option<Draft>,
}

impl Legend {
    /// Returns the run that is being pointed at.
    pub fn show(&mut self, ui: &mut Ui, state: &mut UiState) -> Option<PinId> {
        let runs = state.curves.pinned();
        if runs.is_empty() {
            return None;
        }
        let paper = paper(ui);
        let mut pointed_at = None;
        let mut change = None;
        let row = |ui: &mut Ui| {
            ui.add_space(5.0);
            swatch(ui, paper.accent);
            ui.label(RichText::new("This run").small());
            for run in runs {
                let button = ui.push_id(run.id, |ui| legend_button(ui, &run.name, paper.shade(run.hue))).inner;
                let button = named(button, Role::Button, &format!("Pinned run: {}", run.name));
                if button.clicked() {
                    self.draft = Some(Draft { pin: run.id, name: run.name.clone() });
                }
                let popup = Popup::menu(&button)
                    .align(RectAlign::TOP_START)
                    .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                let editor = popup.show(|ui| self.edit(ui, run, runs.len(), &mut change));
                if button.hovered() || editor.is_some() {
                    pointed_at = Some(run.id);
                }
                button.on_hover_text("Rename, recolour or remove this pinned run");
            }
        };
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            ui.spacing_mut().button_padding = vec2(5.0, 1.0);
            ui.style_mut().always_scroll_the_only_direction = true;
            ScrollArea::horizontal().show(ui, |ui| ui.horizontal(row));
        });
        if let Some(change) = change {
            state.send(DishRequest::Pins(change));
        }
        pointed_at
    }

    fn edit(&mut self, ui: &mut Ui, run: &PinnedRun, runs: usize, change: &mut Option<PinChange>) {
        ui.set_width(HUE_BUTTON_SIDE * Hue::ALL.len() as f32);
        if let Some(draft) = self.draft.as_mut().filter(|draft| draft.pin == run.id) {
            let field = TextEdit::singleline(&mut draft.name).char_limit(LONGEST_PIN_NAME).margin(vec2(8.0, 5.0));
            let field = ui.add(field.desired_width(f32::INFINITY));
            let field = labelled(ui, field, "Name of the pinned run");
            if field.changed() {
                *change = Some(PinChange::Rename(run.id, draft.name.clone()));
            }
            if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                ui.close();
            } else if !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for hue in Hue::ALL {
                if hue_button(ui, hue, hue == run.hue) {
                    *change = Some(PinChange::Recolour(run.id, hue));
                }
            }
        });
        if ui.button("Remove").clicked() {
            *change = Some(PinChange::Remove(run.id));
            ui.close();
        }
        if runs > 1 && ui.button("Remove all pinned runs").clicked() {
            *change = Some(PinChange::RemoveAll);
            ui.close();
        }
    }
}

/// Returns whether it was clicked.
fn hue_button(ui: &mut Ui, hue: Hue, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(HUE_BUTTON_SIDE), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, format!("{hue:?}")));
    ui.painter().circle_filled(rect.center(), 7.0, tint(paper(ui).shade(hue)));
    if is_chosen || response.hovered() || response.has_focus() {
        let ink = if is_chosen { ui.visuals().strong_text_color() } else { ui.visuals().weak_text_color() };
        ui.painter().circle_stroke(rect.center(), 9.5, Stroke::new(1.2, ink));
    }
    response.clicked()
}
