//! The problemists' convention, for files that give no rights.

use keymove_core::{
    Budget, Coded, Diagram, Stopped, color_name, notation,
    shakmaty::{Bitboard, Color, Setup, Square, attacks},
};

use crate::{
    Obstacle, USUAL_DEPTH,
    history::{allows_en_passant, inquire},
    mobility::beside,
    retractions,
};

/// The rights that a diagram has by convention.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rights {
    /// The rooks that may castle: those at home, unless the right is provably lost.
    pub castling: Bitboard,
    /// The en passant square, if the double step is provably the last move.
    pub en_passant: Option<Square>,
    /// What was proved, in words.
    pub reasons: Vec<String>,
    /// The same reasons, in the same order, as types.
    pub coded_reasons: Vec<RightsReason>,
}

/// What the past of a diagram proves about one of its rights.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RightsReason {
    /// A king or rook at home must have moved.
    #[error(
        "{} may not castle with the rook on {rook}: if neither it nor the king had moved, {obstacle}",
        color_name(*side)
    )]
    Castling {
        /// Whose right is lost.
        side: Color,
        /// Where the rook stands.
        rook: Square,
        /// Why no game reaches the diagram with that right.
        obstacle: Obstacle,
    },
    /// A double step was the last move.
    #[error("en passant is allowed: the last move must have been {from}-{to}")]
    EnPassant {
        /// Where the pawn started.
        from: Square,
        /// Where it stands.
        to: Square,
    },
}

impl Coded for RightsReason {
    fn code(&self) -> &str {
        match self {
            Self::Castling { .. } => "castling-lost",
            Self::EnPassant { .. } => "en-passant-proved",
        }
    }
}

impl Rights {
    /// The rights when nothing is proved: the rooks at home among `rooks` may castle, and no pawn
    /// may capture en passant.
    pub fn presumed(setup: &Setup, rooks: Bitboard) -> Self {
        let castling = Diagram::rooks_at_home(&setup.board) & rooks;
        Self { castling, en_passant: None, reasons: Vec::new(), coded_reasons: Vec::new() }
    }

    fn add(&mut self, reason: RightsReason) {
        self.reasons.push(reason.to_string());
        self.coded_reasons.push(reason);
    }
}

/// The rights of the men and the side to move in `setup`. Only the rooks among `rooks` may castle.
///
/// ```
/// use keymove_core::{Diagram, shakmaty::Bitboard};
///
/// // Black's last move was with the king or the rook.
/// let diagram = Diagram::from_fen("r3k3/p1p5/Q3K3/8/8/8/8/8 w")?;
/// assert!(keymove_retro::conventional_rights(&diagram.setup, Bitboard::FULL).castling.is_empty());
/// # Ok::<(), keymove_core::PositionError>(())
/// ```
pub fn conventional_rights(setup: &Setup, rooks: Bitboard) -> Rights {
    conventional_rights_within(setup, rooks, &mut Budget::unlimited())
        .unwrap_or_else(|Stopped| Rights::presumed(setup, rooks))
}

/// [`conventional_rights`], charged to `budget`. It fails if that ends before they are settled.
pub fn conventional_rights_within(
    setup: &Setup,
    rooks: Bitboard,
    budget: &mut Budget,
) -> Result<Rights, Stopped> {
    let mut rights = Rights::presumed(setup, rooks);
    let with = |castling_rights| Setup { castling_rights, ep_square: None, ..setup.clone() };
    let mut obstacle = |setup: &Setup, is_en_passant_stated| {
        inquire(setup, USUAL_DEPTH, is_en_passant_stated, budget)
    };
    let bare = with(Bitboard::EMPTY);
    let pawns = |side: Color| setup.board.by_piece(side.pawn());
    let has_neighbours = (beside(pawns(setup.turn)) & pawns(!setup.turn)).any();
    // A diagram with no past at all proves nothing about its rights.
    if (rights.castling.is_empty() && !has_neighbours) || obstacle(&bare, false)?.is_some() {
        return Ok(rights);
    }
    for rook in rights.castling {
        if let Some(obstacle) = obstacle(&with(rook.into()), false)? {
            rights.castling.discard(rook);
            let side = setup.board.color_at(rook).unwrap_or(setup.turn);
            rights.add(RightsReason::Castling { side, rook, obstacle });
        }
    }
    if has_neighbours && obstacle(&bare, true)?.is_some() {
        let mut possible = Vec::new();
        for last in retractions(&bare) {
            if allows_en_passant(&bare, last.played) && obstacle(&last.before, false)?.is_none() {
                possible.push(last.played);
            }
        }
        if let [only] = possible[..] {
            let (from, to) = notation::squares(only);
            rights.en_passant = attacks::between(from, to).first();
            rights.add(RightsReason::EnPassant { from, to });
        }
    }
    Ok(rights)
}
