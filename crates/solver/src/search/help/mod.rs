//! Help play. Lengths here count both sides' moves, and are exact: a line ends at its ending.
//!
//! Where it pays, the search first finds the [pictures](crate::pictures) of the ending, and then
//! plays only moves that keep one of them within reach. Either way the table gets the same facts.

mod method;
mod walk;

use std::sync::Arc;

use super::Search;
use crate::{
    Limited,
    board::{Board, Move},
    pictures::{Gallery, Identities, Prospect},
};
use method::Costs;

/// A position, how many plies are left, and the pictures within reach if those are known.
pub(crate) struct Outlook {
    board: Board,
    plies: u16,
    view: Option<View>,
    /// Whether it was settled already how to search this very position.
    is_weighed: bool,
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
    /// The prospects of each position of the current line, one list after another.
    lists: Vec<Prospect>,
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
            let mut lists = view.prospects.clone();
            view.gallery.follow(&self.board, &view.identities, m, &mut lists, 0);
            View {
                gallery: Arc::clone(&view.gallery),
                identities: view.identities.after(m),
                prospects: lists.split_off(view.prospects.len()),
            }
        });
        Self { board: self.board.play(m), plies: self.plies - 1, view, is_weighed: false }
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
                Arc::new(Outlook { board: *board, plies, view, is_weighed: true })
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
        if lines.len() >= most || self.help_line(outlook)?.is_none() {
            return Ok(());
        } else if outlook.plies == 0 {
            lines.push(line.clone());
            return Ok(());
        }
        for m in outlook.board.sorted_moves() {
            line.push(m);
            let listed = self.list_help_lines(&outlook.after(m), line, lines, most);
            line.pop();
            listed?;
        }
        Ok(())
    }

    /// Some line to the ending, if there is one.
    pub fn help_line(&mut self, outlook: &Outlook) -> Limited<Option<Vec<Move>>> {
        let Outlook { ref board, plies, ref view, is_weighed } = *outlook;
        self.helping.tail.clear();
        let is_found = match view {
            _ if plies == 0 => board.has_ended_in(self.genre.ending()),
            _ if plies == 1 => self.ends_at_once(board),
            Some(view) => self.directed(board, plies, view)?,
            None if is_weighed => self.by_every_move(board, plies, Self::by_best_method)?,
            None => self.by_best_method(board, plies)?,
        };
        Ok(is_found.then(|| self.helping.tail.iter().rev().copied().collect()))
    }
}
