#![no_main]

use petri_workbench::document::Document;
use petri_workbench::library::Collection;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut collection = Collection::new("input");
    if collection.add_zip(bytes, &|| true).is_ok() {
        for shape in &collection.shapes {
            assert!(Document::parse(&shape.bytes).is_ok());
        }
    }
});
