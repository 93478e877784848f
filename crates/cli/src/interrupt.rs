//! Ctrl-C. It ends the process at once, unless some work has results to save first.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use keymove::{
    chess::Cancel,
    ops::{Host, WithoutInput},
};

pub const STATUS: u8 = 130;

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static LISTENERS: AtomicUsize = AtomicUsize::new(0);
static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn catch() {
    // This fails if an earlier call has set it. Without it, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(|| {
        if LISTENERS.load(Ordering::SeqCst) > 0 && !CANCEL.is_cancelled() {
            return CANCEL.cancel();
        }
        let litter = litter();
        for path in litter.iter().filter(|path| path.metadata().is_ok_and(|it| it.len() == 0)) {
            let _ = fs::remove_file(path);
        }
        std::process::exit(STATUS.into());
    });
}

pub fn has_come() -> bool {
    CANCEL.is_cancelled()
}

/// The command line as a host, whose work Ctrl-C cancels.
pub fn host() -> Host {
    let mut host = Host::default();
    host.cancel = CANCEL.clone();
    host.without_input = WithoutInput::Refused;
    host
}

/// While one lives, the first Ctrl-C only cancels the work.
pub struct Listener(());

impl Listener {
    pub fn new() -> Self {
        LISTENERS.fetch_add(1, Ordering::SeqCst);
        Self(())
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        LISTENERS.fetch_sub(1, Ordering::SeqCst);
    }
}

fn litter() -> MutexGuard<'static, Vec<PathBuf>> {
    LITTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While it lives, an abrupt end removes this file if it is empty.
pub struct Litter(PathBuf);

impl Litter {
    pub fn new(path: &Path) -> Self {
        litter().push(path.into());
        Self(path.into())
    }
}

impl Drop for Litter {
    fn drop(&mut self) {
        litter().retain(|path| *path != self.0);
    }
}
