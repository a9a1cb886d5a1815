//! Gives a chart's axes, labels and marks their places.

use super::polyline::{clipped, simplified};
use super::ticks::Tick;
use super::{Anchor, Axis, Chart, Datum, Figure, Ink, Mark, Paper, Pen, Position, Region, Scale, Text, TextWidth};

/// These are in heights of a letter. The room that a tick wants to itself:
const ROOM_ACROSS: f32 = 7.5;
const ROOM_UP: f32 = 2.6;
/// So that the chart does not shift each time that a count gains a digit.
const LEAST_LABEL_WIDTH: f32 = 3.0;
const LABEL_GAP: f32 = 0.5;
const LINE_HEIGHT: f32 = 1.6;

/// A line keeps two corners in each column of this many points.
const COLUMN_WIDTH: f64 = 1.0;
const LEAST_TICKS_UP: usize = 4;
const FLAG_SIZE: f32 = 7.0;

/// How a chart is written on.
#[derive(Clone, Copy)]
pub struct Lettering<'a> {
    pub paper: &'a Paper,
    /// The height of a letter, in points.
    pub size: f32,
    pub text_width: TextWidth<'a>,
    pub has_axis_titles: bool,
}

impl Lettering<'_> {
    pub(super) fn width_of(&self, words: &str) -> f32 {
        (self.text_width)(words, self.size)
    }

    pub(super) fn text(&self, words: String, position: Position, anchor: Anchor, ink: Ink) -> Figure {
        Figure::Text(Text { words, position, anchor, size: self.size, ink })
    }

    /// With its end cut off, if it is wider than the room.
    pub(super) fn fitted(&self, words: &str, room: f32) -> String {
        let mut kept = words.to_owned();
        let mut shown = kept.clone();
        while self.width_of(&shown) > room && kept.pop().is_some() {
            shown = format!("{}…", kept.trim_end());
        }
        shown
    }

    /// In as many lines as it takes, broken between words.
    pub(super) fn wrapped(&self, words: &str, room: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in words.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width_of(&format!("{line} {word}")) <= room => *line = format!("{line} {word}"),
                _ => lines.push(self.fitted(word, room)),
            }
        }
        lines
    }
}

/// Where a chart's data are drawn.
#[derive(Clone, Debug)]
pub struct Projection {
    /// Within the axes.
    pub frame: Region,
    across: Axis,
    up: Axis,
}

impl Projection {
    pub fn position(&self, datum: Datum) -> Position {
        narrowed(self.exact_positions()(datum))
    }

    pub fn x(&self, across: f64) -> f32 {
        self.position([across, self.up.low])[0]
    }

    pub fn across_at(&self, x: f32) -> f64 {
        self.across.value_at(f64::from((x - self.frame.left) / self.frame.width()))
    }

    fn exact_positions(&self) -> impl Fn(Datum) -> [f64; 2] {
        let share_across = self.across.shares();
        let share_up = self.up.shares();
        let frame = self.frame;
        move |[across, up]| {
            let x = f64::from(frame.left) + share_across(across) * f64::from(frame.width());
            let y = f64::from(frame.bottom) - share_up(up).clamp(0.0, 1.0) * f64::from(frame.height());
            [x, y]
        }
    }

    fn is_in_view(&self, across: f64) -> bool {
        (self.across.low..=self.across.high).contains(&across)
    }

    fn line_in_view(&self, data: &[Datum]) -> Vec<[f64; 2]> {
        let corners: Vec<_> = data.iter().copied().map(self.exact_positions()).collect();
        clipped(&corners, self.frame.left.into(), self.frame.right.into())
    }

    fn upright(&self, across: f64, pen: Pen) -> Figure {
        let x = self.x(across);
        Figure::Line { through: vec![[x, self.frame.bottom], [x, self.frame.top]], pen }
    }

    fn level(&self, y: f32, pen: Pen) -> Figure {
        Figure::Line { through: vec![[self.frame.left, y], [self.frame.right, y]], pen }
    }

