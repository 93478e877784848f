//! Who moves and what rights there are, where a record leaves that open or the user overrules it.

use keymove_core::{
    Budget, Diagram, Play, Stipulation, Stopped,
    shakmaty::{Bitboard, Color, Square},
};
use keymove_retro::{Rights, RightsReason, conventional_rights_within};

use crate::{ReadOptions, warning::ReadWarning};

/// What a file of compositions says in place of a side to move and rights.
#[derive(Debug, Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
#[serde(from = "PackedRules", into = "PackedRules")]
pub(crate) struct ProblemRules {
    pub other_side_starts: bool,
    /// The kings and rooks that have moved.
    pub moved: Bitboard,
    pub en_passant: Option<Square>,
}

type PackedRules = (bool, u64, Option<u8>);

impl From<ProblemRules> for PackedRules {
    fn from(rules: ProblemRules) -> Self {
        (rules.other_side_starts, rules.moved.0, rules.en_passant.map(u8::from))
    }
}

impl From<PackedRules> for ProblemRules {
    fn from((other_side_starts, moved, square): PackedRules) -> Self {
        let en_passant = square.and_then(|square| square.try_into().ok());
        Self { other_side_starts, moved: Bitboard(moved), en_passant }
    }
}

/// Fills in what `diagram` leaves open, and gives what was assumed.
pub(crate) fn settle(
    diagram: &mut Diagram,
    task: Option<Stipulation>,
    rules: Option<ProblemRules>,
    options: &ReadOptions,
    budget: &Budget,
) -> Vec<ReadWarning> {
    let usual = task.map_or(Color::White, Stipulation::conventional_starter);
    let ProblemRules { other_side_starts, moved, en_passant } = rules.unwrap_or_default();
    let (setup, mut warnings) = (&mut diagram.setup, Vec::new());
    if !diagram.states_turn {
        setup.turn = usual ^ other_side_starts;
        warnings.extend(rules.is_none().then_some(ReadWarning::TurnAssumed(usual)));
    }
    if !diagram.states_rights {
        let mut rooks = !moved;
        for side in
            Color::ALL.into_iter().filter(|side| (setup.board.by_piece(side.king()) & moved).any())
        {
            rooks &= !Bitboard::from_rank(side.backrank());
        }
        if options.castling.is_some() {
            rooks = Bitboard::EMPTY;
        }
        let rights = conventional_rights_within(setup, rooks, &mut budget.clone());
        let rights = rights.unwrap_or_else(|Stopped| {
            warnings.push(ReadWarning::RightsPresumed);
            Rights::presumed(setup, rooks)
        });
        // A duplex has one en passant square for its two parts.
        let stated = en_passant.filter(|square| (square.rank() as u8 > 3) == setup.turn.is_white());
        (setup.castling_rights, setup.ep_square) = (rights.castling, stated.or(rights.en_passant));
        let holds = |reason: &RightsReason| {
            options.en_passant.is_none() || !matches!(reason, RightsReason::EnPassant { .. })
        };
        warnings.extend(rights.coded_reasons.into_iter().filter(holds).map(ReadWarning::Rights));
    }
    if let Some(rooks) = options.castling {
        diagram.states_rights = true;
        setup.castling_rights = rooks & Diagram::rooks_at_home(&setup.board);
    }
    setup.ep_square = options.en_passant.unwrap_or(setup.ep_square);
    diagram.warnings = warnings.iter().map(ToString::to_string).collect();
    warnings
}

/// Says so if a FEN gives the first move of a helpmate to the side that seldom has it.
pub(crate) fn unusual_starter(turn: Color, task: Stipulation) -> Option<ReadWarning> {
    (task.play() == Play::Help && turn != task.conventional_starter())
        .then_some(ReadWarning::UnusualStarter { turn, task })
}
