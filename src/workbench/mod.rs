//! The open dish and all that can be done to it. It has no window: it takes [`Request`]s and gives [`Event`]s.
//!
//! A runner (a thread, or a web worker) calls [`Workbench::handle`] for each request and [`Workbench::work`] in
//! between. `work` returns within a few milliseconds, so no request ever waits for a step.

mod camera;
mod command;
mod editing;
mod frames;
mod history;
mod keeping;
mod message;
mod player;
mod running;
mod speed;
mod stamping;
mod timeline;
mod undo;
mod worlds;

use std::path::PathBuf;

use petri_engine::{Orientation, Settings, Snapshot};
use petri_formats::Notes;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use web_time::{Duration, Instant};

pub use camera::Camera;
pub use command::{Command, Menu};
pub use history::Sample;
pub use message::*;
pub use speed::Speed;

use editing::{Selection, Stroke};
use frames::Publisher;
use keeping::Autosaver;
use player::{Player, Record};
use running::Runner;
use stamping::Stamp;
use undo::{State, UndoStack};
use worlds::Question;

/// Edits come in bursts, and each new study cancels the last.
const STUDY_DELAY: Duration = Duration::from_millis(150);

/// What goes with the cells, and comes back with them on Undo.
#[derive(Clone, Default)]
struct Context {
    notes: Notes,
    /// The file's name, for the title.
    file_name: Option<String>,
    /// Where Save writes without asking. Never a file that holds more than Petri would write back.
    path: Option<PathBuf>,
    /// The file that was opened, if some of what it holds was left out.
    richer_file: Option<PathBuf>,
    /// Whether Random made the colony and nobody has touched it.
    is_random: bool,
    /// Names this future: every edit takes a new one.
    revision: u64,
    /// Names the last change that the user would mind losing.
    change: Option<u64>,
    selection: Option<Selection>,
}

pub struct Workbench {
    player: Player,
    context: Context,
    /// The change that was last saved.
    saved_change: Option<u64>,
    last_revision: u64,
    undo: UndoStack,
    options: Options,
    threads: usize,
    rng: Xoshiro256PlusPlus,
    runner: Runner,
    stroke: Option<Stroke>,
    is_stroke_remembered: bool,
    stamp: Option<Stamp>,
    question: Option<Question>,
    /// The dish to return to from the plane.
    last_dish: petri_engine::Grid,
    pinned: Option<history::History>,
    publisher: Publisher,
    autosaver: Autosaver,
    study_due: Option<Instant>,
    events: Vec<Event>,
}

impl Workbench {
    /// An empty plane, until [`Request::Start`].
    pub fn new(seed: u64, threads: usize) -> Self {
        let options = Options::default();
        Self {
            player: Self::player_for(Snapshot::default(), Record::new(Snapshot::default()), &options, threads),
            context: Context::default(),
            saved_change: None,
            last_revision: 0,
            undo: UndoStack::default(),
            options,
            threads,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            runner: Runner::default(),
            stroke: None,
            is_stroke_remembered: false,
            stamp: None,
            question: None,
            last_dish: worlds::first_dish(),
            pinned: None,
            publisher: Publisher::default(),
            autosaver: Autosaver::default(),
            study_due: None,
            events: Vec::new(),
        }
    }

    /// Of the memory, the steppers get three quarters, and the timeline and Undo an eighth each.
    fn eighth_of_memory(options: &Options) -> usize {
        (options.memory_megabytes.max(16) as usize).saturating_mul(1_000_000) / 8
    }

    fn player_for(now: Snapshot, record: Record, options: &Options, threads: usize) -> Player {
        let eighth = Self::eighth_of_memory(options);
        Player::new(now, record, Settings { memory_bytes: 6 * eighth, threads, ..Settings::default() }, eighth)
    }

