#![no_main]

use petri::files::Source;
use petri::library::Collection;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::Bytes { name: "input.zip".into(), bytes: bytes.into() };
    for shape in Collection::scan(&source, &|| true).iter().flat_map(|collection| &collection.shapes) {
        assert!(shape.source().open().is_ok());
    }
});
