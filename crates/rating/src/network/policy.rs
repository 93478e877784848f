//! The line network's guess at the move.

use super::Loader;
use crate::{
    EncodedPosition, ModelError,
    kernel::{Finish, HEAD, Linear, Scratch, dot, log_softmax},
};

/// Scores a move by the product of a vector on its from-square with one on its to-square.
pub(super) struct Policy(Linear);

/// A distribution over the legal moves, as the later layers read it.
pub(super) struct Guess {
    /// Minus the log of the solution's probability.
    pub surprise: f32,
    entropy: f32,
    likeliest_wrong: f32,
    /// For each square, the probability that the move starts there, and that it ends there.
    pub mass: [[f32; 2]; 64],
}

impl Guess {
    pub fn summary(&self) -> [f32; 4] {
        [self.surprise / 2.0, (-self.surprise).exp(), self.entropy, self.likeliest_wrong]
    }
}

impl Policy {
    pub fn load(loader: &Loader, name: &str, width: usize) -> Result<Self, ModelError> {
        let projection = loader.biased(&format!("{name}.proj"), &[2 * HEAD, width])?;
        Ok(Self(loader.pack(loader.after_norm(&format!("{name}.norm"), projection)?)))
    }

    /// For each of the position's `legal` moves, the log of its probability.
    pub fn log_chances(
        &self,
        squares: &[f32],
        position: &EncodedPosition,
        scratch: &mut Scratch,
    ) -> Vec<f32> {
        let projected = self.0.map(squares, Finish::Store, scratch);
        let vectors = projected.as_chunks::<HEAD>().0;
        let score = |[from, to]: [usize; 2]| {
            dot(&vectors[2 * from], &vectors[2 * to + 1]) / (HEAD as f32).sqrt()
        };
        let mut log_chances: Vec<f32> = moves(position).map(score).collect();
        log_softmax(&mut log_chances);
        log_chances
    }

    pub fn guess(
        &self,
        squares: &[f32],
        position: &EncodedPosition,
        scratch: &mut Scratch,
    ) -> Guess {
        let log_chances = self.log_chances(squares, position, scratch);

        let solution = [position.line[0], position.line[1]].map(usize::from);
        let mut guess =
            Guess { surprise: 0.0, entropy: 0.0, likeliest_wrong: 0.0, mass: [[0.0; 2]; 64] };
        for ([from, to], log_chance) in moves(position).zip(log_chances) {
            let chance = log_chance.exp();
            guess.entropy -= chance * log_chance;
            guess.mass[from][0] += chance;
            guess.mass[to][1] += chance;
            if [from, to] == solution {
                guess.surprise = -log_chance;
            } else {
                guess.likeliest_wrong = guess.likeliest_wrong.max(chance);
            }
        }
        guess
    }
}

fn moves(position: &EncodedPosition) -> impl Iterator<Item = [usize; 2]> {
    position.legal.iter().map(|&code| [code / 64, code % 64].map(usize::from))
}
