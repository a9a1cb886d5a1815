//! The window. It draws the workbench's latest frame and sends it requests; each panel has its own file.

mod actions;
mod canvas;
mod desk;
mod dialogs;
mod errands;
mod findings;
mod keys;
mod layout;
mod menus;
mod notices;
mod object_rows;
mod picking;
mod plot;
mod preferences;
mod preferences_file;
mod search;
mod shelf;
mod status_bar;
mod style;
mod thumbnail;
mod toolbar;
mod widgets;

use std::sync::Arc;

use eframe::egui::{self, Context, Ui};

pub use style::icon;

use crate::files::Source;
use crate::platform::{self, Runner, Store};
use crate::workbench::{Camera, Curves, Event, Look, Options, Request, Status};
use canvas::Canvas;
use desk::Desk;
use dialogs::Dialog;
use preferences_file::PreferencesFile;

/// What the platform starts the window with.
pub struct Launch {
    pub store: Store,
    /// Opened over the autosave.
    pub source: Option<Source>,
    pub threads: usize,
    /// Overrides the setting, for this launch.
    pub memory_megabytes: Option<u32>,
    /// Without them, the window shows its own.
    pub has_system_dialogs: bool,
}

/// A runner that fails this often is not started again.
const MOST_RESTARTS: u32 = 3;

pub struct App {
    desk: Desk,
    runner: Runner,
    threads: usize,
    restarts: u32,
    /// The limit given at launch, and the setting that it overrides until that is changed.
    memory_override: Option<(u32, u32)>,
    /// What the runner was last told, and how many requests it has been sent.
    told: (Option<Options>, Option<Look>),
    requests: u64,
    /// The number of the last Stop. It shows at once: a frame already on its way would undo that.
    stop_request: u64,
    preferences_file: PreferencesFile,
    title: String,
    canvas: Canvas,
    plot: plot::Plot,
    shelf: shelf::Shelf,
    findings: findings::Findings,
    search: search::SoupSearch,
    picker: picking::Picker,
    errands: errands::Errands,
    drawer: Option<layout::Drawer>,
}

impl App {
    pub fn new(ctx: &Context, Launch { store, source, threads, memory_megabytes, has_system_dialogs }: Launch) -> Self {
        style::install(ctx);
        let repainter = ctx.clone();
        let wake: platform::Waker = Arc::new(move || repainter.request_repaint());
        let mut preferences_file = PreferencesFile::default();
        let loaded = preferences_file.load(&store);
        let preferences = loaded.clone().unwrap_or_default();
        let memory_override = memory_megabytes.map(|given| (given, preferences.options.memory_megabytes));
        let mut app = Self {
            runner: Runner::start(store.clone(), threads, wake.clone()),
            preferences_file,
            desk: Desk::new(preferences, store, wake),
            threads,
            restarts: 0,
            memory_override,
            told: (None, None),
            requests: 0,
            stop_request: 0,
            title: String::new(),
            canvas: Canvas::default(),
            plot: plot::Plot::default(),
            shelf: shelf::Shelf::default(),
            findings: findings::Findings::default(),
            search: search::SoupSearch::default(),
            picker: picking::Picker::new(has_system_dialogs),
            errands: errands::Errands::default(),
            drawer: None,
        };
        app.desk.notices.check(loaded.map(drop));
        app.start_runner();
        app.shelf.load(&mut app.desk);
        source.into_iter().for_each(|source| app.send(Request::Open(source)));
        app
    }

    /// The dish, as the window last showed it.
    pub fn status(&self) -> &Status {
        &self.desk.status
    }

    /// What the plot shows.
    pub fn curves(&self) -> &Curves {
        &self.desk.curves
    }

    pub fn camera(&self) -> Camera {
        self.canvas.camera
    }

    /// Whether the window shows the effect of all that has been asked.
    pub fn is_up_to_date(&self) -> bool {
        self.desk.status.requests == self.requests && self.desk.status.has_arrived() && self.canvas.is_up_to_date()
    }

    fn start_runner(&mut self) {
        (self.told, self.requests, self.stop_request) = ((None, None), 0, 0);
        self.tell_options();
        self.send(Request::Start { autosave: self.desk.store.load(&self.desk.store.autosave_key()) });
    }

    fn send(&mut self, request: Request) {
        self.requests += 1;
        self.runner.send(request);
    }

    fn tell_options(&mut self) {
        let chosen = self.desk.preferences.options;
        self.memory_override.take_if(|(_, setting)| *setting != chosen.memory_megabytes);
        let memory_megabytes = self.memory_override.map_or(chosen.memory_megabytes, |(given, _)| given);
        let options = Options { memory_megabytes, ..chosen };
        if self.told.0.replace(options) != Some(options) {
            self.send(Request::Configure(options));
        }
    }

