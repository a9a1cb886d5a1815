//! A file that is being read, with the checks that every format shares.

use petri_engine::{Generation, LEAF_SIDE, MOST_PLANES, Pattern, PatternBuilder, Point, Snapshot, State, World};

use super::embedded_rule::EmbeddedRule;
use super::rule_finder::{RuleFinder, parse_world, parse_world_beside};
use super::{Cause, Mistake, PatternFile, Quantity, ReadError, Remark, lines, rle_header, runs, stated_rule};
use crate::{Format, Notes};

/// The most blocks of 32 by 32 that a file of cells may touch: a soup of 64,000 by 64,000.
pub const MAX_LEAVES: usize = 4_000_000;
/// Trying to parse a rule is slow, so an endless run of comments is not searched for one.
const MOST_COMMENTS_ABOVE_RULE: usize = 1000;

/// Collects what a format's reader finds.
pub struct FileBuilder<'a> {
    pub notes: Notes,
    pub format: Option<Format>,
    pub generation: Generation,
    /// Added to every cell at the end.
    pub offset: Point,
    world: World,
    /// The line that gave the rule.
    rule_line: Option<usize>,
    has_stated_rule: bool,
    finder: &'a dyn RuleFinder,
    embedded_rule: Option<&'a EmbeddedRule>,
    uses_embedded_rule: bool,
    /// The highest state so far, which a rule that is given further down must have too.
    highest_state: State,
    /// The cells of odd states, which with two states are all.
    runs: PatternBuilder,
    /// The cells that have each higher bit of the state.
    higher_planes: [PatternBuilder; MOST_PLANES - 1],
    /// The cells, for formats that do not add them run by run.
    whole_pattern: Option<Pattern>,
    remarks: Vec<Remark>,
    /// How many comments there were at each blank line.
    paragraph_ends: Vec<usize>,
}

impl<'a> FileBuilder<'a> {
    pub fn new(finder: &'a dyn RuleFinder, embedded_rule: Option<&'a EmbeddedRule>) -> Self {
        Self {
            notes: Notes::default(),
            format: None,
            generation: 0,
            offset: Point::ZERO,
            world: World::default(),
            rule_line: None,
            has_stated_rule: false,
            finder,
            embedded_rule,
            uses_embedded_rule: false,
            highest_state: 1,
            runs: PatternBuilder::default(),
            higher_planes: Default::default(),
            whole_pattern: None,
            remarks: Vec::new(),
            paragraph_ends: Vec::new(),
        }
    }

    pub fn world(&self) -> World {
        self.world
    }

    /// Sets the rule, and the grid that may follow it after a colon.
    pub fn set_rule(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let text = text.trim();
        let name = lines::before(text, ':').trim_end();
        let embedded_rule = self.embedded_rule.filter(|rule| rule.name().eq_ignore_ascii_case(name));
        let world = match embedded_rule {
            Some(rule) => parse_world_beside(text, &rule.text).map_err(Into::into),
            None => parse_world(text, self.finder),
        };
        self.world = world.map_err(|error| Cause::Rule(error).at(line))?;
        self.uses_embedded_rule = embedded_rule.is_some();
        self.state(self.highest_state.into()).map_err(|cause| cause.at(line))?;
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

    /// A numbered state, if the file's rule has it.
    #[inline]
    pub fn state(&mut self, number: u32) -> Result<State, Cause> {
        match State::try_from(number) {
            Ok(state) if state <= self.world.rule.last_state() => {
                self.highest_state = self.highest_state.max(state);
                Ok(state)
            }
            _ => Err(Cause::Malformed(Mistake::NoSuchState(number))),
        }
    }

    #[inline]
    pub fn add_run(&mut self, start: Point, length: u64) -> Result<(), Cause> {
        if self.runs.leaf_count() as u64 + length / LEAF_SIDE as u64 > MAX_LEAVES as u64 {
            return Err(Cause::TooManyCells);
        }
        self.runs.add_run(start, length);
        Ok(())
    }

    pub fn add_run_in_state(&mut self, start: Point, length: u64, state: State) -> Result<(), Cause> {
        let higher_leaves: usize = self.higher_planes.iter().map(PatternBuilder::leaf_count).sum();
        let new_leaves = length / LEAF_SIDE as u64 * u64::from(state.count_ones());
        if (self.runs.leaf_count() + higher_leaves) as u64 + new_leaves > MAX_LEAVES as u64 {
            return Err(Cause::TooManyCells);
        }
        for (bit, plane) in [&mut self.runs].into_iter().chain(&mut self.higher_planes).enumerate() {
            if state >> bit & 1 == 1 {
                plane.add_run(start, length);
            }
        }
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
        match self.embedded_rule {
            Some(_) if !self.uses_embedded_rule => self.remark(Remark::UnusedRule),
            Some(rule) if rule.has_more_than(self.world.rule) => self.remark(Remark::RuleAbridged),
            _ => {}
        }
        self.separate_paragraphs();
        let names_rule = self.names_rule();
        let pattern = self.whole_pattern.unwrap_or_else(|| {
            let planes = [self.runs].into_iter().chain(self.higher_planes);
            Pattern::from_planes(planes.map(PatternBuilder::finish).collect())
        });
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
