//! Easy, medium or hard, from a tree's attributes.
//!
//! Gradient-boosted trees predict the rating, and the class follows from that. So the limits can be
//! moved without training again. Least squares would crowd the predictions into the middle class,
//! so they are stretched to the spread of the ratings that were learnt from.

use std::sync::LazyLock;

use forust_ml::{GradientBooster, Matrix, objective::ObjectiveType, sampler::SampleMethod};
use keymove_report::{Difficulty, Tree, rounded};
use serde::{Deserialize, Serialize};

use super::TreeOptions;
use crate::Builtin;

const FORMAT: u32 = 1;

/// The ratings from which a puzzle is medium, and hard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct ClassLimits(pub i32, pub i32);

/// The chapter's, from its table 24.1.
impl Default for ClassLimits {
    fn default() -> Self {
        Self(1685, 2055)
    }
}

impl ClassLimits {
    /// The class of a rating.
    pub fn class(self, rating: f64) -> Difficulty {
        match rating {
            _ if rating < self.0.into() => Difficulty::Easy,
            _ if rating < self.1.into() => Difficulty::Medium,
            _ => Difficulty::Hard,
        }
    }
}

/// Why a classifier cannot be made or read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClassifierError {
    /// The text is not a classifier.
    #[error("it is not a classifier: {0}")]
    Malformed(String),
    /// A later Keymove wrote it.
    #[error("it has format {0}; this Keymove reads {FORMAT}")]
    Format(u64),
    /// It learnt from a revision of the built-in engine that this Keymove does not have.
    #[error(
        "it was trained on revision {0} of the built-in engine, and this Keymove has only those up \
         to {latest}: upgrade Keymove, or train it again",
        latest = Builtin::REVISION
    )]
    Revision(u32),
    /// The examples do not allow it.
    #[error("the classifier cannot be trained: {0}")]
    Training(String),
}

/// A trained model, in Keymove's own format, so that it outlives the library that trained it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Classifier {
    format: u32,
    /// How the trees that it learnt from were grown.
    engine: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    engine_revision: Option<u32>,
    depth: u8,
    plies: u8,
    winning: i32,
    margin: i32,
    features: Vec<String>,
    /// For each feature, its share of the error that the splits removed.
    importance: Vec<f64>,
    base: f64,
    trees: Vec<Vec<Node>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Node {
    Leaf(f64),
    /// A feature, a threshold, and the nodes for values below it and for the others.
    Split(usize, f64, usize, usize),
}

