//! What the path of an output leads to.

use std::{
    fs::{self, File, Permissions},
    io,
    path::{Path, PathBuf},
};

use keymove::library::Library;
use same_file::Handle;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub enum Target {
    Stdout,
    /// A device, a pipe, or a file that the shell has opened. It is written to, never replaced.
    Open(File),
    /// A file at the end of any links, with its permissions if it exists.
    File(PathBuf, Option<Permissions>),
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let is_file = existing.as_ref().map(fs::Metadata::is_file);
        if is_file == Some(true) && Handle::from_path(path).ok() == Handle::stdout().ok() {
            return Ok(Self::Stdout);
        }
        let append = || File::options().append(true).open(path);
        let Some(end) = end_of_links(path)?.filter(|_| is_file != Some(false)) else {
            return append().map(Self::Open);
        };
        let permissions = existing.map(|file| file.permissions());
        // Renaming would need only the folder's permission.
        if let Some(permissions) = &permissions {
            if permissions.readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            append()?;
        }
        Ok(Self::File(end, permissions))
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."))
}

/// Where the links lead, even if nothing is there. It is `None` for one of the process's descriptors.
fn end_of_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = fs::canonicalize(folder_of(&path))?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(Some(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Compares the files themselves, so that links and a redirected standard input count too.
pub fn is_among(path: &Path, sources: &[&Path]) -> bool {
    let Some(Ok(target)) = path.is_file().then(|| Handle::from_path(path)) else { return false };
    let open = |source: &&Path| match *source == "-" {
        true => Handle::stdin().ok(),
        // Opening a named pipe to look at it would use it up.
        // Closing a library would release the locks on it, and no output replaces one anyway.
        false => {
            (source.is_file() && !Library::is_at(source)).then(|| Handle::from_path(source).ok())?
        }
    };
    sources.iter().filter_map(open).any(|source| source == target)
}
