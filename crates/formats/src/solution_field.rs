//! Which of a record's fields is its solution.

use std::sync::Arc;

use keymove_core::{
    resembles_move,
    shakmaty::{Chess, Move},
    text,
};

use crate::{
    Entry, ReadOptions,
    entry::Convention,
    fault::Fault,
    fields::{self, Role, is_called},
    read::movetext::{Movetext, starts_like_line},
    record::Original,
    scattered_line,
    warning::ReadWarning,
};

/// What a field's name says of it, the strongest claim first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// PGN's movetext or EPD's `pv`.
    OfTheFormat,
    Solution,
    Moves,
    BestMove,
    /// It may as well hold something else, so it counts only if it is legal.
    Perhaps,
    None,
}

#[rustfmt::skip]
const NAMES: [(Claim, &[&str]); 4] = [
    (Claim::Solution, &[
        "solution", "solutionmoves", "solutionuci", "solutionsan", "solutionline", "solutionpgn",
        "answer", "answers", "answermoves", "correctmoves", "correctline", "bestline", "winningline",
        "forcedline", "lösung", "loesung", "oplossing", "solución", "solucion", "soluzione", "решение",
        "solutions", "solução", "rozwiązanie", "řešení", "megoldás", "lösning", "løsning", "ratkaisu", "expectedmoves",
    ]),
    (Claim::Moves, &["moves", "mainline", "movesuci", "movessan", "ucimoves", "sanmoves", "movelist", "pv", "line", "lines", "continuation"]),
    (Claim::BestMove, &[
        "best", "bestmove", "bestmoves", "bestmoveuci", "bestmovesan", "bestsan", "bestuci", "better", "bettermove",
        "correctmove", "winningmove", "solutionmove", "expectedmove", "enginemove", "besser", "besterzug", "mejor",
        "mejorjugada", "meilleurcoup",
    ]),
    (Claim::Perhaps, &["pgn", "movetext", "variation", "sequence", "uci", "san", "key", "keymove", "correct", "expected"]),
];

fn claim(name: &str) -> Claim {
    let name = name.to_lowercase();
    let found = NAMES.iter().find(|(_, names)| names.iter().any(|it| is_called(&name, it)));
    found.map_or(Claim::None, |(claim, _)| *claim)
}

/// Whether the name says that its moves are the solution, or its first move.
pub(crate) fn names_the_solution(name: &str) -> bool {
    claim(name) <= Claim::BestMove
}

/// Whether the name says that its moves were played, tried or are to be avoided.
pub(crate) fn is_never_the_solution(name: &str) -> bool {
    const PARTS: [&str; 15] = [
        "attempt", "played", "blunder", "mistake", "wrong", "avoid", "last", "previous", "actual",
        "your", "user", "game", "gespielt", "partie", "joué",
    ];
    let name = name.to_lowercase();
    name == "am" || is_called(&name, "mymove") || PARTS.iter().any(|part| name.contains(part))
}

/// Whether the moves of this field have a known use, so that it is no news that they are not the line.
fn has_its_own_use(name: &str) -> bool {
    let is_own = name.len() > fields::PREFIX.len() && name.starts_with(fields::PREFIX);
    let known = ["am", "bm", "sm", "pm", "c4", fields::ATTEMPT, "publishedsolution"];
    is_own
        || scattered_line::is_part(name)
        || known.iter().any(|it| is_called(name, it))
        || Role::Id.find([name].into_iter()).is_some()
}

struct Candidate {
    /// The stated line has none.
    field: Option<String>,
    claim: Claim,
    line: Option<Vec<Move>>,
}

impl Entry {
    /// The name and the text of the field that the line was first taken from.
    pub(crate) fn line_field(&self) -> Option<(&str, &str)> {
        match &self.original {
            Original::Row { header, cells } => {
                let column = header.column(Role::Moves)?;
                Some((&header.names[column], cells.get(column)?))
            }
            _ => self.line_key.as_ref().map(|(name, text)| (&**name, &**text)),
        }
    }

    /// Takes the line from the kept field `name`, and keeps the one that it was in.
    fn take_line_from(&mut self, name: &str) {
        let former = self.line_field().map(|(name, text)| (name.to_owned(), text.to_owned()));
        let text = self.report.meta.shift_remove(name).unwrap_or_default();
        former
            .into_iter()
            .filter(|it| !it.1.is_empty())
            .for_each(|(name, text)| self.keep(&name, text));
        match &mut self.original {
            Original::Row { header, .. } => *header = Arc::new(header.with_line_in(name)),
            other if !self.moves.is_empty() => *other = Original::None,
            _ => {}
        }
        self.moves.clear();
        self.move_lines.clear();
        self.state(Role::Moves, &text);
        self.line_key = Some((name.into(), text));
    }

