//! The population of an embedded dish.

use num_traits::ToPrimitive;
use petri_engine::Generation;

use crate::chart::{Axis, Chart, Drawing, Ink, Lettering, Mark, Paper, Pen, Region, Scale};
use crate::protocol::Curves;
use crate::render::Palette;
use crate::run::Sample;

/// Neither axis is shorter, so that a young run is not stretched.
const SHORTEST_AXIS: f64 = 10.0;
const HEADROOM: f64 = 0.06;
/// In points.
const LETTER_SIZE: f32 = 11.0;
const MARGIN: f32 = 8.0;
/// The page's font is not known here. This is a digit's width in most, as a share of its size.
const DIGIT_WIDTH: f32 = 0.6;

pub fn drawing(curves: &Curves, present: Generation, palette: &Palette, size: [f32; 2]) -> Drawing {
    let paper = &paper(palette);
    let text_width = &|words: &str, size: f32| words.chars().count() as f32 * DIGIT_WIDTH * size;
    let lettering = Lettering { paper, size: LETTER_SIZE, text_width, has_axis_titles: false };
    let region = Region { left: MARGIN, top: MARGIN, right: size[0] - MARGIN, bottom: size[1] - MARGIN / 2.0 };
    let mut figures = Vec::new();
    chart(curves, present, paper).lay_out(region, lettering, &mut figures);
    Drawing { title: "Population by generation".into(), size, background: paper.background, figures }
}

fn chart(curves: &Curves, present: Generation, paper: &Paper) -> Chart {
    let origin = curves.span.first;
    let elapsed = |generation: Generation| generation.saturating_sub(origin) as f64;
    let datum = |sample: &Sample| Some([elapsed(sample.generation), sample.population.to_f64()?]);
    let data: Vec<_> = curves.samples.iter().filter_map(datum).collect();
    let highest = data.iter().map(|[_, count]| *count).fold(SHORTEST_AXIS, f64::max);
    let length = elapsed(curves.span.last).max(SHORTEST_AXIS);
    Chart {
        across: Axis { origin, ..Axis::from_zero("Generation", Scale::Even, length) },
        up: Axis::from_zero("Live cells", Scale::Even, highest).with_headroom(HEADROOM),
        marks: vec![
            Mark::Upright { across: elapsed(present), pen: Pen::solid(paper.weak_text, 1.0) },
            Mark::Line { data, pen: Pen::solid(paper.accent, 1.5) },
        ],
    }
}

fn paper(palette: &Palette) -> Paper {
    let rim = Ink::from(palette.rim);
    Paper {
        is_dark: palette.is_dark(),
        background: palette.bench.into(),
        grid: rim.faded(0.2),
        weak_text: if palette.is_dark() { rim } else { Paper::WHITE.weak_text },
        text: rim,
        accent: palette.live.into(),
    }
}
