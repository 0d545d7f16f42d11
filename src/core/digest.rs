//! 64-bit hashes that are the same on every platform. They detect accidents, and are not cryptographic.

/// A bijective mix of a word: the last step of Steele, Lea and Flood's SplitMix64.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// A hash of a saved file.
pub(crate) fn digest_of_bytes(bytes: &[u8]) -> u64 {
    digest_of(bytes.chunks(8).map(|bytes| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))))
}

/// 2^64 over the golden ratio. Its multiples are spread evenly.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The hash of words in order.
#[inline]
pub(crate) fn digest_of(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(GOLDEN, |hash, word| mix(hash ^ word).wrapping_add(GOLDEN))
}

/// The hash of hashes in any order. Repeats count.
#[inline]
pub(crate) fn digest_of_set(hashes: impl IntoIterator<Item = u64>) -> u64 {
    hashes.into_iter().fold(0, u64::wrapping_add)
}

/// The hash of words in order, which is zero if they all are. The words are mixed independently, so the CPU can
/// overlap them.
#[inline]
pub(crate) fn digest_of_sparse(words: impl IntoIterator<Item = u64>) -> u64 {
    let mut key = 0u64;
    digest_of_set(words.into_iter().map(|word| {
        key = key.wrapping_add(GOLDEN);
        mix(word ^ key) & u64::from(word != 0).wrapping_neg()
    }))
}
