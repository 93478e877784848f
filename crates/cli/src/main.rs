//! The `keymove` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fit_in_address_space();
    keymove_cli::main(std::env::args_os()).into()
}

/// glibc reserves 64 MiB of addresses for each thread, which under `ulimit -v` soon leaves none
/// for the work. Its setting is read only at the start, so the program starts again with it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn fit_in_address_space() {
    use std::{env, os::unix::process::CommandExt, process::Command};

    use rustix::process::{Resource, getrlimit};

    const ARENAS: &str = "MALLOC_ARENA_MAX";
    const AMPLE: u64 = 16 << 30;
    if getrlimit(Resource::As).current.is_some_and(|bytes| bytes < AMPLE)
        && env::var_os(ARENAS).is_none()
        && let Ok(program) = env::current_exe()
    {
        // If this fails, the program goes on as it is.
        _ = Command::new(program).args(env::args_os().skip(1)).env(ARENAS, "1").exec();
    }
}
