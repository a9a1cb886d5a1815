//! MCell's files, of which the Life family can be run.

use petri_engine::Point;

use super::builder::FileBuilder;
use super::lines::{Lines, trim};
use super::runs::{Dialect, RunReader};
use super::{Cause, Feature, ReadError};

pub fn read(lines: Lines, file: &mut FileBuilder) -> Result<(), ReadError> {
    let mut runs = RunReader::new(Dialect::MCell);
    let mut rule = String::new();
    let mut rule_line = 1;
    let mut board = None;
    let mut wraps = false;
    for line in lines.filled() {
        let (keyword, text) = line.text.split_once(' ').unwrap_or((line.text, ""));
        let value = trim(text);
        match keyword {
            "#GAME" if !value.eq_ignore_ascii_case("Life") => {
                return Err(Cause::Unsupported(Feature::MCellFamily(value.into())).at(line.number));
            }
            "#RULE" | "#GOLLY" => {
                rule += value;
                rule_line = line.number;
            }
            "#BOARD" => board = value.split_once('x'),
            "#WRAP" => wraps = value == "1",
            "#D" | "#C" => file.notes.add_comment(text),
            "#N" | "#O" => file.notes.add_tagged(&line.text[1..]),
            "#L" => {
                runs.read_line(text, file).map_err(|cause| cause.at(line.number))?;
            }
            _ => {}
        }
    }

    if rule.is_empty() {
        rule += "B3/S23";
    }
    if let Some((width, height)) = board
        && !rule.contains(':')
    {
        let topology = if wraps { 'T' } else { 'P' };
        rule += &format!(":{topology}{width},{height}");
    }
    file.set_rule(&rule, rule_line)?;

    let grid = file.world().grid;
    let size = runs.size();
    file.offset = Point::new(centred_start(grid.width(), size.x), centred_start(grid.height(), size.y));
    Ok(())
}

/// Where Golly starts a pattern along one side of the board.
fn centred_start(board_side: u32, pattern_side: i128) -> i128 {
    let board_side = i128::from(board_side);
    let margin = (board_side + 1 - pattern_side).div_euclid(2);
    -(board_side / 2) + margin
}
