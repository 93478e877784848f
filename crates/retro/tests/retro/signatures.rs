//! Node counts. A change that is meant to leave the search alone must leave these alone too.

use keymove_retro::find_proof_game;

/// The search reports no count, but the least budget with which it succeeds is one.
#[test]
fn a_proof_game_takes_exactly_so_many_nodes() {
    for (fen, nodes, plies) in [
        ("rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w KQkq d6", 260, 4),
        ("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k -", 34_336, 36),
    ] {
        let length =
            |nodes| find_proof_game(&crate::setup(fen), nodes, None).map(|game| game.len());
        assert_eq!([length(nodes - 1), length(nodes)], [None, Some(plies)], "{fen}");
    }
}
