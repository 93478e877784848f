//! The solver's board against shakmaty's, along seeded random games.

use keymove_core::{notation, shakmaty::Position};
use proptest::prelude::*;

use super::*;
use crate::tests::positions::{config, random_position};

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
