//! The mates that have names.

use keymove_core::{
    Theme,
    shakmaty::{Bitboard, Board, Color, File, Position, Rank, Role, Square, attacks},
};

use super::{Finding, Reading};

/// A mate on the board.
struct Picture<'a> {
    board: &'a Board,
    winner: Color,
    king: Square,
    checker: Square,
    checkers: Bitboard,
    /// The squares beside the king.
    field: Bitboard,
}

type Rule = (Theme, fn(&Picture) -> bool);

/// The tagger's, of which a mate gets the first that fits.
const TAGGED: [Rule; 8] = [
    (Theme::SmotheredMate, |it| it.is_smothered()),
    (Theme::BackRankMate, |it| it.is_back_rank()),
    (Theme::AnastasiaMate, |it| it.is_anastasia()),
    (Theme::HookMate, |it| it.is_hook()),
    (Theme::ArabianMate, |it| it.is_arabian()),
    (Theme::BodenMate, |it| it.bishops_cross() == Some(true)),
    (Theme::DoubleBishopMate, |it| it.bishops_cross() == Some(false)),
    (Theme::DovetailMate, |it| it.is_dovetail()),
];

/// Those that Lichess only describes.
const DESCRIBED: [Rule; 11] = [
    (Theme::KillBoxMate, |it| it.is_kill_box()),
    (Theme::VukovicMate, |it| it.is_vukovic()),
    (Theme::OperaMate, |it| it.is_opera()),
    (Theme::BlindSwineMate, |it| it.is_blind_swine()),
    (Theme::TriangleMate, |it| it.is_triangle()),
    (Theme::SwallowstailMate, |it| it.is_swallows_tail()),
    (Theme::EpauletteMate, |it| it.is_epaulette()),
    (Theme::BalestraMate, |it| it.is_balestra()),
    (Theme::PillsburysMate, |it| it.is_pillsbury()),
    (Theme::MorphysMate, |it| it.is_morphy()),
    (Theme::CornerMate, |it| it.is_corner()),
];

pub(super) fn find(reading: &Reading) -> Vec<Finding> {
    let (end, index) = (reading.end(), reading.length() - 1);
    let (board, checkers, moved) = (end.board(), end.checkers(), reading.moves[index].to());
    let checker = Some(moved).filter(|&moved| checkers.contains(moved)).or(checkers.first());
    let Some((king, checker)) = board.king_of(end.turn()).zip(checker) else { return Vec::new() };
    if !end.is_checkmate() {
        return Vec::new();
    }
    let (winner, field) = (!end.turn(), attacks::king_attacks(king));
    let picture = Picture { board, winner, king, checker, checkers, field };
    let fits = |(theme, rule): Rule| rule(&picture).then_some(theme);
    let named = TAGGED.into_iter().find_map(fits).into_iter();
    let named = named.chain(DESCRIBED.into_iter().filter_map(fits));
    let mate = |theme| Finding::new(theme, index).by(checker).on([king]);
    let mut found: Vec<Finding> = named.map(mate).collect();
    if let Some(best_known) = found.first_mut() {
        // Lichess gives some names more freely than a coach would.
        best_known.is_telling = match best_known.theme {
            Theme::BodenMate | Theme::DoubleBishopMate => picture.workers().more_than_one(),
            Theme::OperaMate | Theme::PillsburysMate | Theme::VukovicMate => field.count() < 8,
            _ => true,
        };
    }
    if winner == reading.solver() {
        use Theme::*;
        let lengths = [MateIn1, MateIn2, MateIn3, MateIn4, MateIn5];
        found.extend([mate(Mate).telling(true), mate(lengths[(index / 2).min(4)])]);
    }
    found
}

fn offsets(from: Square, to: Square) -> (i32, i32) {
    (to.file() - from.file(), to.rank() - from.rank())
}

fn is_diagonal_step(from: Square, to: Square, steps: i32) -> bool {
    let (files, ranks) = offsets(from, to);
    (files.abs(), ranks.abs()) == (steps, steps)
}

