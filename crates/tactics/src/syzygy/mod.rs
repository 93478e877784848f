//! Syzygy tablebases: the proved result of positions with few men.

mod checksum;
mod files;

use std::{
    collections::BTreeSet,
    env,
    ffi::{OsStr, OsString},
    fmt, io,
    ops::Neg,
    path::Path,
    sync::Arc,
};

use keymove_core::{
    Coded, notation,
    shakmaty::{Chess, Move, Position},
};
use shakmaty_syzygy::{
    AmbiguousWdl, Metric, ProbeError, SyzygyError, Tablebase, Wdl, filesystem::Filesystem,
};

use self::files::CheckedFiles;

/// Tables of so many men are checked at once, in a few milliseconds, and larger ones when first used.
const CHECKED_AT_ONCE: usize = 4;

/// What best play comes to, for the side to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fate {
    /// It loses.
    Loss,
    /// It draws.
    Draw,
    /// It wins.
    Win,
}

impl Neg for Fate {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// Whether the fifty-move rule holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rules {
    /// It does, from the position's own count.
    #[default]
    Game,
    /// It does not (WFCC Codex, article 17).
    Study,
}

/// Why a folder of tables cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TablesError {
    /// The folder cannot be listed.
    #[error("the Syzygy folder {folder} cannot be read: {cause}")]
    Folder {
        /// Its path.
        folder: String,
        /// What went wrong.
        cause: String,
    },
    /// It has no table of results.
    #[error("the Syzygy folder {0} holds no table of results: they have names such as KPvK.rtbw")]
    Empty(String),
    /// A table is cut short, changed or unreadable.
    #[error("the Syzygy table {file} is damaged ({cause}): download it again, or remove it")]
    Damaged {
        /// Its name.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
}

impl Coded for TablesError {
    fn code(&self) -> &str {
        match self {
            Self::Folder { .. } | Self::Empty(_) => "no-tables",
            Self::Damaged { .. } => "damaged-table",
        }
    }
}

/// A set of Syzygy tables. Clones share it.
#[derive(Clone)]
pub struct Tables(Arc<Set>);

struct Set {
    tablebase: Tablebase<Chess>,
    folders: OsString,
    files: BTreeSet<String>,
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} Syzygy files of up to {} men", self.0.files.len(), self.most_men())
    }
}

impl Tables {
    /// The tables in a folder, or in several that are joined as the `PATH` is.
    pub fn open(folders: impl AsRef<OsStr>) -> Result<Self, TablesError> {
        let (folders, reader) = (folders.as_ref(), Arc::new(CheckedFiles::new()));
        let mut tablebase = Tablebase::with_filesystem(reader.clone());
        let mut files = BTreeSet::new();
        for folder in env::split_paths(folders) {
            let paths = reader.read_dir(&folder).map_err(|cause| TablesError::Folder {
                folder: folder.display().to_string(),
                cause: cause.to_string(),
            })?;
            for path in paths {
                let add = || {
                    tablebase.add_file(&path)?;
                    if men_in(&path) <= CHECKED_AT_ONCE {
                        reader.open(&path).map(drop)
                    } else {
                        Ok(())
                    }
                };
                match { add }() {
                    Ok(()) => files.extend(path.file_name().map(|it| it.display().to_string())),
                    // It is not named as a table is.
                    Err(error) if error.kind() == io::ErrorKind::InvalidInput => {}
                    Err(error) => {
                        let file = path.display().to_string();
                        return Err(TablesError::Damaged { file, cause: error.to_string() });
                    }
                }
            }
        }
        if !files.iter().any(|file| file.ends_with(extension(Metric::Wdl))) {
            return Err(TablesError::Empty(folders.display().to_string()));
        }
        Ok(Self(Arc::new(Set { tablebase, folders: folders.into(), files })))
    }

    /// The most men, kings included, that any of the tables has.
    pub fn most_men(&self) -> usize {
        self.0.tablebase.max_pieces()
    }

    /// The files that a whole set of up to [`Self::most_men`] has and this one lacks, the smallest first.
    pub fn missing(&self) -> Vec<String> {
        let mut armies = vec![String::from("K")];
        for man in "QRBNP".chars() {
            let most = self.most_men() - 1;
            let with_more = |army: &String| {
                let army = army.clone();
                (0..=most - army.len())
                    .map(move |count| army.clone() + &man.to_string().repeat(count))
            };
            armies = armies.iter().flat_map(with_more).collect();
        }
        // The generator names the larger army first, and of two as large the one with the better men.
        let rank = |army: &str| Vec::from_iter(army.chars().map(|man| "PNBRQK".find(man)));
        armies.sort_by_key(|army| (army.len(), rank(army)));
        let pairs = armies.iter().enumerate().flat_map(|(at, first)| {
            armies[..=at].iter().map(move |second| format!("{first}v{second}"))
        });
        let tables = pairs.filter(|name| (3..=self.most_men()).contains(&(name.len() - 1)));
        let files = tables
            .flat_map(|name| [Metric::Wdl, Metric::Dtz].map(|it| name.clone() + extension(it)));
        let mut missing: Vec<_> = files.filter(|file| !self.0.files.contains(file)).collect();
        missing.sort_by_key(String::len);
        missing
    }

