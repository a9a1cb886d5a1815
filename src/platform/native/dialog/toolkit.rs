//! The dialogs of Windows and macOS.

use super::Answer;
use crate::platform::Pick;

pub async fn ask(pick: &Pick) -> Answer {
    let dialog = rfd::AsyncFileDialog::new();
    let file = match pick {
        Pick::File => dialog.pick_file().await,
        Pick::Folder => dialog.pick_folder().await,
        Pick::NewFile(name) => dialog.set_file_name(name).save_file().await,
    };
    file.map_or(Answer::Cancelled, |file| Answer::Chosen(file.into()))
}
