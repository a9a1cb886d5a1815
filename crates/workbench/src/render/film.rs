//! The generations that an exported picture or GIF shows, and the area that it covers.

use petri_analysis::{Halt, Lab, Motion, Verdict};
use petri_engine::{Cost, Generation, Pattern, Point, Rect, Rule, Settings, Snapshot, StepError, Universe, Viewport};
use serde::{Deserialize, Serialize};

use super::{Layers, Picture, TRACES, Theme};
use crate::words::{describe_halt, grouped};

/// In pixels.
pub(super) const MAX_SIDE: i128 = 8192;
const MAX_FRAMES: Generation = 2000;
/// How far to look for the period of a GIF.
const PERIOD_SEARCH: Generation = 100_000;
/// Empty cells around a pattern on the plane.
const MARGIN: i128 = 2;
/// By this many generations, what a steady gun emits is steady in the margin too.
const STREAM_CROSSES_MARGIN: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ImageFormat {
    Png,
    Gif,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ImageOptions {
    pub format: ImageFormat,
    pub theme: Theme,
    pub is_dark: bool,
    /// Pixels to a cell; by default, what makes the picture about 800 pixels wide.
    pub cell_size: Option<u32>,
    /// The generations in a GIF; by default one period.
    pub generations: Option<Generation>,
}

#[derive(Debug, thiserror::Error)]
pub enum ImageError {
    #[error("it was not seen to repeat from here, so say how many generations the GIF should show")]
    NoPeriod,
    #[error("its period was not found, since {}, so say how many generations the GIF should show", describe_halt(*.0))]
    PeriodSearchHalted(Halt),
    #[error("a GIF can show at most {} generations, not {}", grouped(MAX_FRAMES), grouped(.0))]
    TooManyFrames(Generation),
    #[error("the pattern is too large for a GIF of this length")]
    TooManyCells,
    #[error("the picture would be more than {} pixels on a side; use smaller cells", grouped(MAX_SIDE))]
    TooWide,
    #[error("the GIF would be too large; use smaller cells or fewer generations")]
    TooManyPixels,
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// Which generations to take.
struct Plan {
    /// Generations to pass over first.
    skipped: Generation,
    length: Generation,
    /// Generations before the first that is shown, so that the traces loop too.
    lead_in: usize,
    /// The view moves with this, to follow a spaceship.
    drift: Motion,
    /// All that is shown, if that is less than the whole pattern.
    crop: Option<Rect>,
}

impl Plan {
    fn fixed(length: Generation) -> Self {
        Self { skipped: 0, length, lead_in: 0, drift: Motion { period: 1, shift: Point::ZERO }, crop: None }
    }

    fn looping(motion: Motion) -> Self {
        Self { lead_in: TRACES, drift: motion, ..Self::fixed(motion.period.into()) }
    }

    /// Of the whole pattern or, if it grows, of its gun or puffer.
    fn one_period(start: &Snapshot, settings: Settings, keep_going: &dyn Fn() -> bool) -> Result<Self, ImageError> {
        let mut lab = Lab::watched(start.world.rule, settings, |_| keep_going());
        let (fate, _) = lab.fate(start, PERIOD_SEARCH);
        if let Some(source) = &fate.source {
            let periods = STREAM_CROSSES_MARGIN.div_ceil(source.motion.period);
            let skipped = source.generation - start.generation + Generation::from(periods * source.motion.period);
            let crop = Some(source.envelope.translated(source.motion.shift * periods.into()));
            return Ok(Self { skipped, crop, ..Self::looping(source.motion) });
        }
        if let Verdict::Undecided { halt, .. } = fate.verdict {
            return Err(match halt {
                Halt::OutOfMemory => StepError::OutOfMemory.into(),
                Halt::GenerationLimit => ImageError::NoPeriod,
                _ => ImageError::PeriodSearchHalted(halt),
            });
        }
        let motion = fate.motion().filter(|_| fate.generation == start.generation).ok_or(ImageError::NoPeriod)?;
        Ok(Self::looping(motion))
    }
}

pub struct Film {
    /// The cells of each generation as the drifting view sees them, the lead-in included.
    generations: Vec<Pattern>,
    rule: Rule,
    drift: Motion,
    lead_in: usize,
    area: Rect,
    options: ImageOptions,
}

impl Film {
    pub fn shoot(
        start: &Snapshot,
        options: ImageOptions,
        settings: Settings,
        keep_going: &dyn Fn() -> bool,
    ) -> Result<Self, ImageError> {
        let plan = match (options.format, options.generations) {
            (ImageFormat::Png, _) => Plan::fixed(1),
            (ImageFormat::Gif, Some(generations)) => Plan::fixed(generations.max(1)),
            (ImageFormat::Gif, None) => Plan::one_period(start, settings, keep_going)?,
        };
        if plan.length > MAX_FRAMES {
            return Err(ImageError::TooManyFrames(plan.length));
        }
        Self::follow(&plan, start, options, settings, keep_going)
    }

    fn follow(
        plan: &Plan,
        start: &Snapshot,
        options: ImageOptions,
        settings: Settings,
        keep_going: &dyn Fn() -> bool,
    ) -> Result<Self, ImageError> {
        let mut universe = Universe::with_settings(start.clone(), settings);
        universe.advance(plan.skipped)?;
        let mut generations = vec![universe.pattern()];
        let mut bytes = 0;
        while generations.len() < plan.length as usize + plan.lead_in && keep_going() {
            universe.advance(1)?;
            let cells = universe.pattern().translated(-plan.drift.glide(generations.len() as u64));
            bytes += Cost::of(&cells).bytes();
            if bytes > settings.memory_bytes as u64 {
                return Err(ImageError::TooManyCells);
            }
            generations.push(cells);
        }
        let area = if start.world.grid.is_finite() {
            start.world.grid.rect()
        } else {
            let cells = generations.iter().filter_map(Pattern::bounds).reduce(Rect::union);
            plan.crop.or(cells).unwrap_or(Rect::new(Point::ZERO, 1, 1)).expanded(MARGIN)
        };
        Ok(Self { generations, rule: start.world.rule, drift: plan.drift, lead_in: plan.lead_in, area, options })
    }

    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    pub(super) fn area(&self) -> Rect {
        self.area
    }

    pub(super) fn options(&self) -> ImageOptions {
        self.options
    }

    pub(super) fn length(&self) -> usize {
        self.generations.len()
    }

    pub(super) fn pictures(&self, viewport: Viewport) -> impl Iterator<Item = Picture> {
        (self.lead_in..self.generations.len()).map(move |index| {
            let earlier: Vec<_> = (0..index).rev().take(TRACES).map(|earlier| self.seen_from(earlier, index)).collect();
            let layers = Layers {
                rule: self.rule,
                cells: self.generations[index].clone(),
                earlier: &earlier,
                ..Layers::default()
            };
            Picture::draw(&layers, viewport)
        })
    }

    /// An earlier generation from where the view is now, so that cells do not look newborn because the view has moved.
    fn seen_from(&self, earlier: usize, now: usize) -> Pattern {
        self.generations[earlier].translated(self.drift.glide(earlier as u64) - self.drift.glide(now as u64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Ink;

    const GLIDER: &str = "bo$2bo$3o!";
    const GUN: &str =
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    const PUFFER: &str = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!";

    fn frames(plan: &Plan, start: &Snapshot) -> Vec<Vec<u8>> {
        let theme = Theme::default();
        let options =
            ImageOptions { format: ImageFormat::Gif, theme, is_dark: true, cell_size: None, generations: None };
        let film = Film::follow(plan, start, options, Settings::default(), &|| true).unwrap();
        let area = film.area();
        let viewport =
            Viewport { min: area.min, scale_log2: 0, width: area.width() as u32, height: area.height() as u32 };
        film.pictures(viewport).map(|picture| picture.inks).collect()
    }

    #[test]
    fn the_period_after_a_loop_looks_just_the_same() {
        for cells in [GUN, PUFFER, GLIDER] {
            let start = petri_formats::read_text(cells).unwrap().snapshot;
            let once = Plan::one_period(&start, Settings::default(), &|| true).unwrap();
            let frames = frames(&Plan { length: 2 * once.length, ..once }, &start);
            let (first, second) = frames.split_at(frames.len() / 2);
            assert!(first.iter().all(|frame| frame.contains(&(Ink::Live as u8))), "{cells}");
            assert!(first == second, "{cells}");
        }
    }

    #[test]
    fn cells_are_newborn_only_if_they_are_so_on_the_plane() {
        let glider = petri_formats::read_text(GLIDER).unwrap().snapshot;
        let plan = Plan::one_period(&glider, Settings::default(), &|| true).unwrap();
        for frame in frames(&plan, &glider) {
            assert_eq!(frame.iter().filter(|&&ink| ink == Ink::Newborn as u8).count(), 2);
        }
    }
}
