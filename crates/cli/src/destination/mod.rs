//! Where results go. A file is replaced only by a whole new one, and by one run at a time.

mod lock;
mod sink;
mod target;

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use keymove::library::Library;
pub use target::{folder_of, is_among};
use tempfile::TempPath;

use self::{lock::Lock, sink::Sink, target::Target};
use crate::{
    console,
    interrupt::{self, Listener, Litter},
};

/// Follows the output's name in that of an unfinished file, before six random characters.
pub const PARTIAL: &str = ".partial-";

pub struct Destination {
    bytes: BufWriter<Sink>,
    pending: Option<Pending>,
    lock: Option<Lock>,
}

struct Pending {
    partial: TempPath,
    /// The name that it takes when whole.
    target: PathBuf,
    _litter: Litter,
}

/// What became of an output. It holds the output's lock until it is dropped.
pub struct Closed {
    pub fate: Fate,
    _lock: Option<Lock>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Delivered,
    /// An earlier file stays, with this beside it.
    Beside,
    Discarded,
}

impl Destination {
    /// Standard output, or the file at `path`, which must not be one of the files in `sources`.
    pub fn open(path: Option<&Path>, sources: &[&Path]) -> Result<Self> {
        let live = |sink| Self { bytes: BufWriter::new(sink), pending: None, lock: None };
        let Some(path) = path.filter(|path| *path != "-") else {
            return Ok(live(Sink::Stdout(io::stdout())));
        };
        let (name, cannot_write) = (path.display(), || format!("cannot write {}", path.display()));
        ensure!(
            !Library::is_at(path),
            "{name} is a library, and is not overwritten: `keymove import` adds to it"
        );
        ensure!(
            !is_among(path, sources),
            "{name} is an input, and is not overwritten: name another file"
        );
        let (target, permissions) = match Target::of(path).with_context(cannot_write)? {
            Target::Stdout => return Ok(live(Sink::Stdout(io::stdout()))),
            Target::Open(file) => return Ok(live(Sink::new(file, path)?)),
            Target::File(target, permissions) => (target, permissions),
        };
        let lock = Lock::take(&target).with_context(cannot_write)?;
        ensure!(lock.is_some(), "another run is writing {name}: wait for it, or name another file");
        let (file, partial) = create_beside(&target).with_context(cannot_write)?;
        if let Some(permissions) = permissions {
            file.set_permissions(permissions).with_context(cannot_write)?;
        }
        let pending = Some(Pending { _litter: Litter::new(&partial), partial, target });
        Ok(Self { bytes: BufWriter::new(Sink::new(file, path)?), pending, lock })
    }

    /// Whether someone may be waiting for each record.
    pub fn is_live(&self) -> bool {
        self.pending.is_none()
    }

    /// The file that is being written, and the one that it is to become.
    pub fn files(&self) -> Option<(&Path, &Path)> {
        self.pending.as_ref().map(|pending| (&*pending.partial, &*pending.target))
    }

    /// Ends the output. One that is not `whole` is kept beside an earlier file, not in its place.
    pub fn close(self, whole: bool) -> Result<Closed> {
        self.close_if(|| whole && !interrupt::has_come())
    }

    /// [`Self::close`], which asks at the last moment whether an earlier file may be replaced.
    pub fn close_if(self, may_replace: impl FnOnce() -> bool) -> Result<Closed> {
        let (Self { bytes, mut pending, lock }, _listener) = (self, Listener::new());
        let sink = bytes.into_inner().map_err(io::IntoInnerError::into_error);
        let finished = sink.and_then(|sink| sink.finish(pending.is_some()));
        finished.map_err(|error| salvage(&mut pending, error))?;
        let fate = match pending {
            Some(pending) if pending.target.exists() && !may_replace() => {
                console::warning(&pending.keep()?);
                Fate::Beside
            }
            Some(Pending { partial, target, .. }) => {
                if let Err(failure) = partial.persist(&target) {
                    let kept = failure.path.keep()?;
                    let (target, kept) = (target.display(), kept.display());
                    let place = format!("cannot write {target}, so the results are in {kept}");
                    return Err(failure.error).context(place);
                }
                Fate::Delivered
            }
            None => Fate::Delivered,
        };
        Ok(Closed { fate, _lock: lock })
    }

    /// Ends an output that holds no result, and leaves no file of it.
    pub fn discard(mut self) -> Result<Closed> {
        self.flush()?;
        if let Some(Pending { target, .. }) = self.pending.as_ref().filter(|it| it.target.exists())
        {
            console::note(&format!("{} is unchanged", target.display()));
        }
        Ok(Closed { fate: Fate::Discarded, _lock: self.lock })
    }

    /// Writes one document, and [closes](Self::close).
    pub fn deliver(mut self, document: impl AsRef<[u8]>, whole: bool) -> Result<Fate> {
        let _listener = Listener::new();
        self.write_all(document.as_ref())?;
        Ok(self.close(whole)?.fate)
    }
}

impl Pending {
    /// Leaves the unfinished file where it is, and says where that is.
    fn keep(self) -> io::Result<String> {
        let kept = self.target.with_file_name(self.partial.keep()?.file_name().unwrap_or_default());
        let target = self.target.display();
        Ok(format!("{target} is unchanged; the results so far are in {}", kept.display()))
    }
}

/// What was written before the disk filled may be hours of work.
fn salvage(pending: &mut Option<Pending>, error: io::Error) -> io::Error {
    let has_results = |it: &mut Pending| fs::metadata(&it.partial).is_ok_and(|file| file.len() > 0);
    match pending.take_if(has_results).map(Pending::keep) {
        Some(Ok(place)) => io::Error::new(error.kind(), format!("{error}; {place}")),
        _ => error,
    }
}

/// In the same folder, because only there is renaming atomic.
fn create_beside(target: &Path) -> io::Result<(File, TempPath)> {
    let mut prefix = target.file_name().unwrap_or_default().to_owned();
    prefix.push(PARTIAL);
    // Unlike a temporary file's, these permissions are those of any new file.
    let create = |path: &Path| File::create_new(path);
    Ok(tempfile::Builder::new().prefix(&prefix).make_in(folder_of(target), create)?.into_parts())
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes).map_err(|error| salvage(&mut self.pending, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.bytes.flush().map_err(|error| salvage(&mut self.pending, error))
    }
}
