//! Reading: bytes to text, text to a format, and the format to a pattern.

mod builder;
mod detect;
mod embedded_rule;
mod error;
mod excerpt;
mod life1;
mod lines;
mod macrocell;
mod mcell;
mod numbers;
mod picture;
mod remark;
mod rle;
mod rle_header;
mod rule_finder;
mod runs;
mod stated_rule;
mod table;
mod typed;

use std::borrow::Cow;

use petri_engine::{Pattern, Snapshot};
use serde::{Deserialize, Serialize};

pub use builder::MAX_LEAVES;
pub(crate) use embedded_rule::{CONTINUATION_TAG, LINE_TAG};
pub use error::{Cause, Feature, Mistake, Quantity, ReadError};
pub use remark::Remark;
pub use rule_finder::{NoRuleFiles, RuleFinder, WorldError, parse_world};
pub(crate) use stated_rule::stated_rule;
pub use table::is_document;
pub use typed::read_typed;

use crate::{Format, Notes, apgcode, gunzip};
use builder::FileBuilder;
use detect::Layout;
use embedded_rule::EmbeddedRule;
use excerpt::CodeBlock;

/// DOS ended its files with Ctrl-Z.
const END_OF_FILE: char = '\x1A';

/// A pattern as it came out of a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PatternFile {
    /// The cells, rule, grid and generation.
    pub snapshot: Snapshot,
    /// The name, author and comments.
    pub notes: Notes,
    /// Whether the rule was given, rather than taken to be Conway's.
    pub names_rule: bool,
    /// The format, if it is one that can be written.
    pub format: Option<Format>,
    /// What the user should be told about how the file was read.
    pub remarks: Vec<Remark>,
}

/// Reads a pattern in any format, gzipped or not, going by content alone.
pub fn read(bytes: &[u8]) -> Result<PatternFile, ReadError> {
    read_with(bytes, &NoRuleFiles)
}

/// As [`read`], with somewhere to look for a rule that the file names but does not hold.
pub fn read_with(bytes: &[u8], finder: &dyn RuleFinder) -> Result<PatternFile, ReadError> {
    let bytes = gunzip(bytes)?;
    let (text, _encoding, had_errors) = encoding_rs::UTF_8.decode(&bytes);
    let mut file = read_text_with(&text, finder)?;
    if had_errors {
        file.remarks.push(Remark::UnreadableLetters);
    }
    Ok(file)
}

/// UTF-8, or UTF-16 behind its byte order mark. Bytes that are neither become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text
}

/// Reads a pattern in any format from text, such as the clipboard's.
pub fn read_text(text: &str) -> Result<PatternFile, ReadError> {
    read_text_with(text, &NoRuleFiles)
}

/// The rule file in a text that holds one and no pattern for it, for [`Rule::from_rule_file`](petri_engine::Rule).
pub fn rule_file(text: &str) -> Option<String> {
    let rule = EmbeddedRule::find(text)?;
    (!rule.comes_with_pattern(text)).then_some(rule.text)
}

fn read_text_with(text: &str, finder: &dyn RuleFinder) -> Result<PatternFile, ReadError> {
    if text.contains('\0') {
        let cause = if text.starts_with("PK") { Cause::Archive } else { Cause::NotText };
        return Err(cause.into());
    }
    let text = excerpt::unquoted(lines::before(text, END_OF_FILE));
    let text = excerpt::without_backticks(&text);

    match EmbeddedRule::find(text) {
        Some(rule) if !rule.comes_with_pattern(text) => Err(Cause::RuleFile.into()),
        Some(rule) => read_message(&rule.blanked_in(text), || FileBuilder::new(finder, Some(&rule))),
        None => read_message(text, || FileBuilder::new(finder, None)),
    }
}

/// Reads the first block of code that holds a pattern, or else the whole text.
fn read_message<'a>(text: &str, new_file: impl Fn() -> FileBuilder<'a>) -> Result<PatternFile, ReadError> {
    let mut patterns = excerpt::code_blocks(text).filter_map(|block| read_code_block(block, new_file()));
    if let Some(first) = patterns.next() {
        let mut file = first?;
        if patterns.next().is_some() {
            file.remark(Remark::MorePatterns);
        }
        return file.finish();
    }
    let mut file = new_file();
    read_bare(text, &mut file)?;
    file.finish()
}

/// `None` if the block holds something other than a pattern.
fn read_code_block<'a>(block: CodeBlock, mut file: FileBuilder<'a>) -> Option<Result<FileBuilder<'a>, ReadError>> {
    add_prose(block.before, &mut file);
    match read_bare(block.inside, &mut file) {
        Ok(()) => {
            add_prose(block.after, &mut file);
            Some(Ok(file))
        }
        Err(ReadError { cause: Cause::Empty | Cause::UnknownFormat | Cause::UnknownJson, .. }) => None,
        Err(ReadError { line, cause }) => Some(Err(cause.at(block.first_line + line.unwrap_or(1) - 1))),
    }
}

fn add_prose(text: &str, file: &mut FileBuilder) {
    file.end_paragraph();
    for line in lines::numbered(text) {
        file.add_prose(line.text);
    }
    file.end_paragraph();
}

/// Reads a text that has no quotation or code marks round its pattern.
fn read_bare(text: &str, file: &mut FileBuilder) -> Result<(), ReadError> {
    let lines = lines::numbered(text);
    match detect::layout(text)? {
        Layout::Rle(start) => rle::read(lines, start, file),
        Layout::Macrocell { first_line } => macrocell::read(lines, first_line, file),
        Layout::Life1 => life1::read(lines, file),
        Layout::Dblife => picture::read_dblife(lines, file),
        Layout::Table => table::read(text, file),
        Layout::MCell => mcell::read(lines, file),
        Layout::Apgcode => {
            let pattern = apgcode::decode(text.trim()).ok_or(Cause::Malformed(Mistake::ApgcodeEndsInGap))?;
            if pattern.has_states() {
                return Err(Cause::Malformed(Mistake::ApgcodeNeedsRule).into());
            }
            file.set_pattern(pattern);
            Ok(())
        }
    }
}

/// Reads the cells, and their position, from [`write_cells`](crate::write_cells) or any other macrocell or RLE.
/// The text may be of any length.
pub fn read_cells(text: &str) -> Result<Pattern, ReadError> {
    let file = read_text(text)?;
    match file.format {
        Some(Format::Macrocell | Format::Rle) => Ok(file.snapshot.pattern),
        _ => Err(Cause::UnknownFormat.into()),
    }
}
