//! A damaged model is refused, or else runs, without a panic.
//!
//! Random bytes are never a model, so the input says how to damage a real one: each three bytes are
//! a place in its header and what to put there.

#![no_main]

use keymove_core::Puzzle;
use keymove_rating::{Kernel, Model};

const MODELS: [&[u8]; 3] = [
    include_bytes!("../../../models/head-1-256.safetensors"),
    include_bytes!("../../../models/line-96-3-1.safetensors"),
    include_bytes!("../../../models/paper-128-6.safetensors"),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Model::from_bytes(bytes, Kernel::fastest());
    let mut damaged = MODELS[bytes.len() % 3].to_vec();
    let header = 8 + usize::from(u16::from_le_bytes([damaged[0], damaged[1]]));
    for change in bytes.chunks_exact(3) {
        damaged[usize::from(u16::from_le_bytes([change[0], change[1]])) % header] = change[2];
    }
    if let Ok(model) = Model::from_bytes(&damaged, Kernel::fastest()) {
        model.predict(&[&Puzzle::from_text("6k1/5ppp/8/8/8/8/8/3RK3 w - -", "Rd8#").unwrap()]);
    }
});
