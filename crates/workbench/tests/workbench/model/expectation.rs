//! What the user may count on, given what they have done.

use std::collections::BTreeMap;
use std::ops::Range;

use petri_engine::Generation;

use super::naive::{Moment, State, Work};

/// Recover keeps this many dishes with unsaved work.
const PLACES: usize = 10;

/// What is known of one piece of work outside Undo.
#[derive(Clone, Default)]
pub struct Piece {
    /// Where Save writes.
    pub file: Option<&'static str>,
    /// The version that is in a file or a link, or that is an empty dish.
    pub safe_version: Option<usize>,
    /// The file that holds that version, which is known even after a restart.
    pub held_in: Option<&'static str>,
    /// If the file holds only one generation of that version, those that follow from it.
    pub reach: Option<Range<Generation>>,
    pub is_visit: bool,
}

/// A tab that is not shown.
struct ParkedTab {
    state: State,
    past: Vec<State>,
    future: Vec<State>,
    is_stepping: bool,
}

pub struct Expectation {
    /// That of the tab that is shown.
    pub state: State,
    /// That tab's place, from the left.
    pub place: usize,
    /// The other tabs, from the left.
    parked: Vec<ParkedTab>,
    pub pieces: Vec<Piece>,
    pub files: BTreeMap<&'static str, (Work, Generation)>,
    /// The unsaved work that has left the screen, oldest first. `None` is a place that something else may have taken.
    pub owed: Vec<Option<Work>>,
    /// The unsaved work of closed tabs. Recover has more places for it than a session can fill.
    pub closed: Vec<Work>,
    /// While a link is looked at, the user's own dish.
    pub own_dish: Option<State>,
    past: Vec<State>,
    future: Vec<State>,
    /// Steps in a row are undone together.
    is_stepping: bool,
    versions: usize,
}

impl Expectation {
    pub fn new(work: Work) -> Self {
        Self {
            state: State { piece: 0, version: 0, work, now: 0 },
            place: 0,
            parked: Vec::new(),
            pieces: vec![Piece { safe_version: Some(0), ..Piece::default() }],
            files: BTreeMap::new(),
            owed: Vec::new(),
            closed: Vec::new(),
            own_dish: None,
            past: Vec::new(),
            future: Vec::new(),
            is_stepping: false,
            versions: 0,
        }
    }

    pub fn piece(&self) -> &Piece {
        &self.pieces[self.state.piece]
    }

    /// That of each tab, from the left.
    pub fn states(&self) -> Vec<&State> {
        let mut states: Vec<_> = self.parked.iter().map(|tab| &tab.state).collect();
        states.insert(self.place, &self.state);
        states
    }

    pub fn is_unsaved(&self, state: &State) -> bool {
        let piece = &self.pieces[state.piece];
        let is_in_reach = piece.reach.as_ref().is_none_or(|reach| reach.contains(&state.now));
        piece.safe_version != Some(state.version) || !is_in_reach
    }

    pub fn edit(&mut self, moment: Moment) {
        if moment != self.state.present() {
            self.change();
            self.state.work.edits.split_off(&self.state.now);
            self.state.work.edits.insert(self.state.now, moment);
        }
    }

    pub fn rename(&mut self, name: &str) {
        self.change();
        self.state.work.name = name.into();
    }

    pub fn step(&mut self) {
        if !self.is_stepping {
            self.remember();
        }
        self.is_stepping = true;
        self.state.now += 1;
    }

    pub fn replace(&mut self, work: Work, now: Generation, piece: Piece) {
        self.remember();
        let state = self.first_state(work, now, piece);
        self.enter(state);
    }

    /// A file goes to the tab that has it, and nothing that is opened takes the place of unsaved work.
    pub fn open(&mut self, work: Work, now: Generation, piece: Piece) {
        let states = self.states();
        let has_the_file =
            |&place: &usize| piece.held_in.is_some() && self.pieces[states[place].piece].held_in == piece.held_in;
        if let Some(place) = [self.place].into_iter().chain(0..states.len()).find(has_the_file) {
            let was_shown = place == self.place;
            self.show(place);
            if was_shown && !self.would_be_missed(&self.state) {
                self.replace(work, now, piece);
            }
        } else if self.would_be_missed(&self.state) {
            self.add_tab(work, now, piece);
        } else {
            let is_visit = piece.is_visit && self.parked.is_empty();
            self.replace(work, now, Piece { is_visit, ..piece });
        }
    }

    pub fn add_tab(&mut self, work: Work, now: Generation, piece: Piece) {
        let state = self.first_state(work, now, piece);
        self.parked.push(ParkedTab { state, past: Vec::new(), future: Vec::new(), is_stepping: false });
        self.show(self.parked.len());
    }

