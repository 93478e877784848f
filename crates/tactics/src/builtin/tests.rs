use keymove_core::{
    Puzzle, notation,
    shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position},
};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    endings::corrected,
    exchange::exchange,
    history::{Context, History},
    moves::{Generator, code, is_quiet},
    network::NETWORK,
    picker::Picker,
    searcher::Searcher,
};
use crate::{Effort, Query, Rules, Score, ScoredMove, Wanted};

pub(super) fn position(fen: &str) -> Chess {
    Puzzle::from_text(fen, "").unwrap().position().clone()
}

/// The positions of a random game that never ends.
pub(super) fn random_game(choices: &[usize]) -> Vec<Chess> {
    let mut positions = vec![Chess::new()];
    for choice in choices {
        let (last, moves) =
            (&positions[positions.len() - 1], positions[positions.len() - 1].legal_moves());
        let next = notation::after(last, moves[choice % moves.len()]);
        positions.extend(Some(next).filter(|next| !next.is_game_over()));
    }
    positions
}

fn evaluate(position: &Chess) -> i32 {
    corrected(position, NETWORK.evaluate_plainly(&NETWORK.accumulator(position.board()), position))
}

/// Minimax with no table and no ordering. At the end it plays out the promotions, and
/// the captures that do not lose.
fn plain(position: &Chess, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> i32 {
    let (moves, in_check) = (position.legal_moves(), position.is_check());
    if position.is_insufficient_material() || (moves.is_empty() && !in_check) {
        return 0;
    }
    let is_free = depth <= 0 && !in_check;
    let mut best = if is_free { evaluate(position) } else { ply - Score::MATE };
    let is_worth_it = |m: Move| !is_quiet(m) && (m.is_promotion() || exchange(position, m) >= 0);
    for m in moves.into_iter().filter(|&m| !is_free || is_worth_it(m)) {
        alpha = alpha.max(best);
        if alpha < beta {
            best =
                best.max(-plain(&notation::after(position, m), depth - 1, ply + 1, -beta, -alpha));
        }
    }
    best
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves = Vec::from_iter(moves);
    moves.sort_by_key(|&m| code(m));
    moves
}

fn assert_moves_are_shakmatys(position: &Chess, strangers: &[u16]) {
    let (generator, legal) =
        (Generator::new(position, position.checkers()), position.legal_moves());
    assert_eq!(generator.can_move(), !legal.is_empty());
    for wanted in legal.iter().map(|&m| code(m)).chain(strangers.iter().copied()) {
        assert_eq!(generator.decode(wanted), legal.iter().copied().find(|&m| code(m) == wanted));
    }
    let (history, first) = (History::new(), legal.last().map_or(0, |&m| code(m)));
    let mut picker =
        Picker::new(position, &generator, first, strangers.first().copied().unwrap_or(0));
    let picked = std::iter::from_fn(|| picker.next(&history, Context::default()));
    assert_eq!(sorted(picked), sorted(legal), "{}", notation::fen(position));
}

fn assert_updates_are_sums(position: &Chess) {
    let before = NETWORK.accumulator(position.board());
    for m in position.legal_moves() {
        let (after, mut updated) = (notation::after(position, m), before.clone());
        NETWORK.update(&mut updated, &before, &after, m);
        assert!(
            updated == NETWORK.accumulator(after.board()),
            "{m} in {}",
            notation::fen(position)
        );
        assert_eq!(NETWORK.evaluate(&updated, &after), NETWORK.evaluate_plainly(&updated, &after));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn without_pruning_it_scores_as_plain_minimax_does(choices in proptest::collection::vec(any::<usize>(), 100..260)) {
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
            let query = Query { rules: Rules::Study, ..Query::new(&position, wanted, Effort::depth(2)) };
            let found = searcher.answer(&query, &[]).unwrap().moves;
            prop_assert_eq!(found.iter().map(|m| m.score.0).collect::<Vec<_>>(), &expected[..count], "{}", notation::fen(&position));
        }
    }

    #[test]
    fn the_stages_give_each_legal_move_once(choices in proptest::collection::vec(any::<usize>(), 0..200)) {
        let mut strangers = Vec::new();
        for position in random_game(&choices) {
            assert_moves_are_shakmatys(&position, &strangers);
            strangers.splice(..0, position.legal_moves().into_iter().map(code));
            strangers.truncate(120);
        }
    }

    #[test]
    fn an_updated_accumulator_is_the_sum_of_its_board(choices in proptest::collection::vec(any::<usize>(), 0..200)) {
        random_game(&choices).iter().step_by(7).for_each(assert_updates_are_sums);
    }

    #[test]
    fn the_evaluation_does_not_know_the_colours(choices in proptest::collection::vec(any::<usize>(), 0..300)) {
        let position = random_game(&choices).pop().unwrap();
        let mirrored: Chess = position.to_setup(EnPassantMode::Legal).into_mirrored().position(CastlingMode::Standard).unwrap();
        prop_assert_eq!(evaluate(&position), evaluate(&mirrored));
    }
}

#[test]
fn the_rare_moves_are_generated_and_summed_too() {
    for fen in [
        "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6",
        "8/8/8/K2pP2r/8/8/8/7k w - d6",
        "8/8/8/2k5/3Pp3/8/8/K7 b - d3",
        "r3k2r/8/8/8/8/5n2/8/R3K2R w KQkq -",
        "7k/5Q2/8/8/8/8/8/K7 b",
    ] {
        assert_moves_are_shakmatys(&position(fen), &[]);
        assert_updates_are_sums(&position(fen));
    }
}

fn best(fen: &str, rules: Rules) -> (String, Score) {
    let position = position(fen);
    let query = Query { rules, ..Query::new(&position, Wanted::Best(1), Effort::nodes(300_000)) };
    let ScoredMove { played, score, .. } =
        Searcher::new().answer(&query, &[]).unwrap().moves.remove(0);
    (notation::san(&position, played), score)
}

#[test]
fn it_wins_the_endings_that_are_won() {
    for (fen, key) in [
        // Three pawns break through three.
        ("7k/ppp5/8/PPP5/8/8/8/7K w", "b6"),
        // Saavedra's underpromotion.
        ("8/2P5/8/8/3r4/8/2K5/k7 w", "c8=R"),
        // Morphy's zugzwang, which a null move hides.
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", "Ra6"),
        // Lasker and Reichhelm, 1901.
        ("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", "Kb1"),
    ] {
        let (played, score) = best(fen, Rules::Game);
        assert!(played == key && score > Score::WINNING, "{fen}: {played} {score}");
    }
}

#[test]
fn it_knows_the_draws() {
    for (why, fen) in [
        ("the wrong bishop", "7k/8/5K2/7P/4B3/7P/8/8 w"),
        ("a rook's pawn", "k7/8/2K5/P7/8/8/8/8 w"),
        ("two knights", "8/8/3k4/8/8/2NN4/8/K7 w"),
        ("perpetual check", "6k1/6p1/8/7Q/8/7P/qr4PK/r7 w"),
        ("a rook that offers itself with stalemate", "7k/7p/8/8/8/8/2q5/K5R1 w"),
    ] {
        let (played, score) = best(fen, Rules::Game);
        assert!(score.as_centipawns().abs() < 50, "{why}: {played} {score}");
    }
    assert!(best("7k/8/5K2/7P/8/4B3/8/8 w", Rules::Game).1 > Score::WINNING);
}

#[test]
fn only_a_game_is_drawn_by_the_fifty_move_rule() {
    let fen = "8/8/3k4/8/8/8/8/KR6 w - - 98 80";
    assert_eq!(best(fen, Rules::Game).1, Score::centipawns(0));
    assert!(best(fen, Rules::Study).1 > Score::WINNING);
}
