//! The `keymove` binary.

use std::process::ExitCode;

fn main() -> ExitCode {
    keymove_cli::main(std::env::args_os()).into()
}
