//! A root that the tables hold: they decide each move's result, and the search only finds mates.

use keymove_core::{
    notation,
    shakmaty::{Chess, Move},
};

use super::searcher::table_score;
use crate::{Answer, Fate, Query, RankedMove, Rules, Score, ScoredMove, Tables, TablesError};

const LONGEST_CONTINUATION: usize = 12;

/// `searched`, which knows nothing of the tables, put right by their `ranked` moves.
pub(super) fn corrected(
    mut searched: Answer,
    ranked: &[RankedMove],
    tables: &Tables,
    query: &Query,
) -> Result<Answer, TablesError> {
    let mut moves = Vec::new();
    for found in ranked {
        let own = searched.moves.iter().position(|it| it.played == found.played);
        let score =
            Score(table_score(found.fate, found.plies.map_or(0, |plies| plies.min(1000) as i32)));
        let is_mate =
            |it: &&ScoredMove| found.fate != Fate::Draw && it.score.moves_to_mate().is_some();
        let scored = own.map(|at| &searched.moves[at]).filter(is_mate).cloned();
        moves.push((
            own.unwrap_or(usize::MAX),
            scored.unwrap_or(ScoredMove::new(found.played, score)),
        ));
    }
    // Of equal moves, the search's choice comes first.
    moves.sort_by_key(|(place, it)| (-it.score, *place));
    searched.moves = query.wanted.select(moves.into_iter().map(|(_, it)| it).collect());
    for scored in
        searched.moves.iter_mut().filter(|it| it.score.0 != 0 && it.continuation.is_empty())
    {
        scored.continuation =
            best_play(notation::after(query.position, scored.played), tables, query.rules)?;
    }
    searched.history.clear();
    Ok(searched)
}

fn best_play(mut position: Chess, tables: &Tables, rules: Rules) -> Result<Vec<Move>, TablesError> {
    let mut line = Vec::new();
    while line.len() < LONGEST_CONTINUATION
        && let Some(best) =
            tables.ranked_moves(&position, rules)?.and_then(|it| it.first().copied())
        && best.plies.is_some()
    {
        line.push(best.played);
        position = notation::after(&position, best.played);
    }
    Ok(line)
}
