//! The command line's contract.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::tempdir;

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

fn petri(folder: &Path, arguments: &str, input: &str) -> Outcome {
    let mut command = cargo_bin_cmd!("petri");
    command.current_dir(folder).env("PETRI_HOME", folder).args(arguments.split_whitespace()).write_stdin(input);
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), out, err }
}

#[track_caller]
fn ask_in(folder: &Path, arguments: &str) -> Value {
    let Outcome { code, out, err } = petri(folder, &format!("{arguments} --json"), "");
    assert_eq!(code, 0, "{err}");
    serde_json::from_str(&out).unwrap()
}

#[track_caller]
fn ask(arguments: &str) -> Value {
    ask_in(tempdir().unwrap().path(), arguments)
}

#[test]
fn run_reports_the_generation_population_and_bounds() {
    let mut report = ask("run genesis-particle --generations 1,103");
    assert!(report.as_object_mut().unwrap().remove("seconds").unwrap()["step"].is_f64());
    let bounds = json!({ "x": "-240", "y": "-258", "width": "501", "height": "525" });
    assert_eq!(report, json!({ "rule": "B3/S23", "generation": "1103", "population": "116", "bounds": bounds }));
    assert_eq!(ask("run diehard --generations 1e6")["bounds"], Value::Null);
    assert_eq!(ask("run glider --generations 2^100")["bounds"]["x"], (1u128 << 98).to_string());
    assert_eq!(ask("run xp2_7 --generations 2^60 --rule B3/S23:T64,64")["population"], "3");
}

#[test]
fn run_writes_the_result_and_a_row_for_each_generation() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(petri(folder.path(), "run - -g 3 --output t.mc.gz --population-csv t.csv", "3o$bo!").code, 0);
    assert_eq!(read("t.csv"), "generation,population\n0,4\n1,7\n2,6\n3,6\n");
    ask_in(folder.path(), "run t.mc.gz -g 45 --population-csv t.csv --every 20 --output t.petri");
    assert_eq!(read("t.csv"), "generation,population\n3,6\n23,12\n43,12\n48,12\n");
    assert_eq!(ask_in(folder.path(), "run t.petri -g 0")["generation"], "48");
}

