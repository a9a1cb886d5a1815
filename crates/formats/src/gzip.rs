//! Any format may be gzipped.

use std::borrow::Cow;
use std::io::{Read, Write};

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};

use crate::Cause;

/// The most that is read, before or after decompression.
pub const MAX_FILE_BYTES: u64 = 500_000_000;

const GZIP_SIGNATURE: [u8; 2] = [0x1F, 0x8B];

/// Decompresses bytes that are gzipped, and passes others through.
pub fn gunzip(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Cause> {
    let mut plain = Cow::Borrowed(bytes);
    if bytes.starts_with(&GZIP_SIGNATURE) {
        let mut decoder = MultiGzDecoder::new(bytes).take(MAX_FILE_BYTES + 1);
        let mut unpacked = Vec::new();
        decoder.read_to_end(&mut unpacked).map_err(|_| Cause::DamagedGzip)?;
        plain = Cow::Owned(unpacked);
    }
    if plain.len() as u64 > MAX_FILE_BYTES {
        return Err(Cause::FileTooLarge);
    }
    Ok(plain)
}

/// Compresses bytes.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(bytes).expect("writing to memory cannot fail");
    encoder.finish().expect("writing to memory cannot fail")
}
