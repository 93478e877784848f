//! Predictions against ratings and themes that are already known.

use std::collections::BTreeMap;

use keymove_core::text;
use keymove_rating::THEMES;
use keymove_report::Report;
use serde::Serialize;

use crate::research::statistics::{mean, quantile, rank_correlation, sorted};

const BAND_WIDTH: i32 = 400;
/// Lines of this many moves or more are reported together.
const LONG_LINE: usize = 6;

/// Why a record cannot be compared.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KnownRatingError {
    /// The record has no such field.
    #[error("it has no {0} to compare with")]
    Missing(String),
    /// The field holds something else.
    #[error("its {field} \"{value}\" is not a number")]
    NotANumber {
        /// The field's name.
        field: String,
        /// Its value.
        value: String,
    },
}

impl keymove_core::Coded for KnownRatingError {
    fn code(&self) -> &str {
        match self {
            Self::Missing(_) => "no-known-rating",
            Self::NotANumber { .. } => "not-a-number",
        }
    }
}

/// The rating that the input gives in `field`, in any spreadsheet's number format.
pub fn known_rating(report: &Report, field: &str) -> Result<f64, KnownRatingError> {
    let written = input_field(report, field).ok_or(KnownRatingError::Missing(field.into()))?;
    text::spreadsheet_number(written)
        .ok_or(KnownRatingError::NotANumber { field: field.into(), value: text::excerpt(written) })
}

pub(crate) fn input_field<'a>(report: &'a Report, wanted: &str) -> Option<&'a str> {
    let found = report.meta.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    found.map(|(_, value)| value.as_str())
}

/// Gathers comparisons. It keeps a few numbers for each puzzle, since ranks need them all.
#[derive(Debug)]
pub struct Evaluator {
    rating_field: String,
    model: String,
    samples: Vec<Sample>,
    themes: [ThemeCounts; THEMES.len()],
}

#[derive(Debug, Clone, Copy)]
struct Sample {
    known: f64,
    predicted: f64,
    /// Half the width of the 80% interval.
    reach: Option<f64>,
    moves: usize,
}

#[derive(Debug, Clone, Copy, Default)]
struct ThemeCounts {
    both: usize,
    predicted: usize,
    known: usize,
}

/// How well a model did.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The model's name.
    pub model: String,
    /// The errors over every puzzle.
    #[serde(flatten)]
    pub overall: Errors,
    /// Spearman's correlation of predicted with known ratings.
    pub rank_correlation: Option<f64>,
    /// What to multiply `sd` by, so that the 80% interval covers 80% once the mean error is gone.
    pub sd_factor_for_80: Option<f64>,
    /// The errors in each band of known ratings.
    pub by_rating: Vec<Group>,
    /// The errors for each number of the solver's moves.
    pub by_length: Vec<Group>,
    /// Absent if the input has no `Themes`.
    pub themes: Option<ThemeScores>,
}

/// The errors over some puzzles.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Errors {
    /// How many puzzles.
    pub count: usize,
    /// The mean squared error.
    pub mse: f64,
    /// The mean absolute error.
    pub mae: f64,
    /// The mean of predicted minus known.
    pub mean_error: f64,
    /// The share of known ratings that lie in the 80% interval, if the model has one.
    pub coverage_80: Option<f64>,
}

/// The errors over one band or length.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// Such as `1200-1599` or `6+`.
    pub label: String,
    /// Its errors.
    #[serde(flatten)]
    pub errors: Errors,
}

/// Agreement on the themes that the networks know. Others in the input are ignored.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThemeScores {
    /// F1 over every label, which the common themes dominate.
    pub micro_f1: f64,
    /// The mean F1 of the themes that occur.
    pub macro_f1: f64,
    /// Each of those themes' F1.
    pub f1: BTreeMap<&'static str, f64>,
}

impl Evaluator {
    /// Compares with the input's field `rating_field`, and with its `Themes`.
    pub fn new(rating_field: impl Into<String>) -> Self {
        let themes = [ThemeCounts::default(); _];
        Self { rating_field: rating_field.into(), model: String::new(), samples: vec![], themes }
    }

    /// Adds a rated report.
    pub fn add(&mut self, report: &Report) -> Result<(), KnownRatingError> {
        let known = known_rating(report, &self.rating_field)?;
        let rating =
            report.rating.as_ref().ok_or(KnownRatingError::Missing("prediction".into()))?;
        let (predicted, moves) = (rating.value.into(), rating.moves.len());
        let reach = rating.interval_80().map(|(_, high)| high - predicted);
        self.samples.push(Sample { known, predicted, reach, moves });
        self.model.clone_from(&rating.model);

        if let (Some(known), Some(predicted)) = (input_field(report, "Themes"), &report.themes) {
            let known: Vec<&str> = known.split(|c: char| !c.is_alphanumeric()).collect();
            for (theme, counts) in THEMES.iter().zip(&mut self.themes) {
                let (known, predicted) =
                    (known.contains(theme), predicted.iter().any(|p| p == theme));
                counts.known += usize::from(known);
                counts.predicted += usize::from(predicted);
                counts.both += usize::from(known && predicted);
            }
        }
        Ok(())
    }

