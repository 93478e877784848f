//! `keymove calibrate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use keymove::{
    attempts,
    calibrate::{Calibrator, Summary},
    formats::Input,
    rating::Method,
};

use crate::{
    args::{InputArgs, RatingArgs, SummaryFormat},
    console,
    destination::Destination,
    job::{Job, Outcome},
    table::Table,
};

#[derive(Args)]
pub struct CalibrateArgs {
    /// Write the calibration to FILE, for --calibration
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The column, tag or key that holds the known rating
    #[arg(long, value_name = "NAME", default_value = "Rating")]
    rating_field: String,

    /// A CSV log of attempts at these puzzles: puzzle, player_rating, solved, and perhaps player_deviation
    #[arg(long, value_name = "FILE")]
    attempts: Option<PathBuf>,

    /// What ratings on the new scale say that it is called [default: calibrated]
    #[arg(long, value_name = "NAME")]
    scale: Option<String>,

    /// The format of the errors before and after, which go to standard output
    #[arg(long, default_value = "text")]
    format: SummaryFormat,

    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    rating: RatingArgs,
}

impl CalibrateArgs {
    pub fn calibrator(&self, log: Option<Input>) -> Result<Calibrator> {
        let attempts = log.map(attempts::read).transpose()?.unwrap_or_default();
        let calibrator = Calibrator::new(self.rating.rater()?, &self.rating_field, attempts);
        Ok(self.scale.iter().fold(calibrator, Calibrator::naming))
    }

    pub fn run(self) -> Result<Outcome> {
        let sources: Vec<_> =
            self.input.paths().chain(self.rating.paths()).chain(self.attempts.as_deref()).collect();
        let open = |path: &PathBuf| Destination::open(Some(path), &sources);
        let file = self.output.as_ref().map(open).transpose()?;
        let mut calibrator = self.calibrator(self.attempts.clone().map(Input::File))?;
        let mut job = Job::start(&self.input, calibrator.predictor())?;
        while let Some(predicted) = job.next() {
            let report = predicted.as_ref().report.clone();
            calibrator
                .add(predicted)
                .unwrap_or_else(|error| job.reject(&report, &error.to_string()));
        }
        let (is_whole, outcome) = (job.is_whole(), job.finish());
        let (calibration, summary) = calibrator.finish()?;
        summary.warnings.iter().for_each(|warning| console::warning(warning));
        match file {
            Some(file) => file.deliver(calibration.to_json(), is_whole)?,
            None => console::note("nothing is saved: -o names the calibration's file"),
        }
        Destination::open(None, &[])?.deliver(self.format.render(&summary, text)?, true)?;
        Ok(outcome)
    }
}

fn text(summary: &Summary) -> String {
    let mut parts = Vec::new();
    if let Some(fit) = &summary.fit {
        let count = HumanCount(fit.puzzles as u64);
        parts.push(format!("{} on {count} rated puzzles, cross-validated\n", summary.model));
        let mut table = Table::new(["Method", "MSE", "MAE", ""]);
        for candidate in &fit.candidates {
            let name = match candidate.method {
                Method::Unchanged => "before".into(),
                Method::Shift => "shift".into(),
                Method::Head { penalty } => format!("head, penalty {penalty}"),
                _ => "linear".into(),
            };
            let mark = if *candidate == fit.after { "after" } else { "" };
            let mse = HumanCount(candidate.mse.round() as u64).to_string();
            table.row([name, mse, format!("{:.1}", candidate.mae), mark.into()]);
        }
        parts.push(table.to_string());
        let kept = if fit.after == fit.before {
            "No method is clearly better, so nothing changes: "
        } else {
            ""
        };
        parts.push(format!(
            "{kept}gradient {:.3}, centre {:.0}, shift {:+.0}\n",
            fit.gradient, fit.centre, fit.shift
        ));
    }
    let mut table = Table::new(["Puzzle", "Estimate", "Attempts", "Solved", "Rating"]);
    for one in &summary.puzzles {
        let counts =
            [one.estimate as i64, one.attempts as i64, one.solved as i64].map(|n| n.to_string());
        table.row(
            [one.id.clone()]
                .into_iter()
                .chain(counts)
                .chain([format!("{} ± {}", one.rating, one.sd)]),
        );
    }
    parts.extend(summary.puzzles.first().map(|_| table.to_string()));
    parts.join("\n")
}
