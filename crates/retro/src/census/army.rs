//! One side's men, and the ways to place two armies.

use std::{collections::BTreeMap, str::FromStr};

use keymove_core::shakmaty::{Bitboard, Board, Color, Role, Setup};
use rand::Rng;

/// The squares for pawns and for bishops, light and then dark.
const PAWN_SQUARES: [Bitboard; 2] = [
    Bitboard(Bitboard::LIGHT_SQUARES.0 & !Bitboard::BACKRANKS.0),
    Bitboard(Bitboard::DARK_SQUARES.0 & !Bitboard::BACKRANKS.0),
];
const BISHOP_SQUARES: [Bitboard; 2] = [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES];

/// Light pawns, dark pawns, light bishops, dark bishops, knights, rooks and queens. The king is implied.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Army([u8; 7]);

/// How many of each man both sides have, written as `KQRvKBP`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Material([[u8; 5]; 2]);

/// The text names no material.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "write White's men, v, and Black's, each with one king and an army that a game can have: KQRvKBP"
)]
pub struct MaterialError;

impl FromStr for Material {
    type Err = MaterialError;

    fn from_str(text: &str) -> Result<Self, MaterialError> {
        let side = |letters: &str| {
            let count = |letter| u8::try_from(letters.matches(letter).count()).ok();
            let counts = [count('P')?, count('B')?, count('N')?, count('R')?, count('Q')?];
            let is_whole = count('K')? == 1
                && counts.iter().map(|&count| usize::from(count)).sum::<usize>() + 1
                    == letters.len();
            (is_whole && Army::all().any(|army| army.counts() == counts)).then_some(counts)
        };
        let text = text.trim().to_uppercase().replace('S', "N");
        let (white, black) = text.split_once('V').ok_or(MaterialError)?;
        side(white).zip(side(black)).map(|(white, black)| Self([white, black])).ok_or(MaterialError)
    }
}

fn falling(from: u8, count: u8) -> f64 {
    (0..count).map(|taken| f64::from(from) - f64::from(taken)).product()
}

impl Army {
    /// Every army whose pawns and promotions are no more than eight.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut armies = vec![Self([0; 7])];
        for kind in 0..7 {
            let with = |army: Self| {
                (0..=10).map(move |count| {
                    Self(std::array::from_fn(|at| if at == kind { count } else { army.0[at] }))
                })
            };
            armies = armies
                .into_iter()
                .flat_map(with)
                .filter(|army| army.0[0] + army.0[1] + army.promotions() <= 8)
                .collect();
        }
        armies.into_iter()
    }

    /// The armies of White and of Black that have `material`, or all of them.
    pub fn choices(material: Option<Material>) -> [Vec<Self>; 2] {
        [0, 1].map(|side| {
            Self::all()
                .filter(|army| material.is_none_or(|material| army.counts() == material.0[side]))
                .collect()
        })
    }

    fn counts(self) -> [u8; 5] {
        let [light_pawns, dark_pawns, light, dark, knights, rooks, queens] = self.0;
        [light_pawns + dark_pawns, light + dark, knights, rooks, queens]
    }

    pub fn promotions(self) -> u8 {
        self.0[2..]
            .iter()
            .zip([1, 1, 2, 2, 1])
            .map(|(count, original)| count.saturating_sub(original))
            .sum()
    }

    /// The counts that decide how many squares are left: pawns, bishops, and the rest with the king.
    pub fn shape(self) -> [u8; 5] {
        [self.0[0], self.0[1], self.0[2], self.0[3], 1 + self.0[4..].iter().sum::<u8>()]
    }

    /// One over the number of orders of its identical men.
    pub fn symmetry(self) -> f64 {
        self.0.iter().map(|&count| 1.0 / falling(count, count)).product()
    }
}

/// The number of ways to place distinct men of two shapes, times two for the side to move.
pub(super) struct Placements {
    /// By the pawns and the bishops on one colour.
    one_colour: [[f64; 19]; 17],
    /// By all the pawns and bishops, and the other men.
    others: [[f64; 33]; 33],
}

impl Placements {
    pub fn new() -> Self {
        Self {
            one_colour: std::array::from_fn(|pawns| {
                std::array::from_fn(|bishops| {
                    falling(24, pawns as u8) * falling(32 - pawns as u8, bishops as u8)
                })
            }),
            others: std::array::from_fn(|placed| {
                std::array::from_fn(|others| 2.0 * falling(64 - placed as u8, others as u8))
            }),
        }
    }

    pub fn of(&self, white: [u8; 5], black: [u8; 5]) -> f64 {
        let both = |at: usize| usize::from(white[at] + black[at]);
        self.one_colour[both(0)][both(2)]
            * self.one_colour[both(1)][both(3)]
            * self.others[both(0) + both(1) + both(2) + both(3)][both(4)]
    }
}

/// The armies of one shape and one number of promotions, which all leave the same room.
pub(super) struct Group {
    pub shape: [u8; 5],
    pub promotions: u8,
    /// The sum of their symmetries.
    pub weight: f64,
    armies: Vec<(Army, f64)>,
}

impl Group {
    /// The groups of `armies`, by their promotions.
    pub fn by_promotions(armies: &[Army]) -> [Vec<Self>; 9] {
        let mut groups: [BTreeMap<[u8; 5], Self>; 9] = Default::default();
        for &army in armies {
            let shape = army.shape();
            let group = groups[usize::from(army.promotions())].entry(shape).or_insert(Self {
                shape,
                promotions: army.promotions(),
                weight: 0.0,
                armies: Vec::new(),
            });
            group.weight += army.symmetry();
            group.armies.push((army, group.weight));
        }
        groups.map(|groups| groups.into_values().collect())
    }

    pub fn draw(&self, dice: &mut impl Rng) -> Army {
        let target = dice.random::<f64>() * self.weight;
        self.armies
            [self.armies.partition_point(|&(_, sum)| sum <= target).min(self.armies.len() - 1)]
        .0
    }
}

/// One of the armies' placements, each as likely as any other, with no rights.
pub(super) fn place(white: Army, black: Army, dice: &mut impl Rng) -> Setup {
    let kinds = [
        (Role::Pawn, PAWN_SQUARES[0]),
        (Role::Pawn, PAWN_SQUARES[1]),
        (Role::Bishop, BISHOP_SQUARES[0]),
        (Role::Bishop, BISHOP_SQUARES[1]),
        (Role::Knight, Bitboard::FULL),
        (Role::Rook, Bitboard::FULL),
        (Role::Queen, Bitboard::FULL),
        (Role::King, Bitboard::FULL),
    ];
    let mut board = Board::empty();
    for (kind, (role, squares)) in kinds.into_iter().enumerate() {
        for (side, army) in [(Color::White, white), (Color::Black, black)] {
            for _ in 0..army.0.get(kind).copied().unwrap_or(1) {
                let free = squares & !board.occupied();
                if let Some(square) = free.into_iter().nth(dice.random_range(0..free.count())) {
                    board.set_piece_at(square, role.of(side));
                }
            }
        }
    }
    Setup { board, turn: Color::from_white(dice.random()), ..Setup::empty() }
}
