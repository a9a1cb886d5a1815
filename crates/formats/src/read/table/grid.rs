//! A table with a mark for each cell.

use petri_engine::Point;

use super::captions::{Captions, MOST_CAPTIONS};
use super::marks::{MarkSet, Survey};
use super::outline::Outline;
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

fn is_empty_row(line: &str) -> bool {
    line.chars().all(is_blank)
}

/// How the rows of one grid are written.
struct Notation {
    separator: Separator,
    live: MarkSet,
    /// In a table that writes out its dead cells, an empty line is no row.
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
            check_commas(rows.clone(), &survey)?;
            file.remark(Remark::CommasAreDead);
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

/// Commas that do not split every row are dead cells, unless they split half of the rows or stand among digits.
fn check_commas<'a>(mut rows: impl Iterator<Item = Line<'a>> + Clone, survey: &Survey) -> Result<(), ReadError> {
    let fields = |row: &Line| Separator::Delimiter(',').count_marks(row.text);
    let split_rows = rows.clone().filter(|row| fields(row).is_some_and(|count| count > 1)).count();
    let odd_row = if 2 * split_rows >= rows.clone().count() {
        rows.find(|row| fields(row).is_none())
    } else if survey.has_digits() {
        rows.find(|row| row.text.contains(','))
    } else {
        return Ok(());
    };
    Err(ReadError { line: odd_row.map(|row| row.number), cause: Cause::Malformed(Mistake::Field) })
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
    if outline.next_pattern.is_some() {
        file.remark(Remark::MorePatterns);
    }
    let lines = lines.take_while(|line| Some(line.number) != outline.next_pattern);
    let is_row =
        |line: &Line| !is_empty_row(line.text) && !outline.comments.include(line.text) && !outline.is_caption(*line);
    let notation = Notation::of(lines.clone().filter(is_row), file)?;
    if notation.is_plaintext {
        file.format = Some(Format::Plaintext);
    }

    let mut captions = Captions::default();
    let mut y = 0;
    let mut is_spaced_out = false;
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
            } else if outline.is_among_rows(line) {
                // Rows that are spaced out are so from the first. A later gap ends the pattern.
                is_spaced_out |= y == 1;
                if !is_spaced_out {
                    file.remark(Remark::MorePatterns);
                    break;
                }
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
