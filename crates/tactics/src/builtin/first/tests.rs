use keymove_core::{
    notation, parse_move,
    shakmaty::{CastlingMode, Chess, EnPassantMode, Position},
};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{evaluate::evaluate, search::Searcher};
use crate::{
    Effort, Query, Score, Wanted,
    builtin::{
        exchange::exchange,
        moves::is_quiet,
        tests::{position, random_game},
    },
};

/// Minimax with no table and no ordering. At the end it plays out the captures that do not lose.
fn plain(position: &Chess, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> i32 {
    let (moves, in_check) = (position.legal_moves(), position.is_check());
    if depth >= 0 && position.is_insufficient_material()
        || (depth > 0 && moves.is_empty() && !in_check)
    {
        return 0;
    }
    let is_free = depth <= 0 && !in_check;
    let mut best = if is_free { evaluate(position) } else { ply - Score::MATE };
    for m in moves.into_iter().filter(|&m| !is_free || (!is_quiet(m) && exchange(position, m) >= 0))
    {
        alpha = alpha.max(best);
        if alpha < beta {
            best =
                best.max(-plain(&notation::after(position, m), depth - 1, ply + 1, -beta, -alpha));
        }
    }
    best
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn without_pruning_it_scores_as_plain_minimax_does(choices in proptest::collection::vec(any::<usize>(), 60..160)) {
        let position = random_game(&choices).pop().unwrap();
        let score = |&m: &_| -plain(&notation::after(&position, m), 1, 1, -Score::MATE - 1, Score::MATE + 1);
        let mut expected: Vec<i32> = position.legal_moves().iter().map(score).collect();
        expected.sort_by_key(|score| -score);
        let middle = expected[expected.len() / 2];
        for (wanted, count) in [
            (Wanted::Best(3), expected.len().min(3)),
            (Wanted::AtLeast(Score(middle)), expected.partition_point(|&score| score >= middle)),
        ] {
            let mut searcher = Searcher::new();
            searcher.is_selective = false;
            let found = searcher.answer(&Query::new(&position, wanted, Effort::depth(2)), &[]).unwrap().moves;
            prop_assert_eq!(found.iter().map(|m| m.score.0).collect::<Vec<_>>(), &expected[..count], "{}", notation::fen(&position));
        }
    }

    #[test]
    fn the_evaluation_does_not_know_the_colours(choices in proptest::collection::vec(any::<usize>(), 0..200)) {
        let position = random_game(&choices).pop().unwrap();
        let mirrored: Chess = position.to_setup(EnPassantMode::Legal).into_mirrored().position(CastlingMode::Standard).unwrap();
        prop_assert_eq!(evaluate(&position), evaluate(&mirrored));
    }
}

#[test]
fn exchanges_stop_when_they_no_longer_pay() {
    for (fen, written, gain) in [
        ("k7/8/4p3/3p4/8/8/8/K2R4 w", "Rxd5", 160 - 1000),
        ("k2r4/8/8/3p4/8/8/3R4/K2R4 w", "Rxd5", 160),
        ("k7/8/4p3/3n4/4P3/8/8/K7 w", "exd5", 480),
    ] {
        let position = position(fen);
        assert_eq!(exchange(&position, parse_move(&position, written).unwrap()), gain, "{fen}");
    }
}

#[test]
fn it_finds_classic_combinations() {
    for (fen, best, mate) in [
        ("4r1k1/5Npp/8/3Q4/8/8/8/6K1 w", "Nh6+", Some(3)),
        // Anderssen - Dufresne, Berlin 1852.
        ("1r2k1r1/pbppnp1p/1b3P2/8/Q7/B1PB1q2/P4PPP/3R2K1 w", "Qxd7+", Some(4)),
        // Three pawns break through three.
        ("7k/ppp5/8/PPP5/8/8/8/7K w", "b6", None),
    ] {
        let position = position(fen);
        let found = Searcher::new()
            .answer(&Query::new(&position, Wanted::Best(1), Effort::nodes(200_000)), &[])
            .unwrap()
            .moves
            .remove(0);
        assert_eq!(
            (notation::san(&position, found.played).as_str(), found.score.moves_to_mate()),
            (best, mate)
        );
    }
}
