//! What a run has to say about itself as a whole.

use std::path::PathBuf;

use keymove_core::{Coded, text::counted};

use crate::{
    analysis::Rejections,
    games::{NameError, with_games},
};

/// Something to tell the user about a whole run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Notice {
    /// What was assumed about a whole input.
    #[error("{0}")]
    Assumed(String),
    /// Some records were set aside.
    #[error("skipped {count} of {}: {kind}", counted(*.records, noun))]
    Skipped {
        /// What they were, as in "games without that player".
        kind: &'static str,
        /// How many.
        count: usize,
        /// How many were read in all.
        records: usize,
        /// What is counted: "record" or "game".
        noun: &'static str,
    },
    /// So many records came with results of other puzzles.
    #[error("{} changed after being analysed, so the stored results were dropped", counted(*.0, "puzzle"))]
    StaleResults(usize),
    /// What mining found.
    #[error(transparent)]
    Mined(Harvest),
    /// The run's time ended before its inputs did.
    #[error("the time ended after {}", counted(*.records, noun))]
    TimeEnded {
        /// How many were done.
        records: usize,
        /// What is counted: "record" or "game".
        noun: &'static str,
    },
    /// The time ended before an order was met. It says how far that is, and what was in the way.
    #[error("{0}")]
    OrderUnmet(String),
    /// There is nothing to resume.
    #[error("there is no {} to go on from, so the run starts from the first game", .0.display())]
    NoJournal(PathBuf),
    /// The journal is of format 1.
    #[error(
        "{} is from an earlier release, which recorded only the inputs' sizes and the kind of \
         search: make sure that the games, --model, --caution and the limits are the same",
        .0.display()
    )]
    OldJournal(PathBuf),
    /// No game has the wanted player.
    #[error(transparent)]
    NoSuchPlayer(NameError),
    /// These players' names hold the wanted one, or are nearly the same.
    #[error("taken for other players, unless --also names them: {}", with_games(.0))]
    Namesakes(Vec<(String, usize)>),
    /// Nobody has the games that a review needs.
    #[error("nobody has {}{}", counted(*.least, "game"), match &.most[..] {
        [] => ": the games have no White or Black tags".into(),
        most => format!("; name a player with --player, or lower --min-games. There are {}", with_games(most)),
    })]
    TooFewGames {
        /// How many are needed.
        least: usize,
        /// Those who have the most.
        most: Vec<(String, usize)>,
    },
    /// So many players have too few games to be reviewed unasked.
    #[error("left out {} with fewer than {}", counted(*.players, "player"), counted(*.least, "game"))]
    LeftOut {
        /// How many.
        players: usize,
        /// How many games are needed.
        least: usize,
    },
    /// So many games came more than once, and were counted once.
    #[error("left out {} that came a second time", counted(*.0, "game"))]
    RepeatedGames(usize),
    /// The built-in collection was put into the library.
    #[error(
        "the library now has the collection \"starter\", which is built in; `keymove import` adds your own"
    )]
    StarterAdded,
    /// The library that is searched has no puzzles.
    #[error("{} has no puzzles to compare with", .0.display())]
    EmptyLibrary(PathBuf),
    /// A library cannot take the analyses of its puzzles, for this reason.
    #[error("the results are not remembered: {0}")]
    NotRemembered(String),
    /// Which attempts were recorded.
    #[error("{0}")]
    Recorded(String),
    /// A sheet with no count would be very long, and so has this many puzzles.
    #[error("many puzzles match, so {0} are printed; --count gives another number")]
    CountAssumed(usize),
}

impl Notice {
    /// Whether it comes only once the work has ended.
    pub fn is_final(&self) -> bool {
        !matches!(
            self,
            Self::Assumed(_)
                | Self::NoJournal(_)
                | Self::OldJournal(_)
                | Self::Namesakes(_)
                | Self::NotRemembered(_)
        )
    }
}

impl Coded for Notice {
    fn code(&self) -> &str {
        match self {
            Self::Assumed(_) => "assumed",
            Self::Skipped { .. } => "skipped",
            Self::StaleResults(_) => "stale-results",
            Self::Mined(_) => "mined",
            Self::TimeEnded { .. } | Self::OrderUnmet(_) => "time-ended",
            Self::NoJournal(_) => "no-journal",
            Self::OldJournal(_) => "old-journal",
            Self::NoSuchPlayer(_) => "no-such-player",
            Self::Namesakes(_) => "namesakes",
            Self::TooFewGames { .. } => "too-few-games",
            Self::LeftOut { .. } => "skipped",
            Self::RepeatedGames(_) => "repeated-games",
            Self::EmptyLibrary(_) => "empty-library",
            Self::StarterAdded => "starter-added",
            Self::NotRemembered(_) => "not-remembered",
            Self::Recorded(_) => "recorded",
            Self::CountAssumed(_) => "assumed",
        }
    }
}

/// What some games gave.
#[derive(Debug, Clone, Default, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} in {}{}",
    counted(*.puzzles, "puzzle"),
    counted(*.games, "game"),
    rejected.iter().map(|(reason, count)| format!("; {count} rejected: {reason}")).collect::<String>()
)]
#[non_exhaustive]
pub struct Harvest {
    /// The different puzzles, before any selection.
    pub puzzles: usize,
    /// The games, good or bad.
    pub games: usize,
    /// The other candidates.
    pub rejected: Rejections,
}
