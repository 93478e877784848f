//! When a problem has no solution: the assumptions under which it would have one.

use keymove_core::{
    Diagram, notation,
    shakmaty::{Chess, EnPassantMode, Position, Rank, Setup, Square},
};

use crate::{
    board::Board,
    genre::{Genre, Supported},
    keys::Keys,
    note::{Assumption, Note},
    search::Search,
};

/// Sentences such as "1.Rf7 solves it if Black may not castle".
pub(crate) fn hints(search: &mut Search, position: &Chess, task: Supported) -> Vec<Note> {
    let mut hints = Vec::new();
    for (setup, assumption) in variants(position, task) {
        if search.budget.is_interrupted() {
            break;
        }
        let Ok((variant, _)) = Diagram::from(setup).into_position() else { continue };
        if notation::epd(&variant) == notation::epd(position) {
            continue;
        }
        let mut keys = Keys::new(Board::from(&variant));
        // A key that is proved before the budget ends is worth telling all the same.
        let _ = keys.test_all(search, task);
        let keys = keys.found().filter_map(|(key, _)| key.uci().to_move(&variant));
        let keys: Vec<String> = keys.map(|key| notation::san(&variant, key)).collect();
        if !keys.is_empty() {
            hints.push(Note::Hint { keys, assumption });
        }
    }
    hints
}

fn variants(position: &Chess, task: Supported) -> Vec<(Setup, Assumption)> {
    let setup = position.to_setup(EnPassantMode::Legal);
    let (starter, other) = (position.turn(), !position.turn());
    let with_rights = |castling_rights| Setup { castling_rights, ..setup.clone() };
    let at_home = Diagram::rooks_at_home(&setup.board);
    let mut variants = vec![(
        with_rights(setup.castling_rights & starter.backrank()),
        Assumption::MayNotCastle(other),
    )];
    for side in [starter, other] {
        let rights = setup.castling_rights | at_home & side.backrank();
        variants.push((with_rights(rights), Assumption::MayCastle(side)));
    }
    for pawn in setup.board.by_piece(other.pawn()) & other.relative_rank(Rank::Fourth) {
        let on = |rank| Square::from_coords(pawn.file(), other.relative_rank(rank));
        variants.push((
            Setup { ep_square: Some(on(Rank::Third)), ..setup.clone() },
            Assumption::DoubleStep { from: on(Rank::Second), to: pawn },
        ));
    }
    let has_unusual_starter = match task.genre {
        Genre::Help(_) => starter != task.stipulation.conventional_starter(),
        Genre::Directmate | Genre::Forced(..) => false,
    };
    if has_unusual_starter {
        let swapped = Setup { turn: other, ep_square: None, ..setup.clone() };
        variants.push((swapped, Assumption::UsualStarter(other, task.stipulation)));
    }
    variants
}
