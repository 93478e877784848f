//! The solver as its users see it.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use keymove_core::{
    Play, Puzzle, Stipulation,
    shakmaty::{Chess, Color, Move, Position},
    text::counted,
};
use keymove_report::{Solution, Solvability, Stats, Status, rounded};

use crate::{
    Detail, Limits, SolveOptions, Workbench,
    board::Board,
    budget::Budget,
    crew::Cores,
    hints,
    keys::{Keys, suits_proof_search},
    problem::{Problem, public_line},
    search::Search,
    table::Table,
};

/// Solves problems. Threads may share one, and a hard problem then takes the cores that are idle.
pub struct Solver {
    pub(crate) options: SolveOptions,
    pub(crate) cores: Cores,
    /// Kept between problems, since allocating one can take longer than solving.
    tables: Mutex<Vec<Table>>,
    is_stopped: Arc<AtomicBool>,
}

/// All that was found for one problem.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Solved {
    /// The `solution` section.
    pub solution: Solution,
    /// The `solvability` section, for a directmate that has a solution.
    pub solvability: Option<Solvability>,
    /// The moves that finish the puzzle's own line, or the whole main line if it has none.
    pub continuation: Vec<Move>,
    /// The full-length lines after the main line's key, or a helpmate's solutions.
    pub lines: Vec<Vec<Move>>,
    /// How many such lines there are, of which `lines` may be a sample.
    pub line_count: u64,
    /// Where the input disagrees with what was found.
    pub warnings: Vec<String>,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver that has no table yet.
    pub fn new(options: SolveOptions) -> Self {
        let cores = Cores::new(options.threads.get());
        Self { cores, options, tables: Mutex::default(), is_stopped: Arc::default() }
    }

    /// How it works.
    pub fn options(&self) -> &SolveOptions {
        &self.options
    }

    /// Solves the puzzle's stipulation, or without one looks for the shortest mate.
    pub fn solve(&self, puzzle: &Puzzle) -> Solved {
        let (start, _core) = (Instant::now(), self.cores.take());
        let limits = puzzle.stipulation.map_or(self.options.open_limits, |_| self.options.limits);
        let mut budget = self.budget(limits);
        let mut solved = self.with_table(|table| match puzzle.stipulation {
            Some(task) => self.solve_task(puzzle, task, table, &mut budget),
            None => self.find_shortest_mate(puzzle, table, &mut budget),
        });
        let seconds = rounded(start.elapsed().as_secs_f64(), 6);
        solved.solution.stats = self.options.stats.then(|| Stats::new(budget.nodes, seconds));
        solved
    }

    /// The main line of the quickest mate by `attacker` within `moves`, whichever side is to move.
    /// There is none if no such mate is proved within the limits for a position with no stipulation.
    pub fn mating_line(&self, position: &Chess, attacker: Color, moves: u16) -> Option<Vec<Move>> {
        let task = Stipulation::new(Play::Direct, moves).ok()?;
        let budget = self.budget(self.options.open_limits);
        let line = self.with_table(|table| {
            self.search(task, table, &budget).mating_line(
                &Board::from(position),
                position.turn() == attacker,
                moves,
            )
        });
        Some(public_line(position, &line.ok()??))
    }

    /// Lends `work` a workbench for mates of up to `moves`, with `nodes_each` for each question.
    pub fn with_workbench<T>(
        &self,
        moves: u16,
        nodes_each: u64,
        work: impl FnOnce(&mut Workbench) -> T,
    ) -> T {
        self.with_table(|table| {
            let enough = (256_usize << 10) << (2 * moves.saturating_sub(2).min(5));
            table.reset(enough.min(self.options.table_bytes));
            let search = Search::new(Play::Direct, table, Budget::new(None, None));
            work(&mut Workbench { search, nodes_each })
        })
    }

    /// Ends the budget of every problem in progress, and of all later ones.
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    fn budget(&self, limits: Limits) -> Budget {
        Budget::new(limits.nodes, limits.time).ended_by(Arc::clone(&self.is_stopped))
    }

    fn with_table<T>(&self, work: impl FnOnce(&mut Table) -> T) -> T {
        let tables = || self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        let mut table = tables().pop().unwrap_or_default();
        let result = work(&mut table);
        tables().push(table);
        result
    }

    fn solve_task(
        &self,
        puzzle: &Puzzle,
        task: Stipulation,
        table: &mut Table,
        budget: &mut Budget,
    ) -> Solved {
        let bytes = self.table_bytes(task);
        let mut search = self.search(task, table, budget);
        let mut keys = Keys::new(Board::from(puzzle.position()));
        if is_hopeless(puzzle, task.play()) {
            keys.rule_out_all();
        }
        // What is left open at the end of the budget shows in `keys`.
        let _ = match self.options.detail {
            Detail::FirstKey => keys.find_one(&mut search, task, bytes),
            _ => keys.find_all(&mut search, &self.cores, task, bytes),
        };
        let mut solved = Problem::new(&self.options, puzzle, task, &keys, &mut search).describe();
        if solved.solution.status == Status::NoSolution && self.options.detail >= Detail::MainLine {
            solved.solution.notes.extend(hints::hints(
                &mut search,
                &self.cores,
                puzzle.position(),
                task,
            ));
        }
        *budget = search.budget;
        solved
    }

    fn find_shortest_mate(
        &self,
        puzzle: &Puzzle,
        table: &mut Table,
        budget: &mut Budget,
    ) -> Solved {
        let mut unsolved = Solved::default();
        let solution = &mut unsolved.solution;
        let mut keys = Keys::new(Board::from(puzzle.position()));
        if is_hopeless(puzzle, Play::Direct) || keys.are_settled(1) {
            solution.status = Status::NoSolution;
            solution.notes.push("the side to move can never mate".into());
            return unsolved;
        }
        let mut cleared = 0;
        for task in (1..).map_while(|moves| Stipulation::new(Play::Direct, moves).ok()) {
            let mut search = self.search(task, table, budget);
            let outcome = match self.options.detail {
                Detail::FirstKey => keys.find_quickest(&mut search, task),
                _ => keys.test_all(&mut search, &self.cores, task),
            };
            let solved = keys
                .shortest()
                .map(|_| Problem::new(&self.options, puzzle, task, &keys, &mut search).describe());
            *budget = search.budget;
            match (solved, outcome) {
                (Some(solved), _) => return solved,
                (None, Ok(())) => cleared = task.moves(),
                (None, Err(_)) => break,
            }
        }
        solution.truncated = true;
        if cleared > 0 {
            solution
                .notes
                .push(format!("there is no mate within {}", counted(cleared.into(), "move")));
        }
        unsolved
    }

    fn search<'a>(&self, task: Stipulation, table: &'a mut Table, budget: &Budget) -> Search<'a> {
        table.reset(self.table_bytes(task));
        Search::new(task.play(), table, budget.clone())
    }

    /// A table that is no larger than the problem needs stays in the processor's cache.
    fn table_bytes(&self, task: Stipulation) -> usize {
        let enough = match (task.play(), task.plies()) {
            (_, 0..=3) => 4 << 10,
            (Play::Help, 6..) => 8 << 20 << (4 * (task.plies() - 6).min(2)),
            (_, 4..=5) => 64 << 10,
            (_, 6..=7) => 2 << 20,
            (_, 8..=9) => 16 << 20,
            _ => usize::MAX,
        };
        // Proof-number search takes as much again.
        enough.min(self.options.table_bytes / if suits_proof_search(task) { 2 } else { 1 })
    }
}

/// Whether the side that has to mate lacks the men for it, whatever either side plays.
fn is_hopeless(puzzle: &Puzzle, play: Play) -> bool {
    let mates_last = match (play, puzzle.stipulation) {
        (Play::Direct, _) => true,
        (_, task) => task.is_some_and(|task| task.plies() % 2 == 1),
    };
    puzzle.position().has_insufficient_material(if mates_last {
        puzzle.solver()
    } else {
        !puzzle.solver()
    })
}
