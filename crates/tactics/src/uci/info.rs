//! An engine's `info` lines.

use std::collections::BTreeMap;

use keymove_core::shakmaty::{Chess, uci::UciMove};

use crate::{Score, ScoredMove};

/// The latest that was said of each principal variation.
#[derive(Debug, Default)]
pub(super) struct Infos {
    lines: BTreeMap<usize, Info>,
    pub nodes: u64,
}

#[derive(Debug)]
struct Info {
    found: ScoredMove,
    is_bound: bool,
}

impl Infos {
    pub fn read(&mut self, position: &Chess, line: &str, scale: f64) {
        let words: Vec<&str> =
            line.split_whitespace().take_while(|&word| word != "string").collect();
        let after =
            |key: &str| words.iter().position(|&word| word == key).and_then(|at| words.get(at + 1));
        let number = |key: &str| after(key)?.parse::<i32>().ok();
        if words.first() != Some(&"info") {
            return;
        }
        self.nodes =
            self.nodes.max(after("nodes").and_then(|nodes| nodes.parse().ok()).unwrap_or(0));
        let score = number("cp")
            .map(|cp| Score::centipawns((f64::from(cp) * scale).round() as i32))
            .or(number("mate").map(Score::mate_in));
        let played =
            after("pv").and_then(|first| first.parse::<UciMove>().ok()?.to_move(position).ok());
        let Some(found) = played.zip(score).map(|(played, score)| ScoredMove::new(played, score))
        else {
            return;
        };
        let (place, is_bound) = (
            number("multipv").unwrap_or(1) as usize,
            words.iter().any(|word| word.ends_with("bound")),
        );
        // A bound is better than nothing, and worse than the same move's last score.
        if !is_bound
            || self
                .lines
                .get(&place)
                .is_none_or(|last| last.is_bound || last.found.played != found.played)
        {
            self.lines.insert(place, Info { found, is_bound });
        }
    }

    /// Each move once, the best first.
    pub fn moves(self) -> Vec<ScoredMove> {
        let mut moves: Vec<ScoredMove> = Vec::new();
        for Info { found, .. } in self.lines.into_values() {
            moves.extend(
                Some(found).filter(|found| moves.iter().all(|other| other.played != found.played)),
            );
        }
        moves.sort_by_key(|found| -found.score);
        moves
    }
}
