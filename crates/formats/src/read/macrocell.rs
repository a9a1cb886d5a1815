//! Golly's quadtree format. Its nodes become shared squares, so billions of cells take a moment.

use petri_engine::{COORDINATE_LIMIT, LEAF_LEVEL, LeafRows, Pattern, Point, Square};

use super::draft::Draft;
use super::lines::{Line, trim};
use super::{Cause, ReadError};
use crate::write::MACROCELL_CENTRE;

/// The deepest tree whose cells can be within the coordinate limit, with a level to spare for empty margins.
const MAX_LEVEL: u32 = COORDINATE_LIMIT.ilog2() + 2;

enum Node {
    /// Smaller than a leaf of the engine's.
    Small([u16; 16]),
    Large(Square),
}

/// Numbered from 1, each with its level.
struct Nodes(Vec<(u32, Node)>);

pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>, draft: &mut Draft) -> Result<(), ReadError> {
    let mut nodes = Nodes(Vec::new());
    for (number, line) in lines {
        let line = trim(line);
        if let Some(tagged) = line.strip_prefix('#') {
            match tagged.split_once(' ').unwrap_or((tagged, "")) {
                ("R", rule) => draft.set_rule(rule, number)?,
                ("G", generation) => draft.set_generation(generation).map_err(|cause| cause.at(number))?,
                ("FRAMES" | "FRAME", _) => {
                    draft.left_out = Some("Only the last frame of its timeline was opened.".into())
                }
                _ => draft.notes.add_tagged(tagged),
            }
        } else if !line.is_empty() && !line.starts_with('[') {
            let node = if line.starts_with(['.', '*', '$']) { leaf(line) } else { nodes.branch(line, draft) };
            nodes.0.push(node.map_err(|cause| cause.at(number))?);
        }
    }
    draft.pattern = match nodes.0.pop() {
        None => Pattern::default(),
        Some((level, Node::Large(root))) if level > LEAF_LEVEL => Pattern::from_square(root, level, MACROCELL_CENTRE),
        Some((level, root)) => {
            let leaf = match root {
                Node::Small(rows) => Square::leaf(join_rows([&rows, &[0; 16], &[0; 16], &[0; 16]], 16)),
                Node::Large(leaf) => leaf,
            };
            let root = Square::join([Square::EMPTY, Square::EMPTY, Square::EMPTY, leaf]);
            Pattern::from_square(root, LEAF_LEVEL + 1, MACROCELL_CENTRE - Point::diagonal(1 << (level - 1)))
        }
    };
    Ok(())
}

fn leaf(line: &str) -> Result<(u32, Node), Cause> {
    let (mut rows, mut x, mut y) = ([0; 16], 0, 0);
    for byte in line.bytes() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => (rows[y], x) = (rows[y] | u16::from(byte == b'*') << x, x + 1),
            _ => return Err(Cause::Malformed("a leaf is at most 8 rows of 8 cells, written with . * and $".into())),
        }
    }
    Ok((3, Node::Small(rows)))
}

/// Reads each byte once, since a large file is little else than these lines.
fn five_numbers(line: &str) -> Option<[u32; 5]> {
    let (mut numbers, mut rest) = ([0u32; 5], line.as_bytes());
    for number in &mut numbers {
        rest = rest.trim_ascii_start();
        let length = rest.len();
        while let [digit @ b'0'..=b'9', after @ ..] = rest {
            (*number, rest) = (number.checked_mul(10)?.checked_add(u32::from(digit - b'0'))?, after);
        }
        if rest.len() == length {
            return None;
        }
    }
    rest.is_empty().then_some(numbers)
}

#[inline]
fn join_rows([nw, ne, sw, se]: [&[u16; 16]; 4], half: usize) -> LeafRows {
    let mut rows = [0; 32];
    for y in 0..half {
        rows[y] = u32::from(nw[y]) | u32::from(ne[y]) << half;
        rows[y + half] = u32::from(sw[y]) | u32::from(se[y]) << half;
    }
    rows
}

impl Nodes {
    fn branch(&self, line: &str, draft: &Draft) -> Result<(u32, Node), Cause> {
        let Some([level, nw, ne, sw, se]) = five_numbers(line).filter(|&[level, ..]| level > 0) else {
            return Err(Cause::Malformed("a node is a level and four node numbers; is the file cut off?".into()));
        };
        if level > MAX_LEVEL {
            return Err(Cause::TooLarge("the tree's depth, past the limit of 122 levels,"));
        } else if level == 1 {
            let pair =
                |west, east| Ok::<_, Cause>(u16::from(draft.is_live(west)?) | u16::from(draft.is_live(east)?) << 1);
            let mut rows = [0; 16];
            (rows[0], rows[1]) = (pair(nw, ne)?, pair(sw, se)?);
            return Ok((level, Node::Small(rows)));
        }
        let children = [self.child(nw, level)?, self.child(ne, level)?, self.child(sw, level)?, self.child(se, level)?];
        if level > LEAF_LEVEL {
            let squares = children
                .map(|child| if let Some(Node::Large(square)) = child { square.clone() } else { Square::EMPTY });
            return Ok((level, Node::Large(Square::join(squares))));
        }
        let parts = children.map(|child| if let Some(Node::Small(rows)) = child { rows } else { &[0; 16] });
        if level == LEAF_LEVEL {
            return Ok((level, Node::Large(Square::leaf(join_rows(parts, 16)))));
        }
        let rows = join_rows(parts, 1 << (level - 1));
        Ok((level, Node::Small(std::array::from_fn(|y| rows[y] as u16))))
    }

    #[inline(always)]
    fn child(&self, number: u32, parent_level: u32) -> Result<Option<&Node>, Cause> {
        let Some(index) = number.checked_sub(1) else { return Ok(None) };
        match self.0.get(index as usize) {
            Some((level, node)) if level + 1 == parent_level => Ok(Some(node)),
            Some((level, _)) => Err(Cause::Malformed(format!(
                "node {number} has level {level}, so it cannot be a quarter of level {parent_level}"
            ))),
            None => {
                Err(Cause::Malformed(format!("it refers to node {number}, but only {} come before it", self.0.len())))
            }
        }
    }
}
