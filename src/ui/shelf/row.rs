//! One shape in the library: click to arm it, drag it to the canvas, or open it alone.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, Id, Rect, Response, Role, Sense, TextStyle, Ui, pos2, vec2};
use lucide_icons::Icon;
use petri_engine::{Snapshot, Universe};
use web_time::{Duration, Instant};

use super::stock::{OWN, Removal};
use crate::library::Shape;
use crate::ui::canvas::DraggedShape;
use crate::ui::desk::{Action, Desk};
use crate::ui::style::{accent, icon_font};
use crate::ui::thumbnail::Thumbnail;
use crate::ui::widgets::{context_item, named};
use crate::workbench::Request;

pub const ROW_HEIGHT: f32 = 56.0;

/// Thumbnails are made between frames, so only of files that parse in a moment.
const MOST_BYTES_PICTURED: usize = 100_000;
const MOST_CELLS_ANIMATED: u64 = 5000;
const ANIMATION_INTERVAL: Duration = Duration::from_millis(140);

struct Animation {
    of: Arc<[u8]>,
    universe: Universe,
    due: Instant,
    thumbnail: Thumbnail,
}

#[derive(Default)]
pub struct Pictures {
    /// By the address of a shape's text, which the entry keeps alive.
    stills: HashMap<usize, (Arc<[u8]>, Snapshot, Thumbnail)>,
    animation: Option<Animation>,
}

impl Pictures {
    fn of(&mut self, ui: &Ui, shape: &Shape, is_alive: bool) -> &Thumbnail {
        if self.stills.len() > 1000 {
            self.stills.clear();
        }
        let (_, start, still) = self.stills.entry(shape.bytes.as_ptr().addr()).or_insert_with(|| {
            let document = (shape.bytes.len() <= MOST_BYTES_PICTURED).then(|| shape.source().open().ok()).flatten();
            let start = document.map(|document| document.file.snapshot).unwrap_or_default();
            let still = Thumbnail::of(&start.pattern);
            (shape.bytes.clone(), start, still)
        });
        if !is_alive || start.pattern.cell_count() > MOST_CELLS_ANIMATED {
            return still;
        }
        let now = Instant::now();
        self.animation
            .take_if(|running| !Arc::ptr_eq(&running.of, &shape.bytes) || now > running.due + 4 * ANIMATION_INTERVAL);
        let fresh = || Animation {
            of: shape.bytes.clone(),
            universe: Universe::new(start.clone()),
            due: now + ANIMATION_INTERVAL,
            thumbnail: Thumbnail::of(&start.pattern),
        };
        let animation = self.animation.get_or_insert_with(fresh);
        if now >= animation.due {
            let pattern = animation.universe.advance(1).map(|()| animation.universe.pattern()).unwrap_or_default();
            // The scale only ever shrinks, so that an oscillator does not pulse in size.
            let side = animation.thumbnail.side;
            (animation.thumbnail, animation.due) = (Thumbnail::of(&pattern), now + ANIMATION_INTERVAL);
            animation.thumbnail.side = animation.thumbnail.side.max(side);
            if pattern.is_empty()
                || pattern.cell_count() > 2 * MOST_CELLS_ANIMATED
                || animation.universe.generation() > start.generation + 240
            {
                *animation = fresh();
            }
        }
        ui.ctx().request_repaint_after(ANIMATION_INTERVAL);
        &animation.thumbnail
    }
}

pub fn backdrop(ui: &Ui, response: &Response, is_chosen: bool) {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if is_chosen || response.contains_pointer() || response.has_focus() {
        let fill = if is_chosen { ui.visuals().selection.bg_fill } else { ui.visuals().faint_bg_color };
        ui.painter().rect_filled(response.rect.shrink2(vec2(0.0, 1.0)), 8, fill);
    }
}

pub fn show(
    ui: &mut Ui,
    id: Id,
    area: Rect,
    shape: &Shape,
    pictures: &mut Pictures,
    desk: &mut Desk,
) -> Option<Removal> {
    // On a touch screen, dragging scrolls the list.
    let is_touched = ui.input(|input| input.has_touch_screen());
    let response = named(
        ui.interact(area, id, if is_touched { Sense::click() } else { Sense::click_and_drag() }),
        Role::Button,
        &shape.name,
    );
    let (is_armed, is_hovered) =
        (desk.status.stamp.as_ref().is_some_and(|stamp| stamp.name == shape.name), response.contains_pointer());
    backdrop(ui, &response, is_armed);
    let picture = Rect::from_min_size(area.min + vec2(5.0, 6.0), vec2(44.0, 44.0));
    pictures.of(ui, shape, is_hovered).paint(ui.painter(), picture, &desk.palette());

    let is_favourite = desk.preferences.favourites.iter().any(|key| shape.has_key(key));
    let shows_buttons = is_hovered || is_touched;
    let write = |text: &str, style: TextStyle, top: f32, rows: usize, room: f32, ink| {
        let mut job = LayoutJob::simple_singleline(text.into(), style.resolve(ui.style()), ink);
        job.wrap = TextWrapping {
            max_width: area.right() - picture.right() - 14.0 - room,
            max_rows: rows,
            ..TextWrapping::default()
        };
        ui.painter().galley(pos2(picture.right() + 9.0, area.top() + top), ui.painter().layout_job(job), ink);
    };
    write(
        &shape.name,
        TextStyle::Body,
        5.0,
        1,
        if shows_buttons || is_favourite { 46.0 } else { 0.0 },
        ui.visuals().strong_text_color(),
    );
    write(&shape.description, TextStyle::Small, 23.0, 2, 0.0, ui.visuals().weak_text_color());

    let small_button = |place: f32, icon: Icon, name: String, is_lit: bool| {
        let spot =
            Rect::from_center_size(pos2(area.right() - 20.0 - 24.0 * place, area.top() + 14.0), vec2(24.0, 24.0));
        let button = named(ui.interact(spot, id.with(&name), Sense::click()), Role::Button, &name);
        if shows_buttons || is_lit || button.has_focus() {
            let ink = if is_lit || button.hovered() || button.has_focus() {
                accent(ui)
            } else {
                ui.visuals().weak_text_color()
            };
            ui.painter().text(spot.center(), Align2::CENTER_CENTER, icon.unicode(), icon_font(14.0), ink);
        }
        button.on_hover_text(name).clicked()
    };
    let opens = small_button(1.0, Icon::SquareArrowOutUpRight, format!("Open {} alone", shape.name), false);
    if small_button(0.0, Icon::Star, format!("Favourite {}", shape.name), is_favourite) {
        desk.preferences.favourites.retain(|key| !shape.has_key(key));
        desk.preferences.favourites.extend((!is_favourite).then(|| shape.key()));
    }
    response.dnd_set_drag_payload(DraggedShape);
    if opens || response.clicked() || response.drag_started() {
        desk.send(if opens { Request::Open(shape.source()) } else { Request::Arm(shape.source()) });
        desk.preferences.note_shape(shape.key());
        desk.actions.push(Action::CloseDrawer);
    }

    let is_deleted = shape.category == OWN && context_item(&response, "Delete this shape for good");
    response.on_hover_ui(|ui| {
        ui.set_max_width(280.0);
        ui.strong(&shape.name);
        let also = (!shape.other_names.is_empty()).then(|| format!("Also: {}", shape.other_names.join(", ")));
        for line in [Some(shape.description.clone()), Some(shape.facts()), also]
            .into_iter()
            .flatten()
            .filter(|line| !line.is_empty())
        {
            ui.label(line);
        }
    });
    is_deleted.then(|| Removal::OwnShape(shape.bytes.clone()))
}
