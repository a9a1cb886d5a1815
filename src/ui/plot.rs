//! The population plot, which is also the timeline.

use eframe::egui::{Align, Color32, Layout, PointerButton, Response, Role, TextStyle, Ui};
use egui_plot::{GridMark, Line, LineStyle, MarkerShape, PlotBounds, PlotTransform, PlotUi, Points, VLine};
use lucide_icons::Icon;
use num_traits::ToPrimitive;
use petri_engine::Generation;

use super::desk::Desk;
use super::style::{accent, colour};
use super::widgets::{Face, icon_button, named};
use crate::words::{brief, grouped};
use crate::workbench::{Command, Request, Sample};

/// A young run is drawn against this much time, so that it does not start stretched.
const SHORTEST_SPAN: Generation = 50;

#[derive(Clone, Copy, Default, PartialEq)]
enum Measure {
    #[default]
    Population,
    Turnover,
    Size,
}

impl Measure {
    /// Its one or two series.
    fn of(self, sample: &Sample) -> [Option<f64>; 2] {
        match self {
            Self::Population => [sample.population.to_f64(), None],
            Self::Turnover => [0, 1].map(|series| Some(sample.turnover?[series] as f64)),
            Self::Size => [0, 1].map(|series| Some(sample.size?[series])),
        }
    }
}

/// Maps generations and counts to the plot's coordinates. Time is counted from the start, which keeps it precise.
#[derive(Clone, Copy)]
struct Axes {
    start: Generation,
    has_log_time: bool,
    has_log_counts: bool,
}

impl Axes {
    fn x(self, generation: Generation) -> f64 {
        let elapsed = generation.saturating_sub(self.start) as f64;
        if self.has_log_time { if elapsed < 1.0 { -0.3 } else { elapsed.log10() } } else { elapsed }
    }

    fn generation(self, x: f64) -> Generation {
        let elapsed = if self.has_log_time && x > -0.15 { 10f64.powf(x) } else { x };
        self.start.saturating_add(elapsed.round() as Generation)
    }

    fn y(self, count: f64) -> f64 {
        if self.has_log_counts { count.max(0.5).log10() } else { count }
    }
}

/// A tick's label, short enough for an axis.
fn tick(value: f64) -> String {
    match value {
        ..1e6 => grouped(value.round()),
        ..1e9 => format!("{}M", (value / 1e3).round() / 1e3),
        _ => format!("{value:.2e}").replace(".00e", "e").replace("0e", "e"),
    }
}

/// At most so many grid lines, on whole numbers that step by 1, 2 or 5 times a power of ten.
fn marks((low, high): (f64, f64), most: f32) -> Vec<GridMark> {
    let least = ((high - low) / f64::from(most.max(1.0))).max(1.0);
    let decade = 10f64.powf(least.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].into_iter().map(|times| times * decade).find(|&step| step >= least).unwrap_or(10.0 * decade);
    let values = (0..=most as u32).map(|index| ((low / step_size).ceil() + f64::from(index)) * step_size);
    values
        .filter(|value| (0.0..=high).contains(value))
        .map(|value| GridMark { value: value.abs(), step_size })
        .collect()
}

#[derive(Default)]
pub struct Plot {
    measure: Measure,
    /// The generations in view, if zoomed in.
    range: Option<(Generation, Generation)>,
    /// Where the playhead was last dragged to.
    sought: Option<Generation>,
}

impl Plot {
    pub fn range(&self) -> Option<(Generation, Generation)> {
        self.range
    }

