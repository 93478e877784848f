//! Popeye's options.

use keymove_core::shakmaty::{Bitboard, Rank, Square};

use super::{
    Composition, Starter,
    words::{Keywords, Words},
};
use crate::fault::Fault;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Effect {
    Duplex,
    HalfDuplex,
    WhiteToPlay,
    EnPassant,
    NoCastling,
    /// It changes the task in a way that Keymove does not solve.
    Refused(&'static str),
    /// It steers Popeye's output, or narrows its search. Keymove's search is always whole.
    None,
}

#[rustfmt::skip]
const OPTIONS: &Keywords<Effect> = &[
    (Effect::Duplex, ["duplex", "duplex", "duplex"]),
    (Effect::HalfDuplex, ["halfduplex", "halbduplex", "demiduplex"]),
    (Effect::WhiteToPlay, ["whitetoplay", "weissbeginnt", "apparentseul"]),
    (Effect::EnPassant, ["enpassant", "enpassant", "enpassant"]),
    (Effect::NoCastling, ["nocastling", "keinerochade", "sansroquer"]),
    (Effect::Refused("PostKeyPlay"), ["postkeyplay", "nachschluessel", "aprescle"]),
    (Effect::Refused("Quodlibet"), ["quodlibet", "quodlibet", "quodlibet"]),
    (Effect::Refused("CastlingMutuallyExclusive"),
        ["castlingmutuallyexclusive", "rochadengegenseitigausschliessend", "roquesmutuellementexclusifs"]),
    (Effect::None, ["beep", "pieps", "bip"]),
    (Effect::None, ["defence", "widerlegung", "defense"]),
    (Effect::None, ["goalisend", "zielistende", "butestfin"]),
    (Effect::None, ["intelligent", "intelligent", "intelligent"]),
    (Effect::None, ["keepmatingpiece", "haltemattsetzendenstein", "retienspiecematante"]),
    (Effect::None, ["matesin1", "mattsin1", "matsen1"]),
    (Effect::None, ["maxflightsquares", "maxfluchtfelder", "maxcasesfuites"]),
    (Effect::None, ["maxsolutions", "maxloesungen", "maxsolutions"]),
    (Effect::None, ["maxtime", "maxzeit", "maxtemps"]),
    (Effect::None, ["movenumbers", "zugnummern", "trace"]),
    (Effect::None, ["nobk", "ohnesk", "sansrn"]),
    (Effect::None, ["noboard", "ohnebrett", "sansechiquier"]),
    (Effect::None, ["nontrivial", "nichttrivial", "nontrivial"]),
    (Effect::None, ["noshortvariations", "ohnekurzvarianten", "sansvariantescourtes"]),
    (Effect::None, ["nothreat", "ohnedrohung", "sansmenace"]),
    (Effect::None, ["nowk", "ohnewk", "sansrb"]),
    (Effect::None, ["nullmoves", "nullzuege", "coupsvides"]),
    (Effect::None, ["setplay", "satzspiel", "apparent"]),
    (Effect::None, ["startmovenumber", "startzugnummer", "enroute"]),
    (Effect::None, ["stoponshortsolutions", "stopnachkurzloesungen", "finapressolutionscourtes"]),
    (Effect::None, ["suppressgrid", "ohnegitter", "sansgrille"]),
    (Effect::None, ["threat", "drohung", "menace"]),
    (Effect::None, ["trivialtriesavoid", "trivialefehlversucheunterdruecken", "trivialessaisupprimer"]),
    (Effect::None, ["try", "verfuehrung", "essais"]),
    (Effect::None, ["uptomovenumber", "biszugnummer", "jusquaucoup"]),
    (Effect::None, ["variations", "varianten", "variantes"]),
    (Effect::None, ["writegrid", "zeichnegitter", "ajoutegrille"]),
];

impl Composition {
    /// Takes options, with their arguments, from the start of `words`. It says whether they all
    /// leave the task as it is.
    pub fn read_options(&mut self, words: &mut Words) -> bool {
        let mut are_idle = true;
        while let Some(effect) = words.keyword(OPTIONS) {
            are_idle &= effect == Effect::None;
            let squares = words.squares();
            while words
                .rest
                .pop_front_if(|word| word.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
                .is_some()
            {}
            match effect {
                Effect::Duplex => self.starter = Starter::Each,
                Effect::HalfDuplex => self.starter = Starter::Other,
                Effect::WhiteToPlay => self.skips_first_move = true,
                Effect::EnPassant => match passed_square(&squares) {
                    Some(passed) => self.en_passant = Some(passed),
                    None => self.refuse(Fault::malformed(
                        "the option EnPassant needs the squares of a double step",
                    )),
                },
                Effect::NoCastling if squares.is_empty() => self.has_bare_no_castling = true,
                Effect::NoCastling => self.moved |= Bitboard::from_iter(squares),
                Effect::Refused(name) => {
                    self.refuse(Fault::Unsupported(format!("the option {name} is not supported")))
                }
                Effect::None => {}
            }
        }
        are_idle
    }
}

/// Popeye names all three squares of the step. Its older versions named only the one passed.
fn passed_square(squares: &[Square]) -> Option<Square> {
    match *squares {
        [passed] | [_, passed, _] => {
            matches!(passed.rank(), Rank::Third | Rank::Sixth).then_some(passed)
        }
        _ => None,
    }
}
