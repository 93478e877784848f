//! `keymove calibrate`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use keymove::{
    attempts,
    calibrate::Summary,
    formats::Input,
    ops::{Pass, requests::Calibrate},
    rating::Method,
    words::Figures,
};

use crate::{
    args::{InputPaths, SummaryFormat},
    console,
    destination::Destination,
    interrupt,
    job::{Job, Outcome},
};

#[derive(Args)]
pub struct CalibrateArgs {
    /// Write the calibration to FILE, for --calibration
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// A CSV log of attempts at these puzzles: puzzle, player_rating, solved, and perhaps player_deviation
    #[arg(long, value_name = "FILE")]
    attempts: Option<PathBuf>,

    /// The format of the errors before and after, which go to standard output
    #[arg(long, default_value = "text")]
    format: SummaryFormat,

    #[command(flatten)]
    pub request: Calibrate,
    #[command(flatten)]
    input: InputPaths,
}

impl CalibrateArgs {
    pub fn run(self) -> Result<Outcome> {
        let mut sources = self.input.sources(self.request.files());
        sources.extend(self.attempts.as_deref());
        let open = |path: &PathBuf| Destination::open(Some(path), &sources);
        let file = self.output.as_ref().map(open).transpose()?;
        let log = self.attempts.clone().map(Input::File).map(attempts::read).transpose()?;
        let (mut calibrator, options) =
            self.request.prepare(log.unwrap_or_default(), &interrupt::host())?;
        let start = |inputs| Ok(Pass::start(inputs, calibrator.predictor(), options)?);
        let mut job = Job::show(self.input.inputs()?, start)?;
        while let Some(predicted) = job.next() {
            let report = predicted.as_ref().report.clone();
            calibrator
                .add(predicted)
                .unwrap_or_else(|error| job.reject(&report, &error.to_string()));
        }
        let (is_whole, outcome) = (job.is_whole(), job.finish());
        if outcome == Outcome::Interrupted {
            return Ok(outcome);
        }
        let (calibration, summary) = calibrator.finish()?;
        summary.warnings.iter().for_each(|warning| console::warning(warning));
        match file {
            Some(file) => _ = file.deliver(calibration.to_json(), is_whole)?,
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
        let mut table = Figures::new(["Method", "MSE", "MAE", ""]);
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
    let mut table = Figures::new(["Puzzle", "Estimate", "Attempts", "Solved", "Rating"]);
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
