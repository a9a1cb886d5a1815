//! `petri [PATTERN]`

use super::Outcome;
use super::options::{self, Options};
use crate::platform::{self, Store};
use crate::ui::{self, App, Launch};
use petri_workbench::files::Source;

pub fn open(pattern: Option<&str>, options: &Options) -> Outcome {
    let source = match (pattern, options.world()?) {
        (Some(pattern), Some(_)) => Some(Source::Pattern(Box::new(options.open(pattern)?.file))),
        (Some(pattern), None) => {
            let source = options::source(pattern)?;
            // A slip in a name is better told here than in a window. The window can offer to mend a file.
            match &source {
                Source::Path(path) if path.exists() => {}
                Source::Bytes { .. } => {}
                _ => drop(source.open(&platform::host()).map_err(|error| error.to_string())?),
            }
            Some(source)
        }
        (None, Some(world)) => {
            let snapshot = petri_engine::Snapshot { world, ..Default::default() };
            Some(Source::Pattern(Box::new(petri_formats::PatternFile { snapshot, ..Default::default() })))
        }
        (None, None) => None,
    };
    let memory_megabytes = options.memory.map(|bytes| (bytes / 1_000_000).try_into().unwrap_or(u32::MAX));
    let store = Store::open(Store::usual_folder());
    let launch = Launch { store, source, threads: options.threads(), memory_megabytes, has_system_dialogs: true };
    Ok(platform::open_window(ui::icon(), |ctx| Box::new(App::new(ctx, launch)))?)
}
