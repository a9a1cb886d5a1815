//! Carries out commands: in the window where they concern only it, and otherwise by sending them to the workbench.

use eframe::egui::{Context, ViewportCommand};

use super::App;
use super::desk::{Action, Tool};
use super::dialogs::Dialog;
use super::layout::{self, Drawer};
use super::picking::Purpose;
use crate::platform::IS_WEB;
use crate::render::Theme;
use crate::workbench::{Command, Request};

impl App {
    pub(super) fn perform_actions(&mut self, ctx: &Context) {
        while !self.desk.actions.is_empty() {
            for action in std::mem::take(&mut self.desk.actions) {
                match action {
                    Action::Run(command) => self.perform(ctx, command),
                    Action::Send(request) => self.send(request),
                    Action::Pick(purpose) => self.picker.ask(purpose, &mut self.desk),
                    Action::AddCollection(source) => self.shelf.add_collection(source, &mut self.desk),
                    Action::CentreOn(cell) => self.canvas.centre_on(cell, &mut self.desk),
                    Action::CloseDrawer => self.drawer = None,
                }
            }
            ctx.request_repaint();
        }
    }

    fn perform(&mut self, ctx: &Context, command: Command) {
        use Command::*;
        let desk = &mut self.desk;
        let preferences = &mut desk.preferences;
        match command {
            Open => desk.actions.push(Action::Pick(Purpose::Open)),
            SaveAs if !IS_WEB => desk.actions.push(Action::Pick(Purpose::Save(None))),
            ExportCsv => desk.actions.push(Action::Pick(Purpose::Csv)),
            AddFolder => desk.actions.push(Action::Pick(Purpose::Folder)),
            AddZip => desk.actions.push(Action::Pick(Purpose::Zip)),
            Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
            Paste if IS_WEB => desk.notices.tell("A browser hands over the clipboard only for its own Paste key."),
            Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            DrawTool => self.take_up(Tool::Draw),
            EraseTool => self.take_up(Tool::Erase),
            SelectTool => self.take_up(Tool::Select),
            PanTool => self.take_up(Tool::Pan),
            ActAtCentre => self.canvas.act_at_centre(desk),
            ZoomIn => self.canvas.zoom_step(1.0),
            ZoomOut => self.canvas.zoom_step(-1.0),
            Fit => self.canvas.fit(&desk.status),
            Follow => desk.follows ^= true,
            DishTheme => preferences.theme = Theme::Dish,
            GridTheme => preferences.theme = Theme::Grid,
            PlainTheme => preferences.theme = Theme::BlackAndWhite,
            Dark => preferences.is_dark ^= true,
            ShowLibrary if layout::is_phone(ctx) => self.toggle_drawer(Drawer::Library),
            ShowFindings if layout::is_phone(ctx) => self.toggle_drawer(Drawer::Findings),
            ShowLibrary => preferences.shows_library ^= true,
            ShowFindings => preferences.shows_findings ^= true,
            SearchLibrary => {
                (preferences.shows_library, self.drawer) = (true, Some(Drawer::Library));
                self.shelf.focus_search();
            }
            Preview => preferences.options.previews ^= true,
            LogPopulation => preferences.has_log_population ^= true,
            LogTime => preferences.has_log_time ^= true,
            Faster => preferences.options.speed = preferences.options.speed.shifted(1),
            Slower => preferences.options.speed = preferences.options.speed.shifted(-1),
            GoOrStop if desk.status.is_running || desk.status.journey.is_some() => {
                self.send(Request::Stop);
                self.stop_request = self.requests;
                self.desk.status.show_stopped();
            }
            SearchSoups => self.search.open(),
            _ => match Dialog::for_command(command, desk) {
                Some(dialog) => desk.dialog = Some(dialog),
                None => self.send(Request::Do(command)),
            },
        }
    }

    fn take_up(&mut self, tool: Tool) {
        self.desk.tool = tool;
        if self.desk.status.stamp.is_some() {
            self.send(Request::Do(Command::PutDown));
        }
    }

    fn toggle_drawer(&mut self, drawer: Drawer) {
        self.drawer = (self.drawer != Some(drawer)).then_some(drawer);
    }
}
