//! The `.petri` document. `docs/formats.md` specifies it; a change to the stored types needs a new version.

use petri_engine::{GENERATION_LIMIT, Generation, Point, Snapshot, World};
use petri_formats::{Format, Notes, PatternFile};
use serde::{Deserialize, Serialize};

use crate::workbench::{Camera, Sample};

const VERSION: u32 = 1;

/// Larger patterns are stored as macrocell.
const MOST_CELLS_AS_RLE: u64 = 200_000;

/// A pattern with as much of its surroundings as its source held.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub file: PatternFile,
    pub view: Option<Camera>,
    /// The start of the run and each later edit, so that it can still be rewound.
    pub edits: Vec<Snapshot>,
    pub history: Vec<Sample>,
    /// Whether Random made the colony and nobody has touched it.
    pub is_random: bool,
    /// In an autosave, whether it held no unsaved work.
    pub is_saved: bool,
}

impl From<PatternFile> for Document {
    fn from(file: PatternFile) -> Self {
        Self { file, ..Self::default() }
    }
}

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    name: String,
    author: String,
    comments: Vec<String>,
    #[serde(flatten)]
    now: StoredMoment,
    view: Option<StoredView>,
    random: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    saved: bool,
    edits: Vec<StoredMoment>,
    history: Vec<StoredSample>,
}

#[derive(Serialize, Deserialize)]
struct StoredMoment {
    rule: String,
    grid: Option<String>,
    generation: String,
    cells: StoredCells,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "format", content = "text", rename_all = "lowercase")]
enum StoredCells {
    Rle(String),
    Macrocell(String),
}

#[derive(Serialize, Deserialize)]
struct StoredView {
    x: String,
    y: String,
    fraction: [f64; 2],
    zoom: f64,
}

/// Generation, population, births and deaths, width and height, and whether generations before it went uncounted.
#[derive(Serialize, Deserialize)]
struct StoredSample(String, String, Option<[u64; 2]>, Option<[f64; 2]>, bool);

fn number<T: std::str::FromStr>(text: &str, what: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("its {what} is not a whole number in range"))
}

fn generation(text: &str) -> Result<Generation, String> {
    Some(number(text, "generation")?)
        .filter(|&n| n <= GENERATION_LIMIT)
        .ok_or_else(|| "its generation is past the limit".into())
}

impl StoredMoment {
    fn new(snapshot: &Snapshot) -> Self {
        let cells_only = Snapshot::of(snapshot.pattern.clone());
        let write = |format| petri_formats::write(&cells_only, &Notes::default(), format).ok();
        let rle = (snapshot.pattern.cell_count() <= MOST_CELLS_AS_RLE).then(|| write(Format::Rle)).flatten();
        Self {
            rule: snapshot.world.rule.to_string(),
            grid: (!snapshot.world.grid.is_endless()).then(|| snapshot.world.grid.to_string()),
            generation: snapshot.generation.to_string(),
            cells: rle.map_or_else(
                || StoredCells::Macrocell(write(Format::Macrocell).expect("macrocell holds any pattern")),
                StoredCells::Rle,
            ),
        }
    }

    fn restore(&self) -> Result<Snapshot, String> {
        let (StoredCells::Rle(text) | StoredCells::Macrocell(text)) = &self.cells;
        let snapshot = Snapshot {
            pattern: petri_formats::read_text(text).map_err(|error| format!("in its cells, {error}"))?.snapshot.pattern,
            world: World {
                rule: self.rule.parse().map_err(|error| format!("in its rule, {error}"))?,
                grid: self
                    .grid
                    .as_deref()
                    .map(str::parse)
                    .transpose()
                    .map_err(|error| format!("in its grid, {error}"))?
                    .unwrap_or_default(),
            },
            generation: generation(&self.generation)?,
        };
        if snapshot.fits_grid() { Ok(snapshot) } else { Err("some of its cells lie outside its grid".into()) }
    }
}

impl Document {
    pub fn to_json(&self) -> String {
        let Notes { name, author, comments } = self.file.notes.clone();
        let view = |Camera { centre, fraction, zoom }| StoredView {
            x: centre.x.to_string(),
            y: centre.y.to_string(),
            fraction,
            zoom,
        };
        let sample = |s: &Sample| {
            StoredSample(s.generation.to_string(), s.population.to_string(), s.turnover, s.size, s.follows_gap)
        };
        let stored = Stored {
            format: "petri".into(),
            version: VERSION,
            name,
            author,
            comments,
            now: StoredMoment::new(&self.file.snapshot),
            view: self.view.map(view),
            random: self.is_random,
            saved: self.is_saved,
            edits: self.edits.iter().map(StoredMoment::new).collect(),
            history: self.history.iter().map(sample).collect(),
        };
        serde_json::to_string(&stored).expect("the stored types are plain data") + "\n"
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        let damaged = |error: serde_json::Error| format!("not a Petri document, or a damaged one: {error}");
        match serde_json::from_str(text).map_err(damaged)? {
            Heading { format, .. } if format != "petri" => return Err("not a Petri document".into()),
            Heading { version: version @ 2.., .. } => {
                return Err(format!(
                    "it was saved by a newer Petri (document version {version}; this one reads {VERSION}), so update Petri to open it"
                ));
            }
            _ => {}
        }
        let Stored { name, author, comments, now, view, random, saved, edits, history, .. } =
            serde_json::from_str(text).map_err(damaged)?;
        let camera = |StoredView { x, y, fraction, zoom }| {
            Ok::<_, String>(
                Camera { centre: Point::new(number(&x, "view")?, number(&y, "view")?), fraction, zoom }.within_limits(),
            )
        };
        let sample = |StoredSample(at, population, turnover, size, follows_gap)| {
            // No population within the coordinate limit has more digits, and long numbers are slow to parse.
            let population = number(if population.len() <= 80 { &population } else { "" }, "population")?;
            Ok::<_, String>(Sample { generation: generation(&at)?, population, turnover, size, follows_gap })
        };
        let document = Self {
            file: PatternFile {
                snapshot: now.restore()?,
                notes: Notes { name, author, comments },
                names_rule: true,
                ..PatternFile::default()
            },
            view: view.map(camera).transpose()?,
            edits: edits.iter().map(StoredMoment::restore).collect::<Result<_, _>>()?,
            history: history.into_iter().map(sample).collect::<Result<_, _>>()?,
            is_random: random,
            is_saved: saved,
        };
        let is_in_order = document.edits.is_sorted_by(|a, b| a.generation < b.generation)
            && document.history.is_sorted_by(|a, b| a.generation < b.generation);
        if is_in_order { Ok(document) } else { Err("its edits or its history are out of order".into()) }
    }
}
