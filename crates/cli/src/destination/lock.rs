//! One run at a time writes an output.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

use crate::interrupt::Litter;

/// The system releases it however the process ends, so a file that is left behind stops nobody.
pub struct Lock {
    path: PathBuf,
    _file: Handle,
    _litter: Litter,
}

impl Lock {
    /// Gives `None` if another run has it.
    pub fn take(output: &Path) -> io::Result<Option<Self>> {
        let path = output.with_added_extension("keymove-lock");
        loop {
            let file = File::options().append(true).create(true).open(&path)?;
            // Where the file system has no locks, the run goes on without.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The run that had it may have removed the file since it was opened here.
            let file = Handle::from_file(file)?;
            if Handle::from_path(&path).is_ok_and(|named| named == file) {
                return Ok(Some(Self { _litter: Litter::new(&path), path, _file: file }));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
