//! The shapes on offer: those that come with the program, and collections that the user adds.

mod collection;
mod description;
mod kind;
mod names;
mod own_rules;
mod search;
mod shape;

use std::path::Path;
use std::sync::OnceLock;

use petri_engine::Rule;

pub use collection::{Collection, CollectionError, GatheredFiles};
pub use kind::{ApgcodePrefix, ObjectKind};
use names::NamedObject;
pub use own_rules::{OwnRules, RuleFile};
pub use search::search;
pub use shape::Shape;

/// Folders from the simplest shapes to the most involved. Any other comes last.
const FOLDER_ORDER: [&str; 8] =
    ["still-lifes", "oscillators", "spaceships", "guns", "puffers", "methuselahs", "eaters", "reflectors"];
/// The folders for rules other than Life, with their categories.
const RULE_FOLDERS: [(&str, &str); 4] = [
    ("boscos-rule", "Bosco's rule"),
    ("brians-brain", "Brian's Brain"),
    ("star-wars", "Star Wars"),
    ("wireworld", "WireWorld"),
];
/// Longer names are not compared letter by letter, and are cut short in messages.
const LONGEST_NAME: usize = 80;
/// A name that is this like an unknown one is suggested.
const LEAST_LIKENESS: f64 = 0.6;

/// A pattern file that comes with the program.
pub struct ShapeFile {
    /// Its category, in lower case with hyphens.
    pub folder: String,
    pub stem: String,
    pub bytes: &'static [u8],
}

/// The shapes that come with the program. They are read when they are first asked for.
#[derive(Default)]
pub struct Library {
    files: Vec<ShapeFile>,
    contents: OnceLock<Contents>,
}

#[derive(Default)]
struct Contents {
    shapes: Vec<Shape>,
    objects: Vec<NamedObject>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "“{name}” is not a file, a library name or an apgcode.{}",
    .suggestion.as_ref().map(|known| format!(" Did you mean “{known}”?")).unwrap_or_default()
)]
pub struct UnknownName {
    name: String,
    suggestion: Option<String>,
}

impl Library {
    pub fn new(files: Vec<ShapeFile>) -> Self {
        Self { files, ..Self::default() }
    }

    /// By category, and within one by size.
    pub fn shapes(&self) -> &[Shape] {
        &self.contents().shapes
    }

    fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| read_in_order(&self.files))
    }

    /// The library's name for an object. Under History and Super it is that of the live cells.
    pub fn name_of(&self, apgcode: &str, rule: Rule) -> Option<&str> {
        let rule = if rule.has_marks() { rule.two_state()? } else { rule };
        names::name_of(&self.contents().objects, apgcode, rule)
    }

    /// The shape with this name or other name, whatever the case, spaces and punctuation.
    pub fn find(&self, name: &str) -> Result<&Shape, UnknownName> {
        let wanted = letters_of(name);
        let found = self.shapes().iter().find(|shape| shape.names().any(|known| letters_of(known) == wanted));
        found.ok_or_else(|| UnknownName {
            name: name.chars().take(LONGEST_NAME).collect(),
            suggestion: self.name_most_like(&wanted).map(String::from),
        })
    }

    fn name_most_like(&self, letters: &str) -> Option<&str> {
        if letters.len() > LONGEST_NAME {
            return None;
        }
        let likeness = |known: &str| strsim::normalized_damerau_levenshtein(&letters_of(known), letters);
        let candidates = self.shapes().iter().flat_map(Shape::names).filter(|known| likeness(known) >= LEAST_LIKENESS);
        candidates.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    }
}

fn letters_of(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

fn category_of(folder: &str) -> String {
    match RULE_FOLDERS.iter().find(|(known, _)| *known == folder) {
        Some((_, category)) => (*category).into(),
        None => folder[..1].to_uppercase() + &folder[1..].replace('-', " "),
    }
}

fn read_in_order(files: &[ShapeFile]) -> Contents {
    let mut ranked = Vec::new();
    for ShapeFile { folder, stem, bytes } in files {
        let file = petri_formats::read(bytes).unwrap_or_else(|error| panic!("{folder}/{stem}: {error}"));
        let place = FOLDER_ORDER.iter().position(|known| known == folder).unwrap_or(FOLDER_ORDER.len());
        let rank = (place, folder, file.snapshot.pattern.cell_count());
        let shape = Shape::new(Path::new(stem), &category_of(folder), &file, (*bytes).into());
        ranked.push((rank, shape, file.snapshot));
    }
    ranked.sort_by_key(|(rank, ..)| *rank);
    let mut contents = Contents::default();
    for (_, shape, cells) in ranked {
        if let Some(object) = NamedObject::new(&shape, cells) {
            contents.objects.push(object);
        }
        contents.shapes.push(shape);
    }
    contents
}
