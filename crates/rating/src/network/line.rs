//! The line network: it looks at each position blind, guesses the move, is shown the solution,
//! looks again, and then joins the puzzle's positions.

use keymove_core::{Budget, Stopped};

use super::{
    Loader, THEME_SLOTS, add_to,
    block::{Block, BoardBlock, Workspace},
    per_puzzle,
    policy::{Guess, Policy},
};
use crate::{
    EncodedPosition, ModelError, Prediction, THEMES,
    encoder::{LEVEL_MATERIAL, scalar},
    kernel::{Aligned, AttackMap, Finish, Linear, Scratch, WIDTH_STEP, dot, rms_scale, zeros},
    prediction::{PositionOutput, RATING_SPREAD},
};

/// The width of a position's summary, which the last blocks work on.
const SUMMARY: usize = 256;
/// Moves further than this from either end of the line share an embedding.
const PLACES: usize = 8;
/// The 16 scalars and both guesses' summaries.
const FACTS: usize = 24;
/// On each square: the six ends of the line's moves, and both guesses' mass.
const MARKS: usize = 10;
/// Positions that pass through a block together, while its weights are in the cache.
const GROUP: usize = 8;

/// The head's outputs.
mod slot {
    pub const RATING: usize = 0;
    pub const WEIGHT: usize = 1;
    pub const LOG_SD: usize = 2;
    pub const THEMES: usize = 3;
}

pub(crate) struct LineNetwork {
    width: usize,
    embed: Linear,
    square_embeddings: Vec<f32>,
    blind: Vec<BoardBlock>,
    glance: Policy,
    policy: Policy,
    marks: Linear,
    context: Linear,
    informed: Vec<BoardBlock>,
    norm_gains: Vec<f32>,
    readout: Linear,
    facts: Linear,
    moves_before: Vec<f32>,
    moves_after: Vec<f32>,
    line: Vec<Block>,
    head: Linear,
}

/// What the board layers leave for the line layers, one row for each position.
#[derive(Default)]
struct Readings {
    pooled: Vec<f32>,
    facts: Vec<f32>,
    surprises: Vec<f32>,
}

impl LineNetwork {
    pub fn load(
        loader: &Loader,
        width: usize,
        blind: usize,
        informed: usize,
    ) -> Result<Self, ModelError> {
        /// The marks' weights are stored at a quarter of their size.
        const MARK_GAIN: f32 = 4.0;
        let board_blocks = |name: &str, count: usize| -> Result<Vec<_>, _> {
            (0..count).map(|at| BoardBlock::load(loader, &format!("{name}.{at}"), width)).collect()
        };
        let mut marks = loader.matrix("marks", &[width, MARKS])?;
        marks.weights.iter_mut().for_each(|weight| *weight *= MARK_GAIN);
        // The layers past the board take little time, and round straight into the rating.
        let fine = &Loader { precision: loader.precision.fine(), ..*loader };
        let head = loader.biased("head", &[slot::THEMES + THEME_SLOTS, SUMMARY])?;
        Ok(Self {
            width,
            embed: loader.pack(loader.biased("embed", &[width, 32])?),
            square_embeddings: loader.weights.tensor("square", &[64, width])?,
            blind: board_blocks("blind", blind)?,
            glance: Policy::load(loader, "glance", width)?,
            policy: Policy::load(loader, "policy", width)?,
            marks: loader.pack(marks),
            context: loader.pack(loader.biased("context", &[width, FACTS])?),
            informed: board_blocks("informed", informed)?,
            norm_gains: loader.weights.tensor("norm.weight", &[width])?,
            readout: fine.pack(loader.biased("readout", &[SUMMARY, 3 * width])?),
            facts: fine.pack(loader.biased("facts", &[SUMMARY, FACTS])?),
            moves_before: loader.weights.tensor("index", &[PLACES, SUMMARY])?,
            moves_after: loader.weights.tensor("left", &[PLACES, SUMMARY])?,
            line: vec![
                Block::load(fine, "line.0", SUMMARY)?,
                Block::load(fine, "line.1", SUMMARY)?,
            ],
            head: fine.pack(loader.after_norm("final", head)?),
        })
    }

