//! The workbench without its window: a model test, and the ways in which work could be lost.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use petri::files::{Destination, Document, Source};
use petri::platform::{self, Runner, Store};
use petri::workbench::{Command, Event, Request, Status, Workbench};
use petri_engine::{Generation, Pattern, Point, Rect, Snapshot, World};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::tempdir;

const GLIDER: &str = ".o. ..o ooo";

struct Bench {
    workbench: Workbench,
    status: Status,
    events: Vec<Event>,
}

impl Bench {
    fn new() -> Self {
        Self { workbench: Workbench::new(1, 1), status: Status::default(), events: Vec::new() }
    }

    /// Sends a request and works until a frame shows its whole effect.
    fn send(&mut self, request: Request) -> &mut Self {
        self.workbench.handle(request);
        loop {
            self.workbench.work();
            for event in self.workbench.take_events() {
                match event {
                    Event::Frame(frame) => {
                        (self.status, ()) = (frame.status, self.workbench.handle(Request::FrameSeen))
                    }
                    other => self.events.push(other),
                }
            }
            if self.status.requests > 0 && self.status.has_arrived() {
                self.status.requests = 0;
                return self;
            }
        }
    }

    fn run(&mut self, command: Command) -> &mut Self {
        self.send(Request::Do(command))
    }

    fn has_said(&self, text: &str) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Notice(notice) if notice.text.contains(text)))
    }
}

fn text(pattern: &str) -> Source {
    Source::Bytes { name: "pattern".into(), bytes: pattern.into() }
}

type Cells = BTreeSet<Point>;

/// A run as plainly as it can be put: its edits, and the present generation.
#[derive(Clone)]
struct Run {
    edits: BTreeMap<Generation, (Cells, World)>,
    now: Generation,
}

impl Run {
    fn starting(cells: Cells, world: World) -> Self {
        Self { edits: BTreeMap::from([(0, (cells, world))]), now: 0 }
    }

    fn present(&self) -> (Cells, World) {
        let (&from, (cells, world)) = self.edits.range(..=self.now).next_back().unwrap();
        let around = |cell: Point| (0..9).map(move |i| world.grid.wrap(cell + Point::new(i % 3 - 1, i / 3 - 1)));
        let step = |cells: Cells, _| {
            let lives = |&cell: &Point| {
                world.rule.lives(
                    around(cell)
                        .fold(0, |bits, near| bits << 1 | u16::from(near.is_some_and(|near| cells.contains(&near)))),
                )
            };
            cells.iter().flat_map(|&cell| around(cell).flatten()).collect::<Cells>().into_iter().filter(lives).collect()
        };
        ((from..self.now).fold(cells.clone(), step), *world)
    }
}

/// The run, and Undo as two stacks of copies.
struct Model {
    run: Run,
    past: Vec<Run>,
    future: Vec<Run>,
    /// Steps in a row are undone together.
    is_stepping: bool,
}

impl Model {
    fn remember(&mut self) {
        self.past.push(self.run.clone());
        (self.future, self.is_stepping) = (Vec::new(), false);
    }

    fn edit(&mut self, cells: Cells, world: World) {
        if (&cells, world) != (&self.run.present().0, self.run.present().1) {
            self.remember();
            self.run.edits.split_off(&self.run.now);
            self.run.edits.insert(self.run.now, (cells, world));
        }
    }

