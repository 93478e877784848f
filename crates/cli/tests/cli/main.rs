//! The `keymove` binary, run as a user runs it.

mod awkward;
mod beauty;
mod calibrate;
mod client;
mod compose;
mod faults;
mod files;
mod legal;
mod manual;
mod print;
mod rate;
mod released;
mod serve;
mod solve;
mod tactics;

use std::{
    path::{Path, PathBuf},
    process::Output,
};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const PUZZLES: &str = "examples/puzzles.csv";
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// Runs in the project's root, with `stdin` as standard input.
fn keymove(args: &[&str], stdin: &str) -> Run {
    let mut command = cargo_bin_cmd!("keymove");
    command.current_dir(project()).args(args).write_stdin(stdin).output().unwrap().into()
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    #[track_caller]
    fn succeeded(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self
    }

    #[track_caller]
    fn refused(&self, cause: &str) {
        assert!(self.status == 2 && self.stderr.contains(cause), "{} {}", self.status, self.stderr);
    }

    fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The records of a run that must succeed.
#[track_caller]
fn records(args: &[&str], stdin: &str) -> Vec<Value> {
    keymove(&[args, &["--format", "jsonl"]].concat(), stdin).succeeded().records()
}

/// The value at a JSON pointer in each record.
fn column(records: &[Value], pointer: &str) -> Vec<Value> {
    records.iter().map(|record| record.pointer(pointer).cloned().unwrap_or_default()).collect()
}

fn example(path: &str) -> String {
    std::fs::read_to_string(project().join(path)).unwrap()
}
