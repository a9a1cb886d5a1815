//! Changing cells in place: strokes, Random, Clear and the selection.

use petri_analysis::Lab;
use petri_engine::{Blend, Generation, Pattern, Point, Rect, Snapshot, Soup};
use petri_formats::{Format, Notes};
use rand::RngExt;

use super::player::Record;
use super::{Context, Event, Workbench};
use crate::words::grouped;

/// The longest line that one movement of the pointer draws.
const LONGEST_LINE: i128 = 200_000;
/// The most cells that are filled at random.
const LARGEST_SOUP: i128 = 20_000 * 20_000;
/// The side of Random's colony where the grid gives it none.
const SOUP_SIDE: i128 = 96;

pub struct Stroke {
    last: Point,
    erases: bool,
    /// A plain click on a live cell of a stopped dish takes it away.
    toggles: bool,
}

#[derive(Clone)]
pub struct Selection {
    pub area: Rect,
    /// For an object, its own cells, since its box may take in parts of others. They hold for that generation only.
    pub object: Option<(Generation, Pattern)>,
}

impl Selection {
    pub fn cells(&self, now: &Snapshot) -> Pattern {
        match &self.object {
            Some((generation, object)) if *generation == now.generation => now.pattern.blended(object, Blend::And),
            _ => now.pattern.clipped(self.area),
        }
    }
}

/// The cells from one to another, each touching the next.
fn line(from: Point, to: Point) -> Pattern {
    let Point { x, y } = to - from;
    let steps = x.abs().max(y.abs()).max(1);
    let share = |distance: i128, step: i128| (2 * distance * step + steps).div_euclid(2 * steps);
    (0..=steps).map(|step| Point::new(share(x, step), share(y, step))).collect::<Pattern>().translated(from)
}

impl Workbench {
    /// Replaces the present cells with the user's handiwork.
    pub(super) fn set_cells(&mut self, pattern: Pattern) {
        (self.context.is_random, self.runner.autoregenerates) = (false, false);
        self.edit(Snapshot { pattern, world: self.player.world(), generation: self.player.generation() });
    }

    pub(super) fn start_stroke(&mut self, at: Point, erases: bool) {
        let toggles = !erases && !self.runner.is_running() && self.player.pattern().contains(at);
        self.stroke = None;
        self.draw(line(at, at), erases, true);
        self.stroke = Some(Stroke { last: at, erases, toggles });
    }

    pub(super) fn continue_stroke(&mut self, to: Point) -> Result<(), String> {
        let Some(Stroke { last, erases, .. }) = self.stroke.take_if(|stroke| stroke.last != to) else { return Ok(()) };
        if (to.x - last.x).abs().max((to.y - last.y).abs()) > LONGEST_LINE {
            return Err("Zoom in to draw: from this far out a stroke would cover too many cells.".into());
        }
        self.draw(line(last, to), erases, false);
        self.stroke = Some(Stroke { last: to, erases, toggles: false });
        Ok(())
    }

