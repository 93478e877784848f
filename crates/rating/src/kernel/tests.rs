//! Every kernel that this processor has, against the plain one.

use super::*;

/// A seeded xorshift stream of values in -1..1.
struct Noise(u64);

impl Noise {
    fn bits(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0
    }

    fn values(&mut self, len: usize, scale: f32) -> Vec<f32> {
        (0..len).map(|_| self.bits() as i32 as f32 / i32::MAX as f32 * scale).collect()
    }
}

fn assert_kernels_agree(tolerance: f32, run: impl Fn(Kernel) -> Vec<f32>) {
    let expected = run(Kernel::PLAIN);
    let largest = expected.iter().fold(0.0, |most, value| value.abs().max(most));
    assert!(largest > 0.0);
    for kernel in Kernel::available() {
        for (found, expected) in run(kernel).iter().zip(&expected) {
            let error = (found - expected).abs();
            assert!(error <= tolerance * largest, "{}: {found} for {expected}", kernel.name());
        }
    }
}

fn assert_same_bits_in_simd(run: impl Fn(Kernel) -> Vec<f32>) {
    let expected = run(Kernel::fastest());
    for kernel in Kernel::available().into_iter().skip(1) {
        assert!(run(kernel) == expected, "{}", kernel.name());
    }
}

#[test]
fn linear_layers_agree() {
    for (rows, inputs, outputs) in [(1, 32, 2), (3, 24, 67), (64, 96, 288), (13, 1152, 64)] {
        for finish in [Finish::Store, Finish::Add, Finish::Relu, Finish::SquaredRelu] {
            for normalizes in [false, true] {
                let run = |kernel, precision| {
                    let mut noise = Noise(7);
                    let weights = noise.values(inputs * outputs, 0.5);
                    let bias = noise.values(outputs, 1.0);
                    let matrix = Matrix { inputs, weights, bias, normalizes };
                    let layer = Linear::new(matrix, kernel, precision);
                    let input = noise.values(rows * layer.inputs(), 3.0);
                    let mut output = noise.values(rows * layer.outputs(), 1.0);
                    layer.apply(&input, &mut output, finish, &mut Scratch::new());
                    output
                };
                assert_kernels_agree(1e-3, |kernel| run(kernel, Precision::Words));
                assert_kernels_agree(3e-2, |kernel| run(kernel, Precision::Bytes));
                assert_kernels_agree(1e-3, |kernel| run(kernel, Precision::SteadyWords));
                assert_same_bits_in_simd(|kernel| run(kernel, Precision::Bytes));
                assert_same_bits_in_simd(|kernel| run(kernel, Precision::SteadyWords));
            }
        }
    }
}

#[test]
fn the_largest_possible_sums_do_not_overflow() {
    // Parallel vectors meet the Cauchy-Schwarz bound; a lone value meets the `i16` one.
    let inputs = 4096;
    let lone: Vec<f32> = (0..inputs).map(|at| if at == 5 { -64.0 } else { 0.0 }).collect();
    let rows = [vec![1.0; inputs], vec![-1.0; inputs], lone, vec![0.0; inputs]].concat();
    for precision in [Precision::Words, Precision::Bytes] {
        assert_kernels_agree(2e-3, |kernel| {
            let matrix =
                Matrix { inputs, weights: rows.clone(), bias: vec![0.0; 4], normalizes: false };
            let layer = Linear::new(matrix, kernel, precision);
            layer.map(&rows, Finish::Store, &mut Scratch::new()).to_vec()
        });
    }
}

#[test]
fn board_attention_agrees() {
    for (heads, spread) in [(1, 1.0), (3, 2.0), (2, 8.0)] {
        let run = |kernel| {
            let mut noise = Noise(11);
            let mut bias = || HeadBias {
                geometry: Aligned::from_slice(64, &noise.values(64 * 64, 2.0)),
                query_attacks_key: 1.5,
                key_attacks_query: -0.7,
            };
            let attention = BoardAttention { kernel, heads: (0..heads).map(|_| bias()).collect() };
            let map = AttackMap::new(std::array::from_fn(|_| noise.bits() & noise.bits()));
            let qkv = noise.values(64 * 3 * heads * HEAD, spread);
            let mut output = vec![0.0; 64 * heads * HEAD];
            attention.apply(&qkv, &map, &mut output, &mut Scratch::new());
            output
        };
        assert_kernels_agree(1e-4, run);
        assert_same_bits_in_simd(run);
    }
}
