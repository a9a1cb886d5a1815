//! Why a file was refused.

use std::fmt;

use super::{PatternFile, WorldError};

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Cause {
    /// It holds nothing but white space.
    #[error("it is empty")]
    Empty,
    /// It is binary data, such as a picture.
    #[error("this is not a pattern: it holds binary data, not text")]
    NotText,
    /// It is a zip archive.
    #[error("this is a zip archive, not a pattern; add it to the library or unpack it")]
    Archive,
    /// It is a rule file, which [`rule_file`](crate::rule_file) recognises.
    #[error("this is a rule, not a pattern")]
    RuleFile,
    /// It is text in no known format.
    #[error("this is not a pattern in any known format (RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, apgcode)")]
    UnknownFormat,
    /// It is JSON, or the like, that holds no table of cells.
    #[error("this is not a Petri document, nor a list of rows or cells such as [[0,1],[1,1]]")]
    UnknownJson,
    /// It does not decompress.
    #[error("the gzip data is damaged or cut off")]
    DamagedGzip,
    /// It is larger than [`MAX_FILE_BYTES`](crate::MAX_FILE_BYTES).
    #[error("it is larger than the limit of 500 MB")]
    FileTooLarge,
    /// It is larger than the limit given to [`gunzip_within`](crate::gunzip_within).
    #[error("it is larger than the limit of {} MB", *.limit as f64 / 1e6)]
    LargerThan {
        /// In bytes.
        limit: u64,
    },
    /// Its cells touch more than [`MAX_LEAVES`](crate::MAX_LEAVES).
    #[error("its cells cover more than the limit of 4 million blocks of 32 by 32; such a pattern needs macrocell")]
    TooManyCells,
    /// A count, position or generation is past the limits.
    #[error("{0} is too large")]
    TooLarge(Quantity),
    /// The rule or grid is wrong, missing, or of a kind that Petri does not run.
    #[error(transparent)]
    Rule(#[from] WorldError),
    /// A feature that Petri does not run.
    #[error("{0} is not supported")]
    Unsupported(Feature),
    /// A mistake in the format.
    #[error("{0}")]
    Malformed(Mistake),
    /// Some cells lie outside the file's own grid. The whole file comes along, so that it can be mended.
    #[error("some cells lie outside the pattern's own grid, {}", .0.snapshot.world.grid)]
    OutsideGrid(Box<PatternFile>),
}

impl Cause {
    pub(crate) fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }
}

/// A number that has a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Quantity {
    /// The length of a run.
    #[error("a count")]
    Count,
    /// A cell's distance from the origin.
    #[error("a position, past the limit of 2^120,")]
    Position,
    /// The generation.
    #[error("the generation, past the limit of 2^126,")]
    Generation,
    /// The level of a macrocell's node.
    #[error("the tree's depth, past the limit of 122 levels,")]
    TreeDepth,
}

/// Something that a file may rightly hold, but Petri does not run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Feature {
    /// Xlife's `#I`, where nothing true can be shown without it.
    #[error("a pattern put together with Xlife's #I")]
    Includes,
    /// A family of MCell's that has a notation of its own, by its name.
    #[error("MCell's “{0}” family of rules")]
    MCellFamily(String),
}

/// A way in which a file breaks its format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mistake {
    /// A character that means nothing in RLE.
    #[error("unexpected “{}”; RLE has b for a dead cell, o for a live one and $ to end a row", .0.escape_debug())]
    UnexpectedInRle(char),
    /// A character that means nothing in a picture.
    #[error("unexpected “{}”; a row has . for a dead cell and O or * for a live one", .0.escape_debug())]
    UnexpectedInRow(char),
    /// A count in a picture with no cell after it.
    #[error("a row ends in a number; cells are . and O, not digits")]
    RowEndsInNumber,
    /// A grid has several marks that could each be the live one.
    #[error("it is not clear which of “{0}” and “{1}” is live; use one mark for live cells, and . or 0 for dead ones")]
    WhichIsLive(char, char),
    /// In a grid with commas, a field is not one cell.
    #[error("between commas, each field must be one cell, such as 0 or 1")]
    Field,
    /// A line between two rows of a grid is not a row.
    #[error("this line is not a row of cells, but there are rows above and below it")]
    TextAmongRows,
    /// A list of rows or cells does not end.
    #[error("a bracket is never closed; is the file cut off?")]
    UnclosedBracket,
    /// Nothing shows where an RLE's header ends.
    #[error("the header runs into the cells; put a line break after it")]
    HeaderRunsIntoCells,
    /// A cell in a state past the rule's last.
    #[error("the file's rule has no state {0}")]
    NoSuchState(u32),
    /// The generation is not a number.
    #[error("the generation must be a whole number, 0 or more")]
    Generation,
    /// The position in `#CXRLE` is not two numbers.
    #[error("the position must be written Pos=x,y")]
    Position,
    /// A line in a list of cells is not two numbers.
    #[error("a cell is two whole numbers, x and y")]
    Coordinates,
    /// An apgcode's last `y` has no digit after it.
    #[error("the apgcode ends in the middle of a gap")]
    ApgcodeEndsInGap,
    /// An apgcode has layers, whose meaning depends on a rule that it does not give.
    #[error("the apgcode has several states, so it needs a rule that has them: give --rule on the command line")]
    ApgcodeNeedsRule,
    /// A macrocell's leaf is too large, or holds other characters.
    #[error("a leaf is at most 8 rows of 8 cells, written with . * and $")]
    Leaf,
    /// A macrocell's node is not five numbers.
    #[error("a node is a level and four node numbers; is the file cut off?")]
    Node,
    /// A macrocell's node has a child of the wrong size.
    #[error("node {child} has level {level}, so it cannot be a quarter of level {parent_level}")]
    ChildLevel {
        /// The child's number.
        child: u32,
        /// The child's level.
        level: u32,
        /// The level of the node that refers to it.
        parent_level: u32,
    },
    /// A macrocell's node has a child that does not come before it.
    #[error("it refers to node {child}, but only {earlier_nodes} come before it")]
    ChildMissing {
        /// The child's number.
        child: u32,
        /// How many nodes there are so far.
        earlier_nodes: usize,
    },
}

/// A cause, and the line on which it shows.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct ReadError {
    /// Counted from 1. `None` if the fault is in the file as a whole.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: Cause,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}
