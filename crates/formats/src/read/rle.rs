//! Run-length encoding, with Golly's position and generation.

use petri_engine::{Grid, Point};

use super::ReadError;
use super::builder::FileBuilder;
use super::lines::{Line, Lines, trim};
use super::rle_header::{Extension, Header, is_header};
use super::runs::{Dialect, Progress, RunReader};
use crate::Format;

/// The part of the file that has been reached.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Comments,
    Header,
    Body,
    /// Free text after the `!`.
    Trailer,
}

struct RleReader<'a> {
    file: &'a mut FileBuilder,
    preamble_lines: usize,
    part: Part,
    runs: RunReader,
    /// As the header states it.
    size: Point,
    position: Option<Point>,
}

pub fn read(lines: Lines, preamble_lines: usize, file: &mut FileBuilder) -> Result<(), ReadError> {
    let mut reader = RleReader {
        file,
        preamble_lines,
        part: Part::Comments,
        runs: RunReader::new(Dialect::Rle),
        size: Point::ZERO,
        position: None,
    };
    for line in lines {
        reader.read_line(line)?;
    }
    reader.finish();
    Ok(())
}

impl RleReader<'_> {
    fn read_line(&mut self, line: Line) -> Result<(), ReadError> {
        let number = line.number;
        let text = trim(line.text);
        if text.is_empty() {
            return Ok(());
        }
        if self.part == Part::Trailer {
            self.file.notes.add_comment(line.text.strip_prefix("#C").unwrap_or(line.text));
        } else if let Some(tagged) = text.strip_prefix('#') {
            self.read_tagged(tagged, number)?;
        } else if number <= self.preamble_lines || (self.part == Part::Comments && text.starts_with('!')) {
            self.file.notes.add_labelled(text.trim_start_matches('!'));
        } else if self.part == Part::Comments && is_header(text) {
            self.read_header(text, number)?;
        } else {
            self.read_body(text, number)?;
        }
        Ok(())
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
        let header = Header::parse(text);
        self.part = Part::Header;
        self.size = header.size;
        if let Some(rule) = header.rule {
            self.file.set_rule(rule, number)?;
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
                self.file.notes.add_comment(rest);
            }
        }
        Ok(())
    }

    fn finish(self) {
        self.file.format = Some(Format::Rle);
        self.file.offset = self.position.unwrap_or_else(|| default_position(self.size, self.file.world().grid));
    }
}

/// As in Golly: on a bounded grid, centred if the header's size fits and otherwise in the corner.
fn default_position(size: Point, grid: Grid) -> Point {
    let area = grid.rect();
    let fits = (1..=area.width()).contains(&size.x) && (1..=area.height()).contains(&size.y);
    let grid_size = Point::new(grid.width().into(), grid.height().into());
    let centred = if fits && !grid.is_endless() { size } else { grid_size };
    Point::new(-(centred.x / 2), -(centred.y / 2))
}
