//! The shapes in `patterns/`. A folder is a category, and adding a file is all that a new shape takes.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use petri_workbench::library::{Library, ShapeFile};

static PATTERNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/patterns");

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| {
    let mut files = Vec::new();
    for folder in PATTERNS.dirs() {
        for file in folder.files() {
            files.push(ShapeFile {
                folder: folder.path().to_string_lossy().into(),
                stem: file.path().file_stem().unwrap_or_default().to_string_lossy().into(),
                bytes: file.contents(),
            });
        }
    }
    Arc::new(Library::new(files))
});

pub fn library() -> &'static Arc<Library> {
    &LIBRARY
}
