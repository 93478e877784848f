//! What was assumed or dropped in reading a record.

use keymove_core::{Coded, Stipulation, color_name, shakmaty::Color, text};
use keymove_report::{Section, SectionSet};
use keymove_retro::RightsReason;

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum ReadWarning {
    #[error("no side to move is given: {} is assumed", color_name(*.0))]
    TurnAssumed(Color),
    #[error(
        "{} starts, as the FEN says, though {} usually starts {task}",
        color_name(*.turn),
        color_name(!*.turn)
    )]
    UnusualStarter { turn: Color, task: Stipulation },
    #[error(transparent)]
    Rights(RightsReason),
    #[error("the budget ended before the rights were proved, so castling is presumed")]
    RightsPresumed,
    #[error(
        "Lichess's lines have an even number of moves and this has {0}: the side to move is taken \
         to solve"
    )]
    OddLichessLine(usize),
    #[error("the option NoCastling names no squares, so it forbids nothing, as in Popeye")]
    BareNoCastling,
    #[error("a comment names the move {0}, which is not taken as the solution")]
    MoveInComment(String),
    #[error("the first move is marked as a mistake: check that the solution is not in a variation")]
    StartsWithMistake,
    #[error("only the best move is given, so it is taken as the whole line")]
    OnlyBestMove,
    #[error("the line is cut at a null move, after {}", text::counted(*.0, "move"))]
    NullMove(usize),
    #[error(
        "the row has {} and the table {columns}: check that its moves are whole",
        text::counted(*.cells, "cell")
    )]
    UnevenRow { cells: usize, columns: usize },
    #[error(
        "the puzzle has changed since it was analysed, so these results are dropped: {}",
        .0.iter().map(Section::name).collect::<Vec<_>>().join(", ")
    )]
    StaleResults(SectionSet),
    #[error("its comments and variations are kept, though they may be about the earlier puzzle")]
    StaleNotes,
    #[error("the position was changed, and the set-up move that no longer leads to it is dropped")]
    SetupDropped,
    #[error("setup does not lead to fen, and is believed; remove setup to use fen")]
    FenOverruled,
    #[error("the printed solution is read only up to its first fault: {0}")]
    PrintedLineCut(String),
    #[error("no main line could be read from the printed solution, so it is not tested")]
    NoPrintedLine,
    #[error(
        "the field {0} holds legal moves, and is not used; --moves-field makes it the solution"
    )]
    UnusedField(String),
    #[error("the field {0} holds no moves, so it is not tested")]
    NoMovesInField(String),
    #[error(
        "the solution is taken from {}, but the field {other} has another; --moves-field chooses",
        .used.as_ref().map_or("the moves".into(), |name| format!("the field {name}"))
    )]
    TwoSolutions { used: Option<String>, other: String },
    #[error(
        "{} is taken to solve, by {reason}, though {against} speaks for {}; --first-move settles it",
        color_name(*.solver),
        color_name(!*.solver)
    )]
    SolverInDoubt { solver: Color, reason: String, against: String },
    #[error(
        "{} is taken to solve, by {reason}, so the line has no set-up move; --first-move settles it",
        color_name(*.solver)
    )]
    NoSetupMove { solver: Color, reason: String },
    #[error("{written} is not {}", if written.contains('#') { "mate" } else { "check" })]
    FalseSign { written: String },
    #[error(
        "the best move that was found is {0}, which the record says to avoid, so it has no line"
    )]
    AvoidedMoveFound(String),
    #[error("the line starts with {0}, which the record says to avoid")]
    AvoidedMoveGiven(String),
}

impl Coded for ReadWarning {
    fn code(&self) -> &str {
        match self {
            Self::TurnAssumed(_) => "turn-assumed",
            Self::UnusualStarter { .. } => "unusual-starter",
            Self::Rights(reason) => reason.code(),
            Self::RightsPresumed => "out-of-budget",
            Self::OddLichessLine(_) => "odd-line",
            Self::BareNoCastling => "bare-no-castling",
            Self::MoveInComment(_) => "move-in-comment",
            Self::StartsWithMistake => "starts-with-mistake",
            Self::OnlyBestMove => "only-best-move",
            Self::NullMove(_) => "null-move",
            Self::UnevenRow { .. } => "uneven-row",
            Self::StaleResults(_) => "stale-results",
            Self::StaleNotes => "stale-notes",
            Self::SetupDropped => "setup-dropped",
            Self::PrintedLineCut(_) | Self::NoPrintedLine => "printed-line-cut",
            Self::FenOverruled => "fen-overruled",
            Self::UnusedField(_) | Self::NoMovesInField(_) => "unused-field",
            Self::TwoSolutions { .. } => "two-solutions",
            Self::SolverInDoubt { .. } => "solver-in-doubt",
            Self::NoSetupMove { .. } => "no-setup-move",
            Self::FalseSign { .. } => "false-sign",
            Self::AvoidedMoveFound(_) | Self::AvoidedMoveGiven(_) => "avoided-move",
        }
    }
}
