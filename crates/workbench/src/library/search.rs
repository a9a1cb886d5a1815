//! Searching through shapes.

use petri_engine::Rule;

use super::Shape;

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
pub(super) fn words_of(text: &str) -> String {
    let text = text.to_lowercase().replace(['\'', '’'], "").replace("period ", "period").replace("period-", "period");
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '/').filter(|word| !word.is_empty());
    words.fold(" ".into(), |all: String, word| all + word + " ")
}

/// So that `23/36` finds the shapes of `B36/S23`.
fn with_usual_rule_notation(query: &str) -> String {
    let rewritten = |word: &str| match word.contains('/').then(|| word.parse::<Rule>()) {
        Some(Ok(rule)) => rule.to_string(),
        Some(Err(_)) | None => word.into(),
    };
    query.split_whitespace().map(rewritten).collect::<Vec<_>>().join(" ")
}

/// The indices of the shapes that match every word of a query, those that match by name first.
pub fn search<'a>(shapes: impl IntoIterator<Item = &'a Shape>, query: &str) -> Vec<usize> {
    let query = words_of(&with_usual_rule_notation(query));
    // `p3` must not find `p30`.
    let term =
        |word: &str| if word.ends_with(|c: char| c.is_ascii_digit()) { format!(" {word} ") } else { word.into() };
    let terms: Vec<_> = query.split_whitespace().map(term).collect();
    let mut found = Vec::new();
    for (index, shape) in shapes.into_iter().enumerate() {
        if terms.iter().all(|term| shape.keywords().contains(term)) {
            let best_match = shape.names().map(|name| NameMatch::of(&words_of(name), &query)).min();
            found.push((best_match, index));
        }
    }
    found.sort_unstable();
    found.into_iter().map(|(_, index)| index).collect()
}
