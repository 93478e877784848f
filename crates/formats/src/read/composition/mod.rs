//! A problem as Popeye's and Olive's files state it: men, a task, options and twins.

mod options;
pub(crate) mod twin;
pub(crate) mod words;

use keymove_core::{
    FirstMove, Play, Stipulation,
    shakmaty::{Bitboard, Board, Color, Square},
    text,
};
use keymove_report::Meta;

use self::words::{Language, Words};
use super::study::Printed;
use crate::{
    Entry,
    fault::Fault,
    fields::{self, Role},
    limits::{LONGEST_RECORD, Limit, MOST_FIELDS},
    record::size_of_text,
    rights::ProblemRules,
    warning::ReadWarning,
};

/// Which side begins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Starter {
    Usual,
    Other,
    Each,
}

#[derive(Debug, Clone)]
pub(crate) struct Composition {
    pub line: u64,
    /// The id that its file states, if it does.
    pub id: Option<String>,
    pub board: Board,
    pub stipulation: Option<String>,
    pub intended: Option<String>,
    /// Whether a helpmate with no count has one solution, as in Olive.
    pub counts_one: bool,
    /// The words that name its fairy conditions.
    pub conditions: Vec<String>,
    /// A keyword that marks it as fairy, for when nothing more exact does.
    pub fairy_keyword: Option<String>,
    /// The kings and rooks that are stated to have moved.
    pub moved: Bitboard,
    pub meta: Meta,
    starter: Starter,
    skips_first_move: bool,
    has_bare_no_castling: bool,
    en_passant: Option<Square>,
    refusal: Option<Fault>,
}

/// The letter of the twin at this place, from 0.
pub(crate) fn letter(at: usize) -> String {
    ('a'..='z').nth(at).map_or_else(|| format!("z{}", at - 25), String::from)
}

/// A field as a comment that [`Composition::comment`] reads back: `[Name "value"]`.
pub(crate) fn tag(name: &str, value: &str) -> String {
    format!("[{} \"{value}\"]", text::printable(name).replace('"', "'"))
}

impl Composition {
    pub fn at(line: u64) -> Self {
        Self {
            line,
            id: None,
            board: Board::empty(),
            stipulation: None,
            intended: None,
            counts_one: false,
            conditions: Vec::new(),
            fairy_keyword: None,
            moved: Bitboard::EMPTY,
            meta: Meta::new(),
            starter: Starter::Usual,
            skips_first_move: false,
            has_bare_no_castling: false,
            en_passant: None,
            refusal: None,
        }
    }

    /// The first cause is the one reported.
    pub fn refuse(&mut self, fault: impl Into<Fault>) {
        self.refusal.get_or_insert(fault.into());
    }

    pub fn is_past_limit(&self) -> bool {
        matches!(self.refusal, Some(Fault::PastLimit(_)))
    }

    pub fn refuse_fairy(&mut self, what: &str, name: &str) {
        self.refuse(Fault::Unsupported(format!(
            "the fairy {what} \"{}\" is not supported: only orthodox chess is",
            text::excerpt(name)
        )));
    }

    pub fn refuse_structured_stipulation(&mut self) {
        let cause = "a structured stipulation (sstipulation) is not supported";
        self.refuse(Fault::Unsupported(cause.into()));
    }

    /// About how many bytes its entry takes.
    fn size(&self) -> usize {
        let credits = self.meta.iter().flat_map(|(name, value)| [name, value]);
        let task = self.stipulation.iter().chain(&self.intended).chain(&self.conditions);
        let texts = credits.chain(task).chain(&self.fairy_keyword);
        size_of::<Entry>() + texts.map(size_of_text).sum::<usize>()
    }

