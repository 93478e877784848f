//! What a move attacks, lines up and uncovers.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square, attacks};

use super::bare;
use crate::{material_value, notation};

/// The [`material_value`], with the king worth one more than the queen.
pub const fn worth(role: Role) -> u8 {
    match role {
        Role::King => 10,
        _ => material_value(role),
    }
}

fn worth_on(board: &Board, square: Square) -> u8 {
    board.role_at(square).map_or(0, worth)
}

/// Whether an attack from `from` on the man on `target` is a threat: that man is the king, is worth
/// more than the attacker, or could not be avenged.
pub fn is_threat(board: &Board, from: Square, target: Square) -> bool {
    board.piece_at(target).is_some_and(|man| {
        man.role == Role::King
            || worth(man.role) > worth_on(board, from)
            || board.attacks_to(target, man.color, board.occupied().without(from)).is_empty()
    })
}

/// The men that the man on `from` threatens.
pub fn targets(board: &Board, from: Square) -> Bitboard {
    let enemies = board.color_at(from).map_or(Bitboard::EMPTY, |side| board.by_color(!side));
    (board.attacks_from(from) & enemies)
        .into_iter()
        .filter(|&target| is_threat(board, from, target))
        .collect()
}

/// Three men on one line, with nothing else between them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lineup {
    /// A bishop, rook or queen that moves along the line.
    pub attacker: Square,
    /// The enemy man that it attacks.
    pub front: Square,
    /// The man behind that one.
    pub rear: Square,
}

impl Lineup {
    /// Every lineup whose attacker is among `men`.
    pub fn all(board: &Board, men: Bitboard) -> Vec<Self> {
        let mut found = Vec::new();
        for attacker in men & board.sliders() {
            let Some(man) = board.piece_at(attacker) else { continue };
            let seen = board.attacks_from(attacker);
            for front in seen & board.by_color(!man.color) {
                let beyond =
                    attacks::attacks(attacker, man, board.occupied().without(front)) & !seen;
                found.extend((beyond & board.occupied()).first().map(|rear| Self {
                    attacker,
                    front,
                    rear,
                }));
            }
        }
        found
    }

    fn wins_the_rear_man(self, board: &Board) -> bool {
        let mut opened = board.clone();
        opened.discard_piece_at(self.front);
        board.color_at(self.rear) == board.color_at(self.front)
            && is_threat(&opened, self.attacker, self.rear)
    }

    /// Whether the front man shields a more valuable one that would be lost.
    pub fn is_pin(self, board: &Board) -> bool {
        worth_on(board, self.rear) > worth_on(board, self.front) && self.wins_the_rear_man(board)
    }

    /// Whether the front man is threatened, and its going would lose one that is worth no more.
    pub fn is_skewer(self, board: &Board) -> bool {
        worth_on(board, self.rear) <= worth_on(board, self.front)
            && is_threat(board, self.attacker, self.front)
            && self.wins_the_rear_man(board)
    }

    /// Whether two friends defend each other through an enemy that could capture either.
    pub fn is_x_ray(self, board: &Board) -> bool {
        let seen = board.attacks_from(self.front);
        board.color_at(self.rear) == board.color_at(self.attacker)
            && board.sliders().contains(self.front)
            && board.sliders().contains(self.rear)
            && seen.contains(self.attacker)
            && board.attacks_from(self.rear).contains(self.front)
    }
}

/// A threat that a move uncovers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Discovery {
    /// The man whose line is opened.
    pub attacker: Square,
    /// The man that it now threatens.
    pub target: Square,
}

/// A legal move with the positions on both sides of it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Played<'a> {
    /// The position before it.
    pub before: &'a Chess,
    /// The move.
    pub played: Move,
    /// The position after it.
    pub after: &'a Chess,
}

