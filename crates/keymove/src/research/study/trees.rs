//! Bratko, Hristova and Guid's experiment: do a tree's attributes tell a puzzle's class?

use std::collections::HashMap;

use indexmap::IndexMap;
use keymove_formats::Record;
use keymove_report::{Difficulty, Report, Tree};
use keymove_tactics::{
    explain::{self, KINDS},
    tree::{ClassLimits, Classifier, ClassifierError},
};
use serde::Serialize;

use crate::research::statistics::{between_class_tau, mean};

const FOLDS: usize = 10;

/// Gathers puzzles that have a tree and a known rating.
#[derive(Debug)]
pub struct TreeStudy {
    limits: ClassLimits,
    examples: Vec<Example>,
}

#[derive(Debug)]
struct Example {
    tree: Tree,
    known: f64,
    by_network: Option<f64>,
    length: usize,
    explanations: Vec<String>,
}

/// What the study found.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The ratings from which a puzzle is medium, and hard.
    pub limits: ClassLimits,
    /// How many puzzles are easy, medium and hard.
    pub counts: [usize; 3],
    /// The engine that grew the trees.
    pub engine: String,
    /// Its depth.
    pub depth: u8,
    /// The accuracy of always giving the largest class.
    pub majority: f64,
    /// The classifier, by 10-fold cross-validation.
    pub trees: Performance,
    /// The rating network on the same puzzles.
    pub network: Option<Performance>,
    /// Each attribute's share of the error that the classifier removes, largest first.
    pub importance: IndexMap<String, f64>,
    /// Whether each kind of explanation goes with higher ratings.
    pub explanations: Vec<Effect>,
}

/// How well some predicted ratings give the classes.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Performance {
    /// The share that are in the right class.
    pub accuracy: f64,
    /// A row for each known class, and a column for each predicted one.
    pub confusion: [[usize; 3]; 3],
    /// Kendall's tau of the predicted classes, over the pairs in different known classes.
    pub tau: Option<f64>,
    /// The mean squared error of the ratings.
    pub mse: f64,
}

/// The ratings of puzzles with one kind of explanation, against others as long.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Effect {
    /// The kind.
    pub kind: &'static str,
    /// How many puzzles have it.
    pub count: usize,
    /// How much higher they are rated, by least squares with a level for each length.
    pub difference: f64,
    /// Its standard error.
    pub error: f64,
}

impl TreeStudy {
    /// A study of the classes that `limits` make.
    pub fn new(limits: ClassLimits) -> Self {
        Self { limits, examples: Vec::new() }
    }

    /// Takes a report with its known rating. One with no tree is left out.
    pub fn add(&mut self, report: Report, known: f64) {
        // A report gives only the kinds that go with harder puzzles, and this measures the others too.
        let record = Record::from_report(report.clone());
        let described = record.puzzle().into_iter().flat_map(|puzzle| {
            let narrow =
                explain::narrow_path(puzzle, report.tree.as_ref(), report.verification.as_ref());
            explain::invisible_moves(puzzle).into_iter().chain(narrow)
        });
        let remarks = report.explanation.iter().flatten().cloned().chain(described);
        let explanations = remarks.map(|remark| remark.kind).collect();
        self.examples.extend(report.tree.map(|tree| Example {
            tree: Tree::without_moves(tree),
            known,
            by_network: report.rating.map(|rating| rating.value.into()),
            length: report.moves.map_or(0, |moves| moves.len().div_ceil(2)),
            explanations,
        }));
    }

    fn train(&self, is_used: impl Fn(usize) -> bool) -> Result<Classifier, ClassifierError> {
        let used = self.examples.iter().enumerate().filter(|&(at, _)| is_used(at));
        Classifier::train(
            &used.map(|(_, example)| (&example.tree, example.known)).collect::<Vec<_>>(),
        )
    }

