//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod popeye;

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// The benchmark's own arguments, without the one that Cargo adds.
pub fn arguments() -> impl Iterator<Item = String> {
    env::args().skip(1).filter(|argument| argument != "--bench")
}

/// Cargo runs a benchmark in its crate's folder, but paths are given from the project's root.
pub fn from_root(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn keymove(command: &str, input: impl AsRef<OsStr>) -> Command {
    let mut keymove = Command::new(env!("CARGO_BIN_EXE_keymove"));
    keymove.arg(command).arg(input);
    keymove
}

/// The seconds that the command takes from start to exit, and what it prints.
pub fn timed(command: &mut Command) -> Result<(f64, String)> {
    let start = Instant::now();
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok((seconds, String::from_utf8_lossy(&output.stdout).into_owned()))
}

/// The same, for a command that gives records.
pub fn records(command: &mut Command) -> Result<(f64, Vec<Value>)> {
    let (seconds, printed) = timed(command.args(["--format", "jsonl"]))?;
    Ok((seconds, printed.lines().map(serde_json::from_str).collect::<Result<_, _>>()?))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or("")
}

pub fn peak_memory(command: &Command) -> String {
    let mut time = Command::new("time");
    let output =
        time.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args()).output();
    let kilobytes = output
        .ok()
        .and_then(|output| String::from_utf8(output.stderr).ok()?.lines().last()?.parse().ok());
    kilobytes
        .map_or("unknown (it needs GNU time)".into(), |kb: f64| format!("{:.1} MB", kb / 1000.0))
}

/// A file's text, which may be compressed with zstd.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
    Ok(String::from_utf8(zstd::decode_all(&bytes[..]).unwrap_or(bytes))?)
}
