//! Messages on standard error.

use std::io::Write;

use anstyle::AnsiColor;
use keymove::chess::text::printable;

pub fn error(message: &str) {
    say(AnsiColor::Red, "error", message);
}

pub fn warning(message: &str) {
    say(AnsiColor::Yellow, "warning", message);
}

pub fn note(message: &str) {
    say(AnsiColor::Cyan, "note", message);
}

/// A line that belongs to the message before it.
pub fn detail(line: &str) {
    let _ = writeln!(anstream::stderr(), "{}", printable(line));
}

fn say(color: AnsiColor, label: &str, message: &str) {
    let style = color.on_default().bold();
    // If standard error is gone, there is nowhere to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}
