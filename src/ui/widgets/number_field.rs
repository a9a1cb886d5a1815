//! Fields for numbers. Text that cannot be read stays in the field, and its reason is handed to the caller to show.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use eframe::egui::{Key, TextEdit, Ui, vec2};

use super::{labelled, select_all};
use petri_workbench::words::{CountError, grouped, parse_count};

const NARROWEST_FIELD: f32 = 56.0;
const WIDEST_FIELD: f32 = 120.0;
const CHARACTER_WIDTH: f32 = 8.0;

/// Why a field's text was not taken.
#[derive(Debug)]
pub struct FieldError {
    field: String,
    reason: String,
}

impl Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}.", self.field, self.reason)
    }
}

impl FieldError {
    pub fn show(&self, ui: &mut Ui) {
        ui.colored_label(ui.visuals().error_fg_color, self.to_string());
    }
}

/// A whole number, written in any way that [`parse_count`] reads.
pub fn count_field<T>(ui: &mut Ui, name: &str, value: &mut T, range: RangeInclusive<T>) -> Result<(), FieldError>
where
    T: Copy + Display + PartialOrd + TryFrom<u128> + Send + Sync + 'static,
{
    let most = grouped(range.end());
    let read = |text: &str| {
        let count = match parse_count(text) {
            Ok(count) => T::try_from(count).ok(),
            Err(CountError::PastLimit(_)) => None,
            Err(CountError::Malformed(_)) if text.trim().is_empty() => None,
            Err(malformed) => return Err(malformed.to_string()),
        };
        let wanted = || format!("type a number from {} to {most}", grouped(range.start()));
        count.filter(|count| range.contains(count)).ok_or_else(wanted)
    };
    let width = (CHARACTER_WIDTH * (most.len() + 2) as f32).clamp(NARROWEST_FIELD, WIDEST_FIELD);
    field(ui, name, value, width, grouped, read)
}

/// The same, for a value that must not follow each digit as it is typed.
pub fn settled_count_field(
    ui: &mut Ui,
    name: &str,
    value: &mut u32,
    range: RangeInclusive<u32>,
) -> Result<(), FieldError> {
    let field_id = ui.make_persistent_id(name);
    let draft_id = field_id.with("draft");
    let mut draft = ui.data_mut(|data| data.remove_temp(draft_id)).unwrap_or(*value);
    let outcome = count_field(ui, name, &mut draft, range);
    if ui.memory(|memory| memory.has_focus(field_id)) {
        ui.data_mut(|data| data.insert_temp(draft_id, draft));
    } else {
        *value = draft;
    }
    outcome
}

/// A share of a whole, written as a percentage.
pub fn percent_field(ui: &mut Ui, name: &str, share: &mut f32, range: RangeInclusive<f32>) -> Result<(), FieldError> {
    let write = |share: f32| format!("{}%", (1000.0 * share).round() / 10.0);
    let read = |text: &str| {
        let percent = text.trim_end_matches(['%', ' ']).trim().parse::<f32>().ok();
        let wanted = || format!("type a percentage from {} to {}", write(*range.start()), write(*range.end()));
        percent.map(|percent| percent / 100.0).filter(|share| range.contains(share)).ok_or_else(wanted)
    };
    field(ui, name, share, NARROWEST_FIELD, write, read)
}

/// What is being typed, kept from one pass to the next.
#[derive(Clone)]
struct Typing<T> {
    text: String,
    /// The value that stands while the text cannot be read.
    original: T,
    /// The value as the field left it. If it has been changed elsewhere, the text is out of date.
    given: T,
    /// The text is forgotten once the field goes out of sight.
    pass: u64,
    /// Until the click that gives the field the focus has ended, all the text stays selected.
    is_being_entered: bool,
}

fn field<T: Copy + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    width: f32,
    write: impl Fn(T) -> String,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<(), FieldError> {
    let id = ui.make_persistent_id(name);
    let pass = ui.ctx().cumulative_pass_nr();
    let kept = ui.data(|data| data.get_temp::<Typing<T>>(id));
    ui.data_mut(|data| data.remove::<Typing<T>>(id));
    let kept = kept.filter(|typing| ui.is_enabled() && typing.given == *value && typing.pass + 1 >= pass);
    let fresh = || Typing { text: write(*value), original: *value, given: *value, pass, is_being_entered: true };
    let mut typing = kept.unwrap_or_else(fresh);
    // Untouched text is not read back, since it may be a rounding of the value.
    let untouched = write(typing.original);
    let original = typing.original;
    let reading = |text: &str| if text == untouched { Ok(original) } else { read(text) };

    let ink = reading(&typing.text).is_err().then(|| ui.visuals().error_fg_color);
    let edit = TextEdit::singleline(&mut typing.text).id(id).text_color_opt(ink);
    let response = ui.add_sized([width, ui.spacing().interact_size.y], edit.margin(vec2(8.0, 4.0)));
    let response = labelled(ui, response, name);
    if response.has_focus() && typing.is_being_entered && !response.changed() {
        select_all(ui, &response, &typing.text);
    }
    if !response.has_focus() {
        typing.is_being_entered = true;
    } else if response.changed() || !ui.input(|input| input.pointer.any_down()) {
        typing.is_being_entered = false;
    }
    if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
        *value = original;
        return Ok(());
    }

    let outcome = reading(&typing.text);
    *value = *outcome.as_ref().unwrap_or(&original);
    if response.has_focus() || outcome.is_err() {
        ui.data_mut(|data| data.insert_temp(id, Typing { given: *value, pass, ..typing }));
    }
    match outcome {
        Ok(_) => Ok(()),
        Err(reason) => Err(FieldError { field: name.into(), reason }),
    }
}
