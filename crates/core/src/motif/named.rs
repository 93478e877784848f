//! Motifs as players define them.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Rank, Role, Square, attacks};

use super::{Played, is_threat, mate::needed_pins, mate_kind, paths, worth};
use crate::{color_name, material_value, notation, notation::Numbering, text::listed};

/// A kind of motif.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::VariantNames, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the players' own")]
pub enum MotifKind {
    Sacrifice,
    Fork,
    Pin,
    Skewer,
    XRay,
    DiscoveredAttack,
    DiscoveredCheck,
    DoubleCheck,
    CrossCheck,
    Zugzwang,
    Promotion,
    Underpromotion,
    Switchback,
    SmotheredMate,
    BackRankMate,
    /// A pure, model or ideal mate.
    PureMate,
}

impl MotifKind {
    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        <Self as strum::VariantNames>::VARIANTS[self as usize]
    }
}

/// A motif in a line.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motif {
    /// What it is.
    pub kind: MotifKind,
    /// The index of its move in the line.
    pub index: usize,
    /// A sentence that starts with the move, and has no full stop.
    pub text: String,
    /// From each man that acts to what it acts on.
    pub arrows: Vec<(Square, Square)>,
    /// The squares to look at.
    pub squares: Bitboard,
}

/// "pawn", "knight"...
pub const fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

/// "the rook on a8", or "the king".
pub fn man_on(board: &Board, square: Square) -> String {
    match board.role_at(square) {
        Some(Role::King) => "the king".into(),
        Some(role) => format!("the {} on {square}", role_name(role)),
        None => square.to_string(),
    }
}

/// The motifs of `side` in a legal line, in order, with the cross-checks of both sides.
pub fn motifs(start: &Chess, line: &[Move], side: Color) -> Vec<Motif> {
    numbered_motifs(start, line, side, Numbering::default())
}

/// [`motifs`], whose sentences number the moves in this way.
pub fn numbered_motifs(
    start: &Chess,
    line: &[Move],
    side: Color,
    numbering: Numbering,
) -> Vec<Motif> {
    let positions = notation::positions(start, line);
    let steps = Played::along(&positions, line);
    let mut found = Vec::new();
    for (index, (step, path)) in steps.iter().zip(paths(&steps)).enumerate() {
        let board = step.after.board();
        let mut notes = Notes { step, board, index, numbering, found: &mut found };
        if step.is_cross_check() {
            notes.add(
                MotifKind::CrossCheck,
                "answers check with check",
                notes.checks(),
                Bitboard::EMPTY,
            );
        }
        if step.side() != side {
            continue;
        }
        notes.sacrifice(&line[index + 1..]);
        notes.promotion();
        notes.switchback(&path);
        notes.discoveries();
        if step.after.is_checkmate() {
            notes.mate();
        } else {
            notes.attacks();
        }
        if index + 3 == line.len() && step.is_zugzwang() {
            let words = format!(
                "threatens nothing, but {} is in zugzwang: every move allows mate",
                color_name(!side)
            );
            notes.add(MotifKind::Zugzwang, &words, Vec::new(), Bitboard::EMPTY);
        }
    }
    found
}

struct Notes<'a> {
    step: &'a Played<'a>,
    board: &'a Board,
    index: usize,
    numbering: Numbering,
    found: &'a mut Vec<Motif>,
}

