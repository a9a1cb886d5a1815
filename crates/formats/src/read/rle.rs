//! Run-length encoding, with Golly's position and generation.

use petri_engine::{Grid, Point};

use super::builder::FileBuilder;
use super::lines::{Line, Lines, trim};
use super::rle_header::{Extension, Header, find_header, is_header};
use super::runs::{Dialect, Progress, RunReader};
use super::{ReadError, Remark};
use crate::Format;

/// Where the pattern starts, in text that may have been copied along with it.
#[derive(Clone, Copy)]
pub enum Start {
    Top,
    /// The number of the line that holds the header, or else the start of the body.
    Line(usize),
    /// The header is this many bytes into a trimmed line, whose own line breaks have been lost.
    Within {
        line: usize,
        offset: usize,
    },
}

/// The part of the file that has been reached.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Comments,
    Header,
    Body,
    /// Free text after the `!`.
    Trailer,
}

struct RleReader<'a, 'rules> {
    file: &'a mut FileBuilder<'rules>,
    first_line: usize,
    part: Part,
    runs: RunReader,
    /// As the header states it.
    size: Point,
    position: Option<Point>,
}

pub fn read(lines: Lines, start: Start, file: &mut FileBuilder) -> Result<(), ReadError> {
    let mut reader = RleReader {
        file,
        first_line: match start {
            Start::Top => 1,
            Start::Line(line) | Start::Within { line, .. } => line,
        },
        part: Part::Comments,
        runs: RunReader::new(Dialect::Rle),
        size: Point::ZERO,
        position: None,
    };
    for line in lines {
        match start {
            Start::Within { line: number, offset } if number == line.number => reader.read_joined(line, offset)?,
            _ => reader.read_line(line)?,
        }
    }
    reader.finish();
    Ok(())
}

impl RleReader<'_, '_> {
    fn read_line(&mut self, line: Line) -> Result<(), ReadError> {
        let number = line.number;
        let text = trim(line.text);
        if text.is_empty() || self.part == Part::Trailer {
            self.file.add_prose(line.text);
        } else if let Some(tagged) = text.strip_prefix('#') {
            self.read_tagged(tagged, number)?;
        } else if number < self.first_line || (self.part == Part::Comments && text.starts_with('!')) {
            self.file.notes.add_labelled(text.trim_start_matches('!'));
            if text.starts_with('>') && find_header(text).is_some() {
                self.file.remark(Remark::MorePatterns);
            }
        } else if self.part == Part::Comments && is_header(text) {
            self.read_header(text, number)?;
        } else {
            self.read_body(text, number)?;
        }
        Ok(())
    }

    /// Reads comments, a header and a body that have run together.
    fn read_joined(&mut self, line: Line, header_offset: usize) -> Result<(), ReadError> {
        let (comments, header) = trim(line.text).split_at(header_offset);
        let tag_offsets = comments.match_indices('#').map(|(at, _)| at).filter(|&at| starts_with_tag(&comments[at..]));
        let mut start = 0;
        for end in tag_offsets.chain([comments.len()]) {
            let comment = trim(&comments[start..end]);
            if let Some(tagged) = comment.strip_prefix('#') {
                self.read_tagged(tagged, line.number)?;
            } else if !comment.is_empty() {
                self.file.notes.add_labelled(comment);
            }
            start = end;
        }
        self.read_header(header, line.number)
    }

    /// Reads a line without its `#`.
    fn read_tagged(&mut self, tagged: &str, number: usize) -> Result<(), ReadError> {
        if let Some(keys) = tagged.strip_prefix("CXRLE") {
            let extension = Extension::parse(keys).map_err(|cause| cause.at(number))?;
            self.position = extension.position.or(self.position);
            if let Some(generation) = extension.generation {
                self.file.generation = generation;
            }
        } else if let Some(rule) = tagged.strip_prefix("r ")
            && self.part != Part::Body
        {
            self.file.set_rule(rule, number)?;
        } else {
            self.file.notes.add_tagged(tagged);
        }
        Ok(())
    }

    fn read_header(&mut self, text: &str, number: usize) -> Result<(), ReadError> {
        let header = Header::parse(text).map_err(|cause| cause.at(number))?;
        self.part = Part::Header;
        self.size = header.size;
        if let Some(rule) = header.rule {
            self.file.set_rule(rule, number)?;
        }
        if header.rule_touches_body {
            self.file.remark(Remark::RuleRanIntoCells(self.file.world()));
        }
        if !header.body.is_empty() {
            self.read_body(header.body, number)?;
        }
        Ok(())
    }

    fn read_body(&mut self, text: &str, number: usize) -> Result<(), ReadError> {
        self.part = Part::Body;
        let progress = self.runs.read_line(text, self.file).map_err(|cause| cause.at(number))?;
        if let Progress::Finished { rest } = progress {
            self.part = Part::Trailer;
            let rest = trim(rest);
            if !rest.is_empty() {
                self.file.add_prose(rest);
            }
        }
        Ok(())
    }

    fn whole_rows(&self) -> i128 {
        let rows = self.runs.row_count();
        // Some row is as wide as the header says. If none has been, the last must go on.
        let last_is_short = rows == self.size.y && self.runs.size().x < self.size.x;
        rows - i128::from(last_is_short)
    }

    fn finish(self) {
        let rows = self.whole_rows();
        if self.part != Part::Trailer && rows < self.size.y {
            self.file.remark(Remark::CutOff { rows, stated_rows: self.size.y });
        }
        self.file.format = Some(Format::Rle);
        self.file.offset = self.position.unwrap_or_else(|| default_position(self.size, self.file.world().grid));
    }
}

fn starts_with_tag(text: &str) -> bool {
    ["#N ", "#O ", "#C ", "#c ", "#D ", "#r ", "#CXRLE"].iter().any(|tag| text.starts_with(tag))
}

/// As in Golly: on a bounded grid, centred if the header's size fits and otherwise in the corner.
fn default_position(size: Point, grid: Grid) -> Point {
    let area = grid.rect();
    let fits = (1..=area.width()).contains(&size.x) && (1..=area.height()).contains(&size.y);
    let grid_size = Point::new(grid.width().into(), grid.height().into());
    let centred = if fits && !grid.is_endless() { size } else { grid_size };
    Point::new(-(centred.x / 2), -(centred.y / 2))
}
