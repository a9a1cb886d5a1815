//! MCell's files, of which the Life, Generations and Larger than Life families can be run.

use petri_engine::Point;

use super::builder::FileBuilder;
use super::lines::{Line, Lines, trim};
use super::runs::{Dialect, RunReader};
use super::{Cause, Feature, ReadError};

/// The families whose rules are in a notation that other programs share.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// Well-known rules of the family “Rules table”, and their usual names.
const KNOWN_TABLES: [(&str, &str); 2] = [
    ("1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3", "WireWorld"),
    ("1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2", "LifeHistory"),
];

pub fn read(lines: Lines, file: &mut FileBuilder) -> Result<(), ReadError> {
    // The rule says which states there are, and may stand below the cells.
    read_world(lines.clone(), file)?;

    let mut runs = RunReader::new(Dialect::MCell);
    for line in lines.filled() {
        match keyword_and_text(line) {
            ("#D" | "#C", text) => file.notes.add_comment(text),
            ("#N" | "#O", _) => file.notes.add_tagged(&line.text[1..]),
            ("#L", text) => {
                runs.read_line(text, file).map_err(|cause| cause.at(line.number))?;
            }
            _ => {}
        }
    }
    let grid = file.world().grid;
    let size = runs.size();
    file.offset = Point::new(centred_start(grid.width(), size.x), centred_start(grid.height(), size.y));
    Ok(())
}

fn keyword_and_text(line: Line<'_>) -> (&str, &str) {
    line.text.split_once(' ').unwrap_or((line.text, ""))
}

fn read_world(lines: Lines, file: &mut FileBuilder) -> Result<(), ReadError> {
    let mut other_game = None;
    let mut own_rule = String::new();
    let mut golly_rule = None;
    let mut rule_line = 1;
    let mut board = None;
    let mut wraps = false;
    for line in lines.filled() {
        let (keyword, text) = keyword_and_text(line);
        let value = trim(text);
        match keyword {
            "#GAME" if !GAMES.iter().any(|game| value.eq_ignore_ascii_case(game)) => {
                other_game = Some(Line { text: value, ..line });
            }
            "#RULE" if golly_rule.is_none() => {
                own_rule += value;
                rule_line = line.number;
            }
            "#GOLLY" => {
                golly_rule = Some(value);
                rule_line = line.number;
            }
            "#BOARD" => board = value.split_once('x'),
            "#WRAP" => wraps = value == "1",
            _ => {}
        }
    }

    let rule = match (golly_rule, other_game) {
        (Some(rule), _) => rule,
        (None, Some(game)) => known_table(&own_rule)
            .ok_or_else(|| Cause::Unsupported(Feature::MCellFamily(game.text.into())).at(game.number))?,
        (None, None) if own_rule.is_empty() => "B3/S23",
        (None, None) => &own_rule,
    };
    match board {
        Some((width, height)) if !rule.contains(':') => {
            let topology = if wraps { 'T' } else { 'P' };
            file.set_rule(&format!("{rule}:{topology}{width},{height}"), rule_line)
        }
        _ => file.set_rule(rule, rule_line),
    }
}

fn known_table(table: &str) -> Option<&'static str> {
    KNOWN_TABLES.iter().find(|(known, _)| *known == table).map(|(_, name)| *name)
}

/// Where Golly starts a pattern along one side of the board.
fn centred_start(board_side: u32, pattern_side: i128) -> i128 {
    let board_side = i128::from(board_side);
    let margin = (board_side + 1 - pattern_side).div_euclid(2);
    -(board_side / 2) + margin
}
