//! Work that outlasts whoever asked for it, and the files that it is to be done on.
//!
//! What the work is, and how far it has got, are texts that mean nothing here.

use rusqlite::{OptionalExtension, Result};

use crate::{Library, StoreError, row::json};

/// A job whose worker has been silent for so many milliseconds has none.
const SILENCE: i64 = 8_000;
/// A file that no job has is kept for so many.
const UNUSED_FOR: i64 = 86_400_000;
/// So many jobs are remembered once they are over.
const MOST_REMEMBERED: u32 = 100;

/// A job as it is stored.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredJob {
    /// Its number.
    pub id: i64,
    /// When it was asked for, in milliseconds since 1970.
    pub time: i64,
    /// What is to be done.
    pub work: String,
    /// How far it has got.
    pub status: String,
    /// Whether nothing more will be done.
    pub is_over: bool,
    /// Whether it is no longer wanted.
    pub is_cancelled: bool,
    /// How often a worker has taken it up.
    pub starts: u32,
}

const COLUMNS: &str = "id, time, work, status, is_over, is_cancelled, starts";

fn job_of(row: &rusqlite::Row) -> Result<StoredJob> {
    let (id, time, work, status, is_over, is_cancelled, starts) = row.try_into()?;
    Ok(StoredJob { id, time, work, status, is_over, is_cancelled, starts })
}

impl Library {
    /// Keeps a file for a job that is yet to be asked for, and gives its number.
    pub fn add_upload(&self, name: &str, bytes: &[u8], time: i64) -> Result<i64, StoreError> {
        self.write(|db| {
            db.execute(
                "DELETE FROM uploads WHERE time < ? AND id NOT IN (SELECT upload FROM job_uploads)",
                [time - UNUSED_FOR],
            )?;
            db.prepare("INSERT INTO uploads (time, name, bytes) VALUES (?, ?, ?)")?
                .insert((time, name, bytes))
        })
    }

    /// The name of a file that is kept.
    pub fn upload_name(&self, id: i64) -> Result<Option<String>, StoreError> {
        let select = "SELECT name FROM uploads WHERE id = ?";
        self.read(|db| db.query_row(select, [id], |row| row.get(0)).optional())
    }

    /// Its name and its bytes.
    pub fn upload(&self, id: i64) -> Result<Option<(String, Vec<u8>)>, StoreError> {
        let select = "SELECT name, bytes FROM uploads WHERE id = ?";
        self.read(|db| db.query_row(select, [id], |row| row.try_into()).optional())
    }

    /// Adds a job on these files, and gives its number. One that `names_pupils` is forgotten when any
    /// pupil is deleted.
    pub fn add_job(
        &self,
        work: &str,
        uploads: &[i64],
        names_pupils: bool,
        time: i64,
    ) -> Result<i64, StoreError> {
        self.write(|db| {
            db.execute(
                "DELETE FROM jobs WHERE is_over
                    AND id NOT IN (SELECT id FROM jobs ORDER BY id DESC LIMIT ?)",
                [MOST_REMEMBERED],
            )?;
            let add = "INSERT INTO jobs (time, work, status, names_pupils) VALUES (?, ?, '{}', ?)";
            let id = db.prepare(add)?.insert((time, work, names_pupils))?;
            let link = "INSERT INTO job_uploads SELECT ?, value FROM json_each(?)";
            db.execute(link, (id, json(&uploads))).map(|_| id)
        })
    }

    /// The jobs, the latest first: all that are remembered, or only those that are not over.
    pub fn jobs(&self, with_past: bool) -> Result<Vec<StoredJob>, StoreError> {
        let select = format!("SELECT {COLUMNS} FROM jobs WHERE ? OR NOT is_over ORDER BY id DESC");
        self.read(|db| db.prepare_cached(&select)?.query_map([with_past], job_of)?.collect())
    }

    /// Asks that a job end.
    pub fn cancel_job(&self, id: i64) -> Result<(), StoreError> {
        let cancel = "UPDATE jobs SET is_cancelled = 1 WHERE id = ? AND NOT is_over";
        self.write(|db| db.execute(cancel, [id]).map(drop))
    }

    /// Takes up a job, unless another worker is at it.
    pub fn claim_job(&self, id: i64, now: i64) -> Result<Option<StoredJob>, StoreError> {
        let claim = format!(
            "UPDATE jobs SET heartbeat = ?2, starts = starts + 1
             WHERE id = ?1 AND NOT is_over AND abs(?2 - heartbeat) > ?3 RETURNING {COLUMNS}"
        );
        self.write(|db| db.query_row(&claim, (id, now, SILENCE), job_of).optional())
    }

    /// Says how far a job has got, and that its worker is still at it.
    pub fn report_job(&self, id: i64, status: &str, now: i64) -> Result<(), StoreError> {
        let report = "UPDATE jobs SET status = ?, heartbeat = ? WHERE id = ? AND NOT is_over";
        self.write(|db| db.execute(report, (status, now, id)).map(drop))
    }

    /// Leaves a job for the next worker. Its start does not count.
    pub fn release_job(&self, id: i64) -> Result<(), StoreError> {
        let release = "UPDATE jobs SET heartbeat = 0, starts = starts - 1 WHERE id = ?";
        self.write(|db| db.execute(release, [id]).map(drop))
    }

    /// Says how a job has ended, and deletes its files.
    pub fn end_job(&self, id: i64, status: &str) -> Result<(), StoreError> {
        self.write(|db| {
            db.execute("UPDATE jobs SET status = ?, is_over = 1 WHERE id = ?", (status, id))?;
            db.execute(
                "DELETE FROM uploads WHERE id IN (SELECT upload FROM job_uploads WHERE job = ?1)
                    AND id NOT IN (SELECT upload FROM job_uploads WHERE job != ?1)",
                [id],
            )?;
            db.execute("DELETE FROM job_uploads WHERE job = ?", [id]).map(drop)
        })
    }
}
