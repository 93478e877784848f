//! Counting moves where no man can have lost a tempo.
//!
//! Every way in which the pawns can have moved and captured is tried. For each, every man's moves
//! are known to be even or odd from where it ended, on the board or under a pawn's capture.

use keymove_core::shakmaty::{Bitboard, Color, Piece, Rank, Role, Square, attacks};

use crate::{
    Obstacle,
    material::missing,
    mobility::{Field, HOME, beside, forward},
};

/// With fewer men that never moved, something can always lose a tempo.
const FEWEST_STEADY: usize = 16;
const MOST_STORIES: usize = 3000;

/// Bit 0: an even number of moves is possible. Bit 1: an odd number is.
type Parities = u8;

fn sum(a: Parities, b: Parities) -> Parities {
    (if b & 1 != 0 { a } else { 0 }) | if b & 2 != 0 { (a << 1 | a >> 1) & 3 } else { 0 }
}

/// What one side's pawns did.
#[derive(Clone, Default)]
struct Story {
    moves: u32,
    /// The squares on which they captured, and those on which they were captured.
    captures: Vec<Square>,
    deaths: Vec<Square>,
    survivors: Bitboard,
    /// For each survivor that moved once, its two squares. It was always on one of them.
    gates: Vec<Bitboard>,
}

pub(crate) fn wrong_side_to_move(field: &Field, turn: Color) -> Option<Obstacle> {
    if field.steady.count() < FEWEST_STEADY {
        return None;
    }
    let (white, black) = (stories(field, Color::White)?, stories(field, Color::Black)?);
    if white.len() * black.len() > MOST_STORIES {
        return None;
    }
    let mut possible = 0;
    for (white, black) in
        white.iter().flat_map(|white| black.iter().map(move |black| (white, black)))
    {
        possible |= sum(
            parities(field, Color::White, white, black),
            parities(field, Color::Black, black, white),
        );
        if possible & turn.fold_wb(1, 2) != 0 {
            return None;
        }
    }
    (possible != 0).then_some(Obstacle::Parity(turn))
}

/// Every story of the pawns of `side`, unless they are too many or one can have promoted.
fn stories(field: &Field, side: Color) -> Option<Vec<Story>> {
    let (pawns, most_captures) =
        (field.board.by_piece(side.pawn()) & !field.steady, missing(field.board, !side));
    let homes = HOME.by_piece(side.pawn()) & !field.steady;
    let mut stories = vec![Story::default()];
    for home in homes {
        let mut walking: Vec<(Square, u32, Story)> =
            stories.drain(..).map(|story| (home, 0, story)).collect();
        while let Some((square, moves, mut story)) = walking.pop() {
            let promotes = Bitboard::BACKRANKS.contains(square);
            if (promotes && pawns.count() < homes.count()) || stories.len() > MOST_STORIES {
                return None;
            }
            let step = forward(square.into(), side) & !field.steady;
            let double_step = forward(step & side.relative_rank(Rank::Third), side) & !field.steady;
            let captures = forward(beside(square.into()), side) & !field.steady;
            for to in step
                | double_step
                | if story.captures.len() < most_captures { captures } else { Bitboard::EMPTY }
            {
                let mut longer = story.clone();
                longer.captures.extend(captures.contains(to).then_some(to));
                walking.push((to, moves + 1, longer));
            }
            story.moves += moves;
            if story.deaths.len() < homes.count() - pawns.count() {
                stories.push(Story {
                    deaths: [&story.deaths[..], &[square]].concat(),
                    ..story.clone()
                });
            }
            if (pawns & !story.survivors).contains(square) {
                story.survivors.add(square);
                story.gates.extend((moves == 1).then(|| Bitboard::from(home).with(square)));
                stories.push(story);
            }
        }
    }
    Some(stories)
}

/// The squares that a man from `home` can be on after an even, and after an odd, number of moves.
fn reach(field: &Field, man: Piece, home: Square, gates: &[Bitboard]) -> [Bitboard; 2] {
    let (open, passable) = field.limits(man);
    let royal_pair = HOME.by_piece(man.color.king()).with(home);
    // A queen that only her king could make room for is captured before either moves.
    if man.role == Role::Queen && field.region(man, home.into()) == royal_pair {
        return [home.into(), Bitboard::EMPTY];
    }
    let moves = |from: Square| {
        let targets = attacks::attacks(from, man, field.steady) & open;
        targets.into_iter().filter(move |&to| {
            !gates.iter().any(|gate| gate.is_subset(attacks::between(from, to).with(from).with(to)))
        })
    };
    let mut reached = [home.into(), Bitboard::EMPTY];
    loop {
        let next = |parity: usize| {
            reached[parity]
                | (reached[1 - parity] & passable).into_iter().flat_map(moves).collect::<Bitboard>()
        };
        match [next(0), next(1)] {
            same if same == reached => return reached,
            more => reached = more,
        }
    }
}

/// The possible parities of all the moves of `side`, whose pawns did `own`.
fn parities(field: &Field, side: Color, own: &Story, other: &Story) -> Parities {
    let pieces = |board: &keymove_core::shakmaty::Board| {
        board.by_color(side) & !board.pawns() & !field.steady
    };
    // A king that can go two squares along its rank may have castled, which is one move for two men.
    let king_region = field.region(side.king(), HOME.by_piece(side.king()));
    if !field.board.by_piece(side.king()).is_subset(field.steady) && king_region.count() > 2 {
        return 3;
    }
    let gates = [&own.gates[..], &other.gates].concat();
    let mut men: Vec<(Role, [Bitboard; 2])> = Vec::new();
    men.extend(pieces(&HOME).into_iter().filter_map(|home| {
        Some((HOME.role_at(home)?, reach(field, HOME.piece_at(home)?, home, &gates)))
    }));
    // En passant, a pawn is captured on the square behind it.
    let passed =
        |square: Square| forward(Bitboard::from(square) & side.relative_rank(Rank::Fourth), !side);
    men.extend(
        own.deaths
            .iter()
            .map(|&square| (Role::Pawn, [passed(square).with(square), Bitboard::EMPTY])),
    );
    let standing =
        pieces(field.board).into_iter().map(|square| (field.board.role_at(square), square));
    let ends: Vec<(Option<Role>, Square)> =
        standing.chain(other.captures.iter().map(|&square| (None, square))).collect();
    sum(1 << (own.moves % 2), assign(&men, &ends))
}

/// Gives each end, where a role stands or any man was captured, a man of its own.
fn assign(men: &[(Role, [Bitboard; 2])], ends: &[(Option<Role>, Square)]) -> Parities {
    let on = |[even, odd]: [Bitboard; 2], squares: Bitboard| {
        u8::from((even & squares).any()) | u8::from((odd & squares).any()) << 1
    };
    let Some((&(role, square), ends)) = ends.split_first() else {
        return men.iter().fold(1, |all, &(_, reach)| sum(all, on(reach, Bitboard::FULL)));
    };
    let mut possible = 0;
    for (at, &(own_role, reach)) in men.iter().enumerate() {
        if possible != 3
            && role.map_or(own_role != Role::King, |role| role == own_role)
            && on(reach, square.into()) != 0
        {
            possible |=
                sum(on(reach, square.into()), assign(&[&men[..at], &men[at + 1..]].concat(), ends));
        }
    }
    possible
}
