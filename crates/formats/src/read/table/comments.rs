//! Tells comments from rows, although `#` starts both.

use super::captions::is_caption;
use super::marks;
use super::side_notes::before_comment;
use crate::read::lines::{Lines, trim};

/// Whether a trimmed line is a comment in any table.
pub fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return line.starts_with('!') };
    let is_author_tag = rest == "O" || rest.starts_with("O ");
    let starts_with_word = trim(rest).starts_with(|c: char| c.is_alphanumeric() && !marks::is_known(c));
    is_author_tag || starts_with_word || is_caption(trim(rest))
}

/// The stroke of a line that is ruled with one: `=====`, `#-----`, `# *****` or `#`.
pub fn ruling(line: &str) -> Option<char> {
    let strokes = line.strip_prefix('#').map_or(line, trim);
    let Some(stroke) = strokes.chars().next() else { return line.chars().next() };
    ("=-_*#~+".contains(stroke) && strokes.chars().all(|c| c == stroke)).then_some(stroke)
}

/// The comments of one grid.
#[derive(Clone, Copy, Default)]
pub struct Comments {
    /// Under a heading of comments, `#` starts nothing else if the cells are drawn with other marks.
    hash_is_no_cell: bool,
}

impl Comments {
    pub fn of(lines: Lines) -> Self {
        let lines = lines.filled().map(|line| line.text);
        let mut heading = lines.clone().take_while(|line| line.starts_with('#'));
        let mut rows = lines.filter(|line| !is_comment(line) && !may_be_comment(line)).map(before_comment);
        let hash_is_no_cell = heading.any(|line| is_comment(line) || line.starts_with("# "))
            && rows.clone().all(|row| !row.contains('#'))
            && rows.any(|row| !is_caption(row) && row.contains(|c| marks::may_be_live(c) && c != '0'));
        Self { hash_is_no_cell }
    }

    pub fn include(self, line: &str) -> bool {
        let line = trim(line);
        is_comment(line) || (self.hash_is_no_cell && may_be_comment(line))
    }
}

/// Whether a line starts with `#`, and has others only as a ruling or at its end.
fn may_be_comment(line: &str) -> bool {
    line.starts_with('#') && !line.trim_matches('#').contains('#')
}
