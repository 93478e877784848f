//! What the benchmarks share.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};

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
