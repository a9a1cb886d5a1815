//! Bringing back a dish that was replaced, or that another window kept.

use eframe::egui::Ui;

use super::{Flow, close_button, title};
use crate::files::Source;
use crate::platform::Recoverable;
use crate::ui::desk::Desk;
use crate::workbench::Request;

pub(super) fn show(ui: &mut Ui, dishes: &[Recoverable], desk: &mut Desk) -> Flow {
    title(ui, "Recover a replaced dish");
    ui.weak("When Open, Clear or Random replaces unsaved work, Petri keeps it here. The last ten are kept.");
    for (Recoverable { key, age }, number) in dishes.iter().zip(1..) {
        let when = match age.map(|age| age.as_secs() / 60) {
            Some(minutes @ ..120) => format!("Replaced {minutes} min ago"),
            Some(minutes @ ..2880) => format!("Replaced {} hours ago", minutes / 60),
            Some(minutes) => format!("Replaced {} days ago", minutes / 1440),
            None => "From another window".into(),
        };
        if let Some(bytes) = ui.button(format!("{number}. {when}")).clicked().then(|| desk.store.load(key)).flatten() {
            desk.send(Request::Open(Source::Bytes { name: "Recovered dish".into(), bytes }));
            return Flow::Close;
        }
    }
    close_button(ui)
}
