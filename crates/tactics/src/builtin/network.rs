//! The learnt evaluation: a small network whose first layer is updated move by move.
//! `examples/evaluation` trains it.

use std::sync::LazyLock;

use keymove_core::shakmaty::{Board, ByColor, Chess, Color, Move, Position, Role, Square};
use safetensors::SafeTensors;

use super::features::{CENTIPAWNS, FEATURES, OUTPUT_UNIT, PHASES, ROW_UNIT, View, WIDTH, phase};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

pub(super) struct Network {
    rows: Box<[Row; FEATURES]>,
    bias: Row,
    outputs: Box<[Row; 2 * PHASES]>,
    output_bias: [i16; PHASES],
}

/// Each side's sum of the rows of the men on the board. Sums wrap, so that any board has one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Accumulator(ByColor<Row>);

pub(super) static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let bytes = include_bytes!("../../../../models/evaluation-256.safetensors");
    Network::read(bytes).expect("the embedded network is whole")
});

/// Runs `job`, compiled for AVX2 where the processor has it. Integers give the same sums either way.
#[inline(always)]
fn vectorised<T>(job: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(job: impl FnOnce() -> T) -> T {
            job()
        }
        #[allow(unsafe_code)]
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(job) };
    }
    job()
}

fn view(board: &Board, side: Color) -> View {
    View::new(side, board.king_of(side).unwrap_or(Square::A1))
}

impl Network {
    fn read(bytes: &[u8]) -> Option<Self> {
        let tensors = SafeTensors::deserialize(bytes).ok()?;
        let values = |name| -> Option<Vec<i16>> {
            let pairs = tensors.tensor(name).ok()?.data().as_chunks().0;
            Some(pairs.iter().copied().map(i16::from_le_bytes).collect())
        };
        let rows =
            |name| Some(Vec::from_iter(values(name)?.as_chunks().0.iter().copied().map(Row)));
        Some(Self {
            rows: rows("rows")?.try_into().ok()?,
            bias: *rows("bias")?.first()?,
            outputs: rows("outputs")?.try_into().ok()?,
            output_bias: values("output_bias")?.try_into().ok()?,
        })
    }

    /// The accumulator of a board, from nothing.
    pub fn accumulator(&self, board: &Board) -> Accumulator {
        Accumulator(ByColor::new_with(|side| self.sum(board, view(board, side))))
    }

    #[inline(always)]
    fn sum(&self, board: &Board, view: View) -> Row {
        let mut sum = self.bias;
        for (square, man) in board {
            let row = &self.rows[view.feature(square, man)].0;
            sum.0.iter_mut().zip(row).for_each(|(sum, weight)| *sum = sum.wrapping_add(*weight));
        }
        sum
    }

    /// Makes `after` the accumulator of `position`, to which `m` has led from that of `before`.
    pub fn update(&self, after: &mut Accumulator, before: &Accumulator, position: &Chess, m: Move) {
        let (board, mover) = (position.board(), !position.turn());
        vectorised(
            #[inline(always)]
            || {
                for side in Color::ALL {
                    let (view, before, after) =
                        (view(board, side), &before.0[side].0, &mut after.0[side]);
                    let row = |square, role: Role, color| {
                        &self.rows[view.feature(square, role.of(color))].0
                    };
                    match m {
                        Move::Normal { role, from, capture, to, promotion }
                            if role != Role::King
                                || side != mover
                                || View::new(side, from) == view =>
                        {
                            let (left, came) =
                                (row(from, role, mover), row(to, promotion.unwrap_or(role), mover));
                            let taken = capture.map_or(&[0; WIDTH], |role| row(to, role, !mover));
                            for (at, sum) in after.0.iter_mut().enumerate() {
                                *sum = before[at]
                                    .wrapping_add(came[at])
                                    .wrapping_sub(left[at])
                                    .wrapping_sub(taken[at]);
                            }
                        }
                        // A king that changes wings turns its view. Castling and en passant are rare.
                        _ => *after = self.sum(board, view),
                    }
                }
            },
        );
    }

    /// Centipawns for the side to move.
    pub fn evaluate(&self, accumulator: &Accumulator, position: &Chess) -> i32 {
        vectorised(
            #[inline(always)]
            || self.evaluate_plainly(accumulator, position),
        )
    }

    #[inline(always)]
    pub fn evaluate_plainly(&self, accumulator: &Accumulator, position: &Chess) -> i32 {
        let layer = phase(position.board().occupied().count());
        let mut total = 0_i32;
        for (half, side) in [position.turn(), !position.turn()].into_iter().enumerate() {
            for (sum, weight) in accumulator.0[side].0.iter().zip(&self.outputs[2 * layer + half].0)
            {
                let active = (*sum).clamp(0, ROW_UNIT);
                // A 16-bit product first, so that one instruction multiplies and adds.
                total =
                    total.wrapping_add(i32::from(active.wrapping_mul(*weight)) * i32::from(active));
            }
        }
        let output = total / i32::from(ROW_UNIT) + i32::from(self.output_bias[layer]);
        (i64::from(output) * i64::from(CENTIPAWNS) / i64::from(ROW_UNIT * OUTPUT_UNIT)) as i32
    }
}
