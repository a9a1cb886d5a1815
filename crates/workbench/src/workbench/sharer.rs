//! Giving the dish, or a part of it, to the window: for the clipboard, the library, a link or an export.

use petri_engine::Pattern;
use petri_formats::Notes;

use super::active_dish::ActiveDish;
use crate::document::{Document, link, link_view};
use crate::editing::{Refusal, selected};
use crate::files::Destination;
use crate::jobs::{Export, ExportContent};
use crate::protocol::{Clipping, Event, LinkForm, Outbox};
use crate::render::ImageOptions;

pub struct Sharer<'a> {
    pub active: &'a mut ActiveDish,
    pub outbox: &'a mut Outbox,
}

impl Sharer<'_> {
    pub fn copy(&mut self) -> Result<(), Refusal> {
        let text = self.excerpt(&Notes::default())?;
        self.outbox.send(Event::Clipboard(Clipping { text, cut: None }));
        Ok(())
    }

    pub fn cut(&mut self) -> Result<(), Refusal> {
        let text = self.excerpt(&Notes::default())?;
        let clearing = self.active.read(selected::clear_inside)?;
        self.active.edit(clearing, self.outbox);
        let cut = Some(self.active.subject().dish.revision());
        self.outbox.send(Event::Clipboard(Clipping { text, cut }));
        Ok(())
    }

    pub fn copy_as_history(&mut self) -> Result<(), Refusal> {
        let rule = self.active.world().rule;
        if selected::history_rule(rule)? == rule {
            // Its own marks are the envelope.
            let text = self.active.read(|dish| selected::excerpt_with_envelope(dish, &Pattern::default()))?;
            self.outbox.send(Event::Clipboard(Clipping { text, cut: None }));
        } else {
            self.active.copy_with_envelope();
        }
        Ok(())
    }

    pub fn save_shape(&mut self, name: String) -> Result<(), Refusal> {
        let text = self.excerpt(&Notes { name: name.clone(), ..Notes::default() })?;
        self.outbox.send(Event::NewShape { name, text });
        Ok(())
    }

    pub fn copy_link(&mut self, form: LinkForm) -> Result<(), Refusal> {
        let canvas = self.active.view().look().size;
        let view = self.active.view().camera().map(|camera| link_view::camera_for_link(camera, canvas));
        let present = self.active.read(|dish| Document::of(dish.snapshot(), dish.notes().clone()));
        let fragment = link::fragment(&Document { view, ..present })?;
        self.outbox.send(Event::Link { fragment, form });
        Ok(())
    }

    pub fn export_image(&mut self, options: ImageOptions, destination: Destination) {
        let start = self.active.read(selected::selected_or_all);
        self.export(ExportContent::Image { start, options }, destination);
    }

    pub fn export_csv(&mut self, destination: Destination) {
        let content = ExportContent::csv_of(self.active.subject().dish.player().run().clone());
        if matches!(content, ExportContent::Samples(_)) {
            self.outbox
                .tell("The run is too long or too large to count again, so the CSV holds the points of the plot.");
        }
        self.export(content, destination);
    }

    pub fn export(&mut self, content: ExportContent, destination: Destination) {
        let subject = self.active.subject();
        let protected = subject.persistence.own_files(subject.dish);
        self.outbox.send(Event::Export(Box::new(Export { content, destination, protected })));
    }

    fn excerpt(&mut self, notes: &Notes) -> Result<String, Refusal> {
        self.active.read(|dish| selected::excerpt(dish, notes))
    }
}
