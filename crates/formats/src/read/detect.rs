//! Tells the formats apart. Extensions lie and so do first lines, so the data has the last word.

use super::lines::{self, after};
use super::numbers::Coordinates;
use super::{Cause, Feature, ReadError, life1, picture, rle_header, runs};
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
    let lines = lines::numbered(text).filled();
    let first = lines.clone().next().ok_or(Cause::Empty)?.text;
    if first.starts_with("[M2]") {
        return Ok(Layout::Macrocell);
    }
    if after(first, "#MCell").is_some() {
        return Ok(Layout::MCell);
    }
    if is_apgcode(text.trim()) {
        return Ok(Layout::Apgcode);
    }
    if first.starts_with("@RULE") {
        return Err(Cause::Unsupported(Feature::RuleTable).at(1));
    }

    let mut data = lines.clone().filter(|line| !line.text.starts_with(['#', '!']));
    let first_data = data.clone().next().map_or("", |line| line.text);
    if rle_header::is_header(first_data) {
        return Ok(Layout::Rle { preamble_lines: 0 });
    }
    if Coordinates::of(first_data).is_some() {
        return Ok(Layout::Life1);
    }
    if first.starts_with('!') {
        return Ok(Layout::Picture);
    }
    if runs::is_rle_body(first_data) {
        return Ok(Layout::Rle { preamble_lines: 0 });
    }
    if after(first, "#Life").is_some() || lines.clone().any(|line| life1::block_start(line.text).is_some()) {
        return Ok(Layout::Life1);
    }
    if picture::is_bare(lines.clone().map(|line| line.text)) {
        return Ok(Layout::Picture);
    }
    if let Some(header) = data.find(|line| rle_header::is_header(line.text)) {
        return Ok(Layout::Rle { preamble_lines: header.number - 1 });
    }

    let first_unknown = lines.clone().find(|line| !line.text.starts_with('#'));
    Err(Cause::UnknownFormat.at(first_unknown.map_or(1, |line| line.number)))
}
