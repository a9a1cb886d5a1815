//! Patterns as they arrive in mail, forums and chats: wrapped, joined, cut off, or several at once.

mod reading;

use petri_engine::*;
use petri_formats::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use reading::check_refused;

const GENESIS: &str = ".oo oo. .o.";
const RLE: &str = "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!";

#[track_caller]
fn check(text: &str, remarks: &[Remark]) -> PatternFile {
    reading::check(text, GENESIS, remarks)
}

fn macrocell() -> String {
    write_cells(&Pattern::from_picture(GENESIS))
}

#[test]
fn any_format_may_be_quoted_or_marked_as_code() {
    let named = format!("#N Genesis\n{RLE}");
    for pattern in
        [RLE, &named, "b2o$2o$bo!", &macrocell(), "!Name: Genesis\n.OO\nOO\n.O", " **\n**\n *", "011\n110\n010"]
    {
        let quoted = |prefix: &str| format!("{prefix}{}", pattern.replace('\n', &format!("\n{prefix}")));
        check(&quoted("> "), &[]);
        check(&quoted("> > "), &[]);
        check(&format!("[code]{pattern}[/code]"), &[]);
        check(&format!("Look: [CODE]\n{pattern}\n[/CODE] Nice?"), &[]);
        check(&format!("```{pattern}```"), &[]);
        check(&format!("`{pattern}`"), &[]);
        check(&format!("Run\n```sh\ncargo build\n```\non\n```rle\n{pattern}\n```\nThanks."), &[]);
    }
    let reply = check(&format!("Ann wrote:\n> {}\n\nThanks!", RLE.replace('\n', "\n> ")), &[]);
    assert_eq!(reply.notes.comments, ["Ann wrote:", "", "Thanks!"]);
    check(&format!("{RLE}\n```\nooo\n```"), &[]);
    check_refused("Look:\n```\nx = 3, y = 3\nb2o$2z!\n```", "line 4: unexpected “z”");
}

#[test]
fn an_rle_may_be_all_on_one_line() {
    let file = check("#N Genesis #O Ann #C See #5 x = 3, y = 3, rule = B36/S23 b2o$2o$bo! t = 1103", &[]);
    assert_eq!(file.snapshot.world.to_string(), "B36/S23");
    assert_eq!(file.notes.name, "Genesis");
    assert_eq!(file.notes.author, "Ann");
    assert_eq!(file.notes.comments, ["See #5", "t = 1103"]);
    check("Try this: x=3,y=3 b2o$2o$bo!", &[]);

    let took_life = [Remark::RuleRanIntoCells(World::default())];
    check("#N Genesisx = 3, y = 3, rule = B3/S23b2o$2o$bo!", &took_life);
    let block = read_text("x = 2, y = 2, rule = B3/S232o$2o!").unwrap();
    assert_eq!(block.snapshot, Snapshot::of(Pattern::from_picture("oo oo")));
    check_refused("x = 2, y = 22o$2o!", "line 1: the header runs into the cells");
    check_refused("x = 2, y = 2, rule = B25/S42o$2o!", "line 1: the header runs into the cells");
}

#[test]
fn text_may_stand_above_any_pattern() {
    assert_eq!(check(&format!("#N Genesis\n#C Small\n{}", macrocell()), &[]).notes.name, "Genesis");
    check(&format!("Here it is:\n\n{}", macrocell()), &[]);
    check("Genesis particle\nb2o$2o$bo!", &[]);
}

#[test]
fn an_rle_that_is_cut_off_says_so() {
    check("x = 9, y = 40\nb2o$2o$bo", &[Remark::CutOff { rows: 3, stated_rows: 40 }]);
    check("x = 3, y = 3\nb2o$2o$bo", &[]);
    check("x = 9, y = 40\nb2o$2o$bo!", &[]);
    check("x = 3, y = 4\nb2o$2o$bo$", &[Remark::CutOff { rows: 3, stated_rows: 4 }]);
    check("x = 3, y = 3\nb2o$2o$bo2", &[Remark::CutOff { rows: 2, stated_rows: 3 }]);
    check("x = 9, y = 3\nb2o$2o$bo", &[Remark::CutOff { rows: 2, stated_rows: 3 }]);
    assert_eq!(read_text("x = 3, y = 1").unwrap().remarks, [Remark::CutOff { rows: 0, stated_rows: 1 }]);
}

