//! From a sketch that is the ending to a picture: what the other men, and the captures, must cost.

use keymove_core::shakmaty::{Bitboard, Square};

use super::{
    LOSER, Side, WINNER,
    painter::{Draft, Painted, Painter},
    rings::{files_around, pawn_steps},
    route::{Fate, form},
};
use crate::board::{Board, Ending, Man};

const EVERY_FILE: u8 = u8::MAX;

impl Painter<'_> {
    pub(super) fn finish(&mut self, draft: &Draft) -> Painted {
        if let Some((side, home)) = self.spoiler(draft) {
            let own_kind = self.cast.actor(home).parts.start;
            self.try_on(draft, own_kind, Bitboard::from(home) & !draft.sketch.taken())?;
            let mut next = Draft { leaving: draft.leaving.with(home), ..*draft };
            next.spare_moves[side] -= 1;
            return if next.spare_moves[side] < 0 { Ok(()) } else { self.finish(&next) };
        }
        if !self.can_catch_prey(draft) {
            return Ok(());
        }
        let last_mover = self.last_mover(draft);
        let mut fates = arrayvec::ArrayVec::<(Square, Fate), 64>::new();
        for side in [WINNER, LOSER] {
            for home in self.cast.homes[side] {
                let fate = if draft.prey.contains(home) {
                    Fate::Prey
                } else if draft.leaving.contains(home) {
                    Fate::Leaves(home)
                } else if draft.unplaced.contains(home) {
                    Fate::Free
                } else if let Some(files) = self.pawns_files(draft, side, home) {
                    self.stands(home, last_mover.contains(home), files)
                } else {
                    return Ok(());
                };
                fates.push((home, fate));
            }
        }
        self.gallery.hang(&fates, self.cast)
    }

    fn stands(&self, home: Square, arrives_last: bool, files: u8) -> Fate {
        let placement = self.placements[home.to_usize()];
        Fate::Stands { part: placement.part, square: placement.square, arrives_last, files }
    }

    /// An unplaced man that would spoil the ending by staying at home, and cannot be taken there.
    fn spoiler(&mut self, draft: &Draft) -> Option<(Side, Square)> {
        let (cast, sketch) = (self.cast, &draft.sketch);
        let mut spoilers = sketch.taken();
        match self.ending {
            Ending::Mate => spoilers |= sketch.parrying(&cast.board),
            Ending::Stalemate => {
                let (color, men) = (cast.colors[WINNER], cast.homes[WINNER]);
                spoilers |= cast.board.attackers(sketch.king, color, men, sketch.occupied());
            }
        }
        if draft.unplaced.contains(cast.kings[WINNER]) && sketch.is_unsafe(cast.kings[WINNER]) {
            spoilers.add(cast.kings[WINNER]);
        }
        // Castling takes a rook from home at the king's cost.
        spoilers &= draft.unplaced & !draft.leaving & !cast.board.castling_rooks();
        for side in [LOSER, WINNER] {
            let mut men = spoilers & cast.homes[side];
            if men.without(cast.kings[side]).any() {
                men &= !self.hunting_ground(draft, 1 - side).without(cast.kings[side]);
            }
            if let Some(home) = men.first() {
                return Some((side, home));
            }
        }
        None
    }

    /// The squares that the man from `home` can visit, given what is asked of it.
    fn visits(&mut self, draft: &Draft, side: Side, home: Square) -> Bitboard {
        let (cast, actor) = (self.cast, self.cast.actor(home));
        if (draft.unplaced | draft.prey).contains(home) {
            return actor.reach.within(draft.allowance(side, home));
        }
        let placement = self.placements[home.to_usize()];
        let moves = placement.moves + draft.spare_moves[side];
        let route = self.gallery.route(self.stands(home, false, EVERY_FILE), cast);
        let on_the_way = |at: usize| {
            let part = &cast.parts[at];
            part.reach.on_the_way(&route.near[form(part.man)], moves)
        };
        let (first, last) = (actor.parts.start, usize::from(placement.part));
        if first == last { on_the_way(first) } else { on_the_way(first) | on_the_way(last) }
    }

    /// The squares on which `side` can capture a man.
    fn hunting_ground(&mut self, draft: &Draft, side: Side) -> Bitboard {
        let mut ground = Bitboard::EMPTY;
        for home in self.cast.homes[side] {
            ground |= self.visits(draft, side, home);
        }
        let behind = Board::forward(ground & !Bitboard::BACKRANKS, !self.cast.colors[side]);
        ground | behind & self.cast.passing_squares(side)
    }

    /// Whether the men that must be captured have the moves to come where they can be.
    fn can_catch_prey(&mut self, draft: &Draft) -> bool {
        if draft.prey.is_empty() {
            return true;
        }
        let ground = self.hunting_ground(draft, WINNER);
        let walk = |home| i32::from(self.cast.actor(home).reach.distance(ground));
        draft.prey.into_iter().map(walk).sum::<i32>() <= draft.spare_moves[LOSER].into()
    }

    /// The man that must make the last move: also a distant checker, if nothing can screen it.
    fn last_mover(&mut self, draft: &Draft) -> Bitboard {
        let (cast, sketch) = (self.cast, &draft.sketch);
        let Some(checker) = sketch.checkers.single_square() else { return draft.last_mover };
        if draft.last_mover.any() || sketch.check_lines.intersects(cast.passing_squares(WINNER)) {
            return draft.last_mover;
        }
        let mut last_mover = Bitboard::EMPTY;
        for home in cast.homes[WINNER] {
            let screens = if draft.unplaced.contains(home) {
                cast.actor(home).reach.within(draft.allowance(WINNER, home) - 1)
            } else if self.placements[home.to_usize()].square == checker {
                last_mover.add(home);
                continue;
            } else {
                self.visits(draft, WINNER, home)
            };
            if screens.intersects(sketch.check_lines) {
                return Bitboard::EMPTY;
            }
        }
        last_mover
    }

    /// The files that a placed pawn can get to by capturing men that are not in the picture. There
    /// are none if those do not let it get to its square.
    fn pawns_files(&self, draft: &Draft, side: Side, home: Square) -> Option<u8> {
        let (cast, placement) = (self.cast, self.placements[home.to_usize()]);
        let stays_a_pawn = cast.parts[usize::from(placement.part)].man == Man::Pawn;
        if cast.actor(home).man != Man::Pawn
            || (stays_a_pawn && placement.square.file() == home.file())
        {
            return Some(EVERY_FILE);
        }
        let (color, enemy) = (cast.colors[side], 1 - side);
        let spare = ((draft.unplaced | draft.prey) & cast.homes[enemy]).without(cast.kings[enemy]);
        let reach = |home| cast.actor(home).reach.within(draft.allowance(enemy, home));
        let mut victims = spare.into_iter().fold(Bitboard::EMPTY, |all, home| all | reach(home));
        victims |= Board::forward(victims & cast.passing_squares(side), color);
        let mut lanes = Bitboard::from(home);
        for _ in 0..6 {
            lanes |= pawn_steps(lanes, color, victims);
        }
        if stays_a_pawn {
            return lanes.contains(placement.square).then_some(EVERY_FILE);
        }
        let promotions =
            lanes & files_around(home, draft.spare_victims[side]) & (!color).backrank();
        Some(promotions.0.to_le_bytes().into_iter().fold(0, |files, rank| files | rank))
    }
}
