//! Questions that the exact solver settles. An answer of `None` means that its nodes ran out.

use std::{cell::Cell, sync::LazyLock};

use keymove_core::{
    Budget, Play, Puzzle, Stipulation, notation,
    shakmaty::{Chess, Move, Position, Role},
};
use keymove_report::Status;
use keymove_solver::{Detail, SolveOptions, Solved, Solver};

fn solver(detail: Detail) -> Solver {
    let mut options = SolveOptions::default();
    (options.detail, options.table_bytes, options.most_helpmates) = (detail, 16 << 20, 16);
    Solver::new(options)
}

static FIRST_KEY: LazyLock<Solver> = LazyLock::new(|| solver(Detail::FirstKey));
static KEYS: LazyLock<Solver> = LazyLock::new(|| solver(Detail::Keys));
static LINE: LazyLock<Solver> = LazyLock::new(|| solver(Detail::MainLine));

pub(crate) struct Prover {
    budget: Budget,
    nodes_each: u64,
    /// The shortest task, in plies, that was too much. None as long is tried again.
    too_long: Cell<u16>,
}

impl Prover {
    /// For a tactic, where the engine has the last word: a tenth of a second a question.
    pub fn quick(budget: &Budget) -> Self {
        Self::new(budget, 2_000_000)
    }

    /// For a problem: about a second a question, unless `budget` has a limit of its own.
    pub fn thorough(budget: &Budget) -> Self {
        Self::new(budget, budget.nodes_left().unwrap_or(25_000_000))
    }

    fn new(budget: &Budget, nodes_each: u64) -> Self {
        Self { budget: budget.without_node_limit(), nodes_each, too_long: u16::MAX.into() }
    }

    fn ask<T>(&self, task: Stipulation, question: impl FnOnce(&Budget) -> Option<T>) -> Option<T> {
        if task.plies() >= self.too_long.get() {
            return None;
        }
        let answer = question(&self.budget.share(Some(self.nodes_each), None));
        if answer.is_none() {
            self.too_long.set(task.plies());
        }
        answer
    }

    fn solve(with: &Solver, position: &Chess, task: Stipulation, budget: &Budget) -> Solved {
        let mut problem = Puzzle::new(position.clone());
        problem.stipulation = Some(task);
        with.solve_within(&problem, budget)
    }

    fn is_soluble(position: &Chess, task: Stipulation, budget: &Budget) -> Option<bool> {
        let found = Self::solve(&FIRST_KEY, position, task, budget).solution;
        let is_soluble = !found.keys.is_empty();
        (is_soluble || found.status == Status::NoSolution).then_some(is_soluble)
    }

    /// Every first move that fulfils `task`.
    pub fn keys(&self, position: &Chess, task: Stipulation) -> Option<Vec<Move>> {
        self.ask(task, |budget| {
            let found = Self::solve(&KEYS, position, task, budget).solution;
            let keys = found.keys.iter().filter_map(|key| key.to_move(position));
            // A helpmate's list is cut where it has many solutions, and its keys are still all there.
            (!found.truncated || found.lines.len() >= KEYS.options().most_helpmates)
                .then(|| keys.collect())
        })
    }

    /// The main line of `task` from `position`, after the moves `given`. It is empty if there is none.
    pub fn line(&self, position: &Chess, task: Stipulation, given: &[Move]) -> Option<Vec<Move>> {
        if given.is_empty() && !self.ask(task, |budget| Self::is_soluble(position, task, budget))? {
            return Some(Vec::new());
        }
        let mut problem = Puzzle::new(position.clone());
        problem.stipulation = Some(task);
        problem.set_line(given.to_vec()).ok()?;
        let is_over = problem.reaches_goal();
        self.ask(task, |budget| {
            Some(LINE.solve_within(&problem, budget).continuation)
                .filter(|it| is_over || !it.is_empty())
        })
    }

    /// Whether `played` fulfils `task`, or keeps it within reach.
    pub fn works(&self, position: &Chess, task: Stipulation, played: Move) -> Option<bool> {
        let after = notation::after(position, played);
        if !task.obligatory_moves(position, false).is_empty() {
            return Some(false);
        } else if after.legal_moves().is_empty() {
            return Some(task.goal().is_reached(&after) && task.plies() % 2 == 1);
        }
        match (task.play(), task.after(1)) {
            (Play::Help, None) => Some(false),
            (Play::Help, Some(rest)) => self.ask(task, |it| Self::is_soluble(&after, rest, it)),
            _ => Some(self.escapes(&after, task, 1)?.is_empty()),
        }
    }

    /// Up to `most` of the replies that defeat `task`, of which the first move has led to `position`.
    /// Captures, checks and the king's moves come first, as a player would give them.
    pub fn escapes(&self, position: &Chess, task: Stipulation, most: usize) -> Option<Vec<Move>> {
        let mut replies = task.defences(position);
        replies.sort_by_cached_key(|&m| {
            let checks = notation::after(position, m).is_check();
            std::cmp::Reverse((m.capture(), checks, m.role() == Role::King))
        });
        let collect = |holds: &mut dyn FnMut(&Chess, Stipulation) -> Option<bool>| {
            let mut found = Vec::new();
            for &reply in &replies {
                let after = notation::after(position, reply);
                let is_lost = match task.after(2) {
                    // In self and reflex play the last move is the defender's.
                    _ if after.legal_moves().is_empty() => {
                        task.goal().is_reached(&after) && task.plies().is_multiple_of(2)
                    }
                    Some(rest) => holds(&after, rest)?,
                    None => false,
                };
                found.extend((!is_lost).then_some(reply));
                if found.len() == most {
                    break;
                }
            }
            Some(found)
        };
        self.ask(task, |budget| match task.is_directmate() {
            true => KEYS.with_workbench_within(task.moves(), u64::MAX, budget, |bench| {
                collect(&mut |after, rest| bench.mates_within(after, rest.moves()))
            }),
            false => collect(&mut |after, rest| Self::is_soluble(after, rest, &budget.part(0.2))),
        })
    }
}

/// The task `#moves`.
pub(crate) fn mate_in(moves: usize) -> Option<Stipulation> {
    Stipulation::new(Play::Direct, moves.try_into().ok()?).ok()
}
