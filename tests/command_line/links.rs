//! Files that go by other names.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use crate::driver::*;

const BLINKER_CSV: &str = "generation,population\n0,3\n1,3\n";

#[test]
fn no_name_lets_an_output_replace_the_input_with_less() {
    let folder = Folder::new();
    let highlife = "x = 3, y = 1, rule = B36/S23\n3o!\nx = 1, y = 1\no!\n";
    folder.write("a.rle", highlife);
    for extension in ["csv", "png", "mc"] {
        symlink("a.rle", folder.path(&format!("soft.{extension}"))).unwrap();
        fs::hard_link(folder.path("a.rle"), folder.path(&format!("hard.{extension}"))).unwrap();
    }
    for link in ["soft", "hard"] {
        folder.assert_refused(&format!("run a.rle -g 1 --population-csv {link}.csv"), "own file");
        folder.assert_refused(&format!("render a.rle {link}.png"), "own file");
        folder.assert_refused(&format!("convert a.rle {link}.mc"), "less than it holds");
        folder.assert_refused(&format!("convert {link}.mc a.rle"), "less than it holds");
    }
    let mut redirected = folder.command("run - -g 1 --population-csv a.rle");
    redirected.stdin(File::open(folder.path("a.rle")).unwrap());
    assert_eq!(Outcome::from(redirected.output().unwrap()).code, 1);
    assert_eq!(folder.read("a.rle"), highlife);
}

#[test]
fn two_outputs_cannot_meet_through_a_link_to_a_file_that_is_yet_to_be_made() {
    let folder = Folder::new();
    symlink("b.rle", folder.path("b.csv")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    folder.assert_refused("run glider -g 1 -o b.rle --population-csv b.csv", "the same file");
    folder.assert_refused("run glider -g 1 -o b.rle --population-csv here/b.rle", "the same file");
}

#[test]
fn a_dangling_link_stays_and_its_target_is_written() {
    let folder = Folder::new();
    fs::create_dir(folder.path("sub")).unwrap();
    symlink("sub/next.rle", folder.path("first.rle")).unwrap();
    symlink("target.rle", folder.path("sub/next.rle")).unwrap();
    folder.ask("convert glider first.rle");
    assert!(folder.path("first.rle").is_symlink());
    assert!(folder.read("sub/target.rle").contains("Glider"));
    assert_eq!(fs::metadata(folder.path("sub/target.rle")).unwrap().permissions().mode() & 0o111, 0);

    symlink("loop.rle", folder.path("loop.rle")).unwrap();
    folder.assert_refused("convert glider loop.rle", "could not write loop.rle");
    assert!(folder.path("loop.rle").is_symlink());
}

#[test]
fn a_redirected_stream_is_written_where_it_stands() {
    let log_after = |ending: &str| {
        let folder = Folder::new();
        folder.write("log.txt", "earlier\n");
        let mut shell = Command::new("sh");
        shell.current_dir(folder.path("")).arg("-c").arg(format!("\"$0\" run blinker -g 1 --population-csv {ending}"));
        assert!(shell.arg(env!("CARGO_BIN_EXE_petri")).output().unwrap().status.success());
        folder.read("log.txt")
    };
    let summary = petri("run blinker -g 1").out;
    assert_eq!(log_after("/dev/stdout >> log.txt"), format!("earlier\n{BLINKER_CSV}{summary}"));
    assert_eq!(log_after("/dev/stdout > log.txt"), format!("{BLINKER_CSV}{summary}"));
    assert_eq!(log_after("/dev/stderr 2>> log.txt"), format!("earlier\n{BLINKER_CSV}"));
    assert_eq!(log_after("/dev/fd/3 3>> log.txt"), format!("earlier\n{BLINKER_CSV}"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_utf_8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = Folder::new();
    let name = OsStr::from_bytes(b"caf\xe9.rle");
    for arguments in ["convert glider", "run -g 1", "fate", "census", "print"] {
        let outcome = Outcome::from(folder.command(arguments).arg(name).output().unwrap());
        assert_eq!(outcome.code, 0, "{arguments}: {outcome:?}");
    }
    assert!(folder.path("").join(name).exists());
}
