//! The shapes in `patterns/`. A folder is a category, and adding a file is all that a new shape takes.

use std::collections::HashMap;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use petri_analysis::Lab;
use petri_engine::Rule;

use super::Shape;

static PATTERNS: Dir = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// Folders from the simplest shapes to the most involved. Any other comes last.
const ORDER: [&str; 8] =
    ["still-lifes", "oscillators", "spaceships", "guns", "puffers", "methuselahs", "eaters", "reflectors"];

static SHAPES: LazyLock<Vec<Shape>> = LazyLock::new(|| {
    let mut shapes = Vec::new();
    for folder in PATTERNS.dirs() {
        let name = folder.path().to_string_lossy();
        let rank = ORDER.iter().position(|known| *known == name).unwrap_or(ORDER.len());
        let category = name[..1].to_uppercase() + &name[1..].replace('-', " ");
        for file in folder.files() {
            let read = petri_formats::read(file.contents())
                .unwrap_or_else(|error| panic!("{}: {error}", file.path().display()));
            let stem = file.path().file_stem().unwrap_or_default().to_string_lossy();
            shapes.push((
                rank,
                read.snapshot.pattern.cell_count(),
                Shape::new(&stem, &category, &read.notes, file.contents().into()),
            ));
        }
    }
    shapes.sort_by_key(|(rank, cells, shape)| (*rank, shape.category.clone(), *cells));
    shapes.into_iter().map(|(.., shape)| shape).collect()
});

static NAMES: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let mut lab = Lab::new(Rule::LIFE);
    let repeating = built_in()
        .iter()
        .filter(|shape| shape.period.is_some() && !["Guns", "Puffers"].contains(&shape.category.as_str()));
    let named = |shape: &'static Shape| {
        let (_, apgcode) = lab.identify(&petri_formats::read(&shape.bytes).ok()?.snapshot).species?;
        Some((apgcode, shape.name.as_str()))
    };
    repeating.filter_map(named).collect()
});

/// By category, and within one by size.
pub fn built_in() -> &'static [Shape] {
    &SHAPES
}

/// The library's name for an object. Names are those of Conway's rule.
pub fn name_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    (rule == Rule::LIFE).then(|| NAMES.get(apgcode).copied()).flatten()
}

/// The shape with this name or other name, whatever the case, spaces and punctuation.
pub fn find(name: &str) -> Result<&'static Shape, String> {
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let wanted = letters(name);
    let names = built_in()
        .iter()
        .flat_map(|shape| std::iter::once(&shape.name).chain(&shape.other_names).map(move |name| (name, shape)));
    let shown: String = name.chars().take(80).collect();
    let likeness = |known: &str| {
        if wanted.len() > 80 { 0.0 } else { strsim::normalized_damerau_levenshtein(&letters(known), &wanted) }
    };
    if let Some((_, shape)) = names.clone().find(|(known, _)| letters(known) == wanted) {
        return Ok(shape);
    }
    Err(match names.map(|(known, _)| (likeness(known), known)).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((0.6.., known)) => {
            format!("“{shown}” is not a file, a library name or an apgcode. Did you mean “{known}”?")
        }
        _ => format!("“{shown}” is not a file, a library name or an apgcode."),
    })
}