    /// The result, if anything was added.
    pub fn finish(self) -> Option<Evaluation> {
        let samples = Some(&self.samples[..]).filter(|samples| !samples.is_empty())?;
        let overall = Errors::of(samples);
        let (known, predicted): (Vec<_>, Vec<_>) =
            samples.iter().map(|s| (s.known, s.predicted)).unzip();
        let misses =
            samples.iter().filter_map(|s| Some((s.error() - overall.mean_error).abs() / s.reach?));
        let band = |sample: &Sample| (sample.known as i32).div_euclid(BAND_WIDTH) * BAND_WIDTH;
        let length_label = |moves| format!("{moves}{}", if moves == LONG_LINE { "+" } else { "" });
        Some(Evaluation {
            rank_correlation: rank_correlation(&known, &predicted),
            sd_factor_for_80: quantile(&sorted(misses), 0.8),
            by_rating: grouped(samples, band, |low| {
                format!("{low}-{}", low.saturating_add(BAND_WIDTH - 1))
            }),
            by_length: grouped(samples, |sample| sample.moves.min(LONG_LINE), length_label),
            themes: ThemeScores::of(&self.themes),
            overall,
            model: self.model,
        })
    }
}

impl Sample {
    fn error(&self) -> f64 {
        self.predicted - self.known
    }
}

impl Errors {
    fn of(samples: &[Sample]) -> Self {
        let mean_of =
            |f: fn(f64) -> f64| mean(&samples.iter().map(|s| f(s.error())).collect::<Vec<_>>());
        let covered: Option<Vec<f64>> =
            samples.iter().map(|s| Some(f64::from(s.error().abs() <= s.reach?))).collect();
        Self {
            count: samples.len(),
            mse: mean_of(|error| error * error),
            mae: mean_of(f64::abs),
            mean_error: mean_of(|error| error),
            coverage_80: covered.as_deref().map(mean),
        }
    }
}

fn grouped<K: Ord>(
    samples: &[Sample],
    key: impl Fn(&Sample) -> K,
    label: impl Fn(K) -> String,
) -> Vec<Group> {
    let mut groups: BTreeMap<K, Vec<Sample>> = BTreeMap::new();
    samples.iter().for_each(|sample| groups.entry(key(sample)).or_default().push(*sample));
    let group =
        |(key, samples): (K, Vec<_>)| Group { label: label(key), errors: Errors::of(&samples) };
    groups.into_iter().map(group).collect()
}

impl ThemeScores {
    fn of(counts: &[ThemeCounts]) -> Option<Self> {
        let f1_of = |c: &ThemeCounts| 2.0 * c.both as f64 / (c.predicted + c.known) as f64;
        let occurring = THEMES.into_iter().zip(counts).filter(|(_, counts)| counts.known > 0);
        let f1: BTreeMap<_, _> = occurring.map(|(theme, counts)| (theme, f1_of(counts))).collect();
        let total = |count: fn(&ThemeCounts) -> usize| counts.iter().map(count).sum();
        let all = ThemeCounts {
            both: total(|c| c.both),
            predicted: total(|c| c.predicted),
            known: total(|c| c.known),
        };
        let macro_f1 = f1.values().sum::<f64>() / f1.len() as f64;
        (!f1.is_empty()).then(|| Self { micro_f1: f1_of(&all), macro_f1, f1 })
    }
}

#[cfg(test)]
mod tests {
    use keymove_report::Rating;

    use super::*;

    fn report(known: &str, predicted: i32, themes: [&str; 2]) -> Report {
        let mut rating = Rating::default();
        (rating.value, rating.sd) = (predicted, Some(100));
        let mut report = Report::new("1");
        report.rating = Some(rating);
        report.meta.extend([("rating".into(), known.into()), ("Themes".into(), themes[0].into())]);
        report.themes = Some(themes[1].split(' ').map(Into::into).collect());
        report
    }

    #[test]
    fn the_figures_are_those_worked_out_on_paper() {
        let mut evaluator = Evaluator::new("Rating");
        evaluator.add(&report("1000", 1100, ["fork pin operaMate", "fork"])).unwrap();
        evaluator.add(&report("2000", 1700, ["fork", "fork mate"])).unwrap();
        let found = evaluator.finish().unwrap();
        let expected = Errors {
            count: 2,
            mse: 50_000.0,
            mae: 200.0,
            mean_error: -100.0,
            coverage_80: Some(0.5),
        };
        assert_eq!((found.overall, found.rank_correlation), (expected, Some(1.0)));
        assert_eq!(
            (&*found.by_rating[1].label, found.by_rating[1].errors.mae),
            ("2000-2399", 300.0)
        );
        let themes = found.themes.unwrap();
        assert_eq!((themes.micro_f1, themes.macro_f1), (2.0 / 3.0, 0.5));
    }

    #[test]
    fn ratings_are_read_as_spreadsheets_write_them() {
        let read = |text| known_rating(&report(text, 0, ["", ""]), "Rating");
        for text in
            ["1500", "1,500", "1.500", "1 500", "1500.0", "1500,00", "1,500.00", "1.500E+03"]
        {
            assert_eq!(read(text), Ok(1500.0), "{text}");
        }
        assert!(matches!(read("NaN"), Err(KnownRatingError::NotANumber { .. })));
    }
}
