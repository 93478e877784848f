//! The ten columns of Lichess's puzzle database.

use keymove_core::{
    Puzzle, notation,
    shakmaty::{Color, fen::Fen},
};
use keymove_report::Report;
use unicode_normalization::UnicodeNormalization;

use super::spaced;

/// The cell of a column that is not the puzzle itself: the input's own, or else Keymove's estimate.
pub(super) fn cell(report: &Report, column: &str) -> String {
    let estimate = || match column {
        "Rating" => Some(report.known_rating()?.to_string()),
        "RatingDeviation" => Some(report.known_sd()?.to_string()),
        "Popularity" | "NbPlays" => Some("0".into()),
        "Themes" => Some(spaced(report.known_themes()?)),
        "GameUrl" => game_url(report),
        "OpeningTags" => opening_tags(report),
        _ => None,
    };
    report.meta.get(column).cloned().or_else(estimate).unwrap_or_default()
}

/// The set-up move's side, and its move number.
fn set_up(report: &Report) -> Option<(Color, u32)> {
    let before = report.setup.as_ref()?.fen.parse::<Fen>().ok()?.into_setup();
    Some((before.turn, before.fullmoves.get()))
}

/// The game at the set-up move, on Lichess from the side that makes it.
fn game_url(report: &Report) -> Option<String> {
    let site = report.meta.get("Site").map(|it| it.trim()).filter(|it| it.starts_with("http"))?;
    let (ply, (side, number)) = (report.origin.as_ref()?.ply, set_up(report)?);
    let path =
        site.split_once("://lichess.org/").and_then(|(_, it)| it.split(['/', '#', '?']).next());
    // A player's own link has four letters more than the game's.
    Some(match path.filter(|id| [8, 12].contains(&id.len()) && id.is_ascii()) {
        Some(id) => {
            let ply = 2 * u64::from(number) - side.fold_wb(1, 0);
            format!("https://lichess.org/{}{}#{ply}", &id[..8], side.fold_wb("", "/black"))
        }
        None => format!("{site}#{ply}"),
    })
}

/// The keys of the family and of its variation, for a puzzle before move 20.
fn opening_tags(report: &Report) -> Option<String> {
    let name =
        report.meta.get("Opening").filter(|_| set_up(report).is_some_and(|(_, it)| it < 20))?;
    let (family, variation) = name.split_once(':').unwrap_or((name, ""));
    let [family, variation] = [family, variation].map(|it| key(it.split(',').next().unwrap_or(it)));
    let variation = if variation.is_empty() { "Other_variations" } else { &variation };
    (!family.is_empty()).then(|| format!("{family} {family}_{variation}"))
}

/// "King's Pawn Game" as `Kings_Pawn_Game`, with no accents.
fn key(name: &str) -> String {
    let words = Vec::from_iter(name.split_whitespace()).join("_");
    words.nfd().filter(|&c| c.is_ascii_alphanumeric() || c == '_' || c == '-').collect()
}

/// A row. Lichess's lines start with the opponent's move, so a puzzle with none has no row.
pub(super) fn row(report: &Report, puzzle: &Puzzle, columns: &[&str]) -> Option<Vec<String>> {
    puzzle.setup()?;
    let (start, line) = puzzle.from_start();
    let puzzle = [report.id.clone(), notation::fen(start), notation::uci_line(&line)];
    Some(puzzle.into_iter().chain(columns[3..].iter().map(|column| cell(report, column))).collect())
}
