//! Looking for a proof that a position has no past.

use keymove_core::{
    Budget, Stopped,
    motif::bare,
    notation,
    shakmaty::{Bitboard, Color, Move, Role, Setup, attacks},
};
use rustc_hash::FxHashMap;

use crate::{
    Obstacle, Retraction, cage,
    kernel::Kernel,
    material::{miscounted, unplayable},
    mobility::{Field, HOME},
    parity,
    retraction::any_retraction,
};

/// How many moves are taken back, unless the caller says otherwise.
pub const USUAL_DEPTH: u8 = 6;
/// The work allowed for one position. Past it, whatever is still open counts as possible.
const MOST_KERNEL_NODES: u64 = 30_000_000;
const MOST_RETRACTIONS: u32 = 30_000;

/// A proof that no game reaches `setup`, if one is found by taking up to `depth` moves back.
///
/// The rights count as stated: with no en passant square, the last move was no double step that
/// would allow the capture.
pub fn obstacle(setup: &Setup, depth: u8) -> Option<Obstacle> {
    obstacle_within(setup, depth, &mut Budget::unlimited()).ok().flatten()
}

/// [`obstacle`], charged to `budget`. It fails if that ends before a proof is found.
///
/// A node is a move taken back, or a capture tried on the pawn files. A hard position takes 30
/// million, where the search gives up of itself.
pub fn obstacle_within(
    setup: &Setup,
    depth: u8,
    budget: &mut Budget,
) -> Result<Option<Obstacle>, Stopped> {
    inquire(setup, depth, true, budget)
}

/// [`obstacle`] for the men and the side to move alone, whatever the rights may be.
pub fn obstacle_without_rights(setup: &Setup, depth: u8) -> Option<Obstacle> {
    obstacle_without_rights_within(setup, depth, &mut Budget::unlimited()).ok().flatten()
}

/// [`obstacle_without_rights`], charged to `budget` as in [`obstacle_within`].
pub fn obstacle_without_rights_within(
    setup: &Setup,
    depth: u8,
    budget: &mut Budget,
) -> Result<Option<Obstacle>, Stopped> {
    let bare = Setup { castling_rights: Bitboard::EMPTY, ep_square: None, ..setup.clone() };
    inquire(&bare, depth, false, budget)
}

pub(crate) fn inquire(
    setup: &Setup,
    depth: u8,
    is_en_passant_stated: bool,
    budget: &mut Budget,
) -> Result<Option<Obstacle>, Stopped> {
    let mut inquiry = Inquiry {
        kernels: FxHashMap::default(),
        kernel_nodes: MOST_KERNEL_NODES,
        retractions: MOST_RETRACTIONS,
        budget,
    };
    // What the budget leaves open counts as possible, so a proof holds however late it comes.
    match inquiry.obstacle(setup, depth, is_en_passant_stated) {
        None if budget.is_spent() => Err(Stopped),
        found => Ok(found),
    }
}

/// The search for one position's obstacle.
struct Inquiry<'a> {
    kernels: FxHashMap<Kernel, bool>,
    kernel_nodes: u64,
    retractions: u32,
    budget: &'a mut Budget,
}

impl Inquiry<'_> {
    fn obstacle(
        &mut self,
        setup: &Setup,
        depth: u8,
        is_en_passant_stated: bool,
    ) -> Option<Obstacle> {
        (unplayable(setup))
            .or_else(|| miscounted(setup))
            .or_else(|| self.past(setup, depth.min(1), is_en_passant_stated, false))
            .or_else(|| self.standing(setup))
            .or_else(|| self.past(setup, depth, is_en_passant_stated, true))
    }

    /// What the men's places show, with no move taken back.
    fn standing(&mut self, setup: &Setup) -> Option<Obstacle> {
        let mut judge = || {
            let field = Field::new(setup)?;
            let supplies = [field.supply(Color::Black)?, field.supply(Color::White)?];
            let solve = |kernel: &Kernel| {
                kernel.is_solvable(&mut self.kernel_nodes, self.budget).unwrap_or(true)
            };
            if !*self.kernels.entry(Kernel::new(&field, supplies)).or_insert_with_key(solve) {
                return Err(Obstacle::Kernel(supplies[0].shut_in | supplies[1].shut_in));
            }
            cage::tangle(setup)
                .or_else(|| parity::wrong_side_to_move(&field, setup.turn))
                .map_or(Ok(()), Err)
        };
        judge().err()
    }

    /// Why `depth` moves cannot be taken back. If not `is_thorough`, any legal move will do.
    fn past(
        &mut self,
        setup: &Setup,
        depth: u8,
        is_en_passant_stated: bool,
        is_thorough: bool,
    ) -> Option<Obstacle> {
        if depth == 0 || (setup.board == HOME && setup.turn == Color::White) {
            return None;
        }
        let mut example = None;
        let has_past = any_retraction(setup, |Retraction { played, before }| {
            if is_en_passant_stated && setup.ep_square.is_none() && allows_en_passant(setup, played)
            {
                return false;
            }
            if !is_thorough || self.retractions == 0 || self.budget.is_spent() {
                return true;
            }
            self.retractions -= 1;
            self.budget.spend(1);
            // A piece's quiet move changes nothing that was not judged already.
            let is_new = played.is_capture() || played.is_castle() || played.role() == Role::Pawn;
            let here =
                is_new.then(|| miscounted(&before).or_else(|| self.standing(&before))).flatten();
            let Some(found) = here.or_else(|| self.past(&before, depth - 1, false, true)) else {
                return true;
            };
            example.get_or_insert_with(|| Box::new((name(played), found)));
            false
        });
        let checkers = bare::checkers(&setup.board, setup.turn);
        (!has_past).then(|| match (setup.ep_square, example) {
            (Some(square), None) => Obstacle::EnPassant(square),
            (_, None) if checkers.any() => Obstacle::Checks(checkers),
            (_, example) => Obstacle::LastMove(!setup.turn, example),
        })
    }
}

/// Whether `played`, the last move, was a double step that a pawn may now capture.
pub(crate) fn allows_en_passant(setup: &Setup, played: Move) -> bool {
    let (from, to) = notation::squares(played);
    let Some(passed) = attacks::between(from, to).first().filter(|_| played.role() == Role::Pawn)
    else {
        return false;
    };
    let takers: Bitboard =
        attacks::pawn_attacks(!setup.turn, passed) & setup.board.by_piece(setup.turn.pawn());
    takers.into_iter().any(|taker| {
        let mut after = bare::moved(&setup.board, taker, passed);
        after.discard_piece_at(to);
        bare::checkers(&after, setup.turn).is_empty()
    })
}

/// As retro analysts write a move, with what it captured: "Rd1xNd8".
fn name(played: Move) -> String {
    let (from, to) = notation::squares(played);
    let letter =
        |role: Role| if role == Role::Pawn { String::new() } else { role.upper_char().into() };
    let sign = played.capture().map_or("-".into(), |victim| format!("x{}", victim.upper_char()));
    let promotion =
        played.promotion().map_or(String::new(), |role| format!("={}", role.upper_char()));
    format!("{}{from}{sign}{to}{promotion}", letter(played.role()))
}
