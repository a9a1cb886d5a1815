//! A document's edits, history and view may contradict each other, which shows only once it is played.
#![no_main]

use petri::files::Source;
use petri::workbench::{Command, Options, Request, Workbench};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::Bytes { name: "input.petri".into(), bytes: bytes.into() };
    if !bytes.starts_with(b"{") || source.open().is_err() {
        return;
    }
    let mut workbench = Workbench::new(0, 1);
    workbench.handle(Request::Configure(Options { memory_megabytes: 16, ..Options::default() }));
    let commands = [Command::Step, Command::StepBack, Command::BackToStart, Command::Step, Command::Undo];
    for request in [Request::Open(source)].into_iter().chain(commands.map(Request::Do)).chain([Request::Flush]) {
        workbench.handle(request);
        workbench.work();
        workbench.handle(Request::FrameSeen);
        workbench.work();
    }
    assert!(workbench.snapshot().fits_grid());
});
