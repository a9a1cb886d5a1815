//! The characters that stand for cells, and which of them are live.

use super::separator::{BLANK, Separator};
use crate::read::lines::{Line, is_blank};
use crate::read::{Cause, Mistake, ReadError, Remark};

/// No grid has this many marks, so a survey need not remember more.
const MOST_MARKS: usize = 16;

/// A mark that is dead in every grid.
pub const fn is_faint(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '·' | '–' | '…' | '□' | '░' | '⬜')
}

/// A mark that is live in every grid.
const fn is_solid(c: char) -> bool {
    matches!(c, '1' | '*' | 'X' | 'x' | '#' | '@' | '+' | '×' | '•' | '█' | '▓' | '■' | '●' | '⬛')
}

/// A mark that is live among faint ones, and dead among solid ones.
const fn is_ring(c: char) -> bool {
    matches!(c, '0' | 'O' | 'o' | '○')
}

pub const fn is_mark(c: char) -> bool {
    is_faint(c) || may_be_live(c)
}

/// Whether a character is one of the usual marks, or goes between them.
pub fn is_known(c: char) -> bool {
    // Rows are random to a branch predictor, so this is looked up.
    const ASCII: [bool; 128] = {
        let mut table = [false; 128];
        let mut byte = 0u8;
        while byte < 128 {
            table[byte as usize] = is_mark(byte as char) || matches!(byte, b' ' | b'\t' | b',' | b';' | b'|' | b'"');
            byte += 1;
        }
        table
    };
    ASCII.get(c as usize).copied().unwrap_or_else(|| is_mark(c) || is_blank(c))
}

pub fn are_all_known(text: &str) -> bool {
    text.chars().all(is_known)
}

pub const fn may_be_live(c: char) -> bool {
    is_solid(c) || is_ring(c)
}

/// A set of characters, which is quick to ask about ASCII.
#[derive(Clone)]
pub struct MarkSet {
    ascii: [bool; 128],
    others: Vec<char>,
}

impl Default for MarkSet {
    fn default() -> Self {
        Self { ascii: [false; 128], others: Vec::new() }
    }
}

impl MarkSet {
    #[inline]
    pub fn contains(&self, mark: char) -> bool {
        self.ascii.get(mark as usize).copied().unwrap_or_else(|| self.others.contains(&mark))
    }

    fn insert(&mut self, mark: char) {
        match self.ascii.get_mut(mark as usize) {
            Some(is_member) => *is_member = true,
            None => self.others.push(mark),
        }
    }
}

/// A mark, and the line on which it first shows.
#[derive(Clone, Copy)]
struct Sighting {
    mark: char,
    line: usize,
}

impl Sighting {
    fn unexpected(self) -> ReadError {
        Cause::Malformed(Mistake::UnexpectedInRow(self.mark)).at(self.line)
    }
}

/// What the rows of a grid hold, under one separator.
#[derive(Default)]
pub struct Survey {
    seen: MarkSet,
    /// Each mark but the blank.
    sightings: Vec<Sighting>,
    /// Of the rows that hold a mark.
    row_count: usize,
    first_indent: Option<usize>,
    indents_differ: bool,
    has_blank_between_marks: bool,
}

/// The live marks of a grid, and what to say if others might have been chosen.
pub struct Choice {
    pub live: MarkSet,
    pub remark: Option<Remark>,
}

impl Survey {
    pub fn of<'a>(rows: impl Iterator<Item = Line<'a>>, separator: Separator) -> Self {
        let mut survey = Self::default();
        for row in rows {
            survey.add_row(row, separator);
        }
        survey
    }

    fn add_row(&mut self, row: Line, separator: Separator) {
        let mut blanks = 0;
        let mut indent = None;
        separator.split(row.text, |mark| {
            if mark == BLANK {
                blanks += 1;
                return;
            }
            let indent = *indent.get_or_insert(blanks);
            self.has_blank_between_marks |= blanks > indent;
            if !self.seen.contains(mark) && self.sightings.len() < MOST_MARKS {
                self.seen.insert(mark);
                self.sightings.push(Sighting { mark, line: row.number });
            }
        });
        if let Some(indent) = indent {
            self.row_count += 1;
            self.indents_differ |= *self.first_indent.get_or_insert(indent) != indent;
        }
    }

    pub fn has_blank_between_marks(&self) -> bool {
        self.has_blank_between_marks
    }

    /// A comma is among the marks only if it does not separate them. Then it is dead, as in Golly.
    pub fn has_comma(&self) -> bool {
        self.seen.contains(',')
    }

    pub fn has_digits(&self) -> bool {
        self.seen.contains('0') || self.seen.contains('1')
    }

    pub fn has_faint_mark(&self) -> bool {
        self.sightings.iter().any(|sighting| is_faint(sighting.mark))
    }

    /// Whether dead cells have a mark of their own, so that blanks need not stand for them.
    pub fn marks_dead_cells(&self) -> bool {
        self.has_faint_mark() || self.strong_marks().len() > 1
    }

    /// The marks that may be live. A capital and its small letter are one mark.
    fn strong_marks(&self) -> Vec<Sighting> {
        let mut strong: Vec<Sighting> = Vec::new();
        for &sighting in &self.sightings {
            let is_new = !strong.iter().any(|other| other.mark.eq_ignore_ascii_case(&sighting.mark));
            if is_new && !is_faint(sighting.mark) && sighting.mark != ',' {
                strong.push(sighting);
            }
        }
        strong
    }

    pub fn choose_live_marks(&self) -> Result<Choice, ReadError> {
        let has_faint = self.has_faint_mark();
        let shows_dead = has_faint || self.has_comma() || self.indents_differ || self.has_blank_between_marks;

        let strong = self.strong_marks();
        if let Some(&unknown) = strong.iter().find(|sighting| !is_mark(sighting.mark)) {
            let can_be_live = !unknown.mark.is_ascii_digit() && !unknown.mark.is_control();
            if can_be_live && strong.len() == 1 && has_faint && self.row_count > 1 {
                return Ok(Choice::guess(&[unknown.mark]));
            }
            return Err(unknown.unexpected());
        }

        let marks: Vec<char> = strong.iter().map(|sighting| sighting.mark).collect();
        match marks[..] {
            ['0'] if !shows_dead => Ok(Choice { remark: Some(Remark::ZerosAreDead), ..Choice::certain(&[]) }),
            // On a dark screen, it is the white square that stands out.
            ['⬛'] if self.seen.contains('⬜') => Ok(Choice::guess(&marks)),
            [] | [_] => Ok(Choice::certain(&marks)),
            ['0', '1'] | ['1', '0'] if !has_faint => Ok(Choice::certain(&['1'])),
            ['0', other] | [other, '0'] if !has_faint => Ok(Choice::guess(&[other])),
            [ring, other] | [other, ring] if is_ring(ring) && is_solid(other) && !shows_dead => {
                Ok(Choice::guess(&[other]))
            }
            _ if shows_dead && !self.has_digits() => Ok(Choice::guess(&marks)),
            [first, second, ..] => Err(Cause::Malformed(Mistake::WhichIsLive(first, second)).at(strong[1].line)),
        }
    }
}

impl Choice {
    fn certain(marks: &[char]) -> Self {
        let mut live = MarkSet::default();
        for mark in marks {
            live.insert(mark.to_ascii_lowercase());
            live.insert(mark.to_ascii_uppercase());
        }
        Self { live, remark: None }
    }

    fn guess(marks: &[char]) -> Self {
        Self { remark: Some(Remark::LiveMarks(marks.to_vec())), ..Self::certain(marks) }
    }
}
