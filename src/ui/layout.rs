//! Where the panels go. On a phone the side panels become drawers.

use eframe::egui::{
    Align2, Area, CentralPanel, Color32, Context, Frame, Id, Margin, Order, Panel, Role, Sense, Ui, UiBuilder, vec2,
};

use super::canvas::Canvas;
use super::experiments::Experiments;
use super::exports::Exports;
use super::findings::FindingsPanel;
use super::library_panel::LibraryPanel;
use super::placements::Placements;
use super::plot::Plot;
use super::search::SoupSearch;
use super::state::UiState;
use super::widgets::named;
use super::{menus, status_bar, tabs, toolbar};

const PHONE_WIDTH: f32 = 700.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drawer {
    Library,
    Findings,
}

pub fn is_phone(ctx: &Context) -> bool {
    ctx.content_rect().width() < PHONE_WIDTH
}

pub fn switch_presentation(_ctx: &Context, state: &mut UiState) {
    state.is_presenting = !state.is_presenting;
}

/// The parts of the window that have state of their own.
#[derive(Default)]
pub struct Panels {
    pub canvas: Canvas,
    pub plot: Plot,
    pub library: LibraryPanel,
    pub findings: FindingsPanel,
    pub search: SoupSearch,
    pub experiments: Experiments,
    pub placements: Placements,
    pub exports: Exports,
    drawer: Option<Drawer>,
}

impl Panels {
    pub fn open_drawer(&mut self, drawer: Drawer) {
        self.drawer = Some(drawer);
    }

    pub fn close_drawer(&mut self) {
        self.drawer = None;
    }

    pub fn toggle_drawer(&mut self, drawer: Drawer) {
        if self.drawer == Some(drawer) {
            self.close_drawer();
        } else {
            self.open_drawer(drawer);
        }
    }

    /// Takes in what their jobs have reported.
    pub fn poll(&mut self, state: &mut UiState) {
        self.findings.poll(state);
        self.search.poll(state);
        self.experiments.poll(state);
        self.placements.poll(state);
        self.library.poll(state);
        self.exports.poll(state);
    }

    pub fn show(&mut self, ui: &mut Ui, state: &mut UiState) {
        Panel::top("top").frame(panel_frame(ui, 8, 5)).show(ui, |ui| {
            menus::show(ui, state);
            toolbar::show(ui, state);
        });
        Panel::bottom("status").frame(panel_frame(ui, 12, 3)).show(ui, |ui| status_bar::show(ui, state, &self.canvas));
        if is_phone(ui.ctx()) {
            self.show_dish(ui, state);
            self.show_drawer(ui, state);
        } else {
            self.close_drawer();
            self.show_sides(ui, state);
            self.show_dish(ui, state);
        }
        self.search.show(ui.ctx(), state);
        self.experiments.show(ui.ctx(), state);
    }

    fn show_sides(&mut self, ui: &mut Ui, state: &mut UiState) {
        let width = ui.ctx().content_rect().width();
        if state.preferences.shows_library {
            let panel = Panel::left("library").default_size(272.0).size_range(200.0..=(0.28 * width).max(200.0));
            panel.frame(panel_frame(ui, 8, 10)).show(ui, |ui| self.library.show(ui, state));
        }
        if self.placements.is_open() {
            let panel = Panel::right("placements").exact_size(280.0).resizable(false);
            panel.frame(panel_frame(ui, 12, 12)).show(ui, |ui| self.placements.show(ui, state));
        } else if state.preferences.shows_findings {
            let panel = Panel::right("findings").default_size(232.0).size_range(180.0..=(0.24 * width).max(180.0));
            panel.frame(panel_frame(ui, 12, 12)).show(ui, |ui| self.findings.show(ui, state));
        }
    }

    /// The plot, the canvas, and what floats over the canvas.
    fn show_dish(&mut self, ui: &mut Ui, state: &mut UiState) {
        tabs::show(ui, state);
        let height = ui.ctx().content_rect().height();
        let settling_point = self.findings.settling_point(&state.status);
        Panel::bottom("plot")
            .resizable(true)
            .default_size(if is_phone(ui.ctx()) { 128.0 } else { 0.23 * height })
            .size_range(110.0..=(0.5 * height).max(110.0))
            .frame(panel_frame(ui, 8, 5))
            .show(ui, |ui| self.plot.show(ui, state, settling_point));

        let highlights = self.findings.highlights(&state.status);
        if self.findings.take_view_request() {
            self.canvas.reveal(&highlights, state);
        }
        CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui, state, &highlights));
        self.exports.show(ui, self.canvas.area(), &state.background);
        state.notices.show(ui, self.canvas.area());
    }

    fn show_drawer(&mut self, ui: &Ui, state: &mut UiState) {
        let Some(drawer) = self.drawer else { return };
        let screen = ui.ctx().content_rect();
        let size = vec2((0.82 * screen.width()).min(340.0), screen.height());
        let side = match drawer {
            Drawer::Library => Align2::LEFT_TOP,
            Drawer::Findings => Align2::RIGHT_TOP,
        };
        let area = side.align_size_within_rect(size, screen);
        Area::new(Id::unique("drawer")).order(Order::Middle).fixed_pos(screen.min).show(ui.ctx(), |ui| {
            let shade = named(ui.allocate_rect(screen, Sense::click()), Role::Button, "Close the drawer");
            ui.painter().rect_filled(screen, 0, Color32::from_black_alpha(140));
            ui.painter().rect_filled(area, 0, ui.visuals().panel_fill);
            let mut inside = ui.new_child(UiBuilder::new().max_rect(area.shrink(12.0)));
            match drawer {
                Drawer::Library => self.library.show(&mut inside, state),
                Drawer::Findings => self.findings.show(&mut inside, state),
            }
            let is_pointer_inside = shade.interact_pointer_pos().is_some_and(|pointer| area.contains(pointer));
            if shade.clicked() && !is_pointer_inside {
                self.close_drawer();
            }
        });
    }
}

fn panel_frame(ui: &Ui, margin_x: i8, margin_y: i8) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(margin_x, margin_y))
}
