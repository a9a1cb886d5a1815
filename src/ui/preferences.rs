//! The settings that come back at the next launch.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use petri_workbench::protocol::Options;
use petri_workbench::render::Theme;

const MOST_RECENT_FILES: usize = 10;
const MOST_RECENT_SHAPES: usize = 6;

/// A missing key takes its default, so new ones can be added freely.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub options: Options,
    pub theme: Theme,
    pub is_dark: bool,
    pub shows_library: bool,
    pub shows_findings: bool,
    pub has_log_population: bool,
    pub has_log_time: bool,
    /// Keys of shapes.
    pub favourites: Vec<String>,
    pub recent_shapes: Vec<String>,
    pub recent_files: Vec<PathBuf>,
    /// Folders and zips in the library.
    pub collections: Vec<PathBuf>,
    /// Where the web version is hosted, for links copied on the desktop.
    pub site: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            options: Options::default(),
            theme: Theme::default(),
            is_dark: true,
            shows_library: true,
            shows_findings: true,
            has_log_population: false,
            has_log_time: false,
            favourites: Vec::new(),
            recent_shapes: Vec::new(),
            recent_files: Vec::new(),
            collections: Vec::new(),
            site: "http://localhost:8080/".into(),
        }
    }
}

fn move_to_front<T: PartialEq>(list: &mut Vec<T>, item: T, most: usize) {
    list.retain(|other| *other != item);
    list.insert(0, item);
    list.truncate(most);
}

impl Preferences {
    pub fn note_file(&mut self, path: PathBuf) {
        let Ok(path) = std::path::absolute(path) else { return };
        // JSON holds only Unicode paths.
        if path.to_str().is_some() {
            move_to_front(&mut self.recent_files, path, MOST_RECENT_FILES);
        }
    }

    pub fn note_shape(&mut self, key: String) {
        move_to_front(&mut self.recent_shapes, key, MOST_RECENT_SHAPES);
    }
}