    /// The findings, and a classifier trained on all the puzzles.
    pub fn finish(&self) -> Result<(Findings, Classifier), ClassifierError> {
        if self.examples.len() < 2 * FOLDS {
            return Err(ClassifierError::Training(format!(
                "it needs {} rated puzzles, and has {}",
                2 * FOLDS,
                self.examples.len()
            )));
        }
        let folds = (0..FOLDS)
            .map(|fold| self.train(|at| at % FOLDS != fold))
            .collect::<Result<Vec<_>, _>>()?;
        let held_out = |(at, example): (usize, &Example)| folds[at % FOLDS].rating(&example.tree);
        let predicted: Vec<f64> = self.examples.iter().enumerate().filter_map(held_out).collect();
        let by_network: Option<Vec<f64>> =
            self.examples.iter().map(|example| example.by_network).collect();
        let (classifier, trees) = (self.train(|_| true)?, self.performance(&predicted));

        let mut importance: IndexMap<String, f64> = IndexMap::new();
        for (feature, share) in classifier.importance() {
            *importance
                .entry(
                    feature
                        .trim_end_matches(|c: char| c.is_ascii_digit())
                        .trim_end_matches('_')
                        .into(),
                )
                .or_default() += share;
        }
        importance.sort_by(|_, a, _, b| b.total_cmp(a));
        let counts = trees.confusion.map(|row| row.iter().sum::<usize>());
        let (engine, grown) = classifier.trained_on();
        let findings = Findings {
            limits: self.limits,
            counts,
            engine: engine.into(),
            depth: grown.depth,
            majority: counts.into_iter().max().unwrap_or(0) as f64 / self.examples.len() as f64,
            trees,
            network: by_network.map(|predicted| self.performance(&predicted)),
            importance,
            explanations: KINDS.into_iter().filter_map(|kind| self.effect(kind)).collect(),
        };
        Ok((findings, classifier))
    }

    fn performance(&self, predicted: &[f64]) -> Performance {
        let pairs =
            || self.examples.iter().map(|example| example.known).zip(predicted.iter().copied());
        let classes: Vec<(Difficulty, Difficulty)> = pairs()
            .map(|(known, said)| (self.limits.class(known), self.limits.class(said)))
            .collect();
        let mut confusion = [[0; 3]; 3];
        classes.iter().for_each(|&(known, said)| confusion[known as usize][said as usize] += 1);
        Performance {
            accuracy: (0..3).map(|class| confusion[class][class]).sum::<usize>() as f64
                / classes.len() as f64,
            confusion,
            tau: between_class_tau(&classes),
            mse: mean(&pairs().map(|(known, said)| (known - said).powi(2)).collect::<Vec<_>>()),
        }
    }

    fn effect(&self, kind: &'static str) -> Option<Effect> {
        let mut by_length: HashMap<usize, Vec<(f64, f64)>> = HashMap::new();
        for example in &self.examples {
            let has = example.explanations.iter().any(|other| other == kind);
            by_length.entry(example.length).or_default().push((has.into(), example.known));
        }
        let mut groups: Vec<_> = by_length.into_iter().collect();
        groups.sort_by_key(|(length, _)| *length);
        let centred = |(_, group): &(usize, Vec<(f64, f64)>)| {
            let (has, known): (Vec<f64>, Vec<f64>) = group.iter().copied().unzip();
            let centre = (mean(&has), mean(&known));
            group.iter().map(|(has, known)| (has - centre.0, known - centre.1)).collect::<Vec<_>>()
        };
        let points: Vec<(f64, f64)> = groups.iter().flat_map(centred).collect();
        let spread =
            Some(points.iter().map(|(x, _)| x * x).sum::<f64>()).filter(|&spread| spread > 0.0)?;
        let difference = points.iter().map(|(x, y)| x * y).sum::<f64>() / spread;
        let residual: f64 = points.iter().map(|(x, y)| (y - difference * x).powi(2)).sum();
        let freedom = points.len().checked_sub(groups.len() + 1).filter(|&freedom| freedom > 0)?;
        let count = self
            .examples
            .iter()
            .filter(|example| example.explanations.iter().any(|other| other == kind))
            .count();
        Some(Effect { kind, count, difference, error: (residual / freedom as f64 / spread).sqrt() })
    }
}
