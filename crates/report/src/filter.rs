//! Selecting by what a record states, which takes no analysis. A library indexes the same terms.

use std::{ops::RangeInclusive, str::FromStr};

use keymove_core::{
    Task, Theme,
    shakmaty::{Board, Color, Role},
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{Meta, Report};

/// Of a longer word, only so many letters count.
const LONGEST_WORD: usize = 40;
/// The fields that hold figures or moves, and no text to search.
#[rustfmt::skip]
const NOT_TEXT: [&str; 12] = [
    "rating", "ratingdeviation", "popularity", "nbplays", "plays", "initialply", "lastmove",
    "orientation", "setup", "plycount", "publishedsolution", "c4",
];

/// What a record must state. The default lets all pass.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter {
    /// Its task must be one of these.
    pub tasks: Vec<Task>,
    /// How many men it has, kings included.
    pub men: Option<RangeInclusive<usize>>,
    /// Exactly these men.
    pub material: Option<Men>,
    /// Each word of this must be among its [`author_words`].
    pub author: Option<String>,
    /// Each word of this must be among its [`text_words`].
    pub text: Option<String>,
    /// Its id must be one of these.
    pub ids: Vec<String>,
}

/// Both sides' men, White's first, written as in tablebases: `KRPvKR`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Men(String);

/// Why some text is no list of men.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("write White's men, a v and Black's, each with the king: KRPvKR")]
pub struct NoMen;

impl Men {
    /// Those on `board`.
    pub fn on(board: &Board) -> Self {
        Self::counted(|side, role| board.by_piece(role.of(side)).count())
    }

    fn counted(count: impl Fn(Color, Role) -> usize) -> Self {
        let mut letters = String::new();
        for side in [Color::White, Color::Black] {
            letters.extend((side == Color::Black).then_some('v'));
            for role in Role::ALL.into_iter().rev() {
                letters.extend(std::iter::repeat_n(role.upper_char(), count(side, role)));
            }
        }
        Self(letters)
    }

    /// As it is written, from the king to the pawns.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Men {
    type Err = NoMen;

    fn from_str(written: &str) -> Result<Self, NoMen> {
        let letters = written.to_uppercase().replace("VS", "V").replace('S', "N").replace(' ', "");
        let (white, black) = letters.split_once('V').ok_or(NoMen)?;
        let is_a_side = |men: &str| {
            men.matches('K').count() == 1 && men.chars().all(|it| Role::from_char(it).is_some())
        };
        let count =
            |side: Color, role: Role| side.fold_wb(white, black).matches(role.upper_char()).count();
        (is_a_side(white) && is_a_side(black)).then(|| Self::counted(count)).ok_or(NoMen)
    }
}

/// The words of `text`, in lower case and without accents.
pub fn words(text: &str) -> Vec<String> {
    let plain = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => String::from_iter(text.nfkd().filter(|&c| !is_combining_mark(c))).to_lowercase(),
    };
    let words = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.chars().take(LONGEST_WORD).collect()).collect()
}

/// The value of the field that has one of these lower-case names, in any case and spacing.
pub fn field<'a>(fields: &'a Meta, names: &[&str]) -> Option<&'a str> {
    let found = |wanted: &&str| fields.iter().find(|(name, _)| is_called(name, wanted));
    names.iter().filter_map(found).map(|(_, value)| value.trim()).find(|value| !value.is_empty())
}

/// Compares a name with a lower-case one, ignoring case, spaces and punctuation.
pub fn is_called(name: &str, wanted: &str) -> bool {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.map(|c| c.to_ascii_lowercase()).eq(wanted.chars())
}

/// The words that name the composer. Where no field does, those of EPD's `c0` and of the players.
pub fn author_words(fields: &Meta) -> Vec<String> {
    match field(fields, &["author", "authors", "composer"]) {
        Some(author) => words(author),
        None => {
            let credits = ["c0", "credit", "white", "black"].map(|name| field(fields, &[name]));
            credits.into_iter().flatten().flat_map(words).collect()
        }
    }
}

/// The words of a record's id and of its own fields. Lichess's themes are selected as themes.
pub fn text_words(id: &str, fields: &Meta) -> Vec<String> {
    let mut found = words(id);
    for (name, value) in fields {
        if is_called(name, "themes") {
            let others = value.split([' ', ',']).filter(|it| Theme::from_lichess(it).is_none());
            found.extend(others.flat_map(words));
        } else if !name.starts_with("Keymove") && !NOT_TEXT.iter().any(|it| is_called(name, it)) {
            found.extend(words(value));
        }
    }
    found
}

impl Filter {
    /// Whether `report` passes.
    pub fn accepts(&self, report: &Report) -> bool {
        let board = || report.fen.as_ref()?.split(' ').next()?.parse::<Board>().ok();
        let has_all = |wanted: &str, found: Vec<String>| {
            words(wanted).iter().all(|word| found.contains(word))
        };
        let Self { tasks, men, material, author, text, ids } = self;
        (tasks.is_empty() || tasks.contains(&report.stipulation.into()))
            && (ids.is_empty() || ids.contains(&report.id))
            && men.as_ref().is_none_or(|men| {
                board().is_some_and(|board| men.contains(&board.occupied().count()))
            })
            && material.as_ref().is_none_or(|men| board().is_some_and(|it| Men::on(&it) == *men))
            && author.as_ref().is_none_or(|it| has_all(it, author_words(&report.meta)))
            && text.as_ref().is_none_or(|it| has_all(it, text_words(&report.id, &report.meta)))
    }
}

#[test]
fn words_and_men_are_read_as_people_write_them() {
    assert_eq!(words("BENKŐ, Pál (1975); Réti"), ["benko", "pal", "1975", "reti"]);
    assert_eq!("kpr vs ks".parse::<Men>().unwrap().as_str(), "KRPvKN");
    assert!(["KRP", "RvK", "KXvK", "KvKvK"].iter().all(|it| it.parse::<Men>().is_err()));
}
