#![no_main]

use petri_workbench::document::Document;
use petri_workbench::files::Source;
use petri_workbench::headless::Machine;
use petri_workbench::jobs::scan;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let zip = Source::Bytes { name: "input.zip".into(), bytes: bytes.into() };
    if let Ok(collection) = scan(&zip, &Machine::default().host(), &|| true) {
        for shape in &collection.shapes {
            assert!(Document::parse(&shape.bytes).is_ok());
        }
    }
});
