#![no_main]

use petri::files::Source;

libfuzzer_sys::fuzz_target!(|fragment: &str| {
    if let Ok(document) = Source::Reference(format!("#{fragment}")).open() {
        assert!(document.file.snapshot.fits_grid());
    }
});
