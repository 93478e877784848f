//! The pictures of one position, and which of them a line of play can still reach.

use std::sync::{
    Arc,
    atomic::{AtomicIsize, Ordering::Relaxed},
};

use keymove_core::shakmaty::{Bitboard, Color, Square};
use rustc_hash::FxHashMap;

use super::{
    LOSER, Side, WINNER,
    cast::Cast,
    painter::{Painted, Unpainted},
    route::{Fate, Route, form},
};
use crate::board::{Board, Kind, Man, Move, MoveList};

/// A picture that is within reach, and by how much.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Prospect {
    /// Where its routes start.
    picture: u32,
    /// Each side's moves beyond those that its men need.
    spare_moves: [i8; 2],
    /// The winner's moves beyond those that must capture.
    quiet_moves: i8,
}

/// Which man of the diagram stands on each occupied square.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Identities([u8; 64]);

pub(crate) struct Gallery {
    winner: Color,
    routes: Vec<Route>,
    numbers: FxHashMap<Fate, u16>,
    /// For each picture, the number of each man's route.
    pictures: Vec<u16>,
    /// The pictures as seen from the diagram.
    pub prospects: Vec<Prospect>,
    pub identities: Identities,
    bytes_a_picture: usize,
    /// The bytes left, for all the galleries that are being filled together.
    room: Arc<AtomicIsize>,
    /// The bytes that are not yet taken off the room.
    unbooked: usize,
}

impl Identities {
    #[inline(always)]
    fn on(&self, square: Square) -> usize {
        self.0[square.to_usize()].into()
    }

    #[inline(always)]
    pub fn after(mut self, m: Move) -> Self {
        self.0[m.to.to_usize()] = self.0[m.from.to_usize()];
        if let Some(rook) = m.rooks_part() {
            self.0[rook.to.to_usize()] = self.0[rook.from.to_usize()];
        }
        self
    }
}

impl Gallery {
    /// The routes of the fates that are the same for every man.
    const FREE: u16 = 0;
    const PREY: u16 = 1;

    pub(super) fn new(cast: &Cast, room: Arc<AtomicIsize>) -> Self {
        // A search holds a list of prospects for each ply, and a growing vector is held twice.
        let lists = (cast.moves[WINNER] + cast.moves[LOSER]) as usize * size_of::<Prospect>();
        Self {
            winner: cast.colors[WINNER],
            routes: [Fate::Free, Fate::Prey].map(|fate| Route::new(fate, cast)).into(),
            numbers: FxHashMap::default(),
            pictures: Vec::new(),
            prospects: Vec::new(),
            identities: Identities(cast.numbers()),
            bytes_a_picture: 2 * cast.len() * size_of::<u16>() + lists,
            room,
            unbooked: 0,
        }
    }

    #[inline]
    fn number(&mut self, fate: Fate, cast: &Cast) -> u16 {
        match fate {
            Fate::Free => Self::FREE,
            Fate::Prey => Self::PREY,
            Fate::Leaves(_) | Fate::Stands { .. } => {
                *self.numbers.entry(fate).or_insert_with(|| {
                    self.unbooked += 2 * size_of::<Route>();
                    self.routes.push(Route::new(fate, cast));
                    (self.routes.len() - 1) as u16
                })
            }
        }
    }

    pub(super) fn route(&mut self, fate: Fate, cast: &Cast) -> &Route {
        let number = self.number(fate, cast);
        &self.routes[usize::from(number)]
    }

    /// Adds the picture in which the men, in the cast's order, meet these fates, if they can.
    pub(super) fn hang(&mut self, fates: &[(Square, Fate)], cast: &Cast) -> Painted {
        let start = self.pictures.len();
        let (mut spare_moves, mut quiet_moves) = (cast.moves, cast.moves[WINNER]);
        for &(home, fate) in fates {
            let number = self.number(fate, cast);
            let route = &self.routes[usize::from(number)];
            let spare = &mut spare_moves[usize::from(cast.homes[LOSER].contains(home))];
            *spare -= route.distance(cast.actor(home).man, home);
            quiet_moves -= i8::from(route.is_prey);
            if *spare < 0 {
                self.pictures.truncate(start);
                return Ok(());
            }
            self.pictures.push(number);
        }
        self.prospects.push(Prospect { picture: start as u32, spare_moves, quiet_moves });
        self.unbooked += self.bytes_a_picture;
        self.check_room()
    }

    fn check_room(&mut self) -> Painted {
        /// Threads that booked every picture would wait for each other.
        const BYTES_A_BOOKING: usize = 8 << 10;
        let mut is_full = self.routes.len() > usize::from(u16::MAX);
        if self.unbooked >= BYTES_A_BOOKING {
            let bytes = std::mem::take(&mut self.unbooked) as isize;
            is_full |= self.room.fetch_sub(bytes, Relaxed) < bytes;
        }
        if is_full { Err(Unpainted::TooMany) } else { Ok(()) }
    }

