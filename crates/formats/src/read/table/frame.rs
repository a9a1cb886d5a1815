//! Boards drawn in a frame, and Markdown's tables.
//!
//! ```text
//! +---+      | a | b |
//! | **|      |---|---|
//! |** |      | 0 | 1 |
//! +---+      | 1 | 1 |
//! ```

use super::captions::MOST_CAPTIONS;
use super::comments::is_comment;
use super::marks;
use super::rewritten::Rewritten;
use crate::read::lines::{self, is_blank, trim};

const SIDES: [char; 4] = ['|', '│', '┃', '║'];

/// `None` unless every row has a side at each end.
pub fn strip(text: &str) -> Option<Rewritten> {
    let lines = lines::numbered(text);
    let data = lines.clone().filled().filter(|line| !is_comment(line.text));
    let top_row = data.clone().take(MOST_CAPTIONS).find(|line| inside_sides(line.text).is_some())?;
    let is_bare_row = |line: &str| inside_sides(line).is_none() && !is_border(line) && marks::are_all_known(line);
    if data.clone().any(|line| is_bare_row(line.text)) {
        return None;
    }

    let rows = data.filter_map(|line| inside_sides(line.text));
    let markdown_rule = has_markdown_rule(rows).then_some(top_row.number + 1);
    let has_empty_header = markdown_rule.is_some() && top_row.text.chars().all(|c| c == '|' || is_blank(c));
    let mut bare = Rewritten::default();
    for line in lines {
        let is_empty_header = has_empty_header && line.number == top_row.number;
        if is_empty_header || markdown_rule == Some(line.number) {
            continue;
        }
        if let Some(row) = inside_sides(trim(line.text)) {
            bare.push(&row.replace(SIDES, "|"), line.number);
        } else if !is_border(trim(line.text)) {
            bare.push(line.text, line.number);
        }
    }
    Some(bare)
}

fn inside_sides(line: &str) -> Option<&str> {
    line.strip_prefix(SIDES)?.strip_suffix(SIDES)
}

fn is_border(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '_' | '─'..='╿');
    line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || c == '+' || is_blank(c))
}

/// Whether the second row is the rule under a header. Single dashes are dead cells if other rows have them too.
fn has_markdown_rule<'a>(mut rows: impl Iterator<Item = &'a str>) -> bool {
    let Some(header) = rows.next() else { return false };
    let Some(rule) = rows.next() else { return false };
    let is_rule = rule.split('|').all(|field| field.contains('-') && field.chars().all(|c| "-: ".contains(c)));
    let has_long_fields = rule.contains('|') && (rule.contains("--") || rule.contains(':'));
    is_rule && (has_long_fields || !rows.chain([header]).any(|row| row.contains('-')))
}