    pub fn predict(
        &self,
        puzzles: &[&[EncodedPosition]],
        budget: &Budget,
    ) -> Result<Vec<Prediction>, Stopped> {
        let positions: Vec<&EncodedPosition> = puzzles.iter().copied().flatten().collect();
        let lengths: Vec<usize> = puzzles.iter().map(|puzzle| puzzle.len()).collect();
        let work = &mut Workspace::new((64 * self.width).max(positions.len() * SUMMARY));
        let mut boards = zeros(GROUP.min(positions.len()) * 64 * self.width);
        let mut readings = Readings::default();
        for group in positions.chunks(GROUP) {
            budget.check_interrupt()?;
            self.read_boards(group, &mut boards, &mut readings, work);
        }

        let mut summaries = self.summarize(&positions, &readings, &mut work.scratch);
        for block in &self.line {
            block.apply_to_lines(&mut summaries, &lengths, work, budget)?;
        }
        let outputs = self.head.map(&summaries, Finish::Store, &mut work.scratch);
        Ok(per_puzzle(&outputs, self.head.outputs(), &lengths)
            .zip(per_puzzle(&readings.surprises, 1, &lengths))
            .zip(per_puzzle(&summaries, SUMMARY, &lengths))
            .map(|((outputs, surprises), summaries)| join(outputs, surprises, summaries))
            .collect())
    }

    /// The log probabilities of the legal moves at a glance, and after all the blind layers.
    pub fn guess(&self, position: &EncodedPosition) -> [Vec<f32>; 2] {
        let (work, mut squares) = (&mut Workspace::new(64 * self.width), zeros(64 * self.width));
        let map = AttackMap::new(position.attacks);
        self.embed(position, &mut squares, &mut work.scratch);
        self.blind[0].apply(&mut squares, &map, work);
        let glance = self.glance.log_chances(&squares, position, &mut work.scratch);
        self.blind[1..].iter().for_each(|block| block.apply(&mut squares, &map, work));
        [glance, self.policy.log_chances(&squares, position, &mut work.scratch)]
    }

    fn read_boards(
        &self,
        positions: &[&EncodedPosition],
        boards: &mut [f32],
        readings: &mut Readings,
        work: &mut Workspace,
    ) {
        let mut boards: Vec<_> = (boards.chunks_exact_mut(64 * self.width).zip(positions))
            .map(|(squares, &position)| (squares, position, AttackMap::new(position.attacks)))
            .collect();
        let mut glances = Vec::with_capacity(boards.len());
        for (squares, position, map) in &mut boards {
            self.embed(position, squares, &mut work.scratch);
            self.blind[0].apply(squares, map, work);
            glances.push(self.glance.guess(squares, position, &mut work.scratch));
        }
        for block in &self.blind[1..] {
            boards.iter_mut().for_each(|(squares, _, map)| block.apply(squares, map, work));
        }
        for ((squares, position, _), glance) in boards.iter_mut().zip(glances) {
            let guesses = [glance, self.policy.guess(squares, position, &mut work.scratch)];
            let facts = facts(position, &guesses);
            self.show_solution(position, &guesses, &facts, squares, &mut work.scratch);
            readings.facts.extend(facts);
            readings.surprises.push(guesses[1].surprise);
        }
        for block in &self.informed {
            boards.iter_mut().for_each(|(squares, _, map)| block.apply(squares, map, work));
        }
        for (squares, position, _) in &boards {
            readings.pooled.extend(self.pool(position, squares));
        }
    }

    fn embed(&self, position: &EncodedPosition, squares: &mut [f32], scratch: &mut Scratch) {
        let mut features = [[0.0; 32]; 64];
        for (features, mut bits) in features.iter_mut().zip(position.squares) {
            while bits != 0 {
                features[bits.trailing_zeros() as usize] = 1.0;
                bits &= bits - 1;
            }
        }
        squares.copy_from_slice(&self.square_embeddings);
        self.embed.apply(features.as_flattened(), squares, Finish::Add, scratch);
    }

