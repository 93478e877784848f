//! Iqbal and Yaacob's experiment: do compositions score higher than the ends of games?

use indexmap::IndexMap;
use keymove_beauty::{PRINCIPLES, THEMES};
use keymove_render::{Mark, Plot};
use keymove_report::Report;
use serde::Serialize;

pub use crate::research::statistics::Welch;
use crate::research::statistics::{auc, mean, quantile, sorted, standard_deviation, welch};

/// Gathers the scores of mates of one length. Those with a stipulation count as compositions.
#[derive(Debug)]
pub struct BeautyStudy {
    length: u16,
    games: Sample,
    compositions: Sample,
    skipped: usize,
}

/// For the score and then each term, every value.
type Sample = [Vec<f64>; 1 + PRINCIPLES.len() + THEMES.len()];

/// What the study found.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// The moves to mate.
    pub length: u16,
    /// The records that are not directmates of that length.
    pub skipped: usize,
    /// The ends of games, and other lines with no stipulation.
    pub games: Group,
    /// The problems, each by the mean of its full-length lines.
    pub compositions: Group,
    /// The compositions' mean less the games'.
    pub gap: f64,
    /// Whether that gap could be chance.
    pub welch: Option<Welch>,
    /// The chance that a composition scores above a game.
    pub auc: f64,
    /// The same for each term alone.
    pub term_auc: IndexMap<&'static str, f64>,
}

/// One side of the comparison.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// How many were scored.
    pub count: usize,
    /// Their mean score.
    pub mean: f64,
    /// Its standard deviation.
    pub sd: f64,
    /// The mean of each term.
    pub terms: IndexMap<&'static str, f64>,
    #[serde(skip)]
    sorted_scores: Vec<f64>,
}

fn term_names() -> impl Iterator<Item = &'static str> {
    PRINCIPLES.into_iter().chain(THEMES)
}

impl BeautyStudy {
    /// A study of mates in `length`.
    pub fn new(length: u16) -> Self {
        Self { length, games: Sample::default(), compositions: Sample::default(), skipped: 0 }
    }

    /// Takes one report.
    pub fn add(&mut self, report: &Report) {
        let fits = report.beauty.as_ref().filter(|beauty| {
            beauty.length == self.length && !beauty.partial && !beauty.unvalidated
        });
        let Some(beauty) = fits else { return self.skipped += 1 };
        let sample =
            if report.stipulation.is_some() { &mut self.compositions } else { &mut self.games };
        let terms = term_names().map(|name| {
            beauty.principles.get(name).or(beauty.themes.get(name)).copied().unwrap_or(0.0)
        });
        sample
            .iter_mut()
            .zip([beauty.score].into_iter().chain(terms))
            .for_each(|(values, value)| values.push(value));
    }

    /// The findings, if there are at least two of each kind.
    pub fn finish(&self) -> Option<Findings> {
        let (games, compositions) = (group(&self.games)?, group(&self.compositions)?);
        let mut aucs =
            self.compositions.iter().zip(&self.games).map(|(higher, lower)| auc(higher, lower));
        Some(Findings {
            length: self.length,
            skipped: self.skipped,
            gap: compositions.mean - games.mean,
            welch: welch(&self.compositions[0], &self.games[0]),
            auc: aucs.next()?,
            term_auc: term_names().zip(aucs).collect(),
            games,
            compositions,
        })
    }
}

fn group([scores, terms @ ..]: &Sample) -> Option<Group> {
    (scores.len() > 1).then(|| Group {
        count: scores.len(),
        mean: mean(scores),
        sd: standard_deviation(scores),
        terms: term_names().zip(terms.iter().map(|values| mean(values))).collect(),
        sorted_scores: sorted(scores.iter().copied()),
    })
}

impl Findings {
    /// The paper's figure 3: each group's scores in falling order.
    pub fn plot(&self) -> Plot {
        let title = format!("Beauty of mates in {}, highest first", self.length);
        let mut plot = Plot::new(&title, "rank, as % of the group", "score");
        for (name, group) in [("compositions", &self.compositions), ("games", &self.games)] {
            let shares = (0..=500).map(|step| f64::from(step) / 500.0);
            let points = shares.filter_map(|share| {
                Some((100.0 * share, quantile(&group.sorted_scores, 1.0 - share)?))
            });
            plot = plot.with(
                &format!("{} {name}, mean {:.2}", group.count, group.mean),
                Mark::Line,
                points,
            );
        }
        plot
    }
}