    /// Adds to one of the credits, which may be given in several parts.
    pub fn credit(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            let all = self.meta.entry(name.into()).or_default();
            *all += if all.is_empty() { "" } else { "; " };
            *all += value.trim();
        }
    }

    /// Takes a comment, or the field that a [`tag`] holds. A name that ends in `+` goes on with
    /// the value of the tag before.
    pub fn comment(&mut self, text: &str) {
        let inner = text.trim().strip_prefix('[').and_then(|it| it.strip_suffix("\"]"));
        let Some((name, value)) = inner.and_then(|it| it.split_once(" \"")) else {
            return self.credit("Comments", text);
        };
        let (name, goes_on) = name.strip_suffix('+').map_or((name, false), |it| (it, true));
        let all = match name {
            fields::ID => self.id.get_or_insert_default(),
            fields::INTENDED => self.intended.get_or_insert_default(),
            _ if self.meta.len() >= MOST_FIELDS => return self.refuse(Limit::Fields),
            _ => self.meta.entry(name.into()).or_default(),
        };
        *all += if all.is_empty() || goes_on { "" } else { "; " };
        *all += value;
    }

    /// Reads "white Ke1 Pa2b2 black Ke8", up to a word that `ends` the list.
    pub fn place_men(&mut self, words: &mut Words, ends: impl Fn(Language, &str) -> bool) {
        let (language, mut side) = (words.language, None);
        while let Some(word) = words.rest.pop_front_if(|word| !ends(language, word)) {
            match (words::men(&word), language.side(&word)) {
                (Some((name, squares)), _) => self.place(side, language, name, &squares),
                (None, Some(Some(color))) => side = Some(color),
                (None, Some(None)) => self.refuse_fairy("colour", &word),
                (None, None) if word.contains(|c: char| c.is_ascii_digit()) => {
                    self.refuse(Fault::Malformed(format!(
                        "\"{}\" is not a man with its squares",
                        text::excerpt(&word)
                    )));
                }
                (None, None) => self.refuse_fairy("kind of piece", &word),
            }
        }
    }

    fn place(&mut self, side: Option<Color>, language: Language, name: &str, squares: &[Square]) {
        match (side, language.role(name)) {
            (_, None) => {
                self.refuse_fairy("piece", &format!("{}{}", name.to_uppercase(), squares[0]))
            }
            (None, _) => {
                self.refuse(Fault::Malformed(format!("the man on {} has no colour", squares[0])))
            }
            (Some(side), Some(role)) => {
                squares.iter().for_each(|&square| self.board.set_piece_at(square, role.of(side)))
            }
        }
    }

    /// The entries for this and its twins, each given as its line and its words.
    /// With `is_zero`, the diagram itself is not for solving.
    pub fn entries(&self, id: &str, twins: Vec<(u64, Words)>, is_zero: bool) -> Vec<Entry> {
        let id = self.id.as_deref().filter(|it| !it.is_empty()).unwrap_or(id);
        let (mut parts, mut size) = (vec![self.clone()], self.size());
        for (line, words) in twins {
            let mut twin = Self { line, ..self.twin(&parts[parts.len() - 1], words) };
            if is_zero {
                twin.meta.insert(fields::ZERO_POSITION.into(), self.board.to_string());
            }
            size += twin.size() + id.len();
            if size > LONGEST_RECORD {
                let mut refused = Entry::failed(self.line, Limit::Twins);
                refused.report.id = id.into();
                return vec![refused];
            }
            parts.push(twin);
        }
        let has_twins = parts.len() > 1;
        let mut entries = Vec::new();
        for (at, part) in parts.iter().skip(usize::from(is_zero && has_twins)).enumerate() {
            let id = if has_twins { format!("{id}{}", letter(at)) } else { id.into() };
            entries.push(part.entry(&id, part.starter == Starter::Other));
            if part.starter == Starter::Each
                && entries.last().is_some_and(|usual| usual.report.error.is_none())
            {
                entries.push(part.entry(&format!("{id}{}", fields::DUPLEX), true));
            }
        }
        entries
    }

    fn entry(&self, id: &str, other_side_starts: bool) -> Entry {
        let mut entry = Entry::at(self.line);
        entry.report.id = id.into();
        entry.report.meta.clone_from(&self.meta);
        entry.fen = Some(self.board.to_string());
        entry.first_move = Some(FirstMove::Solution);
        let (task, black_starts) = self.task();
        entry.rules = Some(ProblemRules {
            other_side_starts: other_side_starts || black_starts,
            moved: self.moved,
            en_passant: self.en_passant,
        });
        entry.state(Role::Stipulation, &task);
        let is_help = task.parse::<Stipulation>().is_ok_and(|it| it.play() == Play::Help);
        let usual = if self.counts_one && is_help { "1" } else { "" };
        let intended = self.intended.as_deref().filter(|it| !it.trim().is_empty()).unwrap_or(usual);
        entry.state(Role::Intended, intended.trim_start_matches(['0', '.']));
        if self.has_bare_no_castling {
            entry.report.warn_of(ReadWarning::BareNoCastling);
        }
        let mut refused = self.clone();
        if !self.conditions.is_empty() {
            let task = format!("{task} {}", self.conditions.join(" "));
            entry.fairy_task = self.refusal.is_none().then_some(task);
            refused.refuse_fairy("condition", &self.conditions.join(" "));
        }
        self.fairy_keyword.iter().for_each(|keyword| refused.refuse_fairy("keyword", keyword));
        refused.refusal.into_iter().for_each(|cause| entry.fail(cause));
        entry
    }

    /// The stipulation, and whether Black starts where White usually does.
    fn task(&self) -> (String, bool) {
        let written = self.stipulation.clone().unwrap_or_default();
        let (bare, by_black) = without_remarks(&written);
        // A count such as `0.2.1.1` leaves Black's first move out.
        let skips = self.skips_first_move
            || self.intended.as_ref().is_some_and(|it| it.trim().starts_with("0."));
        match bare.parse::<Stipulation>() {
            Ok(task) if task.play() == Play::Study => {
                let black_starts = Printed::among(&self.meta).is_some_and(|it| it.black_starts);
                (task.to_string(), black_starts || by_black)
            }
            Ok(task) if skips && task.play() == Play::Help && task.plies() % 2 == 0 => {
                (task.after(1).map_or(written, |rest| rest.to_string()), false)
            }
            Ok(task) => (task.to_string(), by_black && task.play() != Play::Help),
            Err(_) => (written, false),
        }
    }
}

/// A stipulation without its marks for tries (`v`) and set play (`*`), and whether it said that
/// Black starts.
fn without_remarks(written: &str) -> (String, bool) {
    const BLACK_STARTS: [&str; 6] =
        ["by black", "black to move", "black to play", "black starts", "black begins", "(black)"];
    let lower = written.to_lowercase();
    let said = BLACK_STARTS.iter().find(|it| lower.contains(**it));
    let rest = said.map_or(lower.clone(), |it| lower.replace(it, ""));
    let is_mark = |c| matches!(c, 'v' | '√' | '✓' | '*' | ' ' | '"' | ',' | '(' | ')' | '.');
    (rest.trim_end_matches(is_mark).trim_start_matches([' ', '"']).into(), said.is_some())
}
