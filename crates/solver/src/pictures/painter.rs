//! Finding the pictures: every way to mend a sketch, one man at a time, that the moves pay for.

use keymove_core::{
    Budget, Stopped,
    shakmaty::{
        Bitboard, Square,
        attacks::{between, king_attacks},
    },
};

use super::{
    LOSER, Side, WINNER,
    cast::{Cast, Part},
    gallery::Gallery,
    rings::{NEVER, pawn_steps},
    shares::Share,
    sketch::{Cure, Sketch},
};
use crate::board::{Board, Ending, Man};

/// Why the pictures were not all found.
pub(crate) enum Unpainted {
    Stopped,
    /// They would take too much memory.
    TooMany,
}

impl From<Stopped> for Unpainted {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

pub(super) type Painted = Result<(), Unpainted>;

/// A sketch, and what it has cost. Men are given by their homes.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    pub sketch: Sketch,
    /// The men that are not in the sketch, and may still be put there.
    pub unplaced: Bitboard,
    /// Those of them that must leave home, and have been charged one move for it.
    pub leaving: Bitboard,
    /// The men that must be captured.
    pub prey: Bitboard,
    /// The man that must have made the last move.
    pub last_mover: Bitboard,
    /// Each side's moves that are not spoken for.
    pub spare_moves: [i8; 2],
    /// How many more men each side's pawns could capture, beyond those that they must.
    pub spare_victims: [i8; 2],
    /// Whether the other painters come to this draft too.
    pub is_common: bool,
}

impl Draft {
    /// The most moves that the unplaced man from `home` can make.
    #[inline(always)]
    pub fn allowance(&self, side: Side, home: Square) -> i8 {
        self.spare_moves[side] + i8::from(self.leaving.contains(home))
    }
}

/// Where a man of the sketch stands, as what, and how many moves it was charged.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub part: u8,
    pub square: Square,
    pub moves: i8,
}

pub(super) struct Painter<'a> {
    pub cast: &'a Cast,
    pub ending: Ending,
    pub gallery: Gallery,
    /// By home. Only those of the current draft's men mean anything.
    pub placements: [Placement; 64],
    budget: &'a mut Budget,
    /// There is none if it works alone.
    share: Option<Share<'a>>,
    /// For each part, the squares on which no earlier branch has had it. That branch found every
    /// picture with it there, so none is found twice.
    untried: Vec<Bitboard>,
    tried: Vec<(usize, Bitboard)>,
}

impl<'a> Painter<'a> {
    pub fn new(
        cast: &'a Cast,
        ending: Ending,
        gallery: Gallery,
        budget: &'a mut Budget,
        share: Option<Share<'a>>,
    ) -> Self {
        Self {
            cast,
            ending,
            gallery,
            placements: [Placement { part: 0, square: Square::A1, moves: 0 }; 64],
            budget,
            share,
            untried: vec![Bitboard::FULL; cast.parts.len()],
            tried: Vec::new(),
        }
    }

    pub fn paint(mut self) -> Result<Gallery, Unpainted> {
        let cast = self.cast;
        for king in cast.actor(cast.kings[LOSER]).reach.within(cast.moves[LOSER]) {
            self.paint_around(king)?;
        }
        Ok(self.gallery)
    }

    /// Adds the pictures in which the loser's king stands on `king`.
    fn paint_around(&mut self, king: Square) -> Painted {
        let cast = self.cast;
        let home = cast.kings[LOSER];
        let part = cast.actor(home).parts.start;
        let moves = cast.parts[part].distances[king.to_usize()];
        self.placements[home.to_usize()] = Placement { part: part as u8, square: king, moves };
        self.untried[cast.actor(cast.kings[WINNER]).parts.start] = !king_attacks(king);
        let draft = Draft {
            sketch: Sketch::new(king, cast.colors[WINNER]),
            unplaced: (cast.homes[WINNER] | cast.homes[LOSER]).without(home),
            leaving: Bitboard::EMPTY,
            prey: Bitboard::EMPTY,
            last_mover: Bitboard::EMPTY,
            spare_moves: [cast.moves[WINNER], cast.moves[LOSER] - moves],
            spare_victims: [LOSER, WINNER].map(|side| cast.homes[side].count() as i8 - 1),
            is_common: self.share.is_some(),
        };
        match self.ending {
            Ending::Mate => self.add_checks(&draft),
            Ending::Stalemate => self.mend(&draft),
        }
    }