    pub fn show(&mut self, place: usize) {
        if place == self.place {
            return;
        }
        for piece in &mut self.pieces {
            piece.is_visit = false;
        }
        self.end_visit();
        let left = ParkedTab {
            state: self.state.clone(),
            past: std::mem::take(&mut self.past),
            future: std::mem::take(&mut self.future),
            is_stepping: self.is_stepping,
        };
        self.parked.insert(self.place, left);
        self.place = place;
        ParkedTab { state: self.state, past: self.past, future: self.future, is_stepping: self.is_stepping } =
            self.parked.remove(place);
    }

    /// The next tab is shown in its place, or else the one before.
    pub fn close(&mut self, place: usize) {
        if self.parked.is_empty() {
            return;
        }
        if place == self.place {
            self.show(if place == self.parked.len() { place - 1 } else { place + 1 });
        }
        let closed = if place < self.place {
            self.place -= 1;
            self.parked.remove(place)
        } else {
            self.parked.remove(place - 1)
        };
        if self.would_be_missed(&closed.state) {
            self.closed.push(closed.state.work);
        }
    }

    /// `piece` is safe in its first version if it has any safe version.
    fn first_state(&mut self, work: Work, now: Generation, piece: Piece) -> State {
        self.versions += 1;
        self.pieces.push(Piece { safe_version: piece.safe_version.map(|_| self.versions), ..piece });
        State { piece: self.pieces.len() - 1, version: self.versions, work, now }
    }

    pub fn undo(&mut self) {
        if let Some(state) = self.past.pop() {
            self.future.push(self.state.clone());
            self.is_stepping = false;
            self.enter(state);
        }
    }

    pub fn redo(&mut self) {
        if let Some(state) = self.future.pop() {
            self.past.push(self.state.clone());
            self.is_stepping = false;
            self.enter(state);
        }
    }

    pub fn save(&mut self, file: &'static str) {
        let State { piece, version, work, now } = self.state.clone();
        let present = Work::starting_with(&work.name, now, self.state.present());
        let written = if file.ends_with(".petri") { work.clone() } else { present };
        for overwritten in self.pieces.iter_mut().filter(|piece| piece.held_in == Some(file)) {
            *overwritten = Piece::default();
        }
        let next_edit = work.edits.keys().copied().find(|&generation| generation > now);
        let reach = (written != work).then_some(now..next_edit.unwrap_or(Generation::MAX));
        self.pieces[piece] =
            Piece { file: Some(file), safe_version: Some(version), held_in: Some(file), reach, is_visit: false };
        self.files.insert(file, (written, now));
        self.end_visit();
    }

    /// Every tab comes back, or the user's own dish if a link was being looked at. Undo does not.
    pub fn restart(&mut self) {
        if let Some(own_dish) = self.own_dish.take() {
            self.state = own_dish;
        }
        for state in self.states().into_iter().cloned().collect::<Vec<_>>() {
            let is_unsaved = self.is_unsaved(&state);
            let piece = &mut self.pieces[state.piece];
            // The autosave knows how its own generation stands with the file, and no more.
            if is_unsaved {
                piece.safe_version = None;
            } else if let Some(reach) = &mut piece.reach {
                reach.start = state.now;
            }
        }
        for tab in &mut self.parked {
            tab.past.clear();
            tab.future.clear();
            tab.is_stepping = false;
        }
        self.past.clear();
        self.future.clear();
        self.is_stepping = false;
    }

    fn remember(&mut self) {
        self.past.push(self.state.clone());
        self.future.clear();
        self.is_stepping = false;
    }

    fn change(&mut self) {
        self.remember();
        self.versions += 1;
        self.state.version = self.versions;
        self.pieces[self.state.piece].is_visit = false;
        self.end_visit();
    }

    fn enter(&mut self, state: State) {
        let left = std::mem::replace(&mut self.state, state);
        if left.piece != self.state.piece && !self.pieces[left.piece].is_visit {
            if self.piece().is_visit {
                self.own_dish = Some(left);
            } else {
                self.owe(left);
            }
        }
        if !self.piece().is_visit {
            self.end_visit();
        }
    }

    fn end_visit(&mut self) {
        if let Some(own_dish) = self.own_dish.take().filter(|own_dish| own_dish.piece != self.state.piece) {
            self.owe(own_dish);
        }
    }

    fn owe(&mut self, state: State) {
        if self.would_be_missed(&state) {
            self.take_a_place(Some(state.work));
        }
    }

    pub fn take_a_place(&mut self, work: Option<Work>) {
        self.owed.push(work);
        if self.owed.len() > PLACES {
            self.owed.remove(0);
        }
    }

    pub fn would_be_missed(&self, state: &State) -> bool {
        let piece = &self.pieces[state.piece];
        let is_in_a_file = piece.safe_version == Some(state.version) && piece.reach.is_none();
        !is_in_a_file && !state.work.is_blank()
    }
}
