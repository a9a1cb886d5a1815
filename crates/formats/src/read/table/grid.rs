//! A table with a mark for each cell.

use std::ops::RangeInclusive;

use petri_engine::Point;

use super::captions::{Captions, MOST_CAPTIONS, is_caption, is_text};
use super::comments::Comments;
use super::marks::{MarkSet, Survey};
use super::separator::Separator;
use crate::Format;
use crate::read::builder::FileBuilder;
use crate::read::lines::{Line, Lines, is_blank, trim};
use crate::read::{Cause, Mistake, ReadError, Remark, picture};

pub fn read(lines: Lines, file: &mut FileBuilder) -> Result<(), ReadError> {
    let outline = Outline::of(lines.clone());
    let says_plaintext = lines.clone().filled().next().is_some_and(|line| line.text.starts_with('!'));
    let first_data = lines.clone().filled().find(|line| !line.text.starts_with('#'));
    let unknown = Cause::UnknownFormat.at(first_data.map_or(1, |line| line.number));
    if !says_plaintext && (outline.row_count == 0 || outline.caption_count > MOST_CAPTIONS) {
        return Err(unknown);
    }

    let result = read_outlined(lines, &outline, file);
    let is_prose = outline.caption_count >= outline.row_count && (result.is_err() || file.is_empty());
    if is_prose && !says_plaintext { Err(unknown) } else { result }
}

/// Where the rows are, among the captions.
#[derive(Default)]
struct Outline {
    /// The numbers of the lines from the first row to the last.
    rows: Option<RangeInclusive<usize>>,
    row_count: usize,
    caption_count: usize,
    /// The first caption that has rows above and below it.
    interruption: Option<usize>,
    comments: Comments,
}

impl Outline {
    fn of(lines: Lines) -> Self {
        let comments = Comments::of(lines.clone());
        let mut outline = Self { comments, ..Self::default() };
        let mut caption_below_rows = None;
        let data = lines.filled().filter(|line| !comments.include(line.text));
        for (index, line) in data.clone().enumerate() {
            let is_above_rows = outline.rows.is_none() && index <= MOST_CAPTIONS;
            let is_caption = if is_above_rows {
                is_caption(line.text) || states_side(line.text, data.clone().skip(index + 1))
            } else {
                is_text(line.text)
            };
            if is_caption {
                outline.caption_count += 1;
                if outline.rows.is_some() {
                    caption_below_rows.get_or_insert(line.number);
                }
            } else {
                let first = outline.rows.map_or(line.number, |rows| *rows.start());
                outline.rows = Some(first..=line.number);
                outline.row_count += 1;
                outline.interruption = caption_below_rows;
            }
        }
        outline
    }

    fn is_caption(&self, line: Line) -> bool {
        let is_among_rows = self.rows.as_ref().is_some_and(|rows| rows.contains(&line.number));
        !is_among_rows && !is_empty_row(line.text)
    }
}

/// Whether a lone number such as `10`, which could be a row, is a side of the grid below it: it matches that grid's
/// width or height, or the grid is drawn without digits.
fn states_side<'a>(line: &str, below: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    /// The height may be followed by the width, and by a count.
    const MOST_LINES_BETWEEN: usize = 2;
    let Ok(side @ 10..) = line.parse::<usize>() else { return false };
    if line.starts_with('0') {
        return false;
    }
    let below = below.filter(|line| !is_text(line.text));
    let Some(last_row) = below.clone().last() else { return false };
    if line.contains('0') && !last_row.text.contains(['0', '1']) {
        return true;
    }
    let width = Separator::of_line(last_row.text).count_marks(last_row.text);
    let is_height = below.count().checked_sub(side).is_some_and(|between| between <= MOST_LINES_BETWEEN);
    last_row.text.len() != line.len() && (width == Some(side) || is_height)
}

fn is_empty_row(line: &str) -> bool {
    line.chars().all(is_blank)
}

/// How the rows of one grid are written.
struct Notation {
    separator: Separator,
    live: MarkSet,
    /// In a table that writes out its dead cells, an empty line is only spacing.
    skips_empty_lines: bool,
    is_plaintext: bool,
}

