//! The twenty attributes: those of Stoiljkovikj, Bratko and Guid (2015), and the number of men.
//!
//! Ply 1 is the solver's first move. Where the tree is sampled, each count is an estimate for the
//! whole tree, but for the pieces, which are those seen.

use std::collections::HashSet;

use indexmap::IndexMap;
use keymove_core::{
    material_value, notation,
    shakmaty::{Bitboard, Color, Position, Square},
};
use keymove_report::{Attribute, rounded};

use super::{Grown, Node};

/// What one ply of the tree holds.
struct Ply {
    meaningful: f64,
    possible: f64,
    /// The positions before it with exactly one meaningful move.
    narrow: f64,
    distance: f64,
    /// The men that move, each by its square at the root.
    pieces: HashSet<Square>,
}

fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

fn searched(nodes: &[Node]) -> impl Iterator<Item = (usize, &Node, f64)> {
    nodes.iter().enumerate().filter_map(|(at, node)| Some((at, node, node.search?.0)))
}

impl Grown {
    fn ply(&self, ply: usize) -> Ply {
        let (parents, nodes) = (&self.0[ply - 1], &self.0[ply]);
        let arrivals = || nodes.iter().filter_map(|node| Some((node.weight, node.arrival?)));
        let is_narrow = |&(at, ..): &(usize, &Node, f64)| {
            arrivals().filter(|(_, (.., parent))| *parent == at).count() == 1
        };
        let length = |m| {
            let (from, to) = notation::squares(m);
            f64::from(from.distance(to))
        };
        Ply {
            meaningful: arrivals().map(|(weight, _)| weight).sum(),
            possible: searched(parents)
                .map(|(_, node, weight)| weight * node.position.legal_moves().len() as f64)
                .sum(),
            narrow: searched(parents).filter(is_narrow).map(|(.., weight)| weight).sum(),
            distance: arrivals().map(|(weight, (m, ..))| weight * length(m)).sum(),
            pieces: arrivals()
                .map(|(_, (m, _, parent))| {
                    self.square_at_root(notation::squares(m).0, ply - 1, parent)
                })
                .collect(),
        }
    }

    /// Follows the man on `square` in a position back through the moves that led there.
    fn square_at_root(&self, square: Square, ply: usize, at: usize) -> Square {
        let Some((m, _, parent)) = self.0[ply][at].arrival else { return square };
        let (from, to) = notation::squares(m);
        self.square_at_root(if square == to { from } else { square }, ply - 1, parent)
    }
}

pub(super) fn of(tree: &Grown, seemingly_good: usize) -> IndexMap<String, Attribute> {
    let plies: Vec<Ply> = (1..tree.0.len()).map(|ply| tree.ply(ply)).collect();
    let each = |value: fn(&Ply) -> f64| plies.iter().map(value).collect::<Vec<f64>>();
    let total = |value| each(value).iter().sum::<f64>();
    let meaningful = each(|ply| ply.meaningful);
    let branching: Vec<f64> = [1.0]
        .iter()
        .chain(&meaningful)
        .zip(&meaningful)
        .map(|(&before, &now)| ratio(now, before))
        .collect();

    let root = &tree.0[0][0];
    let board = root.position.board();
    let material = |side: Color| {
        let roles = board.by_color(side).into_iter().filter_map(|square| board.role_at(square));
        roles.map(|role| f64::from(material_value(role))).sum::<f64>()
    };
    let first_moves = tree.0.get(1).into_iter().flatten().filter_map(|node| node.arrival);
    let best = |node: &Node| Some(f64::from(node.search?.1?.as_centipawns()));
    // The positions before the solver's last move in the tree.
    let last: Vec<f64> =
        tree.0[plies.len().saturating_sub(1) / 2 * 2].iter().filter_map(best).collect();

    let one = |value: f64| Attribute::One(rounded(value, 3));
    let per_ply = |values: Vec<f64>| {
        Attribute::PerPly(values.into_iter().map(|value| rounded(value, 3)).collect())
    };
    let attributes = [
        ("meaningful", per_ply(meaningful.clone())),
        ("possible_moves", per_ply(each(|ply| ply.possible))),
        ("all_possible_moves", one(total(|ply| ply.possible))),
        ("branching", per_ply(branching.clone())),
        ("average_branching", one(ratio(branching.iter().sum(), branching.len() as f64))),
        ("narrow_solution", per_ply(each(|ply| ply.narrow))),
        ("all_narrow_solutions", one(total(|ply| ply.narrow))),
        ("tree_size", one(total(|ply| ply.meaningful))),
        ("move_ratio", per_ply(each(|ply| ratio(ply.meaningful, ply.possible)))),
        ("seemingly_good", one(seemingly_good as f64)),
        ("distance", per_ply(each(|ply| ply.distance))),
        ("sum_distance", one(total(|ply| ply.distance))),
        ("average_distance", one(ratio(total(|ply| ply.distance), total(|ply| ply.meaningful)))),
        ("pieces", per_ply(each(|ply| ply.pieces.len() as f64))),
        (
            "all_pieces_involved",
            one(plies
                .iter()
                .flat_map(|ply| ply.pieces.iter().copied())
                .collect::<Bitboard>()
                .count() as f64),
        ),
        (
            "piece_value_ratio",
            one(material(root.position.turn()) / material(!root.position.turn()).max(1.0)),
        ),
        (
            "winning_no_checkmate",
            one(first_moves.filter(|(_, score, _)| !score.is_winning_mate()).count() as f64),
        ),
        ("best_move_value", one(best(root).unwrap_or(0.0))),
        ("average_best_move", one(ratio(last.iter().sum(), last.len() as f64))),
        ("men", one(board.occupied().count() as f64)),
    ];
    attributes.into_iter().map(|(name, value)| (name.into(), value)).collect()
}
