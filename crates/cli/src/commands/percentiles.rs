//! `keymove percentiles`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use keymove::{
    Plan, Record,
    beauty::{self, Terms},
    report::Percentiles,
    solver::Detail,
    tactics::endgame,
};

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
    /// The solvability of studies, of whatever length
    Studies,
    /// A whole game that ends in mate counts for every length up to 30
    Beauty,
}

const LONGEST_FINISH: u16 = 30;

/// The plan that gives solvability and no more.
pub fn solvability_plan(args: &SolvabilityArgs) -> Result<Plan> {
    let mut plan = Plan::empty();
    (plan.sections.solution, plan.sections.solvability) = (true, true);
    plan.solve.detail = Detail::MainLine;
    plan.tests_studies = false;
    args.apply(&mut plan)?;
    Ok(plan)
}

impl PercentilesArgs {
    pub fn run(self) -> Result<Outcome> {
        let mut sources = self.survey.paths();
        sources.extend(self.solvability.path());
        let destination = Destination::open(self.output.as_deref(), &sources)?;
        let (plan, measure) = match self.measure {
            Measure::Solvability => {
                (solvability_plan(&self.solvability)?, self.solvability.clock().measure())
            }
            Measure::Studies => (solvability_plan(&self.solvability)?, endgame::MEASURE.into()),
            Measure::Beauty => {
                let mut plan = Plan::beauty();
                plan.solve.detail = Detail::MainLine;
                (plan, beauty::MEASURE.into())
            }
        };
        let (mut scores, mut skipped) = (Vec::new(), 0);
        let (outcome, is_whole) = self.survey.run(plan, |record| {
            let found = self.scores(&record);
            skipped += usize::from(found.is_empty());
            scores.extend(found);
        })?;
        let table = Percentiles::fit(measure, scores, self.fewest);
        let counts: Vec<_> = table
            .lengths()
            .map(|(length, scores)| match length {
                endgame::ANY_LENGTH => format!("{} studies", scores.count()),
                _ => format!("{} of #{length}", scores.count()),
            })
            .collect();
        ensure!(
            !counts.is_empty(),
            "no length of mate has {} scored puzzles; --fewest sets that number",
            self.fewest
        );
        destination.deliver(table.to_json(), is_whole)?;
        console::note(&format!("the table holds {}; {skipped} had no score", counts.join(", ")));
        Ok(outcome)
    }

    fn scores(&self, record: &Record) -> Vec<(u16, f64)> {
        let report = &record.report;
        let is_study = record.puzzle().is_some_and(|it| it.study().is_some());
        match (self.measure, record.game()) {
            (Measure::Solvability, _) if !is_study => {
                report.solvability.iter().map(|found| (found.length, found.score)).collect()
            }
            (Measure::Studies, _) if is_study => {
                report.solvability.iter().map(|found| (endgame::ANY_LENGTH, found.score)).collect()
            }
            (Measure::Solvability | Measure::Studies, _) => Vec::new(),
            (Measure::Beauty, None) => {
                let mates =
                    report.beauty.iter().filter(|found| !found.partial && !found.unvalidated);
                mates.map(|found| (found.length, found.score)).collect()
            }
            (Measure::Beauty, Some(game)) => {
                let positions = game.whole.positions();
                let finish = |length: u16| {
                    let start = game.moves().len().checked_sub(2 * usize::from(length) - 1)?;
                    Some((length, Terms::of(&positions[start], &game.moves()[start..]).score()))
                };
                (1..=LONGEST_FINISH).map_while(finish).collect()
            }
        }
    }
}
