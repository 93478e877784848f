//! A long study as several files, since Lichess drops the chapters past its limit.

use std::{
    mem,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use keymove::formats::{MOST_CHAPTERS, WriteOptions, Writer};

use crate::{
    console,
    destination::{Closed, Destination},
};

pub struct StudyFiles {
    /// The first file. Standard output has none.
    first: Option<PathBuf>,
    sources: Vec<PathBuf>,
    options: WriteOptions,
    chapters: usize,
    /// It keeps other runs away until this one is done.
    first_lock: Option<Closed>,
}

impl StudyFiles {
    pub fn new(destination: &Destination, sources: &[&Path], options: &WriteOptions) -> Self {
        Self {
            first: destination.files().map(|(_, target)| target.into()),
            sources: sources.iter().map(PathBuf::from).collect(),
            options: options.clone(),
            chapters: 0,
            first_lock: None,
        }
    }

    /// `study.pgn` goes on in `study-2.pgn`.
    fn name(&self, part: usize) -> Option<PathBuf> {
        let first = self.first.as_ref()?;
        let (stem, name) =
            (first.file_prefix()?.to_string_lossy(), first.file_name()?.to_string_lossy());
        Some(first.with_file_name(format!("{stem}-{part}{}", &name[stem.len()..])))
    }

    /// Counts one more chapter, and moves `writer` on to the next file if its own is full.
    pub fn make_room(&mut self, writer: &mut Writer<Destination>) -> Result<()> {
        if self.chapters > 0 && self.chapters.is_multiple_of(MOST_CHAPTERS) {
            let path = self.name(self.chapters / MOST_CHAPTERS + 1).with_context(|| {
                format!("a study has {MOST_CHAPTERS} chapters: with -o FILE, the rest go into more files")
            })?;
            let sources: Vec<&Path> = self.sources.iter().map(PathBuf::as_path).collect();
            self.options.earlier_chapters = self.chapters;
            let next = Writer::new(Destination::open(Some(&path), &sources)?, self.options.clone());
            let closed = mem::replace(writer, next).finish()?.close(true)?;
            self.first_lock.get_or_insert(closed);
        }
        self.chapters += 1;
        Ok(())
    }

    /// Names the last file, if there are several, and one that an earlier and longer study has left.
    pub fn tell(&self) {
        let parts = self.chapters.div_ceil(MOST_CHAPTERS).max(1);
        if let Some(last) = self.name(parts).filter(|_| parts > 1) {
            let (chapters, last) = (self.chapters, last.display());
            console::note(&format!("{chapters} chapters make {parts} studies, the last in {last}"));
        }
        if let Some(stale) = self.name(parts + 1).filter(|path| path.exists()) {
            console::warning(&format!("{} is not from this run", stale.display()));
        }
    }
}
