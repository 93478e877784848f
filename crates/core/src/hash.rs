//! Hashes that are stored, and so never change between releases or machines.

use std::{fmt, io, str::FromStr};

use sha2::{Digest, Sha256};

/// The first 128 bits of the SHA-256 of some content, written as 32 hexadecimal digits.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ContentHash(u128);

/// Why some text is not a hash, a key or a fingerprint that this release writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("it is not a hash that this Keymove writes")]
pub struct HashError;

impl ContentHash {
    /// The hash of `bytes`.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::finish(Sha256::new_with_prefix(bytes))
    }

    /// The hash of several parts. Each is preceded by its length, so that none can run into the next.
    pub fn of_parts(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update((part.as_ref().len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Self::finish(hasher)
    }

    /// The hash of all that `reader` gives.
    pub fn of_reader(mut reader: impl io::Read) -> io::Result<Self> {
        let mut hasher = Sha256::new();
        io::copy(&mut reader, &mut hasher)?;
        Ok(Self::finish(hasher))
    }

    /// The hash of a sequence, from the hash of its beginning and that of one more item.
    #[must_use]
    pub fn followed_by(self, next: Self) -> Self {
        Self::of_parts([self.0.to_be_bytes(), next.0.to_be_bytes()])
    }

    /// Its first 64 bits: enough to notice a change, though not to name one puzzle among all.
    pub fn short(self) -> u64 {
        (self.0 >> 64) as u64
    }

    /// Its bytes, in the order of its digits.
    pub fn to_bytes(self) -> [u8; 16] {
        self.0.to_be_bytes()
    }

    fn finish(hasher: Sha256) -> Self {
        let digest = hasher.finalize();
        Self(u128::from_be_bytes(std::array::from_fn(|at| digest[at])))
    }
}

impl fmt::Display for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for ContentHash {
    type Err = HashError;

    fn from_str(text: &str) -> Result<Self, HashError> {
        let value = u128::from_str_radix(text, 16).ok().filter(|_| text.len() == 32);
        value.map(Self).ok_or(HashError)
    }
}

crate::serde_as_text!(ContentHash);

#[test]
fn it_is_the_start_of_sha_256() {
    // The "abc" example of FIPS 180.
    let hash = ContentHash::of("abc");
    assert_eq!(hash.to_string(), "ba7816bf8f01cfea414140de5dae2223");
    assert_eq!(ContentHash::of_reader(&b"abc"[..]).unwrap(), hash);
    assert_eq!(hash.to_string().parse(), Ok(hash));
    assert_ne!(ContentHash::of_parts(["ab", "c"]), ContentHash::of_parts(["a", "bc"]));
}
