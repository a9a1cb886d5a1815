#![no_main]

use petri_engine::World;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(world) = text.parse::<World>() {
        assert_eq!(world.to_string().parse(), Ok(world));
    }
});