#[test]
fn further_patterns_are_an_omission() {
    assert!(Remark::MorePatterns.is_omission());
    for text in [
        format!("{RLE}\n\n#N Blinker\nx = 3, y = 1\n3o!"),
        format!("{RLE} x = 3, y = 1 3o!"),
        format!("{RLE}\n2o$2o!"),
        format!("> x = 3, y = 1\n> 3o!\nMine:\n{RLE}"),
        "```\n.OO\nOO\n.O\n```\nor\n```\nOOO\n```".into(),
        macrocell() + "[M2]\n***$",
    ] {
        check(&text, &[Remark::MorePatterns]);
    }
}

#[test]
fn includes_are_never_dropped_in_silence() {
    check("#P 0 0\n.**\n**\n.*\n#I glider.l 10 -10", &[Remark::IncludesSkipped]);
    check("#I found this\n#P 0 0\n.**\n**\n.*", &[]);
    check_refused("#C Two gliders\n#I glider 0 0\n#I glider 9 9", "line 2: a pattern put together with Xlife's #I");
    check_refused("#B bar\n#P\n***\n#E\n#I :bar 5 5 1", "line 5: a pattern put together");
}

#[test]
fn paragraphs_stay_apart() {
    for text in [
        format!("\nOne\n\n\nTwo\n\n{RLE}\n\n"),
        format!("#C One\n\n#C Two\n{RLE}"),
        format!("#C One\n#C\n\n#C Two\n{RLE}"),
        format!("{RLE}\nOne\n\nTwo\n"),
        format!("#C One\n\n#C Two\n{}", macrocell()),
        "#Life 1.05\n#D One\n\n#D Two\n#P\n.**\n**\n.*".into(),
        ".OO\nOO\n.O\n!One\n\n!Two".into(),
    ] {
        assert_eq!(check(&text, &[]).notes.comments, ["One", "", "Two"], "{text}");
    }
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n", "\r", " ", "\t", ",", ";", "|", "\"", "'", "0", "1", "10", "2", "-", ".", "O", "o", "b", "x", "y", "#",
    "*", "$", "!", "=", ":", "[", "]", "(", ")", "{", "}", "> ", "`", "```", "[code]", "[/code]", "é", "…", "\u{A0}", "█",
    "1.0", "1,0", "true", "title", "1 1\n", "x = 3, y = 3", ", rule = ", "B3/S23", ":T4,4", "rule", "[M2]", "4 0 0 0 1",
    "#P", "#I ", "#R ", "#C ", "#Life", "#MCell", "#L ", "#CXRLE Pos=", "@!", "99999999999999999999999999999999999999",
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1103), failure_persistence: None, cases: 30_000, ..Config::default() })]

    #[test]
    fn any_text_is_read_or_refused_at_one_of_its_lines(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..16)) {
        let text = pieces.concat();
        match read_text(&text) {
            Ok(file) => {
                prop_assert!(file.snapshot.fits_grid());
                prop_assert!(file.remarks.iter().all(|remark| remark.to_string().ends_with('.')));
            }
            Err(error) => {
                let line_count = text.matches(['\n', '\r']).count() + 1;
                prop_assert!(error.line.is_none_or(|line| (1..=line_count).contains(&line)), "{}", error);
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1103), failure_persistence: None, cases: 300, max_shrink_iters: 0, ..Config::default() })]

    /// A reader that went back over the text for each piece would take minutes.
    #[test]
    fn a_long_text_takes_time_in_proportion(
        start in prop::collection::vec(prop::sample::select(PIECES), 0..3),
        repeated in prop::collection::vec(prop::sample::select(PIECES), 1..4),
        end in prop::sample::select(PIECES),
    ) {
        let repeated = repeated.concat();
        let text = start.concat() + &repeated.repeat(200_000 / repeated.len()) + end;
        let started = std::time::Instant::now();
        _ = read_text(&text);
        prop_assert!(started.elapsed().as_secs() < 5);
    }
}
