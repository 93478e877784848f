//! The exact solver, filling in reports.

use keymove_core::Puzzle;
use keymove_formats::Record;
use keymove_report::Status;
use keymove_solver::{Solved, Solver};

/// Which records a solver takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solving {
    /// All of them.
    Everything,
    /// Those with a stipulation, with a line that ends in mate, or with no line.
    Mates,
    /// Those with a stipulation, or with no line.
    Problems,
    /// Those whose line is missing or unfinished. It supplies the line, and writes no section.
    MissingLines,
}

impl Solving {
    fn takes(self, puzzle: &Puzzle) -> bool {
        let is_problem = puzzle.stipulation.is_some() || puzzle.line().is_empty();
        match self {
            Self::Everything => true,
            Self::Mates => is_problem || puzzle.mating_side() == Some(puzzle.solver()),
            Self::Problems => is_problem,
            Self::MissingLines => is_problem && puzzle.mating_side().is_none(),
        }
    }

    /// Solves the record, if it is one to take, and gives what the report has no place for.
    pub(crate) fn apply(self, solver: &Solver, record: &mut Record) -> Option<Solved> {
        let puzzle = record.puzzle().filter(|puzzle| self.takes(puzzle))?;
        let had_line = !puzzle.line().is_empty();
        let mut solved = solver.solve(puzzle);
        if let Err(error) = record.extend_line(&solved.continuation) {
            record.fail(error.to_string());
            return None;
        }
        if let Some(task) =
            solved.solution.stipulation.filter(|_| !had_line && !solved.continuation.is_empty())
        {
            record.pose_as(task);
        }
        solved.warnings.drain(..).for_each(|warning| record.report.warn(warning));
        if self != Self::MissingLines {
            record.report.solution = Some(solved.solution.clone());
            record.report.solvability = solved.solvability.take();
        } else if let Some(task) =
            solved.solution.stipulation.filter(|_| solved.solution.status != Status::Sound)
        {
            record
                .report
                .warn(format!("as {task}, its status is {}", solved.solution.status.name()));
        }
        Some(solved)
    }
}