    fn travel(&mut self, is_undo: bool) {
        let (from, to) = if is_undo { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        to.extend(from.pop().map(|run| std::mem::replace(&mut self.run, run)));
        self.is_stepping = false;
    }
}

#[test]
fn thousands_of_random_commands_match_a_naive_model() {
    let folder = tempdir().unwrap();
    for seed in 0..25 {
        let (mut rng, mut bench) = (Xoshiro256PlusPlus::seed_from_u64(seed), Bench::new());
        let mut model = Model {
            run: Run::starting(Cells::new(), World::default()),
            past: Vec::new(),
            future: Vec::new(),
            is_stepping: false,
        };
        let (file, mut saved) = (folder.path().join(format!("{seed}.petri")), None);
        for turn in 0..200 {
            let (mut cells, world) = model.run.present();
            let far = if world.grid.is_endless() && rng.random_ratio(1, 10) { 5000 } else { 0 };
            let cell = Point::new(rng.random_range(-5..5) + far, rng.random_range(-5..5));
            let choice = rng.random_range(0..15);
            match choice {
                0..3 => {
                    let (erases, end) = (choice == 0, cell + Point::new(rng.random_range(1..5), 0));
                    bench
                        .send(Request::StartStroke { at: cell, erases })
                        .send(Request::ContinueStroke(end))
                        .send(Request::EndStroke);
                    for cell in
                        (cell.x..=end.x).map(|x| Point::new(x, cell.y)).filter(|&cell| world.grid.rect().contains(cell))
                    {
                        _ = if erases { cells.remove(&cell) } else { cells.insert(cell) };
                    }
                    model.edit(cells, world);
                }
                3 => {
                    bench
                        .send(Request::Arm(Source::Reference("glider".into())))
                        .send(Request::Place(cell))
                        .run(Command::PutDown);
                    let glider = Pattern::from_picture(GLIDER).translated(cell - Point::diagonal(1));
                    cells.extend(glider.cells().into_iter().filter_map(|cell| world.grid.wrap(cell)));
                    model.edit(cells, world);
                }
                4..7 => {
                    if !model.is_stepping {
                        model.remember();
                    }
                    let generations = rng.random_range(1..6);
                    (0..generations).for_each(|_| _ = bench.run(Command::Step));
                    (model.run.now, model.is_stepping) = (model.run.now + generations, true);
                }
                7 => {
                    model.run.now = rng.random_range(0..=model.run.now);
                    bench.send(Request::GoTo(model.run.now));
                }
                8..11 => {
                    bench.run(if choice < 10 { Command::Undo } else { Command::Redo });
                    model.travel(choice < 10);
                }
                11 => {
                    let worlds = ["Life", "HighLife", "Life:T12,12", "Life:T17,14", "B2/S34H:T30,30"];
                    let wanted: World = worlds[rng.random_range(0..worlds.len())].parse().unwrap();
                    let bounds = cells.iter().map(|&cell| Rect::new(cell, 1, 1)).reduce(Rect::union);
                    let placed = |offset: Point| cells.iter().map(|&cell| cell - offset).collect::<Cells>();
                    let fits = |cells: &Cells| cells.iter().all(|&cell| wanted.grid.rect().contains(cell));
                    let fitting =
                        [placed(Point::ZERO), placed(bounds.map_or(Point::ZERO, Rect::centre))].into_iter().find(fits);
                    bench.send(Request::SetWorld(wanted)).send(Request::Answer(Some(1)));
                    model.edit(
                        fitting.unwrap_or_else(|| {
                            cells.iter().copied().filter(|&cell| wanted.grid.rect().contains(cell)).collect()
                        }),
                        wanted,
                    );
                }
                12 => {
                    bench.send(Request::Save(Destination::Path(file.clone())));
                    saved = Some(model.run.clone());
                }
                13 => {
                    bench.send(Request::Open(Source::Path(file.clone())));
                    if let Some(run) = saved.clone() {
                        model.remember();
                        model.run = run;
                    }
                }
                _ => {
                    bench.run(Command::Clear);
                    model.remember();
                    model.run = Run::starting(Cells::new(), world);
                }
            }
            let (cells, world) = model.run.present();
            let expected = Snapshot { pattern: cells.into_iter().collect(), world, generation: model.run.now };
            assert_eq!(bench.workbench.snapshot(), expected, "seed {seed}, turn {turn}, choice {choice}");
        }
    }
}

#[test]
fn a_reset_in_mid_stroke_leaves_nothing_half_done() {
    let mut bench = Bench::new();
    bench
        .send(Request::StartStroke { at: Point::ZERO, erases: false })
        .send(Request::ContinueStroke(Point::new(2, 0)))
        .run(Command::Clear);
    bench.send(Request::ContinueStroke(Point::new(9, 0))).send(Request::EndStroke);
    assert!(bench.workbench.snapshot().pattern.is_empty());
    assert_eq!(bench.run(Command::Undo).workbench.snapshot().pattern, Pattern::from_picture("ooo"));
}

#[test]
fn save_never_writes_over_a_file_that_held_more() {
    let (folder, marked) = (tempdir().unwrap(), "x = 3, y = 1, rule = LifeHistory\nABA!\n");
    let file = folder.path().join("marked.rle");
    std::fs::write(&file, marked).unwrap();
    let mut bench = Bench::new();
    bench.send(Request::Open(Source::Path(file.clone()))).run(Command::Save);
    assert!(bench.has_said("History") && bench.events.iter().any(|event| matches!(event, Event::AskWhereToSave)));
    assert!(bench.send(Request::Save(Destination::Path(file.clone()))).has_said("holds more"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), marked);
}

#[test]
fn a_write_that_fails_part_way_leaves_the_old_file() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("dish.petri");
    std::fs::write(&file, "old").unwrap();
    assert!(
        platform::write_file(&file, |out| out
            .write_all(&[0; 100_000])
            .and(Err(std::io::ErrorKind::StorageFull.into())))
        .is_err()
    );
    assert_eq!(
        (std::fs::read_to_string(&file).unwrap().as_str(), std::fs::read_dir(folder.path()).unwrap().count()),
        ("old", 1)
    );
}

