//! Enough of a stored dish to know it by.

use std::time::Duration;

use petri_engine::{Generation, Population, Rule};
use serde::{Deserialize, Serialize};

use crate::document::Document;
use crate::render::Picture;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Its file's name or its own. May be empty.
    pub name: String,
    pub generation: Generation,
    pub population: Population,
    /// A thumbnail of the cells or, if they have died out, of those that the user last left.
    pub picture: Picture,
    /// The picture's.
    pub rule: Rule,
    /// When it was stored, as the time since 1970.
    pub date: Option<Duration>,
}

impl Summary {
    pub fn of(document: &Document) -> Self {
        let now = &document.file.snapshot;
        let pictured = match &document.run {
            Some(run) if now.pattern.is_empty() => run.last_edit(),
            _ => now,
        };
        Self {
            name: document.save_marks.file_name.clone().unwrap_or_else(|| document.file.notes.name.clone()),
            generation: now.generation,
            population: now.population(),
            picture: Picture::thumbnail(&pictured.pattern, pictured.world.rule),
            rule: pictured.world.rule,
            date: document.save_marks.date,
        }
    }
}
