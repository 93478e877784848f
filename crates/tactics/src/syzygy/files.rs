//! Reading the tables' files: whole and checked where that is quick, and else in place.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use shakmaty_syzygy::filesystem::{Filesystem, OsFilesystem, RandomAccessFile, ReadHint};

use super::checksum;

/// Every table of five men is smaller.
const LARGEST_IN_MEMORY: u64 = 64 << 20;

/// A file is kept in memory from its first probe on, which also spares the search a system call a probe.
pub(super) struct CheckedFiles(OsFilesystem);

struct InMemory(Vec<u8>);

impl CheckedFiles {
    pub fn new() -> Self {
        Self(OsFilesystem::new())
    }
}

impl Filesystem for CheckedFiles {
    fn regular_file_size(&self, path: &Path) -> io::Result<u64> {
        self.0.regular_file_size(path)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        self.0.read_dir(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        if self.regular_file_size(path)? > LARGEST_IN_MEMORY {
            return self.0.open(path);
        }
        let bytes = fs::read(path)?;
        if !checksum::is_intact(&bytes) {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "its checksum is wrong"));
        }
        Ok(Box::new(InMemory(bytes)))
    }
}

impl RandomAccessFile for InMemory {
    fn read_at(&self, buffer: &mut [u8], offset: u64, _: ReadHint) -> io::Result<usize> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.0.get(offset..));
        io::Read::read(&mut rest.unwrap_or_default(), buffer)
    }
}
