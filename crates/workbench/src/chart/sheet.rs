//! Charts with a title and a legend, as they are exported.

use super::{Anchor, Chart, Drawing, Figure, Lettering, Paper, Pen, Region, TextWidth};

/// In points.
const WIDTH: f32 = 900.0;
const CHART_HEIGHT: f32 = 420.0;
const MARGIN: f32 = 28.0;
const TITLE_SIZE: f32 = 20.0;
const TITLE_ROW_HEIGHT: f32 = 26.0;
const TEXT_SIZE: f32 = 14.0;
const ROW_HEIGHT: f32 = 22.0;
const SAMPLE_LENGTH: f32 = 22.0;
const SAMPLE_GAP: f32 = 7.0;
/// Generous, since whatever shows an SVG may use a wider font.
const ENTRY_GAP: f32 = 28.0;

#[derive(Clone, Debug)]
pub struct LegendEntry {
    pub name: String,
    pub pen: Pen,
}

/// Its charts are in the inks of [`Paper::WHITE`].
#[derive(Clone, Debug)]
pub struct Sheet {
    pub title: String,
    /// Lines under the title.
    pub captions: Vec<String>,
    /// Side by side.
    pub charts: Vec<Chart>,
    pub legend: Vec<LegendEntry>,
}

impl Sheet {
    pub fn draw(&self, text_width: TextWidth) -> Drawing {
        let paper = &Paper::WHITE;
        let lettering = Lettering { paper, size: TEXT_SIZE, text_width, has_axis_titles: true };
        let heading = Lettering { size: TITLE_SIZE, ..lettering };
        let room = WIDTH - 2.0 * MARGIN;
        let mut y = MARGIN + TITLE_SIZE / 2.0 - TITLE_ROW_HEIGHT;
        let mut figures = Vec::new();
        for line in heading.wrapped(&self.title, room) {
            y += TITLE_ROW_HEIGHT;
            figures.push(heading.text(line, [MARGIN, y], Anchor::Start, paper.text));
        }
        y += SAMPLE_GAP;
        for line in self.captions.iter().flat_map(|caption| lettering.wrapped(caption, room)) {
            y += ROW_HEIGHT;
            figures.push(lettering.text(line, [MARGIN, y], Anchor::Start, paper.weak_text));
        }

        let top = y + ROW_HEIGHT;
        let bottom = top + CHART_HEIGHT;
        let stride = (room + MARGIN) / self.charts.len() as f32;
        for (place, chart) in self.charts.iter().enumerate() {
            let left = MARGIN + place as f32 * stride;
            chart.lay_out(Region { left, top, right: left + stride - MARGIN, bottom }, lettering, &mut figures);
        }
        let height = self.draw_legend(bottom, lettering, &mut figures) + MARGIN;
        Drawing { title: self.title.clone(), size: [WIDTH, height.ceil()], background: paper.background, figures }
    }

    /// In as many rows as it takes. Returns the height of the last.
    fn draw_legend(&self, top: f32, lettering: Lettering, figures: &mut Vec<Figure>) -> f32 {
        let mut x = WIDTH;
        let mut y = top;
        for LegendEntry { name, pen } in &self.legend {
            let name = lettering.fitted(name, WIDTH - 2.0 * MARGIN - SAMPLE_LENGTH - SAMPLE_GAP);
            let width = SAMPLE_LENGTH + SAMPLE_GAP + lettering.width_of(&name);
            if x + width > WIDTH - MARGIN {
                x = MARGIN;
                y += ROW_HEIGHT;
            }
            figures
                .push(Figure::Line { through: vec![[x, y], [x + SAMPLE_LENGTH, y]], pen: Pen { width: 3.0, ..*pen } });
            figures.push(lettering.text(
                name,
                [x + SAMPLE_LENGTH + SAMPLE_GAP, y],
                Anchor::Start,
                lettering.paper.text,
            ));
            x += width + ENTRY_GAP;
        }
        y
    }
}
