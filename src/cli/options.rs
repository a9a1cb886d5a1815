//! The options that all commands share, and the kinds of value that options take.

use std::path::{Path, PathBuf};

use petri_engine::{Generation, Settings, World};
use petri_workbench::words::{CountError, parse_count};

use super::Failure;
use crate::{platform, scripting};

const LEAST_MEMORY_BYTES: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Replaces the pattern's rule and grid: B36/S23, HighLife, B3/S23:T64,64, 345/2/4, or the name of a rule file
    #[arg(long, global = true)]
    pub rule: Option<String>,
    /// Looks for .rule files in this folder too; may be repeated
    #[arg(long, global = true, value_name = "FOLDER", value_parser = parse_folder)]
    pub rules: Vec<PathBuf>,
    /// The most threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The cap on memory for stepping and analysis, such as 500MB [default: 2GB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory)]
    pub memory: Option<usize>,
    /// Prints the result as JSON: one object, or one a line for several patterns
    #[arg(long, global = true)]
    pub json: bool,
}

impl Options {
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(platform::cores, usize::from)
    }

    pub fn limit_threads(&self) {
        if let Some(threads @ 2..) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
            pool.build_global().expect("nothing has used the pool yet");
        }
    }

    pub fn settings(&self) -> Settings {
        let usual = Settings::default();
        Settings { threads: self.threads(), memory_bytes: self.memory.unwrap_or(usual.memory_bytes), ..usual }
    }

    /// `--rule`, for a command that has no pattern.
    pub fn world(&self) -> Result<Option<World>, Failure> {
        let Some(typed) = &self.rule else { return Ok(None) };
        Ok(Some(scripting::parse_world(typed, &platform::host())?))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error(transparent)]
    Count(#[from] CountError),
    #[error("it must be at least 1")]
    Zero,
    #[error("there is no such folder")]
    Folder,
    #[error("write a size of at least 1MB, with its unit, such as 500MB or 4GB")]
    Size,
    #[error("write rle, mc, cells, lif or petri, with .gz after it to compress")]
    Format,
}

pub fn parse_positive(text: &str) -> Result<Generation, ValueError> {
    match parse_count(text)? {
        0 => Err(ValueError::Zero),
        count => Ok(count),
    }
}

fn parse_folder(text: &str) -> Result<PathBuf, ValueError> {
    if Path::new(text).is_dir() { Ok(text.into()) } else { Err(ValueError::Folder) }
}

fn parse_memory(text: &str) -> Result<usize, ValueError> {
    match parse_size::parse_size(text) {
        Ok(bytes @ LEAST_MEMORY_BYTES..) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        _ => Err(ValueError::Size),
    }
}
