//! The classic way to enter a colony: typing it.

use petri_engine::{Pattern, Point};

use super::lines::{self, is_blank};

const TAB_STOP: i128 = 8;

/// Reads a colony as someone types it: any character but a space is a cell. Dots are empty if there is another mark.
///
/// ```
/// # use petri_engine::Pattern;
/// assert_eq!(petri_formats::read_typed(" a\n..b\nxyz"), Pattern::from_picture(".o. ..o ooo"));
/// assert_eq!(petri_formats::read_typed("..."), Pattern::from_picture("ooo"));
/// ```
pub fn read_typed(text: &str) -> Pattern {
    let text = text.replace('…', "...");
    let dots_are_cells = text.chars().all(|c| c == '.' || is_blank(c));
    let mut cells = Vec::new();
    for (y, line) in lines::numbered(&text).enumerate() {
        let mut at = Point::new(0, y as i128);
        for c in line.text.chars() {
            let is_cell = if c == '.' { dots_are_cells } else { !is_blank(c) };
            if is_cell {
                cells.push(at);
            }
            at.x += if c == '\t' { TAB_STOP - at.x % TAB_STOP } else { 1 };
        }
    }
    cells.into_iter().collect()
}
