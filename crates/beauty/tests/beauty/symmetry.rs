//! The score does not depend on which colour wins, or on which wing.

use keymove_beauty::Terms;
use keymove_core::{
    notation,
    shakmaty::{
        Bitboard, CastlingMode, Chess, EnPassantMode, Move, Position, Square, uci::UciMove,
    },
};
use proptest::{prelude::*, test_runner::RngSeed};

/// A random game that takes the first mate it can, and otherwise goes on.
fn game(choices: &[usize]) -> Vec<Move> {
    let (mut position, mut moves) = (Chess::new(), Vec::new());
    for choice in choices {
        let legal = position.legal_moves();
        let mate = legal.iter().find(|&&m| notation::after(&position, m).is_checkmate());
        let Some(&m) = mate.or(legal.get(choice % legal.len().max(1))) else { break };
        position.play_unchecked(m);
        moves.push(m);
    }
    moves
}

fn transformed(start: &Chess, line: &[Move], swap_colors: bool) -> Terms {
    let flip = if swap_colors { Square::flip_vertical } else { Square::flip_horizontal };
    let mut setup = start.to_setup(EnPassantMode::Legal);
    if swap_colors {
        setup.mirror();
    } else {
        setup.board.flip_horizontal();
        setup.ep_square = setup.ep_square.map(flip);
    }
    let start: Chess = setup.position(CastlingMode::Standard).unwrap();
    let mut position = start.clone();
    let mut play = |&m: &Move| {
        let (from, to) = notation::squares(m);
        let m = UciMove::Normal { from: flip(from), to: flip(to), promotion: m.promotion() }
            .to_move(&position)
            .unwrap();
        position.play_unchecked(m);
        m
    };
    Terms::of(&start, &line.iter().map(&mut play).collect::<Vec<_>>())
}

fn agree(a: Terms, b: Terms) -> bool {
    let all = |terms: Terms| terms.principles.into_iter().chain(terms.themes);
    all(a).zip(all(b)).all(|pair| match pair {
        (Some(a), Some(b)) => (a - b).abs() < 1e-9,
        (a, b) => a == b,
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn colours_and_wings_do_not_matter(choices in proptest::collection::vec(any::<usize>(), 20..200), length in 1..6_usize) {
        let moves = game(&choices);
        let (before, line) = moves.split_at(moves.len().saturating_sub(2 * length - 1));
        let start = &notation::positions(&Chess::new(), before)[before.len()];
        let (terms, shown) = (Terms::of(start, line), format!("{} {}", notation::fen(start), notation::uci_line(line)));
        prop_assert!(agree(terms, transformed(start, line, true)), "{}", shown);
        if start.castles().castling_rights() == Bitboard::EMPTY {
            prop_assert!(agree(terms, transformed(start, line, false)), "{}", shown);
        }
    }
}
