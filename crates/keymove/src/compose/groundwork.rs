//! How much of a classic theme's mechanism a problem has.
//!
//! Such a theme is all or nothing, and too rare to meet by chance. This gives the search a slope.

use keymove_core::{
    Theme, notation,
    shakmaty::{Bitboard, Chess, Move, Position, Rank, Role, Square},
};
use keymove_report::{Uci, Variation};

/// From 0 to 1: half for the theme's defences being possible after White's `key`, and half for their
/// having `variations` of their own. A theme that is not made of defences has 1.
pub(super) fn laid(theme: Theme, position: &Chess, key: Move, variations: &[Variation]) -> f64 {
    let defences = notation::after(position, key).legal_moves();
    let share = |needed: usize, is_thematic: &dyn Fn(Move) -> bool| {
        let thematic: Vec<Uci> =
            defences.iter().filter(|&&it| is_thematic(it)).map(|&it| it.into()).collect();
        let is_own = |it: &&Variation| !it.dual && it.defences.iter().any(|d| thematic.contains(d));
        let answered = variations.iter().filter(is_own).count();
        (thematic.len().min(needed) + answered.min(needed)) as f64 / (2 * needed) as f64
    };
    let best = |squares: Bitboard, of: &dyn Fn(Square) -> f64| {
        squares.into_iter().map(of).fold(0.0, f64::max)
    };
    let crossing = |square: Square| {
        let by = |role| share(1, &|it| it.role() == role && it.to() == square);
        let both =
            share(2, &|it| matches!(it.role(), Role::Rook | Role::Bishop) && it.to() == square);
        both.min((by(Role::Rook) + by(Role::Bishop)) / 2.0)
    };
    let is_diagonal = |it: Move| {
        let (from, to) = notation::squares(it);
        from.file() != to.file() && from.rank() != to.rank()
    };
    match theme {
        Theme::Grimshaw => best(!position.board().occupied(), &crossing),
        Theme::Novotny => crossing(key.to()),
        Theme::StarFlights => share(4, &|it| it.role() == Role::King && is_diagonal(it)),
        Theme::CrossFlights => share(4, &|it| it.role() == Role::King && !is_diagonal(it)),
        Theme::Pickaninny => best(position.board().pawns() & Rank::Seventh, &|square| {
            share(4, &|it| it.from() == Some(square))
        }),
        _ => 1.0,
    }
}

#[test]
fn each_part_of_a_mechanism_counts() {
    let share = |theme, fen| {
        let puzzle = keymove_core::Puzzle::from_text(fen, "Kb1").unwrap();
        laid(theme, puzzle.position(), puzzle.line()[0], &[])
    };
    assert_eq!(share(Theme::Grimshaw, "7k/8/8/8/3r4/8/8/K7 w - -"), 0.25);
    assert_eq!(share(Theme::Grimshaw, "5b1k/8/8/8/3r4/8/8/K7 w - -"), 0.5);
    assert_eq!(share(Theme::StarFlights, "7k/8/8/8/8/8/7P/K7 w - -"), 0.125);
    assert_eq!(share(Theme::Pickaninny, "7k/3p4/2P5/8/8/8/8/K7 w - -"), 0.375);
}
