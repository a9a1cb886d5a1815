//! The dish of a tab that is not shown. It stands still, and has no stepper.

use crate::dish::OpenDish;
use crate::frames::View;
use crate::persistence::OnScreen;
use crate::playback::Autoregenerate;
use crate::storage::TabId;

pub struct ParkedDish {
    pub tab: TabId,
    pub dish: OpenDish,
    pub view: View,
    pub autoregenerate: Autoregenerate,
}

impl ParkedDish {
    /// As it was when it left the screen.
    pub fn screen(&mut self) -> OnScreen<'_> {
        OnScreen { tab: self.tab, dish: &mut self.dish, view: self.view.camera(), is_moving: false }
    }
}