impl Classifier {
    /// The one that was trained on Lichess's puzzles.
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Classifier> = LazyLock::new(|| {
            Classifier::from_json(include_str!("../../../../models/tree-classifier.json"))
                .expect("the built-in classifier is valid")
        });
        &SHIPPED
    }

    /// Learns from trees that were all grown alike, each with its puzzle's rating.
    pub fn train(examples: &[(&Tree, f64)]) -> Result<Self, ClassifierError> {
        let (first, _) =
            examples.first().ok_or(ClassifierError::Training("there are no examples".into()))?;
        let engine_revision = revision(&first.engine, first.engine_revision);
        let is_other_revision = |(tree, _): &(&Tree, f64)| {
            tree.engine == first.engine
                && revision(&tree.engine, tree.engine_revision) != engine_revision
        };
        if examples.iter().any(is_other_revision) {
            return Err(ClassifierError::Training(
                "the trees differ in the engine's revision".into(),
            ));
        }
        let features: Vec<String> = first.features().into_iter().map(|(name, _)| name).collect();
        let rows: Vec<_> = examples
            .iter()
            .map(|(tree, _)| values(tree, &features))
            .collect::<Option<_>>()
            .ok_or(ClassifierError::Training("the trees differ in depth".into()))?;
        let columns: Vec<f64> = (0..features.len())
            .flat_map(|column| rows.iter().map(move |row| row[column]))
            .collect();
        let ratings: Vec<f64> = examples.iter().map(|&(_, rating)| rating).collect();
        let mut booster = GradientBooster::default()
            .set_objective_type(ObjectiveType::SquaredLoss)
            .set_iterations(250)
            .set_learning_rate(0.03)
            .set_max_depth(4)
            .set_min_leaf_weight(8.0)
            .set_sample_method(SampleMethod::Random)
            .set_subsample(0.7)
            .set_colsample_bytree(0.5)
            .set_parallel(false);
        let matrix = Matrix::new(&columns, rows.len(), features.len());
        let trained = booster.fit_unweighted(&matrix, &ratings, None);
        trained.map_err(|error| ClassifierError::Training(error.to_string()))?;

        let fitted = booster.predict(&matrix, false);
        let spread = |values: &[f64]| {
            values.iter().map(|value| (value - booster.base_score).powi(2)).sum::<f64>().sqrt()
        };
        let stretch = Some(spread(&ratings) / spread(&fitted)).filter(|by| by.is_finite());
        let mut gains = vec![0.0; features.len()];
        let mut trees = vec![Vec::new(); booster.trees.len()];
        for (nodes, tree) in trees.iter_mut().zip(&booster.trees) {
            for node in &tree.nodes {
                nodes.push(if node.is_leaf {
                    Node::Leaf(rounded(f64::from(node.weight_value) * stretch.unwrap_or(1.0), 2))
                } else {
                    gains[node.split_feature] += f64::from(node.split_gain);
                    Node::Split(
                        node.split_feature,
                        node.split_value,
                        node.left_child,
                        node.right_child,
                    )
                });
            }
        }
        let total = gains.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let importance = gains.iter().map(|gain| rounded(gain / total, 4)).collect();
        Ok(Self {
            format: FORMAT,
            engine: first.engine.clone(),
            engine_revision,
            depth: first.depth,
            plies: first.plies,
            winning: first.winning,
            margin: first.margin,
            features,
            importance,
            base: rounded(booster.base_score, 2),
            trees,
        })
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(json: &str) -> Result<Self, ClassifierError> {
        let malformed = |error: serde_json::Error| ClassifierError::Malformed(error.to_string());
        let value: serde_json::Value =
            serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(malformed)?;
        if let Some(other) = value["format"].as_u64().filter(|&found| found != u64::from(FORMAT)) {
            return Err(ClassifierError::Format(other));
        }
        let mut model: Self = serde_json::from_value(value).map_err(malformed)?;
        model.engine_revision = revision(&model.engine, model.engine_revision);
        if model.engine == Builtin::NAME
            && let Some(revision) = model.engine_revision
            && Builtin::of_revision(revision).is_none()
        {
            return Err(ClassifierError::Revision(revision));
        }
        // Children after their parents mean that every walk ends.
        let is_sound = |tree: &Vec<Node>| {
            !tree.is_empty()
                && tree.iter().enumerate().all(|(at, node)| match *node {
                    Node::Leaf(_) => true,
                    Node::Split(feature, _, below, others) => {
                        feature < model.features.len()
                            && [below, others]
                                .iter()
                                .all(|child| (at + 1..tree.len()).contains(child))
                    }
                })
        };
        if model.trees.iter().all(is_sound) {
            Ok(model)
        } else {
            Err(ClassifierError::Malformed("a tree is broken".into()))
        }
    }

    /// The classifier as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string() + "\n"
    }

    /// The rating that it predicts, unless the tree has fewer plies than those it learnt from.
    pub fn rating(&self, tree: &Tree) -> Option<f64> {
        let values = values(tree, &self.features)?;
        let walk = |nodes: &Vec<Node>| {
            let mut at = 0;
            loop {
                match nodes[at] {
                    Node::Leaf(value) => return value,
                    Node::Split(feature, threshold, below, others) => {
                        at = if values[feature] < threshold { below } else { others }
                    }
                }
            }
        };
        Some(self.base + self.trees.iter().map(walk).sum::<f64>())
    }

    /// The engine and the settings of the trees that it learnt from. Others would mislead it.
    pub fn trained_on(&self) -> (&str, TreeOptions) {
        let Self { depth, plies, winning, margin, .. } = *self;
        (&self.engine, TreeOptions { depth, plies, winning, margin, ..TreeOptions::default() })
    }

    /// The built-in engine of the revision that it learnt from. There is none if it learnt from
    /// another engine.
    pub fn builtin_engine(&self) -> Option<Builtin> {
        if self.engine != Builtin::NAME {
            return None;
        }
        Builtin::of_revision(revision(&self.engine, self.engine_revision)?)
    }

    /// Whether the engine that it learnt from, in the same revision, grew `tree`.
    pub fn shares_engine_with(&self, tree: &Tree) -> bool {
        tree.engine == self.engine
            && revision(&tree.engine, tree.engine_revision)
                == revision(&self.engine, self.engine_revision)
    }

    /// Each feature with its share of the error that the splits removed.
    pub fn importance(&self) -> impl Iterator<Item = (&str, f64)> {
        self.features.iter().map(String::as_str).zip(self.importance.iter().copied())
    }
}

/// Files from before revisions were recorded are by the built-in engine's first.
fn revision(engine: &str, stated: Option<u32>) -> Option<u32> {
    stated.or((engine == Builtin::NAME).then_some(1))
}

fn values(tree: &Tree, names: &[String]) -> Option<Vec<f64>> {
    let features = tree.features();
    names.iter().map(|name| features.get(name).copied()).collect()
}
