//! What reaches the terminal, and a pipe that closes.

use std::fs;
use std::process::Stdio;

use crate::driver::*;

/// Sets the title, and clears the screen in both spellings.
const CODES: &str = "\x1b]0;title\x07\x1b[2J\u{9b}2J\x7f\r";

#[test]
fn no_escape_code_gets_through() {
    let folder = Folder::new();
    fs::create_dir(folder.path("mine")).unwrap();
    let notes = CODES.trim_end();
    folder.write(&format!("mine/a{CODES}.rle"), format!("#N zz{notes}\n#C Speed: {notes}\nx = 3, y = 9\n3o"));
    folder.write(&format!("mine/bad{CODES}.rle"), format!("x = 1, y = 1, rule = {notes}\no!"));
    let cases = [
        "run mine/a%.rle -g 1 -o out%.cells",
        "run mine/bad%.rle -g 1",
        "run missing%.rle -g 1",
        "run nameless% -g 1",
        "fate mine/a%.rle missing%.rle",
        "fate mine/a%.rle missing%.rle --json",
        "run glider -g 1 --rule %",
        "run glider -g %",
        "run glider -g 1 --odd%",
        "render glider a.png --theme %",
        "convert glider out%.rle --json",
        "convert glider nowhere%/a.rle",
        "library zz --folder mine",
        "library zz --folder mine --json",
    ];
    for case in cases {
        // As on a terminal, where nothing strips codes on their way out.
        let output = folder.command(&case.replace('%', CODES)).env("CLICOLOR_FORCE", "1").output().unwrap();
        let Outcome { out, err, .. } = output.into();
        let shown = out + &err;
        assert!(!shown.is_empty(), "{case}");
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{case}: {shown:?}");
    }
}

#[test]
fn json_still_gives_the_exact_name() {
    let name = format!("a{CODES}.rle");
    assert_eq!(ask(&format!("convert glider {name}"))["file"], name);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let cases = [
        "print acorn -g 1000",
        "run blinker -g 1e6 --population-csv /dev/stdout",
        "run blinker -g 1e6 --population-csv -",
        "convert soup:1:1024 -",
        "search --soups 1e9 --soup-csv -",
        // The soup would take for ever.
        "run block soup:1:64:C1:0.5:B2/S:T4000,4000 -g 1e15",
    ];
    for arguments in cases {
        let folder = Folder::new();
        let mut child = folder.command(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let outcome = Outcome::from(child.wait_with_output().unwrap());
        assert_eq!(outcome.code, 0);
        assert_eq!(outcome.err, "");
    }
}
