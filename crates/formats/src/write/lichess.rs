//! The ten columns of Lichess's puzzle database.

use keymove_core::{Puzzle, notation};
use keymove_report::Report;

use super::spaced;

/// The cell of a column that is not the puzzle itself: the input's own, or else Keymove's estimate.
pub(super) fn cell(report: &Report, column: &str) -> String {
    let rating = report.rating.as_ref();
    let estimate = || match column {
        "Rating" => Some(rating?.value.to_string()),
        "RatingDeviation" => Some(rating?.sd?.to_string()),
        "Popularity" | "NbPlays" => Some("0".into()),
        "Themes" => Some(spaced(report.themes.as_ref()?)),
        "GameUrl" => {
            let site = report.meta.get("Site").filter(|site| site.starts_with("http"))?;
            Some(format!("{site}#{}", report.origin.as_ref()?.ply))
        }
        "OpeningTags" => {
            let words =
                report.meta.get("Opening")?.split([' ', ':', ',']).filter(|word| !word.is_empty());
            Some(words.collect::<Vec<_>>().join("_"))
        }
        _ => None,
    };
    report.meta.get(column).cloned().or_else(estimate).unwrap_or_default()
}

/// A row. Lichess's lines start with the opponent's move, so a puzzle with none has no row.
pub(super) fn row(report: &Report, puzzle: &Puzzle, columns: &[&str]) -> Option<Vec<String>> {
    puzzle.setup()?;
    let (start, line) = puzzle.from_start();
    let puzzle = [report.id.clone(), notation::fen(start), notation::uci_line(&line)];
    Some(puzzle.into_iter().chain(columns[3..].iter().map(|column| cell(report, column))).collect())
}