    pub fn reset_zoom(&mut self) {
        self.range = None;
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, settling_point: Option<Generation>) {
        self.header(ui, desk);
        let (start, end) = desk.curves.span;
        self.range.take_if(|(low, high)| *low > end || *high < start);
        let axes = Axes {
            start,
            has_log_time: desk.preferences.has_log_time,
            has_log_counts: desk.preferences.has_log_population,
        };
        let (low, high) = self.range.unwrap_or((start, end.max(start + SHORTEST_SPAN)));
        let counts =
            desk.curves.samples.iter().chain(&desk.curves.pinned).flat_map(|sample| self.measure.of(sample)).flatten();
        let (bottom, top) = (axes.y(0.0), axes.y(counts.fold(10.0, f64::max)));
        let slack = 0.012 * (axes.x(high) - axes.x(low));
        let bounds = PlotBounds::from_min_max(
            [axes.x(low) - slack / 3.0, bottom],
            [axes.x(high) + slack, top + 0.1 * (top - bottom)],
        );

        let size = ui.available_size();
        let plot = egui_plot::Plot::new("population")
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .show_background(false)
            .grid_color(ui.visuals().widgets.hovered.weak_bg_fill)
            .grid_spacing(14.0..=120.0)
            .x_grid_spacer(|input| marks(input.bounds, size.x / 90.0))
            .y_grid_spacer(|input| marks(input.bounds, size.y / 34.0))
            .y_axis_min_width(44.0)
            .x_axis_formatter(|mark, _| tick(axes.generation(mark.value) as f64))
            .y_axis_formatter(|mark, _| tick(if axes.has_log_counts { 10f64.powf(mark.value) } else { mark.value }));
        let inks = [
            accent(ui),
            colour(desk.palette().stamp),
            ui.visuals().weak_text_color(),
            ui.visuals().strong_text_color(),
        ];
        let small = TextStyle::Small.resolve(ui.style());
        ui.style_mut().text_styles.insert(TextStyle::Body, small);
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(bounds);
            self.draw(plot, desk, axes, inks, settling_point);
        });
        self.interact(ui, named(shown.response, Role::Figure, "Population plot"), &shown.transform, axes, desk);
    }

    fn header(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let is_narrow = ui.available_width() < 560.0;
        ui.horizontal(|ui| {
            let spacing = ui.spacing_mut();
            (spacing.item_spacing.x, spacing.button_padding) = (1.0, eframe::egui::vec2(5.0, 2.0));
            ui.selectable_value(&mut self.measure, Measure::Population, "Population");
            let turnover = ui.selectable_value(
                &mut self.measure,
                Measure::Turnover,
                if is_narrow { "Births" } else { "Births and deaths" },
            );
            turnover.on_hover_text("Births as a solid line, deaths as a dashed one");
            let size =
                ui.selectable_value(&mut self.measure, Measure::Size, if is_narrow { "Box" } else { "Bounding box" });
            size.on_hover_text("Width as a solid line, height as a dashed one");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                desk.button(ui, Command::ExportCsv, Face::Icon(Icon::Download));
                desk.button(ui, Command::PinRun, Face::Icon(Icon::Pin));
                desk.button(ui, Command::LogTime, Face::Text("log t"));
                desk.button(ui, Command::LogPopulation, Face::Text("log"));
                if self.range.is_some() && icon_button(ui, Icon::ZoomOut, "Show the whole run").clicked() {
                    self.range = None;
                }
            });
        });
    }

    fn draw(
        &self,
        plot: &mut PlotUi,
        desk: &Desk,
        axes: Axes,
        [first, second, faint, strong]: [Color32; 4],
        settling_point: Option<Generation>,
    ) {
        let points = |samples: &[Sample], series: usize, only_samples: bool| -> Vec<[f64; 2]> {
            let shown = samples.iter().filter(|sample| sample.follows_gap || !only_samples);
            shown
                .filter_map(|sample| Some([axes.x(sample.generation), axes.y(self.measure.of(sample)[series]?)]))
                .collect()
        };
        let (curves, floor) = (&desk.curves, axes.y(0.0));
        plot.line(Line::new("Pinned", points(&curves.pinned, 0, false)).color(faint).width(1.2));
        let line = Line::new("First", points(&curves.samples, 0, false)).color(first).width(1.5);
        plot.line(if self.measure == Measure::Population { line.fill(floor as f32).fill_alpha(0.1) } else { line });
        plot.line(
            Line::new("Second", points(&curves.samples, 1, false)).color(second).style(LineStyle::dashed_dense()),
        );
        plot.points(Points::new("Samples", points(&curves.samples, 0, true)).color(first).radius(2.2).filled(false));
        if let [only] = &curves.samples[..] {
            plot.points(Points::new("Start", points(std::slice::from_ref(only), 0, false)).color(first).radius(3.5));
        }
        let edits: Vec<_> = curves.edits.iter().map(|&edit| [axes.x(edit), floor]).collect();
        plot.points(Points::new("Edits", edits).color(second).shape(MarkerShape::Up).radius(7.0).filled(true));
        if let Some(generation) = settling_point {
            plot.vline(VLine::new("Settles", axes.x(generation)).color(faint).style(LineStyle::dashed_dense()));
        }
        plot.vline(VLine::new("Now", axes.x(self.sought.unwrap_or(desk.status.generation))).color(strong).width(1.5));
    }

    fn interact(&mut self, ui: &Ui, response: Response, transform: &PlotTransform, axes: Axes, desk: &mut Desk) {
        let (start, end) = desk.curves.span;
        let last = desk.curves.samples.last().map_or(end, |sample| sample.generation);
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return self.sought = None };
        let x = transform.value_from_position(pointer).x;
        if response.clicked() || response.dragged_by(PointerButton::Primary) {
            let generation = axes.generation(x).min(last);
            if self.sought.replace(generation) != Some(generation) {
                desk.send(Request::GoTo(generation));
            }
        } else {
            self.sought = None;
        }

        let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
        let dragged = if response.dragged() && !response.dragged_by(PointerButton::Primary) {
            response.drag_delta().x
        } else {
            0.0
        };
        let (scale, shift) = (
            f64::from((-scroll.y / 150.0).exp2() / pinch),
            -f64::from(scroll.x + dragged) * transform.dvalue_dpos()[0],
        );
        if scale != 1.0 || shift != 0.0 {
            let (low, high) = self.range.unwrap_or((start, end));
            let [low, high] = [low, high].map(|edge| x + (axes.x(edge) - x) * scale + shift);
            // Rounding outwards, or a narrow range could never widen.
            let widen = Generation::from(scale > 1.0);
            let (low, high) = (
                axes.generation(low).saturating_sub(widen).clamp(start, end),
                axes.generation(high).saturating_add(widen),
            );
            self.range = Some((low, high.min(end).max(low + 10))).filter(|&(low, high)| low > start || high < end);
        }

        // Among points that share a pixel the highest wins, so that a peak is easy to point at.
        let distance = |sample: &&Sample| {
            ((transform.position_from_point_x(axes.x(sample.generation)) - pointer.x).abs() / 2.0) as u32
        };
        let nearest = |samples| {
            <[Sample]>::iter(samples).min_by_key(|sample| (distance(sample), std::cmp::Reverse(&sample.population)))
        };
        if let Some(sample) = nearest(&desk.curves.samples).filter(|_| self.sought.is_none()) {
            let pinned = nearest(&desk.curves.pinned).filter(|pinned| distance(pinned) <= distance(&sample) + 2);
            response
                .on_hover_ui_at_pointer(|ui| drop(ui.add(eframe::egui::Label::new(describe(sample, pinned)).extend())));
        }
    }
}

fn describe(sample: &Sample, pinned: Option<&Sample>) -> String {
    let mut text = format!("Generation {}: population {}", brief(sample.generation), brief(&sample.population));
    text.extend(
        sample.turnover.map(|[births, deaths]| format!("\n{} born, {} died", grouped(births), grouped(deaths))),
    );
    text.extend(sample.size.map(|[width, height]| format!("\nBounding box {} × {}", brief(width), brief(height))));
    text.extend(
        pinned.map(|pinned| format!("\nPinned run: {} at {}", brief(&pinned.population), brief(pinned.generation))),
    );
    text.extend(sample.follows_gap.then_some("\nA sample: the generations before it were not counted"));
    text
}
