//! Bratko, Hristova and Guid's meaningful tree: the moves that a good player would look at.
//!
//! The solver's moves in it are those that win, and the opponent's those that are nearly the best.

mod attributes;
mod classifier;

pub use classifier::{ClassLimits, Classifier, ClassifierError};
use keymove_core::{
    Puzzle, notation,
    shakmaty::{Chess, Move, Position},
};
use keymove_report::{SeeminglyGood, Tree, TreeNode};

use crate::{Analyst, Effort, EngineError, Score, Wanted};

/// How a tree is grown. The defaults are the paper's, but for `node_cap`, which it does not have.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeOptions {
    /// How many plies deep.
    pub plies: u8,
    /// The depth of the search that scores each position's moves.
    pub depth: u8,
    /// w: the centipawns that the solver's move must exceed.
    pub winning: i32,
    /// m: how many centipawns worse than the best the opponent's move may be.
    pub margin: i32,
    /// The most positions searched at each ply. Of more, an even sample stands for them all.
    pub node_cap: usize,
}

impl Default for TreeOptions {
    fn default() -> Self {
        Self { plies: 5, depth: 10, winning: 200, margin: 50, node_cap: 8 }
    }
}

/// A position in the tree.
struct Node {
    position: Chess,
    /// The move that led here, with its score for the solver, and its parent's place in the ply above.
    arrival: Option<(Move, Score, usize)>,
    /// How many positions of the whole tree it stands for.
    weight: f64,
    /// Set once its moves are searched: how many positions that search stands for, and the best score.
    search: Option<(f64, Option<Score>)>,
}

/// The root, then the positions after each ply.
struct Grown(Vec<Vec<Node>>);

/// The puzzle's tree with its attributes, and no class yet.
pub fn grow(
    analyst: &mut Analyst,
    puzzle: &Puzzle,
    options: &TreeOptions,
) -> Result<Tree, EngineError> {
    let root =
        Node { position: puzzle.position().clone(), arrival: None, weight: 1.0, search: None };
    let mut plies = vec![vec![root]];
    for ply in 0..usize::from(options.plies) {
        let next = expand(analyst, &mut plies[ply], ply.is_multiple_of(2), options)?;
        plies.push(next);
    }
    let mut tree = Tree::default();
    tree.engine = analyst.engine.name().into();
    tree.engine_revision = analyst.engine.revision();
    tree.plies = options.plies;
    tree.depth = options.depth;
    tree.winning = options.winning;
    tree.margin = options.margin;
    tree.truncated = plies.iter().rev().skip(1).flatten().any(|node| node.search.is_none());
    let grown = Grown(plies);
    tree.moves = grown.children(0, 0);
    tree.seemingly_good = seemingly_good(analyst, puzzle.position(), &tree.moves, options)?;
    tree.attributes = attributes::of(&grown, tree.seemingly_good.len());
    Ok(tree)
}

fn expand(
    analyst: &mut Analyst,
    parents: &mut [Node],
    is_solvers_turn: bool,
    options: &TreeOptions,
) -> Result<Vec<Node>, EngineError> {
    let (count, taken) = (parents.len(), parents.len().min(options.node_cap.max(1)));
    let floor = Score::centipawns(options.winning.saturating_add(1));
    let wanted =
        if is_solvers_turn { Wanted::AtLeast(floor) } else { Wanted::Within(options.margin) };
    let mut children = Vec::new();
    for at in (0..taken).map(|step| (2 * step + 1) * count / (2 * taken)) {
        let parent = &mut parents[at];
        let weight = parent.weight * count as f64 / taken as f64;
        let moves =
            analyst.unchecked_moves(&parent.position, wanted, Effort::depth(options.depth))?;
        let for_solver = |score: Score| if is_solvers_turn { score } else { -score };
        parent.search = Some((weight, moves.first().map(|best| for_solver(best.score))));
        for found in moves.iter().filter(|found| !is_solvers_turn || found.score >= floor) {
            let arrival = Some((found.played, for_solver(found.score), at));
            children.push(Node {
                position: notation::after(&parent.position, found.played),
                arrival,
                weight,
                search: None,
            });
        }
    }
    Ok(children)
}

/// The first moves that do not win, and that only one reply keeps from winning.
fn seemingly_good(
    analyst: &mut Analyst,
    root: &Chess,
    winning: &[TreeNode],
    options: &TreeOptions,
) -> Result<Vec<SeeminglyGood>, EngineError> {
    let effort = Effort::depth(options.depth.saturating_sub(1).max(1));
    let holds = Score::centipawns(options.winning.saturating_neg());
    let mut found = Vec::new();
    for played in root
        .legal_moves()
        .into_iter()
        .filter(|&m| winning.iter().all(|node| node.played != m.into()))
    {
        let replies =
            analyst.unchecked_moves(&notation::after(root, played), Wanted::Best(2), effort)?;
        if let [only, second] = &replies[..]
            && only.score >= holds
            && second.score < holds
        {
            found.push(SeeminglyGood::new(played.into(), only.played.into()));
        }
    }
    Ok(found)
}

impl Grown {
    fn children(&self, ply: usize, parent: usize) -> Vec<TreeNode> {
        let child = |(at, node): (usize, &Node)| {
            let (played, score, _) = node.arrival.filter(|&(.., from)| from == parent)?;
            let mut child = TreeNode::new(played.into(), score.to_string());
            child.replies = self.children(ply + 1, at);
            child.cut = node.search.is_none() && ply + 2 < self.0.len();
            Some(child)
        };
        self.0.get(ply + 1).into_iter().flatten().enumerate().filter_map(child).collect()
    }
}
