//! Cells on the move: the floating stamp, paste, and dragging, turning or advancing the selection.

use petri_engine::{
    Blend, Generation, Orientation, Pattern, Point, Rect, Rule, Settings, Snapshot, StepError, Universe, World,
};

use super::editing::Selection;
use super::worlds::Question;
use super::{StampMode, Workbench};
use crate::files::Source;

/// The preview is worked out for each movement of the pointer, so it stops short rather than lag.
const PREVIEW_WORK: u64 = 10_000_000;

pub struct Stamp {
    pub name: String,
    /// With the origin at the pointer.
    pub pattern: Pattern,
    /// The stamp's own generation, whose parity matters to rules that strobe.
    generation: Generation,
    /// If it is the selection being dragged, the selection's area, with the origin at the pointer.
    pub lifted: Option<Rect>,
}

fn a_generation_later(pattern: Pattern, world: World, generation: Generation) -> Result<Pattern, String> {
    let mut universe = Universe::new(Snapshot { pattern, world, generation });
    universe.advance(1).map_err(|error| format!("Cannot advance: {error}."))?;
    Ok(universe.pattern())
}

impl Workbench {
    /// Returns the rule that the source names, if any.
    pub(super) fn arm(&mut self, source: &Source) -> Result<Option<Rule>, String> {
        // A stamp has no use for the grid that it came with.
        let file = source
            .open()
            .map(|document| document.file)
            .or_else(|error| error.outside_grid().cloned().ok_or(error.to_string()))?;
        let Snapshot { pattern, world, generation } = file.snapshot;
        if pattern.is_empty() {
            return Err(format!("{} has no live cells.", source.name()));
        }
        let name = if file.notes.name.is_empty() { source.name() } else { file.notes.name };
        self.stamp = Some(Stamp { name, pattern: pattern.centred(), generation, lifted: None });
        for remark in &file.remarks {
            self.tell(remark.to_string());
        }
        Ok(file.names_rule.then_some(world.rule))
    }

    pub(super) fn paste(&mut self, text: String) -> Result<(), String> {
        let is_link = text.trim_start().starts_with("http") && text.contains('#') && !text.trim().contains('\n');
        let source = if is_link {
            Source::Reference(text)
        } else {
            Source::Bytes { name: "Pasted text".into(), bytes: text.into() }
        };
        if let Some(rule) = self.arm(&source)?.filter(|&rule| rule != self.player.world().rule) {
            self.ask(Question::StampRule(rule));
        }
        Ok(())
    }

    pub(super) fn lift(&mut self, cell: Point) {
        if let Ok((area, cells, _)) = self.parts() {
            self.runner.stop();
            let (pattern, generation) = (cells.translated(-cell), self.player.generation());
            self.stamp =
                Some(Stamp { name: "Selection".into(), pattern, generation, lifted: Some(area.translated(-cell)) });
        }
    }

    pub(super) fn put_down(&mut self) {
        if self.runner.journey.is_some() {
            self.runner.stop();
        } else if self.stamp.take().is_none() {
            self.context.selection = None;
        }
    }

    /// The cells that a stamp lands on: without the selection, if that is what is being dragged.
    pub(super) fn under_stamp(&mut self) -> Pattern {
        let is_lifted = self.stamp.as_ref().is_some_and(|stamp| stamp.lifted.is_some());
        is_lifted.then(|| self.parts().ok()).flatten().map_or_else(|| self.player.pattern(), |(.., outside)| outside)
    }

    /// The stamp's cells as they would land.
    pub(super) fn stamp_at(&self, cell: Point) -> Pattern {
        self.stamp.as_ref().map(|stamp| self.player.world().fold(&stamp.pattern.translated(cell))).unwrap_or_default()
    }

    fn stamped(&mut self, cell: Point) -> Pattern {
        let (mut under, grid) = (self.under_stamp(), self.player.world().grid);
        let area = self.stamp.as_ref().and_then(|stamp| stamp.lifted.or(stamp.pattern.bounds()));
        if let Some(area) = area.filter(|_| self.options.stamp_mode == StampMode::Replace) {
            under = grid.laps().fold(under, |under, lap| under.without(area.translated(cell + lap)));
        }
        under.blended(
            &self.stamp_at(cell),
            if self.options.stamp_mode == StampMode::Xor { Blend::Xor } else { Blend::Or },
        )
    }

