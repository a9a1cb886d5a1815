//! Golly's quadtree format. Its nodes become shared squares, so billions of cells take a moment.

use petri_engine::{COORDINATE_LIMIT, LEAF_LEVEL, LeafRows, Pattern, Point, Square, State};

use super::builder::FileBuilder;
use super::lines::{Lines, trim};
use super::{Cause, Mistake, Quantity, ReadError, Remark, numbers};
use crate::Format;
use crate::write::MACROCELL_CENTRE;

/// The deepest tree whose cells can be within the coordinate limit, with a level to spare for empty margins.
const MAX_LEVEL: u32 = COORDINATE_LIMIT.ilog2() + 2;
/// The format's own leaves are 8 by 8.
const BLOCK_LEVEL: u32 = 3;
const BLOCK_SIDE: usize = 1 << BLOCK_LEVEL;

/// The side of a quarter of the engine's leaf.
const SMALL_SIDE: usize = 16;
/// A square of at most [`SMALL_SIDE`], in the top left corner.
type SmallRows = [u16; SMALL_SIDE];
const NO_ROWS: SmallRows = [0; SMALL_SIDE];

struct Node {
    level: u32,
    cells: Cells,
}

enum Cells {
    /// Smaller than a leaf of the engine's.
    Small(SmallRows),
    Large(Square),
}

/// One plane of the nodes so far, which the file numbers from 1.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
}

/// A tree for each bit of the states that have come up, lowest first. All have the same nodes at the same levels.
struct Planes {
    trees: Vec<Tree>,
}

pub fn read(lines: Lines, first_line: usize, file: &mut FileBuilder) -> Result<(), ReadError> {
    let mut planes = Planes { trees: vec![Tree::default()] };
    for line in lines {
        let text = trim(line.text);
        if let Some(tagged) = text.strip_prefix('#') {
            read_tagged(tagged, line.number, file)?;
        } else if text.is_empty() || line.number < first_line {
            file.add_prose(text.trim_start_matches('!'));
        } else if !text.starts_with('[') {
            planes.add(text, file).map_err(|cause| cause.at(line.number))?;
        } else if text.starts_with("[M2]") && !planes.nodes().is_empty() {
            file.remark(Remark::MorePatterns);
            break;
        }
    }
    file.set_pattern(Pattern::from_planes(planes.trees.into_iter().map(Tree::into_pattern).collect()));
    file.format = Some(Format::Macrocell);
    Ok(())
}

/// Reads a line without its `#`.
fn read_tagged(tagged: &str, number: usize, file: &mut FileBuilder) -> Result<(), ReadError> {
    let (tag, value) = tagged.split_once(' ').unwrap_or((tagged, ""));
    match tag {
        "R" => file.set_rule(value, number)?,
        "G" => file.generation = numbers::generation(value).map_err(|cause| cause.at(number))?,
        "FRAMES" | "FRAME" => file.remark(Remark::LastFrameOnly),
        _ => file.notes.add_tagged(tagged),
    }
    Ok(())
}

impl Planes {
    fn nodes(&self) -> &[Node] {
        &self.trees[0].nodes
    }

    fn add(&mut self, line: &str, file: &mut FileBuilder) -> Result<(), Cause> {
        if line.starts_with(['.', '*', '$']) {
            self.trees[0].nodes.push(read_block(line)?);
            for tree in &mut self.trees[1..] {
                tree.nodes.push(Node::empty(BLOCK_LEVEL));
            }
            return Ok(());
        }
        let Some([level @ 1..=u32::MAX, nw, ne, sw, se]) = five_numbers(line) else {
            return Err(Cause::Malformed(Mistake::Node));
        };
        if level > MAX_LEVEL {
            return Err(Cause::TooLarge(Quantity::TreeDepth));
        }
        if level == 1 {
            self.add_four_states([file.state(nw)?, file.state(ne)?, file.state(sw)?, file.state(se)?]);
            return Ok(());
        }
        for tree in &mut self.trees {
            tree.add_branch(level, [nw, ne, sw, se])?;
        }
        Ok(())
    }

    /// Adds the 2 by 2 leaf of a file with many states.
    fn add_four_states(&mut self, states: [State; 4]) {
        while states.iter().any(|&state| u32::from(state) >> self.trees.len() != 0) {
            let nodes = self.nodes().iter().map(|node| Node::empty(node.level)).collect();
            self.trees.push(Tree { nodes });
        }
        for (bit, tree) in self.trees.iter_mut().enumerate() {
            let mut rows = NO_ROWS;
            for (index, state) in states.into_iter().enumerate() {
                rows[index / 2] |= u16::from(state >> bit & 1) << (index % 2);
            }
            tree.nodes.push(Node { level: 1, cells: Cells::Small(rows) });
        }
    }
}

