//! Opening. The last thing asked for is the one that arrives.

use std::path::{Path, PathBuf};

use petri_engine::{Rect, Snapshot};
use petri_formats::Remark;

use super::FileBinding;
use super::binding::{FileOnDisk, Rewriting};
use crate::document::{Document, SaveMarks, link_view};
use crate::files::{Destination, Source};
use crate::host::Fingerprint;
use crate::jobs::Opened;
use crate::protocol::{Lane, Outbox};
use crate::words::printable;

/// What is being opened, without its bytes.
#[derive(Clone)]
pub enum Provenance {
    File(PathBuf),
    /// With its name.
    Upload(String),
    Link,
    Clipboard,
    /// The library, a soup or an apgcode, with its name.
    BuiltIn(String),
    Recovery,
}

impl Provenance {
    fn of(source: &Source) -> Self {
        match source {
            Source::Path(path) => Self::File(path.clone()),
            Source::Bytes { name, .. } => Self::Upload(name.clone()),
            Source::Reference(_) if source.is_link() => Self::Link,
            Source::Reference(_) | Source::Pattern(_) => Self::BuiltIn(source.name()),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) => file_name(path).unwrap_or_default(),
            Self::Upload(name) | Self::BuiltIn(name) => printable(name),
            Self::Link => "the link".into(),
            Self::Clipboard => "the pasted text".into(),
            Self::Recovery => "the replaced dish".into(),
        }
    }
}

/// Something that has been read, and is ready to take the dish's place.
pub struct Arrival {
    pub document: Document,
    pub provenance: Provenance,
    identity: Option<PathBuf>,
    fingerprint: Option<Fingerprint>,
    was_asked_for_elsewhere: bool,
}

impl Arrival {
    pub fn recovered(document: Document) -> Self {
        Self::from_memory(document, Provenance::Recovery)
    }

    pub fn pasted(document: Document) -> Self {
        Self::from_memory(document, Provenance::Clipboard)
    }

    fn from_memory(document: Document, provenance: Provenance) -> Self {
        Self { document, provenance, identity: None, fingerprint: None, was_asked_for_elsewhere: false }
    }

    pub fn identity(&self) -> Option<&Path> {
        self.identity.as_deref()
    }

    pub fn fingerprint(&self) -> Option<Fingerprint> {
        self.fingerprint
    }

    /// Whether the user has turned to another tab since asking for it.
    pub fn was_asked_for_elsewhere(&self) -> bool {
        self.was_asked_for_elsewhere
    }

    pub fn path(&self) -> Option<&Path> {
        if let Provenance::File(path) = &self.provenance { Some(path) } else { None }
    }

    /// With its cells made to fit its grid.
    pub fn mended(mut self, snapshot: Snapshot) -> Self {
        if snapshot.pattern.population() != self.document.file.snapshot.pattern.population() {
            self.document.file.remarks.push(Remark::Clipped);
        }
        self.document.file.snapshot = snapshot;
        self
    }

    pub fn binding(&self) -> FileBinding {
        match (&self.provenance, &self.identity) {
            (Provenance::File(path), Some(identity)) => {
                let file = FileOnDisk { path: path.clone(), identity: identity.clone(), fingerprint: self.fingerprint };
                FileBinding::opened(file_name(path), file, self.rewriting(path))
            }
            (Provenance::File(path), None) => FileBinding::replaceable(file_name(path)),
            (Provenance::Upload(name), _) => FileBinding::replaceable(file_name(Path::new(name))),
            (Provenance::Link, _) => FileBinding::visit(),
            // The next Copy may leave this as the only copy.
            (Provenance::Clipboard, _) => FileBinding::unsaved(None),
            (Provenance::BuiltIn(_), _) => FileBinding::replaceable(None),
            // Its place among the replaced dishes may go to the very dish that it replaces.
            (Provenance::Recovery, _) => FileBinding::unsaved(self.document.save_marks.file_name.clone()),
        }
    }

