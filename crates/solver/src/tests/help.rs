//! Long help play: whichever way it is searched, the solutions are the same.

use keymove_core::{Budget, Puzzle, notation};
use keymove_report::{Solution, Status};

use super::{from_fen, positions::mutants, problem, solve_with, spaced};
use crate::{
    Detail, Limits, SolveOptions, genre::Supported, keys::lengths, search::Search, table::Table,
};

/// Each was made for Keymove.
pub const LONG_HELPMATE: &str = "8/6k1/8/8/1p6/1K1n4/2p5/4B3 b - -";
pub const LONG_HELPSTALEMATE: &str = "4k3/K2p4/5P2/1p3p2/8/8/8/8 b - -";
/// The pawns shut both kings in, so that an empty board is no guide.
pub const BLOCKED: &str = "k7/p1p1p1p1/P1P1P1P1/8/8/p1p1p1p1/P1P1P1P1/7K b - -";

fn solve(puzzle: &Puzzle, change: impl FnOnce(&mut SolveOptions)) -> Solution {
    let solved = solve_with(puzzle, |options| {
        options.detail = Detail::Keys;
        options.stats = true;
        change(options);
    });
    solved.solution
}

/// Every line, by the search that knows no pictures.
fn plain(puzzle: &Puzzle) -> Vec<String> {
    let task = Supported::new(puzzle.stipulation.unwrap()).unwrap();
    let (mut table, mut lines) = (Table::default(), Vec::new());
    table.reset(1 << 24);
    let mut search = Search::new(task.genre, &table, Budget::unlimited());
    for length in lengths(task) {
        let outlook = search.outlook(&puzzle.position().into(), length.plies()).unwrap();
        search.list_help_lines(&outlook, &mut Vec::new(), &mut lines, 1000).unwrap();
    }
    lines.iter().map(|line| spaced(&line.iter().map(|m| m.uci()).collect::<Vec<_>>())).collect()
}

#[test]
fn pictures_memory_and_threads_change_no_solution() {
    let changes: [fn(&mut SolveOptions); 3] = [
        |_| {},
        |options| options.threads = 3.try_into().unwrap(),
        // The diagram's pictures overflow, and those of later positions fit.
        |options| options.table_bytes = 60_000,
    ];
    let mut soluble = 0;
    for (fen, task) in [
        ("8/8/6r1/8/1B6/8/8/k3K2R b K -", "h#3"),
        ("6b1/1P6/8/1B6/8/7k/8/6K1 w - -", "h#2.5"),
        ("k1K5/1p6/8/P7/8/8/8/8 w - -", "h=3.5"),
        ("7k/3p4/8/4P3/8/8/8/K7 b - -", "h#4"),
    ] {
        for (at, position) in mutants(from_fen(fen, task).position()).iter().step_by(3).enumerate()
        {
            let puzzle = problem(position, task);
            let (expected, found) = (plain(&puzzle), solve(&puzzle, changes[at % 3]).lines);
            let found: Vec<_> = found.iter().map(|line| spaced(line)).collect();
            assert_eq!(found, expected, "{} {task}", notation::fen(position));
            soluble += usize::from(!found.is_empty());
        }
    }
    assert!(soluble >= 30, "{soluble}");
}

#[test]
fn a_time_out_says_how_far_the_problem_is_clean() {
    let puzzle = from_fen(LONG_HELPMATE, "h#6");
    let whole = solve(&puzzle, |_| {});
    assert_eq!((whole.status, whole.lines.len(), whole.searched_to), (Status::Sound, 1, None));
    let nodes = solve(&from_fen(LONG_HELPMATE, "h#5"), |_| {}).stats.unwrap().nodes;
    let cut = solve(&puzzle, |options| options.limits = Limits::nodes(nodes + 10));
    assert_eq!((cut.status, cut.searched_to), (Status::Unknown, "h#5".parse().ok()));
    assert_eq!(cut.notes, ["it is proved clean up to h#5: no solution is that short"]);
}

#[test]
fn a_time_out_keeps_the_solutions_found() {
    let whole = solve(&from_fen(LONG_HELPMATE, "h#6"), |_| {});
    let limits = Limits::nodes(whole.stats.unwrap().nodes + 1000);
    let cut = solve(&from_fen(LONG_HELPMATE, "h#9"), |options| options.limits = limits);
    assert_eq!((cut.status, cut.searched_to), (Status::Short, "h#6".parse().ok()));
    assert_eq!((cut.truncated, cut.lines), (true, whole.lines));
}
