//! `petri print`

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use crate::driver::*;

fn pictures(arguments: &str) -> Vec<serde_json::Value> {
    let history = ask(&format!("print {arguments}"))["history"].take();
    history.as_array().unwrap().iter().map(|picture| picture["rows"].clone()).collect()
}

#[test]
fn the_classic_game_is_typed_and_printed() {
    let folder = Folder::new();
    let outcome = folder.petri_with_input("print", "ab\r\nc\r\nD\r\nignored\r\n");
    assert!(outcome.err.starts_with("Enter your Configuration"));
    let history = "Generation 0, population 3\n**\n*.\n\nGeneration 1, population 4\n**\n**\n\n";
    assert_eq!(outcome.out, format!("{history}Fate: Still pattern. Goes still. From generation 1, with 4 cells.\n"));

    let out = folder.petri_with_input("print --generations 2", " xx\nxx\n x").out;
    assert_eq!(out.matches("Generation").count(), 3);
    assert!(out.lines().last().unwrap().starts_with("Fate: Health. Settles at generation 1,103."));
}

#[test]
fn a_whole_period_is_shown_back_to_its_first_picture() {
    let blinker = pictures("blinker");
    assert_eq!(blinker.len(), 3);
    assert_eq!(blinker[2], blinker[0]);
    assert_ne!(blinker[1], blinker[0]);

    assert_eq!(pictures("glider").len(), 5);
    assert_eq!(pictures("glider --rule Life:T8,8").len(), 33);
    assert_eq!(pictures("pentadecathlon -g 4").len(), 5);
    assert_eq!(pictures("block").len(), 1);
    assert_eq!(pictures("diehard -g 1000").len(), 131);

    let becomes_traffic_lights = Folder::new().petri_with_input("print --json", "xxx\n x").json();
    assert_eq!(becomes_traffic_lights["generation"], "9");
    assert_eq!(becomes_traffic_lights["history"].as_array().unwrap().len(), 12);
}

#[test]
fn the_fate_is_looked_for_far_beyond_the_pictures() {
    assert_eq!(ask("print lidka -g 1")["fate"], "escapes");
    assert_eq!(ask("print acorn --rule Seeds -g 2")["fate"], "undecided");
}

#[test]
fn the_pictures_do_not_wait_for_a_fate_that_is_out_of_reach() {
    let folder = Folder::new();
    folder.write("replicator.rle", "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!");
    let mut child = folder.command("print replicator.rle -g 1e15").stdout(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first_line.unwrap().unwrap(), "Generation 0, population 12");
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_pictures_keep_to_the_memory_limit() {
    let outcome = petri("print soup:1:1024 --rule B12/S -g 1e5 --memory 1MB");
    assert_eq!(outcome.code, 1);
    assert!(outcome.out.starts_with("Generation 0"));
    assert!(outcome.err.contains("memory limit"));
}

#[test]
fn json_is_written_as_it_goes_and_is_whole_after_a_limit() {
    let folder = Folder::new();
    let mut child = folder.command("print gosper-glider-gun -g 1e15 --json").stdout(Stdio::piped()).spawn().unwrap();
    let mut start = [0; 29];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert_eq!(&start, br#"{"history":[{"generation":"0""#);
    assert!(child.wait().unwrap().success());

    let stopped = petri("print soup:1:1024 --rule B12/S -g 1e5 --memory 1MB --json");
    assert_eq!(stopped.code, 1);
    assert!(stopped.json()["error"].as_str().unwrap().contains("memory limit"));
}
