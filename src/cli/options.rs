//! The options that all commands share, and reading their PATTERN.

use std::path::Path;

use petri_engine::{Settings, Snapshot, World};

use super::say;
use crate::platform;
use petri_workbench::document::Document;
use petri_workbench::files::Source;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Replaces the pattern's rule and grid: B36/S23, HighLife, B3/S23:T64,64
    #[arg(long, global = true)]
    rule: Option<String>,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The cap on memory for stepping, such as 500MB [default: 2GB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory)]
    pub memory: Option<usize>,
    /// Prints the result as one JSON object
    #[arg(long, global = true)]
    pub json: bool,
}

fn parse_memory(text: &str) -> Result<usize, String> {
    match parse_size::parse_size(text) {
        Ok(bytes @ 1_000_000..) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        _ => Err("write a size of at least 1MB, with its unit, such as 500MB or 4GB".into()),
    }
}

/// What a PATTERN argument refers to.
pub fn source(pattern: &str) -> Result<Source, String> {
    let path = Path::new(pattern);
    let looks_like_a_file = path.components().count() > 1
        || path.extension().is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    Ok(match pattern {
        "-" => {
            let bytes = platform::read_limited(std::io::stdin()).map_err(|error| format!("standard input: {error}"))?;
            Source::Bytes { name: "standard input".into(), bytes }
        }
        _ if path.exists() && !path.is_dir() => Source::Path(path.into()),
        _ if looks_like_a_file && !pattern.contains('#') && crate::built_in::library().find(pattern).is_err() => {
            Source::Path(path.into())
        }
        _ => Source::Reference(pattern.into()),
    })
}

impl Options {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(platform::cores, usize::from)
    }

    pub fn limit_threads(&self) {
        if let Some(threads @ 2..) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()
                .expect("nothing has used the pool yet");
        }
    }

    pub fn settings(&self) -> Settings {
        let usual = Settings::default();
        Settings { threads: self.threads(), memory_bytes: self.memory.unwrap_or(usual.memory_bytes), ..usual }
    }

    pub fn world(&self) -> Result<Option<World>, String> {
        self.rule.as_ref().map(|rule| rule.parse().map_err(|error| format!("--rule {rule}: {error}"))).transpose()
    }

    /// Applies `--rule`. The cells stay where they are if they fit its grid, and otherwise move to the middle.
    pub fn apply_rule(&self, snapshot: Snapshot) -> Result<Snapshot, String> {
        let Some(world) = self.world()? else { return Ok(snapshot) };
        snapshot.moved_to(world).ok_or_else(|| format!("the pattern is larger than the grid {}", world.grid))
    }

    pub fn open(&self, pattern: &str) -> Result<Document, String> {
        let mut document = source(pattern)?.open(&platform::host()).or_else(|error| match error.outside_grid() {
            Some(file) if self.rule.is_some() => Ok(file.clone().into()),
            Some(_) => Err(format!("{error}; give a larger one with --rule")),
            None => Err(error.to_string()),
        })?;
        if self.rule.is_some() {
            document.file.snapshot = self.apply_rule(document.file.snapshot)?;
            document = document.file.into();
        }
        for remark in &document.file.remarks {
            say(format_args!("{pattern}: {remark}"));
        }
        Ok(document)
    }
}