    fn draw(&self, mark: &Mark, figures: &mut Vec<Figure>) {
        let all_narrowed = |corners: Vec<[f64; 2]>| corners.into_iter().map(narrowed).collect::<Vec<_>>();
        match *mark {
            Mark::Line { ref data, pen } => {
                let through = all_narrowed(simplified(&self.line_in_view(data), COLUMN_WIDTH));
                if through.len() > 1 {
                    figures.push(Figure::Line { through, pen });
                }
            }
            Mark::Band { ref lower, ref upper, ink } => {
                let lower = all_narrowed(self.line_in_view(lower));
                let upper = all_narrowed(self.line_in_view(upper));
                if lower.len() > 1 {
                    figures.push(Figure::Band { lower, upper, ink });
                }
            }
            Mark::Dots { ref data, radius, ink } => {
                let in_view = data.iter().filter(|[across, _]| self.is_in_view(*across));
                let mut centres: Vec<_> = in_view.map(|&datum| self.position(datum)).collect();
                centres.dedup_by_key(|centre| centre.map(f32::round));
                figures.push(Figure::Dots { centres, radius, ink });
            }
            Mark::Upright { across, pen } => {
                if self.is_in_view(across) {
                    figures.push(self.upright(across, pen));
                }
            }
            Mark::Flags { ref across, ink } => {
                for &across in across.iter().filter(|&&across| self.is_in_view(across)) {
                    let x = self.x(across);
                    let y = self.frame.bottom;
                    let half_base = 0.7 * FLAG_SIZE;
                    let corners = [[x - half_base, y], [x, y - FLAG_SIZE], [x + half_base, y]];
                    figures.push(Figure::Triangle { corners, ink });
                }
            }
        }
    }
}

fn narrowed([x, y]: [f64; 2]) -> Position {
    [x as f32, y as f32]
}

impl Chart {
    /// Adds the figures that draw it within a region.
    pub fn lay_out(&self, region: Region, lettering: Lettering, figures: &mut Vec<Figure>) -> Projection {
        let size = lettering.size;
        let title_room = if lettering.has_axis_titles { LINE_HEIGHT * size } else { 0.0 };
        let top = region.top + size / 2.0;
        let bottom = (region.bottom - LINE_HEIGHT * size - title_room).max(top + 1.0);
        let ticks_up = self.up.ticks(LEAST_TICKS_UP.max(((bottom - top) / (ROOM_UP * size)).ceil() as usize));
        let label_widths = ticks_up.iter().map(|tick| lettering.width_of(&tick.label));
        let left = region.left + title_room + label_widths.fold(LEAST_LABEL_WIDTH * size, f32::max) + LABEL_GAP * size;
        let frame = Region { left, top, right: (region.right - size / 2.0).max(left + 1.0), bottom };
        let projection = Projection { frame, across: self.across.clone(), up: self.up.clone() };

        mark_up(ticks_up, &projection, lettering, figures);
        mark_across(&projection, region, lettering, figures);
        figures.push(projection.level(bottom, Pen::solid(lettering.paper.weak_text.faded(0.6), 1.0)));
        if lettering.has_axis_titles {
            let [middle_x, middle_y] = frame.centre();
            let ink = lettering.paper.text;
            let below = [middle_x, region.bottom - 0.6 * size];
            let beside = [region.left + 0.6 * size, middle_y];
            let title_across = lettering.fitted(&self.across.full_title(), frame.width());
            let title_up = lettering.fitted(&self.up.full_title(), region.height());
            figures.push(lettering.text(title_across, below, Anchor::Middle, ink));
            figures.push(lettering.text(title_up, beside, Anchor::Upwards, ink));
        }
        for mark in &self.marks {
            projection.draw(mark, figures);
        }
        projection
    }
}

fn mark_up(ticks: Vec<Tick>, projection: &Projection, lettering: Lettering, figures: &mut Vec<Figure>) {
    let x = projection.frame.left - LABEL_GAP * lettering.size;
    let mut free_from = f32::INFINITY;
    for Tick { value, label } in ticks {
        let [_, y] = projection.position([projection.across.low, value]);
        if y <= free_from {
            free_from = y - 1.1 * lettering.size;
            figures.push(projection.level(y, Pen::solid(lettering.paper.grid, 1.0)));
            figures.push(lettering.text(label, [x, y], Anchor::End, lettering.paper.weak_text));
        }
    }
}

fn mark_across(projection: &Projection, region: Region, lettering: Lettering, figures: &mut Vec<Figure>) {
    let Projection { frame, across, .. } = projection;
    let gap = LABEL_GAP * lettering.size;
    let mut ticks = across.ticks((frame.width() / (ROOM_ACROSS * lettering.size)).ceil() as usize);
    let has_names = matches!(across.scale, Scale::Named(_));
    if has_names {
        let slot = (frame.width() / ticks.len() as f32 - gap).max(LEAST_LABEL_WIDTH * lettering.size);
        for tick in &mut ticks {
            tick.label = lettering.fitted(&tick.label, slot);
        }
    }
    let y = frame.bottom + LINE_HEIGHT * lettering.size / 2.0 + 1.0;
    let mut free_from = region.left;
    for Tick { value, label } in ticks {
        if !has_names {
            figures.push(projection.upright(value, Pen::solid(lettering.paper.grid, 1.0)));
        }
        let half_width = lettering.width_of(&label) / 2.0;
        let x = projection.x(value).min(region.right - half_width);
        if x - half_width >= free_from {
            free_from = x + half_width + gap / 2.0;
            figures.push(lettering.text(label, [x, y], Anchor::Middle, lettering.paper.weak_text));
        }
    }
}
