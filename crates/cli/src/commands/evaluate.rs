//! `keymove evaluate`.

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use keymove::{
    Analyzer,
    evaluation::{Evaluation, Evaluator, Group},
    words::Figures,
};

use crate::{
    args::{InputArgs, RatingArgs, SummaryArgs},
    job::{Job, Outcome},
};

#[derive(Args)]
pub struct EvaluateArgs {
    /// The column, tag or key that holds the known rating
    #[arg(long, value_name = "NAME", default_value = "Rating")]
    rating_field: String,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: SummaryArgs,
    #[command(flatten)]
    rating: RatingArgs,
}

impl EvaluateArgs {
    pub fn run(self) -> Result<Outcome> {
        let sources: Vec<_> = self.input.paths().chain(self.rating.paths()).collect();
        let destination = self.output.open(&sources)?;
        let mut job = Job::start(&self.input, Analyzer::new().with_rater(self.rating.rater()?))?;
        let mut evaluator = Evaluator::new(self.rating_field);
        while let Some(record) = job.next() {
            if record.report.error.is_none()
                && let Err(error) = evaluator.add(&record.report)
            {
                job.reject(&record.report, &error.to_string());
            }
        }
        let whole = job.is_whole();
        let outcome = job.finish();
        if let Some(evaluation) = evaluator.finish() {
            destination.deliver(self.output.render(&evaluation, text)?, whole)?;
        }
        Ok(outcome)
    }
}

fn text(evaluation: &Evaluation) -> String {
    let overall = &evaluation.overall;
    let mut lines = vec![
        format!("{} on {} puzzles\n", evaluation.model, HumanCount(overall.count as u64)),
        format!("MSE               {}", HumanCount(overall.mse.round() as u64)),
        format!("MAE               {:.1}", overall.mae),
        format!("Mean error        {:+.1} (predicted minus known)", overall.mean_error),
    ];
    lines.extend(evaluation.rank_correlation.map(|rho| format!("Rank correlation  {rho:.3}")));
    if let (Some(coverage), Some(factor)) = (overall.coverage_80, evaluation.sd_factor_for_80) {
        let percent = 100.0 * coverage;
        lines.push(format!(
            "80% interval      covers {percent:.1}% (80% at {factor:.2} times the sd)"
        ));
    }
    if let Some(themes) = &evaluation.themes {
        let (micro, macro_f1, count) = (themes.micro_f1, themes.macro_f1, themes.f1.len());
        lines.push(format!(
            "Theme F1          {micro:.3} micro, {macro_f1:.3} macro over {count} themes"
        ));
    }
    let by_rating = table("Known rating", &evaluation.by_rating);
    format!(
        "{}\n\n{by_rating}\n{}",
        lines.join("\n"),
        table("Solver's moves", &evaluation.by_length)
    )
}

fn table(title: &str, groups: &[Group]) -> Figures {
    let mut table = Figures::new([title, "Puzzles", "MSE", "MAE", "Mean error", "Coverage"]);
    for Group { label, errors, .. } in groups {
        table.row([
            label.clone(),
            HumanCount(errors.count as u64).to_string(),
            HumanCount(errors.mse.round() as u64).to_string(),
            format!("{:.1}", errors.mae),
            format!("{:+.1}", errors.mean_error),
            errors.coverage_80.map_or("-".into(), |share| format!("{:.1}%", 100.0 * share)),
        ]);
    }
    table
}
