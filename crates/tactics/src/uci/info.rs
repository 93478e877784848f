//! An engine's `info` lines.

use std::collections::BTreeMap;

use keymove_core::shakmaty::{Chess, Position, uci::UciMove};

use crate::{Answer, Score, ScoredMove};

/// Later moves of a variation are guesses.
const LONGEST_VARIATION: usize = 17;

/// The latest that was said of each principal variation.
#[derive(Debug, Default)]
pub(super) struct Infos {
    lines: BTreeMap<usize, Info>,
    /// The best score at each depth.
    history: BTreeMap<i32, Score>,
    nodes: u64,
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
        let mut reached = position.clone();
        let written = words.iter().skip_while(|&&word| word != "pv").skip(1);
        let mut variation = written.take(LONGEST_VARIATION).map_while(|word| {
            let played = word.parse::<UciMove>().ok()?.to_move(&reached).ok()?;
            reached.play_unchecked(played);
            Some(played)
        });
        let Some((played, score)) = variation.next().zip(score) else { return };
        let found = ScoredMove { played, score, continuation: variation.collect() };
        let (place, is_bound) = (
            number("multipv").unwrap_or(1) as usize,
            words.iter().any(|word| word.ends_with("bound")),
        );
        if let Some(depth) = number("depth").filter(|_| place == 1 && !is_bound) {
            self.history.insert(depth.clamp(0, 255), score);
        }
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

    /// It has each move once, the best first.
    pub fn answer(self) -> Answer {
        let mut moves: Vec<ScoredMove> = Vec::new();
        for Info { found, .. } in self.lines.into_values() {
            moves.extend(
                Some(found).filter(|found| moves.iter().all(|other| other.played != found.played)),
            );
        }
        moves.sort_by_key(|found| -found.score);
        Answer { history: self.history.into_values().collect(), ..Answer::new(moves, self.nodes) }
    }
}
