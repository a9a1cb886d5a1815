//! The population plot, which is also the timeline.

mod axes;
mod lines;
mod pick;
mod tooltip;

use eframe::egui::{Align, Align2, Layout, PointerButton, Response, Role, TextStyle, Ui, vec2};
use egui_plot::{PlotBounds, PlotPoint, PlotTransform};
use lucide_icons::Icon;
use petri_engine::Generation;

use super::command_button::{Face, command_button};
use super::state::UiState;
use super::widgets::{icon_button, named};
use crate::ui::command::Command;
use axes::{Axes, grid_marks, tick_label};
use lines::{Inks, Lines, Measure};
use petri_workbench::protocol::{Curves, DishRequest, Span};

/// A young run is drawn against this much time, so that it does not start stretched.
const SHORTEST_SPAN: Generation = 50;
/// The same for a small colony's counts.
const LOWEST_TOP: f64 = 10.0;
const NARROWEST_ZOOM: Generation = 10;
/// The wheel doubles the zoom over this many points of scrolling.
const SCROLL_PER_DOUBLING: f32 = 150.0;

#[derive(Default)]
pub struct Plot {
    measure: Measure,
    zoomed_range: Option<Span>,
    /// Where the playhead is being dragged to.
    sought: Option<Generation>,
}

impl Plot {
    /// The generations in view, if zoomed in.
    pub fn zoomed_range(&self) -> Option<Span> {
        self.zoomed_range
    }

    pub fn export_picture(&mut self, _state: &mut UiState) {}

