//! A pattern that is being read, with the checks that every format shares.

use petri_engine::{GENERATION_LIMIT, Generation, LEAF_SIDE, Pattern, PatternBuilder, Point, Snapshot, World};

use super::{Cause, PatternFile, ReadError, lines};
use crate::{Format, Notes};

/// The most blocks of 32 by 32 that a file of cells may touch: a soup of 64,000 by 64,000.
pub const MAX_LEAVES: usize = 4_000_000;

#[derive(Default)]
pub struct Draft {
    pub notes: Notes,
    pub world: World,
    /// The line that gave the rule.
    rule_line: Option<usize>,
    /// For History and Super rules, the suffix and the number of states.
    marked: Option<(&'static str, u32)>,
    generation: Generation,
    cells: PatternBuilder,
    /// The cells, for formats that do not add them run by run.
    pub pattern: Pattern,
    /// Added to every cell at the end.
    pub offset: Point,
    pub left_out: Option<String>,
}

impl Draft {
    pub fn set_rule(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let (mut rule, grid) = text.trim().split_at(text.trim().find(':').unwrap_or(text.trim().len()));
        self.marked = None;
        for (suffix, states) in [("History", 7), ("Super", 26)] {
            let split = rule.len().checked_sub(suffix.len()).and_then(|at| rule.split_at_checked(at));
            if let Some((base, _)) = split.filter(|(_, end)| end.eq_ignore_ascii_case(suffix)) {
                (rule, self.marked) = (base, Some((suffix, states)));
            }
        }
        self.world = format!("{rule}{grid}").parse().map_err(|error| Cause::Rule(error).at(line))?;
        self.rule_line = Some(line);
        Ok(())
    }

    pub fn set_generation(&mut self, text: &str) -> Result<(), Cause> {
        let digits = lines::trim(text).replace(',', "");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Cause::Malformed("the generation must be a whole number, 0 or more".into()));
        }
        let generation = digits.parse().ok().filter(|&generation| generation <= GENERATION_LIMIT);
        self.generation = generation.ok_or(Cause::TooLarge("the generation, past the limit of 2^126,"))?;
        Ok(())
    }

    /// Whether a numbered state is a live cell under the file's rule.
    pub fn is_live(&self, state: u32) -> Result<bool, Cause> {
        match self.marked {
            Some((suffix, _)) if state == 6 => {
                Err(Cause::Unsupported(format!("state 6 of a {suffix} rule, which kills its neighbours,")))
            }
            marked if state < marked.map_or(2, |(_, states)| states) => Ok(state % 2 == 1),
            _ => Err(Cause::Malformed(format!("the file's rule has no state {state}"))),
        }
    }

    #[inline]
    pub fn add_run(&mut self, start: Point, length: u64) -> Result<(), Cause> {
        if self.cells.leaf_count() as u64 + length / LEAF_SIDE as u64 > MAX_LEAVES as u64 {
            return Err(Cause::TooManyCells);
        }
        self.cells.add_run(start, length);
        Ok(())
    }

    pub fn finish(self, format: Option<Format>) -> Result<PatternFile, ReadError> {
        let pattern = if self.pattern.is_empty() { self.cells.finish() } else { self.pattern }.translated(self.offset);
        if pattern.bounds().is_some_and(|bounds| !bounds.is_in_range()) {
            return Err(TOO_FAR.into());
        }
        let markings =
            |(suffix, _)| format!("This is a {suffix} pattern: its live cells were opened, without their markings.");
        let file = PatternFile {
            snapshot: Snapshot { pattern, world: self.world, generation: self.generation },
            notes: self.notes,
            names_rule: self.rule_line.is_some(),
            format,
            left_out: self.marked.map(markings).or(self.left_out),
        };
        if file.snapshot.fits_grid() {
            Ok(file)
        } else {
            Err(ReadError { line: self.rule_line, cause: Cause::OutsideGrid(Box::new(file)) })
        }
    }
}

pub const TOO_FAR: Cause = Cause::TooLarge("a position, past the limit of 2^120,");

/// Two signed numbers set apart by white space or a comma: `None` if the text is something else.
pub fn position(text: &str) -> Option<Result<Point, Cause>> {
    let is_number = |word: &&str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut words = text.split(|c| lines::is_blank(c) || c == ',').filter(|word| !word.is_empty());
    let (x, y) = (words.next().filter(is_number)?, words.next().filter(is_number)?);
    let point = x.parse().ok().zip(y.parse().ok()).map(|(x, y)| Point::new(x, y));
    words.next().is_none().then(|| point.filter(|point| point.is_in_range()).ok_or(TOO_FAR))
}
