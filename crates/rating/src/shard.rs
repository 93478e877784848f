//! The tensors that the trainer reads. `docs/training.md` lists them.

use std::collections::HashMap;

use keymove_core::Puzzle;
use safetensors::{Dtype, tensor::TensorView};

use crate::{EncodedPosition, THEMES, encode, encoder::ENCODER_VERSION};

const FORMAT_VERSION: u32 = 1;

/// What is known of a puzzle, for a network to learn.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Labels {
    /// Its rating.
    pub rating: Option<f64>,
    /// That rating's deviation.
    pub deviation: Option<f64>,
    /// One bit for each of [`THEMES`].
    pub themes: Option<u64>,
}

impl Labels {
    /// `themes` are names with spaces or commas between them. Those that no network has are left out.
    pub fn new(rating: Option<f64>, deviation: Option<f64>, themes: Option<&str>) -> Self {
        let bits = |names: &str| {
            let places =
                names.split([' ', ',']).filter_map(|name| THEMES.binary_search(&name).ok());
            places.fold(0, |bits, place| bits | 1 << place)
        };
        Self { rating, deviation, themes: themes.map(bits) }
    }
}

/// Some puzzles, encoded as inference encodes them.
#[derive(Debug, Clone, Default)]
pub struct Shard {
    positions: Vec<EncodedPosition>,
    puzzles: Vec<(usize, Labels)>,
    /// What a head reads of each puzzle. Such a shard has no positions.
    head_inputs: Vec<f32>,
}

impl Shard {
    /// A shard of one puzzle, which is empty if that has no line.
    pub fn of(puzzle: &Puzzle, labels: Labels) -> Self {
        let positions = encode(puzzle);
        let puzzles = Vec::from_iter((!positions.is_empty()).then_some((positions.len(), labels)));
        Self { positions, puzzles, head_inputs: Vec::new() }
    }

    pub(crate) fn for_head(head_inputs: Vec<f32>, labels: Labels) -> Self {
        Self { positions: Vec::new(), puzzles: vec![(0, labels)], head_inputs }
    }

    /// Adds the puzzles of `other`.
    pub fn append(&mut self, mut other: Self) {
        self.positions.append(&mut other.positions);
        self.puzzles.append(&mut other.puzzles);
        self.head_inputs.append(&mut other.head_inputs);
    }

    /// How many puzzles it holds.
    pub fn puzzles(&self) -> usize {
        self.puzzles.len()
    }

    /// The contents of its safetensors file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (rows, count) = (self.positions.len(), self.puzzles.len());
        let (positions, labels) = (self.positions.iter(), self.puzzles.iter().map(|(_, l)| l));
        let number = |value: Option<f64>| (value.unwrap_or(f64::NAN) as f32).to_le_bytes();
        let moves = positions.clone().map(|position| position.legal.len()).sum();
        // PyTorch has few unsigned types, so bit sets are stored as signed numbers.
        #[rustfmt::skip]
        let mut tensors: Vec<(&str, Dtype, Vec<usize>, Vec<u8>)> = vec![
            ("squares", Dtype::I32, vec![rows, 64], positions.clone().flat_map(|p| p.squares).flat_map(u32::to_le_bytes).collect()),
            ("attacks", Dtype::I64, vec![rows, 64], positions.clone().flat_map(|p| p.attacks).flat_map(u64::to_le_bytes).collect()),
            ("legal", Dtype::I16, vec![moves], positions.clone().flat_map(|p| &p.legal).flat_map(|m| m.to_le_bytes()).collect()),
            ("legal_counts", Dtype::I16, vec![rows], positions.clone().flat_map(|p| (p.legal.len() as u16).to_le_bytes()).collect()),
            ("line", Dtype::U8, vec![rows, 6], positions.clone().flat_map(|p| p.line).collect()),
            ("scalars", Dtype::U8, vec![rows, 16], positions.flat_map(|p| p.scalars).collect()),
            ("lengths", Dtype::I32, vec![count], self.puzzles.iter().flat_map(|&(length, _)| (length as u32).to_le_bytes()).collect()),
            ("rating", Dtype::F32, vec![count], labels.clone().flat_map(|l| number(l.rating)).collect()),
            ("deviation", Dtype::F32, vec![count], labels.clone().flat_map(|l| number(l.deviation)).collect()),
            ("themes", Dtype::I64, vec![count], labels.flat_map(|l| l.themes.unwrap_or(u64::MAX).to_le_bytes()).collect()),
        ];
        if !self.head_inputs.is_empty() {
            let bytes = self.head_inputs.iter().flat_map(|value| value.to_le_bytes()).collect();
            let shape = vec![count, self.head_inputs.len() / count];
            tensors.push(("head_inputs", Dtype::F32, shape, bytes));
        }
        let views = tensors.iter().map(|(name, kind, shape, bytes)| {
            (*name, TensorView::new(*kind, shape.clone(), bytes).expect("the bytes fill the shape"))
        });
        let metadata = [
            ("format", FORMAT_VERSION.to_string()),
            ("encoder", ENCODER_VERSION.to_string()),
            ("themes", THEMES.join(" ")),
        ];
        let metadata = HashMap::from(metadata.map(|(key, value)| (key.to_owned(), value)));
        safetensors::serialize(views, Some(metadata)).expect("the tensors are well formed")
    }
}

#[test]
fn the_themes_are_sorted_as_the_search_needs() {
    assert!(THEMES.is_sorted());
    assert_eq!(Labels::new(None, None, Some("advantage operaMate advancedPawn")).themes, Some(3));
}
