//! The themes that need no guessing.

use keymove_core::{
    Puzzle, Theme,
    shakmaty::{Move, Position, Role},
};
use keymove_tactics::Score;

const LENGTHS: [Theme; 4] = [Theme::OneMove, Theme::Short, Theme::Long, Theme::VeryLong];
const MATE_LENGTHS: [Theme; 5] =
    [Theme::MateIn1, Theme::MateIn2, Theme::MateIn3, Theme::MateIn4, Theme::MateIn5];

/// The network's `guesses`, with the line's own length and mate, and without those that the line disproves.
/// A mined puzzle's `score` settles its outcome.
pub(super) fn settled(puzzle: &Puzzle, score: Option<Score>, guesses: Vec<&str>) -> Vec<String> {
    let (length, positions) = (puzzle.solver_moves().max(1), puzzle.positions());
    let mates =
        positions.last().is_some_and(|end| end.is_checkmate() && end.turn() != puzzle.solver());
    let any = |is: fn(Move) -> bool| puzzle.line().iter().copied().any(is);
    let may_stay = |theme: &Theme| match theme {
        Theme::EnPassant => any(Move::is_en_passant),
        Theme::Castling => any(Move::is_castle),
        Theme::Promotion => any(Move::is_promotion),
        Theme::Underpromotion => any(|it| it.promotion().is_some_and(|to| to != Role::Queen)),
        Theme::DoubleCheck => positions.iter().any(|position| position.checkers().more_than_one()),
        Theme::Crushing | Theme::Advantage | Theme::Equality => !mates && score.is_none(),
        Theme::Mate => false,
        _ if theme.is_mating_pattern() => mates,
        _ => !MATE_LENGTHS.contains(theme) && !LENGTHS.contains(theme),
    };
    let mut themes: Vec<Theme> =
        guesses.into_iter().filter_map(Theme::from_lichess).filter(may_stay).collect();
    themes.push(LENGTHS[length.min(LENGTHS.len()) - 1]);
    if mates {
        themes.extend([Theme::Mate, MATE_LENGTHS[length.min(MATE_LENGTHS.len()) - 1]]);
    } else if let Some(score) = score {
        let limits =
            [(Score::centipawns(600), Theme::Crushing), (Score::WINNING, Theme::Advantage)];
        let outcome = limits.into_iter().find(|&(least, _)| score > least);
        themes.push(outcome.map_or(Theme::Equality, |(_, theme)| theme));
    }
    let mut names: Vec<String> =
        themes.into_iter().filter_map(Theme::on_lichess).map(String::from).collect();
    names.sort();
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_networks_themes_is_a_theme() {
        for name in keymove_rating::THEMES {
            assert_eq!(Theme::from_lichess(name).and_then(Theme::on_lichess), Some(name));
        }
    }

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
