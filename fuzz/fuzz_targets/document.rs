//! A document's edits, history and view may contradict each other, which shows only once it is played.
#![no_main]

use petri_workbench::document::Document;
use petri_workbench::files::Source;
use petri_workbench::headless::{Headless, Machine};
use petri_workbench::protocol::{DishCommand, DishRequest, Options, Request};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if !bytes.starts_with(b"{") || Document::parse(bytes).is_err() {
        return;
    }
    let mut bench = Headless::new(&Machine::default());
    bench.send(Request::Configure(Options { memory_megabytes: 16, ..Options::default() }));
    bench.send(DishRequest::Open(Source::Bytes { name: "input.petri".into(), bytes: bytes.into() }));
    for command in [DishCommand::Step, DishCommand::StepBack, DishCommand::BackToStart, DishCommand::Step, DishCommand::Undo] {
        // Not `send`, since a jump may take for ever.
        bench.post(command).work();
        bench.work();
    }
    bench.post(Request::Flush).work();
    while bench.perform_task() {}
    let now = bench.workbench.snapshot();
    assert!(now.fits_grid());
    assert!(now.pattern.highest_state() <= now.world.rule.last_state());
});