impl Notes<'_> {
    fn add(
        &mut self,
        kind: MotifKind,
        words: &str,
        arrows: Vec<(Square, Square)>,
        squares: Bitboard,
    ) {
        let text =
            format!("{} {words}", self.numbering.numbered(self.step.before, self.step.played));
        self.found.push(Motif { kind, index: self.index, text, arrows, squares });
    }

    fn man(&self, square: Square) -> String {
        man_on(self.board, square)
    }

    fn checks(&self) -> Vec<(Square, Square)> {
        let king = self.board.king_of(self.step.after.turn());
        self.step
            .after
            .checkers()
            .into_iter()
            .filter_map(|checker| Some((checker, king?)))
            .collect()
    }

    /// An attack by a man that can simply be taken is none.
    fn is_loose(&self, square: Square) -> bool {
        let takes = |m: &Move| {
            m.to() == square && m.from().is_some_and(|from| is_threat(self.board, from, square))
        };
        self.step.after.legal_moves().iter().any(takes)
    }

    /// The reply captures, and this move and the next do not make up for it.
    fn sacrifice(&mut self, rest: &[Move]) {
        let gain = |m: Option<&Move>| m.and_then(|m| m.capture()).map_or(0, material_value);
        let Some((reply, lost)) = rest.first().and_then(|reply| Some((reply, reply.capture()?)))
        else {
            return;
        };
        let is_moved_man = reply.to() == self.step.squares().1;
        let cost =
            if is_moved_man && self.step.played.is_promotion() { 1 } else { material_value(lost) };
        if cost >= 2 + gain(Some(&self.step.played)) + gain(rest.get(1)) {
            let words = match is_moved_man {
                true => format!("sacrifices the {}", role_name(lost)),
                false => format!("gives up {}", self.man(reply.to())),
            };
            self.add(MotifKind::Sacrifice, &words, Vec::new(), reply.to().into());
        }
    }

    fn promotion(&mut self) {
        if let Some(role) = self.step.played.promotion() {
            let (kind, verb) = match role {
                Role::Queen => (MotifKind::Promotion, "promotes"),
                _ => (MotifKind::Underpromotion, "underpromotes"),
            };
            self.add(
                kind,
                &format!("{verb} to a {}", role_name(role)),
                Vec::new(),
                self.step.played.to().into(),
            );
        }
    }

    fn switchback(&mut self, path: &[Square]) {
        if let [earlier @ .., from, to] = path
            && earlier.contains(to)
        {
            let words = format!(
                "is a switchback: the {} returns to {to}",
                role_name(self.step.played.role())
            );
            self.add(MotifKind::Switchback, &words, vec![(*from, *to)], Bitboard::EMPTY);
        }
    }

    fn discoveries(&mut self) {
        let checkers = self.step.after.checkers();
        if checkers.more_than_one() {
            let words = format!(
                "is a double check, from {}",
                listed(checkers.into_iter().map(|square| self.man(square)))
            );
            return self.add(MotifKind::DoubleCheck, &words, self.checks(), Bitboard::EMPTY);
        }
        for found in self.step.discoveries() {
            let (attacker, arrows) =
                (self.man(found.attacker), vec![(found.attacker, found.target)]);
            if self.board.kings().contains(found.target) {
                self.add(
                    MotifKind::DiscoveredCheck,
                    &format!("uncovers a check from {attacker}"),
                    arrows,
                    Bitboard::EMPTY,
                );
            } else if !self.board.pawns().contains(found.target) && !self.step.after.is_checkmate()
            {
                let words =
                    format!("uncovers an attack by {attacker} on {}", self.man(found.target));
                self.add(MotifKind::DiscoveredAttack, &words, arrows, found.target.into());
            }
        }
    }

    fn attacks(&mut self) {
        let (board, moved) = (self.board, self.step.squares().1);
        let forked = self.step.targets() & !board.pawns();
        if forked.more_than_one() && !self.is_loose(moved) {
            let mut men: Vec<Square> = forked.into_iter().collect();
            men.sort_by_key(|&square| std::cmp::Reverse(board.role_at(square).map(worth)));
            let words = format!("forks {}", listed(men.iter().map(|&square| self.man(square))));
            self.add(
                MotifKind::Fork,
                &words,
                men.iter().map(|&target| (moved, target)).collect(),
                forked,
            );
        }
        for lineup in self.step.new_lineups() {
            let (front, rear) = (lineup.front, lineup.rear);
            let has_pawn = (board.pawns() & Bitboard::from(front).with(rear)).any();
            let is_firm = || !self.is_loose(lineup.attacker);
            let can_keep_guard = || !is_threat(board, lineup.attacker, rear);
            let (kind, words) = if lineup.is_x_ray(board) && lineup.attacker == moved {
                (
                    MotifKind::XRay,
                    format!(
                        "is an x-ray: it defends {} through {}",
                        self.man(rear),
                        self.man(front)
                    ),
                )
            } else if lineup.is_pin(board)
                && (!has_pawn || board.kings().contains(rear))
                && is_firm()
            {
                (MotifKind::Pin, format!("pins {} to {}", self.man(front), self.man(rear)))
            } else if lineup.is_skewer(board) && !has_pawn && is_firm() && !can_keep_guard() {
                (MotifKind::Skewer, format!("skewers {} and {}", self.man(front), self.man(rear)))
            } else {
                continue;
            };
            self.add(kind, &words, vec![(lineup.attacker, rear)], front.into());
        }
    }

    fn mate(&mut self) {
        let (board, after) = (self.board, self.step.after);
        let Some(king) = board.king_of(after.turn()) else { return };
        let (field, checkers) = (attacks::king_attacks(king), after.checkers());
        let home = Bitboard::from_rank(after.turn().backrank());
        let shelter = field & after.turn().relative_rank(Rank::Second);
        if field.is_subset(after.us()) && checkers.is_subset(board.knights()) {
            self.add(MotifKind::SmotheredMate, "is a smothered mate", self.checks(), field);
        } else if home.contains(king)
            && checkers.is_subset(home & !field)
            && shelter.is_subset(after.us())
        {
            self.add(MotifKind::BackRankMate, "is a back-rank mate", self.checks(), shelter);
        }
        for pin in needed_pins(after) {
            let words = format!("is mate because {} is pinned", self.man(pin.front));
            self.add(MotifKind::Pin, &words, vec![(pin.attacker, king)], pin.front.into());
        }
        if let Some(kind) = mate_kind(after) {
            let article = if kind == super::MateKind::Ideal { "an" } else { "a" };
            self.add(
                MotifKind::PureMate,
                &format!("is {article} {} mate", kind.name()),
                self.checks(),
                Bitboard::EMPTY,
            );
        }
    }
}