    fn tell_look(&mut self) {
        let (plot_range, has_log_time) = (self.plot.range(), self.desk.preferences.has_log_time);
        let look = Look { plot_range, has_log_time, follows: self.desk.follows, ..self.canvas.look() };
        if self.told.1.replace(look) != Some(look) {
            self.runner.send(Request::Look(look));
        }
    }

    fn receive(&mut self, ctx: &Context, event: Event) {
        let desk = &mut self.desk;
        match event {
            Event::Frame(frame) => {
                (desk.status, desk.curves) = (frame.status, frame.curves);
                if desk.status.requests < self.stop_request {
                    desk.status.show_stopped();
                }
                self.canvas.receive(frame.picture, frame.followed.filter(|_| desk.follows));
                self.runner.send(Request::FrameSeen);
            }
            Event::Notice(notice) => desk.notices.add(notice),
            Event::Ask { question, choices } => desk.dialog = Some(Dialog::Question { question, choices }),
            Event::Show(camera) => {
                self.canvas.show_next(camera);
                self.plot.reset_zoom();
            }
            Event::Study { revision, start } => self.findings.study(revision, start, desk),
            Event::Delegate(job) => self.errands.start(*job, desk),
            Event::Clipboard(text) => ctx.copy_text(text),
            Event::Link(fragment) => {
                ctx.copy_text(format!(
                    "{}#{fragment}",
                    platform::page_address().unwrap_or(desk.preferences.site.clone())
                ));
                desk.notices.tell("The link is on the clipboard.");
            }
            Event::Download(download) => desk.notices.check(platform::download(download)),
            Event::Used(path) => desk.preferences.note_file(path),
            Event::AskWhereToSave => desk.run(crate::workbench::Command::SaveAs),
            Event::NewShape(name, bytes) => self.shelf.add_own(&name, bytes, desk),
            // The platform's runner has stored it.
            Event::Keep(..) => {}
        }
    }

    fn recover_from_failure(&mut self) {
        self.restarts += 1;
        if self.restarts <= MOST_RESTARTS {
            self.runner = Runner::start(self.desk.store.clone(), self.threads, self.desk.wake.clone());
            self.start_runner();
            self.desk
                .notices
                .warn("The simulation failed, which is a fault in Petri. The last autosave has been restored.");
        } else if self.restarts == MOST_RESTARTS + 1 {
            self.desk
                .notices
                .warn("The simulation keeps failing. The autosave is untouched; please start Petri again.");
        }
    }

    fn update_title(&mut self, ctx: &Context) {
        let Status { file_name, notes, is_modified, .. } = &self.desk.status;
        let name =
            file_name.as_deref().or(Some(notes.name.as_str()).filter(|name| !name.is_empty())).unwrap_or("Untitled");
        let title = format!("{}{name} – Petri", if *is_modified { "• " } else { "" });
        if title != self.title {
            platform::set_title(ctx, title.clone());
            self.title = title;
        }
    }

    fn store_preferences(&mut self) {
        self.desk.notices.check(self.preferences_file.save_changes(&self.desk.preferences, &self.desk.store));
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if self.runner.has_failed() {
            self.recover_from_failure();
        }
        self.runner.events().into_iter().for_each(|event| self.receive(ctx, event));
        platform::take_link().into_iter().for_each(|link| self.send(Request::Open(Source::Reference(link))));
        if platform::is_hidden() {
            self.runner.send(Request::Flush);
        }
        self.findings.poll(&mut self.desk);
        self.search.poll(&mut self.desk);
        self.shelf.poll(&mut self.desk);
        self.errands.poll(&mut self.desk);
        self.picker.poll(&mut self.desk);
        self.perform_actions(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        ctx.set_theme(if self.desk.preferences.is_dark { egui::Theme::Dark } else { egui::Theme::Light });
        keys::read(ctx, &mut self.desk);
        ctx.input(|input| input.raw.dropped_files.clone())
            .into_iter()
            .for_each(|file| self.picker.add_dropped(file, &self.desk));
        self.show_panels(ui);
        self.search.show(ctx, &mut self.desk);
        dialogs::show(ctx, &mut self.desk);
        self.tell_options();
        self.perform_actions(ctx);
        self.tell_look();
        self.update_title(ctx);
        if !ctx.input(|input| input.pointer.any_down()) {
            self.store_preferences();
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.store_preferences();
        self.runner.finish();
    }
}
