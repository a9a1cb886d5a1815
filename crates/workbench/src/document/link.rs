//! Share links. All of one is in the fragment, which browsers never send to a server.

use std::io::{Read, Write};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use petri_engine::Pattern;

use super::{Document, DocumentError};

/// Marks a fragment that holds a whole document, rather than a library name or an apgcode.
const DOCUMENT: &str = "p=";

/// Browsers and chat programs cut longer links.
const MAX_FRAGMENT_BYTES: usize = 100_000;
const MAX_DOCUMENT_BYTES: usize = 10_000_000;

#[derive(Debug, thiserror::Error)]
#[error("This pattern is too large for a link. Save it as a file instead.")]
pub struct TooLargeForLink;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("it is longer than the limit of 100,000 characters")]
    TooLong,
    #[error("it is damaged, or was cut off when it was copied")]
    Damaged,
    #[error("it unpacks to more than the limit of 10 MB")]
    TooLarge,
    #[error(transparent)]
    Document(#[from] DocumentError),
}

/// What a link leads to.
pub enum Target {
    Document(Box<Document>),
    /// A library name, an apgcode or a soup.
    Name(String),
}

/// The fragment, without its `#`.
pub fn fragment(document: &Document) -> Result<String, TooLargeForLink> {
    // Refused before it is written out, which would take a while.
    if document.file.snapshot.pattern.bytes_beyond(&Pattern::default()) > MAX_DOCUMENT_BYTES {
        return Err(TooLargeForLink);
    }
    let json = document.to_json();
    if json.len() > MAX_DOCUMENT_BYTES {
        return Err(TooLargeForLink);
    }
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(json.as_bytes()).expect("writing to memory cannot fail");
    let packed = encoder.finish().expect("writing to memory cannot fail");
    let fragment = format!("{DOCUMENT}{}", BASE64_URL_SAFE_NO_PAD.encode(packed));
    if fragment.len() > MAX_FRAGMENT_BYTES {
        return Err(TooLargeForLink);
    }
    Ok(fragment)
}

pub fn follow(link: &str) -> Result<Target, LinkError> {
    let fragment = link.rsplit_once('#').map_or(link, |(_, fragment)| fragment).trim();
    if fragment.len() > MAX_FRAGMENT_BYTES {
        return Err(LinkError::TooLong);
    }
    let fragment = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
    let Some(packed) = fragment.strip_prefix(DOCUMENT) else {
        return Ok(Target::Name(fragment.into_owned()));
    };
    let packed = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| LinkError::Damaged)?;
    let mut unpacked = ZlibDecoder::new(packed.as_slice()).take(MAX_DOCUMENT_BYTES as u64 + 1);
    let mut json = String::new();
    unpacked.read_to_string(&mut json).map_err(|_| LinkError::Damaged)?;
    if json.len() > MAX_DOCUMENT_BYTES {
        return Err(LinkError::TooLarge);
    }
    Ok(Target::Document(Box::new(Document::from_json(&json)?)))
}
