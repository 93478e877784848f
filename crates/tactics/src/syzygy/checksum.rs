//! The checksum with which the generator ends each table. Probing never looks at it, and a table
//! with a changed byte gives wrong results in silence.
//!
//! Each 16 MiB is hashed by CityHashCrc256, and those hashes together by CityHash128, both of
//! CityHash 1.0.3. No Rust library has the first.

use std::num::Wrapping;

type Word = Wrapping<u64>;

const PRIME: Word = Wrapping(0xc3a5_c85c_97cb_3127);
const CHUNK_BYTES: usize = 1 << 24;
/// The hash takes five words at a step, and six steps in a round.
const STEP_BYTES: usize = 40;
const ROUND_BYTES: usize = 6 * STEP_BYTES;

/// Whether the last 16 bytes are the hash of the others. It holds for files of up to 448 MiB.
pub(super) fn is_intact(file: &[u8]) -> bool {
    let Some((table, stored)) = file.split_last_chunk::<16>() else { return false };
    let hashes = table.chunks(CHUNK_BYTES).flat_map(hash_of_chunk);
    let hashes: Vec<u8> = hashes.flat_map(|word| word.0.to_le_bytes()).collect();
    cityhash_rs::cityhash_103_128(&hashes).rotate_left(64) == u128::from_le_bytes(*stored)
}

fn hash_of_chunk(bytes: &[u8]) -> [Word; 4] {
    if bytes.len() >= ROUND_BYTES {
        return hash_of_rounds(bytes, 0);
    }
    let mut padded = bytes.to_vec();
    padded.resize(ROUND_BYTES, 0);
    hash_of_rounds(&padded, !(bytes.len() as u32))
}

fn hash_of_rounds(bytes: &[u8], seed: u32) -> [Word; 4] {
    let word = |at: usize| Wrapping(u64::from_le_bytes(std::array::from_fn(|i| bytes[at + i])));
    let length = Wrapping(bytes.len() as u64);
    let start = [mixed(word(96) + PRIME, length), word(120) * PRIME + length];
    let first = [word(56) + PRIME, word(96) + PRIME, start[0], start[1]];
    let mut lanes = [first[0], first[1], first[2], first[3], word(184) + Wrapping(seed.into())];
    let mut spare = start[0] + start[1];
    let mut sums = [seed, 0, 0, 0, 0];
    // The last step overlaps the one before, if the bytes do not come out even.
    for step in 0..bytes.len().div_ceil(STEP_BYTES) {
        let at = (step * STEP_BYTES).min(bytes.len() - STEP_BYTES);
        let is_light = step % 2 == 0 && step < bytes.len() / ROUND_BYTES * 6;
        let sources = [lanes[1], lanes[2], lanes[3], lanes[4], spare];
        spare = lanes[0];
        for (lane, turn) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            let turned = Wrapping(sources[lane].0.rotate_right(turn ^ u32::from(is_light)));
            lanes[lane] = if is_light { turned } else { turned * PRIME } + word(at + 8 * lane);
            sums[lane] = !crc32c::crc32c_append(!sums[lane], &lanes[lane].0.to_le_bytes());
        }
    }
    finished(lanes, sums.map(|sum| Wrapping(sum.into())), spare, start)
}

fn finished(lanes: [Word; 5], sums: [Word; 5], spare: Word, start: [Word; 2]) -> [Word; 4] {
    let (middle, last) = (sums[2] + (sums[1] << 32), sums[4] + (sums[3] << 32));
    let first = mixed(lanes[0], last);
    let second = lanes[1] + middle;
    let third = mixed(lanes[2], sums[0]) + sums[3];
    let outer = mixed(first, mixed(lanes[3], lanes[4] + start[0])) + last + lanes[4];
    let inner = mixed(last + lanes[4], sums[3] + mixed(middle, spare)) + third;
    let stirred = |word: Word| folded(word * PRIME) * PRIME;
    let mut steps = [outer + mixed(second, third) + first + inner + middle; 4];
    steps[1] = stirred(first + inner) + second;
    steps[2] = stirred(steps[1]) + third;
    steps[3] = stirred(steps[2] + outer);
    steps[1] += start[1];
    std::array::from_fn(|at| steps[..=at].iter().sum())
}

fn folded(word: Word) -> Word {
    word ^ (word >> 47)
}

fn mixed(low: Word, high: Word) -> Word {
    const FACTOR: Word = Wrapping(0x9ddf_ea08_eb38_2d69);
    folded((high ^ folded((low ^ high) * FACTOR)) * FACTOR) * FACTOR
}
