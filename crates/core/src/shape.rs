//! What boards have in common when one is the other mirrored, with its colours swapped, or shifted.
//!
//! ```
//! use keymove_core::shape::{Image, hash};
//!
//! let board = |fen: &str| fen.parse().unwrap();
//! let (one, other) = (board("kbK5/pp6/1P6/8/8/8/8/R7"), board("5Kbk/6pp/6P1/8/8/8/8/7R"));
//! assert_eq!(hash(&one), hash(&other));
//! assert_eq!(Image::all_between(&one, &other)[0].words(), "mirrored");
//! ```

use shakmaty::{Bitboard, Board, Color, Role};

use crate::{ContentHash, text};

/// White's men, Black's, and those of each role but the king.
type Planes = [Bitboard; 7];

/// One way of turning a board into another on which the same play is possible.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Image {
    /// Whether all the men have moved some squares aside.
    pub is_shifted: bool,
    /// Whether the board is turned, or mirrored from top to bottom or on a diagonal, which takes one without pawns.
    pub is_turned: bool,
    /// Whether White has Black's men, and the ranks are reversed.
    pub swaps_colors: bool,
    /// Whether the files are reversed.
    pub is_mirrored: bool,
}

fn planes(board: &Board) -> Planes {
    let [pawns, knights, bishops, rooks, queens, _] = Role::ALL.map(|role| board.by_role(role));
    [board.white(), board.black(), pawns, knights, bishops, rooks, queens]
}

/// The board in each of its 4 orientations, or 16 without pawns.
fn orientations(board: &Board) -> impl Iterator<Item = (Image, Planes)> {
    let (planes, count) = (planes(board), if board.pawns().any() { 4 } else { 16 });
    (0..count).map(move |bits: u8| {
        let [is_mirrored, swaps_colors, is_reversed, is_diagonal] =
            [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let mut planes = planes.map(|mut men| {
            if is_mirrored {
                men = men.flip_horizontal();
            }
            if swaps_colors != is_reversed {
                men = men.flip_vertical();
            }
            if is_diagonal { men.flip_diagonal() } else { men }
        });
        if swaps_colors {
            planes.swap(0, 1);
        }
        let is_turned = is_reversed || is_diagonal;
        (Image { is_shifted: false, is_turned, swaps_colors, is_mirrored }, planes)
    })
}

/// The men pushed together into the corner of a1.
fn cornered(planes: Planes) -> Planes {
    let men = (planes[0] | planes[1]).0;
    let files = men.to_le_bytes().into_iter().fold(0, |files, rank| files | rank);
    let shift = (men.trailing_zeros() & 56) + (files.trailing_zeros() & 7);
    planes.map(|men| Bitboard(men.0 >> shift))
}

/// What a board shares with each of its images. Libraries store it, so the recipe is frozen.
pub fn hash(board: &Board) -> ContentHash {
    let least = orientations(board).map(|(_, planes)| cornered(planes).map(|men| men.0)).min();
    ContentHash::of(least.unwrap_or_default().map(u64::to_le_bytes).as_flattened())
}

impl Image {
    /// Each way of turning `one` into `other`, the plainest first.
    pub fn all_between(one: &Board, other: &Board) -> Vec<Self> {
        let wanted = planes(other);
        let fitting = orientations(one).filter(|(_, it)| cornered(*it) == cornered(wanted));
        let mut images =
            Vec::from_iter(fitting.map(|(image, it)| Self { is_shifted: it != wanted, ..image }));
        images.sort();
        images
    }

    /// Who has the part that `side` had.
    pub fn of_side(self, side: Color) -> Color {
        side ^ self.swaps_colors
    }

    /// "mirrored and shifted". It is empty for the board as it was.
    pub fn words(self) -> String {
        let parts = [
            (self.is_turned, "turned"),
            (self.is_mirrored && !self.is_turned, "mirrored"),
            (self.is_shifted, "shifted"),
            (self.swaps_colors, "with the colours swapped"),
        ];
        text::listed(parts.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7";

    fn relation(one: &str, other: &str) -> Option<String> {
        let [one, other] = [one, other].map(|fen| fen.parse::<Board>().unwrap());
        let image = Image::all_between(&one, &other).first().map(|image| image.words());
        assert_eq!(hash(&one) == hash(&other), image.is_some());
        image
    }

    #[test]
    fn each_image_is_named() {
        for (other, words) in [
            (MORPHY, ""),
            ("r7/8/8/8/8/1p6/PP6/KBk5", "with the colours swapped"),
            ("7r/8/8/8/8/6p1/6PP/5kBK", "mirrored and with the colours swapped"),
            ("2kbK3/2pp4/3P4/8/8/8/8/2R5", "shifted"),
            ("4Kbk1/5pp1/5P2/8/8/8/8/6R1", "mirrored and shifted"),
        ] {
            assert_eq!(relation(MORPHY, other).as_deref(), Some(words));
        }
    }

    #[test]
    fn only_a_board_without_pawns_is_turned() {
        assert_eq!(relation(MORPHY, "R7/8/8/8/8/1P6/pp6/kbK5"), None);
        assert_eq!(relation("kbK5/8/8/8/8/8/8/R7", "R6k/7b/7K/8/8/8/8/8").unwrap(), "turned");
        assert_eq!(relation("kbK5/8/8/8/8/8/8/R7", "knK5/8/8/8/8/8/8/R7"), None);
    }
}
