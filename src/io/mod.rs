//! What every saved file shares: the container and its checksum.

mod checksum;
pub(crate) mod container;

pub(crate) use checksum::crc32;
