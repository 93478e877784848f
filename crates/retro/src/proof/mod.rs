//! Finding a game that reaches a position.
//!
//! The search runs backwards, where a captured man can be put back wherever that suits, and keeps a
//! beam of the positions that look nearest to the start. It widens the beam until it gets there.

mod estimate;

use std::time::Instant;

use keymove_core::{
    Budget, Stopped, notation,
    shakmaty::{
        Bitboard, Board, CastlingMode, Chess, Color, EnPassantMode, Move, Position, Role, Setup,
        Square,
    },
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rustc_hash::{FxHashMap, FxHashSet};

use self::estimate::Estimator;
use crate::{
    Retraction, history::allows_en_passant, mobility::HOME, retraction::any_retraction_of,
};

const NARROWEST: usize = 24;
/// A beam that has not come nearer for so many plies is lost.
const PATIENCE: usize = 14;

/// Whether `game`, from the opening position, is legal and ends in `target`, rights and all.
pub fn reaches(game: &[Move], target: &Setup) -> bool {
    let end = game.iter().try_fold(Chess::new(), |position, &m| position.play(m).ok());
    let target = target.clone().position::<Chess>(CastlingMode::Standard).ok();
    end.zip(target).is_some_and(|(end, target)| notation::epd(&end) == notation::epd(&target))
}

/// A game that [`reaches`] `target`, if one is found in `nodes` positions and before `deadline`.
/// It is seldom the shortest.
pub fn find_proof_game(target: &Setup, nodes: u64, deadline: Option<Instant>) -> Option<Vec<Move>> {
    find_proof_game_within(target, &mut Budget::new(Some(nodes), None).until(deadline))
        .ok()
        .flatten()
}

/// [`find_proof_game`], charged to `budget`. It gives `None` only for a target that is plainly
/// illegal, and otherwise searches until the budget ends. The opening position needs no nodes.
pub fn find_proof_game_within(
    target: &Setup,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stopped> {
    if target.board == HOME && reaches(&[], target) {
        return Ok(Some(Vec::new()));
    }
    if budget.is_spent() {
        return Err(Stopped);
    }
    let Ok(position) = target.clone().position::<Chess>(CastlingMode::Standard) else {
        return Ok(None);
    };
    let target = &position.to_setup(EnPassantMode::Legal);
    let Some(estimator) = Estimator::new(target) else { return Ok(None) };
    let mut search = Search { target, estimator, budget, dice: Pcg64::seed_from_u64(1) };
    let mut width = NARROWEST;
    loop {
        if let Some(game) = search.beam(width)? {
            return Ok(Some(game));
        }
        width = width.saturating_add(width / 3);
    }
}

#[derive(Clone)]
struct Node {
    setup: Setup,
    /// The rooks that lack their right in the target, though nothing taken back so far explains it.
    unexplained: Bitboard,
    /// The move that was taken back, and the place of the node that it leads to.
    next: Option<(Move, usize)>,
}

struct Search<'a> {
    target: &'a Setup,
    estimator: Estimator,
    budget: &'a mut Budget,
    dice: Pcg64,
}

impl Search<'_> {
    /// A game, unless a beam of this width loses its way.
    fn beam(&mut self, width: usize) -> Result<Option<Vec<Move>>, Stopped> {
        let unexplained = Bitboard::CORNERS & !self.target.castling_rights;
        let mut nodes = vec![Node { setup: self.target.clone(), unexplained, next: None }];
        let (mut layer, mut seen) = (0..1, FxHashSet::default());
        let (mut nearest, mut plies_without_progress) = (u32::MAX, 0);
        while plies_without_progress < PATIENCE && !layer.is_empty() {
            let mut children = Vec::new();
            for parent in layer {
                let count = self.expand(&nodes[parent], parent, &mut children);
                self.pay(count)?;
            }
            children.sort_unstable_by_key(|(distance, _)| *distance);
            let best = children.first().map_or(u32::MAX, |(distance, _)| distance >> 8);
            (nearest, plies_without_progress) =
                if best < nearest { (best, 0) } else { (nearest, plies_without_progress + 1) };

            // Pawn moves cannot be undone, so no one pawn structure may fill the beam.
            let mut shares: FxHashMap<_, usize> = FxHashMap::default();
            layer = nodes.len()..nodes.len();
            for (_, child) in children {
                let (board, turn) = (&child.setup.board, child.setup.turn);
                if *board == HOME && turn == Color::White && child.unexplained.is_empty() {
                    let steps = std::iter::successors(child.next, |&(_, at)| nodes[at].next);
                    let game: Vec<Move> = steps.map(|(played, _)| played).collect();
                    if reaches(&game, self.target) {
                        return Ok(Some(game));
                    }
                }
                let share = shares.entry((board.pawns(), board.occupied().count())).or_default();
                if *share <= width / 6
                    && layer.len() < width
                    && seen.insert((board.clone(), turn, child.unexplained))
                    && self.is_promising(&child.setup)?
                {
                    *share += 1;
                    nodes.push(child);
                    layer.end += 1;
                }
            }
        }
        Ok(None)
    }

    /// A search that takes exactly the nodes that are left still succeeds.
    fn pay(&mut self, nodes: u64) -> Result<(), Stopped> {
        let is_overdrawn = self.budget.nodes_left().is_some_and(|left| nodes > left);
        self.budget.spend(nodes);
        if is_overdrawn { Err(Stopped) } else { self.budget.check_interrupt() }
    }

    /// This test counts no nodes, though it can take milliseconds.
    fn is_promising(&mut self, setup: &Setup) -> Result<bool, Stopped> {
        self.budget.check_interrupt()?;
        Ok(self.estimator.is_promising(setup))
    }

    /// Adds the positions before `node`, each with its distance over eight random bits. Gives their number.
    fn expand(&mut self, node: &Node, place: usize, children: &mut Vec<(u32, Node)>) -> u64 {
        let (setup, mut count) = (&node.setup, 1);
        any_retraction_of(
            setup,
            &missing_roles(&setup.board, setup.turn),
            |Retraction { played, before }| {
                count += 1;
                let unexplained = node.unexplained & !explained_by(played, before.turn);
                let is_allowed = node.next.is_some()
                    || setup.ep_square.is_some()
                    || !allows_en_passant(setup, played);
                if let Some(distance) =
                    self.estimator.distance(&before, unexplained).filter(|_| is_allowed)
                {
                    let rank = (distance << 8) + self.dice.random_range(0..512);
                    children.push((
                        rank,
                        Node { setup: before, unexplained, next: Some((played, place)) },
                    ));
                }
                false
            },
        );
        count
    }
}

/// The rooks that lose their right by this move.
fn explained_by(played: Move, side: Color) -> Bitboard {
    let (from, to): (Square, Square) = notation::squares(played);
    Bitboard::from(from).with(to)
        | if played.role() == Role::King { side.backrank().into() } else { Bitboard::EMPTY }
}

/// The kinds of man that `side` can have lost, other than after promoting.
fn missing_roles(board: &Board, side: Color) -> Vec<Role> {
    let is_missing =
        |role: &Role| board.by_piece(role.of(side)).count() < HOME.by_piece(role.of(side)).count();
    Role::ALL.into_iter().filter(is_missing).collect()
}
