//! The thumbnails of the library's shapes. The one under the pointer comes alive.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::Context;
use petri_engine::{Generation, Settings, Snapshot, Universe};
use web_time::{Duration, Instant};

use crate::ui::thumbnail::Thumbnail;
use petri_workbench::document::Document;
use petri_workbench::library::Shape;

/// Thumbnails are made between frames, so only of files that parse in a moment.
const MOST_BYTES_PICTURED: usize = 100_000;
const MOST_STILLS: usize = 1000;
const MOST_CELLS_ANIMATED: u64 = 5000;
const MOST_GENERATIONS_ANIMATED: Generation = 240;
const ANIMATION_INTERVAL: Duration = Duration::from_millis(140);

#[derive(Default)]
pub struct Pictures {
    /// By the address of a shape's text.
    stills: HashMap<usize, Still>,
    animation: Option<Animation>,
}

impl Pictures {
    pub fn still(&mut self, shape: &Shape) -> &Thumbnail {
        &still_of(&mut self.stills, shape).thumbnail
    }

    pub fn animated(&mut self, ctx: &Context, shape: &Shape, memory_bytes: usize) -> &Thumbnail {
        let still = still_of(&mut self.stills, shape);
        if still.cell_count > MOST_CELLS_ANIMATED {
            return &still.thumbnail;
        }
        let now = Instant::now();
        if self.animation.as_ref().is_some_and(|animation| !animation.is_playing(still, now)) {
            self.animation = None;
        }
        let animation = self.animation.get_or_insert_with(|| Animation::start(shape, memory_bytes, now));
        if now >= animation.due {
            animation.step(now);
        }
        ctx.request_repaint_after(ANIMATION_INTERVAL);
        &animation.thumbnail
    }
}

/// It keeps no cells, so that a thousand take little memory whatever they show.
struct Still {
    /// Held so that no other shape's text can take its address.
    text: Arc<[u8]>,
    cell_count: u64,
    thumbnail: Thumbnail,
}

fn still_of<'a>(stills: &'a mut HashMap<usize, Still>, shape: &Shape) -> &'a Still {
    if stills.len() > MOST_STILLS {
        stills.clear();
    }
    stills.entry(shape.bytes.as_ptr().addr()).or_insert_with(|| {
        let start = cells_of(shape).unwrap_or_default();
        let thumbnail = Thumbnail::of(&start.pattern, start.world.rule);
        Still { text: shape.bytes.clone(), cell_count: start.pattern.cell_count(), thumbnail }
    })
}

fn cells_of(shape: &Shape) -> Option<Snapshot> {
    if shape.bytes.len() > MOST_BYTES_PICTURED {
        return None;
    }
    let document = Document::parse(&shape.bytes).ok()?;
    Some(document.file.snapshot)
}

struct Animation {
    /// The text of its shape.
    text: Arc<[u8]>,
    start: Snapshot,
    universe: Universe,
    due: Instant,
    thumbnail: Thumbnail,
}

impl Animation {
    fn start(shape: &Shape, memory_bytes: usize, now: Instant) -> Self {
        let start = cells_of(shape).unwrap_or_default();
        Self {
            text: shape.bytes.clone(),
            universe: Universe::with_settings(start.clone(), Settings { memory_bytes, ..Settings::default() }),
            due: now + ANIMATION_INTERVAL,
            thumbnail: Thumbnail::of(&start.pattern, start.world.rule),
            start,
        }
    }

    /// Whether it is of this shape, and the pointer has not been away.
    fn is_playing(&self, still: &Still, now: Instant) -> bool {
        Arc::ptr_eq(&self.text, &still.text) && now <= self.due + 4 * ANIMATION_INTERVAL
    }

    /// Starts over if the shape dies, or outgrows the picture or the memory limit.
    fn step(&mut self, now: Instant) {
        let pattern = self.universe.advance(1).map(|()| self.universe.pattern()).unwrap_or_default();
        let is_over = pattern.is_empty()
            || pattern.cell_count() > 2 * MOST_CELLS_ANIMATED
            || self.universe.generation() > self.start.generation + MOST_GENERATIONS_ANIMATED;
        if is_over {
            self.universe.restore(self.start.clone());
            self.thumbnail = Thumbnail::of(&self.start.pattern, self.start.world.rule);
        } else {
            self.thumbnail = self.thumbnail.followed_by(&pattern);
        }
        self.due = now + ANIMATION_INTERVAL;
    }
}

#[cfg(test)]
mod tests {
    use petri_formats::PatternFile;

    use super::*;

    #[test]
    fn an_animation_keeps_to_the_memory_limit() {
        let scattered_blinkers = format!("{}!", "3o500b".repeat(1500));
        let shape =
            Shape::new("blinkers".as_ref(), "Mine", &PatternFile::default(), scattered_blinkers.as_bytes().into());
        let generation_after_a_step = |memory_bytes| {
            let mut animation = Animation::start(&shape, memory_bytes, Instant::now());
            animation.step(Instant::now());
            animation.universe.generation()
        };
        assert_eq!(generation_after_a_step(100_000_000), 1);
        assert_eq!(generation_after_a_step(10_000), 0);
    }
}
