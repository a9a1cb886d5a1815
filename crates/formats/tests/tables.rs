//! Grids and lists of cells, as people keep them in text files, spreadsheets and programs.

mod reading;

use petri_engine::*;
use petri_formats::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use reading::{check, check_refused};

const GENESIS: &str = ".oo oo. .o.";
const GLIDER: &str = ".o. ..o ooo";

fn captions(first: &str, count: usize) -> Remark {
    Remark::Captions { first: first.into(), count }
}

#[test]
fn any_separator_and_marks_give_the_same_cells() {
    for text in [
        "011\n110\n010",
        "0 1 1 \n1 1 0\n0 1 0\n\n",
        "  0   1   1\n  1   1   0\n  0   1   0",
        "0, 1, 1\n1, 1, 0\n0, 1, 0",
        "0;1;1\r\r\n1;1;0\r\r\n0;1;0\r\r\n",
        "0\t1\t1\n1\t1\t0\n0\t1\t0",
        "0.0e+00 1.0e+00 1.0e+00\n1.0e+00 1.0e+00 0.0e+00\n0.0e+00 1.0e+00 0.0e+00",
        "0,00;1,00;1,00\n1,00;1,00;0,00\n0,00;1,00;0,00",
        "FALSE,TRUE,TRUE\nTRUE,TRUE,FALSE\nFALSE,TRUE,FALSE",
        "\"0\",\"1\",\"1\"\n\"1\",\"1\",\"0\"\n\"0\",\"1\",\"0\"",
        ".,#,#\n#,#,.\n.,#,.",
        "- X X\nX X -\n- X -",
        ". # #\n# # .\n. # .",
        ",x,x\nx,x,\n,x,",
        ",1,1\n1,1,\n,1,",
        " ,X,x\nx,X, \n ,x, ",
        "\tx\tx\nx\tx\t\n\tx\t",
        "_00\n00_\n_0_",
        ".++\n++.\n.+.",
        " **\n**\n *",
        ",**\n**\n,*",
        "\".OO\",\n\"OO.\",\n\".O.\"",
        "!Name: Genesis\n0,1,1\n1,1,0\n0,1,0",
        "0E+00,1E+00,1E+00\n1E+00,1E+00,0E+00\n0E+00,1E+00,0E+00",
        "#\n# Genesis\n#####\n011\n110\n010",
        "# 3 by 3\n011\n110\n010",
    ] {
        check(text, GENESIS, &[]);
    }
    check("# Block\n##\n##", "oo oo", &[]);
    check("# Blinker\n###\n...", "ooo", &[]);
    check("11\n11", "oo oo", &[]);
    check("x\t\tx\n\t\t\nx\t\tx", "o.o ... o.o", &[]);
}