#[test]
fn a_version_1_document_opens_whole_and_a_newer_one_is_refused() {
    let stored = include_str!("documents/version-1.petri");
    let document = Document::from_json(stored).unwrap();
    assert_eq!(document.file.snapshot.pattern, Pattern::from_picture(".o. .o. .o.").translated(Point::new(-1, -1)));
    assert_eq!(
        (document.file.snapshot.world.to_string().as_str(), document.file.snapshot.generation),
        ("B36/S23:T20,10", 1)
    );
    assert_eq!((document.file.notes.name.as_str(), document.edits.len(), document.history.len()), ("Blinker", 1, 2));
    assert_eq!(Document::from_json(&document.to_json()), Ok(document));
    assert!(
        Document::from_json(&stored.replace("\"version\": 1", "\"version\": 2")).unwrap_err().contains("newer Petri")
    );
}

/// Starts a runner on a folder, sends it requests, and returns its first full frame and its notices.
fn visit(store: &Store, requests: impl IntoIterator<Item = Request>) -> (Status, Vec<String>) {
    let mut runner = Runner::start(store.clone(), 1, Arc::new(|| ()));
    let start = Request::Start { autosave: store.load(&store.autosave_key()) };
    let requests: Vec<_> = std::iter::once(start).chain(requests).collect();
    let sent = requests.len() as u64;
    requests.into_iter().for_each(|request| runner.send(request));
    let (mut notices, mut last, started) = (Vec::new(), None, Instant::now());
    loop {
        assert!(started.elapsed() < Duration::from_secs(60) && !runner.has_failed());
        let finished = last.take().inspect(|_| runner.finish());
        for event in runner.events() {
            match event {
                Event::Frame(frame) if frame.status.requests == sent => last = Some(frame.status),
                Event::Frame(_) => runner.send(Request::FrameSeen),
                Event::Notice(notice) => notices.push(notice.text),
                _ => {}
            }
        }
        if let Some(status) = finished {
            return (status, notices);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn store(folder: &Path) -> Store {
    Store::open(folder.into())
}

#[test]
fn two_copies_at_once_keep_separate_autosaves() {
    let home = tempdir().unwrap();
    let (first, second) = (store(home.path()), store(home.path()));
    visit(&first, [Request::Open(text("3o!"))]);
    visit(&second, [Request::Open(text("5o!"))]);
    assert_eq!([&first, &second].map(|store| visit(store, []).0.population), [3u8.into(), 5u8.into()]);

    drop((first, second));
    let alone = store(home.path());
    assert!(alone.recoverable().iter().any(|dish| dish.key == "autosave-2.petri.gz" && dish.age.is_none()));
}

#[test]
fn a_damaged_autosave_is_set_aside_and_an_unusable_folder_is_reported() {
    let home = tempdir().unwrap();
    let damaged = store(home.path());
    damaged.save(&damaged.autosave_key(), b"{\"format\": \"petri\", \"ver").unwrap();
    assert!(visit(&damaged, []).1[0].contains("set aside"));
    assert_eq!(damaged.load(&damaged.recoverable()[0].key).unwrap(), b"{\"format\": \"petri\", \"ver");

    let under_a_file = store(&home.path().join(damaged.autosave_key()).join("folder"));
    assert!(visit(&under_a_file, []).1[0].contains("Autosave is not working"));
}

#[cfg(unix)]
#[test]
fn an_autosave_that_cannot_be_opened_is_not_written_over() {
    let home = tempdir().unwrap();
    let (store, file) = (store(home.path()), home.path().join("autosave-1.petri.gz"));
    // Permissions would not stop a test that runs as root, but a link to itself does.
    std::os::unix::fs::symlink(&file, &file).unwrap();
    assert!(visit(&store, []).1.iter().any(|notice| notice.contains("Autosave is not working")));
    assert!(file.is_symlink());
}

#[test]
fn unsaved_work_outlives_being_replaced_and_a_link_leaves_the_autosave_alone() {
    let home = tempdir().unwrap();
    let store = store(home.path());
    let drawing = [
        Request::Do(Command::Clear),
        Request::StartStroke { at: Point::ZERO, erases: false },
        Request::ContinueStroke(Point::new(6, 0)),
    ];
    visit(&store, drawing);
    assert_eq!(visit(&store, [Request::Open(Source::Reference("#glider".into()))]).0.population, 5u8.into());
    assert_eq!(visit(&store, []).0.population, 7u8.into());

    visit(&store, [Request::Do(Command::Random)]);
    // Launching on one file after another must not push the drawing out.
    (0..12).for_each(|_| drop(visit(&store, [Request::Open(text("3o!"))])));
    let kept = Source::Bytes { name: String::new(), bytes: store.load(&store.recoverable()[0].key).unwrap() };
    assert_eq!(kept.open().unwrap().file.snapshot.pattern, Pattern::from_picture("ooooooo"));
}
