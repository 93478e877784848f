//! `keymove study mistakes`.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use keymove::{
    Plan,
    mine::{MineOptions, Miner, Profile},
    ops::Pass,
    study::mistakes::{Findings, Follower, MistakeStudy},
    tactics::Effort,
    words::Figures,
};

use super::p_value;
use crate::{
    args::{EngineArgs, InputArgs, RatingArgs, SummaryArgs, parse_seconds},
    job::{Job, Outcome},
};

#[derive(Args)]
pub struct MistakeStudyArgs {
    /// Only forced mates, found by the exact solver: many times faster
    #[arg(long)]
    mates_only: bool,

    /// With --mates-only, the longest mate
    #[arg(long, value_name = "N", default_value_t = 3, requires = "mates_only", value_parser = value_parser!(u16).range(2..=14))]
    max_mate: u16,

    /// Stop mining after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    max_time: Option<Duration>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: SummaryArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    rating: RatingArgs,
}

impl MistakeStudyArgs {
    pub fn run(self) -> Result<Outcome> {
        let mut stream = self.input.stream_options();
        stream.budget = stream.budget.share(None, self.max_time);
        let destination =
            self.output.open(&self.input.paths().chain(self.rating.paths()).collect::<Vec<_>>())?;
        let (mut plan, mut options) = (Plan::empty(), MineOptions::default());
        self.engine.apply(&mut plan)?;
        (options.profile, options.mates_within) =
            (Profile::Coach, self.mates_only.then_some(self.max_mate));
        options.screening = Effort::nodes(1200);
        options.effort = self.engine.effort().unwrap_or(options.effort);
        let follower =
            Follower::new(Miner::new(options, plan, || self.rating.rater())?, self.rating.rater()?);
        let start = |inputs| Ok(Pass::start(inputs, follower, stream)?.of_games());
        let mut job = Job::show(self.input.inputs()?, start)?;
        let mut study = MistakeStudy::default();
        job.by_ref().for_each(|followed| study.add(followed));
        let (is_whole, outcome) = (job.is_whole(), job.finish());
        if outcome == Outcome::NothingDone {
            return Ok(outcome);
        }
        Ok(outcome
            .after(destination.deliver(self.output.render(&study.finish(), text)?, is_whole)?))
    }
}

fn text(found: &Findings) -> String {
    let counts = format!(
        "{} puzzles in {} games. The first move was missed in {}; of the later moves, {} were missed and {} found.\n",
        found.puzzles,
        found.games,
        found.first_move_missed,
        found.later_mistakes,
        found.later_successes
    );
    if found.measures.is_empty() {
        return counts
            + "There is nothing to compare: it takes some tens of games for each later mistake.\n";
    }
    let mut table = Figures::new([
        "Measure",
        "Rise at a mistake",
        "Wilcoxon's z",
        "",
        "r²",
        "Rise at a success",
        "AUC of the rise",
        "AUC of the level",
    ]);
    let figure = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.2}"));
    for one in &found.measures {
        let test = one.wilcoxon.as_ref();
        table.row([
            one.measure.replace('_', " "),
            figure(Some(one.rise_at_mistakes)),
            figure(test.map(|test| test.z)),
            test.map_or(String::new(), |test| p_value(test.p)),
            figure(test.map(|test| test.r_squared)),
            figure(one.rise_at_successes),
            figure(one.auc_of_rise),
            figure(Some(one.auc_of_level)),
        ]);
    }
    let mut parts = Figures::new([
        "The implied rating",
        "Puzzles",
        "Pairs",
        "Rise",
        "Wilcoxon's z",
        "r²",
        "AUC of the rise",
        "AUC of the level",
    ]);
    let bands = found.bands.iter().map(|band| {
        let name = match (band.from, band.to) {
            (0, Some(to)) => format!("players up to {to}"),
            (from, Some(to)) => format!("players of {from} to {to}"),
            (from, None) => format!("players from {from}"),
        };
        (name, &band.findings)
    });
    for (name, part) in
        bands.chain(found.main_line.as_deref().map(|it| ("puzzles' main lines only".into(), it)))
    {
        let implied = part.measures.first();
        let test = implied.and_then(|it| it.wilcoxon.as_ref());
        parts.row([
            name,
            part.puzzles.to_string(),
            part.later_mistakes.to_string(),
            figure(implied.map(|it| it.rise_at_mistakes)),
            figure(test.map(|test| test.z)),
            figure(test.map(|test| test.r_squared)),
            figure(implied.and_then(|it| it.auc_of_rise)),
            figure(implied.map(|it| it.auc_of_level)),
        ]);
    }
    format!(
        "{counts}\n{table}\n{parts}\nA rise is over the correct moves before it. Move order passes Wilcoxon's test by construction; the AUCs are the fair comparison.\n"
    )
}
