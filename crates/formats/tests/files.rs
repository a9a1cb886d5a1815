use petri_engine::*;
use petri_formats::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const GLIDER: &str = ".o. ..o ooo";
const FORMATS: [Format; 4] = [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell];

#[track_caller]
fn check_at(text: &str, picture: &str, top_left: Point) -> PatternFile {
    let file = read(text.as_bytes()).unwrap();
    assert_eq!(file.snapshot.pattern, Pattern::from_picture(picture).translated(top_left), "{text}");
    file
}

#[track_caller]
fn check(text: &str, picture: &str) -> PatternFile {
    check_at(text, picture, Point::ZERO)
}

#[track_caller]
fn check_refused(bytes: impl AsRef<[u8]>, message: &str) {
    let error = read(bytes.as_ref()).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn faults_of_other_programs() {
    check("3o2$3o!", "ooo ... ooo");
    check("x=3, y=1, rule=B3/S23\n3o!", "ooo");
    check("1000o!", &"o".repeat(1000));
    check(&format!("x = 1, y = 1\n{}!", "ob".repeat(50_000)), &"o.".repeat(50_000));
    check("#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", GLIDER);
    let seeds = check("x = 1, y = 1, rule = B2/S\no!", "o");
    assert_eq!(seeds.snapshot.world.rule, Rule::totalistic(Neighbourhood::Moore, 1 << 2, 0));
    check("!Name: gap\nOO\n\nOO\n", "oo .. oo");
}

#[test]
fn every_format_is_known_by_its_content() {
    for text in [
        "bo$2bo$3o",
        "x = 0, y = 0\nb\no$2\nbo$\n#C between\n3 o!\nx = 1, y = 1\no!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "X = 3, Y = 3, Rule = b3 / s23, skip = 1\nbo$2bo$3o!",
        "Code: Select all\n\nx = 3, y = 3, rule = Life\n\u{a0}bo$2bo$3o!",
        "#r 23/3\nx = 3, y = 3\nbx$2by$3o!",
        "!Name: Glider\n.O.\n..O\nOOO",
        " *\n  *\n***",
        ".#.\n..#\n###",
        "#C first\n#P 0 0\n.*\n\n..*\n#P 0 2\n***\n\x1A junk",
        "#A\n  1   0\n2 1\n0 2\n1 2\n2 2",
        "! counts\n.O\n2.O\n3O",
    ] {
        check(text, GLIDER);
    }
    check("xq4_153\n", "ooo ..o .o.");
    check_at("! dblife\n5k100h@!\n.O\n2.O\n3O", GLIDER, Point::new(0, 1));
    check_at("#Life 1.05\n#P -1 -1\n.*\n..*\n***", GLIDER, Point::new(-1, -1));
    check_at("[M2]\n.*$..*$***$", GLIDER, Point::new(-4, -3));
    check_at("[M2]\n.*$..*$***$\n4 0 0 0 1\n5 2 0 0 0\n6 0 0 0 3", GLIDER, Point::new(8, 9));
    check_at("[M2]\n#R LifeHistory\n1 1 0 1 0", "o. o.", Point::new(-1, 0));
    let mcell = check_at(
        "#MCell 4.20\n#GAME Life\n#RULE 23/\n#RULE 36\n#BOARD 10x10\n#WRAP 1\n#L .A$2\n#L .A$3A",
        GLIDER,
        Point::new(-1, -1),
    );
    assert_eq!(mcell.snapshot.world.to_string(), "B36/S23:T10,10");
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let clean = "#CXRLE Pos=-5,7 Gen=12\n#N Glider\n#O Richard K. Guy\n#C Né en 1969\nx = 3, y = 3\nbo$2bo$\n3o!\n";
    let expected = check_at(clean, GLIDER, Point::new(-5, 7));
    assert_eq!(expected.snapshot.generation, 12);
    assert_eq!(expected.notes.name, "Glider");
    let utf16: Vec<u8> = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{clean}").into_bytes(),
        gzip(clean.as_bytes()),
        utf16,
    ];
    for bytes in variants {
        assert_eq!(read(&bytes).unwrap(), expected);
    }
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    check_refused("#C\nx = 9, y = 1, rule = B3/S23:T4,4\n9o!", "line 2: some cells lie outside");
    check_refused("x = 1, y = 1\n\n99999999999999999999999o!", "line 3: a count is too large");
    check_refused("x = 1, y = 1\n9999999999999o!", "line 2: its cells cover more than the limit");
    check_refused("x = 1, y = 1\nB!", "no state 2");
    check_refused("x = 1, y = 1, rule = R10,C0,S122-211,B123-170,NG\no!", "Gaussian");
    check_refused("x = 1, y = 1, rule = Codd\nA!", "Codd.rule was not found");
    check_refused("#MCell 4\n#GAME Margolus\n#L A", "line 2: MCell's “Margolus”");
    check_refused("[M2]\n*$\n4 1 2 0 0", "line 3: it refers to node 2");
    check_refused("[M2]\n*$\n9 1 0 0 0", "cannot be a quarter");
    check_refused("[M2]\n4000 0 0 0 0", "depth");
    check_refused("#Life 1.06\n1 2\n3\n", "line 3: a cell is two whole numbers");
    check_refused(format!("#Life 1.06\n1 {}", "9".repeat(50)), "line 2: a position");
    check_refused(&gzip(b"x = 3, y = 1\n3o!")[..20], "cut off");
    check_refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a pattern");
    check_refused("Dear Sir,\nthis is a letter.", "not a pattern");
    check_refused(" \n", "empty");
}

