//! The `keymove` binary, run as a user runs it.

mod answers;
mod awkward;
mod beauty;
mod bin;
mod calibrate;
mod client;
mod compose;
mod exports;
mod faults;
mod files;
mod hostile;
mod imports;
mod jobs;
mod kills;
mod legal;
mod library;
mod losses;
mod magazine;
mod manual;
mod memory;
mod mining;
mod openapi;
mod print;
mod pupils;
mod queue;
mod rate;
mod released;
mod review;
mod screens;
mod serve;
mod similar;
mod simulation;
mod solve;
mod stale;
mod stopping;
mod studies;
mod tactics;
mod tasks;
mod tourney;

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
    // No test may touch the library of whoever runs it.
    Desk::new().run_with(args, stdin)
}

/// A folder with a library of its own.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn library(&self) -> String {
        self.path("library.sqlite")
    }

    /// Runs a command that is written as in a shell, with single quotes.
    fn run(&self, command: &str, stdin: &str) -> Run {
        let parts = command.split('\'').enumerate();
        let words = parts.flat_map(|(at, part)| {
            if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
        });
        self.run_with(&Vec::from_iter(words), stdin)
    }

    /// The JSON of a command that must succeed.
    #[track_caller]
    fn json(&self, command: &str, stdin: &str) -> Vec<Value> {
        self.run(&format!("{command} --format jsonl"), stdin).succeeded().records()
    }

    fn run_with(&self, args: &[&str], stdin: &str) -> Run {
        let mut command = cargo_bin_cmd!("keymove");
        command
            .env_remove("KEYMOVE_SYZYGY")
            .env_remove("KEYMOVE_ENGINE")
            .env("KEYMOVE_LIBRARY", self.library());
        command.current_dir(project()).args(args).write_stdin(stdin).output().unwrap().into()
    }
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

/// A UCI engine in `folder` that runs the shell's command `on_go` when it should search.
#[cfg(unix)]
fn engine_script(folder: &Path, on_go: &str) -> PathBuf {
    let engine = folder.join("engine");
    let script = format!(
        "#!/bin/sh\nwhile read word rest; do case $word in\n\
         uci) echo 'option name MultiPV type spin default 1 min 1 max 500'; echo uciok;;\n\
         isready) echo readyok;; go) {on_go};; esac; done\n"
    );
    write_program(&engine, &script);
    engine
}

/// By another process, since a file that this one has open cannot be run.
#[cfg(unix)]
fn write_program(path: &Path, script: &str) {
    let mut writer = std::process::Command::new("sh");
    writer.args(["-c", "printf %s \"$0\" > \"$1\"; chmod +x \"$1\"", script]);
    assert!(writer.arg(path).status().unwrap().success());
}
