//! `petri [PATTERN]`

use std::ffi::OsStr;

use petri_engine::Snapshot;
use petri_formats::PatternFile;
use petri_workbench::document::FileKind;
use petri_workbench::files::Source;

use crate::cli::input::{self, Input};
use crate::cli::{Failure, Options};
use crate::platform::{self, Store};
use crate::ui::{self, App, Launch};

pub fn open(pattern: Option<&OsStr>, options: &Options) -> Result<(), Failure> {
    let launch = Launch {
        source: source(pattern, options)?,
        store: Store::open(Store::usual_folder()),
        threads: options.threads(),
        memory_megabytes: options.memory.map(|bytes| (bytes / 1_000_000).try_into().unwrap_or(u32::MAX)),
        has_system_dialogs: true,
    };
    platform::open_window(ui::icon(), |ctx| Box::new(App::new(ctx, launch)))?;
    Ok(())
}

fn source(pattern: Option<&OsStr>, options: &Options) -> Result<Option<Source>, Failure> {
    Ok(match pattern {
        Some(pattern) if options.rule.is_some() => Some(under_rule(Input::open(pattern, options)?)),
        Some(pattern) => Some(as_it_is(pattern)?),
        None => options.world()?.map(|world| {
            let snapshot = Snapshot { world, ..Snapshot::default() };
            Source::Pattern(Box::new(PatternFile { snapshot, ..PatternFile::default() }))
        }),
    })
}

/// It is no longer what its file holds, so the window gets no path, and Save asks for a name.
fn under_rule(input: Input) -> Source {
    if input.document.read_as == Some(FileKind::Document) {
        Source::Bytes { name: input.name, bytes: input.document.to_json().into() }
    } else {
        Source::Pattern(Box::new(input.document.file))
    }
}

/// A slip in a name is better told here than in a window. What is wrong within a file, the window can offer to mend.
fn as_it_is(pattern: &OsStr) -> Result<Source, Failure> {
    let source = input::source(pattern)?;
    let is_file = match &source {
        Source::Path(path) => path.exists(),
        other => matches!(other, Source::Bytes { .. }),
    };
    if !is_file {
        source.open(&platform::host())?;
    }
    Ok(source)
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use petri_engine::Pattern;
    use petri_workbench::document::Document;
    use petri_workbench::render::Camera;
    use petri_workbench::run::Run;

    use super::*;
    use crate::cli::Arguments;

    #[test]
    fn a_document_under_another_rule_keeps_its_run_and_its_view() {
        let block = Snapshot::of(Pattern::from_picture("oo oo"));
        let mut document = Document::of(block.clone(), Default::default());
        document.run = Some(Run::starting_at(block.clone()));
        document.view = Some(Camera { centre: petri_engine::Point::new(7, 8), fraction: [0.5, 0.5], zoom: 2.0 });
        document.move_on(Snapshot { generation: 9, ..block });
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, document.to_json()).unwrap();

        let options = Arguments::parse_from(["petri", "--rule", "HighLife"]).options;
        let source = source(Some(file.path().as_os_str()), &options).unwrap().unwrap();
        let opened = source.open(&platform::host()).unwrap();
        assert_eq!(opened.file.snapshot.world.to_string(), "B36/S23");
        assert_eq!(opened.view, document.view);
        assert_eq!(opened.run.unwrap().start(), 0);
    }
}
