//! What the analyses have to say about a record, besides its sections.

use keymove_core::{Coded, Stipulation};
use keymove_report::Status;
use keymove_tactics::NoLine;

/// Why a well-formed record cannot be processed.
#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Unfit {
    #[error(
        "it has no FEN tag: this is a whole game, not a puzzle; `keymove mine` finds the puzzles \
         in games"
    )]
    WholeGame,
    #[error("the model's output is not a number: its weights may be damaged")]
    DamagedModel,
    #[error("only directmates are repaired")]
    NoDirectmate,
    #[error("it has no line")]
    NoLine,
    #[error("it has no attempt: give the option attempt, or a column or field called Attempt")]
    NoAttempt,
}

impl Coded for Unfit {
    fn code(&self) -> &str {
        match self {
            Self::WholeGame => "whole-game",
            Self::DamagedModel => "damaged-model",
            Self::NoDirectmate => "no-directmate",
            Self::NoLine => "no-line",
            Self::NoAttempt => "no-attempt",
        }
    }
}

#[derive(Debug, Clone, thiserror::Error)]
pub(super) enum Warning {
    #[error("it is not rated, since no line was given or found")]
    NoLineToRate,
    #[error("it is not rated, since the time ended first")]
    NoTimeToRate,
    #[error("it has no tree, since an engine plays only to win or to draw")]
    NoTree,
    #[error(
        "the line ends with the opponent's move, which is not rated; if it starts with a set-up \
         move, use --first-move setup"
    )]
    EndsWithOpponent,
    #[error("as {task}, its status is {}", status.name())]
    Unsound { task: Stipulation, status: Status },
    #[error("the first move is the best, but leads the next by less than Lichess's rule asks")]
    OnlyBestMove,
    #[error("the position holds no tactic: {}", .0.reason())]
    NoTactic(NoLine),
    #[error("it has no task, and is taken for a study to {}", .0.goal().name())]
    TakenForStudy(Stipulation),
    #[error("{}", if *.0 == Status::NoSolution { "the study has no solution" } else { "no solution of the study was found" })]
    NoStudyLine(Status),
    #[error("its beauty is that of one line: the budget ended before the others were found")]
    BeautyOfOneLine,
    /// Holds the moves that were not played.
    #[error("the game ended before {0}, which is forced")]
    MateNotPlayed(String),
    #[error("no proof game that was supplied reaches this position")]
    NoProofGameReaches,
    #[error("the budget ended before the search for an obstacle did")]
    ObstacleSearchCut,
}

impl Coded for Warning {
    fn code(&self) -> &str {
        match self {
            Self::NoLineToRate => "no-line",
            Self::NoTree => "no-tree",
            Self::NoTimeToRate | Self::BeautyOfOneLine | Self::ObstacleSearchCut => "out-of-budget",
            Self::EndsWithOpponent => "ends-with-opponent",
            Self::Unsound { .. } => "unsound",
            Self::OnlyBestMove => "only-best-move",
            Self::TakenForStudy(_) => "taken-for-study",
            Self::NoStudyLine(_) => "no-study-line",
            Self::NoTactic(_) => "no-tactic",
            Self::MateNotPlayed(_) => "mate-not-played",
            Self::NoProofGameReaches => "proof-game-misses",
        }
    }
}
