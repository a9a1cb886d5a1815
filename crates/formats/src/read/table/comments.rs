//! Tells comments from rows, although `#` starts both.

use super::captions::is_caption;
use super::marks;
use crate::read::lines::{Lines, trim};

/// Whether a trimmed line is a comment in any table.
pub fn is_comment(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('#') else { return line.starts_with('!') };
    let is_author_tag = rest == "O" || rest.starts_with("O ");
    let starts_with_word = trim(rest).starts_with(|c: char| c.is_alphanumeric() && !marks::is_known(c));
    is_author_tag || starts_with_word || is_caption(trim(rest))
}

/// The comments of one grid.
#[derive(Clone, Copy, Default)]
pub struct Comments {
    /// Lines of `#` alone decorate the other comments, if the cells are drawn with other marks.
    has_banners: bool,
}

impl Comments {
    pub fn of(lines: Lines) -> Self {
        let lines = lines.filled().map(|line| line.text);
        let mut heading = lines.clone().take_while(|line| line.starts_with('#'));
        let mut others = lines.filter(|line| !is_comment(line) && !is_all_hashes(line));
        let has_banners = heading.any(is_comment)
            && others.clone().all(|line| !line.contains('#'))
            && others.any(|line| line.contains(marks::may_be_live));
        Self { has_banners }
    }

    pub fn include(self, line: &str) -> bool {
        let line = trim(line);
        is_comment(line) || (self.has_banners && is_all_hashes(line))
    }
}

fn is_all_hashes(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| byte == b'#')
}