    /// Adds the pictures of another gallery of the same cast.
    pub(super) fn absorb(&mut self, other: Self, cast: &Cast) -> Painted {
        let mut numbers = vec![Self::FREE; other.routes.len()];
        numbers[usize::from(Self::PREY)] = Self::PREY;
        for (fate, number) in other.numbers {
            numbers[usize::from(number)] = self.number(fate, cast);
        }
        let start = self.pictures.len() as u32;
        self.pictures.extend(other.pictures.iter().map(|&number| numbers[usize::from(number)]));
        let moved = |prospect: Prospect| Prospect { picture: start + prospect.picture, ..prospect };
        self.prospects.extend(other.prospects.into_iter().map(moved));
        self.check_room()
    }

    #[inline(always)]
    fn route_of(&self, prospect: Prospect, man: usize) -> &Route {
        &self.routes[usize::from(self.pictures[prospect.picture as usize + man])]
    }

    #[inline(always)]
    fn side_to_move(&self, board: &Board) -> Side {
        if board.turn() == self.winner { WINNER } else { LOSER }
    }

    /// Adds at least the legal moves after which one of `prospects` is left.
    #[inline(always)]
    pub fn add_moves(
        &self,
        board: &Board,
        identities: &Identities,
        prospects: &[Prospect],
        moves: &mut MoveList,
    ) {
        let side = self.side_to_move(board);
        let victims = board.men_of(!board.turn());
        let wanted = |from: Square, man: Man| {
            let (identity, mut wanted) = (identities.on(from), Bitboard::EMPTY);
            for &prospect in prospects {
                let route = self.route_of(prospect, identity);
                let left = route.distance(man, from) + prospect.spare_moves[side] - 1;
                let must_capture = side == WINNER && prospect.quiet_moves == 0;
                wanted |= route.near[form(man)].within(left)
                    & if must_capture { victims } else { Bitboard::FULL };
                if wanted == Bitboard::FULL {
                    break;
                }
            }
            wanted
        };
        board.add_moves_to(wanted, moves);
    }

    /// Fills `left` with those of `prospects` that outlast `m`.
    #[inline(always)]
    pub fn follow(
        &self,
        board: &Board,
        identities: &Identities,
        m: Move,
        prospects: &[Prospect],
        left: &mut Vec<Prospect>,
    ) {
        let side = self.side_to_move(board);
        let mover = identities.on(m.from);
        let was = if m.kind == Kind::Promotion { Man::Pawn } else { m.man };
        let is_quiet =
            board.victim(m).is_none() && matches!(m.kind, Kind::Plain | Kind::DoubleStep);
        left.clear();
        for mut prospect in prospects.iter().copied() {
            let route = self.route_of(prospect, mover);
            prospect.spare_moves[side] +=
                route.distance(was, m.from) - route.distance(m.man, m.to) - 1;
            prospect.quiet_moves -= i8::from(side == WINNER);
            if (is_quiet || self.allows(board, identities, m, &mut prospect, side))
                && (prospect.spare_moves[side] | prospect.quiet_moves) >= 0
            {
                left.push(prospect);
            }
        }
    }

    /// Whether the picture allows what else `m` does: promote, castle or capture.
    #[inline(always)]
    fn allows(
        &self,
        board: &Board,
        identities: &Identities,
        m: Move,
        prospect: &mut Prospect,
        side: Side,
    ) -> bool {
        let route_on = |square| self.route_of(*prospect, identities.on(square));
        if m.kind == Kind::Promotion && route_on(m.from).end.is_some_and(|(man, _)| man != m.man) {
            return false;
        } else if let Some(rook) = m.rooks_part() {
            let route = route_on(rook.from);
            prospect.spare_moves[side] +=
                route.distance(rook.man, rook.from) - route.distance(rook.man, rook.to);
        } else if let Some(victim) = board.victim(m) {
            let route = route_on(m.victims_square());
            prospect.quiet_moves += i8::from(route.is_prey);
            return route.end.is_none() && route.distance(victim, m.victims_square()) == 0;
        }
        true
    }
}

#[cfg(test)]
impl Gallery {
    /// Whether each man that the picture places stands so in `end`, of a diagram of so many `men`.
    pub(super) fn depicts(
        &self,
        prospect: Prospect,
        men: usize,
        end: &Board,
        identities: &Identities,
    ) -> bool {
        let occupied = end.men_of(Color::White) | end.men_of(Color::Black);
        (0..men).all(|man| {
            let route = self.route_of(prospect, man);
            let square = occupied.into_iter().find(|&square| identities.on(square) == man);
            match route.end {
                Some(placed) => square.map(|square| (end.man_on(square), square)) == Some(placed),
                None => !route.is_prey || square.is_none(),
            }
        })
    }
}
