//! Opening, saving, exporting and the autosave.

use std::path::Path;

use petri_engine::{Generation, Snapshot, World};
use petri_formats::{Format, Notes, PatternFile};
use web_time::{Duration, Instant};

use super::history::History;
use super::player::{MOST_LEAVES_COUNTED, Record};
use super::worlds::{self, Question};
use super::{Context, Event, Keepsake, Parcel, Sample, Workbench};
use crate::files::{self, Destination, Document, Source, link};
use crate::jobs::Job;
use crate::render::ImageOptions;

const AFTER_AN_EDIT: Duration = Duration::from_millis(500);
const WHILE_RUNNING: Duration = Duration::from_secs(10);
/// Roughly, for a soup.
const PACKING_A_LEAF: Duration = Duration::from_micros(15);
/// A document keeps as many of its latest edits as fit in these.
const STORED_EDITS: (usize, usize) = (200, 16_000_000);
/// A longer run is exported as it was sampled, not counted again.
const LONGEST_EXACT_CSV: Generation = 2_000_000;

#[derive(Default)]
pub struct Autosaver {
    due: Option<Instant>,
    /// Keeps large dishes from spending more than a few hundredths of the time on saving.
    not_before: Option<Instant>,
    /// A link that is only being looked at does not take the place of the visitor's own dish.
    visiting: Option<u64>,
}

impl Autosaver {
    fn schedule(&mut self, delay: Duration) {
        let due = Instant::now() + delay;
        self.due = Some(self.due.map_or(due, |sooner| sooner.min(due)));
    }

    pub fn note_edit(&mut self) {
        self.schedule(AFTER_AN_EDIT);
    }

    pub fn note_progress(&mut self) {
        self.schedule(WHILE_RUNNING);
    }
}

impl Workbench {
    pub(super) fn start(&mut self, autosave: Option<Vec<u8>>) {
        match autosave.map(|bytes| (files::parse("The autosave", &bytes), bytes)) {
            Some((Ok(document), _)) => {
                // Only unsaved work may take one of the few places among the replaced dishes.
                let is_precious =
                    !document.is_saved && !document.is_random && !document.file.snapshot.pattern.is_empty();
                let change = is_precious.then(|| self.next_revision());
                self.load(document, Context { change, ..Context::default() });
                self.autosaver.due = None;
                return;
            }
            Some((Err(error), bytes)) => {
                self.events.push(Event::Keep(Keepsake::Replaced, Parcel::Packed(bytes)));
                self.report(Err(format!("{error}. It has been set aside among the replaced dishes.")));
            }
            None => {}
        }
        self.player.restore(Snapshot {
            world: World { grid: worlds::first_dish(), ..World::default() },
            ..Snapshot::default()
        });
        self.sow(None);
        self.events.push(Event::Show(None));
        self.go();
    }

    fn document(&mut self) -> Document {
        let Record { timeline, history } = self.player.record.clone();
        let mut bytes = 0;
        let latest = timeline.edits().rev().take(STORED_EDITS.0).take_while(|edit| {
            // Edits share squares in memory, but each is written out whole.
            // One that added too much by itself is not weighed, which for a huge pattern takes a while.
            bytes += if edit.bytes > STORED_EDITS.1 {
                edit.bytes
            } else {
                edit.snapshot.pattern.bytes_beyond(&Default::default())
            };
            bytes <= STORED_EDITS.1
        });
        let mut edits: Vec<_> = latest.map(|edit| edit.snapshot.clone()).collect();
        edits.reverse();
        Document {
            edits,
            history: history.iter().cloned().collect(),
            is_random: self.context.is_random,
            ..self.present()
        }
    }

    /// The document without its past.
    fn present(&mut self) -> Document {
        let file = PatternFile {
            snapshot: self.player.snapshot(),
            notes: self.context.notes.clone(),
            ..PatternFile::default()
        };
        Document { file, view: Some(self.publisher.look.camera), ..Document::default() }
    }

    fn load(&mut self, document: Document, context: Context) {
        let now = document.file.snapshot;
        let mut record = Record::new(now.clone());
        if let Some(history) = History::from_samples(&document.history) {
            record.history = history;
        }
        // Edits that all lie ahead of the present do not say how to get there from it, but they can still be replayed.
        document.edits.iter().for_each(|edit| record.timeline.branch(edit.clone()));
        record.timeline.add_checkpoint(now.clone());
        if record.history.last().generation < now.generation.max(record.timeline.last_edit().generation) {
            record = Record::new(now.clone());
        }
        self.runner.stop();
        self.begin(now, record, Context { notes: document.file.notes, is_random: document.is_random, ..context });
        self.events.push(Event::Show(document.view));
    }

    /// Before the whole dish is replaced: Undo can bring it back, and unsaved work outlives the program too.
    pub(super) fn make_way(&mut self, action: &str) {
        if self.is_modified() {
            self.keep(Keepsake::Replaced);
        }
        self.remember(action);
    }

    pub(super) fn open(&mut self, source: &Source) -> Result<(), String> {
        match source.open() {
            Ok(document) => self.adopt(document, source),
            Err(error) => {
                let file = error.outside_grid().ok_or_else(|| error.to_string())?;
                self.ask(Question::OutsideGrid(source.clone(), Box::new(file.clone())));
            }
        }
        Ok(())
    }

