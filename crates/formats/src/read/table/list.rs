//! A table of coordinates: two numbers for each live cell.

use petri_engine::Point;

use super::captions::{Axes, Captions, MOST_CAPTIONS, is_caption};
use super::comments::is_comment;
use super::side_notes::before_comment;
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

pub enum Shape {
    List(ListKind),
    /// It has only pairs of 0 and 1, so it could be a list.
    GridOfPairs,
    Grid,
}

/// Pairs of 0 and 1 are a grid if they lie among other rows, or if one comes twice and they are not a block's four.
pub fn shape(lines: Lines) -> Shape {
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
        } else if line.text != "#" && !is_count(line.text) {
            rows_above += 1;
        }
    }

    // The first pair may be a size.
    let is_binary = |cell: &Point| matches!((cell.x, cell.y), (0 | 1, 0 | 1));
    let Some((first, others)) = pairs.split_first() else { return Shape::Grid };
    if !others.iter().all(is_binary) {
        let is_list = ends_in_pair || pairs.len() > rows_below;
        return if is_list { Shape::List(ListKind::Certain) } else { Shape::Grid };
    }
    if rows_above + rows_below > 0 {
        return Shape::Grid;
    }
    let repeats = pairs.iter().enumerate().filter(|&(index, cell)| pairs[..index].contains(cell)).count();
    if !is_binary(first) {
        return if repeats == 0 { Shape::List(ListKind::Certain) } else { Shape::Grid };
    }
    let is_block = pairs.len() - repeats == 4 && repeats < 4;
    if repeats == 0 || is_block { Shape::List(ListKind::Binary) } else { Shape::GridOfPairs }
}

/// Digits behind a 0 are a row.
fn is_count(line: &str) -> bool {
    is_digits(line) && (line == "0" || !line.starts_with('0'))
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
    let mut words = before_comment(line).split(is_separator).filter(|word| !word.is_empty());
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
    let first_pair = if kind == ListKind::Binary { FirstPair::Cell } else { FirstPair::of(lines.clone()) };
    let mut captions = Captions::default();
    let mut axes = None;
    let mut has_cells = false;
    let mut caption_below_cells = None;
    for line in lines {
        let text = trim(line.text);
        let at_line = |cause: Cause| cause.at(line.number);
        if text.starts_with(['#', '!']) {
            life1::read_heading(Line { text, ..line }, file)?;
        } else if first_pair == (FirstPair::Size { line: line.number }) {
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
    if first_pair == FirstPair::CellOrSize {
        file.remark(Remark::FirstPairIsCell);
    }
    file.format = Some(Format::Life106);
    captions.finish(file);
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum FirstPair {
    Cell,
    /// It is taken as a cell, though all the others lie on a board of that size.
    CellOrSize,
    Size {
        line: usize,
    },
}

impl FirstPair {
    /// With fewer cells, the first is too likely to lie apart from the rest, or they to be in order, by chance.
    const FEWEST_APART: usize = 3;
    const FEWEST_IN_ORDER: usize = 4;

    /// The first pair is the size of a board if all the cells lie on that board, and it is not one of them: it touches
    /// none, or they are in order without it. A list under a Life program's heading has no size.
    fn of(lines: Lines) -> Self {
        let mut lines = lines.filled();
        let Some(first) = lines.find(|line| pair(line.text).is_some() || life1::opens_list(line.text)) else {
            return Self::Cell;
        };
        let Some(Ok(size)) = pair(first.text) else { return Self::Cell };
        let mut count = 0;
        let mut touches = false;
        let mut is_by_rows = true;
        let mut is_by_columns = true;
        let mut previous = Point::ZERO;
        for cell in lines.filter_map(|line| pair(line.text)?.ok()) {
            if !(0..=size.x).contains(&cell.x) || !(0..=size.y).contains(&cell.y) {
                return Self::Cell;
            }
            count += 1;
            touches |= size.x - cell.x <= 1 && size.y - cell.y <= 1;
            is_by_rows &= (previous.y, previous.x) <= (cell.y, cell.x);
            is_by_columns &= (previous.x, previous.y) <= (cell.x, cell.y);
            previous = cell;
        }
        let is_apart = !touches && count >= Self::FEWEST_APART;
        let is_out_of_order = (is_by_rows || is_by_columns) && count >= Self::FEWEST_IN_ORDER;
        if is_apart || is_out_of_order {
            Self::Size { line: first.number }
        } else if count > 0 && size.x > 0 && size.y > 0 {
            Self::CellOrSize
        } else {
            Self::Cell
        }
    }
}
