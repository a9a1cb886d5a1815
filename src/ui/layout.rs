//! Where the panels go. On a phone the side panels become drawers.

use eframe::egui::{
    Align2, Area, CentralPanel, Color32, Context, Frame, Id, Margin, Order, Panel, Role, Sense, Ui, vec2,
};

use super::{App, menus, status_bar, toolbar, widgets};

const PHONE_WIDTH: f32 = 700.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drawer {
    Library,
    Findings,
}

pub fn is_phone(ctx: &Context) -> bool {
    ctx.content_rect().width() < PHONE_WIDTH
}

impl App {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        let (size, is_phone, desk) = (ui.ctx().content_rect().size(), is_phone(ui.ctx()), &mut self.desk);
        let fill = ui.visuals().panel_fill;
        let frame = |across, down| Frame::new().fill(fill).inner_margin(Margin::symmetric(across, down));
        Panel::top("top").frame(frame(8, 5)).show(ui, |ui| {
            menus::show(ui, desk);
            toolbar::show(ui, desk);
        });
        Panel::bottom("status").frame(frame(12, 3)).show(ui, |ui| status_bar::show(ui, desk, self.canvas.look()));
        if desk.preferences.shows_library && !is_phone {
            let panel = Panel::left("library").default_size(272.0).size_range(200.0..=(0.28 * size.x).max(200.0));
            panel.frame(frame(8, 10)).show(ui, |ui| self.shelf.show(ui, desk));
        }
        if desk.preferences.shows_findings && !is_phone {
            let panel = Panel::right("findings").default_size(232.0).size_range(180.0..=(0.24 * size.x).max(180.0));
            panel.frame(frame(12, 12)).show(ui, |ui| self.findings.show(ui, desk));
        }
        let panel = Panel::bottom("plot").resizable(true).default_size(if is_phone { 128.0 } else { 0.23 * size.y });
        panel
            .size_range(110.0..=(0.5 * size.y).max(110.0))
            .frame(frame(8, 5))
            .show(ui, |ui| self.plot.show(ui, desk, self.findings.settling_point(desk)));
        let canvas =
            CentralPanel::no_frame().show(ui, |ui| self.canvas.show(ui, desk, &self.findings.highlights(desk))).inner;
        self.errands.show(ui, canvas);
        desk.notices.show(ui, canvas);
        match self.drawer.filter(|_| is_phone) {
            Some(drawer) => self.show_drawer(ui, drawer),
            None => self.drawer = None,
        }
    }

    fn show_drawer(&mut self, ui: &Ui, drawer: Drawer) {
        let screen = ui.ctx().content_rect();
        let size = vec2((0.82 * screen.width()).min(340.0), screen.height());
        let side = if drawer == Drawer::Library { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
        Area::new(Id::unique("drawer")).order(Order::Middle).fixed_pos(screen.min).show(ui.ctx(), |ui| {
            let shade = widgets::named(ui.allocate_rect(screen, Sense::click()), Role::Button, "Close the drawer");
            let area = side.align_size_within_rect(size, screen);
            ui.painter().rect_filled(screen, 0, Color32::from_black_alpha(140));
            ui.painter().rect_filled(area, 0, ui.visuals().panel_fill);
            let mut inside = ui.new_child(eframe::egui::UiBuilder::new().max_rect(area.shrink(12.0)));
            match drawer {
                Drawer::Library => self.shelf.show(&mut inside, &mut self.desk),
                Drawer::Findings => self.findings.show(&mut inside, &mut self.desk),
            }
            if shade.clicked() && !shade.interact_pointer_pos().is_some_and(|pointer| area.contains(pointer)) {
                self.drawer = None;
            }
        });
    }
}
