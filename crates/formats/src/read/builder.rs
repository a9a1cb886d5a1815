//! A file that is being read, with the checks that every format shares.

use petri_engine::{Generation, LEAF_SIDE, Pattern, PatternBuilder, Point, Snapshot, World};

use super::{Cause, Feature, Markings, Mistake, PatternFile, Quantity, ReadError, Remark, lines};
use crate::{Format, Notes};

/// The most blocks of 32 by 32 that a file of cells may touch: a soup of 64,000 by 64,000.
pub const MAX_LEAVES: usize = 4_000_000;

/// Collects what a format's reader finds.
#[derive(Default)]
pub struct FileBuilder {
    pub notes: Notes,
    pub format: Option<Format>,
    pub generation: Generation,
    /// Added to every cell at the end.
    pub offset: Point,
    world: World,
    /// The line that gave the rule.
    rule_line: Option<usize>,
    markings: Option<Markings>,
    runs: PatternBuilder,
    /// The cells, for formats that do not add them run by run.
    whole_pattern: Option<Pattern>,
    remarks: Vec<Remark>,
}

impl FileBuilder {
    pub fn world(&self) -> World {
        self.world
    }

    /// Sets the rule, and the grid that may follow it after a colon.
    pub fn set_rule(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let text = text.trim();
        let rule = lines::before(text, ':');
        let grid = &text[rule.len()..];
        let (two_state_rule, markings) = Markings::split_off(rule);
        self.world = format!("{two_state_rule}{grid}").parse().map_err(|error| Cause::Rule(error).at(line))?;
        self.markings = markings;
        self.rule_line = Some(line);
        Ok(())
    }

    /// Whether a numbered state is a live cell under the file's rule.
    pub fn is_live(&self, state: u32) -> Result<bool, Cause> {
        if let Some(markings) = self.markings
            && state == Markings::KILLING_STATE
        {
            return Err(Cause::Unsupported(Feature::KillingState(markings)));
        }
        if state >= self.markings.map_or(2, Markings::state_count) {
            return Err(Cause::Malformed(Mistake::NoSuchState(state)));
        }
        Ok(state % 2 == 1)
    }

    #[inline]
    pub fn add_run(&mut self, start: Point, length: u64) -> Result<(), Cause> {
        if self.runs.leaf_count() as u64 + length / LEAF_SIDE as u64 > MAX_LEAVES as u64 {
            return Err(Cause::TooManyCells);
        }
        self.runs.add_run(start, length);
        Ok(())
    }

    /// Gives all the cells at once, in place of runs.
    pub fn set_pattern(&mut self, pattern: Pattern) {
        self.whole_pattern = Some(pattern);
    }

    /// Adds a remark, unless it has been made already.
    pub fn remark(&mut self, remark: Remark) {
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }

    pub fn finish(mut self) -> Result<PatternFile, ReadError> {
        if let Some(markings) = self.markings {
            self.remark(Remark::MarkingsDropped(markings));
        }
        let pattern = self.whole_pattern.unwrap_or_else(|| self.runs.finish());
        let pattern = pattern.translated(self.offset);
        if pattern.bounds().is_some_and(|bounds| !bounds.is_in_range()) {
            return Err(Cause::TooLarge(Quantity::Position).into());
        }
        let file = PatternFile {
            snapshot: Snapshot { pattern, world: self.world, generation: self.generation },
            notes: self.notes,
            names_rule: self.rule_line.is_some(),
            format: self.format,
            remarks: self.remarks,
        };
        if !file.snapshot.fits_grid() {
            return Err(ReadError { line: self.rule_line, cause: Cause::OutsideGrid(Box::new(file)) });
        }
        Ok(file)
    }
}
