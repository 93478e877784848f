//! What a run of captures on one square wins.

use keymove_core::shakmaty::{Chess, Move, Position, Role};

pub(super) fn price(role: Role) -> i32 {
    [160, 640, 640, 1000, 1950, 20_000][role as usize - 1]
}

/// The material that `m` wins if both sides then capture on its square as long as that pays,
/// cheapest man first. Pins are ignored.
pub(super) fn exchange(position: &Chess, m: Move) -> i32 {
    let Move::Normal { role, from, capture, to, promotion } = m else { return 0 };
    let board = position.board();
    let mut gains = [0; 32];
    gains[0] = capture.map_or(0, price) + promotion.map_or(0, |new| price(new) - price(Role::Pawn));
    let (mut occupied, mut side) = (board.occupied().without(from), !position.turn());
    let (mut at_stake, mut count) = (price(promotion.unwrap_or(role)), 1);
    loop {
        let attackers = board.attacks_to(to, side, occupied) & occupied;
        let cheapest = Role::ALL
            .into_iter()
            .find_map(|role| Some((role, (attackers & board.by_role(role)).first()?)));
        let Some((role, square)) = cheapest.filter(|_| count < gains.len()) else { break };
        gains[count] = at_stake - gains[count - 1];
        (at_stake, side, count) = (price(role), !side, count + 1);
        occupied.discard(square);
    }
    gains[..count].iter().rev().copied().reduce(|later, gain| gain.min(-later)).unwrap_or(0)
}
