#![no_main]

use petri_workbench::files::Source;
use petri_workbench::headless::Machine;

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    if let Ok(document) = Source::Reference(format!("#{fragment}")).open(&Machine::default().host()) {
        assert!(document.file.snapshot.fits_grid());
    }
});