    /// What a link is to show, if that is not simply all of it.
    pub fn linked_area(&self) -> Option<Rect> {
        if self.is_link() { link_view::area_to_show(&self.document) } else { None }
    }

    /// As the user's own: Autoregenerate may not replace it. A link's camera goes, since it was for another screen.
    pub fn into_document(self) -> Document {
        let view = if self.is_link() { None } else { self.document.view };
        Document { view, is_random: false, save_marks: SaveMarks::default(), ..self.document }
    }

    fn is_link(&self) -> bool {
        matches!(self.provenance, Provenance::Link)
    }

    fn rewriting(&self, path: &Path) -> Rewriting {
        let kind_by_name = Destination::Path(path.into()).kind().ok();
        if self.document.file.remarks.iter().any(Remark::is_omission) {
            Rewriting::Never
        } else if kind_by_name.is_some() && kind_by_name == self.document.read_as {
            Rewriting::Freely
        } else {
            Rewriting::OnlyByName
        }
    }
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    /// A file is not read while one is being written, since they may be the same.
    BehindSave(Source),
    Reading(Provenance),
}

#[derive(Default)]
pub struct Opener {
    state: State,
    has_tab_changed: bool,
}

impl Opener {
    pub fn name_under_way(&self) -> Option<String> {
        match &self.state {
            State::Idle => None,
            State::BehindSave(source) => Some(Provenance::of(source).name()),
            State::Reading(provenance) => Some(provenance.name()),
        }
    }

    pub fn open(&mut self, source: Source, is_saving: bool, outbox: &mut Outbox) {
        if is_saving && matches!(source, Source::Path(_)) {
            outbox.abandon(Lane::Open);
            self.state = State::BehindSave(source);
        } else {
            self.state = State::Reading(Provenance::of(&source));
            outbox.start_opening(Lane::Open, source);
        }
    }

    pub fn open_pasted(&mut self, text: String, outbox: &mut Outbox) {
        let source = Source::pasted(text);
        self.state = State::Reading(if source.is_link() { Provenance::Link } else { Provenance::Clipboard });
        outbox.start_opening(Lane::Open, source);
    }

    pub fn note_other_tab(&mut self) {
        self.has_tab_changed = !matches!(self.state, State::Idle);
    }

    /// Starts again on a file that is being read, since a write may have outdated what has been read of it.
    pub fn reread(&mut self, is_saving: bool, outbox: &mut Outbox) {
        if let State::Reading(Provenance::File(path)) = &self.state {
            self.open(Source::Path(path.clone()), is_saving, outbox);
        }
    }

    pub fn note_saves_done(&mut self, outbox: &mut Outbox) {
        match std::mem::take(&mut self.state) {
            State::BehindSave(source) => self.open(source, false, outbox),
            other => self.state = other,
        }
    }

    /// Waits for a stored dish, which the caller has asked for.
    pub fn expect_recovery(&mut self, outbox: &mut Outbox) {
        outbox.abandon(Lane::Open);
        self.state = State::Reading(Provenance::Recovery);
    }

    pub fn expects_recovery(&self) -> bool {
        matches!(self.state, State::Reading(Provenance::Recovery))
    }

    pub fn give_up(&mut self, outbox: &mut Outbox) {
        outbox.abandon(Lane::Open);
        *self = Self::default();
    }

    pub fn finish(&mut self, Opened { document, identity, fingerprint }: Opened) -> Option<Arrival> {
        let Self { state, has_tab_changed } = std::mem::take(self);
        match state {
            State::Reading(provenance) => {
                Some(Arrival { document, provenance, identity, fingerprint, was_asked_for_elsewhere: has_tab_changed })
            }
            State::Idle | State::BehindSave(_) => None,
        }
    }
}

fn file_name(path: &Path) -> Option<String> {
    Some(printable(&path.file_name()?.to_string_lossy()))
}
