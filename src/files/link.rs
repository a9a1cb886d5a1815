//! Share links. All of one is in the fragment, which browsers never send to a server.

use std::io::{Read, Write};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use super::{Document, OpenError, Source};

/// Marks a fragment that holds a whole document, rather than a library name or an apgcode.
const DOCUMENT: &str = "p=";

/// Browsers and chat programs cut longer links.
const MAX_FRAGMENT_BYTES: usize = 100_000;
const MAX_DOCUMENT_BYTES: u64 = 10_000_000;

/// The fragment, without its `#`.
pub fn fragment(document: &Document) -> Result<String, String> {
    let (json, mut encoder) = (document.to_json(), ZlibEncoder::new(Vec::new(), Compression::best()));
    let too_large = || "This pattern is too large for a link. Save it as a file instead.".to_owned();
    if json.len() as u64 > MAX_DOCUMENT_BYTES {
        return Err(too_large());
    }
    let packed =
        encoder.write_all(json.as_bytes()).and_then(|()| encoder.finish()).expect("writing to memory cannot fail");
    Some(format!("{DOCUMENT}{}", BASE64_URL_SAFE_NO_PAD.encode(packed)))
        .filter(|text| text.len() <= MAX_FRAGMENT_BYTES)
        .ok_or_else(too_large)
}

pub(super) fn open(link: &str) -> Result<Document, OpenError> {
    let refused = |reason: &str| OpenError::Other(format!("The link cannot be opened: {reason}."));
    let fragment = link.rsplit_once('#').map_or(link, |(_, fragment)| fragment).trim();
    if fragment.len() > MAX_FRAGMENT_BYTES {
        return Err(refused("it is longer than the limit of 100,000 characters"));
    }
    let fragment = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
    let Some(packed) = fragment.strip_prefix(DOCUMENT) else {
        return Source::Reference(fragment.replace('#', " ")).open();
    };
    let damaged = || refused("it is damaged, or was cut off when it was copied");
    let (packed, mut json) = (BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?, String::new());
    ZlibDecoder::new(&packed[..]).take(MAX_DOCUMENT_BYTES + 1).read_to_string(&mut json).map_err(|_| damaged())?;
    if json.len() as u64 > MAX_DOCUMENT_BYTES {
        return Err(refused("it unpacks to more than the limit of 10 MB"));
    }
    Document::from_json(&json).map_err(|reason| refused(&reason))
}
