//! One shape of the library.

use std::path::Path;
use std::sync::Arc;

use petri_analysis::Motion;
use petri_engine::Point;
use petri_formats::PatternFile;
use serde::{Deserialize, Serialize};

use super::description::first_paragraph;
use super::search::words_of;
use crate::words::grouped;

/// Its cells are parsed only when they are needed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shape {
    pub name: String,
    pub category: String,
    /// Those that its file is in, below its collection, from the outermost.
    pub folders: Vec<String>,
    pub file_name: String,
    pub other_names: Vec<String>,
    pub description: String,
    /// As it is written. A `Rule` would bring a copy of its rule file with each shape that comes from a worker.
    pub rule: String,
    pub rule_name: Option<String>,
    pub period: Option<u64>,
    /// As in `c/4 diagonally`.
    pub speed: Option<String>,
    pub lifespan: Option<u64>,
    /// The fewest generations by which gliders may follow each other into an eater or a reflector.
    pub repeat_time: Option<u64>,
    /// Its place among the shapes at the top of the library.
    pub classic: Option<u32>,
    pub bytes: Arc<[u8]>,
    keywords: String,
}

impl Shape {
    /// Facts are comment lines such as `Period: 2`; the first paragraph of other lines is the description.
    pub fn new(path: &Path, category: &str, file: &PatternFile, bytes: Arc<[u8]>) -> Self {
        let file_stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let own_name = without_extension(&file.notes.name);
        let folders = path.parent().into_iter().flatten();
        let rule = file.snapshot.world.rule;
        let mut shape = Self {
            name: if own_name.is_empty() { &file_stem } else { own_name }.into(),
            category: category.into(),
            folders: folders.map(|folder| folder.to_string_lossy().into()).collect(),
            file_name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            rule: rule.to_string(),
            rule_name: rule.name().map(String::from),
            bytes,
            ..Self::default()
        };
        let mut prose = Vec::new();
        for line in &file.notes.comments {
            let is_fact = shape.take_fact(line);
            prose.push(if is_fact { "" } else { line });
        }
        shape.description = first_paragraph(prose);
        shape.keywords = shape.gather_keywords(&file_stem);
        shape
    }

    /// Returns whether the comment states one.
    fn take_fact(&mut self, comment: &str) -> bool {
        match comment.split_once(": ") {
            Some(("Also", names)) => self.other_names = names.split(", ").map(String::from).collect(),
            Some(("Period", period)) => self.period = period.parse().ok(),
            Some(("Speed", speed)) => self.speed = Some(speed.into()),
            Some(("Lifespan", lifespan)) => self.lifespan = lifespan.parse().ok(),
            Some(("Repeat time", time)) => self.repeat_time = time.parse().ok(),
            Some(("Classic", place)) => self.classic = place.parse().ok(),
            Some(("Truth table", _)) => {}
            _ => return false,
        }
        true
    }

    fn gather_keywords(&self, file_stem: &str) -> String {
        let period = self.period.map(|period| format!("p{period} period{period}")).unwrap_or_default();
        let text: [&str; _] = [
            &self.name,
            file_stem,
            &self.other_names.join(" "),
            &self.category,
            &self.folders.join(" "),
            &self.rule,
            // So that `B36` is a word too.
            &self.rule.replace('/', " "),
            self.rule_name.as_deref().unwrap_or_default(),
            &period,
            &self.facts(),
            &self.description,
        ];
        words_of(&text.join(" "))
    }

    /// All that a search looks at, as by [`words_of`].
    pub(super) fn keywords(&self) -> &str {
        &self.keywords
    }

    /// Its name, and then its other names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.other_names).map(String::as_str)
    }

    /// Whether its stamp would have this name.
    pub fn is_named(&self, name: &str) -> bool {
        self.name == without_extension(name)
    }

    /// Its file's path below its collection, with `/` on every system.
    pub fn path(&self) -> String {
        self.folders.iter().chain([&self.file_name]).map(String::as_str).collect::<Vec<_>>().join("/")
    }

    /// Its period, speed, lifespan or repeat time in a few words.
    pub fn facts(&self) -> String {
        let period = self.period.filter(|&period| period > 1).map(|period| format!("period {period}"));
        let lifespan = self.lifespan.map(|lifespan| format!("settles at {}", grouped(lifespan)));
        let repeat_time = self.repeat_time.map(|time| format!("repeat time {}", grouped(time)));
        let facts: Vec<_> = [self.speed.clone(), period, lifespan, repeat_time].into_iter().flatten().collect();
        facts.join(", ")
    }

    /// The shortest motion that has its stated speed.
    pub fn motion(&self) -> Option<Motion> {
        let (speed, direction) = self.speed.as_ref()?.split_once(' ')?;
        let (cells, generations) = speed.split_once('c')?;
        let number = |digits: &str| if digits.is_empty() { Some(1) } else { digits.parse::<u32>().ok() };
        let distance = |digits: &str| number(digits).map(i128::from);
        let shift = match direction {
            "orthogonally" => Point::new(distance(cells)?, 0),
            "diagonally" => Point::diagonal(distance(cells)?),
            _ => {
                let (long, short) = cells.trim_matches(['(', ')']).split_once(',')?;
                Point::new(distance(long)?, distance(short)?)
            }
        };
        let motion = Motion { period: number(generations.trim_start_matches('/'))?.into(), shift };
        (motion.period > 0 && motion.travels()).then_some(motion)
    }
}

/// Some collections give a file's name as its pattern's.
fn without_extension(name: &str) -> &str {
    name.trim_end_matches(".rle").trim_end_matches(".cells")
}
