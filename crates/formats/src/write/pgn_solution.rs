//! A solution as PGN's variations.
//!
//! PGN has no move for a pass, so threats and set play are comments. Each defence of a group is a
//! variation of its own.

use keymove_core::{
    Puzzle,
    notation::{self, Signs},
    shakmaty::{Chess, Position},
};
use keymove_report::{Attack, Solution, Uci};
use keymove_words::play::{self, Row, step};

/// One move with what may follow it, the preferred reply first.
#[derive(Clone)]
struct Node<'a> {
    played: Uci,
    /// A glyph, or words for a comment.
    glyph: Option<&'static str>,
    remark: Option<String>,
    next: Next<'a>,
}

#[derive(Clone)]
enum Next<'a> {
    Defences(&'a Attack, Option<Uci>),
    Answers(&'a [Attack]),
    /// The rest of some helpmates.
    Lines(Vec<&'a [Uci]>),
}

/// The notes for the puzzle's line, each after so many of its moves.
pub(super) fn notes(solution: &Solution, puzzle: &Puzzle) -> Vec<(usize, String)> {
    let mut notes = Vec::new();
    let (positions, signs) = (puzzle.positions(), puzzle.signs());
    if let Some(passed) = notation::passed(puzzle.position()) {
        let mut set = flattened(play::variation_rows(signs, &passed, &solution.set_play, 1));
        set.extend(
            solution.set_lines.iter().map(|line| play::numbered_from(signs, &passed, line, 1)),
        );
        notes.extend((!set.is_empty()).then(|| (0, format!("{{Set play: {}}}", set.join("; ")))));
    }
    let mut choices = first_moves(solution);
    for (ply, &played) in puzzle.line().iter().enumerate() {
        let chosen = choices
            .iter()
            .position(|node| node.played == played.into())
            .map(|at| choices.remove(at));
        if let Some(node) = &chosen {
            notes.extend(
                node.annotations(signs, &positions[ply + 1])
                    .into_iter()
                    .map(|note| (ply + 1, note)),
            );
        }
        notes.extend(choices.iter().map(|other| {
            (ply + 1, format!("({})", written(signs, &positions[ply], std::slice::from_ref(other))))
        }));
        choices = chosen.map(|node| node.children()).unwrap_or_default();
    }
    notes
}

fn flattened(rows: Vec<Row>) -> Vec<String> {
    rows.into_iter().map(|(_, row)| row).collect()
}

fn first_moves(solution: &Solution) -> Vec<Node<'_>> {
    let keys = solution.play.iter().map(|key| Node {
        glyph: Some("$1"),
        remark: play::key_remarks(key).map(|remarks| format!("The key {remarks}")),
        ..Node::attack(&key.attack)
    });
    let tries = solution.tries.iter().flatten().map(|tried| Node {
        glyph: Some("$2"),
        remark: Some("Try".into()),
        next: Next::Defences(&tried.attack, Some(tried.refutation)),
        played: tried.attack.played,
    });
    keys.chain(tries).chain(branches(solution.lines.iter().map(Vec::as_slice))).collect()
}

/// The lines, gathered by their first move.
fn branches<'a>(lines: impl Iterator<Item = &'a [Uci]>) -> Vec<Node<'a>> {
    let mut groups: Vec<(Uci, Vec<&[Uci]>)> = Vec::new();
    for (&played, rest) in lines.filter_map(<[Uci]>::split_first) {
        match groups.iter_mut().find(|(first, _)| *first == played) {
            Some((_, rests)) => rests.push(rest),
            None => groups.push((played, vec![rest])),
        }
    }
    groups.into_iter().map(|(played, rests)| Node::plain(played, Next::Lines(rests))).collect()
}

impl<'a> Node<'a> {
    fn plain(played: Uci, next: Next<'a>) -> Self {
        Self { played, glyph: None, remark: None, next }
    }

    fn attack(attack: &'a Attack) -> Self {
        Self::plain(attack.played, Next::Defences(attack, None))
    }

    fn children(&self) -> Vec<Self> {
        match &self.next {
            Next::Defences(attack, refutation) => {
                let refuted = refutation.map(|played| Self {
                    glyph: Some("$1"),
                    ..Self::plain(played, Next::Answers(&[]))
                });
                let defences = attack.variations.iter().flat_map(|variation| {
                    variation
                        .defences
                        .iter()
                        .map(|&played| Self::plain(played, Next::Answers(&variation.continuations)))
                });
                refuted.into_iter().chain(defences).collect()
            }
            Next::Answers(attacks) => {
                let remark = (attacks.len() > 1).then(|| "Dual".to_owned());
                attacks
                    .iter()
                    .map(|attack| Self { remark: remark.clone(), ..Self::attack(attack) })
                    .collect()
            }
            Next::Lines(rests) => branches(rests.iter().copied()),
        }
    }

    /// Its glyph and its comment. `after` is the position after the move.
    fn annotations(&self, signs: Signs, after: &Chess) -> Vec<String> {
        let mut remarks: Vec<String> = self.remark.iter().cloned().collect();
        if let Next::Defences(attack, _) = self.next {
            if let Some(passed) = notation::passed(after).filter(|_| !attack.threats.is_empty()) {
                let threats = play::attack_rows(
                    signs,
                    &passed,
                    &attack.threats,
                    passed.fullmoves().get() as usize,
                    "",
                );
                remarks.push(format!("Threat: {}", flattened(threats).join("; ")));
            }
            remarks.extend(attack.zugzwang.then(|| "Zugzwang".into()));
        }
        let comment = (!remarks.is_empty())
            .then(|| format!("{{{}}}", remarks.join(". ").replace(['{', '}'], "")));
        self.glyph.map(String::from).into_iter().chain(comment).collect()
    }
}

/// The first of `choices` and all that follows it, with the others as its variations.
fn written(signs: Signs, position: &Chess, choices: &[Node]) -> String {
    let Some((first, others)) = choices.split_first() else { return String::new() };
    let Some((name, after)) = step(position, first.played) else { return String::new() };
    let mut words = vec![notation::move_number(position), name];
    words.extend(first.annotations(signs, &after));
    words.extend(
        others
            .iter()
            .map(|other| format!("({})", written(signs, position, std::slice::from_ref(other)))),
    );
    words.push(written(signs, &after, &first.children()));
    words.join(" ").trim_end().into()
}