    fn show_solution(
        &self,
        position: &EncodedPosition,
        guesses: &[Guess; 2],
        facts: &[f32],
        squares: &mut [f32],
        scratch: &mut Scratch,
    ) {
        let mut marks = [[0.0; WIDTH_STEP]; 64];
        for (end, &square) in position.line.iter().enumerate() {
            if let Some(marks) = marks.get_mut(usize::from(square)) {
                marks[end] = 1.0;
            }
        }
        for (square, marks) in marks.iter_mut().enumerate() {
            let mass = [guesses[0].mass[square], guesses[1].mass[square]];
            marks[position.line.len()..MARKS].copy_from_slice(mass.as_flattened());
        }
        self.marks.apply(marks.as_flattened(), squares, Finish::Add, scratch);
        let context = self.context.map(facts, Finish::Store, scratch);
        squares.chunks_exact_mut(self.width).for_each(|square| add_to(square, &context));
    }

    /// The normalised board's mean, then the move's from-square, then its to-square.
    fn pool(&self, position: &EncodedPosition, squares: &[f32]) -> Vec<f32> {
        let mut pooled = vec![0.0; 3 * self.width];
        for (square, values) in (0..).zip(squares.chunks_exact(self.width)) {
            let scale = rms_scale(dot(values, values), self.width);
            let mut add = |part: usize, share: f32| {
                let sums = pooled[part * self.width..].iter_mut();
                sums.zip(values).for_each(|(sum, value)| *sum += share * value);
            };
            add(0, scale / 64.0);
            if let Some(end) = position.line[..2].iter().position(|&end| end == square) {
                add(1 + end, scale);
            }
        }
        pooled.iter_mut().zip(self.norm_gains.iter().cycle()).for_each(|(sum, gain)| *sum *= gain);
        pooled
    }

    fn summarize(
        &self,
        positions: &[&EncodedPosition],
        readings: &Readings,
        scratch: &mut Scratch,
    ) -> Aligned {
        let mut summaries = self.readout.map(&readings.pooled, Finish::Store, scratch);
        self.facts.apply(&readings.facts, &mut summaries, Finish::Add, scratch);
        for (summary, position) in summaries.chunks_exact_mut(SUMMARY).zip(positions) {
            let (before, after) = position.place_in_line();
            add_to(summary, &self.moves_before[before.min(PLACES - 1) * SUMMARY..]);
            add_to(summary, &self.moves_after[after.min(PLACES - 1) * SUMMARY..]);
        }
        summaries
    }
}

fn facts(position: &EncodedPosition, guesses: &[Guess; 2]) -> [f32; WIDTH_STEP] {
    /// What training divided each scalar by.
    const SCALES: [u8; 16] = [4, 4, 32, 4, 4, 2, 1, 5, 1, 1, 16, 5, 1, 1, 10, 10];
    let mut facts = [0.0; WIDTH_STEP];
    for (at, (&scalar, scale)) in position.scalars.iter().zip(SCALES).enumerate() {
        let centre = if at >= scalar::BALANCE { LEVEL_MATERIAL } else { 0 };
        facts[at] = (f32::from(scalar) - f32::from(centre)) / f32::from(scale);
    }
    facts[SCALES.len()..FACTS]
        .copy_from_slice(guesses.each_ref().map(Guess::summary).as_flattened());
    facts
}

fn join(outputs: &[f32], surprises: &[f32], summaries: &[f32]) -> Prediction {
    let rows = outputs.chunks_exact(outputs.len() / surprises.len());
    let mean =
        |slot: usize| rows.clone().map(|row| row[slot]).sum::<f32>() / surprises.len() as f32;
    let position = |((row, &surprise), summary): ((&[f32], &f32), &[f32])| {
        let scale = rms_scale(dot(summary, summary), SUMMARY);
        PositionOutput {
            standard_rating: row[slot::RATING],
            weight_logit: row[slot::WEIGHT],
            surprise,
            features: summary.iter().map(|value| scale * value).collect(),
        }
    };
    let positions: Vec<_> =
        rows.clone().zip(surprises).zip(summaries.chunks_exact(SUMMARY)).map(position).collect();
    let sd = RATING_SPREAD * (mean(slot::LOG_SD) - 1.0).exp();
    let themes = (0..THEMES.len()).map(|theme| mean(slot::THEMES + theme)).collect();
    Prediction::join(&positions, Some(sd), themes)
}