impl<'a> Played<'a> {
    /// Each move of `line`, given the position before each and the one at the end.
    pub fn along(positions: &'a [Chess], line: &[Move]) -> Vec<Self> {
        let played =
            |(pair, &played): (&'a [Chess], _)| Self { before: &pair[0], played, after: &pair[1] };
        positions.windows(2).zip(line).map(played).collect()
    }

    /// Who moves.
    pub fn side(&self) -> Color {
        self.before.turn()
    }

    /// Where the moving man starts and lands. In castling that is the rook, which does the attacking.
    pub fn squares(&self) -> (Square, Square) {
        match (self.played, self.played.castling_side()) {
            (Move::Castle { rook, .. }, Some(wing)) => (rook, wing.rook_to(self.side())),
            _ => notation::squares(self.played),
        }
    }

    /// The men that the moving man threatens from its new square.
    pub fn targets(&self) -> Bitboard {
        targets(self.after.board(), self.squares().1)
    }

    /// The lineups that the move makes. A man that slides along its line makes none.
    pub fn new_lineups(&self) -> Vec<Lineup> {
        let mut lineups = Lineup::all(self.after.board(), self.after.them());
        if !lineups.is_empty() {
            let (from, to) = self.squares();
            let now = |square| if square == from { to } else { square };
            for old in Lineup::all(self.before.board(), self.before.us()) {
                lineups.retain(|&new| {
                    new != Lineup { attacker: now(old.attacker), rear: now(old.rear), ..old }
                });
            }
        }
        lineups
    }

    /// The threats of men that stay where they are, along lines that the move opens.
    pub fn discoveries(&self) -> Vec<Discovery> {
        let (before, after) = (self.before.board(), self.after.board());
        let mut found = Vec::new();
        for attacker in self.before.us() & self.after.them() & after.sliders() {
            let opened =
                after.attacks_from(attacker) & !before.attacks_from(attacker) & self.after.us();
            let threatened =
                opened.into_iter().filter(|&target| is_threat(after, attacker, target));
            found.extend(threatened.map(|target| Discovery { attacker, target }));
        }
        found
    }

    /// The man that gives check: of two, the one that moved.
    pub fn checker(&self) -> Option<Square> {
        let checkers = self.after.checkers();
        Some(self.squares().1).filter(|&moved| checkers.contains(moved)).or(checkers.first())
    }

    /// Whether it answers a check with a check, other than by capturing the checking man.
    pub fn is_cross_check(&self) -> bool {
        let captures_checker =
            self.before.checkers().contains(self.played.to()) || self.played.is_en_passant();
        self.before.is_check() && self.after.is_check() && !captures_checker
    }

    /// Whether it neither checks nor threatens mate, and yet every reply allows mate in one.
    pub fn is_zugzwang(&self) -> bool {
        let can_mate = |position: &Chess| {
            position.legal_moves().into_iter().any(|m| notation::after(position, m).is_checkmate())
        };
        if self.after.is_check() {
            return false;
        }
        let replies = self.after.legal_moves();
        !replies.is_empty()
            && notation::passed(self.after).is_some_and(|passed| !can_mate(&passed))
            && replies.into_iter().all(|reply| can_mate(&notation::after(self.after, reply)))
    }

    /// The empty squares from which the moving man would mate next: on each of its lines, the nearest.
    pub fn mating_squares(&self) -> Bitboard {
        let (board, from) = (self.after.board(), self.squares().1);
        let mates = |&to: &Square| {
            bare::is_mated(&bare::moved(board, from, to), !self.side())
                && bare::is_safe(board, from, to)
        };
        let all: Bitboard =
            (bare::reach(board, from) & !board.occupied()).into_iter().filter(mates).collect();
        all.into_iter().filter(|&to| (attacks::between(from, to) & all).is_empty()).collect()
    }
}

/// For each move of `line`, the squares that its man has stood on so far, the new one last.
pub fn paths(line: &[Played]) -> Vec<Vec<Square>> {
    let mut paths: Vec<Vec<Square>> = Vec::with_capacity(line.len());
    for (ply, step) in line.iter().enumerate() {
        let (from, to) = notation::squares(step.played);
        let earlier =
            paths.iter().zip(&line[..ply]).rev().find(|(path, _)| path.last() == Some(&from));
        // A pawn that promotes is a new man.
        let same_man =
            earlier.filter(|(_, last)| last.side() == step.side() && !last.played.is_promotion());
        let mut path = same_man.map_or(vec![from], |(path, _)| path.clone());
        path.push(to);
        paths.push(path);
    }
    paths
}
