//! Changing the rule and the grid, and asking first where that would lose something.

use petri_engine::{Grid, MAX_GRID_SIDE, Pattern, Rule, Snapshot, Topology, World};
use petri_formats::PatternFile;

use super::{Event, Workbench};
use crate::files::{Document, Source};
use crate::words::describe_grid;

/// Switching from the plane makes a dish large enough for the cells, up to this side.
const LARGEST_FITTED_DISH: u32 = 20_000;

pub fn first_dish() -> Grid {
    Grid::new(Topology::Torus, 100, 60).expect("the size is in range")
}

pub enum Question {
    /// A stamp was made for another rule.
    StampRule(Rule),
    /// The present cells do not fit this world.
    Shrink(World),
    /// A file's cells do not fit its own grid.
    OutsideGrid(Source, Box<PatternFile>),
}

/// The grid grown just enough to hold the cells where they are, or the plane if none is that large.
fn enlarged(grid: Grid, cells: &Pattern) -> Grid {
    let Some(bounds) = cells.bounds() else { return grid };
    let side = |side: u32, low: i128, end: i128| match side {
        0 => 0,
        _ => (-2 * low).max(2 * end - 1).clamp(side.into(), i128::from(MAX_GRID_SIDE) + 1) as u32,
    };
    let (width, height) =
        (side(grid.width(), bounds.min.x, bounds.end.x), side(grid.height(), bounds.min.y, bounds.end.y));
    let square = |side: u32| if grid.topology() == Topology::Sphere { width.max(height) } else { side };
    Grid::new(grid.topology(), square(width), square(height)).unwrap_or_default()
}

/// Choice 0 keeps every cell, and choice 1 keeps the grid.
fn mended(Snapshot { pattern, world, generation }: Snapshot, choice: usize) -> Snapshot {
    let grid = if choice == 0 { enlarged(world.grid, &pattern) } else { world.grid };
    Snapshot { pattern: pattern.clipped(grid.rect()), world: World { grid, ..world }, generation }
}

impl Workbench {
    pub(super) fn ask(&mut self, question: Question) {
        let enlarge_or_clip = |grid: Grid, cells: &Pattern| {
            vec![format!("Enlarge: {}", describe_grid(enlarged(grid, cells))), "Clip the cells outside".into()]
        };
        let (text, choices) = match &question {
            Question::StampRule(rule) => {
                let own = self.player.world().rule;
                (
                    format!("This pattern was made for the rule {rule}, and the dish runs {own}."),
                    vec!["Change the rule".into(), "Keep the dish's rule".into()],
                )
            }
            Question::Shrink(world) => (
                format!("The cells do not all fit in {}.", describe_grid(world.grid)),
                enlarge_or_clip(world.grid, &self.player.pattern()),
            ),
            Question::OutsideGrid(source, file) => {
                let Snapshot { pattern, world, .. } = &file.snapshot;
                (
                    format!("{} has cells outside its own grid, {}.", source.name(), describe_grid(world.grid)),
                    enlarge_or_clip(world.grid, pattern),
                )
            }
        };
        self.question = Some(question);
        self.events.push(Event::Ask { question: text, choices });
    }

    pub(super) fn answer(&mut self, choice: Option<usize>) {
        match (self.question.take(), choice) {
            (Some(Question::StampRule(rule)), Some(0)) => self.set_world(World { rule, ..self.player.world() }),
            (Some(Question::StampRule(_)), None) => self.stamp = None,
            (Some(Question::Shrink(world)), Some(choice)) => {
                let now = Snapshot { world, ..self.player.snapshot() };
                self.move_to(mended(now, choice));
            }
            (Some(Question::OutsideGrid(source, file)), Some(choice)) => {
                let remarks = if choice == 0 { file.remarks } else { vec![petri_formats::Remark::Clipped] };
                self.adopt(
                    Document::from(PatternFile { snapshot: mended(file.snapshot, choice), remarks, ..*file }),
                    &source,
                );
            }
            _ => {}
        }
    }

    pub(super) fn set_world(&mut self, world: World) {
        match self.player.snapshot().moved_to(world) {
            Some(now) => self.move_to(now),
            None => self.ask(Question::Shrink(world)),
        }
    }

    fn move_to(&mut self, now: Snapshot) {
        let old = self.player.world();
        if now.world == old {
            return;
        }
        self.remember(if now.world.rule == old.rule { "Change of grid" } else { "Change of rule" });
        if now.world.grid != old.grid {
            self.context.selection = None;
            self.events.extend(now.world.grid.is_finite().then_some(Event::Show(None)));
        }
        if old.grid.is_finite() {
            self.last_dish = old.grid;
        }
        self.edit(now);
        // A colony that Random made is no more precious under another rule.
        self.context.change.take_if(|_| self.context.is_random);
    }

    pub(super) fn switch_grid(&mut self) {
        let fitting = enlarged(self.last_dish, &self.player.pattern().centred());
        let grid = match fitting.width().max(fitting.height()) {
            _ if !self.player.world().grid.is_endless() => Grid::ENDLESS,
            1..=LARGEST_FITTED_DISH => fitting,
            _ => self.last_dish,
        };
        self.set_world(World { grid, ..self.player.world() });
    }
}
