//! What a user does, in a word each.

use std::path::Path;
use std::time::Duration;

use petri_engine::{Pattern, Point, Snapshot};
use petri_workbench::document::Document;
use petri_workbench::files::{Destination, Source};
use petri_workbench::headless::{Headless, Machine};
use petri_workbench::host::FileSystem;
use petri_workbench::protocol::{
    AutosavePace, Brush, DishCommand, DishRequest, Event, RecoveryEntry, Request, SummaryState, TabRequest,
};

pub const GLIDER_LINK: &str = "#xq4_153";
pub const SECOND: Duration = Duration::from_secs(1);

/// With whatever the machine has stored.
pub fn launch(machine: &Machine) -> Headless {
    let mut bench = Headless::new(machine);
    bench.send(Request::Start(AutosavePace::DESKTOP)).send(DishCommand::Stop);
    bench
}

/// An empty plane.
pub fn blank() -> Headless {
    Headless::new(&Machine::default())
}

pub fn write(machine: &Machine, name: &str, text: &str) {
    machine.files.write(Path::new(name), text.as_bytes()).unwrap();
}

pub fn read(machine: &Machine, name: &str) -> Option<Document> {
    Source::Path(name.into()).open(&machine.host()).ok()
}

pub fn cells_in(machine: &Machine, name: &str) -> u64 {
    read(machine, name).unwrap().file.snapshot.pattern.cell_count()
}

pub fn at(x: i128, y: i128, picture: &str) -> Pattern {
    Pattern::from_picture(picture).translated(Point::new(x, y))
}

pub trait User {
    fn now(&mut self) -> Snapshot;
    fn cells(&mut self) -> Pattern;
    /// A row of cells, rightwards from one.
    fn draw(&mut self, x: i128, y: i128, length: i128) -> &mut Self;
    fn open_file(&mut self, name: &str) -> &mut Self;
    fn open_text(&mut self, text: &str) -> &mut Self;
    fn open_link(&mut self, link: &str) -> &mut Self;
    fn save_as(&mut self, name: &str) -> &mut Self;
    fn set_world(&mut self, world: &str) -> &mut Self;
    fn drag(&mut self, from: Point, to: Point) -> &mut Self;
    /// By its place from the left.
    fn show_tab(&mut self, place: usize) -> &mut Self;
    fn close_tab(&mut self, place: usize) -> &mut Self;
    fn tab_names(&self) -> Vec<&str>;
    fn recoverable(&mut self) -> Vec<RecoveryEntry>;
    /// How many cells each dish in Recover has.
    fn recoverable_populations(&mut self) -> Vec<u32>;
    /// Says whether work would be lost.
    fn quit(&mut self) -> bool;
    fn last_clipping(&self) -> Pattern;
}

impl User for Headless {
    fn now(&mut self) -> Snapshot {
        self.workbench.snapshot()
    }

    fn cells(&mut self) -> Pattern {
        self.now().pattern
    }

    fn draw(&mut self, x: i128, y: i128, length: i128) -> &mut Self {
        self.send(DishRequest::StartStroke { at: Point::new(x, y), brush: Brush::Draw(1) })
            .send(DishRequest::ContinueStroke(Point::new(x + length - 1, y)))
            .send(DishRequest::EndStroke)
    }

    fn open_file(&mut self, name: &str) -> &mut Self {
        self.send(DishRequest::Open(Source::Path(name.into())))
    }

    fn open_text(&mut self, text: &str) -> &mut Self {
        self.send(DishRequest::Open(Source::Bytes { name: "upload".into(), bytes: text.into() }))
    }

    fn open_link(&mut self, link: &str) -> &mut Self {
        self.send(DishRequest::Open(Source::Reference(link.into())))
    }

    fn save_as(&mut self, name: &str) -> &mut Self {
        self.send(DishRequest::SaveAs(Destination::Path(name.into())))
    }

    fn set_world(&mut self, world: &str) -> &mut Self {
        self.send(DishRequest::SetWorld(world.parse().unwrap()))
    }

    fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.send(DishRequest::Lift(from)).send(DishRequest::Place(to))
    }

    fn show_tab(&mut self, place: usize) -> &mut Self {
        self.send(TabRequest::Show(self.status.tabs.all[place].id))
    }

    fn close_tab(&mut self, place: usize) -> &mut Self {
        self.send(TabRequest::Close(self.status.tabs.all[place].id))
    }

    fn tab_names(&self) -> Vec<&str> {
        self.status.tabs.all.iter().map(|tab| tab.name.as_str()).collect()
    }

    fn recoverable(&mut self) -> Vec<RecoveryEntry> {
        self.send(DishRequest::ListRecoverable);
        let lists = self.events.extract_if(.., |event| matches!(event, Event::Recoverable(_)));
        let Some(Event::Recoverable(entries)) = lists.last() else { panic!("no list came") };
        entries
    }

    fn recoverable_populations(&mut self) -> Vec<u32> {
        let population = |entry: RecoveryEntry| match entry.summary {
            SummaryState::Known(summary) => summary.population.try_into().unwrap(),
            other => panic!("{other:?}"),
        };
        self.recoverable().into_iter().map(population).collect()
    }

    fn quit(&mut self) -> bool {
        self.send(Request::PrepareToQuit);
        let answer = self.events.iter().rev().find_map(|event| match event {
            Event::ReadyToQuit { would_lose_work } => Some(*would_lose_work),
            _ => None,
        });
        answer.expect("it is ready to quit")
    }

    fn last_clipping(&self) -> Pattern {
        let text = self.events.iter().rev().find_map(|event| match event {
            Event::Clipboard(clipping) => Some(&clipping.text),
            _ => None,
        });
        petri_formats::read_text(text.expect("something was copied")).unwrap().snapshot.pattern.at_origin()
    }
}
