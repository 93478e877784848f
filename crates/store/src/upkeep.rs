//! Backups, and looking for damage.

use std::path::Path;

use rusqlite::backup::{Backup, StepResult};

use crate::{Fault, Library, StoreError};

impl Library {
    /// Copies the library as it is at one moment, while others go on using it. With `replaces`, an
    /// earlier library at `path` gives way, once the copy is whole.
    pub fn back_up(&self, path: &Path, replaces: bool) -> Result<(), StoreError> {
        let is_new = !path.exists();
        if !is_new && !replaces {
            return Err(Fault::Exists.of(path));
        }
        // A copy of a damaged library must not take the place of a good one.
        self.check_with("PRAGMA quick_check(3)")?;
        let mut copy = Self::open(path)?;
        let copied = Backup::new(&self.db, &mut copy.db).and_then(|backup| backup.step(-1));
        drop(copy);
        let fault = match copied {
            Ok(StepResult::Done) => return Ok(()),
            Ok(_) => Fault::Busy,
            Err(error) => error.into(),
        };
        if is_new {
            // It is an empty library, which could be taken for the backup.
            _ = std::fs::remove_file(path);
        }
        Err(fault.of(path))
    }

    /// Reads every page and every index, and fails if any is damaged.
    pub fn check(&self) -> Result<(), StoreError> {
        self.check_with("PRAGMA integrity_check(3)")
    }

    fn check_with(&self, pragma: &str) -> Result<(), StoreError> {
        let findings: Vec<String> =
            self.read(|db| db.prepare(pragma)?.query_map([], |row| row.get(0))?.collect())?;
        match &findings[..] {
            [only] if only == "ok" => Ok(()),
            _ => Err(Fault::Damaged(findings.join("; ")).of(self.path())),
        }
    }

    /// Gives the connection memory enough for a large import.
    pub fn prepare_for_bulk(&self) -> Result<(), StoreError> {
        // Pages of the index of shapes are written again and again, and are moved from the log only once.
        self.named(self.db.execute_batch(
            "PRAGMA cache_size = -80000; PRAGMA wal_autocheckpoint = 50000;
             PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = -1",
        ))
    }

    /// Empties the write-ahead log, which may hold copies of what was deleted. While another
    /// program is reading, that waits for the last one to close the library.
    pub fn empty_log(&self) -> Result<(), StoreError> {
        self.named(self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(())))
    }
}
