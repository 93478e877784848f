//! Trains the built-in engine's evaluation. `docs/tactics.md` has the commands that made the
//! shipped one.

#[path = "../../src/builtin/features.rs"]
mod features;
mod fit;
mod label;
mod sample;

use clap::Parser;

#[derive(Parser)]
enum Step {
    /// Scores positions with Stockfish and the tables, and writes them as samples
    Label(label::Label),
    /// Fits the network to files of samples
    Fit(fit::Fit),
}

fn main() -> anyhow::Result<()> {
    match Step::parse() {
        Step::Label(label) => label.run(),
        Step::Fit(fit) => fit.run(),
    }
}
