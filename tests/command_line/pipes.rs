//! `-` as an output.

use crate::driver::*;

#[test]
fn a_pattern_goes_to_standard_output_and_its_summary_to_standard_error() {
    let folder = Folder::new();
    let run = folder.petri("run glider -g 4 -o - --json");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&run.err).unwrap()["generation"], "4");
    assert_eq!(folder.petri_with_input("run - -g 4 --json", &run.out).json()["generation"], "8");

    assert_eq!(folder.petri_with_input("convert - - --format cells", "3o$bo!").out, "!Name:\nOOO\n.O\n");
    assert!(folder.petri("convert glider - --format MC").out.starts_with("[M2]"));
    assert_eq!(folder.petri("run blinker -g 2 --population-csv -").out, "generation,population\n0,3\n1,3\n2,3\n");
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn binary_formats_are_the_bytes_that_a_file_would_hold() {
    let folder = Folder::new();
    for (command, extension) in [("convert", "mc.gz"), ("convert", "petri"), ("render", "png"), ("render", "gif")] {
        folder.ask(&format!("{command} glider a.{extension}"));
        let piped = folder.command(&format!("{command} glider - --format {extension} --json")).output().unwrap();
        assert_eq!(piped.stdout, std::fs::read(folder.path(&format!("a.{extension}"))).unwrap(), "{extension}");
    }
}

#[test]
fn a_format_overrides_a_files_extension() {
    let folder = Folder::new();
    folder.ask("convert blinker ./- --format cells");
    assert!(folder.read("-").ends_with("OOO\n"));
}

#[test]
fn what_cannot_be_piped_is_refused_before_anything_is_written() {
    let folder = Folder::new();
    folder.assert_refused("run glider -g 1 -o - --population-csv -", "the same file");
    folder.assert_refused("convert glider - --format cells --rule HighLife", "standard output: plaintext");
}

#[cfg(unix)]
#[test]
fn a_table_is_not_added_to_the_patterns_own_file() {
    let folder = Folder::new();
    folder.write("a.rle", "3o!");
    let own_file = std::fs::File::options().append(true).open(folder.path("a.rle")).unwrap();
    let mut command = folder.command("run a.rle -g 1 --population-csv -");
    assert_eq!(command.stdout(own_file).stderr(std::process::Stdio::null()).status().unwrap().code(), Some(1));
    assert_eq!(folder.read("a.rle"), "3o!");
}
