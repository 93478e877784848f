//! Counting men, and saying what has been won.

use keymove_core::{
    material_value,
    shakmaty::{ByRole, Chess, Color, Position, Role},
    text::listed,
};

/// The lead of `side` in material, by 1, 3, 3, 5 and 9.
pub fn balance(position: &Chess, side: Color) -> i32 {
    Spoils::lead(position, side).value()
}

/// How many more men of each kind one side has, or has come to have.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spoils {
    men: ByRole<i32>,
    /// A promoted man is neither won nor lost, so such a gain has no name.
    has_new_men: bool,
    /// Whether knights and bishops have both been taken, so that it is unclear which was won.
    is_mixed: bool,
}

/// Men counted as players do, with a knight worth a bishop.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Haul {
    queens: i32,
    rooks: i32,
    pieces: i32,
    pawns: i32,
}

impl Spoils {
    pub fn lead(position: &Chess, side: Color) -> Self {
        let count = |man| position.board().by_piece(man).count() as i32;
        let men = ByRole::new_with(|role| count(role.of(side)) - count(role.of(!side)));
        Self { men, has_new_men: false, is_mixed: false }
    }

    /// What `side` has won from `start` to `end`.
    pub fn between(start: &Chess, end: &Chess, side: Color) -> Self {
        let (before, after) = (Self::lead(start, side), Self::lead(end, side));
        let count = |position: &Chess, man| position.board().by_piece(man).count();
        let mut men = Color::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| role.of(side)));
        let has_new_men = men.any(|man| count(end, man) > count(start, man));
        let is_taken = |role: Role| count(end, role.of(!side)) < count(start, role.of(!side));
        let is_mixed = is_taken(Role::Knight) && is_taken(Role::Bishop);
        Self {
            men: ByRole::new_with(|role| after.men[role] - before.men[role]),
            has_new_men,
            is_mixed,
        }
    }

    pub fn value(self) -> i32 {
        Role::ALL.into_iter().map(|role| self.men[role] * i32::from(material_value(role))).sum()
    }

    /// What is won, or with a `sign` of -1, what is given for it.
    fn haul(self, sign: i32) -> Haul {
        let ByRole { pawn, knight, bishop, rook, queen, .. } = self.men;
        let [queens, rooks, pieces, pawns] =
            [queen, rook, knight + bishop, pawn].map(|count| (sign * count).max(0));
        Haul { queens, rooks, pieces, pawns }
    }

    fn is_the_exchange(self) -> bool {
        let (won, given) = (self.haul(1), self.haul(-1));
        (won.queens, won.rooks, given.queens, given.pieces) == (0, 1, 0, 1)
    }

    /// "the queen for a knight", "the exchange and a pawn".
    pub fn in_words(self) -> String {
        if self.has_new_men {
            return "material".into();
        }
        let (mut won, mut given) = (self.haul(1), self.haul(-1));
        let mut words = Vec::new();
        if self.is_the_exchange() {
            (won.rooks, given.pieces) = (0, 0);
            words.push("the exchange".to_owned());
        }
        words.extend(self.names(won));
        let price = self.names(given);
        listed(words) + if price.is_empty() { "" } else { " for " } + &listed(price)
    }

    /// The chief gain alone, as a task names it.
    pub fn headline(self) -> &'static str {
        let (won, given) = (self.haul(1), self.haul(-1));
        let is_cheap = given.queens + given.rooks + given.pieces == 0;
        match (won.queens, won.rooks, won.pieces, won.pawns) {
            _ if self.has_new_men => "material",
            (1, ..) if self.value() >= 3 => "the queen",
            _ if self.is_the_exchange() => "the exchange",
            (0, 1, 0, _) if is_cheap => "a rook",
            (0, 0, 1, _) if is_cheap => "a piece",
            (0, 0, 0, 1) => "a pawn",
            _ => "material",
        }
    }

    /// Whether no more than pawns are won.
    pub fn is_of_pawns(self) -> bool {
        let won = self.haul(1);
        won.queens + won.rooks + won.pieces == 0
    }

    /// Whether nothing is given for it.
    pub fn is_clear(self) -> bool {
        self.names(self.haul(-1)).is_empty()
    }

    fn names(self, haul: Haul) -> Vec<String> {
        let piece = match (self.men.knight, self.men.bishop) {
            _ if self.is_mixed => "piece",
            (_, 0) => "knight",
            (0, _) => "bishop",
            _ => "piece",
        };
        let name = |(count, noun)| match count {
            0 => None,
            1 if noun == "queen" => Some("the queen".to_owned()),
            1 => Some(format!("a {noun}")),
            2 => Some(format!("two {noun}s")),
            3 => Some(format!("three {noun}s")),
            _ => Some(format!("{count} {noun}s")),
        };
        let Haul { queens, rooks, pieces, pawns } = haul;
        let counts = [(queens, "queen"), (rooks, "rook"), (pieces, piece), (pawns, "pawn")];
        counts.into_iter().filter_map(name).collect()
    }
}

#[test]
fn a_gain_is_named_as_players_name_it() {
    for ([pawn, knight, bishop, rook, queen], words, headline) in [
        ([0, 0, 0, 1, 0], "a rook", "a rook"),
        ([0, -1, 0, 0, 1], "the queen for a knight", "the queen"),
        ([1, 0, -1, 1, 0], "the exchange and a pawn", "the exchange"),
        ([0, 1, 1, -1, 0], "two pieces for a rook", "material"),
        ([-1, 2, -1, 0, 0], "a piece for a pawn", "a piece"),
        ([0, 0, -1, -1, 1], "the queen for a rook and a bishop", "material"),
    ] {
        let spoils = Spoils {
            men: ByRole { pawn, knight, bishop, rook, queen, king: 0 },
            has_new_men: false,
            is_mixed: false,
        };
        assert_eq!((&*spoils.in_words(), spoils.headline()), (words, headline));
    }
}
