//! Making a selection, and what can be done with one.

use petri_analysis::{Lab, Seams};
use petri_engine::{
    Blend, Family, Orientation, Pattern, Point, Rect, Rule, Settings, Snapshot, State, StepError, Universe, World,
};
use petri_formats::{Format, Notes};
use serde::{Deserialize, Serialize};

use super::random::{SoupMaker, SoupRecipe};
use super::rewinding::a_generation_earlier;
use super::turning::turned_in_place;
use super::{Refusal, check_room};
use crate::dish::{Action, Edit, OpenDish, Parts, Selection, within_one_lap};

pub fn select_area(area: Rect, dish: &OpenDish) -> Edit {
    Edit::Select(area.intersection(dish.player().world().grid.rect()).map(Selection::boxed))
}

pub fn select_all(dish: &mut OpenDish) -> Edit {
    Edit::Select(dish.snapshot().pattern.bounds().map(Selection::boxed))
}

pub fn select_object(cell: Point, dish: &mut OpenDish) -> Edit {
    let now = dish.snapshot();
    let mut lab = Lab::with_settings(now.world.rule, dish.player().resources().stepping());
    Edit::Select(lab.object_at(&now, cell).and_then(|object| Selection::of_object(object, &now)))
}

pub fn parts(dish: &mut OpenDish) -> Result<Parts, Refusal> {
    let now = dish.snapshot();
    Ok(dish.selection().ok_or(Refusal::NothingSelected)?.parts(&now))
}

/// The selected cells, on the plane. With nothing selected, the whole dish.
pub fn selected_or_all(dish: &mut OpenDish) -> Snapshot {
    let now = dish.snapshot();
    match dish.selection() {
        Some(selection) => Snapshot { pattern: selection.parts(&now).selected, world: now.world.on_the_plane(), ..now },
        None => now,
    }
}

/// The selected cells, or all, as text that stands alone: with their rule, but without place or grid.
pub fn excerpt(dish: &mut OpenDish, notes: &Notes) -> Result<String, Refusal> {
    text_of(selected_or_all(dish), notes)
}

/// The same under the rule's History, with the envelope. If nothing is left out, the notes and the grid come too.
pub fn excerpt_with_envelope(dish: &mut OpenDish, envelope: &Pattern) -> Result<String, Refusal> {
    const HAS_BEEN_ALIVE: State = 2;
    let now = dish.snapshot();
    let rule = history_rule(now.world.rule)?;
    let with_envelope = |cells: Snapshot, envelope: &Pattern| Snapshot {
        pattern: envelope.painted(HAS_BEEN_ALIVE).blended(&cells.pattern, Blend::Or),
        world: World { rule, ..cells.world },
        generation: 0,
    };
    let selected = dish.selection().map(|selection| selection.parts(&now));
    if let Some(Parts { area, .. }) = selected.filter(|parts| !parts.under.is_empty()) {
        let envelope = Seams::of(now.world.grid).unfold(envelope, area);
        return text_of(with_envelope(selected_or_all(dish), &envelope), &Notes::default());
    }
    let whole = with_envelope(now, envelope);
    if whole.world.grid.is_endless() { text_of(whole, dish.notes()) } else { written(&whole, dish.notes()) }
}

/// A rule that has marks already is its own.
pub fn history_rule(rule: Rule) -> Result<Rule, Refusal> {
    let history = match rule.family() {
        Family::TwoState => rule.with_family(Family::History),
        Family::History | Family::Super => Some(rule),
        Family::Generations { .. } | Family::Table(_) | Family::Wide(_) => None,
    };
    history.ok_or(Refusal::NoHistoryRule(rule))
}

fn text_of(Snapshot { pattern, world, generation }: Snapshot, notes: &Notes) -> Result<String, Refusal> {
    let generation = if world.rule.strobes() { generation % 2 } else { 0 };
    written(&Snapshot { pattern: pattern.at_origin(), world: world.on_the_plane(), generation }, notes)
}

fn written(cells: &Snapshot, notes: &Notes) -> Result<String, Refusal> {
    if cells.pattern.is_empty() {
        return Err(Refusal::NoLiveCells);
    }
    let write = |format| petri_formats::write(cells, notes, format);
    Ok(write(Format::Rle).or_else(|refusal| write(refusal.instead))?)
}

