//! A collection's scores for each length of mate, as users store them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rounded;

/// The version of the file format.
const FORMAT: u32 = 1;

/// Why a table cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PercentilesError {
    /// The text is not such a table.
    #[error("it is not a table of percentiles: {0}")]
    Malformed(String),
    /// A later Keymove wrote it.
    #[error("it has format {0}; this Keymove reads {FORMAT}")]
    Format(u64),
}

/// The distribution of one measure in a collection, apart for each length of mate.
///
/// ```
/// use keymove_report::Percentiles;
///
/// let table = Percentiles::fit("beauty", (0..=200).map(|at| (3, f64::from(at))), 30);
/// let scores = table.for_length(3).unwrap();
/// assert_eq!((scores.value_at(33), scores.percentile_of(151.0)), (66.0, 75.5));
/// assert_eq!(Percentiles::from_json(&table.to_json()), Ok(table));
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Percentiles {
    format: u32,
    measure: String,
    lengths: BTreeMap<u16, Distribution>,
}

/// The scores of mates of one length.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    count: usize,
    /// The 0th to the 100th.
    percentiles: Vec<f64>,
}

impl Percentiles {
    /// From each puzzle's length and score. Lengths with fewer than `fewest` are left out.
    pub fn fit(
        measure: impl Into<String>,
        scores: impl IntoIterator<Item = (u16, f64)>,
        fewest: usize,
    ) -> Self {
        let mut by_length: BTreeMap<u16, Vec<f64>> = BTreeMap::new();
        for (length, score) in scores.into_iter().filter(|(_, score)| score.is_finite()) {
            by_length.entry(length).or_default().push(score);
        }
        let enough = by_length.into_iter().filter(|(_, scores)| scores.len() >= fewest);
        let lengths =
            enough.filter_map(|(length, scores)| Some((length, Distribution::of(scores)?)));
        Self { format: FORMAT, measure: measure.into(), lengths: lengths.collect() }
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(json: &str) -> Result<Self, PercentilesError> {
        let malformed = |error: serde_json::Error| PercentilesError::Malformed(error.to_string());
        let json = json.trim_start_matches('\u{feff}');
        let value: serde_json::Value = serde_json::from_str(json).map_err(malformed)?;
        if let Some(other) = value["format"].as_u64().filter(|&found| found != u64::from(FORMAT)) {
            return Err(PercentilesError::Format(other));
        }
        let table: Self = serde_json::from_str(json).map_err(malformed)?;
        let is_whole = |scores: &Distribution| {
            scores.percentiles.len() == 101 && scores.percentiles.is_sorted()
        };
        match table.lengths.iter().find(|(_, scores)| !is_whole(scores)) {
            Some((length, _)) => Err(PercentilesError::Malformed(format!(
                "length {length} needs 101 values in rising order"
            ))),
            None => Ok(table),
        }
    }

    /// The table as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string() + "\n"
    }

    /// What the scores are, such as `beauty` or `solvability/nodes-1`.
    pub fn measure(&self) -> &str {
        &self.measure
    }

    /// The scores of mates in `moves`, if the collection had enough.
    pub fn for_length(&self, moves: u16) -> Option<&Distribution> {
        self.lengths.get(&moves)
    }

    /// Each length that it has, shortest first.
    pub fn lengths(&self) -> impl Iterator<Item = (u16, &Distribution)> {
        self.lengths.iter().map(|(&length, scores)| (length, scores))
    }
}

impl Distribution {
    /// The distribution of some scores, if there are any.
    pub fn of(mut scores: Vec<f64>) -> Option<Self> {
        scores.sort_by(f64::total_cmp);
        let last = scores.len().checked_sub(1)?;
        let percentile = |percent: usize| {
            let (below, part) = (percent * last / 100, (percent * last % 100) as f64 / 100.0);
            rounded(scores[below] + (scores[last.min(below + 1)] - scores[below]) * part, 3)
        };
        Some(Self { count: scores.len(), percentiles: (0..=100).map(percentile).collect() })
    }

    /// How many scores it was made from.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The score below which `percent` of the collection lies.
    pub fn value_at(&self, percent: u8) -> f64 {
        self.percentiles[usize::from(percent.min(100))]
    }

    /// The share of the collection below `score`, from 0 to 100. Equal scores count half.
    pub fn percentile_of(&self, score: f64) -> f64 {
        let values = &self.percentiles;
        let below = values.partition_point(|&value| value < score);
        let up_to = values.partition_point(|&value| value <= score);
        let place = match below {
            _ if up_to > below => (below + up_to - 1) as f64 / 2.0,
            0 => 0.0,
            101.. => 100.0,
            _ => {
                (below - 1) as f64
                    + (score - values[below - 1]) / (values[below] - values[below - 1])
            }
        };
        rounded(place, 1)
    }
}
