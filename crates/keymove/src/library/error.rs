//! Why something cannot be done with a library.

use keymove_core::{
    Coded,
    text::{counted, excerpt, listed_up_to},
};
use keymove_rating::ModelError;
use keymove_store::StoreError;

/// Why something cannot be done with a library.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LibraryError {
    /// The library itself has refused.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// A built-in network cannot be loaded.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// A name fits no pupil.
    #[error("no pupil is called \"{}\"; {}", excerpt(.wanted), match &.nearest[..] {
        [] => "`keymove pupil add` adds one".into(),
        names => format!("the nearest: {}", quoted(names)),
    })]
    NoPupil {
        /// The name.
        wanted: String,
        /// The names that are most like it.
        nearest: Vec<String>,
    },
    /// A name fits several.
    #[error("\"{}\" fits {}: give the whole name", excerpt(.0), quoted(.1))]
    SeveralPupils(String, Vec<String>),
    /// A pupil is to be removed, and only part of the name is given.
    #[error("to remove \"{0}\", give the whole name")]
    PartOfName(String),
    /// A file gives an attempt to one pupil, and the request to another.
    #[error("it is an attempt of {0}, and not of {1}")]
    OtherPupil(String, String),
    /// A name has no letter or digit.
    #[error("\"{}\" is no name", excerpt(.0))]
    NoName(String),
    /// No pupil is in this class. It holds the classes that there are.
    #[error("no pupil is in the class \"{}\"; {}", excerpt(.0), match &.1[..] {
        [] => "`keymove pupil edit NAME --class CLASS` puts one there".into(),
        names => format!("the classes: {}", quoted(names)),
    })]
    NoClass(String, Vec<String>),
    /// No puzzle has this id. It holds one that differs only in its capitals, if there is any.
    #[error("the library has no puzzle \"{}\"{}", excerpt(.0), String::from_iter(.1.iter().map(|id| format!("; capitals count, and it has \"{id}\""))))]
    NoPuzzle(String, Option<String>),
    /// Several have. It holds the number and the collection of each.
    #[error("several puzzles have the id \"{}\": name one as {}", excerpt(.0), listed_up_to(.1.clone(), 6).replace(" and ", " or "))]
    SeveralPuzzles(String, Vec<String>),
    /// The pupil has no sheet of this number, or with none, no sheet to mark.
    #[error("{} has no {}", .0, .1.map_or("sheet that is not marked yet; --sheet N marks one again".into(), |it| format!("sheet {it}")))]
    NoSheet(String, Option<u32>),
    /// The pupil has several sheets to mark.
    #[error("{} has the sheets {} to mark: name one with --sheet", .0, listed_up_to(.1.iter().map(u32::to_string).collect(), 12))]
    SeveralSheets(String, Vec<u32>),
    /// A mark is for a puzzle that the sheet does not have.
    #[error("the sheet has {}, and no no. {}", counted(*.1, "puzzle"), .0)]
    NoSuchPlace(usize, usize),
    /// The program that runs the request allows it no library.
    #[error(
        "on this address the library needs the server's token, as `Authorization: Bearer TOKEN`; `keymove serve --token` sets one"
    )]
    Barred,
}

fn quoted(names: &[String]) -> String {
    listed_up_to(names.iter().map(|name| format!("\"{}\"", excerpt(name))).collect(), 12)
}

impl Coded for LibraryError {
    fn code(&self) -> &str {
        match self {
            Self::Store(error) => error.code(),
            Self::Model(_) => "unusable-model",
            Self::NoPupil { .. } | Self::PartOfName(_) => "no-such-pupil",
            Self::SeveralPupils(..) | Self::OtherPupil(..) => "several-pupils",
            Self::NoName(_) => "bad-name",
            Self::NoClass(..) => "no-such-class",
            Self::NoPuzzle(..) | Self::NoSuchPlace(..) => "no-such-puzzle",
            Self::SeveralPuzzles(..) => "several-puzzles",
            Self::NoSheet(..) => "no-such-sheet",
            Self::SeveralSheets(..) => "several-sheets",
            Self::Barred => "no-token",
        }
    }
}