    /// Refuses cells that would be lost or run into themselves, rather than place part of them.
    fn check_room(&self, cells: &Pattern) -> Result<(), String> {
        let (Some(bounds), world) = (cells.bounds(), self.player.world()) else { return Ok(()) };
        if !bounds.is_in_range() {
            Err(format!("That cannot go there: {}.", StepError::CoordinateLimit))
        } else if bounds.width() > world.grid.rect().width() || bounds.height() > world.grid.rect().height() {
            Err("That is larger than the dish. Switch to the endless plane, or make the dish larger.".into())
        } else if world.fold(cells).cell_count() != cells.cell_count() {
            Err("That would lie past the edge of the dish.".into())
        } else {
            Ok(())
        }
    }

    pub(super) fn place(&mut self, cell: Point) -> Result<(), String> {
        let Some(Stamp { pattern, lifted, name, .. }) = &self.stamp else { return Ok(()) };
        let (cells, lifted, action) =
            (pattern.translated(cell), *lifted, if lifted.is_some() { "Move".into() } else { format!("Stamp {name}") });
        let stamped = self.check_room(&cells).map(|()| self.stamped(cell));
        self.stamp.take_if(|stamp| stamp.lifted.is_some());
        let stamped = stamped?;
        if stamped != self.player.pattern() {
            self.remember(&action);
            self.set_cells(stamped);
        }
        lifted.into_iter().for_each(|area| self.follow_selection(area.translated(cell), &cells));
        Ok(())
    }

    /// Keeps the selection on cells that have moved.
    fn follow_selection(&mut self, area: Rect, cells: &Pattern) {
        let (world, generation) = (self.player.world(), self.player.generation());
        let was_object = self.context.selection.as_ref().is_some_and(|selection| selection.object.is_some());
        let object = (was_object || !world.grid.rect().encloses(area)).then(|| (generation, world.fold(cells)));
        self.context.selection = area.intersection(world.grid.rect()).map(|area| Selection { area, object });
    }

    /// Replaces the selected cells with what `change` makes of them and their area.
    fn rework(
        &mut self,
        action: &str,
        change: impl FnOnce(Rect, Pattern) -> Result<(Rect, Pattern), String>,
    ) -> Result<(), String> {
        let (area, inside, outside) = self.parts()?;
        let (area, cells) = change(area, inside)?;
        self.check_room(&cells)?;
        self.remember(action);
        self.set_cells(outside.blended(&self.player.world().fold(&cells), Blend::Or));
        self.follow_selection(area, &cells);
        Ok(())
    }

    pub(super) fn turn(&mut self, orientation: Orientation) -> Result<(), String> {
        if let Some(stamp) = &mut self.stamp {
            stamp.pattern = stamp.pattern.oriented(orientation);
            stamp.lifted = stamp.lifted.map(|area| orientation.apply_to_rect(area));
            return Ok(());
        }
        self.rework("Turn", |area, cells| {
            let turned = orientation.apply_to_rect(area);
            // Division towards zero, so that turning back returns to the same place.
            let slack = Point::new((area.width() - turned.width()) / 2, (area.height() - turned.height()) / 2);
            let offset = area.min + slack - turned.min;
            Ok((turned.translated(offset), cells.oriented(orientation).translated(offset)))
        })
    }

    pub(super) fn advance_part(&mut self) -> Result<(), String> {
        let (world, generation) = (self.player.world(), self.player.generation());
        if let Some(stamp) = &mut self.stamp {
            stamp.pattern = a_generation_later(stamp.pattern.clone(), world.on_the_plane(), stamp.generation)?;
            stamp.generation += 1;
            return Ok(());
        }
        self.rework("Advance the selection", |area, cells| {
            let cells = a_generation_later(cells, world, generation)?;
            Ok((cells.bounds().map_or(area, |bounds| area.union(bounds)), cells))
        })
    }

    /// What the stamp's surroundings would become if it were placed here.
    pub(super) fn outcome(&mut self, cell: Point) -> Option<Pattern> {
        let generations = self.options.preview_generations;
        // The stamp can affect nothing further off than this, and that nothing further than twice.
        let area = self.stamp.as_ref()?.pattern.bounds()?.translated(cell).expanded(generations.into());
        let (mut pattern, world, generation) = (self.stamped(cell), self.player.world(), self.player.generation());
        if world.grid.is_endless() {
            pattern = pattern.clipped(area.expanded(generations.into()));
        }
        if pattern.leaf_count() > 20_000 {
            return None;
        }
        let mut universe = Universe::with_settings(
            Snapshot { pattern, world, generation },
            Settings { threads: self.threads, ..Settings::default() },
        );
        let target = generation + Generation::from(generations);
        universe.advance_towards(target, PREVIEW_WORK).ok()?;
        (universe.generation() == target)
            .then(|| if world.grid.is_endless() { universe.pattern().clipped(area) } else { universe.pattern() })
    }
}