    pub(crate) fn folders(&self) -> &OsStr {
        &self.0.folders
    }

    /// Whether a whole set of this size has the position. The tables know nothing of castling.
    #[inline]
    pub fn reach(&self, position: &Chess) -> bool {
        position.board().occupied().count() <= self.most_men() && !position.castles().any()
    }

    /// The position's result, unless a table that it needs is missing, or a game's result hangs on
    /// a distance that the tables round.
    pub fn fate(&self, position: &Chess, rules: Rules) -> Result<Option<Fate>, TablesError> {
        if !self.reach(position) {
            return Ok(None);
        }
        let tablebase = &self.0.tablebase;
        let Some(fresh) = found(tablebase.probe_wdl_after_zeroing(position))? else {
            return Ok(None);
        };
        let by_sign = if fresh > Wdl::Draw { Fate::Win } else { Fate::Loss };
        Ok(match (fresh, rules) {
            (Wdl::Draw, _) | (Wdl::CursedWin | Wdl::BlessedLoss, Rules::Game) => Some(Fate::Draw),
            (_, Rules::Game) if position.halfmoves() > 0 && !position.is_checkmate() => {
                match found(tablebase.probe_wdl(position))? {
                    Some(AmbiguousWdl::Win | AmbiguousWdl::Loss) => Some(by_sign),
                    Some(AmbiguousWdl::MaybeWin | AmbiguousWdl::MaybeLoss) | None => None,
                    Some(_) => Some(Fate::Draw),
                }
            }
            _ => Some(by_sign),
        })
    }

    /// Every legal move with its result for the side that makes it, if the tables have them all.
    /// The best come first: the wins that make progress soonest, and the losses that put it off longest.
    pub fn ranked_moves(
        &self,
        position: &Chess,
        rules: Rules,
    ) -> Result<Option<Vec<RankedMove>>, TablesError> {
        let mut ranked = Vec::new();
        for played in position.legal_moves() {
            let after = notation::after(position, played);
            let Some(fate) = self.fate(&after, rules)?.map(Neg::neg) else { return Ok(None) };
            let plies = match fate {
                Fate::Draw => None,
                Fate::Win if after.is_checkmate() => Some(0),
                Fate::Win if played.is_zeroing() => Some(1),
                Fate::Win | Fate::Loss => self.distance(&after)?.map(|plies| plies + 1),
            };
            ranked.push(RankedMove { played, fate, plies });
        }
        ranked.sort_by_key(|it| {
            let plies = it.plies.map_or(0, i64::from);
            (-it.fate, if it.fate == Fate::Win { plies } else { -plies })
        });
        Ok(Some(ranked))
    }

    /// About how many plies the winner needs for a capture, a pawn's move or mate.
    pub(crate) fn distance(&self, position: &Chess) -> Result<Option<u32>, TablesError> {
        Ok(found(self.0.tablebase.probe_dtz(position))?
            .map(|it| it.ignore_rounding().0.unsigned_abs()))
    }
}

/// A move with what the tables say of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub played: Move,
    /// Its result for the side that makes it.
    pub fate: Fate,
    /// About how many plies the winner needs for a capture, a pawn's move or mate. A draw has none,
    /// nor has a set without `.rtbz` files.
    pub plies: Option<u32>,
}

const fn extension(metric: Metric) -> &'static str {
    match metric {
        Metric::Wdl => ".rtbw",
        Metric::Dtz => ".rtbz",
    }
}

fn men_in(table: &Path) -> usize {
    table.file_stem().map_or(0, |name| name.len().saturating_sub("v".len()))
}

fn found<T>(probed: Result<T, SyzygyError>) -> Result<Option<T>, TablesError> {
    match probed {
        Ok(value) => Ok(Some(value)),
        Err(SyzygyError::ProbeFailed { metric, material, error }) => Err(TablesError::Damaged {
            file: format!("{material}{}", extension(metric)),
            cause: match *error {
                ProbeError::Read { error } => error.to_string(),
                ProbeError::Magic { .. } | ProbeError::CorruptedTable { .. } => {
                    "it does not decode".into()
                }
            },
        }),
        Err(
            SyzygyError::Castling | SyzygyError::TooManyPieces | SyzygyError::MissingTable { .. },
        ) => Ok(None),
    }
}