#[test]
fn refusals_name_the_cause_and_lose_nothing() {
    let folder = tempdir().unwrap();
    let marked = "x = 3, y = 1, rule = LifeHistory\nABA!\n";
    fs::write(folder.path().join("marked.rle"), marked).unwrap();
    fs::write(folder.path().join("bad.rle"), "x = 1, y = 1\n\no?!").unwrap();
    let cases = [
        ("run bad.rle -g 1", 1, "bad.rle: line 3: unexpected “?”"),
        ("run missing.rle -g 1", 1, "missing.rle"),
        ("run glidder -g 1", 1, "Did you mean “Glider”?"),
        ("run glider -g 2^200", 1, "2^126"),
        ("run glider -g 2^125", 1, "coordinate limit"),
        ("run glider -g 1 --rule B3/S23/4", 1, "Generations"),
        ("run pulsar -g 1 --rule Life:T5,5", 1, "larger than the grid"),
        ("run glider -g 2^60 --population-csv a.csv", 1, "--every"),
        ("run glider -g 1e6 --rule B12/S --memory 1MB", 1, "memory limit"),
        ("convert glider a.cells --rule HighLife", 1, "use RLE"),
        ("convert glider a.txt", 1, "must end in"),
        ("convert marked.rle marked.rle", 1, "less than it holds"),
        ("render acorn a.gif", 1, "how many generations"),
        ("run #p=AAAA -g 1", 1, "damaged"),
        ("run glider", 2, "--generations"),
        ("run glider -g many", 2, "not a whole number"),
    ];
    for (arguments, code, cause) in cases {
        let outcome = petri(folder.path(), arguments, "");
        assert!(
            outcome.code == code && outcome.err.contains(cause) && outcome.out.is_empty(),
            "{arguments}: {}",
            outcome.err
        );
    }
    assert_eq!(fs::read_to_string(folder.path().join("marked.rle")).unwrap(), marked);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_it_says_so() {
    let outcome = petri(tempdir().unwrap().path(), "glider", "");
    assert!(outcome.code == 1 && outcome.err.contains("no display"), "{}", outcome.err);
}

#[test]
fn fate_census_and_library_follow_the_contract() {
    let glider = json!({ "fate": "travels", "generation": "0", "population": "5", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153" });
    assert_eq!(ask("fate glider"), glider);
    assert_eq!(ask("fate acorn --limit 1000")["fate"], "undecided");
    let census = ask("census r-pentomino");
    assert_eq!(
        (&census["generation"], &census["objects"][0]),
        (&json!("1103"), &json!({ "apgcode": "xs4_33", "name": "Block", "count": 8 }))
    );
    assert_eq!(ask("library glider")["patterns"][0]["category"], "Spaceships");
}

#[test]
fn the_classic_game_is_typed_and_printed() {
    let folder = tempdir().unwrap();
    let Outcome { out, err, .. } = petri(folder.path(), "print", "ab\r\nc\r\nD\r\nignored\r\n");
    assert!(err.starts_with("Enter your Configuration"));
    let history = "Generation 0, population 3\n**\n*.\n\nGeneration 1, population 4\n**\n**\n\n";
    assert_eq!(out, format!("{history}Fate: Still pattern. Goes still. From generation 1, with 4 cells.\n"));

    let out = petri(folder.path(), "print --generations 2", " xx\nxx\n x").out;
    assert_eq!(out.matches("Generation").count(), 3);
    assert!(out.lines().last().unwrap().starts_with("Fate: Health. Settles at generation 1,103."));
}

#[test]
fn a_search_is_the_same_on_any_threads_and_its_finds_can_be_reproduced() {
    let found = ask("search --soups 200 --seed 3 --symmetry d2 --threads 1");
    assert_eq!(found, ask("search --soups 200 --seed 3 --symmetry d2 --threads 3"));
    assert_eq!(found["soups"], 200);
    let best = &found["longest"][0];
    assert_eq!(ask(&format!("fate {}", best["soup"].as_str().unwrap()))["generation"], best["lifespan"]);
}

#[test]
fn render_draws_a_picture_and_one_period() {
    let folder = tempdir().unwrap();
    let open = |name| std::io::BufReader::new(fs::File::open(folder.path().join(name)).unwrap());
    ask_in(folder.path(), "render block a.png --cell-size 1 --theme black-and-white");
    let mut png = png::Decoder::new(open("a.png")).read_info().unwrap();
    let mut pixels = vec![0; png.output_buffer_size().unwrap()];
    png.next_frame(&mut pixels).unwrap();
    let colours = png.info().palette.as_ref().unwrap();
    let white: Vec<_> = (0..36).filter(|&index| colours[3 * usize::from(pixels[index])] == 255).collect();
    assert_eq!(white, [14, 15, 20, 21]);

    ask_in(folder.path(), "render pentadecathlon a.gif");
    assert_eq!(gif::Decoder::new(open("a.gif")).unwrap().into_iter().count(), 15);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    use std::process::{Command, Stdio};
    let mut child = Command::new(env!("CARGO_BIN_EXE_petri"));
    let mut child =
        child.args(["print", "acorn", "-g", "1000"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_while_writing_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("counts.csv");
    std::fs::write(&file, "old").unwrap();
    let mut petri = std::process::Command::new(env!("CARGO_BIN_EXE_petri"));
    let mut child = petri.args(["run", "blinker", "-g", "1e9", "--population-csv"]).arg(&file).spawn().unwrap();
    let is_draft = |link: std::fs::DirEntry| {
        let is_in_folder = std::fs::read_link(link.path()).is_ok_and(|target| target.starts_with(folder.path()));
        is_in_folder && std::fs::metadata(link.path()).is_ok_and(|draft| draft.is_file() && draft.len() > 0)
    };
    while !std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten().any(is_draft) {
        assert_eq!(child.try_wait().unwrap(), None);
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "old");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