    pub(super) fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take().filter(|stroke| stroke.toggles) {
            self.draw(line(stroke.last, stroke.last), true, false);
        }
    }

    /// A stroke is one step of Undo, made when it first changes a cell.
    fn draw(&mut self, cells: Pattern, erases: bool, is_new_stroke: bool) {
        self.is_stroke_remembered &= !is_new_stroke;
        let before = self.player.pattern();
        let after = before
            .blended(&cells.clipped(self.player.world().grid.rect()), if erases { Blend::Subtract } else { Blend::Or });
        if after != before {
            if !std::mem::replace(&mut self.is_stroke_remembered, true) {
                self.remember(if erases { "Erase" } else { "Draw" });
            }
            self.set_cells(after);
        }
    }

    fn soup(&mut self, seed: Option<u64>) -> Soup {
        // Short enough to note down.
        let seed = seed.unwrap_or_else(|| self.rng.random_range(0..1_000_000_000));
        Soup { seed, density: self.options.density, symmetry: self.options.symmetry }
    }

    pub(super) fn random(&mut self) {
        self.make_way("Random");
        self.sow(self.options.seed);
        if !self.player.world().grid.is_finite() {
            self.events.push(Event::Show(None));
        }
    }

    /// A set seed would only give the same colony again.
    pub(super) fn regenerate(&mut self) {
        self.sow(None);
    }

    pub(super) fn sow(&mut self, seed: Option<u64>) {
        let (world, soup) = (self.player.world(), self.soup(seed));
        let patch = Rect::new(Point::ZERO, 0, 0).expanded(if world.grid.is_finite() { 2048 } else { SOUP_SIDE / 2 });
        let area = Some(world.grid.rect())
            .filter(|area| area.area() <= LARGEST_SOUP)
            .or(patch.intersection(world.grid.rect()));
        let start = Snapshot { pattern: soup.fill(area.unwrap_or(patch)), world, generation: 0 };
        let comments = vec![format!("Seed {}, density {:.0}%.", soup.seed, 100.0 * soup.density)];
        let notes = Notes { name: "Random colony".into(), comments, ..Notes::default() };
        self.begin(start.clone(), Record::new(start), Context { notes, is_random: true, ..Context::default() });
    }

    pub(super) fn clear(&mut self) {
        self.make_way("Clear");
        self.runner.stop();
        let start = Snapshot { world: self.player.world(), ..Snapshot::default() };
        self.begin(start.clone(), Record::new(start), Context::default());
    }

    pub(super) fn select(&mut self, area: Rect) {
        self.context.selection =
            area.intersection(self.player.world().grid.rect()).map(|area| Selection { area, object: None });
    }

    pub(super) fn select_all(&mut self) {
        self.context.selection = self.player.pattern().bounds().map(|area| Selection { area, object: None });
    }

    pub(super) fn select_object(&mut self, cell: Point) {
        let now = self.player.snapshot();
        let object = Lab::new(now.world.rule).object_at(&now, cell);
        self.context.selection = object
            .and_then(|object| Some(Selection { area: object.bounds()?, object: Some((now.generation, object)) }));
    }

    /// The selection, its cells, and all the others.
    pub(super) fn parts(&mut self) -> Result<(Rect, Pattern, Pattern), String> {
        let selection = self
            .context
            .selection
            .as_ref()
            .ok_or("Select something first: choose Select, then drag or click an object.")?;
        let now = self.player.snapshot();
        let inside = selection.cells(&now);
        Ok((selection.area, inside.clone(), now.pattern.blended(&inside, Blend::Subtract)))
    }

    /// The selected cells or, with nothing selected, all of them.
    pub(super) fn selected_or_all(&mut self) -> Snapshot {
        let now = self.player.snapshot();
        self.context.selection.as_ref().map_or(now.clone(), |selection| now.with_pattern(selection.cells(&now)))
    }

    pub(super) fn clear_part(&mut self, clears_inside: bool) -> Result<(), String> {
        let (_, inside, outside) = self.parts()?;
        self.remember(if clears_inside { "Clear inside" } else { "Clear outside" });
        self.set_cells(if clears_inside { outside } else { inside });
        Ok(())
    }

    pub(super) fn fill_at_random(&mut self) -> Result<(), String> {
        let (area, ..) = self.parts()?;
        if area.area() > LARGEST_SOUP || area.width().max(area.height()) > 1_000_000 {
            return Err(format!(
                "At most {} cells can be filled at random, a million to a side.",
                grouped(LARGEST_SOUP)
            ));
        }
        self.remember("Fill at random");
        let filled = self.player.pattern().without(area).blended(&self.soup(self.options.seed).fill(area), Blend::Or);
        self.select(area);
        self.set_cells(filled);
        Ok(())
    }

    /// The selected cells, or all, as text that stands alone: with their rule, but without place or grid.
    pub(super) fn excerpt(&mut self, notes: &Notes) -> Result<String, String> {
        let Snapshot { pattern, world, generation } = self.selected_or_all();
        if pattern.is_empty() {
            return Err("There are no live cells there.".into());
        }
        let generation = if world.rule.strobes() { generation % 2 } else { 0 };
        let excerpt = Snapshot { pattern: pattern.at_origin(), world: world.on_the_plane(), generation };
        let write = |format| petri_formats::write(&excerpt, notes, format);
        write(Format::Rle).or_else(|refusal| write(refusal.instead)).map_err(|error| error.to_string())
    }

    pub(super) fn copy(&mut self) -> Result<(), String> {
        let text = self.excerpt(&Notes::default())?;
        self.events.push(Event::Clipboard(text));
        Ok(())
    }
}
