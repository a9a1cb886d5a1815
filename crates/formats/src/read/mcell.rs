//! MCell's files, of which the Life family can be run.

use petri_engine::Point;

use super::draft::Draft;
use super::lines::{Line, trim};
use super::runs::{Dialect, Runs};
use super::{Cause, ReadError};

pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>, draft: &mut Draft) -> Result<(), ReadError> {
    let mut runs = Runs::new(Dialect::MCell);
    let (mut rule, mut rule_line, mut board, mut wraps) = (String::new(), 1, None, false);
    for (number, line) in lines {
        let (keyword, text) = trim(line).split_once(' ').unwrap_or((trim(line), ""));
        match keyword {
            "#GAME" if !trim(text).eq_ignore_ascii_case("Life") => {
                return Err(Cause::Unsupported(format!("MCell's “{}” family of rules", trim(text))).at(number));
            }
            "#RULE" | "#GOLLY" => (rule, rule_line) = (rule + trim(text), number),
            "#BOARD" => board = trim(text).split_once('x'),
            "#WRAP" => wraps = trim(text) == "1",
            "#D" => draft.notes.add_comment(text),
            "#L" => runs.read(text, draft).map(drop).map_err(|cause| cause.at(number))?,
            _ => {}
        }
    }
    if rule.is_empty() {
        rule += "B3/S23";
    }
    if let Some((width, height)) = board.filter(|_| !rule.contains(':')) {
        rule += &format!(":{}{width},{height}", if wraps { 'T' } else { 'P' });
    }
    draft.set_rule(&rule, rule_line)?;
    let centred = |board: u32, cells: i128| -(i128::from(board) / 2) + (i128::from(board) + 1 - cells).div_euclid(2);
    draft.offset =
        Point::new(centred(draft.world.grid.width(), runs.size.x), centred(draft.world.grid.height(), runs.size.y));
    Ok(())
}
