//! When a problem has no solution: the assumptions under which it would have one.

use keymove_core::{
    Diagram, Stipulation, color_name, notation,
    shakmaty::{Chess, EnPassantMode, Position, Rank, Setup, Square},
    text::listed,
};

use crate::{board::Board, crew::Cores, keys::Keys, search::Search};

/// Sentences such as "1.Rf7 solves it if Black may not castle".
pub(crate) fn hints(
    search: &mut Search,
    cores: &Cores,
    position: &Chess,
    task: Stipulation,
) -> Vec<String> {
    let mut hints = Vec::new();
    for (setup, condition) in variants(position, task) {
        let Ok((variant, _)) = Diagram::from(setup).into_position() else { continue };
        if notation::epd(&variant) == notation::epd(position) {
            continue;
        }
        let mut keys = Keys::new(Board::from(&variant));
        // A key that is proved before the budget ends is worth telling all the same.
        let _ = keys.test_all(search, cores, task);
        let keys = keys.found().filter_map(|(key, _)| key.uci().to_move(&variant));
        let keys: Vec<String> = keys.map(|key| notation::san(&variant, key)).collect();
        let verb = if keys.len() == 1 { "solves" } else { "solve" };
        hints.extend(
            (!keys.is_empty()).then(|| format!("{} {verb} it if {condition}", listed(keys))),
        );
    }
    hints
}

fn variants(position: &Chess, task: Stipulation) -> Vec<(Setup, String)> {
    let setup = position.to_setup(EnPassantMode::Legal);
    let (starter, other) = (position.turn(), !position.turn());
    let with_rights = |castling_rights| Setup { castling_rights, ..setup.clone() };
    let at_home = Diagram::rooks_at_home(&setup.board);
    let mut variants = vec![(
        with_rights(setup.castling_rights & starter.backrank()),
        format!("{} may not castle", color_name(other)),
    )];
    for side in [starter, other] {
        let rights = setup.castling_rights | at_home & side.backrank();
        variants.push((with_rights(rights), format!("{} may castle", color_name(side))));
    }
    for pawn in setup.board.by_piece(other.pawn()) & other.relative_rank(Rank::Fourth) {
        let on = |rank| Square::from_coords(pawn.file(), other.relative_rank(rank));
        variants.push((
            Setup { ep_square: Some(on(Rank::Third)), ..setup.clone() },
            format!("the last move was {}-{pawn}, which allows en passant", on(Rank::Second)),
        ));
    }
    if starter != task.conventional_starter() && task.play() == keymove_core::Play::Help {
        let swapped = Setup { turn: other, ep_square: None, ..setup.clone() };
        variants.push((swapped, format!("{} starts, as is usual in {task}", color_name(other))));
    }
    variants
}
