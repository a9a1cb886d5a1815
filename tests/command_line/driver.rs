//! Runs the real program in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_petri"));
        command.current_dir(&self.0).env("PETRI_HOME", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.args(arguments.split(' '));
        command
    }

    pub fn petri(&self, arguments: &str) -> Outcome {
        self.petri_with_input(arguments, "")
    }

    pub fn petri_with_input(&self, arguments: &str, input: &str) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input).output().unwrap().into()
    }

    /// The JSON of a command that must succeed.
    #[track_caller]
    pub fn ask(&self, arguments: &str) -> Value {
        let outcome = self.petri(&format!("{arguments} --json"));
        assert_eq!(outcome.code, 0, "{arguments}: {}", outcome.err);
        outcome.json()
    }

    #[track_caller]
    pub fn assert_refused(&self, arguments: &str, cause: &str) {
        let outcome = self.petri(arguments);
        assert_eq!(outcome.code, 1, "{arguments}: {outcome:?}");
        assert!(outcome.err.contains(cause), "{arguments}: {outcome:?}");
        assert_eq!(outcome.out, "", "{arguments}");
    }
}

impl Outcome {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl From<std::process::Output> for Outcome {
    fn from(output: std::process::Output) -> Self {
        Self {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn petri(arguments: &str) -> Outcome {
    Folder::new().petri(arguments)
}

#[track_caller]
pub fn ask(arguments: &str) -> Value {
    Folder::new().ask(arguments)
}
