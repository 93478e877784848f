//! PGN and EPD for a board on which no move can be played.

use std::io::{self, Write};

use keymove_report::Report;

use super::{quoted, results};

pub(super) fn pgn(report: &Report, fen: &str, out: &mut impl Write) -> io::Result<()> {
    let stated = [
        ("Event", format!("Position {}", report.id)),
        ("Result", "*".into()),
        ("SetUp", "1".into()),
        ("FEN", fen.into()),
        (crate::fields::ID, report.id.clone()),
    ];
    for (name, value) in stated.into_iter().chain(results::values(report)) {
        writeln!(out, "[{name} {}]", quoted(&value))?;
    }
    writeln!(out, "\n*\n")
}

pub(super) fn epd(report: &Report, fen: &str, out: &mut impl Write) -> io::Result<()> {
    write!(
        out,
        "{} id {};",
        fen.split(' ').take(4).collect::<Vec<_>>().join(" "),
        quoted(&report.id)
    )?;
    results::values(report).try_for_each(|(name, value)| {
        write!(out, " {} {};", results::opcode(name), quoted(&value))
    })?;
    writeln!(out)
}