#[test]
fn brackets_hold_rows_or_cells() {
    for text in [
        "[[0,1,1],[1,1,0],[0,1,0]]",
        "[\n  [\n    0,\n    1,\n    1\n  ],\n  [1, 1, 0],\n  [0, 1, 0]\n]\n",
        "[[0. 1. 1.]\n [1. 1. 0.]\n [0. 1. 0.]]",
        "[[false,true,true],[true,true,false],[false,true,false]]",
        "[['.', '#', '#'], ['#', '#', '.'], ['.', '#', '.']]",
        "{{0,1,1},{1,1,0},{0,1,0}};",
        "[0 1 1; 1 1 0; 0 1 0]",
        "[\".OO\", \"OO.\", \".O.\"]",
        "[[1,0],[2,0],[0,1],[1,1],[1,2]]",
        "(1, 0)\n(2, 0)\n(0, 1)\n(1, 1)\n(1, 2)",
        "(1, 0) (2, 0)\n(0, 1) (1, 1)\n(1, 2)",
        "{(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}",
        r#"[{"x":1,"y":0},{"x":2,"y":0},{"y":1,"x":0},{"x":1,"y":1},{"x":1,"y":2}]"#,
    ] {
        assert_eq!(check(text, GENESIS, &[]).format, None);
    }
    check(r#"{"cells": [[1,0],[2,0],[0,1],[1,1],[1,2]]}"#, GENESIS, &[captions("\"cells\":", 1)]);
    check("Genesis (small)\n.OO\nOO.\n.O.", GENESIS, &[captions("Genesis (small)", 1)]);
    check_refused("[[0,1,1],[1,1,0],", "never closed");
    check_refused("[[0,1,1],\n\n[1,7,0]]", "line 3: unexpected “7”");
    check_refused(r#"{"width": 2, "cells": [1,1,1,1]}"#, "not a Petri document, nor");
    check_refused(r#"{"name": "settings", "dark": true}"#, "not a Petri document, nor");
    check_refused("[x][ ][x]\n[x][x][x]", "not a");
}

#[test]
fn coordinates_may_be_spelled_in_many_ways() {
    for text in [
        "1,0\n2,0\n0,1\n1,1\n1,2",
        "1;0\n2;0\n;\n0;1\n1;1\n1;2",
        "1.0e+00 0.0e+00\n2.0e+00 0.0e+00\n0.0e+00 1.0e+00\n1.0e+00 1.0e+00\n1.0e+00 2.0e+00",
        "1 2\n1 1\n1 1\n0 1\n2 0\n1 0",
        "2 0 # first\n1 0\n0 1\n1 1\n1 2 // last",
    ] {
        check(text, GENESIS, &[]);
    }
    check("row,col\n0,1\n0,2\n1,0\n1,1\n2,1", GENESIS, &[captions("row,col", 1)]);
    check_refused("1 0\n2 0\n3\n", "line 3: a cell is two whole numbers");
    check_refused("1 0\n2 0\n0.5 1\n4 4", "line 3: a cell is two whole numbers");
    check_refused("1 0\n2 0\nSecond pattern\n4 4", "line 3: a cell is two whole numbers");
}

#[test]
fn captions_are_not_cells() {
    let block = check("2 2\n**\n**", "oo oo", &[captions("2 2", 1)]);
    assert_eq!(block.notes.comments, ["2 2"]);
    assert_eq!(block.format, None);
    check("2 2\n##\n##", "oo oo", &[captions("2 2", 1)]);
    check("2 2\n1 1\n1 1", "oo oo", &[captions("2 2", 1)]);
    for caption in ["Genesis particle", "5", "3x3", "10 10", "3, 3, 100", "// start here"] {
        for table in [".OO\nOO.\n.O.", "0 1 1\n1 1 0\n0 1 0", "011\n110\n010", "1 0\n2 0\n0 1\n1 1\n1 2"] {
            check(&format!("{caption}\n{table}"), GENESIS, &[captions(caption, 1)]);
        }
    }
    check("Genesis\n3\n3\n\n011\n110\n010\nEnd of file", GENESIS, &[captions("Genesis", 4)]);
    check("Genesis,,\nA,B,C\n0,1,1\n1,1,0\n0,1,0", GENESIS, &[captions("Genesis", 2)]);
    check("0,1,2\n0,1,1\n1,1,0\n0,1,0", GENESIS, &[captions("0,1,2", 1)]);
    check("x,y\n0,0\n1,0\n0,1\n1,1", "oo oo", &[captions("x,y", 1)]);
    check("3 3\n1 0\n2 0\n0 1\n1 1\n1 2", GENESIS, &[captions("3 3", 1)]);
    check("10\n0110000000\n1100000000\n0100000000", GENESIS, &[captions("10", 1)]);
    check("10\n10\n.OO\nOO.\n.O.", GENESIS, &[captions("10", 2)]);
    check("#Life 1.06\n3 3\n0 0\n1 1\n2 2", "o .o ..o ...o", &[]);
}

#[test]
fn a_choice_between_two_readings_is_told() {
    check("OXX\nXXO\nOXO", GENESIS, &[Remark::LiveMarks(vec!['X'])]);
    check("0##\n##0\n0#0", GENESIS, &[Remark::LiveMarks(vec!['#'])]);
    check(".AA\nAA.\n.A.", GENESIS, &[Remark::LiveMarks(vec!['A'])]);
    check(".OO\nXO.\n.O.", GENESIS, &[Remark::LiveMarks(vec!['O', 'X'])]);
    check("* * *", "o.o.o", &[Remark::SpacesAreDead]);
    check("0 1 1\n1 1\n0 1", GENESIS, &[Remark::UnevenRows]);
    check("011\n\n110\n\n010", GENESIS, &[Remark::EmptyLinesSkipped]);
    check("0 0\n1 0\n1 1", "oo .o", &[Remark::PairsAreCoordinates]);
    check("0 1\n1 0\n1 1\n0 0\n0 0", "oo oo", &[Remark::PairsAreCoordinates]);
    check("1 1\n1 1", "oo oo", &[Remark::PairsAreRows]);
    check("00\n00", "", &[Remark::ZerosAreDead]);
    check("⬜⬛⬛\n⬛⬛⬜\n⬜⬛⬜", GENESIS, &[Remark::LiveMarks(vec!['⬛'])]);
    check("!x\n.O\n..O\nOOO\nO,O", ".o. ..o ooo o.o", &[Remark::CommasAreDead]);
    let sentence = Remark::LiveMarks(vec!['X']).to_string();
    assert_eq!(sentence, "The cells marked “X” were taken to be live, and the rest dead.");
}

#[test]
fn a_faulty_grid_is_refused_with_its_cause() {
    check_refused("*##\n##*", "line 1: it is not clear which of “*” and “#” is live");
    check_refused(".OO\nO0.", "line 2: it is not clear");
    check_refused(".QO\nOO.\n.O.", "line 1: unexpected “Q”");
    check_refused("0 0 2 0\n0 1 1 0\n0 1 1 0", "line 1: unexpected “2”");
    check_refused("0,1,1\n1,10\n0,1,0", "line 2: between commas, each field must be one cell");
    check_refused("011\n110\n0,1", "line 3: between commas");
    check_refused("NaN,1,1\n1,1,0\n0,1,0", "line 1: between commas");
    check_refused("0 1 1\n1 1 0\n0 n/a 0", "line 3: unexpected “n”");
    check_refused("x,y\nNaN,0\n2,0\n3,0", "line 2: a cell is two whole numbers");
    check_refused("011\n110\nGeneration 2\n111\n100", "line 3: this line is not a row");
    check_refused("bob\nbbo\nooo", "line 1: unexpected “b”");
    check_refused("Notes\n-----\nBuy milk.", "not a pattern");
}

#[test]
fn a_comment_may_give_the_rule() {
    let highlife: World = "B36/S23".parse().unwrap();
    for comment in ["!b36/s23", "!Name: Genesis\n! Rule: HighLife", "#R 23/36", "rule = B36/S23"] {
        let file = check(&format!("{comment}\n.OO\nOO.\n.O."), GENESIS, &[Remark::RuleFromComment(highlife)]);
        assert_eq!(file.snapshot.world, highlife);
        assert!(file.names_rule);
    }
    assert!(!check("! Works in B36/S23 too\n.OO\nOO.\n.O.", GENESIS, &[]).names_rule);
    check("!B02/S/3\n.OO\nOO.\n.O.", GENESIS, &[Remark::StatedRuleIgnored]);
    let on_torus = read_text("!B3/S23:T3,3\n.OO\nOO.\n.O.").unwrap().snapshot;
    assert_eq!(on_torus.pattern, Pattern::from_picture(GENESIS).translated(Point::diagonal(-1)));
}

#[test]
fn one_pair_of_brackets_may_hold_all_the_lines() {
    for text in [
        "[0 1 0\n0 0 1\n1 1 1]",
        "[0 1 0;\n 0 0 1;\n 1 1 1];",
        "[[0 1 0\n0 0 1\n1 1 1]]",
        "{\n0,1,0,\n0,0,1,\n1,1,1\n}",
        "[\n  .O.\n  ..O\n  OOO\n]",
        "[\n *\n  *\n***\n]",
    ] {
        check(text, GLIDER, &[]);
        check(&format!("A = {text}"), GLIDER, &[captions("A =", 1)]);
    }
    check("[[0 1\n  0]\n [0 0\n  1]\n [1 1\n  1]]", GLIDER, &[]);
    check_refused("[0 1 0\n0 7 1\n1 1 1]", "line 2: unexpected “7”");
}

#[test]
fn an_array_may_be_declared_and_commented() {
    for name in ["int g[3][3] =", "int[][] g =", "int[][] g = new int[][]"] {
        check(&format!("{name} {{{{0,1,0}},{{0,0,1}},{{1,1,1}}}};"), GLIDER, &[captions(name, 1)]);
    }
    let noted = check("g = [[0,1,0],[0,0,1],[1,1,1]]  # glider", GLIDER, &[captions("g =", 1)]);
    assert!(noted.notes.comments.contains(&"glider".into()));
    check("{{0,1,0}, // top (first)\n {0,0,1},\n {1,1,1}} // end", GLIDER, &[]);
    check(r#"[{"row":0,"col":1},{"row":0,"col":2},{"col":0,"row":1}]"#, ".oo o..", &[]);
    for text in [r#"{"rule":"B36/S23","cells":[[1,0],[2,1]]}"#, r#"{"rows":[[0,1,0],[0,0,1]], "rule": "HighLife"}"#] {
        assert_eq!(read_text(text).unwrap().snapshot.world.to_string(), "B36/S23");
    }
}

#[test]
fn a_first_pair_that_could_be_a_size_is_told() {
    let as_cell = [Remark::FirstPairIsCell];
    check("2 2\n1 2\n0 2\n2 1\n1 0", GLIDER, &as_cell);
    check("3 3\n2 2\n1 1\n0 0", "o .o ..o ...o", &as_cell);
    check("3 3\n2 2\n2 1\n1 2", ". ..o .oo ...o", &as_cell);
    check("2 2\n0 1\n1 0", ".o o. ..o", &as_cell);
    check("3 3\n1 0\n2 1\n0 2\n1 2\n2 2", GLIDER, &[captions("3 3", 1)]);
    check("3 3\n2 1\n3 1\n1 2\n2 2\n2 3", ". ..oo .oo ..o", &[captions("3 3", 1)]);
    check("5 5\n2 3\n3 3\n4 3\n5 3", ". . . ..oooo", &[captions("5 5", 1)]);
}

#[test]
fn headings_may_be_short_or_decorated() {
    for heading in ["# Title\n#========", "# size\n# 10", "# Title\n# ******", "# Title\n#--------"] {
        check(&format!("{heading}\n.O.\n..O\nOOO"), GLIDER, &[]);
        check(&format!("{heading}\n.*.\n..*\n***"), GLIDER, &[]);
    }
    check("# glider\n#\n.#.\n..#\n###", GLIDER, &[captions("#", 1)]);
    check("#########\n# Title #\n#########\n.#.\n..#\n###", GLIDER, &[captions("#########", 2)]);
    for rows in [".O.\n..O\nOOO", "010\n001\n111", ".*.\n..*\n***", ".*\n..*\n***"] {
        for title in ["Box", "R"] {
            check(&format!("{title}\n{rows}"), GLIDER, &[captions(title, 1)]);
        }
        for line in ["======", "------", "******"] {
            check(&format!("Glider\n{line}\n{rows}"), GLIDER, &[captions("Glider", 2)]);
            check(&format!("{line}\nGlider\n{line}\n{rows}"), GLIDER, &[captions(line, 3)]);
        }
    }
    check("11\n.O.\n..O\nOOO", GLIDER, &[captions("11", 1)]);
    check("Box\nOO\nOO", "oo oo", &[captions("Box", 1)]);
    check("Fly\n***\n*..\n.*.", "ooo o.. .o.", &[captions("Fly", 1)]);
    check("# Glider\n###\n#\n.#", "ooo o.. .o.", &[]);
    check("# Glider\n###\n#..\n.#.", "ooo o.. .o.", &[]);
}

#[test]
fn a_row_may_have_a_note_beside_it() {
    for text in [
        ".O.  glider\n..O\nOOO",
        ".O glider\n..O\nOOO",
        "!Name: g\n.O.\n..O\nOOO ! row 3",
        ".O. # one\n..O // two\nOOO ! three",
        "0 1 0\n0 0 1  <- here\n1 1 1",
        ".#.\n..#\n### last row",
    ] {
        check(text, GLIDER, &[Remark::NotesBesideRows]);
    }
    check("** Glider **\n.*.\n..*\n***", GLIDER, &[captions("** Glider **", 1)]);
    check("100 generations\n010\n001\n111", GLIDER, &[captions("100 generations", 1)]);
    check("### Glider\n.#.\n..#\n###", GLIDER, &[]);
}

#[test]
fn only_the_first_of_several_grids_is_read() {
    let more = [Remark::MorePatterns];
    let named = check("!Name: Glider\n.O.\n..O\nOOO\n\n!Name: Block\nOO\nOO", GLIDER, &more);
    assert_eq!(named.notes, Notes { name: "Glider".into(), ..Notes::default() });
    check(".O.\n..O\nOOO\n!Name: Block\nOO\nOO", GLIDER, &more);
    check(".O.\n..O\nOOO\n\nBlock\nOO\nOO", GLIDER, &more);
    check("010\n001\n111\n\n101\n011\n010", GLIDER, &more);
    check("[[[0,1,0],[0,0,1],[1,1,1]],[[1,0,1],[0,1,1],[0,1,0]]]", GLIDER, &more);
    check(".O.\n! middle\n..O\nOOO\n\n! end", GLIDER, &[]);
}

#[test]
fn numbered_rows_lose_their_numbers() {
    let labels = [Remark::LabelsSkipped];
    check(",0,1,2\n0,0,1,0\n1,0,0,1", ".o. ..o", &labels);
    check(",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1", GLIDER, &labels);
    check("   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1", GLIDER, &labels);
    check("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1", GLIDER, &labels);
    check(",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2", GLIDER, &[Remark::LabelsSkipped, captions("x,y", 1)]);
}

#[test]
fn a_frame_holds_no_cells() {
    for text in [
        "+---+\n| **|\n|** |\n| * |\n+---+",
        "┌───┐\n│.OO│\n│OO.│\n│.O.│\n└───┘",
        "| 0 | 1 | 1 |\n|---|---|---|\n| 1 | 1 | 0 |\n| 0 | 1 | 0 |",
        "|   |   |   |\n|:-:|:-:|:-:|\n|   | x | x |\n| x | x |   |\n|   | x |   |",
        "```c++\n{{0,1,1},{1,1,0},{0,1,0}}\n```",
        "Try `cargo run` on `b2o$2o$bo!` and see.",
        "Try `x = 3, y = 3\nb2o$2o$bo!`.",
        "! Like `3o!`\n.OO\nOO.\n.O.",
    ] {
        check(text, GENESIS, &[]);
    }
    check("|a|b|c|\n|-|-|-|\n|0|1|1|\n|1|1|0|\n|0|1|0|", GENESIS, &[captions("a|b|c", 1)]);
    check("+---+\n|-*-|\n|---|\n|***|\n+---+", ".o. ... ooo", &[]);
    check("Unlike `3o!`\n.OO\nOO.\n.O.", GENESIS, &[captions("Unlike `3o!`", 1)]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1103), failure_persistence: None, cases: 2000, ..Config::default() })]

    #[test]
    fn a_grid_reads_the_same_in_every_notation(
        seed in any::<u64>(),
        width in prop_oneof![3..8i128, 60..140i128],
        height in 2..13i128,
        [dead, live] in prop::sample::select(vec![["0", "1"], [".", "#"], ["-", "X"], ["_", "o"], ["·", "█"]]),
        separator in prop::sample::select(vec!["", " ", ",", ", ", ";", "\t", "|"]),
        caption in prop::sample::select(vec!["", "My soup\n", "12 34\n", "! A soup\n"]),
    ) {
        let pattern = Soup { seed, density: 0.5, symmetry: Symmetry::C1 }.fill(Rect::new(Point::ZERO, width, height));
        prop_assume!(!pattern.is_empty() && i128::from(pattern.cell_count()) < width * height);
        let mut text = String::from(caption);
        for y in 0..height {
            let marks: Vec<_> = (0..width).map(|x| if pattern.contains(Point::new(x, y)) { live } else { dead }).collect();
            text += &marks.join(separator);
            text += "\n";
        }
        prop_assert_eq!(read_text(&text)?.snapshot.pattern, pattern, "{}", text);
    }
}
