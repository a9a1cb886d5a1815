//! Where the rows of a grid are, among its titles and comments.

use std::ops::RangeInclusive;

use super::captions::{MOST_CAPTIONS, is_caption, is_text};
use super::comments::{Comments, ruling};
use super::marks;
use super::separator::Separator;
use crate::read::lines::{Line, Lines, trim};

#[derive(Default)]
pub struct Outline {
    /// The numbers of the lines from the first row to the last.
    rows: Option<RangeInclusive<usize>>,
    pub row_count: usize,
    pub caption_count: usize,
    /// The first caption that has rows above and below it.
    pub interruption: Option<usize>,
    /// The line on which a second pattern starts. The other fields are of the first.
    pub next_pattern: Option<usize>,
    pub comments: Comments,
}

impl Outline {
    pub fn of(lines: Lines) -> Self {
        let comments = Comments::of(lines.clone());
        let mut outline = Self { comments, ..Self::default() };
        let mut heading = Heading { comments, title: None, overline: None };
        let mut caption_below_rows = None;
        let mut next_heading = None;
        let mut has_cells = false;
        let mut previous_line = 0;
        let mut rest = lines.filled();
        while let Some(line) = rest.next() {
            let follows_gap = line.number > previous_line + 1;
            previous_line = line.number;
            let is_comment = comments.include(line.text);
            let is_caption = if is_comment {
                false
            } else if outline.rows.is_none() && outline.caption_count <= MOST_CAPTIONS {
                heading.includes(line.text, rest.clone().map(|line| line.text))
            } else if follows_gap {
                is_caption(line.text)
            } else {
                is_text(line.text)
            };

            if is_comment || is_caption {
                heading.title = Some(line.text);
                if has_cells && (follows_gap || gives_name(line.text)) {
                    next_heading.get_or_insert(line.number);
                }
            } else if next_heading.is_some() && line.text.contains(marks::may_be_live) {
                outline.next_pattern = next_heading;
                break;
            } else {
                outline.add_row(line.number);
                outline.interruption = caption_below_rows;
                has_cells = has_cells || line.text.contains(marks::may_be_live);
                next_heading = None;
            }
            if is_caption {
                outline.caption_count += 1;
                if outline.rows.is_some() {
                    caption_below_rows.get_or_insert(line.number);
                }
            }
        }
        outline
    }

    fn add_row(&mut self, line: usize) {
        let first = self.rows.as_ref().map_or(line, |rows| *rows.start());
        self.rows = Some(first..=line);
        self.row_count += 1;
    }

    pub fn is_among_rows(&self, line: Line) -> bool {
        self.rows.as_ref().is_some_and(|rows| rows.contains(&line.number))
    }

    pub fn is_caption(&self, line: Line) -> bool {
        !self.is_among_rows(line) && !trim(line.text).is_empty()
    }
}

fn gives_name(line: &str) -> bool {
    line.starts_with("#N ") || line.trim_start_matches(['!', '#', ' ']).starts_with("Name:")
}

/// The lines above the rows. One that could be a row is held against the rows below it.
struct Heading<'a> {
    comments: Comments,
    /// The last caption or comment.
    title: Option<&'a str>,
    overline: Option<&'a str>,
}

impl<'a> Heading<'a> {
    fn includes(&mut self, line: &'a str, below: impl Iterator<Item = &'a str> + Clone) -> bool {
        if is_caption(line) {
            return true;
        }
        let comments = self.comments;
        let is_words = move |line: &&str| comments.include(line) || is_text(line);
        let rows = below.clone().filter(move |line| !is_words(line));
        let Some(stroke) = ruling(line) else {
            return states_number(line, rows.clone()) || is_short_title(line, rows);
        };
        if self.overline.take() == Some(line) {
            return true;
        }
        let is_above_title = below.clone().next().is_some_and(|next| is_words(&next));
        if is_above_title && rows.clone().next() == Some(line) && have_live_marks(rows.clone().skip(1)) {
            self.overline = Some(line);
            return true;
        }
        self.title.is_some_and(|title| underlines(line, stroke, title, rows))
    }
}

fn have_live_marks<'a>(mut rows: impl Iterator<Item = &'a str>) -> bool {
    rows.any(|row| row.contains(|c| marks::may_be_live(c) && c != '0'))
}

fn width(line: &str) -> usize {
    line.chars().count()
}

/// Whether a line of one stroke belongs to the title above it, since it does not fit the rows below.
fn underlines<'a>(line: &str, stroke: char, title: &str, rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    // Plaintext has no titles but its comments, and a size is not underlined.
    let is_title = !title.starts_with('!') && title.contains(|c: char| c.is_alphabetic() && c != 'x');
    if !is_title || !have_live_marks(rows.clone()) {
        return false;
    }
    if !rows.clone().any(|row| row.contains(stroke)) {
        return true;
    }
    let widths = rows.clone().map(width);
    if widths.clone().any(|other| other == width(line)) {
        return false;
    }
    let widest = widths.clone().max().unwrap_or(0);
    let are_padded = widths.min() == Some(widest) && rows.clone().any(|row| row.ends_with(marks::is_faint));
    let matches_title = width(line) > widest && width(line).abs_diff(width(title)) <= 1;
    are_padded || matches_title || (line == "#" && title.starts_with('#'))
}

/// Whether a word such as `Box` or `R` is a title, though it has only one character that is no mark.
/// It is not if the rows use that character, or if it is like them but for that slip.
fn is_short_title<'a>(line: &str, rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let Some(strange) = line.chars().find(|&c| !marks::is_known(c)) else { return false };
    let has_other_strange = line.chars().any(|c| c != strange && !marks::is_known(c));
    if has_other_strange || !line.starts_with(char::is_alphabetic) || line.contains(marks::is_faint) {
        return false;
    }
    let sample = rows.clone().take(MOST_CAPTIONS);
    let is_used = |c: char| sample.clone().any(|row| row.contains(c));
    let is_slip = sample.clone().any(|row| width(row) == width(line))
        && line.contains(marks::is_mark)
        && line.chars().take(MOST_CAPTIONS).all(|c| c == strange || is_used(c));
    !is_slip && !rows.clone().any(|row| row.contains(strange)) && have_live_marks(rows)
}

/// Whether a lone number such as `10`, which could be a row, is a side or a count of the grid below it: that grid is
/// drawn without digits, or has that width or height.
fn states_number<'a>(line: &str, rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    /// The height may be followed by the width, and by a count.
    const MOST_LINES_BETWEEN: usize = 2;
    let Ok(number) = line.parse::<usize>() else { return false };
    if line.starts_with('0') {
        return false;
    }
    let drawn = rows.clone().enumerate().skip_while(|(index, row)| *index < MOST_LINES_BETWEEN && is_number(row));
    let drawn = drawn.map(|(_, row)| row);
    if !drawn.clone().any(|row| row.contains(['0', '1'])) && have_live_marks(drawn) {
        return true;
    }
    let Some(last_row) = rows.clone().last().filter(|_| number >= 10) else { return false };
    if line.contains('0') && !last_row.contains(['0', '1']) {
        return true;
    }
    let width = Separator::of_line(last_row).count_marks(last_row);
    let is_height = rows.count().checked_sub(number).is_some_and(|between| between <= MOST_LINES_BETWEEN);
    last_row.len() != line.len() && (width == Some(number) || is_height)
}

fn is_number(line: &str) -> bool {
    line.parse::<usize>().is_ok()
}