    /// The present moment.
    pub fn snapshot(&mut self) -> Snapshot {
        self.player.snapshot()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn handle(&mut self, request: Request) {
        self.publisher.note(&request);
        let outcome = self.dispatch(request);
        self.report(outcome);
    }

    fn dispatch(&mut self, request: Request) -> Result<(), String> {
        match request {
            Request::Start { autosave } => self.start(autosave),
            Request::Do(command) => self.perform(command)?,
            Request::Configure(options) => self.configure(options),
            Request::Look(look) => self.look(look),
            Request::FrameSeen => {}
            Request::StartStroke { at, erases } => self.start_stroke(at, erases),
            Request::ContinueStroke(cell) => self.continue_stroke(cell)?,
            Request::EndStroke => self.end_stroke(),
            Request::Arm(source) => self.arm(&source).map(drop)?,
            Request::Paste(text) => self.paste(text)?,
            Request::Place(cell) => self.place(cell)?,
            Request::Lift(cell) => self.lift(cell),
            Request::Select(area) => self.select(area),
            Request::SelectObject(cell) => self.select_object(cell),
            Request::GoTo(generation) => self.go_to(generation),
            Request::Stop => self.stop(),
            Request::SetWorld(world) => self.set_world(world),
            Request::SetNotes(notes) => self.set_notes(notes),
            Request::Open(source) => self.open(&source)?,
            Request::OpenTyped(text) => self.open_typed(&text),
            Request::Save(destination) => self.save(&destination)?,
            Request::SaveShape(name) => self.save_shape(name)?,
            Request::ExportImage(destination, options) => self.export_image(destination, options),
            Request::ExportCsv(destination) => self.export_csv(destination)?,
            Request::Answer(choice) => self.answer(choice),
            Request::Settles { revision, generation } => self.runner.settles = Some((revision, generation)),
            Request::Flush => self.flush(),
        }
        Ok(())
    }

    fn perform(&mut self, command: Command) -> Result<(), String> {
        match command {
            Command::GoOrStop => self.go_or_stop(),
            Command::Step => self.step(),
            Command::StepBack => self.go_to(self.destination().saturating_sub(1)),
            Command::BackToStart => self.go_to(0),
            Command::Random => self.random(),
            Command::Clear => self.clear(),
            Command::Autoregenerate => self.toggle_autoregenerate(),
            Command::SwitchGrid => self.switch_grid(),
            Command::Undo => self.travel(UndoStack::undo),
            Command::Redo => self.travel(UndoStack::redo),
            Command::Copy => self.copy()?,
            Command::Cut => self.copy().and_then(|()| self.clear_part(true))?,
            Command::SelectAll => self.select_all(),
            Command::PutDown => self.put_down(),
            Command::RotateLeft => self.turn(Orientation::ANTICLOCKWISE)?,
            Command::RotateRight => self.turn(Orientation::CLOCKWISE)?,
            Command::FlipX => self.turn(Orientation::FLIP_X)?,
            Command::FlipY => self.turn(Orientation::FLIP_Y)?,
            Command::AdvancePart => self.advance_part()?,
            Command::ClearInside => self.clear_part(true)?,
            Command::ClearOutside => self.clear_part(false)?,
            Command::FillAtRandom => self.fill_at_random()?,
            Command::Save => self.save_in_place()?,
            Command::CopyLink => self.copy_link()?,
            Command::PinRun => self.pinned = self.pinned.is_none().then(|| self.player.record.history.clone()),
            // The others change only the window, or ask there first.
            _ => {}
        }
        Ok(())
    }

    /// Does a few milliseconds of whatever is due. Returns when to call again, or `None` if only a request can matter.
    pub fn work(&mut self) -> Option<Duration> {
        let running = self.run(Instant::now());
        let now = Instant::now();
        if self.study_due.take_if(|due| *due <= now).is_some() {
            let start = self.player.record.timeline.last_edit().clone();
            self.events.push(Event::Study { revision: self.context.revision, start });
        }
        let studying = self.study_due.map(|due| due - now);
        [running, studying, self.publish(now), self.autosave(now)].into_iter().flatten().min()
    }

    fn configure(&mut self, options: Options) {
        if options.memory_megabytes != self.options.memory_megabytes {
            self.player = Self::player_for(self.player.snapshot(), self.player.record.clone(), &options, self.threads);
        }
        self.options = options;
    }

    fn report(&mut self, outcome: Result<(), String>) {
        self.events.extend(outcome.err().map(|text| Event::Notice(Notice { text, is_error: true })));
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.events.push(Event::Notice(Notice { text: text.into(), is_error: false }));
    }

    fn is_modified(&self) -> bool {
        self.context.change.is_some() && self.context.change != self.saved_change
    }

    fn state(&mut self) -> State {
        let now = self.player.snapshot();
        State {
            now: self.player.record.timeline.keyframe(now, false),
            record: self.player.record.clone(),
            context: self.context.clone(),
        }
    }

    /// Lets the action that follows be undone. It also ends any gesture, so that none is left half done.
    fn remember(&mut self, action: &str) {
        self.interrupt();
        let state = self.state();
        self.undo.push(action, state, Self::eighth_of_memory(&self.options));
    }

    fn interrupt(&mut self) {
        self.stroke = None;
        self.stamp.take_if(|stamp| stamp.lifted.is_some());
        self.runner.is_remembered = false;
    }

    fn travel(&mut self, step: fn(&mut UndoStack, State) -> Option<State>) {
        self.interrupt();
        let present = self.state();
        if let Some(State { now, record, context }) = step(&mut self.undo, present) {
            let is_elsewhere = now.snapshot.world.grid != self.player.world().grid;
            self.runner.stop();
            self.runner.autoregenerates = false;
            self.player.replace(now.snapshot.clone(), record);
            let is_new_future = std::mem::replace(&mut self.context, context).revision != self.context.revision;
            self.cells_changed(is_new_future.then_some(Duration::ZERO));
            self.events.extend(is_elsewhere.then_some(Event::Show(None)));
        }
    }

    /// Changes the present generation and so the future.
    fn edit(&mut self, now: Snapshot) {
        self.player.edit(now);
        self.context.revision = self.next_revision();
        self.context.change = Some(self.context.revision);
        self.runner.end_journey();
        self.cells_changed(Some(STUDY_DELAY));
    }

    /// Replaces the whole run.
    fn begin(&mut self, now: Snapshot, record: Record, context: Context) {
        self.player.replace(now, record);
        self.context = Context { revision: self.next_revision(), ..context };
        self.runner.autoregenerates &= self.context.is_random;
        self.runner.end_journey();
        self.cells_changed(Some(Duration::ZERO));
    }

    fn next_revision(&mut self) -> u64 {
        self.last_revision += 1;
        self.last_revision
    }

    fn cells_changed(&mut self, study_after: Option<Duration>) {
        self.study_due = study_after.map(|delay| Instant::now() + delay).or(self.study_due);
        self.publisher.forget_traces();
        self.autosaver.note_edit();
    }

    fn set_notes(&mut self, notes: Notes) {
        if notes != self.context.notes {
            self.remember("Notes");
            (self.context.notes, self.context.change, self.context.is_random) =
                (notes, Some(self.next_revision()), false);
            self.runner.autoregenerates = false;
            self.autosaver.note_edit();
        }
    }
}
