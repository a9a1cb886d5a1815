//! Every reader, and then what the program does with whatever was read.
#![no_main]

use petri_workbench::document::Document;
use petri_engine::{Settings, Universe};
use petri_formats::{Format, Notes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(document) = Document::parse(bytes) else { return };
    let snapshot = &document.file.snapshot;
    assert!(snapshot.fits_grid());
    assert!(snapshot.pattern.highest_state() <= snapshot.world.rule.last_state());
    if snapshot.pattern.leaf_count() < 100 {
        assert_eq!(&Document::from_json(&document.to_json()).unwrap().file.snapshot, snapshot);
        for format in [Format::Rle, Format::Macrocell] {
            if let Ok(text) = petri_formats::write(snapshot, &Notes::default(), format) {
                assert_eq!(&petri_formats::read_text(&text).unwrap().snapshot, snapshot);
            }
        }
        let mut universe =
            Universe::with_settings(snapshot.clone(), Settings { memory_bytes: 4_000_000, ..Settings::default() });
        // A limit is a fair answer.
        _ = universe.advance(3);
        assert!(universe.snapshot().fits_grid());
    }
});
