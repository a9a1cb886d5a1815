//! Drives the real app without a display, as a user would: by labels, the pointer and keys.

use std::path::Path;
use std::time::{Duration, Instant};

use eframe::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, Role, ViewportCommand, ViewportEvent, ViewportId, vec2,
};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use petri::platform::Store;
use petri::ui::{App, Launch};
use petri_engine::{Pattern, Point};
use petri_workbench::files::Source;
use petri_workbench::protocol::Status;

pub const GLIDER: &str = ".o. ..o ooo";

/// Generous, since it only bounds how long a failing test waits.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Window {
    pub harness: Harness<'static, App>,
    pub clipboard: String,
    /// Whether the app has asked for its window to be closed.
    pub is_closing: bool,
}

impl Window {
    pub fn launch(home: &Path, source: Option<Source>, size: [f32; 2]) -> Self {
        let launch = Launch {
            store: Store::open(home.into()),
            source,
            threads: 1,
            memory_megabytes: None,
            has_system_dialogs: false,
        };
        let harness = Harness::builder()
            .with_size(size)
            .with_step_dt(0.02)
            .build_eframe(|creation| App::new(&creation.egui_ctx, launch));
        let mut window = Self { harness, clipboard: String::new(), is_closing: false };
        window.settle();
        window
    }

    pub fn open(home: &Path) -> Self {
        Self::launch(home, None, [1280.0, 800.0])
    }

    /// On an empty plane.
    pub fn blank(home: &Path) -> Self {
        let mut window = Self::open(home);
        window.click("Switch to the plane").click("Clear").click("Fit");
        window
    }

    pub fn status(&self) -> &Status {
        self.harness.state().status()
    }

    pub fn population(&self) -> u32 {
        self.status().population.clone().try_into().unwrap()
    }

    #[track_caller]
    pub fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) -> &mut Self {
        let started = Instant::now();
        loop {
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let eframe::egui::OutputCommand::CopyText(text) = command {
                    self.clipboard = text.clone();
                }
            }
            let viewports = self.harness.output().viewport_output.values();
            let commands: Vec<_> = viewports.flat_map(|viewport| viewport.commands.clone()).collect();
            self.is_closing |= commands.contains(&ViewportCommand::Close);
            if commands.contains(&ViewportCommand::RequestPaste) && !self.clipboard.is_empty() {
                self.harness.event(Event::Paste(self.clipboard.clone()));
            }
            if condition(self) {
                return self;
            }
            assert!(started.elapsed() < PATIENCE, "gave up waiting at {:?}", self.status());
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    #[track_caller]
    pub fn settle(&mut self) -> &mut Self {
        // A dialog takes a frame to open, one to find its size and one to take the focus.
        for _ in 0..3 {
            self.wait_until(|window| window.harness.state().is_up_to_date());
        }
        self
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|window| window.shows(text))
    }

    /// The last is the topmost.
    #[track_caller]
    pub fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.harness.get_all_by_label(label).last().unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Self {
        self.widget(label).click();
        self.settle()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.event(event(true)).event(event(false))
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.press(Modifiers::NONE, key)
    }

    pub fn event(&mut self, event: Event) -> &mut Self {
        self.harness.event(event);
        self.settle()
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        self.event(Event::Text(text.into()))
    }

    /// Replaces what the focused field holds, and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::A).write(text).key(Key::Enter)
    }

    /// Through the command palette.
    pub fn command(&mut self, label: &str) -> &mut Self {
        self.press(Modifiers::COMMAND, Key::P).enter(label)
    }

    pub fn go_to(&mut self, generation: &str) -> &mut Self {
        self.key(Key::G).enter(generation)
    }

    pub fn arm(&mut self, shape: &str) -> &mut Self {
        self.write("/").enter(shape);
        self.harness.get_by_role_and_label(Role::Button, shape).click();
        self.settle()
    }

    pub fn position_of(&self, (x, y): (i128, i128)) -> Pos2 {
        let camera = self.harness.state().camera();
        let [x, y] = camera.pixels_to(Point::new(x, y)).map(|pixels| (pixels + camera.pixels_per_cell() / 2.0) as f32);
        self.widget("Canvas").rect().center() + vec2(x, y)
    }

    /// Presses at the first position and lets go at the last.
    pub fn drag_through(&mut self, path: &[Pos2]) -> &mut Self {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.event(Event::PointerMoved(path[0])).event(button(path[0], true));
        for &position in &path[1..] {
            self.event(Event::PointerMoved(position));
        }
        self.event(button(path[path.len() - 1], false))
    }

    pub fn drag(&mut self, cells: &[(i128, i128)]) -> &mut Self {
        self.drag_through(&cells.iter().map(|&cell| self.position_of(cell)).collect::<Vec<_>>())
    }

    pub fn tap(&mut self, cell: (i128, i128)) -> &mut Self {
        self.drag(&[cell])
    }

    pub fn point_at(&mut self, cell: (i128, i128)) -> &mut Self {
        self.event(Event::PointerMoved(self.position_of(cell)))
    }

    /// As by the button on the window's frame.
    pub fn ask_to_close(&mut self) -> &mut Self {
        self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        self
    }

    /// What a command puts on the clipboard.
    pub fn copied(&mut self, act: impl FnOnce(&mut Self) -> &mut Self) -> String {
        self.clipboard.clear();
        act(self).wait_until(|window| !window.clipboard.is_empty()).clipboard.clone()
    }

    /// The selection's cells or else all, by way of Copy, and so at the origin.
    pub fn cells(&mut self) -> Pattern {
        petri_formats::read_text(&self.copied(|window| window.event(Event::Copy))).unwrap().snapshot.pattern
    }
}