    pub fn reset_zoom(&mut self) {
        self.zoomed_range = None;
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut UiState, settling_point: Option<Generation>) {
        self.header(ui, state);
        let whole = state.curves.span;
        if self.zoomed_range.is_some_and(|range| !range.overlaps(whole)) {
            self.reset_zoom();
        }
        let axes = Axes {
            start: whole.first,
            has_log_time: state.preferences.has_log_time,
            has_log_counts: state.preferences.has_log_population,
        };
        let bounds = self.bounds(&state.curves, axes);
        let lines = Lines {
            curves: &state.curves,
            measure: self.measure,
            axes,
            inks: Inks::new(ui, &state.palette(), state.status.world.rule),
            settling_point,
            playhead: self.sought.unwrap_or(state.status.generation),
        };

        let size = ui.available_size();
        let plot = egui_plot::Plot::new("population")
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .show_background(false)
            .grid_color(ui.visuals().widgets.hovered.weak_bg_fill)
            .grid_spacing(14.0..=120.0)
            .x_grid_spacer(|input| grid_marks(input.bounds, size.x / 90.0))
            .y_grid_spacer(|input| grid_marks(input.bounds, size.y / 34.0))
            .y_axis_min_width(44.0)
            .x_axis_formatter(|mark, _| tick_label(axes.generation(mark.value) as f64))
            .y_axis_formatter(|mark, _| tick_label(axes.count(mark.value)));
        // The axes' labels are set in the body's font.
        let small = TextStyle::Small.resolve(ui.style());
        ui.style_mut().text_styles.insert(TextStyle::Body, small);
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(bounds);
            lines.draw(plot);
        });
        let response = named(shown.response, Role::Figure, "Population plot");
        if let Some(reason) = self.measure.explain_absence(&state.curves) {
            let font = TextStyle::Small.resolve(ui.style());
            ui.painter().text(
                response.rect.center(),
                Align2::CENTER_CENTER,
                reason,
                font,
                ui.visuals().weak_text_color(),
            );
        }
        self.interact(ui, response, &shown.transform, axes, state);
    }

    fn bounds(&self, curves: &Curves, axes: Axes) -> PlotBounds {
        let whole = curves.span;
        let unzoomed = Span { first: whole.first, last: whole.last.max(whole.first + SHORTEST_SPAN) };
        let in_view = self.zoomed_range.unwrap_or(unzoomed);
        let left = axes.x(in_view.first);
        let right = axes.x(in_view.last);
        let bottom = axes.y(0.0);
        let top = axes.y(self.measure.highest(curves).max(LOWEST_TOP));
        let slack = 0.012 * (right - left);
        PlotBounds::from_min_max([left - slack / 3.0, bottom], [right + slack, top + 0.1 * (top - bottom)])
    }

    fn header(&mut self, ui: &mut Ui, state: &mut UiState) {
        let has_states = state.status.world.rule.last_state() > 1;
        if self.measure == Measure::States && !has_states {
            self.measure = Measure::Population;
        }
        let is_narrow = ui.available_width() < 560.0;
        let turnover = if is_narrow { "Births" } else { "Births and deaths" };
        let size = if is_narrow { "Box" } else { "Bounding box" };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            ui.spacing_mut().button_padding = vec2(5.0, 2.0);
            ui.selectable_value(&mut self.measure, Measure::Population, "Population");
            if has_states {
                ui.selectable_value(&mut self.measure, Measure::States, "States")
                    .on_hover_text("The cells in each state, in its colour. Rings are samples.");
            }
            ui.selectable_value(&mut self.measure, Measure::Turnover, turnover)
                .on_hover_text("Births as a solid line, deaths as a dashed one. Rings are samples.");
            ui.selectable_value(&mut self.measure, Measure::Size, size)
                .on_hover_text("Width as a solid line, height as a dashed one. Rings are samples.");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                command_button(ui, state, Command::ExportCsv, Face::Icon(Icon::Download));
                command_button(ui, state, Command::PinRun, Face::Icon(Icon::Pin));
                command_button(ui, state, Command::LogTime, Face::Text("log t"));
                command_button(ui, state, Command::LogPopulation, Face::Text("log"));
                if self.zoomed_range.is_some() && icon_button(ui, Icon::ZoomOut, "Show the whole run").clicked() {
                    self.reset_zoom();
                }
            });
        });
    }

    fn interact(&mut self, ui: &Ui, response: Response, transform: &PlotTransform, axes: Axes, state: &mut UiState) {
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            self.sought = None;
            return;
        };
        let x = transform.value_from_position(pointer).x;
        let generation = pick::generation_at(pointer.x, transform, axes, self.measure, &state.curves.samples);
        if response.clicked() || response.dragged_by(PointerButton::Primary) {
            self.seek(generation, state);
        } else {
            self.sought = None;
        }
        self.zoom_and_pan(&response, x, transform, axes, state.curves.span);
        if self.sought.is_none() {
            self.mark_point(ui, generation, transform, axes, &state.curves);
            tooltip::show(response, generation, self.measure, &state.curves, state.status.world.rule);
        }
    }

    fn mark_point(&self, ui: &Ui, generation: Generation, transform: &PlotTransform, axes: Axes, curves: &Curves) {
        let sample = pick::sample_of(&curves.samples, generation);
        if let Some(value) = sample.and_then(|sample| self.measure.main_value(sample)) {
            let position = transform.position_from_point(&PlotPoint::new(axes.x(generation), axes.y(value)));
            ui.painter_at(transform.frame().expand(4.0)).circle_filled(position, 3.5, ui.visuals().strong_text_color());
        }
    }

    fn seek(&mut self, generation: Generation, state: &mut UiState) {
        if self.sought != Some(generation) {
            self.sought = Some(generation);
            state.send(DishRequest::GoTo(generation));
        }
    }

    fn zoom_and_pan(&mut self, response: &Response, about_x: f64, transform: &PlotTransform, axes: Axes, whole: Span) {
        let scroll = response.ctx.input(|input| input.smooth_scroll_delta());
        let pinch = response.ctx.input(|input| input.zoom_delta());
        let is_panning = response.dragged() && !response.dragged_by(PointerButton::Primary);
        let dragged = if is_panning { response.drag_delta().x } else { 0.0 };
        let [x_per_point, _] = transform.dvalue_dpos();
        let scale = f64::from((-scroll.y / SCROLL_PER_DOUBLING).exp2() / pinch);
        let shift = -f64::from(scroll.x + dragged) * x_per_point;
        if scale == 1.0 && shift == 0.0 {
            return;
        }
        let before = self.zoomed_range.unwrap_or(whole);
        let moved = |edge| axes.generation(about_x + (axes.x(edge) - about_x) * scale + shift);
        // Rounding outwards, or a narrow range could never widen.
        let widening = Generation::from(scale > 1.0);
        let first = moved(before.first).saturating_sub(widening).clamp(whole.first, whole.last);
        let last = moved(before.last).saturating_add(widening).min(whole.last).max(first + NARROWEST_ZOOM);
        let range = Span { first, last };
        self.zoomed_range = if range.covers(whole) { None } else { Some(range) };
    }
}
