//! `keymove study trees`.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use anyhow::Result;
use clap::Args;
use keymove::{
    Analyzer, Plan, Report,
    attempts::{self, Attempt},
    evaluation::known_rating,
    formats::Input,
    ops::Pass,
    report::Difficulty,
    study::{
        people::{Agreement, agreement},
        trees::{self, Performance, TreeStudy},
    },
    words::Figures,
};

use super::p_value;
use crate::{
    args::{EngineArgs, InputArgs, RatingArgs, SummaryArgs, TreeArgs},
    destination::Destination,
    job::{Job, Outcome},
};

/// The chapter's depth of 10 would take hours for its 900 puzzles.
const STUDY_DEPTH: u8 = 5;

#[derive(Args)]
pub struct TreeStudyArgs {
    /// How many puzzles to take: the first third of that from each class
    #[arg(long, value_name = "N", default_value_t = 900)]
    count: usize,

    /// The column, tag or key that holds the known rating
    #[arg(long, value_name = "NAME", default_value = "Rating")]
    rating_field: String,

    /// A CSV log of people's attempts: puzzle, solved, and perhaps player, player_rating and rank
    #[arg(long, value_name = "FILE")]
    attempts: Option<PathBuf>,

    /// Write a classifier that is trained on all the puzzles taken
    #[arg(long, value_name = "FILE")]
    save_classifier: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    output: SummaryArgs,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    tree: TreeArgs,
    #[command(flatten)]
    rating: RatingArgs,
}

#[derive(serde::Serialize)]
struct Findings {
    #[serde(flatten)]
    classes: trees::Findings,
    #[serde(skip_serializing_if = "Option::is_none")]
    people: Option<Agreement>,
}

impl TreeStudyArgs {
    pub fn run(self) -> Result<Outcome> {
        let sources: Vec<_> = self
            .input
            .paths()
            .chain(self.rating.paths())
            .chain(self.attempts.as_deref())
            .chain(self.tree.path())
            .collect();
        let summary = self.output.open(&sources)?;
        let model_file = self
            .save_classifier
            .as_deref()
            .map(|path| Destination::open(Some(path), &sources))
            .transpose()?;
        let attempts = self.attempts.clone().map(Input::File).map(attempts::read).transpose()?;
        let attempted: HashSet<&str> =
            attempts.iter().flatten().map(|attempt: &Attempt| &*attempt.puzzle).collect();

        let (sample, reading, is_whole) = self.sample(&attempted)?;
        let (reports, outcome) = self.with_trees(sample)?;
        if [reading, outcome].contains(&Outcome::Interrupted) {
            return Ok(Outcome::Interrupted);
        }
        // The puzzles that people tried are kept out of the training, as in the chapter.
        let (tried, others): (Vec<_>, Vec<_>) =
            reports.into_iter().partition(|report| attempted.contains(&*report.id));
        let (limits, known) = (self.tree.class_limits, |report: &Report| {
            known_rating(report, &self.rating_field).ok()
        });
        let mut study = TreeStudy::new(limits);
        others
            .into_iter()
            .filter_map(|report| Some((known(&report)?, report)))
            .for_each(|(known, report)| study.add(report, known));
        let (classes, classifier) = study.finish()?;
        let classed = |report: &Report| {
            Some((
                report.id.clone(),
                (known(report)?, limits.class(classifier.rating(report.tree.as_ref()?)?)),
            ))
        };
        let tried: HashMap<_, _> = tried.iter().filter_map(classed).collect();
        let people = attempts.as_ref().map(|attempts| agreement(attempts, &tried, limits));

        model_file.map(|file| file.deliver(classifier.to_json(), is_whole)).transpose()?;
        summary.deliver(self.output.render(&Findings { classes, people }, text)?, is_whole)?;
        Ok(if reading == Outcome::AllDone { outcome } else { reading })
    }

    /// The first puzzles of each class, and all that were attempted.
    fn sample(&self, attempted: &HashSet<&str>) -> Result<(Vec<Report>, Outcome, bool)> {
        let (mut room, mut missing, mut sample) =
            ([self.count.div_ceil(3); 3], attempted.clone(), Vec::new());
        let mut job = Job::start(&self.input, Analyzer::new())?;
        while (room != [0; 3] || !missing.is_empty())
            && let Some(record) = job.next()
        {
            let Some(rating) = known_rating(&record.report, &self.rating_field)
                .ok()
                .filter(|_| record.puzzle().is_some())
            else {
                continue;
            };
            let left = &mut room[self.tree.class_limits.class(rating) as usize];
            if missing.remove(&*record.report.id) {
                sample.push(record.report);
            } else if *left > 0 {
                *left -= 1;
                sample.push(record.report);
            }
        }
        Ok((sample, job.finish(), job.is_whole()))
    }

