//! One shape of the library, and searching through many.

use std::sync::Arc;

use petri_formats::Notes;
use serde::{Deserialize, Serialize};

use crate::words::grouped;

const LONGEST_DESCRIPTION: usize = 300;

/// Its cells are parsed only when they are needed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shape {
    pub name: String,
    pub category: String,
    pub other_names: Vec<String>,
    pub description: String,
    pub period: Option<u64>,
    /// As in `c/4 diagonally`.
    pub speed: Option<String>,
    pub lifespan: Option<u64>,
    /// Its place among the shapes at the top of the library.
    pub classic: Option<u32>,
    pub bytes: Arc<[u8]>,
    /// All that a search looks at, as by [`words_of`].
    keywords: String,
}

impl Shape {
    /// Facts are comment lines such as `Period: 2`; the first other line is the description.
    pub fn new(file_stem: &str, category: &str, notes: &Notes, bytes: Arc<[u8]>) -> Self {
        let own_name = notes.name.trim_end_matches(".rle").trim_end_matches(".cells");
        let name = if own_name.is_empty() { file_stem } else { own_name };
        let mut shape = Self { name: name.into(), category: category.into(), bytes, ..Self::default() };
        for line in &notes.comments {
            shape.take_in(line);
        }
        let period = shape.period.map(|period| format!("p{period} period{period}")).unwrap_or_default();
        let other_names = shape.other_names.join(" ");
        let text = [name, file_stem, &other_names, category, &period, &shape.facts(), &shape.description];
        shape.keywords = words_of(&text.join(" "));
        shape
    }

    fn take_in(&mut self, comment: &str) {
        match comment.split_once(": ") {
            Some(("Also", names)) => self.other_names = names.split(", ").map(String::from).collect(),
            Some(("Period", period)) => self.period = period.parse().ok(),
            Some(("Speed", speed)) => self.speed = Some(speed.into()),
            Some(("Lifespan", lifespan)) => self.lifespan = lifespan.parse().ok(),
            Some(("Classic", place)) => self.classic = place.parse().ok(),
            _ if self.description.is_empty() && !comment.contains("://") => {
                self.description = comment.chars().take(LONGEST_DESCRIPTION).collect();
            }
            _ => {}
        }
    }

    /// Its name, and then its other names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.other_names).map(String::as_str)
    }

    /// Its period, speed or lifespan in a few words.
    pub fn facts(&self) -> String {
        let period = self.period.filter(|&period| period > 1).map(|period| format!("period {period}"));
        let lifespan = self.lifespan.map(|lifespan| format!("settles at {}", grouped(lifespan)));
        let facts: Vec<_> = [self.speed.clone(), period, lifespan].into_iter().flatten().collect();
        facts.join(", ")
    }

    /// Tells shapes apart in the favourites and recents.
    pub fn key(&self) -> String {
        format!("{}/{}", self.category, self.name)
    }

    pub fn has_key(&self, key: &str) -> bool {
        key.split_once('/') == Some((&self.category, &self.name))
    }
}

/// Best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum NameMatch {
    Whole,
    StartOfWord,
    WithinWord,
    None,
}

impl NameMatch {
    /// Both are as by [`words_of`].
    fn of(name: &str, query: &str) -> Self {
        if name == query {
            Self::Whole
        } else if name.contains(query.trim_end()) {
            Self::StartOfWord
        } else if name.contains(query.trim()) {
            Self::WithinWord
        } else {
            Self::None
        }
    }
}

/// Lower case, with a space before and after each word.
fn words_of(text: &str) -> String {
    let text = text.to_lowercase().replace(['\'', '’'], "").replace("period ", "period").replace("period-", "period");
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '/').filter(|word| !word.is_empty());
    words.fold(" ".into(), |all: String, word| all + word + " ")
}

/// The indices of the shapes that match every word of a query, those that match by name first.
pub fn search<'a>(shapes: impl IntoIterator<Item = &'a Shape>, query: &str) -> Vec<usize> {
    let query = words_of(query);
    // `p3` must not find `p30`.
    let term =
        |word: &str| if word.ends_with(|c: char| c.is_ascii_digit()) { format!(" {word} ") } else { word.into() };
    let terms: Vec<_> = query.split_whitespace().map(term).collect();
    let mut found = Vec::new();
    for (index, shape) in shapes.into_iter().enumerate() {
        if terms.iter().all(|term| shape.keywords.contains(term)) {
            let best_match = shape.names().map(|name| NameMatch::of(&words_of(name), &query)).min();
            found.push((best_match, index));
        }
    }
    found.sort_unstable();
    found.into_iter().map(|(_, index)| index).collect()
}