impl Node {
    fn empty(level: u32) -> Self {
        Self { level, cells: if level < LEAF_LEVEL { Cells::Small(NO_ROWS) } else { Cells::Large(Square::EMPTY) } }
    }
}

impl Tree {
    fn add_branch(&mut self, level: u32, [nw, ne, sw, se]: [u32; 4]) -> Result<(), Cause> {
        let child = |number| self.child(number, level);
        let cells = join([child(nw)?, child(ne)?, child(sw)?, child(se)?], level);
        self.nodes.push(Node { level, cells });
        Ok(())
    }

    /// `None` is the empty square, which the file numbers 0.
    #[inline(always)]
    fn child(&self, child: u32, parent_level: u32) -> Result<Option<&Cells>, Cause> {
        let Some(index) = child.checked_sub(1) else { return Ok(None) };
        let Some(node) = self.nodes.get(index as usize) else {
            return Err(Cause::Malformed(Mistake::ChildMissing { child, earlier_nodes: self.nodes.len() }));
        };
        if node.level + 1 != parent_level {
            return Err(Cause::Malformed(Mistake::ChildLevel { child, level: node.level, parent_level }));
        }
        Ok(Some(&node.cells))
    }

    /// The last node is the root.
    fn into_pattern(mut self) -> Pattern {
        let Some(Node { level, cells }) = self.nodes.pop() else { return Pattern::default() };
        let leaf = match cells {
            Cells::Large(root) if level > LEAF_LEVEL => return Pattern::from_square(root, level, MACROCELL_CENTRE),
            Cells::Large(leaf) => leaf,
            Cells::Small(rows) => Square::leaf(join_rows([&rows, &NO_ROWS, &NO_ROWS, &NO_ROWS], SMALL_SIDE)),
        };
        // A pattern's root is larger than a leaf, so this one becomes the south-east quadrant of another.
        let root = Square::join([Square::EMPTY, Square::EMPTY, Square::EMPTY, leaf]);
        let top_left = MACROCELL_CENTRE - Point::diagonal(1 << (level - 1));
        Pattern::from_square(root, LEAF_LEVEL + 1, top_left)
    }
}

fn read_block(line: &str) -> Result<Node, Cause> {
    let mut rows = NO_ROWS;
    let mut x = 0;
    let mut y = 0;
    for byte in line.bytes() {
        match byte {
            b'$' => {
                x = 0;
                y += 1;
            }
            b'.' | b'*' if x < BLOCK_SIDE && y < BLOCK_SIDE => {
                rows[y] |= u16::from(byte == b'*') << x;
                x += 1;
            }
            _ => return Err(Cause::Malformed(Mistake::Leaf)),
        }
    }
    Ok(Node { level: BLOCK_LEVEL, cells: Cells::Small(rows) })
}

/// Reads each byte once, since a large file is little else than these lines.
fn five_numbers(line: &str) -> Option<[u32; 5]> {
    let mut numbers = [0u32; 5];
    let mut rest = line.as_bytes();
    for number in &mut numbers {
        rest = rest.trim_ascii_start();
        let length_before = rest.len();
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            *number = number.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?;
            rest = after;
        }
        if rest.len() == length_before {
            return None;
        }
    }
    rest.is_empty().then_some(numbers)
}

/// Joins four squares of the level below `level`.
#[inline]
fn join(children: [Option<&Cells>; 4], level: u32) -> Cells {
    if level > LEAF_LEVEL {
        let squares = children.map(|child| match child {
            Some(Cells::Large(square)) => square.clone(),
            _ => Square::EMPTY,
        });
        return Cells::Large(Square::join(squares));
    }
    let quarters = children.map(|child| match child {
        Some(Cells::Small(rows)) => rows,
        _ => &NO_ROWS,
    });
    if level == LEAF_LEVEL {
        return Cells::Large(Square::leaf(join_rows(quarters, SMALL_SIDE)));
    }
    let rows = join_rows(quarters, 1 << (level - 1));
    Cells::Small(std::array::from_fn(|y| rows[y] as u16))
}

#[inline]
fn join_rows([nw, ne, sw, se]: [&SmallRows; 4], quarter_side: usize) -> LeafRows {
    let mut rows = [0; 2 * SMALL_SIDE];
    for y in 0..quarter_side {
        rows[y] = u32::from(nw[y]) | u32::from(ne[y]) << quarter_side;
        rows[y + quarter_side] = u32::from(sw[y]) | u32::from(se[y]) << quarter_side;
    }
    rows
}