    /// The draft with one more man, charged `moves`, if it can be afforded.
    #[inline(always)]
    pub fn place(
        &mut self,
        draft: &Draft,
        part: usize,
        square: Square,
        moves: i8,
    ) -> Option<Draft> {
        let (&Part { home, side, man, .. }, mut next) = (&self.cast.parts[part], *draft);
        next.spare_moves[side] = draft.allowance(side, home) - moves;
        next.spare_victims[1 - side] -= i8::from(man != Man::King);
        if man == Man::Pawn {
            next.spare_victims[side] -= home.file().distance(square.file()) as i8;
        }
        if (next.spare_moves[side] | next.spare_victims[WINNER] | next.spare_victims[LOSER]) < 0 {
            return None;
        }
        next.unplaced.discard(home);
        next.leaving.discard(home);
        next.sketch.put(side, man, square);
        self.placements[home.to_usize()] = Placement { part: part as u8, square, moves };
        Some(next)
    }

    /// The winner's unplaced men, as each kind that checks from each square that they can reach.
    fn checks(&self, draft: &Draft) -> impl Iterator<Item = (usize, Square)> + use<'a> {
        let (cast, draft) = (self.cast, *draft);
        let homes = (draft.unplaced & cast.homes[WINNER]).without(cast.kings[WINNER]);
        homes.into_iter().flat_map(|home| cast.actor(home).parts.clone()).flat_map(move |at| {
            let (part, sketch) = (&cast.parts[at], &draft.sketch);
            let squares = sketch.aims_at(sketch.king, WINNER, part.man) & !sketch.taken();
            let squares = squares & part.reach.within(draft.spare_moves[WINNER]);
            squares.into_iter().map(move |square| (at, square))
        })
    }

    fn add_checks(&mut self, draft: &Draft) -> Painted {
        for (at, square) in self.checks(draft) {
            let part = &self.cast.parts[at];
            let can_be_discovered = between(draft.sketch.king, square).any();
            let moves = match part.distances[square.to_usize()] {
                0 if !can_be_discovered && square == part.home => {
                    if part.man == Man::Pawn {
                        NEVER
                    } else {
                        self.round_trip(part.home)
                    }
                }
                moves => moves,
            };
            let Some(mut next) = self.place(draft, at, square, moves) else { continue };
            next.sketch.check_from(square);
            if can_be_discovered {
                self.add_second_checks(&next)?;
            } else {
                next.last_mover = part.home.into();
            }
            self.mend(&next)?;
        }
        Ok(())
    }

    /// The moves that a piece is charged for leaving home and coming back.
    fn round_trip(&self, home: Square) -> i8 {
        if self.cast.board.castling_rooks().contains(home) { 1 } else { 2 }
    }

    /// Double checks, in which the last move opens the line of the draft's checker.
    fn add_second_checks(&mut self, draft: &Draft) -> Painted {
        let (cast, sketch) = (self.cast, &draft.sketch);
        let (line, color) = (sketch.check_lines, cast.colors[WINNER]);
        // En passant clears two squares side by side, so it can open two lines.
        let cleared = line & cast.passing_squares(WINNER);
        let beside = Board::pawn_reach(Board::forward(cleared, !color), color);
        for (at, square) in self.checks(draft) {
            let part = &cast.parts[at];
            let (actor, distance) = (cast.actor(part.home), part.distances[square.to_usize()]);
            let mut moves = NEVER;
            if part.man != Man::Pawn {
                moves = 1 + part.reach.distance(line & part.man.lines(square));
            }
            if actor.man == Man::Pawn {
                let as_pawn = &cast.parts[actor.parts.start].reach;
                if pawn_steps(line & as_pawn.all(), color, Bitboard::FULL).contains(square) {
                    moves = distance;
                }
            }
            let is_discovered_too = between(sketch.king, square).intersects(beside);
            if is_discovered_too {
                moves = distance;
            }
            let Some(mut next) = self.place(draft, at, square, moves) else { continue };
            next.sketch.check_from(square);
            if !is_discovered_too {
                next.last_mover = part.home.into();
            }
            self.mend(&next)?;
        }
        Ok(())
    }

    /// Adds to the gallery pictures enough that every ending which holds the draft holds one.
    pub fn mend(&mut self, draft: &Draft) -> Painted {
        if draft.is_common && self.cast.len() - draft.unplaced.count() >= Share::MEN {
            return self.if_own(draft, Self::mend);
        }
        self.budget.spend(1);
        self.budget.check(|| false)?;
        if let Some(cure) = draft.sketch.flaw(self.ending) {
            return self.try_each(draft, &cure);
        }
        let flights = draft.sketch.flights();
        let (guardable, by_two) = self.guardable(draft);
        let loose = match self.ending {
            Ending::Mate => None,
            Ending::Stalemate => (draft.unplaced & self.cast.homes[LOSER]).first(),
        };
        // The flaw with the fewest cures goes first.
        let flight = if flights.is_subset(guardable) {
            (flights & !by_two).first().or(flights.first()).filter(|_| loose.is_none())
        } else {
            let Some(flight) = self.dearest_block(draft, flights & !guardable) else {
                return Ok(());
            };
            Some(flight)
        };
        match (flight, loose) {
            (Some(flight), _) => self.try_each(draft, &draft.sketch.cure_of_flight(flight)),
            (None, Some(home)) => self.dispose_of(draft, home),
            (None, None) if draft.is_common => self.if_own(draft, Self::finish),
            (None, None) => self.finish(draft),
        }
    }

    /// Goes on with a common draft, if it falls to this painter.
    fn if_own(&mut self, draft: &Draft, go_on: fn(&mut Self, &Draft) -> Painted) -> Painted {
        let is_own = self.share.as_mut().is_none_or(Share::takes_next);
        if is_own { go_on(self, &Draft { is_common: false, ..*draft }) } else { Ok(()) }
    }

    /// The squares that one of the winner's unplaced men could guard, and those that two could.
    #[inline(always)]
    fn guardable(&self, draft: &Draft) -> (Bitboard, Bitboard) {
        let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for home in draft.unplaced & self.cast.homes[WINNER] {
            let guards = self.cast.actor(home).guards.within(draft.allowance(WINNER, home));
            twice |= once & guards;
            once |= guards;
        }
        (once, twice)
    }

    /// Which of `squares` is furthest from the loser's men, unless they cannot block them all.
    #[inline(always)]
    fn dearest_block(&self, draft: &Draft, squares: Bitboard) -> Option<Square> {
        let blockers = draft.unplaced & self.cast.homes[LOSER];
        if squares.intersects(draft.sketch.taken()) || squares.count() > blockers.count() {
            return None;
        }
        let (mut far, mut spare_moves, mut moves) = (squares, draft.spare_moves[LOSER], 0);
        loop {
            let mut further = far;
            for home in blockers {
                let paid = i8::from(draft.leaving.contains(home));
                further &= !self.cast.actor(home).reach.within(moves + paid);
            }
            spare_moves -= further.count() as i8;
            if further.is_empty() || spare_moves < 0 {
                return far.first().filter(|_| spare_moves >= 0);
            }
            (far, moves) = (further, moves + 1);
        }
    }

    #[inline(always)]
    fn try_each(&mut self, draft: &Draft, cure: &Cure) -> Painted {
        let (cast, free, known) = (self.cast, !draft.sketch.taken(), self.tried.len());
        for side in [LOSER, WINNER].into_iter().filter(|&side| cure.concerns(side)) {
            for home in draft.unplaced & cast.homes[side] {
                let allowance = draft.allowance(side, home);
                for at in cast.actor(home).parts.clone() {
                    let part = &cast.parts[at];
                    let squares = cure.squares(side, part.man) & part.reach.within(allowance);
                    let squares = squares & free & self.untried[at];
                    if squares.any() {
                        self.try_on(draft, at, squares)?;
                        self.untried[at] &= !squares;
                        self.tried.push((at, squares));
                    }
                }
            }
        }
        for (at, squares) in self.tried.drain(known..) {
            self.untried[at] |= squares;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn try_on(&mut self, draft: &Draft, part: usize, squares: Bitboard) -> Painted {
        for square in squares & self.untried[part] {
            let moves = self.cast.parts[part].distances[square.to_usize()];
            if let Some(next) = self.place(draft, part, square, moves) {
                self.mend(&next)?;
            }
        }
        Ok(())
    }

    /// In a stalemate each of the loser's men is captured, or stands somewhere without a move.
    fn dispose_of(&mut self, draft: &Draft, home: Square) -> Painted {
        if (draft.prey.count() as i8) < self.cast.moves[WINNER] {
            let (unplaced, prey) = (draft.unplaced.without(home), draft.prey.with(home));
            self.mend(&Draft { unplaced, prey, ..*draft })?;
        }
        for at in self.cast.actor(home).parts.clone() {
            let reach = self.cast.parts[at].reach.within(draft.spare_moves[LOSER]);
            self.try_on(draft, at, reach & !draft.sketch.taken())?;
        }
        Ok(())
    }
}
