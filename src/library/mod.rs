//! The shapes on offer: those built in from `patterns/`, and collections that the user adds.

mod built_in;
mod collection;

use std::sync::Arc;

use petri_formats::Notes;
use serde::{Deserialize, Serialize};

pub use built_in::{built_in, find, name_of};
pub use collection::Collection;

use crate::files::Source;

/// One shape. Its cells are parsed only when they are needed.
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
    pub fn new(fallback_name: &str, category: &str, notes: &Notes, bytes: Arc<[u8]>) -> Self {
        let name = Some(notes.name.trim_end_matches(".rle").trim_end_matches(".cells")).filter(|name| !name.is_empty());
        let mut shape =
            Self { name: name.unwrap_or(fallback_name).into(), category: category.into(), bytes, ..Self::default() };
        for line in &notes.comments {
            match line.split_once(": ") {
                Some(("Also", names)) => shape.other_names = names.split(", ").map(String::from).collect(),
                Some(("Period", period)) => shape.period = period.parse().ok(),
                Some(("Speed", speed)) => shape.speed = Some(speed.into()),
                Some(("Lifespan", lifespan)) => shape.lifespan = lifespan.parse().ok(),
                Some(("Classic", place)) => shape.classic = place.parse().ok(),
                _ if shape.description.is_empty() && !line.contains("://") => {
                    shape.description = line.chars().take(300).collect()
                }
                _ => {}
            }
        }
        let period = shape.period.map_or(String::new(), |period| format!("p{period} period{period}"));
        let text = [
            &shape.name,
            fallback_name,
            &shape.other_names.join(" "),
            category,
            &period,
            &shape.facts(),
            &shape.description,
        ];
        shape.keywords = words_of(&text.join(" "));
        shape
    }

    /// Its period, speed or lifespan in a few words.
    pub fn facts(&self) -> String {
        let period = self.period.filter(|&period| period > 1).map(|period| format!("period {period}"));
        let lifespan = self.lifespan.map(|lifespan| format!("settles at {}", crate::words::grouped(lifespan)));
        [self.speed.clone(), period, lifespan].into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Tells shapes apart in the favourites and recents.
    pub fn key(&self) -> String {
        format!("{}/{}", self.category, self.name)
    }

    pub fn has_key(&self, key: &str) -> bool {
        key.split_once('/') == Some((&self.category, &self.name))
    }

    pub fn source(&self) -> Source {
        Source::Bytes { name: self.name.clone(), bytes: self.bytes.to_vec() }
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
    let matches =
        shapes.into_iter().enumerate().filter(|(_, shape)| terms.iter().all(|term| shape.keywords.contains(term)));
    let rank = |shape: &Shape| {
        let name_rank = |name: String| (name != query, !name.contains(query.trim_end()), !name.contains(query.trim()));
        shape.other_names.iter().chain([&shape.name]).map(|name| name_rank(words_of(name))).min()
    };
    let mut ranked: Vec<_> = matches.map(|(index, shape)| (rank(shape), index)).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, index)| index).collect()
}