impl Picture<'_> {
    fn men(&self, role: Role) -> Bitboard {
        self.board.by_piece(role.of(self.winner))
    }

    fn own(&self) -> Bitboard {
        self.board.by_color(!self.winner)
    }

    fn is_by(&self, role: Role) -> bool {
        self.men(role).contains(self.checker)
    }

    /// The winner's men that attack `square`, through the king too.
    fn guards(&self, square: Square) -> Bitboard {
        self.board.attacks_to(square, self.winner, self.board.occupied().without(self.king))
    }

    fn beside_king(&self, files: i32, ranks: i32) -> Option<Square> {
        Some(Square::from_coords(self.king.file().offset(files)?, self.king.rank().offset(ranks)?))
    }

    fn has_own(&self, files: i32, ranks: i32) -> bool {
        self.beside_king(files, ranks).is_some_and(|square| self.own().contains(square))
    }

    /// The step from the king to the checker, if they touch along a rank or a file.
    fn contact(&self, role: Role) -> Option<(i32, i32)> {
        let (files, ranks) = offsets(self.king, self.checker);
        (self.is_by(role) && files.abs() + ranks.abs() == 1).then_some((files, ranks))
    }

    /// Whether some free square beside the king is guarded by one of `men`, and by no other.
    fn has_flight_left_to(&self, men: Bitboard) -> bool {
        let flights = self.field & !self.board.occupied();
        flights.into_iter().map(|flight| self.guards(flight)).any(|guards| guards.is_subset(men))
    }

    fn is_smothered(&self) -> bool {
        (self.checkers & self.board.knights()).any() && self.field.is_subset(self.own())
    }

    fn is_back_rank(&self) -> bool {
        let home = Bitboard::from_rank((!self.winner).backrank());
        let shelter = self.field & !home;
        let is_attacked =
            |man| self.board.attacks_to(man, self.winner, self.board.occupied()).any();
        home.contains(self.king)
            && (self.checkers & home).any()
            && shelter.is_subset(self.own())
            && !shelter.into_iter().any(is_attacked)
    }

    fn is_anastasia(&self) -> bool {
        let inward = match self.king.file() {
            File::A => 1,
            File::H => -1,
            _ => return false,
        };
        !matches!(self.king.rank(), Rank::First | Rank::Eighth)
            && self.checker.file() == self.king.file()
            && self.has_own(inward, 0)
            && self.beside_king(3 * inward, 0).is_some_and(|it| self.men(Role::Knight).contains(it))
    }

    /// The knights that guard a checking rook which touches the king.
    fn knights_behind_rook(&self) -> Bitboard {
        let knights = self.guards(self.checker) & self.men(Role::Knight);
        self.contact(Role::Rook).map_or(Bitboard::EMPTY, |_| knights)
    }

    fn is_hook(&self) -> bool {
        let has_pawn = |knight| (self.guards(knight) & self.men(Role::Pawn)).any();
        (self.knights_behind_rook() & self.field).into_iter().any(has_pawn)
    }

    fn is_arabian(&self) -> bool {
        Bitboard::CORNERS.contains(self.king)
            && self.knights_behind_rook().into_iter().any(|it| is_diagonal_step(self.king, it, 2))
    }

    /// The men that attack the king or a square beside it.
    fn workers(&self) -> Bitboard {
        let at_work = |square| self.board.attacks_to(square, self.winner, self.board.occupied());
        self.field.with(self.king).into_iter().map(at_work).fold(Bitboard::EMPTY, |a, b| a | b)
    }

    /// If the winner has two bishops and no other man works, whether they are on opposite sides of
    /// the king's file.
    fn bishops_cross(&self) -> Option<bool> {
        let bishops = self.men(Role::Bishop);
        let side = |bishop: Square| bishop.file().cmp(&self.king.file());
        let (one, other) = (side(bishops.first()?), side(bishops.last()?));
        (bishops.count() == 2 && self.workers().is_subset(bishops))
            .then(|| one == other.reverse() && one.is_ne())
    }

    fn is_dovetail(&self) -> bool {
        let is_hers_or_blocked = |square| {
            let attackers = self.board.attacks_to(square, self.winner, self.board.occupied());
            attackers.is_empty()
                || attackers == self.checker.into() && !self.board.occupied().contains(square)
        };
        self.field.count() == 8
            && self.is_by(Role::Queen)
            && is_diagonal_step(self.king, self.checker, 1)
            && self.field.without(self.checker).into_iter().all(is_hers_or_blocked)
    }

    fn is_kill_box(&self) -> bool {
        let queens = self.guards(self.checker) & self.men(Role::Queen);
        let mut queens = (queens & attacks::knight_attacks(self.king)).into_iter();
        self.contact(Role::Rook).is_some() && queens.any(|it| is_diagonal_step(self.checker, it, 2))
    }

    fn is_vukovic(&self) -> bool {
        let behind = self.contact(Role::Rook).and_then(|(x, y)| self.beside_king(2 * x, 2 * y));
        behind.is_some_and(|square| self.men(Role::Knight).contains(square))
    }

    fn is_opera(&self) -> bool {
        self.contact(Role::Rook).is_some()
            && (self.guards(self.checker) & self.men(Role::Bishop)).any()
    }

    fn is_blind_swine(&self) -> bool {
        let partners = self.men(Role::Rook) & attacks::king_attacks(self.checker);
        self.contact(Role::Rook).is_some()
            && partners.into_iter().any(|rook| is_diagonal_step(self.king, rook, 1))
    }

    fn is_triangle(&self) -> bool {
        let mut rooks = (self.guards(self.checker) & self.men(Role::Rook)).into_iter();
        self.is_by(Role::Queen)
            && is_diagonal_step(self.king, self.checker, 1)
            && rooks.any(|rook| is_diagonal_step(self.king, rook, 1))
    }

    fn is_swallows_tail(&self) -> bool {
        self.contact(Role::Queen).is_some_and(|(x, y)| {
            self.has_own(y - x, x - y)
                && self.has_own(-y - x, -x - y)
                && ![(y, x), (-y, -x), (-x, -y)].into_iter().any(|(x, y)| self.has_own(x, y))
        })
    }

    fn is_epaulette(&self) -> bool {
        let (files, ranks) = offsets(self.king, self.checker);
        let (x, y) = (ranks.signum(), files.signum());
        (files == 0 || ranks == 0) && self.has_own(x, y) && self.has_own(-x, -y)
    }

    fn is_balestra(&self) -> bool {
        self.is_by(Role::Bishop)
            && (attacks::knight_attacks(self.king) & self.men(Role::Queen)).any()
            && (self.field & self.own()).is_empty()
    }

    fn is_pillsbury(&self) -> bool {
        self.is_by(Role::Rook)
            && self.has_flight_left_to(self.men(Role::Bishop))
            && !self.is_opera()
    }

    fn is_morphy(&self) -> bool {
        Bitboard::CORNERS.contains(self.king)
            && self.is_by(Role::Bishop)
            && self.has_flight_left_to(self.men(Role::Rook))
    }

    fn is_corner(&self) -> bool {
        Bitboard::CORNERS.contains(self.king)
            && self.is_by(Role::Knight)
            && self.has_flight_left_to(self.men(Role::Rook) | self.men(Role::Queen))
    }
}
