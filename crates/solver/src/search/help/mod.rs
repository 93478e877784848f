//! Help play. Lengths here count both sides' moves, and are exact: a line ends at its ending.
//!
//! Where it pays, the search first finds the [pictures](crate::pictures) of the ending, and then
//! plays only moves that keep one of them within reach. Either way the table gets the same facts.

mod method;
mod walk;

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::Search;
use crate::{
    Limited,
    board::{Board, Move},
    pictures::{Gallery, Identities, Prospect},
};
use method::Costs;

/// Shorter play is listed sooner than a thread is started.
const SHARED_PLIES: u16 = 6;

/// A position, how many plies are left, and the pictures within reach if those are known.
pub(crate) struct Outlook {
    board: Board,
    plies: u16,
    view: Option<View>,
}

struct View {
    gallery: Arc<Gallery>,
    identities: Identities,
    prospects: Vec<Prospect>,
}

/// What one thread's search of help play keeps.
#[derive(Default)]
pub(crate) struct Helping {
    /// The most memory for pictures. With none, every move is tried.
    bytes: usize,
    /// The outlook from the problem's diagram, at the length that was last asked about.
    root: Option<Arc<Outlook>>,
    costs: Costs,
    /// Lists that are not in use, kept to spare allocating them.
    lists: Vec<Vec<Prospect>>,
    /// The solution that was last found, last move first.
    tail: Vec<Move>,
}

impl Helping {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, ..Self::default() }
    }

    /// For another thread on the same problem.
    pub fn shared(&self) -> Self {
        Self { root: self.root.clone(), costs: self.costs.clone(), ..Self::new(self.bytes) }
    }
}

impl View {
    fn new(mut gallery: Gallery) -> Self {
        let (identities, prospects) = (gallery.identities, std::mem::take(&mut gallery.prospects));
        Self { gallery: Arc::new(gallery), identities, prospects }
    }
}

impl Outlook {
    pub fn after(&self, m: Move) -> Self {
        let view = self.view.as_ref().map(|view| {
            let mut prospects = Vec::new();
            view.gallery.follow(&self.board, &view.identities, m, &view.prospects, &mut prospects);
            View {
                gallery: Arc::clone(&view.gallery),
                identities: view.identities.after(m),
                prospects,
            }
        });
        Self { board: self.board.play(m), plies: self.plies - 1, view }
    }
}

impl Search<'_> {
    /// The outlook from a diagram. The last one is kept, so asking again costs nothing.
    pub fn outlook(&mut self, board: &Board, plies: u16) -> Limited<Arc<Outlook>> {
        let known = self.helping.root.take();
        let root = match known.filter(|root| root.board == *board && root.plies == plies) {
            Some(root) => root,
            None => {
                let view = self.view_of_diagram(board, plies)?;
                Arc::new(Outlook { board: *board, plies, view })
            }
        };
        Ok(Arc::clone(self.helping.root.insert(root)))
    }

    /// Adds to `lines`, until it holds `most`, each way to continue `line` to the ending.
    pub fn list_help_lines(
        &mut self,
        outlook: &Outlook,
        line: &mut Vec<Move>,
        lines: &mut Vec<Vec<Move>>,
        most: usize,
    ) -> Limited<()> {
        if outlook.plies == 0 {
            let is_solution = lines.len() < most && self.help_line(outlook)?.is_some();
            lines.extend(is_solution.then(|| line.clone()));
            return Ok(());
        }
        let moves = outlook.board.sorted_moves();
        let verdicts = self.test_together(outlook, &moves);
        for (at, &m) in moves.iter().enumerate() {
            if lines.len() >= most {
                break;
            }
            let verdict = verdicts.get(at).and_then(OnceLock::get);
            if verdict == Some(&false) {
                continue;
            }
            let next = outlook.after(m);
            if verdict.is_some() || self.help_line(&next)?.is_some() {
                line.push(m);
                let listed = self.list_help_lines(&next, line, lines, most);
                line.pop();
                listed?;
            }
        }
        Ok(())
    }

    /// Whether each move leads to the ending, if the problem is hard and there are cores to share.
    fn test_together(&mut self, outlook: &Outlook, moves: &[Move]) -> Vec<OnceLock<bool>> {
        let cores = self.cores_for(self.budget.nodes());
        let Some(cores) = cores.filter(|cores| outlook.plies >= SHARED_PLIES && cores.are_spare())
        else {
            return Vec::new();
        };
        let (verdicts, taken) = (vec![OnceLock::new(); moves.len()], AtomicUsize::new(0));
        let work = |mut search: Search, is_helper: bool| {
            while !(is_helper && cores.are_crowded())
                && let at = taken.fetch_add(1, Relaxed)
                && let Some(&m) = moves.get(at)
                && let Ok(line) = search.help_line(&outlook.after(m))
            {
                verdicts[at].get_or_init(|| line.is_some());
            }
            search.budget.nodes()
        };
        let helper = || {
            let (search, work) = (self.helper(), &work);
            move || work(search, true)
        };
        let nodes = cores.join_in(helper, || work(self.helper(), false));
        self.budget.spend(nodes.iter().sum());
        verdicts
    }

    /// Some line to the ending, if there is one.
    pub fn help_line(&mut self, outlook: &Outlook) -> Limited<Option<Vec<Move>>> {
        let Outlook { ref board, plies, ref view } = *outlook;
        self.helping.tail.clear();
        let is_found = match view {
            _ if plies == 0 => board.has_ended_in(self.genre.ending()),
            _ if plies == 1 => self.ends_at_once(board),
            Some(view) => self.directed(board, plies, view)?,
            None => self.by_best_method(board, plies)?,
        };
        Ok(is_found.then(|| self.helping.tail.iter().rev().copied().collect()))
    }
}
