//! A file that is being read, with the checks that every format shares.

use petri_engine::{Generation, LEAF_SIDE, Pattern, PatternBuilder, Point, Snapshot, World};

use super::{
    Cause, Feature, Markings, Mistake, PatternFile, Quantity, ReadError, Remark, lines, rle_header, runs, stated_rule,
};
use crate::{Format, Notes};

/// The most blocks of 32 by 32 that a file of cells may touch: a soup of 64,000 by 64,000.
pub const MAX_LEAVES: usize = 4_000_000;
/// Trying to parse a rule is slow, so an endless run of comments is not searched for one.
const MOST_COMMENTS_ABOVE_RULE: usize = 1000;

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
    has_stated_rule: bool,
    markings: Option<Markings>,
    runs: PatternBuilder,
    /// The cells, for formats that do not add them run by run.
    whole_pattern: Option<Pattern>,
    remarks: Vec<Remark>,
    /// How many comments there were at each blank line.
    paragraph_ends: Vec<usize>,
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

    /// Takes the rule from free text that holds nothing else, in a format with no field for it: `B36/S23`, or
    /// `Rule: HighLife`. Only the first counts. Returns whether the text is used up.
    pub fn take_stated_rule(&mut self, text: &str) -> bool {
        if self.names_rule() || self.notes.comments.len() > MOST_COMMENTS_ABOVE_RULE {
            return false;
        }
        let Some(stated) = stated_rule(text) else { return false };
        match stated {
            Ok(world) => {
                self.world = world;
                self.has_stated_rule = true;
                if world != World::default() {
                    self.remark(Remark::RuleFromComment(world));
                }
                true
            }
            Err(_) => {
                self.remark(Remark::StatedRuleIgnored);
                false
            }
        }
    }

    fn names_rule(&self) -> bool {
        self.rule_line.is_some() || self.has_stated_rule
    }

    /// Puts the cell at the origin in the top left corner of a bounded grid.
    pub fn start_at_grid_corner(&mut self) {
        let grid = self.world.grid;
        self.offset = Point::new(-i128::from(grid.width() / 2), -i128::from(grid.height() / 2));
    }

    /// Adds a line of the free text round a pattern, which may hold further patterns.
    pub fn add_prose(&mut self, line: &str) {
        let text = lines::trim(line);
        if text.is_empty() {
            self.end_paragraph();
            return;
        }
        let is_whole_body = text.contains('$') && text.ends_with('!') && runs::is_rle_body(text);
        if is_whole_body || rle_header::find_header(text).is_some() {
            self.remark(Remark::MorePatterns);
        }
        self.notes.add_comment(line.strip_prefix("#C").unwrap_or(line));
    }

    /// Notes a blank line, which is kept if it turns out to lie between two comments.
    pub fn end_paragraph(&mut self) {
        let end = self.notes.comments.len();
        if self.paragraph_ends.last() != Some(&end) {
            self.paragraph_ends.push(end);
        }
    }

    fn separate_paragraphs(&mut self) {
        for (index, comment) in std::mem::take(&mut self.notes.comments).into_iter().enumerate() {
            let follows_text = self.notes.comments.last().is_some_and(|last| !last.is_empty());
            if follows_text && !comment.is_empty() && self.paragraph_ends.binary_search(&index).is_ok() {
                self.notes.comments.push(String::new());
            }
            self.notes.comments.push(comment);
        }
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

    /// Adds up to 64 cells of a row: bit x is the cell x to the right of `start`.
    #[inline]
    pub fn add_word(&mut self, start: Point, cells: u64) -> Result<(), Cause> {
        if self.runs.leaf_count() > MAX_LEAVES {
            return Err(Cause::TooManyCells);
        }
        if cells != 0 {
            self.runs.add_rows(start, &[cells]);
        }
        Ok(())
    }

    /// Whether no run or word has added a cell.
    pub fn is_empty(&self) -> bool {
        self.runs.leaf_count() == 0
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
        self.separate_paragraphs();
        let names_rule = self.names_rule();
        let pattern = self.whole_pattern.unwrap_or_else(|| self.runs.finish());
        let pattern = pattern.translated(self.offset);
        if pattern.bounds().is_some_and(|bounds| !bounds.is_in_range()) {
            return Err(Cause::TooLarge(Quantity::Position).into());
        }
        let file = PatternFile {
            snapshot: Snapshot { pattern, world: self.world, generation: self.generation },
            notes: self.notes,
            names_rule,
            format: self.format,
            remarks: self.remarks,
        };
        if !file.snapshot.fits_grid() {
            return Err(ReadError { line: self.rule_line, cause: Cause::OutsideGrid(Box::new(file)) });
        }
        Ok(file)
    }
}
