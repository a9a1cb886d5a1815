//! Whatever Petri writes, it reads.

use petri_engine::*;
use petri_formats::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const FORMATS: [Format; 4] = [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell];

fn glider() -> Pattern {
    Pattern::from_picture(".o. ..o ooo")
}

#[test]
fn a_macrocell_that_golly_cannot_open_has_a_caveat() {
    let under = |rule: &str| Snapshot { world: rule.parse().unwrap(), ..Snapshot::of(glider()) };
    assert_eq!(caveat(&under("B013/S2"), Format::Macrocell), Some(Caveat::FlashingMacrocell));
    assert_eq!(caveat(&under("B013/S2"), Format::Rle), None);
    assert_eq!(caveat(&under("AntiLife"), Format::Macrocell), None);
    assert_eq!(caveat(&under("Life"), Format::Macrocell), None);
}

#[test]
fn cells_alone_keep_their_position_up_to_the_limit() {
    let corners = [Point::diagonal(-COORDINATE_LIMIT), Point::diagonal(COORDINATE_LIMIT)].into_iter().collect();
    for pattern in [Pattern::default(), glider().translated(Point::new(-7, 1 << 70)), corners] {
        assert_eq!(read_cells(&write_cells(&pattern)), Ok(pattern));
    }
    assert_eq!(read_cells("x = 3, y = 3\nbo$2bo$3o!"), Ok(glider()));
    assert_eq!(read_cells("...").unwrap_err().cause, Cause::UnknownFormat);
}

#[test]
fn gzip_may_be_padded_or_in_several_streams() {
    let padded = [gzip(b"bo$2b"), gzip(b"o$3o!"), vec![0; 512]].concat();
    assert_eq!(read(&padded).unwrap().snapshot.pattern, glider());
    let damaged = [gzip(b"bo$2b"), vec![0; 512], gzip(b"o$3o!")].concat();
    assert_eq!(gunzip(&damaged), Err(Cause::DamagedGzip));
}

#[test]
fn the_caller_may_choose_how_much_is_unpacked() {
    let plain = vec![b'o'; 2000];
    let two_streams = gzip(&plain[..1000]).repeat(2);
    for bytes in [gzip(&plain), two_streams, plain.clone()] {
        assert_eq!(gunzip_within(&bytes, 2000).unwrap(), plain);
        assert_eq!(gunzip_within(&bytes, u64::MAX).unwrap(), plain);
        assert_eq!(gunzip_within(&bytes, 1999), Err(Cause::LargerThan { limit: 1999 }));
        assert_eq!(gunzip_within(&bytes, 1000), Err(Cause::LargerThan { limit: 1000 }));
    }
}

/// Text made of whatever means something to one reader or another.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = vec![
        "\0",
        "\x1A",
        "\x1B",
        "\u{85}",
        "\u{2028}",
        "\u{FEFF}",
        "\u{FFFD}",
        "\n",
        "\r",
        "\t",
        " ",
        "#",
        "!",
        "> ",
        "@!",
        "```",
        "[code]",
        "[/code]",
        "[M2]",
        "#P 1 1",
        "#I a",
        "x = 1, y = 1 o!",
        "B36/S23",
        "Rule: ",
        "Seeds",
        "1 2",
    ];
    prop::collection::vec(prop::sample::select(pieces), 0..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1103), failure_persistence: None, cases: 2000, ..Config::default() })]

    #[test]
    fn no_notes_change_what_is_read_back(
        name in awkward_text(),
        author in awkward_text(),
        comments in prop::collection::vec(awkward_text(), 0..4),
        pattern in prop::sample::select(vec![glider(), Pattern::default()]),
    ) {
        let notes = Notes { name, author, comments };
        let snapshot = Snapshot::of(pattern);
        for format in FORMATS {
            let file = read(write(&snapshot, &notes, format)?.as_bytes())?;
            prop_assert_eq!(&file.snapshot, &snapshot);
            prop_assert_eq!(file.format, Some(format));
            prop_assert_eq!(file.remarks, []);
        }
    }
}
