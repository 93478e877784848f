//! What mining and composing share.

use std::collections::BTreeMap;

use keymove_core::{notation, shakmaty::Chess};

/// How many candidates were rejected for each reason.
pub type Rejections = BTreeMap<String, u64>;

/// Ten letters and digits that depend on the position alone (its FNV-1a hash), so that the same
/// puzzle has the same id in any game and any run.
pub(crate) fn id_of(position: &Chess) -> String {
    const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let fold = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = notation::epd(position).bytes().fold(0xcbf2_9ce4_8422_2325, fold);
    (0..10).map(|place| char::from(DIGITS[(hash / 62_u64.pow(place) % 62) as usize])).collect()
}
