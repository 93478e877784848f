//! Why a library cannot do what is asked.

use std::{io, path::PathBuf};

use keymove_core::{
    Coded,
    text::{excerpt, listed_up_to},
};
use rusqlite::ErrorCode;

/// Why a library cannot do what is asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// Something is wrong with the file.
    #[error("{}: {fault}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: Fault,
    },
    /// No library is named, and the system has no folder for the user's data.
    #[error("there is no home folder for the library: name a file with --library")]
    NoHome,
    /// No collection has this name.
    #[error("the library has no collection \"{}\"{}", excerpt(.wanted), match .known.is_empty() {
        true => String::new(),
        false => format!("; it has {}", listed_up_to(.known.iter().map(|it| format!("\"{it}\"")).collect(), 20)),
    })]
    NoCollection {
        /// The name.
        wanted: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// A collection or a pupil has this name already.
    #[error("the name \"{}\" is taken", excerpt(.0))]
    NameTaken(String),
    /// A name is empty, too long, or holds a control character.
    #[error("a name has 1 to {most} characters, on one line", most = crate::collections::LONGEST_NAME)]
    BadName,
}

/// What is wrong with a library's file. None of these loses what was stored before.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It is not there.
    #[error("there is no library here yet; `keymove import` makes one")]
    Missing,
    /// It holds something else.
    #[error("it is not a Keymove library, or its start is damaged, and it was left as it is")]
    Foreign,
    /// A later release has written it.
    #[error(
        "it is a library of version {found}, from a later Keymove; this one reads up to {known}"
    )]
    Newer {
        /// Its version.
        found: usize,
        /// The latest that this release reads.
        known: usize,
    },
    /// It, or its folder, may not be written.
    #[error("the library or its folder is read-only")]
    ReadOnly,
    /// There is no room.
    #[error("the disk is full; all that was stored before is still there")]
    Full,
    /// The system cannot read or write it.
    #[error("the disk failed or has no room ({0}); all that was stored before is still there")]
    Disk(String),
    /// Another program has been writing for a long time.
    #[error("another program is writing to the library, and has not let go of it")]
    Busy,
    /// Its contents make no sense.
    #[error("the library is damaged ({0}); go back to a backup, or export what can still be read")]
    Damaged(String),
    /// It cannot be opened.
    #[error("the library cannot be opened: {0}")]
    Unopened(String),
    /// A backup would replace it.
    #[error("the file is there already: name another, or add --replace")]
    Exists,
    /// SQLite has refused something else.
    #[error("{0}")]
    Other(String),
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{
            FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType, Utf8Error,
        };
        match (error.sqlite_error_code(), &error) {
            (Some(ErrorCode::NotADatabase), _) => Self::Foreign,
            (Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied), _) => Self::ReadOnly,
            (Some(ErrorCode::DiskFull), _) => Self::Full,
            (Some(ErrorCode::SystemIoFailure), _) => Self::Disk(error.to_string()),
            (Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked), _) => Self::Busy,
            (Some(ErrorCode::CannotOpen), _) => {
                Self::Unopened("it is no file, or its folder may not be written".into())
            }
            (Some(ErrorCode::DatabaseCorrupt), _)
            | (
                _,
                FromSqlConversionFailure(..)
                | IntegralValueOutOfRange(..)
                | InvalidColumnType(..)
                | Utf8Error(..),
            ) => Self::Damaged(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Unopened(error.to_string())
    }
}

impl Fault {
    pub(crate) fn of(self, path: impl Into<PathBuf>) -> StoreError {
        StoreError::File { path: path.into(), fault: self }
    }
}

/// For a stored value that cannot be read back.
pub(crate) fn damaged(cause: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(0, rusqlite::types::Type::Text, cause.into())
}

impl Coded for StoreError {
    fn code(&self) -> &str {
        match self {
            Self::File { fault, .. } => match fault {
                Fault::Missing => "no-library",
                Fault::Foreign => "not-a-library",
                Fault::Newer { .. } => "newer-library",
                Fault::ReadOnly => "read-only",
                Fault::Full => "disk-full",
                Fault::Busy => "busy",
                Fault::Damaged(_) => "damaged-library",
                Fault::Exists => "file-exists",
                Fault::Disk(_) | Fault::Unopened(_) | Fault::Other(_) => "system",
            },
            Self::NoHome => "no-library",
            Self::NoCollection { .. } => "no-such-collection",
            Self::NameTaken(_) => "name-taken",
            Self::BadName => "bad-name",
        }
    }
}
