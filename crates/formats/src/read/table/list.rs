//! A table of coordinates: two numbers for each live cell.

use petri_engine::Point;

use super::captions::{Axes, Captions, MOST_CAPTIONS, is_caption};
use super::comments::is_comment;
use crate::Format;
use crate::read::builder::FileBuilder;
use crate::read::lines::{Line, Lines, is_blank, trim};
use crate::read::numbers::{Coordinates, is_digits};
use crate::read::{Cause, Mistake, ReadError, Remark, life1};

/// Enough lines to get past any captions, and to tell a list from a grid.
const SAMPLE_LINES: usize = 3 * MOST_CAPTIONS;
/// Whole numbers up to here are exact as `f64`.
const LARGEST_DECIMAL: f64 = 9e15;

#[derive(Clone, Copy, PartialEq)]
pub enum ListKind {
    Certain,
    /// It has only 0 and 1, so it could be a grid two cells wide.
    Binary,
}

/// Whether the lines are a list. Pairs of 0 and 1 are a grid if one comes twice, or if they lie among other rows.
pub fn kind(lines: Lines) -> Option<ListKind> {
    let mut pairs = Vec::new();
    let mut rows_above = 0;
    let mut rows_below = 0;
    let mut ends_in_pair = false;
    for line in lines.filled().filter(|line| !is_comment(line.text)).take(SAMPLE_LINES) {
        if let Some(pair) = pair(line.text) {
            pairs.push(pair.unwrap_or(Point::diagonal(i128::MAX)));
            ends_in_pair = true;
        } else if is_caption(line.text) || is_padding(line.text) {
            continue;
        } else if !pairs.is_empty() {
            rows_below += 1;
            ends_in_pair = false;
        } else if line.text != "#" && !is_digits(line.text) {
            rows_above += 1;
        }
    }

    // The first pair may be a size.
    let is_binary = |cell: &Point| matches!((cell.x, cell.y), (0 | 1, 0 | 1));
    let (first, others) = pairs.split_first()?;
    if !others.iter().all(is_binary) {
        return (ends_in_pair || pairs.len() > rows_below).then_some(ListKind::Certain);
    }
    let has_repeat = pairs.iter().enumerate().any(|(index, cell)| pairs[..index].contains(cell));
    if has_repeat || rows_above + rows_below > 0 {
        return None;
    }
    Some(if is_binary(first) { ListKind::Binary } else { ListKind::Certain })
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '"') || is_blank(c)
}

/// A spreadsheet's empty row.
fn is_padding(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// `None` if the line is not two whole numbers.
#[inline]
fn pair(line: &str) -> Option<Result<Point, Cause>> {
    if let Some(coordinates) = Coordinates::of(line) {
        return Some(coordinates.to_point());
    }
    let mut words = line.split(is_separator).filter(|word| !word.is_empty());
    let x = whole_decimal(words.next()?)?;
    let y = whole_decimal(words.next()?)?;
    words.next().is_none().then_some(Ok(Point::new(x, y)))
}

/// Reads `2`, `2.0` or `2.0e+00`.
fn whole_decimal(word: &str) -> Option<i128> {
    let number: f64 = word.parse().ok()?;
    (number.fract() == 0.0 && number.abs() <= LARGEST_DECIMAL).then_some(number as i128)
}

pub fn read(lines: Lines, kind: ListKind, file: &mut FileBuilder) -> Result<(), ReadError> {
    let size_line = size_line(lines.clone());
    let mut captions = Captions::default();
    let mut axes = None;
    let mut has_cells = false;
    let mut caption_below_cells = None;
    for line in lines {
        let text = trim(line.text);
        let at_line = |cause: Cause| cause.at(line.number);
        if text.starts_with(['#', '!']) {
            life1::read_heading(Line { text, ..line }, file)?;
        } else if size_line == Some(line.number) {
            captions.add(text, file);
        } else if let Some(cell) = pair(text) {
            if let Some(number) = caption_below_cells {
                return Err(Cause::Malformed(Mistake::Coordinates).at(number));
            }
            let Point { x, y } = cell.map_err(at_line)?;
            let cell = if axes == Some(Axes::RowFirst) { Point::new(y, x) } else { Point::new(x, y) };
            file.add_run(cell, 1).map_err(at_line)?;
            has_cells = true;
        } else if is_padding(text) {
            file.end_paragraph();
        } else if !has_cells && axes.is_none() && (is_caption(text) || is_digits(text)) {
            axes = Axes::named_by(text);
            captions.add(text, file);
        } else if is_caption(text) && !text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            caption_below_cells.get_or_insert(line.number);
            captions.add(text, file);
        } else {
            return Err(at_line(Cause::Malformed(Mistake::Coordinates)));
        }
    }
    if kind == ListKind::Binary && axes.is_none() {
        file.remark(Remark::PairsAreCoordinates);
    }
    file.format = Some(Format::Life106);
    captions.finish(file);
    Ok(())
}

/// The first pair is the size of a board if all the cells lie on that board, and it is not itself among them:
/// it lies beyond them on both axes, or touches none. A list under a `#` heading has no size.
fn size_line(lines: Lines) -> Option<usize> {
    /// With fewer cells, the first is too likely to lie beyond the rest.
    const FEWEST_CELLS: usize = 3;
    let mut lines = lines.filled();
    let first = lines.find(|line| pair(line.text).is_some() || life1::opens_list(line.text))?;
    let size = pair(first.text)?.ok()?;
    let mut count = 0;
    let mut is_beyond = true;
    let mut touches = false;
    for cell in lines.filter_map(|line| pair(line.text)?.ok()) {
        if !(0..=size.x).contains(&cell.x) || !(0..=size.y).contains(&cell.y) {
            return None;
        }
        count += 1;
        is_beyond &= cell.x < size.x && cell.y < size.y;
        touches |= size.x - cell.x <= 2 && size.y - cell.y <= 2;
        if touches && !is_beyond {
            return None;
        }
    }
    (count >= FEWEST_CELLS).then_some(first.number)
}
