//! The selection: a box, or cells that float apart from whatever else is in their box.

use petri_analysis::Seams;
use petri_engine::{Blend, Generation, Grid, Pattern, Point, Rect, Rule, Snapshot, Topology, World};

#[derive(Clone, Debug)]
pub struct Selection {
    /// It may hang over a joined edge.
    area: Rect,
    layers: Option<Layers>,
}

/// The dish in two layers. They hold for one generation, and until anything else edits it.
#[derive(Clone, Debug)]
struct Layers {
    generation: Generation,
    selected: Pattern,
    under: Pattern,
}

/// The dish as a selection divides it.
#[derive(Clone, Debug)]
pub struct Parts {
    pub area: Rect,
    /// Unrolled, within the area.
    pub selected: Pattern,
    /// The other cells. Some may lie under selected ones.
    pub under: Pattern,
}

impl Parts {
    pub fn moved(&self, offset: Point) -> Self {
        Self {
            area: self.area.translated(offset),
            selected: self.selected.translated(offset),
            under: self.under.clone(),
        }
    }

    /// On a plain torus, the copy that is on the grid, however often it has been moved round.
    pub fn near(&self, grid: Grid) -> Self {
        let middle = self.area.centre();
        self.moved(grid.laps().find(|&lap| grid.rect().contains(middle + lap)).unwrap_or_default())
    }

    /// With other cells for the selected ones, and an area that has grown to hold them.
    pub fn with_selected(&self, selected: Pattern) -> Self {
        let area = selected.bounds().map_or(self.area, |bounds| self.area.union(bounds));
        Self { area, selected, under: self.under.clone() }
    }

    /// The dish with the selected cells put on the others.
    pub fn joined(&self, world: World) -> Pattern {
        laid_on(&self.under, &Seams::of(world.grid).fold(&self.selected), world.rule)
    }
}

/// Some cells on top of others. A mere marking, such as History's envelope, does not cover a live cell.
pub fn laid_on(under: &Pattern, top: &Pattern, rule: Rule) -> Pattern {
    if !top.has_states() {
        return under.blended(top, Blend::Or);
    }
    let uncovered = rule.counted_cells(under).blended(&rule.counted_cells(top), Blend::Subtract);
    under.blended(&top.blended(&uncovered, Blend::Subtract), Blend::Or)
}

impl Selection {
    /// Whatever is in an area.
    pub fn boxed(area: Rect) -> Self {
        Self { area, layers: None }
    }

    pub fn floating(Parts { area, selected, under }: Parts, generation: Generation) -> Self {
        Self { area, layers: Some(Layers { generation, selected, under }) }
    }

    /// An object's own cells, unrolled, without the parts of others that its box takes in.
    pub fn of_object(object: Pattern, now: &Snapshot) -> Option<Self> {
        let area = object.bounds()?;
        let seams = Seams::of(now.world.grid);
        let selected = seams.unfold(&now.pattern, area).blended(&object, Blend::And);
        let under = now.pattern.blended(&seams.fold(&object), Blend::Subtract);
        Some(Self::floating(Parts { area, selected, under }, now.generation))
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// The same box, with nothing floating in it.
    pub fn put_down(&self) -> Self {
        Self::boxed(self.area)
    }

    pub fn parts(&self, now: &Snapshot) -> Parts {
        if let Some(layers) = self.layers_at(now) {
            return Parts { area: self.area, selected: layers.selected.clone(), under: layers.under.clone() };
        }
        let grid = now.world.grid;
        let area = within_one_lap(grid, self.area, None);
        let selected = Seams::of(grid).unfold(&now.pattern, area);
        Parts { area, under: now.pattern.blended(&Seams::of(grid).fold(&selected), Blend::Subtract), selected }
    }

    pub fn outlines(&self, grid: Grid) -> Vec<Rect> {
        let floating = self.layers.as_ref().and_then(|layers| layers.selected.bounds());
        Seams::of(grid).fold_rect(within_one_lap(grid, self.area, floating))
    }

    /// The selected cells on the grid, if the outline holds others too and so does not show which they are.
    pub fn cells_to_mark(&self, now: &Snapshot) -> Option<Pattern> {
        let layers = self.layers_at(now)?;
        let holds_others = |outline: Rect| !layers.under.clipped(outline).is_empty();
        let grid = now.world.grid;
        self.outlines(grid).into_iter().any(holds_others).then(|| Seams::of(grid).fold(&layers.selected))
    }

    fn layers_at(&self, now: &Snapshot) -> Option<&Layers> {
        self.layers.as_ref().filter(|layers| layers.generation == now.generation)
    }
}

/// An area, cut down until it cannot run into itself around the grid: the part nearest its middle that holds `kept`.
pub fn within_one_lap(grid: Grid, area: Rect, kept: Option<Rect>) -> Rect {
    if grid.topology() == Topology::Plane {
        return area;
    }
    let width = area.width().min(grid.rect().width());
    let height = area.height().min(grid.rect().height());
    let trimmed = Point::new((area.width() - width) / 2, (area.height() - height) / 2);
    let mut min = area.min + trimmed;
    if let Some(kept) = kept {
        min.x = min.x.min(kept.min.x).max(kept.end.x - width);
        min.y = min.y.min(kept.min.y).max(kept.end.y - height);
    }
    Rect::new(min, width, height)
}
