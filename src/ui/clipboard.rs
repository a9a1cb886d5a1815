//! Copying cells and links. A browser may refuse, and says so only later.

use eframe::egui::Context;
use petri_workbench::protocol::{Clipping, DishRequest, Revision};

use super::dialogs::{Dialog, SitePrompt};
use super::site::Site;
use super::state::UiState;
use crate::platform::{self, Copied, PendingCopy};

#[derive(Default)]
pub struct Clipboard {
    under_way: Vec<Attempt>,
}

struct Attempt {
    content: Content,
    outcome: PendingCopy,
}

enum Content {
    CopiedCells,
    CutCells(Revision),
    Link(Site),
}

impl Clipboard {
    pub fn copy_cells(&mut self, ctx: &Context, Clipping { text, cut }: Clipping) {
        self.start(ctx, text, cut.map_or(Content::CopiedCells, Content::CutCells));
    }

    /// Asks for the site instead, if there is none.
    pub fn copy_link(&mut self, ctx: &Context, fragment: &str, state: &mut UiState) {
        let address = platform::page_address().unwrap_or_else(|| state.preferences.site.clone());
        match Site::parse(&address) {
            Ok(site) => self.start(ctx, format!("{}#{fragment}", site.address()), Content::Link(site)),
            Err(_) => state.dialog = Some(Dialog::Site(SitePrompt::new(address))),
        }
    }

    pub fn poll(&mut self, state: &mut UiState) {
        for attempt in std::mem::take(&mut self.under_way) {
            match attempt.outcome.try_recv() {
                Ok(copied) => finish(attempt.content, copied, state),
                Err(_) => self.under_way.push(attempt),
            }
        }
    }

    fn start(&mut self, ctx: &Context, text: String, content: Content) {
        self.under_way.push(Attempt { content, outcome: platform::copy(ctx, text) });
    }
}

fn finish(content: Content, copied: Copied, state: &mut UiState) {
    match (content, copied) {
        (Content::Link(site), Copied::ToClipboard) if site.is_local() => state.notices.tell(
            "The link is on the clipboard, but leads to this computer. Others can only paste it into their own Petri.",
        ),
        (Content::Link(_), Copied::ToClipboard) => state.notices.tell("The link is on the clipboard."),
        (Content::CutCells(revision), Copied::LeftToUser) => state.send(DishRequest::RevertCut(revision)),
        (Content::CopiedCells, _)
        | (Content::CutCells(_), Copied::ToClipboard)
        | (Content::Link(_), Copied::LeftToUser) => {}
    }
}
