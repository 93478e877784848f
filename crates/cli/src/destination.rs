//! Where results go. A file is replaced only by a whole new one.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use flate2::{Compression, write::GzEncoder};
use same_file::Handle;
use tempfile::TempPath;

use crate::console;

pub struct Destination {
    bytes: BufWriter<Sink>,
    /// The file being written, and the name that it takes when whole.
    pending: Option<(TempPath, PathBuf)>,
}

enum Sink {
    Stdout(io::Stdout),
    Plain(File),
    Gzip(GzEncoder<File>),
    Zstd(zstd::Encoder<'static, File>),
}

impl Destination {
    /// Standard output, or the file at `path`, which must not be one of the files in `sources`.
    pub fn open(path: Option<&Path>, sources: &[&Path]) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != "-") else {
            return Ok(Self { bytes: BufWriter::new(Sink::Stdout(io::stdout())), pending: None });
        };
        let cannot_write = || format!("cannot write {}", path.display());
        let existing = fs::metadata(path).ok();
        let (file, pending) = if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe must be written to, never replaced.
            (File::create(path).with_context(cannot_write)?, None)
        } else {
            if is_among(path, sources) {
                bail!("{} is an input, and is not overwritten: name another file", path.display());
            }
            let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
            let (file, temporary) = create_beside(&target).with_context(cannot_write)?;
            if let Some(existing) = existing {
                file.set_permissions(existing.permissions()).with_context(cannot_write)?;
            }
            (file, Some((temporary, target)))
        };
        let sink = match path.extension().and_then(|extension| extension.to_str()) {
            Some("gz") => Sink::Gzip(GzEncoder::new(file, Compression::default())),
            Some("zst") => Sink::Zstd(zstd::Encoder::new(file, 0)?),
            _ => Sink::Plain(file),
        };
        Ok(Self { bytes: BufWriter::new(sink), pending })
    }

    /// Whether someone may be waiting for each record.
    pub fn is_live(&self) -> bool {
        self.pending.is_none()
    }

    /// Ends the output. One that is not `whole` is kept beside an earlier file, not in its place.
    pub fn close(self, whole: bool) -> Result<()> {
        let Self { bytes, mut pending } = self;
        let sink = bytes.into_inner().map_err(io::IntoInnerError::into_error);
        let finished = sink.and_then(|sink| sink.finish(pending.is_some()));
        finished.map_err(|error| salvage(&mut pending, error))?;
        let Some((temporary, target)) = pending else { return Ok(()) };
        if whole || !target.exists() {
            return temporary
                .persist(&target)
                .with_context(|| format!("cannot write {}", target.display()));
        }
        console::note(&keep(temporary, &target)?);
        Ok(())
    }

    /// Writes one document, and [closes](Self::close).
    pub fn deliver(mut self, document: impl AsRef<[u8]>, whole: bool) -> Result<()> {
        self.write_all(document.as_ref())?;
        self.close(whole)
    }
}

/// Leaves an unfinished file where it is, and says where that is.
fn keep(temporary: TempPath, target: &Path) -> io::Result<String> {
    let (target, kept) = (target.display(), temporary.keep()?);
    Ok(format!("{target} is unchanged; the results so far are in {}", kept.display()))
}

/// What was written before the disk filled may be hours of work.
fn salvage(pending: &mut Option<(TempPath, PathBuf)>, error: io::Error) -> io::Error {
    let has_results = |(temporary, _): &mut (TempPath, _)| {
        fs::metadata(temporary).is_ok_and(|file| file.len() > 0)
    };
    match pending.take_if(has_results).map(|(temporary, target)| keep(temporary, &target)) {
        Some(Ok(place)) => io::Error::new(error.kind(), format!("{error}; {place}")),
        _ => error,
    }
}

/// Compares the files themselves, so that links and a redirected standard input count too.
fn is_among(path: &Path, sources: &[&Path]) -> bool {
    let Ok(target) = Handle::from_path(path) else { return false };
    let open = |source: &&Path| match *source == "-" {
        true => Handle::stdin().ok(),
        // Opening a named pipe to look at it would use it up.
        false => source.is_file().then(|| Handle::from_path(source).ok())?,
    };
    sources.iter().filter_map(open).any(|source| source == target)
}

/// In the same folder, because only there is renaming atomic.
fn create_beside(target: &Path) -> io::Result<(File, TempPath)> {
    let mut prefix = target.file_name().unwrap_or_default().to_owned();
    prefix.push(".partial-");
    let folder = target.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Unlike a temporary file's, these permissions are those of any new file.
    let file =
        tempfile::Builder::new().prefix(&prefix).make_in(folder, |path| File::create_new(path))?;
    Ok(file.into_parts())
}

impl Sink {
    fn finish(self, must_reach_disk: bool) -> io::Result<()> {
        let file = match self {
            Self::Stdout(mut stdout) => return stdout.flush(),
            Self::Plain(file) => file,
            Self::Gzip(encoder) => encoder.finish()?,
            Self::Zstd(encoder) => encoder.finish()?,
        };
        if must_reach_disk { file.sync_all() } else { Ok(()) }
    }

    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(stdout) => stdout,
            Self::Plain(file) => file,
            Self::Gzip(encoder) => encoder,
            Self::Zstd(encoder) => encoder,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes).map_err(|error| salvage(&mut self.pending, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.bytes.flush().map_err(|error| salvage(&mut self.pending, error))
    }
}