    /// The reports with all that the study reads. A tree from an earlier run is not grown again.
    fn with_trees(&self, sample: Vec<Report>) -> Result<(Vec<Report>, Outcome)> {
        if sample.is_empty() {
            return Ok((sample, Outcome::NothingDone));
        }
        let mut plan = Plan::rate();
        plan.sections.tree = sample.iter().any(|report| report.tree.is_none());
        plan.sections.explanation = plan.sections.tree;
        (plan.tactics.tree.depth, plan.tactics.effort) =
            (STUDY_DEPTH, keymove::tactics::Effort::nodes(30_000));
        plan.tactics.classes_trees = false;
        self.tree.apply(&mut plan)?;
        self.engine.apply(&mut plan)?;
        let lines = sample
            .iter()
            .map(|report| Ok(serde_json::to_string(report)? + "\n"))
            .collect::<Result<String>>()?;
        let mut options = keymove::StreamOptions::default();
        options.threads = self.input.stream_options().threads;
        options.budget = self.input.stream_options().budget;
        let analyzer = plan.build(|| self.rating.rater())?;
        let start = |inputs| Ok(Pass::start(inputs, analyzer, options)?);
        let mut job = Job::show(vec![Input::text("the sample", lines)], start)?;
        let reports = job.by_ref().map(|record| record.report).collect();
        Ok((reports, job.finish()))
    }
}

fn text(Findings { classes, people }: &Findings) -> String {
    let ([easy, medium, hard], limits) = (classes.counts, classes.limits);
    let mut parts = vec![format!(
        "{easy} easy, {medium} medium and {hard} hard puzzles (limits {} and {}); trees by {} at depth {}, where the chapter has 10\n",
        limits.0, limits.1, classes.engine, classes.depth
    )];
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let mut scores = Figures::new(["", "Accuracy", "Tau", "MSE"]);
    scores.row(["largest class".into(), percent(classes.majority)]);
    for (name, found) in
        [("trees, 10-fold", Some(&classes.trees)), ("rating network", classes.network.as_ref())]
    {
        if let Some(Performance { accuracy, tau, mse, .. }) = found {
            scores.row([
                name.into(),
                percent(*accuracy),
                tau.map_or("-".into(), |tau| format!("{tau:.2}")),
                format!("{mse:.0}"),
            ]);
        }
    }
    let mut confusion = Figures::new(["Known class", "Said easy", "Said medium", "Said hard"]);
    for (class, row) in Difficulty::ALL.iter().zip(classes.trees.confusion) {
        confusion
            .row([class.name().to_owned()].into_iter().chain(row.map(|count| count.to_string())));
    }
    let mut importance = Figures::new(["Attribute", "Importance"]);
    classes
        .importance
        .iter()
        .for_each(|(name, &share)| importance.row([name.replace('_', " "), percent(share)]));
    let mut effects = Figures::new(["Explanation", "Puzzles", "Rated higher by, at equal length"]);
    for effect in &classes.explanations {
        effects.row([
            effect.kind.into(),
            effect.count.to_string(),
            format!("{:+.0} ± {:.0}", effect.difference, effect.error),
        ]);
    }
    parts.extend([scores, confusion, importance, effects].map(|table| table.to_string()));
    parts.extend(people.iter().map(people_text));
    parts.join("\n")
}

fn people_text(found: &Agreement) -> String {
    let mut table = Figures::new([&*format!("Over {} attempts", found.attempts), "r or tau", ""]);
    for (name, correlation) in &found.correlations {
        table.row([
            name.replace('_', " "),
            format!("{:.2}", correlation.r),
            p_value(correlation.p),
        ]);
    }
    let others = [
        ("the players' mean ranking", found.joint_tau),
        ("the predicted classes", found.classifier_tau),
    ];
    let players = found.player_taus.iter().map(|(player, &tau)| (player.as_str(), Some(tau)));
    for (name, tau) in players.chain(others) {
        tau.into_iter().for_each(|tau| table.row([format!("tau of {name}"), format!("{tau:.2}")]));
    }
    table.to_string()
}