#[test]
fn a_header_allocates_nothing() {
    check("x = 2000000000, y = 99999999999999999999999\no!", "o");
}

#[test]
fn a_format_that_cannot_hold_a_pattern_names_one_that_can() {
    let refusal = |snapshot: &Snapshot, format| write(snapshot, &Notes::default(), format).unwrap_err().to_string();
    let highlife = Snapshot { world: "HighLife".parse().unwrap(), ..Snapshot::default() };
    assert_eq!(
        refusal(&highlife, Format::Plaintext),
        "plaintext (.cells) cannot hold a rule other than Conway's; use RLE (.rle)"
    );
    let far = Snapshot::of(Pattern::from_picture(GLIDER).translated(Point::diagonal(1 << 60)));
    assert!(refusal(&far, Format::Rle).ends_with("use macrocell (.mc)"));
    let macrocell = write(&far, &Notes::default(), Format::Macrocell).unwrap();
    assert_eq!(read_text(&macrocell).unwrap().snapshot, far);
}

#[test]
fn notes_stay_text() {
    let notes =
        Notes { name: "a\n3o!".into(), author: "b\r#R B1/S".into(), comments: vec!["c\nx = 1, y = 1\x1Ao!".into()] };
    let glider = Snapshot::of(Pattern::from_picture(GLIDER));
    for format in FORMATS {
        let text = write(&glider, &notes, format).unwrap();
        assert_eq!(read_text(&text).unwrap().snapshot, glider);
    }
}

#[test]
fn very_long_runs_take_little_memory() {
    let pattern = read_text("3b55555555o2bo$o30296395o!").unwrap().snapshot.pattern;
    assert_eq!(pattern.cell_count(), 55_555_556 + 30_296_396);
    for (x, y) in [(3, 0), (55_555_557, 0), (55_555_560, 0), (0, 1), (30_296_395, 1)] {
        assert!(pattern.contains(Point::new(x, y)), "{x},{y} is live");
    }
    for (x, y) in [(2, 0), (55_555_558, 0), (30_296_396, 1), (9, 2)] {
        assert!(!pattern.contains(Point::new(x, y)), "{x},{y} is dead");
    }
    assert!(pattern.bytes_beyond(&Pattern::default()) < 100_000);
}

prop_compose! {
    fn areas()(x in -70..0i128, y in -70..0i128, width in 0..140i128, height in 0..140i128) -> Rect {
        Rect::new(Point::new(x, y), width, height)
    }
}

prop_compose! {
    fn snapshots()(
        seed in any::<u64>(),
        area in areas(),
        density in 0.0..1.0f32,
        world in prop::sample::select(vec!["B3/S23", "B3/S23", "B2-a/S12", "B2/S34H", "B013/S2", "B36/S23:K300*,301"]),
        generation in 0..4u128,
    ) -> Snapshot {
        let soup = Soup { seed, density: density.powi(3), symmetry: Symmetry::C1 };
        Snapshot { pattern: soup.fill(area), world: world.parse().unwrap(), generation: generation.pow(60) }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1103), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_writer_round_trips(
        snapshot in snapshots(),
        name in "([a-zé#!=]+)?",
        comments in prop::collection::vec("[a-z#!$é ]*[a-z]|", 0..3),
    ) {
        let notes = Notes { author: name.to_uppercase(), name, comments };
        for format in FORMATS {
            let Ok(text) = write(&snapshot, &notes, format) else {
                prop_assert_ne!(snapshot.world, World::default());
                prop_assert!(matches!(format, Format::Plaintext | Format::Life106));
                continue;
            };
            let expected = match format {
                Format::Plaintext => Snapshot::of(snapshot.pattern.at_origin()),
                Format::Life106 => Snapshot { generation: 0, ..snapshot.clone() },
                _ => snapshot.clone(),
            };
            let file = read(&gzip(text.as_bytes()))?;
            prop_assert_eq!(file.snapshot, expected);
            prop_assert_eq!(&file.notes, &notes);
            prop_assert_eq!(file.format, Some(format));
        }
    }

    #[test]
    fn apgcodes_round_trip(snapshot in snapshots()) {
        let code = format!("xs1_{}", apgcode::encode(snapshot.pattern.cells().into_iter()));
        prop_assert_eq!(apgcode::decode(&code), Some(snapshot.pattern.at_origin()));
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_but_never_a_panic(
        snapshot in snapshots(),
        damage in prop::collection::vec(any::<(u16, u8)>(), 1..6),
    ) {
        for format in FORMATS {
            let mut bytes = write(&snapshot, &Notes::default(), format).unwrap_or("xq4_153".into()).into_bytes();
            for &(at, byte) in &damage {
                let at = usize::from(at) % bytes.len().min(200);
                bytes[at] = byte;
            }
            match read(&bytes) {
                Ok(file) => prop_assert!(file.snapshot.fits_grid()),
                Err(error) => prop_assert!(!error.to_string().is_empty()),
            }
        }
    }
}
