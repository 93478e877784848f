//! `keymove percentiles`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use keymove::{Plan, Report, report::Percentiles, solver::Detail};

use super::survey::SurveyArgs;
use crate::{args::SolvabilityArgs, console, destination::Destination, job::Outcome};

#[derive(Args)]
pub struct PercentilesArgs {
    /// What to tabulate
    #[arg(long, default_value = "solvability")]
    measure: Measure,

    /// Leave out the lengths with fewer puzzles than this
    #[arg(long, value_name = "N", default_value_t = 10)]
    fewest: usize,

    /// Write the table to FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    survey: SurveyArgs,
    #[command(flatten)]
    solvability: SolvabilityArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    Solvability,
}

/// The plan that gives solvability and no more.
pub fn solvability_plan(args: &SolvabilityArgs) -> Result<Plan> {
    let mut plan = Plan::empty();
    (plan.sections.solution, plan.sections.solvability) = (true, true);
    plan.solve.detail = Detail::MainLine;
    args.apply(&mut plan)?;
    Ok(plan)
}

impl PercentilesArgs {
    pub fn run(self) -> Result<Outcome> {
        let destination = Destination::open(self.output.as_deref(), &self.survey.paths())?;
        let (plan, measure) = match self.measure {
            Measure::Solvability => {
                (solvability_plan(&self.solvability)?, self.solvability.clock().measure())
            }
        };
        let (mut scores, mut skipped) = (Vec::new(), 0);
        let (outcome, is_whole) =
            self.survey.run(plan, |record| match self.score(&record.report) {
                Some(score) => scores.push(score),
                None => skipped += 1,
            })?;
        let table = Percentiles::fit(measure, scores, self.fewest);
        let counts: Vec<_> = table
            .lengths()
            .map(|(length, scores)| format!("{} of #{length}", scores.count()))
            .collect();
        ensure!(
            !counts.is_empty(),
            "no length of mate has {} scored puzzles; --fewest sets that number",
            self.fewest
        );
        destination.deliver(&table.to_json(), is_whole)?;
        console::note(&format!("the table holds {}; {skipped} had no score", counts.join(", ")));
        Ok(outcome)
    }

    fn score(&self, report: &Report) -> Option<(u16, f64)> {
        match self.measure {
            Measure::Solvability => {
                report.solvability.as_ref().map(|found| (found.length, found.score))
            }
        }
    }
}