pub fn clear_inside(dish: &mut OpenDish) -> Result<Edit, Refusal> {
    let parts = parts(dish)?;
    Ok(put_down(Action::ClearInside, Parts { selected: Pattern::default(), ..parts }, dish))
}

pub fn clear_outside(dish: &mut OpenDish) -> Result<Edit, Refusal> {
    let parts = parts(dish)?;
    Ok(put_down(Action::ClearOutside, Parts { under: Pattern::default(), ..parts }, dish))
}

pub fn fill_at_random(dish: &mut OpenDish, soups: &mut SoupMaker, recipe: SoupRecipe) -> Result<Edit, Refusal> {
    let now = dish.snapshot();
    let whole_box = dish.selection().ok_or(Refusal::NothingSelected)?.put_down().parts(&now);
    let selected = soups.fill(whole_box.area, now.world.rule, recipe, dish.player().resources())?;
    Ok(put_down(Action::FillAtRandom, Parts { selected, ..whole_box }, dish))
}

pub fn turn(orientation: Orientation, dish: &mut OpenDish) -> Result<Edit, Refusal> {
    let Parts { area, selected, under } = parts(dish)?;
    let now = dish.snapshot();
    let (area, selected) = turned_in_place(area, &selected, orientation, now.world.rule)?;
    float(Action::Turn, Parts { area, selected, under }, &now)
}

pub fn nudge(offset: Point, dish: &mut OpenDish) -> Result<Edit, Refusal> {
    let moved = parts(dish)?.moved(offset);
    let now = dish.snapshot();
    float(Action::Move, moved.near(now.world.grid), &now)
}

/// A generation on, or back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Forwards,
    Backwards,
}

impl Direction {
    pub(super) fn step(self, now: Snapshot, settings: Settings) -> Result<Pattern, Refusal> {
        match self {
            Self::Forwards => Ok(a_generation_later(now, settings)?),
            Self::Backwards => a_generation_earlier(&now, settings),
        }
    }
}

pub fn step(direction: Direction, dish: &mut OpenDish) -> Result<Edit, Refusal> {
    match direction {
        Direction::Forwards => advance(dish),
        Direction::Backwards => rewind(dish),
    }
}

fn rewind(dish: &mut OpenDish) -> Result<Edit, Refusal> {
    let now = dish.snapshot();
    let parts = parts(dish)?;
    let alone = Snapshot { pattern: parts.selected.clone(), world: now.world.on_the_plane(), ..now };
    let earlier = a_generation_earlier(&alone, dish.player().resources().stepping())?;
    float(Action::RewindSelection, parts.with_selected(earlier), &now)
}

fn advance(dish: &mut OpenDish) -> Result<Edit, Refusal> {
    let now = dish.snapshot();
    let grid = now.world.grid;
    let parts = parts(dish)?;
    let alone = now.with_pattern(Seams::of(grid).fold(&parts.selected));
    let later = a_generation_later(alone, dish.player().resources().stepping())?;
    let reach = parts.area.expanded(now.world.rule.range().into());
    let in_lap = Seams::of(grid).unfold(&later, within_one_lap(grid, reach, parts.selected.bounds()));
    // Across a twisted or shifted edge, a cell can be born outside that lap.
    let beyond_lap = later.blended(&Seams::of(grid).fold(&in_lap), Blend::Subtract);
    float(Action::AdvanceSelection, parts.with_selected(in_lap.blended(&beyond_lap, Blend::Or)), &now)
}

pub(super) fn a_generation_later(start: Snapshot, settings: Settings) -> Result<Pattern, StepError> {
    let mut universe = Universe::with_settings(start, settings);
    universe.advance(1)?;
    Ok(universe.pattern())
}

/// The edit that leaves the selected cells floating over the others.
pub(super) fn float(action: Action, parts: Parts, now: &Snapshot) -> Result<Edit, Refusal> {
    check_room(now.world.grid, &parts.selected)?;
    let pattern = parts.joined(now.world);
    Ok(Edit::Cells { action: Some(action), pattern, selection: Some(Selection::floating(parts, now.generation)) })
}

/// The edit that joins the selected cells to the others, and keeps their box selected.
fn put_down(action: Action, parts: Parts, dish: &OpenDish) -> Edit {
    let pattern = parts.joined(dish.player().world());
    Edit::Cells { action: Some(action), pattern, selection: Some(Selection::boxed(parts.area)) }
}
