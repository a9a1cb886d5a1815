//! Tells the formats apart. Extensions lie and so do first lines, so the data has the last word.

use super::lines::{self, after, trim};
use super::{Cause, ReadError, life1, picture, rle};
use crate::apgcode::is_apgcode;

pub enum Layout {
    /// The preamble is text above the header that came along with a copied pattern.
    Rle {
        preamble_lines: usize,
    },
    Macrocell,
    Life1,
    Picture,
    MCell,
    Apgcode,
}

pub fn layout(text: &str) -> Result<Layout, ReadError> {
    let lines = lines::numbered(text).map(|(number, line)| (number, trim(line))).filter(|(_, line)| !line.is_empty());
    let (_, first) = lines.clone().next().ok_or(Cause::Empty)?;
    if first.starts_with("[M2]") {
        return Ok(Layout::Macrocell);
    } else if after(first, "#MCell").is_some() {
        return Ok(Layout::MCell);
    } else if is_apgcode(text.trim()) {
        return Ok(Layout::Apgcode);
    } else if first.starts_with("@RULE") {
        return Err(Cause::Unsupported("a rule table".into()).at(1));
    }
    let says_life1 = after(first, "#Life").is_some();
    let mut data = lines.clone().filter(|(_, line)| !line.starts_with(['#', '!']));
    let has_block =
        || lines.clone().any(|(_, line)| line.starts_with("#P") && life1::block_position(&line[2..]).is_some());
    let rle = Layout::Rle { preamble_lines: 0 };
    match data.clone().next() {
        Some((_, line)) if rle::is_header(line) => Ok(rle),
        Some((_, line)) if life1::is_coordinates(line) => Ok(Layout::Life1),
        _ if first.starts_with('!') => Ok(Layout::Picture),
        Some((_, line)) if rle::is_body(line) => Ok(rle),
        _ if says_life1 || has_block() => Ok(Layout::Life1),
        _ if picture::is_bare(lines.clone().map(|(_, line)| line)) => Ok(Layout::Picture),
        _ => match data.find(|(_, line)| rle::is_header(line)) {
            Some((header, _)) => Ok(Layout::Rle { preamble_lines: header - 1 }),
            None => Err(Cause::UnknownFormat
                .at(lines.clone().find(|(_, line)| !line.starts_with('#')).map_or(1, |line| line.0))),
        },
    }
}
