//! Opening a library, bringing it up to date, and its transactions.

use std::{
    env,
    fs::{self, File},
    io::{self, Read},
    path::{self, Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::{Fault, StoreError};

/// "KMov", in the header of the file.
const APPLICATION_ID: i32 = 0x4b4d_6f76;
/// Each takes a library from one version to the next.
const STEPS: &[&str] = &[include_str!("schema/1.sql"), include_str!("schema/2.sql")];
/// How long another program's writing is waited for. Keymove's own takes a second or two.
const PATIENCE: Duration = Duration::from_secs(30);

/// One connection to a library. Any number of them, in any processes, may be open at once.
#[derive(Debug)]
pub struct Library {
    pub(crate) db: Connection,
    path: PathBuf,
    /// After `db`, so that it is dropped after it.
    _presence: Presence,
}

/// The files of this process's connections. To open and close one in any other way would, on Unix,
/// release all the process's locks on it, and let another process delete the log that it is using.
static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn open_files() -> MutexGuard<'static, Vec<PathBuf>> {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A connection's place in [`OPEN`].
#[derive(Debug)]
struct Presence(PathBuf);

impl Presence {
    fn new(file: PathBuf) -> Self {
        open_files().push(file.clone());
        Self(file)
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        let mut open = open_files();
        if let Some(at) = open.iter().position(|file| *file == self.0) {
            open.swap_remove(at);
        }
    }
}

impl Library {
    /// The version of the files that this release writes.
    pub const VERSION: usize = STEPS.len();

    /// The file that `KEYMOVE_LIBRARY` names, or else the one in the platform's folder for data.
    pub fn usual_path() -> Result<PathBuf, StoreError> {
        let in_data_folder = || {
            let folders = directories::ProjectDirs::from("", "", "keymove")?;
            Some(folders.data_dir().join("library.sqlite"))
        };
        let named = env::var_os("KEYMOVE_LIBRARY").filter(|path| !path.is_empty());
        named.map(PathBuf::from).or_else(in_data_folder).ok_or(StoreError::NoHome)
    }

    /// Whether `path` is an SQLite file, and so can be nothing that Keymove reads but a library.
    pub fn is_at(path: &Path) -> bool {
        let Some(file) = path.canonicalize().ok().filter(|file| file.is_file()) else {
            return false;
        };
        let (open, mut start) = (open_files(), [0; 16]);
        open.contains(&file)
            || File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == *b"SQLite format 3\0"
    }

    /// Opens the library, and makes it and its folder if they are not there.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, StoreError> {
        let path = path.into();
        let file = real_path(&path).map_err(|error| Fault::from(error).of(&path))?;
        let presence = Presence::new(file);
        let db = connect(&presence.0).map_err(|fault| fault.of(&path))?;
        Ok(Self { db, path, _presence: presence })
    }

    /// Opens a library that must be there.
    pub fn open_existing(path: impl Into<PathBuf>) -> Result<Self, StoreError> {
        let path = path.into();
        if path.exists() { Self::open(path) } else { Err(Fault::Missing.of(path)) }
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes all the changes of `work`, or none. No other connection writes meanwhile.
    pub fn at_once<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if !self.db.is_autocommit() {
            return work();
        }
        let begun = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate);
        let transaction = self.named(begun)?;
        let done = work()?;
        self.named(transaction.commit())?;
        Ok(done)
    }

    pub(crate) fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        self.at_once(|| self.named(work(&self.db)))
    }

    /// All that `work` reads is of one moment.
    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let begun = self.db.is_autocommit().then(|| self.db.unchecked_transaction());
        let _snapshot = self.named(begun.transpose())?;
        self.named(work(&self.db))
    }

    pub(crate) fn named<T>(&self, result: rusqlite::Result<T>) -> Result<T, StoreError> {
        result.map_err(|error| Fault::from(error).of(&self.path))
    }
}

/// Where `path` leads, once its folder is made. To SQLite, a relative name such as ":memory:" is no file.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    match (path.canonicalize(), path.parent().zip(path.file_name())) {
        (Err(_), Some((folder, name))) => {
            fs::create_dir_all(folder)?;
            Ok(folder.canonicalize()?.join(name))
        }
        (found, _) => found,
    }
}

fn connect(path: &Path) -> Result<Connection, Fault> {
    let is_read_only = path.metadata().is_ok_and(|file| file.permissions().readonly());
    let has_log = Path::new(&format!("{}-wal", path.display())).exists();
    let (name, access) = match is_read_only {
        // SQLite would otherwise make files beside it, which the folder may forbid, and leave them read-only.
        true if !has_log => {
            let escaped =
                path.to_string_lossy().replace('%', "%25").replace('?', "%3f").replace('#', "%23");
            (
                format!("file:{escaped}?immutable=1").into(),
                OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
            )
        }
        true => (path.to_owned(), OpenFlags::SQLITE_OPEN_READ_ONLY),
        false => {
            (path.to_owned(), OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)
        }
    };
    let mut db =
        Connection::open_with_flags::<PathBuf>(name, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    db.busy_timeout(PATIENCE)?;
    db.set_prepared_statement_cache_capacity(48);
    let found = version(&db)?;
    db.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
         PRAGMA journal_size_limit = 67108864",
    )?;
    // Two programs may make one library at the same moment. The one that loses looks again.
    let start = Instant::now();
    let mut is_current = found == Library::VERSION;
    while !is_current {
        let upgraded = upgrade(&mut db);
        is_current = version(&db)? == Library::VERSION;
        match upgraded {
            Err(Fault::Busy) if start.elapsed() < PATIENCE => thread::sleep(PATIENCE / 1000),
            Err(Fault::ReadOnly) if found == 1 => {
                let tables = STEPS[1].replace("CREATE TABLE", "CREATE TEMP TABLE");
                db.execute_batch(&tables.replace("CREATE INDEX", "-- CREATE INDEX"))?;
                // Otherwise a change to those would seem to be kept.
                db.pragma_update(None, "query_only", true)?;
                break;
            }
            Err(fault) if !is_current => return Err(fault),
            _ => {}
        }
    }
    Ok(db)
}

/// The version of a library, which is 0 for an empty file. Any other file is refused.
fn version(db: &Connection) -> Result<usize, Fault> {
    let (application, found, tables): (i32, u32, u32) = db.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    let (found, known) = (found as usize, Library::VERSION);
    match application {
        APPLICATION_ID if found > known => Err(Fault::Newer { found, known }),
        APPLICATION_ID => Ok(found),
        0 if found == 0 && tables == 0 => Ok(0),
        _ => Err(Fault::Foreign),
    }
}

fn upgrade(db: &mut Connection) -> Result<(), Fault> {
    db.pragma_update(None, "journal_mode", "WAL")?;
    let sign = |transaction: &Transaction| {
        Ok(transaction.pragma_update(None, "application_id", APPLICATION_ID)?)
    };
    let steps = STEPS.iter().map(|step| M::up_with_hook(step, sign));
    Migrations::new(steps.collect()).to_latest(db).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => Fault::Other(other.to_string()),
    })
}
