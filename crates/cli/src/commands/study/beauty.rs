//! `keymove study beauty`.

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use keymove::{
    Plan, Stipulation,
    chess::Play,
    solver::Detail,
    study::beauty::{BeautyStudy, Findings},
    words::Figures,
};

use super::{FindingsArgs, p_value};
use crate::{commands::survey::SurveyArgs, job::Outcome};

#[derive(Args)]
pub struct BeautyStudyArgs {
    /// Compare mates in N
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..=250))]
    length: u16,
    #[command(flatten)]
    survey: SurveyArgs,
    #[command(flatten)]
    output: FindingsArgs,
}

impl BeautyStudyArgs {
    pub fn run(self) -> Result<Outcome> {
        let output = self.output.open(&self.survey.paths())?;
        let mut plan = Plan::beauty();
        plan.finishes.get_or_insert_default().length = Some(self.length);
        plan.only = Some(Stipulation::new(Play::Direct, self.length)?);
        plan.solve.detail = Detail::MainLine;
        let mut study = BeautyStudy::new(self.length);
        let (outcome, is_whole) = self.survey.run(plan, |record| study.add(&record.report))?;
        let findings = study.finish().with_context(|| {
            format!(
                "the study needs both games that end in mate and problems in {} moves",
                self.length
            )
        })?;
        output.deliver(&findings, text, &findings.plot(), is_whole)?;
        Ok(outcome)
    }
}

fn text(findings: &Findings) -> String {
    let Findings { games, compositions, .. } = findings;
    let mut table =
        Figures::new([&*format!("Mates in {}", findings.length), "Games", "Compositions", "AUC"]);
    table.row(["count".into(), games.count.to_string(), compositions.count.to_string()]);
    let mut row = |name: &str, figures: &[f64]| {
        table.row(
            [name.replace('_', " ")]
                .into_iter()
                .chain(figures.iter().map(|figure| format!("{figure:.3}"))),
        );
    };
    row("mean score", &[games.mean, compositions.mean, findings.auc]);
    row("its SD", &[games.sd, compositions.sd]);
    for (name, &auc) in &findings.term_auc {
        row(&format!("  {name}"), &[games.terms[name], compositions.terms[name], auc]);
    }
    let test = findings
        .welch
        .as_ref()
        .map(|test| format!(" Welch's t({:.0}) = {:.1}, {}.", test.df, test.t, p_value(test.p)));
    format!("{table}\nThe compositions lead by {:.2}.{}\n", findings.gap, test.unwrap_or_default())
}