impl Notation {
    fn of<'a>(rows: impl Iterator<Item = Line<'a>> + Clone, file: &mut FileBuilder) -> Result<Self, ReadError> {
        let mut separator = Separator::find(rows.clone());
        let mut survey = Survey::of(rows.clone(), separator);
        let spaces_could_separate = separator == Separator::Spaces;
        if spaces_could_separate && !survey.marks_dead_cells() && !survey.has_digits() {
            separator = Separator::Nothing;
            survey = Survey::of(rows.clone(), separator);
        }

        if survey.has_comma() && (survey.has_faint_mark() || survey.has_digits()) {
            let odd_row = rows.clone().find(|row| Separator::Delimiter(',').count_marks(row.text).is_none());
            return Err(ReadError { line: odd_row.map(|row| row.number), cause: Cause::Malformed(Mistake::Field) });
        }
        let choice = survey.choose_live_marks()?;
        if let Some(remark) = choice.remark {
            file.remark(remark);
        }
        let is_picture = separator == Separator::Nothing;
        let has_zero_for_dead = survey.has_digits() && !survey.has_faint_mark() && !choice.live.contains('0');
        let spaces_are_surplus = survey.has_blank_between_marks() && (survey.has_faint_mark() || has_zero_for_dead);
        if is_picture && (spaces_could_separate || spaces_are_surplus) {
            file.remark(Remark::SpacesAreDead);
        }
        if !is_picture && !are_even(rows, separator) {
            file.remark(Remark::UnevenRows);
        }
        Ok(Self {
            separator,
            live: choice.live,
            skips_empty_lines: survey.marks_dead_cells() && (!is_picture || has_zero_for_dead),
            is_plaintext: is_picture && !survey.has_digits(),
        })
    }

    /// A line of tabs is a row of a table that tabs separate.
    fn is_empty_line(&self, line: &str) -> bool {
        is_empty_row(line) && !(self.separator == Separator::Delimiter('\t') && line.contains('\t'))
    }

    fn read_row(&self, row: &str, y: i128, file: &mut FileBuilder) -> Result<(), Cause> {
        const WORD: usize = u64::BITS as usize;
        let mut words = Vec::new();
        let mut word = 0;
        let mut x = 0;
        self.separator.split(row, |mark| {
            word |= u64::from(self.live.contains(mark)) << (x % WORD);
            x += 1;
            if x % WORD == 0 {
                words.push(std::mem::take(&mut word));
            }
        });
        for (index, cells) in words.into_iter().chain([word]).enumerate() {
            file.add_word(Point::new((index * WORD) as i128, y), cells)?;
        }
        Ok(())
    }
}

fn are_even<'a>(rows: impl Iterator<Item = Line<'a>>, separator: Separator) -> bool {
    let mut widths = rows.map(|row| separator.count_marks(row.text));
    let first = widths.next();
    widths.all(|width| Some(width) == first)
}

fn read_outlined(lines: Lines, outline: &Outline, file: &mut FileBuilder) -> Result<(), ReadError> {
    if let Some(line) = outline.interruption {
        return Err(Cause::Malformed(Mistake::TextAmongRows).at(line));
    }
    let is_row =
        |line: &Line| !is_empty_row(line.text) && !outline.comments.include(line.text) && !outline.is_caption(*line);
    let notation = Notation::of(lines.clone().filter(is_row), file)?;
    if notation.is_plaintext {
        file.format = Some(Format::Plaintext);
    }

    let mut captions = Captions::default();
    let mut y = 0;
    for line in lines {
        if outline.comments.include(line.text) {
            picture::read_comment(trim(line.text), file);
        } else if outline.is_caption(line) {
            captions.add(line.text, file);
            y = 0;
        } else if notation.is_empty_line(line.text) {
            file.end_paragraph();
            if !notation.skips_empty_lines {
                y += 1;
            } else if outline.rows.as_ref().is_some_and(|rows| rows.contains(&line.number)) {
                file.remark(Remark::EmptyLinesSkipped);
            }
        } else {
            notation.read_row(line.text, y, file).map_err(|cause| cause.at(line.number))?;
            y += 1;
        }
    }
    captions.finish(file);
    file.start_at_grid_corner();
    Ok(())
}
