//! Testing a problem's first moves, on every core that has nothing else to do.
//!
//! Each thread takes the next untested move. When none is left, it takes replies to the moves that
//! are still being tested: a reply may settle the move, and otherwise its proof is in the shared
//! table when the move's owner comes to it. Verdicts are facts, so they do not depend on who wins.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, Scope},
};

use crate::{
    Limited,
    board::{Board, Move},
    cores::Cores,
    genre::Genre,
    search::{Search, Verdict},
};

/// Whether each of `moves` starts a solution of `plies`; `None` where the budget ended first.
pub(crate) fn test_moves(
    search: &mut Search,
    board: &Board,
    moves: &[Move],
    plies: u16,
) -> Vec<Option<Verdict>> {
    let mut verdicts = Vec::with_capacity(moves.len());
    // Found before any helper starts, so that all share it.
    if matches!(search.genre, Genre::Help(_))
        && !moves.is_empty()
        && search.outlook(board, plies).is_err()
    {
        return vec![None; moves.len()];
    }
    while let Some(&played) = moves.get(verdicts.len())
        && search.cores_for(search.budget.nodes()).is_none()
    {
        verdicts.push(test_move(search, board, played, plies).ok());
    }
    if let Some(cores) = search.cores.filter(|_| verdicts.len() < moves.len()) {
        let task = |&played| Task { played, verdict: Arc::default(), replies_taken: 0.into() };
        let tasks = moves[verdicts.len()..].iter().map(task).collect();
        let round = Round { board, plies, cores, tasks, taken: 0.into(), helpers_nodes: 0.into() };
        thread::scope(|scope| round.work(search, scope, || false));
        search.contested = None;
        search.budget.spend(round.helpers_nodes.into_inner());
        verdicts.extend(round.tasks.iter().map(|task| task.verdict.get().cloned()));
    }
    verdicts
}

pub(crate) fn test_move(
    search: &mut Search,
    board: &Board,
    played: Move,
    plies: u16,
) -> Limited<Verdict> {
    search.check_budget()?;
    match search.genre {
        Genre::Help(_) => help_verdict(search, board, &[played], plies),
        Genre::Directmate | Genre::Forced(..) => {
            let is_key = search.wins_with(board, played, plies.div_ceil(2))?;
            Ok(is_key.then(|| vec![played]).inspect(|line| search.bulletin.found(line)))
        }
    }
}

/// A solution of `plies` that begins with `start`.
fn help_verdict(
    search: &mut Search,
    board: &Board,
    start: &[Move],
    plies: u16,
) -> Limited<Verdict> {
    let root = search.outlook(board, plies)?;
    let outlook = start.iter().fold(root, |outlook, &m| Arc::new(outlook.after(m)));
    let line = search.help_line(&outlook)?.map(|rest| [start, &rest].concat());
    Ok(line.inspect(|line| search.bulletin.found(line)))
}

struct Task {
    played: Move,
    verdict: Arc<OnceLock<Verdict>>,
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
            if let Ok(verdict) = test_move(search, self.board, task.played, self.plies) {
                task.verdict.get_or_init(|| verdict);
            }
        }
        for task in self.tasks.iter().filter(|_| self.plies > 2) {
            if search.budget.is_interrupted() {
                return;
            }
            let after = self.board.play(task.played);
            let replies = match search.genre {
                // From the other end than the move's owner, so that the two do different work.
                Genre::Help(_) => after.moves().into_iter().rev().collect(),
                Genre::Directmate | Genre::Forced(..) => search.defences(&after),
            };
            search.contested = Some(Arc::clone(&task.verdict));
            while task.verdict.get().is_none()
                && !must_leave()
                && let Some(&reply) = replies.get(task.replies_taken.fetch_add(1, Relaxed))
            {
                if let Ok(Some(verdict)) = self.verdict_from_reply(search, task.played, reply) {
                    task.verdict.get_or_init(|| verdict);
                }
            }
        }
    }

    fn verdict_from_reply(
        &self,
        search: &mut Search,
        played: Move,
        reply: Move,
    ) -> Limited<Option<Verdict>> {
        Ok(match search.genre {
            Genre::Help(_) => {
                help_verdict(search, self.board, &[played, reply], self.plies)?.map(Some)
            }
            Genre::Directmate | Genre::Forced(..) => {
                let after = self.board.play(played).play(reply);
                (!search.defence_fails(&after, self.plies.div_ceil(2) - 1)?).then_some(None)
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
        self.cores.lend(scope, || {
            let mut helper = search.helper();
            move || {
                self.work(&mut helper, scope, || self.cores.are_crowded());
                self.helpers_nodes.fetch_add(helper.budget.nodes(), Relaxed);
            }
        });
    }
}
