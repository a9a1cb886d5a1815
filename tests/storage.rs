//! The workbench on its real runner, with real files: the ways in which a disk could lose work.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use petri::platform::{self, Runner, Store};
use petri_workbench::files::{Destination, Source};
use petri_workbench::protocol::{DishCommand, DishRequest, Event, RecoveryEntry, Request, Status, TabRequest};
use petri_workbench::storage::{Origin, Storage};
use tempfile::tempdir;

/// Generous, since it only bounds how long a failing test waits.
const PATIENCE: Duration = Duration::from_secs(60);

struct Launch {
    runner: Runner,
    requests: u64,
    status: Status,
    notices: Vec<String>,
    recoverable: Option<Vec<RecoveryEntry>>,
}

impl Launch {
    fn of(store: &Store) -> Self {
        let runner = Runner::start(store.clone(), 1, Arc::new(|| ()));
        let mut launch =
            Self { runner, requests: 0, status: Status::default(), notices: Vec::new(), recoverable: None };
        launch.send(Request::Start(platform::AUTOSAVE_PACE));
        launch
    }

    fn post(&mut self, request: impl Into<Request>) {
        self.runner.send(request.into());
        self.requests += 1;
    }

    fn send(&mut self, request: impl Into<Request>) -> &mut Self {
        self.post(request);
        self.wait_until(|launch| launch.status.requests == launch.requests && launch.status.has_arrived());
        self
    }

    fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !condition(self) {
            assert!(started.elapsed() < PATIENCE && !self.runner.has_failed());
            std::thread::sleep(Duration::from_millis(1));
            self.take_events();
        }
    }

    fn take_events(&mut self) {
        for event in self.runner.events() {
            match event {
                Event::Frame(frame) => {
                    self.status = frame.status;
                    self.runner.send(Request::FrameSeen);
                }
                Event::Notice(notice) => self.notices.push(notice.text),
                Event::Recoverable(entries) => self.recoverable = Some(entries),
                _ => {}
            }
        }
    }

    fn recoverable(&mut self) -> Vec<RecoveryEntry> {
        self.send(DishRequest::ListRecoverable).wait_until(|launch| launch.recoverable.is_some());
        self.recoverable.take().unwrap()
    }

    /// Quits, and gives all that it said.
    fn quit(&mut self) -> String {
        self.runner.finish();
        self.take_events();
        self.notices.join("\n")
    }
}

fn open_text(pattern: &str) -> DishRequest {
    DishRequest::Open(Source::Bytes { name: "pattern".into(), bytes: pattern.into() })
}

fn store(folder: &Path) -> Store {
    Store::open(folder.into())
}

#[test]
fn a_write_that_fails_part_way_leaves_the_old_file() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("dish.petri");
    std::fs::write(&file, "old").unwrap();
    let outcome = platform::write_file(&file, |out| {
        out.write_all(&[0; 100_000])?;
        Err(std::io::ErrorKind::StorageFull.into())
    });
    assert!(outcome.is_err());
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn quitting_waits_for_a_save_that_is_under_way() {
    let home = tempdir().unwrap();
    let file = home.path().join("soup.rle");
    let mut launch = Launch::of(&store(home.path()));
    launch.send(DishRequest::Open(Source::Reference("soup:1:1024".into())));
    launch.post(DishRequest::SaveAs(Destination::Path(file.clone())));
    launch.quit();

    let saved = Source::Path(file).open(&platform::host()).unwrap();
    assert_eq!(saved.file.snapshot.pattern.population(), launch.status.population);
}

#[test]
fn two_copies_at_once_keep_separate_autosaves() {
    let home = tempdir().unwrap();
    let first = store(home.path());
    let second = store(home.path());
    Launch::of(&first).send(open_text("3o!")).quit();
    Launch::of(&second).send(open_text("5o!")).quit();
    assert_eq!(Launch::of(&first).status.population, 3u8.into());
    assert_eq!(Launch::of(&second).status.population, 5u8.into());
    assert_eq!(Launch::of(&first).recoverable()[0].origin, Origin::OpenWindow);

    drop(second);
    assert_eq!(Launch::of(&first).recoverable()[0].origin, Origin::ClosedWindow);
}

#[test]
fn two_copies_at_once_keep_separate_tabs_and_each_can_recover_the_others() {
    let home = tempdir().unwrap();
    let first = store(home.path());
    let second = store(home.path());
    let mut launch = Launch::of(&first);
    let first_tab = launch.status.tabs.shown;
    launch.send(TabRequest::New).send(open_text("3o!")).send(TabRequest::New).send(open_text("4o!"));
    launch.send(TabRequest::Close(first_tab)).quit();

    let mut other = Launch::of(&second);
    assert_eq!(other.status.tabs.all.len(), 1);
    let entries = other.recoverable();
    assert_eq!(entries.iter().map(|entry| entry.origin).collect::<Vec<_>>(), [Origin::OpenWindow; 2]);
    assert_eq!(other.send(DishRequest::Recover(entries[1].key.clone())).status.population, 4u8.into());
    assert_eq!(Launch::of(&first).status.tabs.all.len(), 2);
}

#[test]
fn a_damaged_autosave_is_set_aside_and_an_unusable_folder_is_reported() {
    let home = tempdir().unwrap();
    let damaged = store(home.path());
    let text = b"{\"format\": \"petri\", \"ver";
    damaged.write(&damaged.autosave_key(), text).unwrap();
    assert!(Launch::of(&damaged).quit().contains("set aside"));
    assert_eq!(damaged.read(&damaged.keys("replaced").unwrap()[0]).unwrap().unwrap(), text);

    let under_a_file = store(&home.path().join(damaged.autosave_key()).join("folder"));
    assert!(Launch::of(&under_a_file).send(DishCommand::Stop).quit().contains("Autosave is not working"));
}

#[cfg(unix)]
#[test]
fn an_autosave_that_cannot_be_opened_is_not_written_over() {
    let home = tempdir().unwrap();
    let file = home.path().join("autosave-1.petri.gz");
    // Permissions would not stop a test that runs as root, but a link to itself does.
    std::os::unix::fs::symlink(&file, &file).unwrap();
    assert!(Launch::of(&store(home.path())).quit().contains("Autosave is not working"));
    assert!(file.is_symlink());
}
