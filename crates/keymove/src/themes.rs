//! The themes that need no guessing.

use keymove_core::{
    Puzzle,
    shakmaty::{Move, Position, Role},
};
use keymove_tactics::Score;

const LENGTHS: [&str; 4] = ["oneMove", "short", "long", "veryLong"];

/// The network's `guesses`, with the line's own length and mate, and without those that the line disproves.
/// A mined puzzle's `score` settles its outcome.
pub(crate) fn settled(puzzle: &Puzzle, score: Option<Score>, guesses: Vec<&str>) -> Vec<String> {
    let (length, positions) = (puzzle.solver_moves().max(1), puzzle.positions());
    let mates =
        positions.last().is_some_and(|end| end.is_checkmate() && end.turn() != puzzle.solver());
    let any = |is: fn(Move) -> bool| puzzle.line().iter().copied().any(is);
    let may_stay = |theme: &&str| match *theme {
        "enPassant" => any(Move::is_en_passant),
        "castling" => any(Move::is_castle),
        "promotion" => any(Move::is_promotion),
        "underPromotion" => any(|played| played.promotion().is_some_and(|to| to != Role::Queen)),
        "doubleCheck" => positions.iter().any(|position| position.checkers().more_than_one()),
        "crushing" | "advantage" | "equality" => !mates && score.is_none(),
        _ if theme.ends_with("Mate") => mates,
        _ => !theme.starts_with("mate") && !LENGTHS.contains(theme),
    };
    let mut themes: Vec<String> = guesses.into_iter().filter(may_stay).map(Into::into).collect();
    themes.push(LENGTHS[length.min(LENGTHS.len()) - 1].into());
    if mates {
        themes.extend(["mate".into(), format!("mateIn{}", length.min(5))]);
    } else if let Some(score) = score {
        let limits = [(Score::centipawns(600), "crushing"), (Score::WINNING, "advantage")];
        let outcome = limits.into_iter().find(|&(least, _)| score > least);
        themes.push(outcome.map_or("equality", |(_, name)| name).into());
    }
    themes.sort();
    themes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_overrules_the_network_only_where_it_can() {
        let guesses = vec!["backRankMate", "crushing", "enPassant", "fork", "long", "mateIn3"];
        let themes = |line, score| {
            let puzzle = Puzzle::from_text("6k1/5ppp/8/8/8/8/8/3RK3 w - -", line).unwrap();
            settled(&puzzle, score, guesses.clone()).join(" ")
        };
        assert_eq!(themes("Rd8#", None), "backRankMate fork mate mateIn1 oneMove");
        assert_eq!(themes("Rd7 h6 Rd8+", None), "crushing fork short");
        assert_eq!(themes("Rd7", Some(Score::centipawns(300))), "advantage fork oneMove");
    }
}
