use petri_engine::*;
use petri_formats::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const GLIDER: &str = ".o. ..o ooo";

#[track_caller]
fn check(text: &str, picture: &str, (x, y): (i128, i128)) -> PatternFile {
    let file = read(text.as_bytes()).unwrap();
    assert_eq!(file.snapshot.pattern, Pattern::from_picture(picture).translated(Point::new(x, y)), "{text}");
    file
}

#[track_caller]
fn check_refused(bytes: impl AsRef<[u8]>, message: &str) {
    let error = read(bytes.as_ref()).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn faults_of_other_programs() {
    check("3o2$3o!", "ooo ... ooo", (0, 0));
    check("x=3, y=1, rule=B3/S23\n3o!", "ooo", (0, 0));
    check("1000o!", &"o".repeat(1000), (0, 0));
    check(&format!("x = 1, y = 1\n{}!", "ob".repeat(50_000)), &"o.".repeat(50_000), (0, 0));
    check("#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n", GLIDER, (0, 0));
    let seeds = check("x = 1, y = 1, rule = B2/S\no!", "o", (0, 0));
    assert_eq!(seeds.snapshot.world.rule, Rule::totalistic(Neighbourhood::Moore, 1 << 2, 0));
    let history = check("x = 3, y = 1, rule = LifeHistory\nABA!", "o.o", (0, 0));
    assert!(history.left_out.unwrap().contains("History"));
    check("!Name: gap\nOO\n\nOO\n", "oo .. oo", (0, 0));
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
        check(text, GLIDER, (0, 0));
    }
    check("xq4_153\n", "ooo ..o .o.", (0, 0));
    check("! dblife\n5k100h@!\n.O\n2.O\n3O", GLIDER, (0, 1));
    check("#Life 1.05\n#P -1 -1\n.*\n..*\n***", GLIDER, (-1, -1));
    check("[M2]\n.*$..*$***$", GLIDER, (-4, -3));
    check("[M2]\n.*$..*$***$\n4 0 0 0 1\n5 2 0 0 0\n6 0 0 0 3", GLIDER, (8, 9));
    check("[M2]\n#R LifeHistory\n1 1 2 3 0", "o. o.", (-1, 0));
    let mcell = check(
        "#MCell 4.20\n#GAME Life\n#RULE 23/\n#RULE 36\n#BOARD 10x10\n#WRAP 1\n#L .A$2\n#L .A$3A",
        GLIDER,
        (-1, -1),
    );
    assert_eq!(mcell.snapshot.world.to_string(), "B36/S23:T10,10");
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let clean = "#CXRLE Pos=-5,7 Gen=12\n#N Glider\n#O Richard K. Guy\n#C Né en 1969\nx = 3, y = 3\nbo$2bo$\n3o!\n";
    let expected = check(clean, GLIDER, (-5, 7));
    assert_eq!((expected.snapshot.generation, expected.notes.name.as_str()), (12, "Glider"));
    let utf16: Vec<u8> = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [clean.replace('\n', "\r\n"), clean.replace('\n', "\r"), format!("\u{FEFF}{clean}")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([gzip(clean.as_bytes()), utf16]) {
        assert_eq!(read(&bytes).unwrap(), expected);
    }
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    check_refused("#C\nx = 9, y = 1, rule = B3/S23:T4,4\n9o!", "line 2: some cells lie outside");
    check_refused("x = 1, y = 1\n\n99999999999999999999999o!", "line 3: a count is too large");
    check_refused("x = 1, y = 1\n9999999999999o!", "line 2: its cells cover more than the limit");
    check_refused("x = 1, y = 1, rule = LifeHistory\nAF!", "line 2: state 6");
    check_refused("x = 1, y = 1\nB!", "no state 2");
    check_refused("x = 1, y = 1, rule = 345/2/4\nA!", "line 1: Generations");
    check_refused("x = 1, y = 1, rule = R10,C0,S122-211,B123-170\no!", "Larger than Life");
    check_refused("x = 1, y = 1, rule = Langtons-Ant\nA!", "rule tables");
    check_refused("#MCell 4\n#GAME Generations\n#L A", "line 2: MCell's “Generations”");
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
    check("x = 2000000000, y = 99999999999999999999999\no!", "o", (0, 0));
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
    assert_eq!(read_text(&write(&far, &Notes::default(), Format::Macrocell).unwrap()).unwrap().snapshot, far);
}

#[test]
fn notes_stay_text() {
    let notes =
        Notes { name: "a\n3o!".into(), author: "b\r#R B1/S".into(), comments: vec!["c\nx = 1, y = 1\x1Ao!".into()] };
    let glider = Snapshot::of(Pattern::from_picture(GLIDER));
    for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
        assert_eq!(read_text(&write(&glider, &notes, format).unwrap()).unwrap().snapshot, glider);
    }
}

fn snapshots() -> impl Strategy<Value = Snapshot> {
    let worlds = prop::sample::select(vec!["B3/S23", "B3/S23", "B2-a/S12", "B2/S34H", "B013/S2", "B36/S23:K300*,301"]);
    (any::<u64>(), -70..0i128, -70..0i128, 0..140i128, 0..140i128, 0.0..1.0f32, worlds, 0..4u128).prop_map(
        |(seed, x, y, width, height, density, world, generation)| Snapshot {
            pattern: Soup { seed, density: density.powi(3), symmetry: Symmetry::C1 }.fill(Rect::new(
                Point::new(x, y),
                width,
                height,
            )),
            world: world.parse().unwrap(),
            generation: generation.pow(60),
        },
    )
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1103), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_writer_round_trips(snapshot in snapshots(), name in "([a-zé#!=]+)?", comments in prop::collection::vec("[a-z#!$é ]*[a-z]|", 0..3)) {
        let notes = Notes { author: name.to_uppercase(), name, comments };
        for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
            let Ok(text) = write(&snapshot, &notes, format) else {
                prop_assert!(snapshot.world != World::default() && matches!(format, Format::Plaintext | Format::Life106));
                continue;
            };
            let expected = match format {
                Format::Plaintext => Snapshot::of(snapshot.pattern.at_origin()),
                Format::Life106 => Snapshot { generation: 0, ..snapshot.clone() },
                _ => snapshot.clone(),
            };
            let file = read(&gzip(text.as_bytes()))?;
            prop_assert_eq!((file.snapshot, &file.notes, file.format), (expected, &notes, Some(format)));
        }
    }

    #[test]
    fn apgcodes_round_trip(snapshot in snapshots()) {
        let code = format!("xs1_{}", apgcode::encode(snapshot.pattern.cells().into_iter()));
        prop_assert_eq!(apgcode::decode(&code), Some(snapshot.pattern.at_origin()));
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_but_never_a_panic(snapshot in snapshots(), damage in prop::collection::vec(any::<(u16, u8)>(), 1..6)) {
        for format in [Format::Rle, Format::Plaintext, Format::Life106, Format::Macrocell] {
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

#[test]
fn very_long_runs_take_little_memory() {
    let pattern = petri_formats::read_text("3b55555555o2bo$o30296395o!").unwrap().snapshot.pattern;
    assert_eq!(pattern.cell_count(), 55_555_556 + 30_296_396);
    let is_live = |(x, y)| pattern.contains(petri_engine::Point::new(x, y));
    assert!([(3, 0), (55_555_557, 0), (55_555_560, 0), (0, 1), (30_296_395, 1)].into_iter().all(is_live));
    assert!(![(2, 0), (55_555_558, 0), (30_296_396, 1), (9, 2)].into_iter().any(is_live));
    assert!(pattern.bytes_beyond(&Default::default()) < 100_000);
}
