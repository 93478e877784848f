//! What is made of a puzzle that a library has already, when it comes again.

use std::path::Path;

use keymove_report::Meta;
use rusqlite::Result;

use crate::{
    Accession,
    row::{Row, SourceRow, from_json},
};

/// A file is the same file in any folder.
pub(crate) fn is_of_same_file(source: &SourceRow, puzzle: &Accession) -> bool {
    Path::new(&source.file).file_name() == Path::new(&puzzle.source.file).file_name()
}

/// Which of a collection's `sources` the puzzle is, if any. An id of its own holds in any file, such
/// as next month's export. An ordinal holds only in its file, and moves when that is edited.
pub(crate) fn same_source<'a>(
    sources: &[&'a SourceRow],
    puzzle: &Accession,
) -> Option<&'a SourceRow> {
    let mut sources =
        sources.iter().copied().filter(|it| !puzzle.is_numbered || is_of_same_file(it, puzzle));
    let is_ordinal = |source: &&SourceRow| puzzle.is_numbered && source.id.parse::<u64>().is_ok();
    sources.clone().find(|it| it.id == puzzle.id).or_else(|| sources.find(is_ordinal))
}

/// The source as the puzzle would leave it. Another file only adds to its fields, or changes them.
pub(crate) fn renewed(source: &SourceRow, puzzle: &Accession, row: &Row) -> Result<SourceRow> {
    let (names, columns): (Vec<String>, Vec<String>) = from_json(&puzzle.headings)?;
    let fields = names.into_iter().zip(from_json::<Vec<String>>(&puzzle.cells)?);
    let mut renewed = source.clone();
    if is_of_same_file(source, puzzle) {
        (renewed.fields, renewed.notes) = (Meta::new(), None);
    }
    renewed.fields.extend(fields);
    renewed.notes = puzzle.notes.clone().or(renewed.notes);
    renewed.columns = if columns.is_empty() { renewed.columns } else { columns };
    renewed.statement = Some(puzzle.row.statement()).filter(|own| *own != row.statement());
    Ok(renewed)
}

/// What is known from both. A stated rating stays, unless the source that stated it `is_renewed`.
pub(crate) fn merged(stored: &Row, incoming: &Row, is_renewed: bool) -> Row {
    let mut row = stored.clone();
    row.intended_solutions = row.intended_solutions.or(incoming.intended_solutions);
    row.marks.extend(incoming.marks.iter().filter(|mark| !stored.marks.contains(mark)));
    let is_better = incoming.is_rating_stated() && (is_renewed || !row.is_rating_stated());
    if is_better || row.first_rating.is_none() {
        row.first_rating = incoming.first_rating;
        // What the attempts have added still holds.
        if let (Some(refined), Some(old), Some(new)) =
            (&mut row.refined, stored.first_rating, row.first_rating)
        {
            refined.value += new.value - old.value;
        }
    }
    match (&stored.themes, &incoming.themes) {
        (Some(own), Some(more)) if row.are_themes_stated && incoming.are_themes_stated => {
            let kept = if is_renewed { "" } else { own };
            let mut all = Vec::from_iter(kept.split_whitespace().chain(more.split_whitespace()));
            all.sort_unstable();
            all.dedup();
            row.themes = Some(all.join(" "));
        }
        (own, more) if own.is_none() || incoming.are_themes_stated => {
            row.themes.clone_from(more);
            row.are_themes_stated = incoming.are_themes_stated;
        }
        _ => {}
    }
    row
}
