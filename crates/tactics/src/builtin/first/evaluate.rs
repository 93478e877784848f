//! A position's worth without looking ahead.
//!
//! The weights are set by judgement. Each is a pair: with all the pieces on, and with none.

use std::ops::{AddAssign, Mul};

use keymove_core::shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square, attacks};

#[derive(Debug, Clone, Copy, Default)]
struct Pair(i32, i32);

impl AddAssign for Pair {
    fn add_assign(&mut self, other: Self) {
        *self = Self(self.0 + other.0, self.1 + other.1);
    }
}

impl Mul<i32> for Pair {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

/// These four are for the knight, the bishop, the rook and the queen.
const MATERIAL: [Pair; 4] = [Pair(400, 400), Pair(420, 425), Pair(570, 690), Pair(1210, 1290)];
/// For each safe square, more or fewer than usual.
const MOBILITY: [(Pair, i32); 4] =
    [(Pair(8, 7), 4), (Pair(6, 6), 6), (Pair(4, 5), 6), (Pair(2, 4), 12)];
const CENTRE: [Pair; 4] = [Pair(8, 6), Pair(3, 3), Pair(1, 0), Pair(0, 4)];
/// What it adds to the danger of a king whose surroundings it attacks, and one that it can check.
const MENACE: [(i32, i32); 4] = [(20, 34), (18, 22), (22, 40), (26, 32)];

const PAWN: Pair = Pair(85, 125);
const CENTRAL_PAWN_STEP: Pair = Pair(7, 0);
const SUPPORTED_PAWN: Pair = Pair(7, 7);
const ISOLATED_PAWN: Pair = Pair(-10, -12);
const DOUBLED_PAWN: Pair = Pair(-10, -24);
/// By rank, from the pawn's own side.
const PASSED_PAWN: [i32; 8] = [0, 8, 12, 24, 52, 105, 175, 0];
const UNSTOPPABLE_PAWN: i32 = 550;
const BISHOP_PAIR: Pair = Pair(30, 55);
const ROOK_ON_HALF_OPEN_FILE: Pair = Pair(14, 8);
const ROOK_ON_OPEN_FILE: Pair = Pair(32, 10);
const KING_CENTRE: Pair = Pair(-14, 13);
const SHIELDING_PAWN: Pair = Pair(16, 0);
const OPEN_FILE_BY_KING: Pair = Pair(-18, 0);
const ATTACKED_BY_LESSER_MAN: Pair = Pair(42, 32);
const HANGING_MAN: Pair = Pair(22, 16);
const TEMPO: i32 = 18;
const FULL_PHASE: i32 = 24;
/// In tenths. It brings the sum to about the scores that Lichess's thresholds were set for.
const SCALE: i32 = 16;

/// What one side attacks.
#[derive(Clone, Copy, Default)]
struct Control {
    /// For the knights, the bishops, the rooks and the queens.
    by_piece: [Bitboard; 4],
    by_pawns: Bitboard,
    all: Bitboard,
    /// The weight of its attack on the other king, and how many men take part.
    menace: i32,
    attackers: i32,
}

pub(super) fn evaluate(position: &Chess) -> i32 {
    let (board, us) = (position.board(), position.turn());
    let mut sums = [Pair::default(); 2];
    let ours = pieces(board, us, &mut sums[0]);
    let theirs = pieces(board, !us, &mut sums[1]);
    for (sum, side, own, other) in [(0, us, &ours, &theirs), (1, !us, &theirs, &ours)] {
        sums[sum] += pawns(position, side, other);
        sums[sum] += king(board, side, own, other);
        sums[sum] += threats(board, side, own, other);
    }
    let minors = (board.knights() | board.bishops()).count();
    let phase =
        ((minors + 2 * board.rooks().count() + 4 * board.queens().count()) as i32).min(FULL_PHASE);
    let score = ((sums[0].0 - sums[1].0) * phase + (sums[0].1 - sums[1].1) * (FULL_PHASE - phase))
        / FULL_PHASE;
    (score * sixteenths_winnable(board, if score > 0 { us } else { !us }) / 16 + TEMPO) * SCALE / 10
}

/// From 0 in a corner to 6 in the middle.
fn centrality(square: Square) -> i32 {
    let (file, rank) = (square.file().to_u32() as i32, square.rank().to_u32() as i32);
    file.min(7 - file) + rank.min(7 - rank)
}

fn ahead(squares: Bitboard, side: Color) -> Bitboard {
    let step = side.fold_wb(8, -8);
    let mut span = squares.shift(step);
    [1, 2, 4].into_iter().for_each(|ranks| span |= span.shift(ranks * step));
    span
}

fn beside(squares: Bitboard) -> Bitboard {
    const NOT_A_FILE: u64 = !0x0101_0101_0101_0101;
    Bitboard((squares.0 & NOT_A_FILE) >> 1 | (squares.0 << 1) & NOT_A_FILE)
}

fn pawn_attacks(board: &Board, side: Color) -> Bitboard {
    beside(board.by_piece(side.pawn())).shift(side.fold_wb(8, -8))
}

fn king_of(board: &Board, side: Color) -> Square {
    board.king_of(side).unwrap_or(Square::A1)
}

fn pieces(board: &Board, side: Color, sum: &mut Pair) -> Control {
    let own = board.by_color(side);
    let safe = !(own & (board.pawns() | board.kings()) | pawn_attacks(board, !side));
    let near_king = attacks::king_attacks(king_of(board, !side));
    let zone = near_king | near_king.shift(side.fold_wb(-8, 8));
    let mut control = Control { by_pawns: pawn_attacks(board, side), ..Control::default() };
    control.all = control.by_pawns | attacks::king_attacks(king_of(board, side));
    for (kind, role) in
        [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].into_iter().enumerate()
    {
        for square in own & board.by_role(role) {
            let reach = attacks::attacks(square, role.of(side), board.occupied());
            control.by_piece[kind] |= reach;
            *sum += MATERIAL[kind];
            *sum += MOBILITY[kind].0 * ((reach & safe).count() as i32 - MOBILITY[kind].1);
            *sum += CENTRE[kind] * (centrality(square) - 3);
            if (reach & zone).any() {
                control.menace += MENACE[kind].0 + 5 * (reach & near_king).count() as i32;
                control.attackers += 1;
            }
            let on_file = board.pawns() & square.file();
            if role == Role::Rook && (on_file & own).is_empty() {
                *sum += if on_file.any() { ROOK_ON_HALF_OPEN_FILE } else { ROOK_ON_OPEN_FILE };
            }
        }
        control.all |= control.by_piece[kind];
    }
    *sum += BISHOP_PAIR * i32::from((own & board.bishops()).more_than_one());
    control
}

fn pawns(position: &Chess, side: Color, other: &Control) -> Pair {
    let board = position.board();
    let (own, theirs) = (board.by_piece(side.pawn()), board.by_piece((!side).pawn()));
    let files = own | ahead(own, side) | ahead(own, !side);
    let mut sum = PAWN * own.count() as i32;
    sum += SUPPORTED_PAWN * (own & (pawn_attacks(board, side) | beside(own))).count() as i32;
    sum += ISOLATED_PAWN * (own & !beside(files)).count() as i32;
    sum += DOUBLED_PAWN * (own & ahead(own, side)).count() as i32;
    sum += CENTRAL_PAWN_STEP
        * (2 * (own & Bitboard::CENTER).count() + (own & Bitboard(0x0000_3c3c_3c3c_0000)).count())
            as i32;

    let stopped = ahead(theirs | beside(theirs) | own, !side);
    let (our_king, their_king) = (king_of(board, side), king_of(board, !side));
    let has_only_pawns = (board.by_color(!side) & !board.pawns()).count() == 1;
    let mut fastest = None;
    for pawn in own & !stopped {
        let rank = side.relative_rank(pawn.rank()).to_u32() as i32;
        let (bonus, path) = (PASSED_PAWN[rank as usize], ahead(pawn.into(), side));
        let stop = pawn.offset(side.fold_wb(8, -8)).unwrap_or(pawn);
        let escort =
            2 * their_king.distance(stop).min(5) as i32 - our_king.distance(stop).min(5) as i32 - 3;
        let freedom = match () {
            () if board.occupied().contains(stop) => -1,
            () if (path & (other.all | board.by_color(!side))).is_empty() => 3,
            () => i32::from(!other.all.contains(stop)),
        };
        sum += Pair(bonus * (4 + freedom) / 6, bonus * (4 + freedom) / 4 + escort * bonus / 8);
        let queening = Square::from_coords(pawn.file(), (!side).backrank());
        let steps = (7 - rank).min(5);
        let chase = their_king.distance(queening) as i32 - i32::from(position.turn() != side);
        if has_only_pawns && chase > steps && (path & board.occupied()).is_empty() {
            fastest = fastest.max(Some(rank));
        }
    }
    sum += Pair(0, fastest.map_or(0, |rank| UNSTOPPABLE_PAWN + 20 * rank));
    sum
}

fn king(board: &Board, side: Color, own: &Control, other: &Control) -> Pair {
    let king = king_of(board, side);
    let (files, pawns) = (beside(king.into()).with(king), board.by_piece(side.pawn()));
    let step = side.fold_wb(8, -8);
    let shield =
        (pawns & (files | files.shift(step) | files.shift(2 * step))).count().min(3) as i32;
    let open_files = (files & !(pawns | ahead(pawns, !side))).count() as i32;
    let mut sum = KING_CENTRE * centrality(king);
    sum += SHIELDING_PAWN * shield;
    sum += OPEN_FILE_BY_KING * open_files;

    let unguarded = !own.all & !board.by_color(!side);
    let [diagonal, straight] =
        [attacks::bishop_attacks, attacks::rook_attacks].map(|lines| lines(king, board.occupied()));
    let checking = [attacks::knight_attacks(king), diagonal, straight, diagonal | straight];
    let checks: i32 = (0..4)
        .filter(|&kind| (checking[kind] & other.by_piece[kind] & unguarded).any())
        .map(|kind| MENACE[kind].1)
        .sum();
    let mut danger =
        other.menace * other.attackers.min(3) / 3 + checks + 10 * (2 - shield) + 6 * open_files;
    if board.by_piece((!side).queen()).is_empty() {
        danger = danger * 2 / 5;
    }
    let danger = danger.clamp(0, 260);
    sum += Pair(-danger * danger / 80, -danger / 3);
    sum
}

fn threats(board: &Board, side: Color, own: &Control, other: &Control) -> Pair {
    let theirs = board.by_color(!side) & !board.kings();
    let by_lesser = theirs
        & (own.by_pawns & !board.pawns()
            | (own.by_piece[0] | own.by_piece[1]) & board.rooks_and_queens()
            | own.by_piece[2] & board.queens());
    let mut sum = ATTACKED_BY_LESSER_MAN * by_lesser.count() as i32;
    sum += HANGING_MAN * (theirs & own.all & !other.all).count() as i32;
    sum
}

/// How much of its lead the `strong` side can hope to turn into a win.
fn sixteenths_winnable(board: &Board, strong: Color) -> i32 {
    let force = |side| {
        let own = board.by_color(side);
        3 * (own & (board.knights() | board.bishops())).count() as i32
            + 5 * (own & board.rooks()).count() as i32
            + 9 * (own & board.queens()).count() as i32
    };
    let (ours, lead, pawns) =
        (force(strong), force(strong) - force(!strong), board.by_piece(strong.pawn()).count());
    let has_opposite_bishops = board.bishops().count() == 2
        && (board.bishops() & Bitboard::LIGHT_SQUARES).count() == 1
        && (board.bishops() & board.white()).count() == 1;
    match pawns {
        0 if ours < 5 || (ours == 6 && board.by_piece(strong.knight()).count() == 2) => 0,
        0 if lead < 4 => 2,
        _ if has_opposite_bishops && ours == 3 && lead == 0 => 7,
        1 if lead <= 0 && ours > 0 => 10,
        2 if lead <= 0 && ours > 0 => 13,
        _ => 16,
    }
}
