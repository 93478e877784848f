//! Counting and listing the lines after a key. In all of them the attacker takes a quickest way.

use keymove_core::Stopped;
use rustc_hash::FxHashMap;

use crate::{
    Limited,
    board::{Board, Move},
    search::Search,
};

/// Counting gives up here, at about 40 MB.
const MOST_POSITIONS: usize = 250_000;

/// Counts by position and the attacker's moves left, the defender being to move.
type Counts = FxHashMap<(Board, u16), u64>;

fn store(counts: &mut Counts, key: (Board, u16), count: u64) -> Limited<u64> {
    counts.insert(key, count);
    if counts.len() < MOST_POSITIONS { Ok(count) } else { Err(Stopped) }
}

impl Search<'_> {
    /// How many lines a solver must see after a key: every defence, with one answer to each.
    /// Of a dual, the answer that leaves fewest lines counts.
    pub fn count_variations(&mut self, after_key: &Board, left: u16) -> Limited<u64> {
        self.fewest_lines(after_key, left, &mut Counts::default())
    }

    fn fewest_lines(&mut self, board: &Board, left: u16, counts: &mut Counts) -> Limited<u64> {
        if left <= 1 {
            return Ok(board.moves().len().max(1) as u64);
        }
        if let Some(&count) = counts.get(&(*board, left)) {
            return Ok(count);
        }
        let mut total = 0_u64;
        for defence in board.moves() {
            let next = board.play(defence);
            let (moves, answers) = self.answers(&next, left)?.unwrap_or_default();
            let mut fewest = u64::MAX;
            for answer in answers {
                fewest = fewest.min(self.fewest_lines(&next.play(answer), moves - 1, counts)?);
            }
            total = total.saturating_add(fewest);
        }
        store(counts, (*board, left), total.max(1))
    }

    /// How many lines after `key` take all of `moves`, duals included, and those lines. Of more
    /// than `most`, that many are taken at even steps.
    pub fn full_length_lines(
        &mut self,
        board: &Board,
        key: Move,
        moves: u16,
        most: usize,
    ) -> Limited<(u64, Vec<Vec<Move>>)> {
        let mut lister = Lister {
            search: self,
            counts: Counts::default(),
            wanted: Vec::new(),
            passed: 0,
            lines: Vec::new(),
        };
        let after = board.play(key);
        let total = lister.count(&after, moves - 1)?;
        let taken = total.min(most as u64);
        let place = |at: u64| (u128::from(at) * u128::from(total) / u128::from(taken)) as u64;
        lister.wanted = (0..taken).rev().map(place).collect();
        lister.list(&after, moves - 1, &mut vec![key])?;
        Ok((total, lister.lines))
    }
}

struct Lister<'s, 'a> {
    search: &'s mut Search<'a>,
    counts: Counts,
    /// The places of the lines still to be taken, last first.
    wanted: Vec<u64>,
    passed: u64,
    lines: Vec<Vec<Move>>,
}

impl Lister<'_, '_> {
    /// Each defence that holds out for all of `left`, with each answer to it.
    fn steps(&mut self, board: &Board, left: u16) -> Limited<Vec<[Move; 2]>> {
        let mut steps = Vec::new();
        for defence in self.search.defences(board) {
            let next = board.play(defence);
            if !self.search.defence_fails(&next, left - 1)? {
                let answers = self.search.winning_moves(&next, left)?;
                steps.extend(answers.into_iter().map(|answer| [defence, answer]));
            }
        }
        Ok(steps)
    }

    fn count(&mut self, board: &Board, left: u16) -> Limited<u64> {
        if left == 0 {
            // Self and reflex play end with any of the defender's moves.
            return Ok(self.search.defences(board).len().max(1) as u64);
        }
        if let Some(&count) = self.counts.get(&(*board, left)) {
            return Ok(count);
        }
        let mut total = 0_u64;
        for [defence, answer] in self.steps(board, left)? {
            total = total.saturating_add(self.count(&board.play(defence).play(answer), left - 1)?);
        }
        store(&mut self.counts, (*board, left), total)
    }

    fn list(&mut self, board: &Board, left: u16, line: &mut Vec<Move>) -> Limited<()> {
        let end = self.passed.saturating_add(self.count(board, left)?);
        if left == 0 {
            let mates = self.search.defences(board);
            while let Some(place) = self.wanted.pop_if(|place| *place < end) {
                let mate = mates.get((place - self.passed) as usize);
                self.lines.push(line.iter().chain(mate).copied().collect());
            }
        } else if self.wanted.last().is_some_and(|&place| place < end) {
            for step @ [defence, answer] in self.steps(board, left)? {
                line.extend(step);
                self.list(&board.play(defence).play(answer), left - 1, line)?;
                line.truncate(line.len() - 2);
            }
        }
        self.passed = end;
        Ok(())
    }
}
