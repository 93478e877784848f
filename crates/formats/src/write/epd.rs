//! EPD: the position with the solver to move, then operations.

use std::io::{self, Write};

use keymove_core::{Puzzle, notation, shakmaty::Position};

use super::{quoted, results, spaced, symbol};
use crate::{Record, fields, read::epd};

/// The opcodes that state the puzzle. A field of the input with such a name is renamed.
const RESERVED: [&str; 6] = ["id", "pv", "moves", "dm", "hmvc", "fmvn"];

pub(super) fn write(record: &Record, puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
    let (position, report) = (puzzle.position(), &record.report);
    write!(out, "{}", notation::epd(position))?;
    let mut operation = |opcode: &str, operand: &str| match operand {
        "" => write!(out, " {opcode};"),
        _ => write!(out, " {opcode} {operand};"),
    };
    match puzzle.stipulation {
        Some(task) if task.is_directmate() => operation("dm", &task.moves().to_string())?,
        Some(task) => operation(fields::STIPULATION, &quoted(&task.to_string()))?,
        None => {}
    }
    let line = notation::san_moves(position, puzzle.line());
    if let Some(best) = report.meta.get("bm").filter(|best| is_bare(best)).or(line.first()) {
        operation("bm", best)?;
    }
    if !line.is_empty() {
        operation("pv", &spaced(&line))?;
    }
    operation("id", &quoted(&report.id))?;
    if (position.halfmoves(), position.fullmoves().get()) != (0, 1) {
        operation("hmvc", &position.halfmoves().to_string())?;
        operation("fmvn", &position.fullmoves().to_string())?;
    }
    match &report.setup {
        Some(setup) => operation(epd::SETUP, &quoted(&format!("{} {}", setup.fen, setup.played)))?,
        None if !line.is_empty() && (line.len().is_multiple_of(2) || puzzle.study().is_some()) => {
            operation(epd::FIRST_MOVE, "solution")?;
        }
        None => {}
    }
    if let Some(count) = puzzle.intended_solutions {
        operation(epd::INTENDED, &count.to_string())?;
    }

    let kept = report.meta.iter().filter(|&(name, value)| name != "bm" || !is_bare(value));
    let computed: Vec<_> =
        results::values(report).chain(results::fingerprint(report, puzzle)).collect();
    let computed = computed.iter().map(|(name, value)| (*name, value));
    for (name, value) in kept.map(|(name, value)| (name.as_str(), value)).chain(computed) {
        let opcode = if results::is_result(name) { results::opcode(name) } else { symbol(name) };
        let opcode = fields::unused_name(&opcode, |name| name == "bm" || RESERVED.contains(&name));
        let is_number = value.parse::<f64>().is_ok() && !is_comment(name);
        let takes_moves = matches!(name, "am" | "sm" | "pm") && is_bare(value);
        let operand =
            if is_number || takes_moves || value.is_empty() { value } else { &quoted(value) };
        operation(&opcode, operand)?;
    }
    writeln!(out)
}

/// Whether the value is moves, which EPD writes without quotes.
fn is_bare(value: &str) -> bool {
    value.split(' ').all(keymove_core::looks_like_move)
}

/// The operands of c0 to c9 are strings, even when they hold a number.
fn is_comment(opcode: &str) -> bool {
    matches!(opcode.as_bytes(), [b'c', b'0'..=b'9'])
}
