//! CRC-32 as zlib, gzip and PNG compute it, eight bytes at a time.

const POLYNOMIAL: u32 = 0xedb8_8320;

/// Table `n` gives the effect of a byte that `n` more follow.
static TABLES: [[u32; 256]; 8] = {
    let (mut tables, mut byte) = ([[0; 256]; 8], 0);
    while byte < 256 {
        let (mut crc, mut bits) = (byte as u32, 0);
        while bits < 64 {
            crc = (crc >> 1) ^ ((crc & 1) * POLYNOMIAL);
            tables[bits / 8][byte] = crc;
            bits += 1;
        }
        byte += 1;
    }
    tables
};

pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    let (words, rest) = bytes.as_chunks();
    let crc = words.iter().fold(u32::MAX, |crc, &word| {
        let word = (u64::from_le_bytes(word) ^ u64::from(crc)).to_be_bytes();
        TABLES.iter().zip(word).fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
    });
    !rest.iter().fold(crc, |crc, &byte| (crc >> 8) ^ TABLES[0][usize::from(crc as u8 ^ byte)])
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_standard_check_value() {
        assert_eq!(super::crc32(b"123456789"), 0xcbf4_3926);
    }
}
