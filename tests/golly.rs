//! Compares Petri with Golly's `bgolly`, which must be installed: `cargo test --test golly -- --ignored`.

use std::process::Command;

use petri_engine::*;
use petri_formats::{Format, Notes};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// What Golly makes of a file after some generations.
fn golly(text: &str, extension: &str, generations: Generation) -> Snapshot {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join(format!("in.{extension}"));
    let output = folder.path().join("out.rle");
    std::fs::write(&input, text).unwrap();
    let algorithm = if extension == "mc" { "HashLife" } else { "QuickLife" };
    let mut command = Command::new("bgolly");
    let ran = command
        .args(["-a", algorithm, "-m", &generations.to_string(), "-i", "1", "-o"])
        .args([&output, &input])
        .output()
        .unwrap();
    let written = std::fs::read(output).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&ran.stderr)));
    petri_formats::read(&written).unwrap().snapshot
}

fn rules() -> impl Strategy<Value = String> {
    prop_oneof![
        "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        "B0?1?2?3?4?5?6?/S0?1?2?3?4?5?6?H",
        "B0?1?2?3?4?/S0?1?2?3?4?V",
        "B0?(1[ce])?2-?[acei][kn]3-?[aceij][knqry]4[aceijk][nqrtwyz](5[aceijknqry])?/S1[ce]2-?[aceikn]3[aceijknqry]4-?[aceijknqrtwyz]5-[aceijknqry]6[aceikn]7[ce]8?",
        "MAP[A-Za-f][A-Za-z0-9+/]{84}A",
        "MAP[A-Za-f][A-Za-z0-9+/]{20}A",
        "MAP[A-Za-f][A-Za-z0-9+/]{4}A",
    ]
}

fn grids() -> impl Strategy<Value = String> {
    (4..70u32, 4..70u32, -3..4i32).prop_flat_map(|(width, height, shift)| {
        prop::sample::select(vec![
            format!(":T{width},{height}"),
            format!(":P{width},{height}"),
            format!(":T0,{height}"),
            format!(":P{width},0"),
            format!(":C{width},{height}"),
            format!(":S{width}"),
            format!(":T{width}{shift:+},{height}"),
            format!(":T{width},{height}{shift:+}"),
            format!(":K{width}*,{height}"),
            format!(":K{width},{height}*"),
            format!(":K{width}*+1,{height}"),
            format!(":K{width},{height}*+1"),
            String::new(),
        ])
    })
}

fn config() -> Config {
    Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(1103),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

fn soup(seed: u64, world: World) -> Snapshot {
    Snapshot {
        pattern: Soup::new(seed).fill(Rect::new(Point::diagonal(-36), 71, 72)).clipped(world.grid.rect()),
        world,
        generation: 0,
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    #[ignore = "needs bgolly"]
    fn random_rules_on_random_grids_match_cell_for_cell(
        rule in rules(),
        grid in grids(),
        seed: u64,
        generations in 1..30u128,
    ) {
        let spelling = format!("{rule}{grid}");
        let start = soup(seed, spelling.parse()?);
        // Golly is given the rule as it was spelt, so that Petri's reading of it is tested too.
        let text = petri_formats::write(&start, &Notes::default(), Format::Rle)?;
        let text = text.replace(&start.world.to_string(), &spelling);
        let mut universe = Universe::new(start);
        universe.advance(generations)?;
        prop_assert_eq!(universe.pattern().at_origin(), golly(&text, "rle", generations).pattern.at_origin());
    }

    #[test]
    #[ignore = "needs bgolly"]
    fn golly_reads_what_petri_writes(
        seed: u64,
        (world, extension) in prop::sample::select(vec![
            ("Life", "cells"),
            ("HighLife", "lif"),
            ("tlife:K40*,30", "rle"),
            ("B2/S34H:P50,41", "mc"),
        ]),
    ) {
        let start = soup(seed, world.parse()?);
        let notes = Notes { name: "A soup".into(), author: "Petri".into(), comments: vec!["x = 1, y = 1".into()] };
        let text = petri_formats::write(&start, &notes, Format::from_extension(extension).unwrap())?;
        let read = golly(&text, extension, 3);
        let mut universe = Universe::new(start);
        // On a bounded grid the cells come out the same only if they went in at the same place.
        universe.advance(3)?;
        prop_assert_eq!(universe.pattern().at_origin(), read.pattern.at_origin());
        prop_assert_eq!(universe.world(), read.world);
    }
}
