//! Notes written after a row, on its line: `.O.  glider`, or `OOO ! row 3`.

use super::captions::{MOST_CAPTIONS, is_text};
use super::comments::is_comment;
use super::marks;
use super::rewritten::Rewritten;
use crate::read::lines::{self, is_blank, trim};
use crate::read::numbers::is_digits;

/// Moves each note to a comment of its own. `None` if there are none.
pub fn set_apart(text: &str) -> Option<Rewritten> {
    memchr::memchr2(b' ', b'\t', text.as_bytes())?;
    let lines = lines::numbered(text);
    let is_plain_row = |line: &&str| marks::are_all_known(line) && !is_comment(line);
    let plain_rows: Vec<_> =
        lines.clone().filled().map(|line| line.text).filter(is_plain_row).take(MOST_CAPTIONS).collect();
    let sample = Sample::of(&plain_rows);

    let mut rewritten = None;
    let mut follows_row = false;
    for line in lines.clone() {
        let noted = NotedRow::of(line.text).filter(|noted| noted.is_like(&sample, follows_row));
        follows_row = noted.is_some() || (line.text.contains(marks::is_mark) && is_plain_row(&trim(line.text)));
        if let Some(NotedRow { row, note, .. }) = noted {
            let rewritten = rewritten.get_or_insert_with(|| {
                let mut above = Rewritten::default();
                for earlier in lines.clone().take(line.number - 1) {
                    above.push(earlier.text, earlier.number);
                }
                above
            });
            rewritten.push(row, line.number);
            rewritten.push(&format!("#C {}", note.trim_start_matches(['!', '#', '/', ' '])), line.number);
        } else if let Some(rewritten) = &mut rewritten {
            rewritten.push(line.text, line.number);
        }
    }
    rewritten
}

/// The line up to a note that is marked as a comment.
pub fn before_comment(line: &str) -> &str {
    match line.find(['!', '#', '/']) {
        Some(start) if is_marked(&line[start..]) => &line[..start],
        _ => line,
    }
}

fn is_marked(note: &str) -> bool {
    note.starts_with("//") || is_comment(note)
}

/// What the first rows without a note look like.
struct Sample {
    widths: Vec<usize>,
    marks: Vec<char>,
}

impl Sample {
    fn of(rows: &[&str]) -> Self {
        let mut marks = Vec::new();
        for mark in rows.iter().flat_map(|row| row.chars()) {
            if !marks.contains(&mark) {
                marks.push(mark);
            }
        }
        Self { widths: rows.iter().map(|row| row.chars().count()).collect(), marks }
    }
}

/// A line that starts with marks and goes on in words. It may yet be a title, such as `** Glider **`.
struct NotedRow<'a> {
    row: &'a str,
    gap: usize,
    note: &'a str,
}

impl<'a> NotedRow<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let strange = line.find(|c| !marks::is_known(c))?;
        let before_word = line[..strange].trim_end_matches(|c| !is_blank(c));
        let before_hash = before_word.trim_end_matches(is_blank).strip_suffix('#');
        // The last `#` of `. # # note` is a cell.
        let is_comment_sign = |row: &&str| row.ends_with("  ") || (row.ends_with(' ') && !trim(row).contains(' '));
        let start = before_hash.filter(is_comment_sign).unwrap_or(before_word).len();
        let row = line[..start].trim_end_matches(is_blank);
        let note = trim(&line[start..]);
        let is_note = is_marked(note) || is_text(note);
        (is_note && row.contains(marks::is_mark)).then_some(Self { row, gap: start - row.len(), note })
    }

    fn is_like(&self, sample: &Sample, follows_row: bool) -> bool {
        let row = trim(self.row);
        let width = row.chars().count();
        let has_same_width = width > 1 && sample.widths.contains(&width);
        let has_same_marks = row.chars().all(|c| sample.marks.contains(&c) || c == '.');
        if row.starts_with('#') {
            // `### Title` is a comment.
            return has_same_width && has_same_marks && (follows_row || row.contains('.'));
        }
        if is_marked(self.note) {
            return true;
        }
        let is_ornament = self.note.ends_with(row);
        let is_count = is_digits(row) && !row.starts_with('0') && self.gap == 1 && !follows_row;
        let is_picture = width > 1 && row.contains(marks::may_be_live) && !row.contains(['0', '1']);
        !is_ornament && !is_count && (has_same_width || (is_picture && has_same_marks))
    }
}