    pub(super) fn adopt(&mut self, document: Document, source: &Source) {
        let is_visit = matches!(source, Source::Reference(link) if link.contains('#'));
        if is_visit {
            self.flush();
        }
        self.make_way("Open");
        self.stamp = None;
        let mut context = Context::default();
        if let Source::Path(path) = source {
            let has_omission = document.file.remarks.iter().any(petri_formats::Remark::is_omission);
            // Save may write back only if that gives the same kind of file, with nothing missing.
            let is_writable = !has_omission && Destination::Path(path.clone()).format() == Ok(document.file.format);
            context.path =
                (is_writable && (document.file.format.is_some() || !document.history.is_empty())).then(|| path.clone());
            context.richer_file = path.canonicalize().ok().filter(|_| has_omission);
            self.events.push(Event::Used(path.clone()));
        }
        if let Source::Path(_) | Source::Bytes { .. } = source {
            context.file_name = file_name(Path::new(&source.name()));
        }
        for remark in &document.file.remarks {
            self.tell(remark.to_string());
        }
        self.load(Document { is_random: false, ..document }, context);
        self.autosaver.visiting = is_visit.then_some(self.context.revision);
    }

    /// Unlike a file, a typed colony exists nowhere else, so it counts as unsaved work.
    pub(super) fn open_typed(&mut self, text: &str) {
        let snapshot = Snapshot {
            pattern: petri_formats::read_typed(text),
            world: self.player.world().on_the_plane(),
            generation: 0,
        };
        let notes = Notes { name: "Typed colony".into(), ..Notes::default() };
        self.make_way("Typing a colony");
        let context = Context { change: Some(self.next_revision()), ..Context::default() };
        self.load(PatternFile { snapshot, notes, ..PatternFile::default() }.into(), context);
    }

    pub(super) fn save_in_place(&mut self) -> Result<(), String> {
        match self.context.path.clone() {
            Some(path) => self.save(&Destination::Path(path)),
            None => {
                self.events.push(Event::AskWhereToSave);
                Ok(())
            }
        }
    }

    pub(super) fn save(&mut self, destination: &Destination) -> Result<(), String> {
        let format = destination.format()?;
        if self.context.richer_file.is_some() && destination.path().canonicalize().ok() == self.context.richer_file {
            return Err(destination.failure("it holds more than Petri opened from it, so choose another name"));
        }
        let document = if format.is_some() { self.present() } else { self.document() };
        self.events.extend(destination.save(&document)?.map(Event::Download));
        (self.context.file_name, self.saved_change) = (file_name(destination.path()), self.context.change);
        if let Destination::Path(path) = destination {
            self.context.path = Some(path.clone());
            self.events.push(Event::Used(path.clone()));
        }
        let caveat = match format {
            Some(Format::Plaintext) => " Plaintext keeps no position or generation.",
            Some(Format::Life106) => " Life 1.06 keeps no generation.",
            _ => "",
        };
        self.tell(format!("Saved {}.{caveat}", self.context.file_name.as_deref().unwrap_or_default()));
        Ok(())
    }

    pub(super) fn save_shape(&mut self, name: String) -> Result<(), String> {
        let text = self.excerpt(&Notes { name: name.clone(), ..Notes::default() })?;
        self.events.push(Event::NewShape(name, text.into_bytes()));
        Ok(())
    }

    pub(super) fn copy_link(&mut self) -> Result<(), String> {
        let fragment = link::fragment(&self.present())?;
        self.events.push(Event::Link(fragment));
        Ok(())
    }

    pub(super) fn export_image(&mut self, destination: Destination, options: ImageOptions) {
        let mut start = self.selected_or_all();
        if self.context.selection.is_some() {
            start.world = start.world.on_the_plane();
        }
        self.events.push(Event::Delegate(Box::new(Job::Image { start, options, destination })));
    }

    pub(super) fn export_csv(&mut self, destination: Destination) -> Result<(), String> {
        let (Record { timeline, history }, end) = (&self.player.record, self.player.end());
        if end - timeline.start() <= LONGEST_EXACT_CSV
            && timeline.last_edit().pattern.leaf_count() <= MOST_LEAVES_COUNTED
        {
            let edits = timeline.edits().map(|edit| edit.snapshot.clone()).collect();
            self.events.push(Event::Delegate(Box::new(Job::ExactCsv { edits, end, destination })));
        } else {
            let csv = history.iter().fold(Sample::CSV_HEADER.to_owned(), |csv, sample| csv + &sample.csv_row());
            self.events.extend(destination.deliver(csv.into_bytes())?.map(Event::Download));
            self.tell("The run is too long or too large to count again, so the CSV holds the points of the plot.");
        }
        Ok(())
    }

    fn keep(&mut self, keepsake: Keepsake) {
        let document = Box::new(Document { is_saved: !self.is_modified(), ..self.document() });
        self.events.push(Event::Keep(keepsake, Parcel::Document(document)));
    }

    pub(super) fn flush(&mut self) {
        if self.autosaver.due.take().is_some() && self.autosaver.visiting != Some(self.context.revision) {
            self.keep(Keepsake::Autosave);
            let packing = PACKING_A_LEAF * self.player.pattern().leaf_count().min(100_000);
            self.autosaver.not_before = Some(Instant::now() + packing * if self.runner.is_running() { 40 } else { 4 });
        }
    }

    /// Autosaves if that is due, and says when it next will be.
    pub(super) fn autosave(&mut self, now: Instant) -> Option<Duration> {
        let due = self.autosaver.due?.max(self.autosaver.not_before.unwrap_or(now));
        if due > now {
            return Some(due - now);
        } else if !self.player.gather(self.runner.budget()) {
            return Some(Duration::ZERO);
        }
        self.flush();
        None
    }
}

fn file_name(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_string_lossy().into())
}
