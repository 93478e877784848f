//! The solver's board against shakmaty's, along seeded random games.

use keymove_core::{notation, shakmaty::Position};
use proptest::prelude::*;

use super::*;
use crate::tests::positions::{config, position_with, random_position};

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn moves_mates_and_positions_agree(
        mut position in random_position(),
        choices in proptest::collection::vec(any::<usize>(), 40),
    ) {
        let mut earlier = [MoveList::new(), MoveList::new()];
        for (ply, choice) in choices.into_iter().enumerate() {
            let (board, fen) = (Board::from(&position), notation::fen(&position));
            let (ours, theirs) = (board.moves(), position.legal_moves());
            prop_assert_eq!(ours.len(), theirs.len(), "{}", fen);
            prop_assert_eq!(board.is_mated(), position.is_checkmate(), "{}", fen);
            let mut mates = Vec::new();
            for &m in &ours {
                let after = notation::after(&position, m.uci().to_move(&position).unwrap());
                prop_assert_eq!(board.play(m), Board::from(&after), "{} {:?}", fen, m);
                mates.extend(after.is_checkmate().then_some(m));
            }
            let found = board.mate_in_one();
            prop_assert!(found.map_or(mates.is_empty(), |m| mates.contains(&m)), "{}", fen);
            for &m in earlier[ply % 2].iter().chain(&ours).chain([&Move::NONE]) {
                let is_recognised = ours.contains(&m) && !m.is_special();
                prop_assert_eq!(board.try_play(m), is_recognised.then(|| board.play(m)), "{}", fen);
            }
            earlier[ply % 2] = ours;
            let Some(&m) = theirs.get(choice % theirs.len().max(1)) else { break };
            position.play_unchecked(m);
        }
    }
}

proptest! {
    #![proptest_config(config(6000))]

    /// Each generator of a few moves against the same question asked of every move.
    #[test]
    fn the_moves_left_out_do_not_matter(
        position in prop_oneof![
            random_position(),
            position_with(2..8, "QRRBBNNPPrbnpp"),
            position_with(4..10, "QRNPqqrrbnp"),
        ],
    ) {
        let (board, fen) = (Board::from(&position), notation::fen(&position));
        let is_stalemate = |after: Board| after.moves().is_empty() && !after.in_check();
        let stalemates = board.moves().iter().any(|&m| is_stalemate(board.play(m)));
        prop_assert_eq!(board.last_move(Ending::Stalemate).is_some(), stalemates, "{}", fen);
        for m in board.moves() {
            let after = board.play(m);
            if after.moves().iter().all(|&reply| after.play(reply).in_check()) {
                prop_assert!(board.any_forcing_move(|other| other == m), "{} {:?}", fen, m);
            }
        }
        let passed = board.pass();
        let defences = if board.in_check() { MoveList::new() } else { passed.moves() };
        for defence in defences.into_iter().filter(|m| !m.is_special()) {
            let mut unrefuted = Unrefuted::ALL;
            board.strike_off(defence, &passed.play(defence), &mut unrefuted);
            for m in board.moves() {
                if !m.is_special() && !unrefuted.from(m.from).contains(m.to) {
                    let refuted = board.play(m).try_play(defence).map(|end| end.mate_in_one());
                    prop_assert_eq!(refuted, Some(None), "{} {:?} {:?}", fen, m, defence);
                }
            }
        }
    }
}
