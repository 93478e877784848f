//! The men that a problem is made of.

use std::str::FromStr;

use keymove_core::{
    color_name,
    motif::role_name,
    shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Piece, Role},
    text::excerpt,
};

use super::OrderError;

const AT_THE_START: ByRole<u8> =
    ByRole { pawn: 8, knight: 2, bishop: 2, rook: 2, queen: 1, king: 1 };

/// Both sides' men, written as in tablebases: `KQRNvKBP`. None is promoted, and White can mate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Material(ByColor<ByRole<u8>>);

impl Material {
    /// How many, kings included.
    pub fn men(self) -> usize {
        self.pieces().count()
    }

    pub(super) fn pieces(self) -> impl Iterator<Item = Piece> {
        let kinds = Color::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| role.of(side)));
        kinds.flat_map(move |man| std::iter::repeat_n(man, self.0[man.color][man.role].into()))
    }

    pub(super) fn is_on(self, board: &Board) -> bool {
        board.material() == self.0
    }

    /// Whether some position has a forced mate in two or more.
    fn can_force_mate(self) -> bool {
        let ByColor { white, black } = self.0;
        let blockers = black.pawn + black.knight + black.bishop;
        match (white.pawn + white.rook + white.queen, white.knight, white.bishop) {
            (0, 0, 0) => false,
            (0, 0, 1) => blockers > 0,
            (0, 1, 0) => blockers + black.rook > 0,
            (0, 2, 0) => blockers + black.rook + black.queen > 0,
            _ => true,
        }
    }
}

impl FromStr for Material {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Self, OrderError> {
        let fail = |cause: String| Err(OrderError::Material(cause));
        let letters = text.trim().to_ascii_uppercase().replace("VS", "V");
        let Some((white, black)) = letters.split_once('V') else {
            return fail(format!("\"{}\" is not written like KQRNvKBP", excerpt(text)));
        };
        let mut men = ByColor::<ByRole<u8>>::default();
        for (side, letters) in [(Color::White, white), (Color::Black, black)] {
            for letter in letters.chars().filter(|letter| !letter.is_whitespace()) {
                let Some(role) = Role::from_char(if letter == 'S' { 'N' } else { letter }) else {
                    return fail(format!("{letter} is none of K, Q, R, B, N and P"));
                };
                men[side][role] += 1;
                if men[side][role] > AT_THE_START[role] {
                    let (side, name) = (color_name(side), role_name(role));
                    return fail(format!("{side} has more {name}s than a game starts with"));
                }
            }
            if men[side].king == 0 {
                return fail(format!("{} has no king", color_name(side)));
            }
        }
        if Self(men).can_force_mate() {
            Ok(Self(men))
        } else {
            fail("White cannot force mate".into())
        }
    }
}

/// How many men are beyond those that a game starts with. Each colour of bishop counts apart.
pub(super) fn promoted_men(board: &Board) -> usize {
    let of_side = |side: Color| {
        let beyond = |men: Bitboard, most: u8| men.count().saturating_sub(most.into());
        let bishops = board.by_piece(side.bishop());
        let others = [Role::Pawn, Role::Knight, Role::Rook, Role::Queen]
            .map(|role| beyond(board.by_piece(role.of(side)), AT_THE_START[role]));
        others.iter().sum::<usize>()
            + beyond(bishops & Bitboard::LIGHT_SQUARES, 1)
            + beyond(bishops & Bitboard::DARK_SQUARES, 1)
    };
    of_side(Color::White) + of_side(Color::Black)
}

#[test]
fn impossible_material_is_refused_with_the_cause() {
    assert_eq!("kqrs vs kbp".parse().map(Material::men), Ok(7));
    assert!("KNNvKP".parse::<Material>().is_ok());
    for (text, cause) in [
        ("KQR", "not written like"),
        ("KXvK", "X is none of"),
        ("KQQvK", "more queens"),
        ("KQvR", "Black has no king"),
        ("KNNvK", "cannot force mate"),
        ("KBvKR", "cannot force mate"),
    ] {
        assert!(text.parse::<Material>().unwrap_err().to_string().contains(cause), "{text}");
    }
}