    /// Takes the line from the field that the user names.
    pub(crate) fn take_named_line(&mut self, wanted: &str) -> Result<(), Fault> {
        let is_it = |name: &str| name.to_lowercase() == wanted.trim().to_lowercase();
        let columns = match &self.original {
            Original::Row { header, .. } => &header.names[..],
            _ => &[],
        };
        if self.line_field().is_some_and(|(name, _)| is_it(name)) {
            return Ok(());
        }
        let found = self.report.meta.keys().chain(columns).find(|name| is_it(name)).cloned();
        self.take_line_from(&found.ok_or_else(|| Fault::NoField(text::excerpt(wanted)))?);
        Ok(())
    }

    /// Makes the line that of the field with the best claim, and warns of those that are passed over.
    pub(crate) fn choose_line(&mut self, position: &Chess, options: &ReadOptions) {
        let is_stated = self.moves.first().is_some_and(|first| resembles_move(first));
        let is_row = matches!(self.original, Original::Row { .. });
        let is_settled = match is_stated {
            true => {
                self.first_move.is_some()
                    || self.stipulation.is_some()
                    || self.convention == Convention::Lichess
            }
            false => self.first_move.is_some() && !is_row,
        };
        if is_settled || options.moves_field.is_some() {
            return;
        }
        let legal = |moves: &[String]| {
            Some(
                self.languages
                    .read(position, moves, options.language)
                    .ok()?
                    .0
                    .puzzle
                    .line()
                    .to_vec(),
            )
        };
        let others = self.report.meta.iter().filter(|(name, _)| !has_its_own_use(name));
        let (lines, prose): (Vec<_>, Vec<_>) = others.partition(|(_, text)| starts_like_line(text));
        let mut candidates = Vec::from_iter(lines.into_iter().map(|(name, text)| Candidate {
            field: Some(name.clone()),
            claim: claim(name),
            line: legal(&Movetext::of(text).moves),
        }));
        // A problem is solved afresh, and its printed solution need not be one line.
        candidates.retain(|it| match self.stipulation {
            Some(_) => it.line.is_some() && it.claim < Claim::None,
            None => it.line.is_some() || it.claim <= Claim::BestMove,
        });
        if is_stated && !candidates.is_empty() {
            let claim = self
                .line_field()
                .map_or(Claim::OfTheFormat, |(name, _)| claim(name).min(Claim::Perhaps));
            candidates.insert(0, Candidate { field: None, claim, line: legal(&self.moves) });
        }
        let Some(chosen) = best(&candidates) else {
            let is_news = |text: &str| {
                self.moves.is_empty() && self.stipulation.is_none() && !text.trim().is_empty()
            };
            let unread =
                prose.iter().find(|(name, text)| claim(name) == Claim::Solution && is_news(text));
            let unread = unread.map(|(name, _)| ReadWarning::NoMovesInField(text::excerpt(name)));
            let unused = candidates.iter().filter_map(|it| it.field.as_deref()).map(text::excerpt);
            let warnings = unread.into_iter().chain(unused.map(ReadWarning::UnusedField));
            warnings.for_each(|it| self.report.warn_of(it));
            return self.take_scattered_line(position, options);
        };
        let stated_name = self.line_field().map(|(name, _)| name.to_owned());
        let name =
            |it: &Candidate| it.field.as_ref().or(stated_name.as_ref()).map(|it| text::excerpt(it));
        for other in &candidates {
            let adds_nothing = match (&other.line, &chosen.line) {
                (Some(other), Some(line)) => line.starts_with(other),
                // Lichess's line has a set-up move that a solution lacks.
                _ => std::ptr::eq(other, chosen) || self.moves.len().is_multiple_of(2),
            };
            let warning = match (name(other).filter(|_| !adds_nothing), other.claim) {
                (None, _) => continue,
                (Some(name), Claim::None) => ReadWarning::UnusedField(name),
                (Some(other), _) => ReadWarning::TwoSolutions { used: name(chosen), other },
            };
            self.report.warn_of(warning);
        }
        if let Some(field) = &chosen.field {
            self.take_line_from(field);
        }
        if chosen.claim == Claim::BestMove && self.moves.len() == 1 && !self.moves[0].ends_with('#')
        {
            self.report.warn_of(ReadWarning::OnlyBestMove);
        }
    }
}

/// The one with the strongest claim, or a longer one that starts with its moves. An illegal one is
/// not passed over, since a wrong solution must show, unless the line that was stated is legal.
fn best(candidates: &[Candidate]) -> Option<&Candidate> {
    let claiming = || candidates.iter().filter(|it| it.claim < Claim::None);
    let first = claiming().min_by_key(|it| it.claim)?;
    let Some(start) = &first.line else {
        return claiming().find(|it| it.field.is_none() && it.line.is_some()).or(Some(first));
    };
    let length =
        |it: &&Candidate| it.line.as_ref().filter(|line| line.starts_with(start)).map(Vec::len);
    claiming().rev().max_by_key(length)
}
