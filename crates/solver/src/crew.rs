//! Testing a problem's first moves, on every core that has nothing else to do.
//!
//! Each thread takes the next untested move. When none is left, it takes replies to the moves that
//! are still being tested: a reply may settle the move, and otherwise its proof is in the shared
//! table when the move's owner comes to it. Verdicts are facts, so they do not depend on who wins.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicIsize, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Scope},
};

use crate::{
    Limited, STACK_BYTES,
    board::{Board, Move},
    genre::Genre,
    search::Search,
};

/// A problem that has taken fewer nodes, a few milliseconds' worth, does not repay a thread.
const NODES_BEFORE_HELP: u64 = 100_000;

/// The cores that no problem is using.
#[derive(Debug)]
pub(crate) struct Cores(AtomicIsize);

/// A core, until this is dropped.
pub(crate) struct Core<'a>(&'a Cores);

impl Cores {
    pub fn new(count: usize) -> Self {
        Self(AtomicIsize::new(count as isize))
    }

    /// A new problem never waits. A helper makes way for it at its next move.
    pub fn take(&self) -> Core<'_> {
        self.0.fetch_sub(1, Relaxed);
        Core(self)
    }

    fn take_spare(&self) -> Option<Core<'_>> {
        let taken = self.0.fetch_update(Relaxed, Relaxed, |spare| (spare > 0).then_some(spare - 1));
        taken.ok().map(|_| Core(self))
    }

    fn are_crowded(&self) -> bool {
        self.0.load(Relaxed) < 0
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, Relaxed);
    }
}

/// Whether each of `moves` starts a solution of `plies`; `None` where the budget ended first.
pub(crate) fn test_moves(
    search: &mut Search,
    cores: &Cores,
    board: &Board,
    moves: &[Move],
    plies: u16,
) -> Vec<Option<bool>> {
    let mut verdicts = Vec::with_capacity(moves.len());
    // Where a node limit falls would depend on the threads' timing.
    while let Some(&played) = moves.get(verdicts.len())
        && (search.budget.nodes_left().is_some() || search.budget.nodes() < NODES_BEFORE_HELP)
    {
        verdicts.push(is_key(search, board, played, plies).ok());
    }
    if verdicts.len() < moves.len() {
        let task = |&played| Task { played, verdict: Arc::default(), replies_taken: 0.into() };
        let tasks = moves[verdicts.len()..].iter().map(task).collect();
        let round = Round { board, plies, cores, tasks, taken: 0.into(), helpers_nodes: 0.into() };
        thread::scope(|scope| round.work(search, scope, || false));
        search.contested = None;
        search.budget.spend(round.helpers_nodes.into_inner());
        verdicts.extend(round.tasks.iter().map(|task| task.verdict.get().copied()));
    }
    verdicts
}

pub(crate) fn is_key(
    search: &mut Search,
    board: &Board,
    played: Move,
    plies: u16,
) -> Limited<bool> {
    search.check_budget()?;
    let is_key = match search.genre {
        Genre::Help(_) => search.has_helpmate(&board.play(played), plies - 1)?,
        Genre::Directmate | Genre::Forced(..) => {
            search.wins_with(board, played, plies.div_ceil(2))?
        }
    };
    if is_key {
        search.bulletin.found(&[played]);
    }
    Ok(is_key)
}

struct Task {
    played: Move,
    verdict: Arc<OnceLock<bool>>,
    replies_taken: AtomicUsize,
}

struct Round<'a> {
    board: &'a Board,
    plies: u16,
    cores: &'a Cores,
    tasks: Vec<Task>,
    taken: AtomicUsize,
    helpers_nodes: AtomicU64,
}

impl Round<'_> {
    fn work<'scope, 'table: 'scope>(
        &'scope self,
        search: &mut Search<'table>,
        scope: &'scope Scope<'scope, '_>,
        must_leave: impl Fn() -> bool,
    ) {
        while !must_leave()
            && let Some(task) = self.tasks.get(self.taken.fetch_add(1, Relaxed))
        {
            self.recruit(search, scope);
            search.contested = Some(Arc::clone(&task.verdict));
            if let Ok(verdict) = is_key(search, self.board, task.played, self.plies) {
                task.verdict.get_or_init(|| verdict);
            }
        }
        for task in self.tasks.iter().filter(|_| self.plies > 2) {
            if search.budget.is_interrupted() {
                return;
            }
            let after = self.board.play(task.played);
            let replies = search.defences(&after);
            search.contested = Some(Arc::clone(&task.verdict));
            while task.verdict.get().is_none()
                && !must_leave()
                && let Some(&reply) = replies.get(task.replies_taken.fetch_add(1, Relaxed))
            {
                if let Ok(Some(verdict)) = self.verdict_from_reply(search, &after.play(reply)) {
                    task.verdict.get_or_init(|| verdict);
                }
            }
        }
    }

    fn verdict_from_reply(&self, search: &mut Search, board: &Board) -> Limited<Option<bool>> {
        Ok(match search.genre {
            Genre::Help(_) => search.has_helpmate(board, self.plies - 2)?.then_some(true),
            Genre::Directmate | Genre::Forced(..) => {
                (!search.defence_fails(board, self.plies.div_ceil(2) - 1)?).then_some(false)
            }
        })
    }

    /// Starts a helper if a core is spare. It starts the next in turn.
    fn recruit<'scope, 'table: 'scope>(
        &'scope self,
        search: &Search<'table>,
        scope: &'scope Scope<'scope, '_>,
    ) {
        if search.budget.is_interrupted() {
            return;
        }
        let Some(core) = self.cores.take_spare() else { return };
        let mut helper =
            Search::new(search.genre, search.table, search.budget.without_node_limit());
        helper.bulletin = search.bulletin.clone();
        // If the system has no thread to give, the work is done without it.
        let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
            self.work(&mut helper, scope, || self.cores.are_crowded());
            self.helpers_nodes.fetch_add(helper.budget.nodes(), Relaxed);
            drop(core);
        });
    }
}
