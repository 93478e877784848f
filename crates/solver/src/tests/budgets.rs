//! Outer budgets, and tasks that the solver has no search for.

use std::{num::NonZeroUsize, thread, time::Duration};

use keymove_core::{Budget, Cancel, Coded, StipulationError, Task, shakmaty::Color};
use keymove_report::Status;

use super::from_fen;
use crate::{SolveOptions, Solver, memory};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
const OPENING: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn solver() -> Solver {
    let threads = NonZeroUsize::new(2).unwrap();
    Solver::new(SolveOptions { stats: true, threads, table_bytes: 8 << 20, ..Default::default() })
}

#[test]
fn an_outer_node_limit_bounds_every_genre() {
    for task in ["#20", "h#20", "s#20", ""] {
        let budget = Budget::new(Some(20_000), None);
        let solution = solver().solve_within(&from_fen(OPENING, task), &budget).solution;
        assert!(solution.truncated && solution.stats.unwrap().nodes < 30_000, "{task}");
    }
}

#[test]
fn a_cancel_ends_an_endless_search_and_spares_the_solver() {
    let solver = solver();
    for task in ["#20", "h#20", "s#20"] {
        let cancel = Cancel::new();
        let budget = Budget::unlimited().cancelled_by(cancel.clone());
        let solved = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(Duration::from_millis(50));
                cancel.cancel();
            });
            solver.solve_within(&from_fen(OPENING, task), &budget)
        });
        assert!(solved.solution.truncated, "{task}");

        let morphy = from_fen(MORPHY, "#2");
        assert_eq!(solver.mating_line_within(morphy.position(), Color::White, 2, &budget), None);
        let answer = solver.with_workbench_within(2, u64::MAX, &budget, |bench| {
            bench.mates_within(morphy.position(), 2)
        });
        assert_eq!(answer, None);
        assert!(memory::cleared::<u64>(1 << 20, &budget).len() < 1 << 20);
        assert_eq!(solver.solve(&morphy).solution.status, Status::Sound);
    }
}

#[test]
fn a_stopped_solver_stays_stopped_under_another_token() {
    let solver = solver();
    solver.stop();
    let budget = Budget::unlimited().cancelled_by(Cancel::new());
    let solved = solver.solve_within(&from_fen(MORPHY, "#2"), &budget);
    assert_eq!(solved.solution.status, Status::Unknown);
}

#[test]
fn other_tasks_are_refused_and_never_solved_as_directmates() {
    let morphy = from_fen(MORPHY, "#1");
    let solve = |task: &str| {
        let task: Task = task.parse().unwrap();
        solver().solve_as(&morphy, task, &Budget::unlimited()).map(|solved| solved.solution.status)
    };
    for task in ["+", "="] {
        assert!(matches!(solve(task), Err(StipulationError::Unsupported { .. })), "{task}");
    }
    assert_eq!([solve("#2"), solve("tactic")], [Ok(Status::Sound), Ok(Status::Sound)]);
}

#[test]
fn each_note_has_its_code() {
    let solution = solver().solve(&from_fen("k7/8/8/8/8/8/8/K7 w - -", "")).solution;
    assert_eq!(solution.notes, ["the side to move can never mate"]);
    assert_eq!(solution.note_codes, ["cannot-mate"]);
}

#[test]
fn each_warning_has_its_code() {
    let mut morphy = from_fen(MORPHY, "#2");
    morphy.intended_solutions = Some(2);
    let solved = solver().solve(&morphy);
    assert_eq!(solved.warnings, ["it has 1 solution where 2 are intended"]);
    assert_eq!(solved.coded_warnings[0].code(), "too-few-solutions");
}
