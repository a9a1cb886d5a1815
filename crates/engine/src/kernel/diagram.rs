//! Any rule at all, compiled to a binary decision diagram that is evaluated from the bottom up.

use fearless_simd::prelude::*;

use super::{Circuit, Row, Vector, Words, gates};
use crate::Rule;

const NEVER: u8 = 0;
const ALWAYS: u8 = 1;
/// The nine cells come next, in the order of a neighbourhood's bits, and then the decisions.
const FIRST_CELL: u8 = 2;
const FIRST_DECISION: u8 = FIRST_CELL + 9;

#[derive(Clone, Copy, PartialEq)]
struct Decision {
    cell: u8,
    if_live: u8,
    if_dead: u8,
}

#[derive(Clone)]
pub struct Diagram {
    /// A diagram of nine variables has at most 141 decisions, so a byte names any value.
    decisions: Vec<Decision>,
    answer: u8,
    values: [Words; 256],
}

impl Diagram {
    pub fn new(rule: &Rule) -> Self {
        let mut decisions = Vec::new();
        let mut table: Vec<u8> = (0..512).map(|cells| if rule.lives(cells) { ALWAYS } else { NEVER }).collect();
        for cell in FIRST_CELL..FIRST_DECISION {
            let mut decide = |if_dead, if_live| match (if_dead, if_live) {
                _ if if_dead == if_live => if_dead,
                (NEVER, ALWAYS) => cell,
                _ => {
                    let decision = Decision { cell, if_live, if_dead };
                    let index = decisions.iter().position(|&known| known == decision).unwrap_or_else(|| {
                        decisions.push(decision);
                        decisions.len() - 1
                    });
                    FIRST_DECISION + index as u8
                }
            };
            table = table.chunks(2).map(|pair| decide(pair[0], pair[1])).collect();
        }
        let mut values = [Words::default(); 256];
        values[usize::from(ALWAYS)] = Words([u64::MAX; 8]);
        Self { decisions, answer: table[0], values }
    }

    pub fn len(&self) -> usize {
        self.decisions.len()
    }
}

impl Circuit for Diagram {
    #[inline(always)]
    fn next<S: Simd>(&mut self, above: &Row<S>, here: &Row<S>, below: &Row<S>) -> Vector<S> {
        let (values, simd) = (&mut self.values, here.cells.simd);
        for (row, first) in [(below, FIRST_CELL), (here, FIRST_CELL + 3), (above, FIRST_CELL + 6)] {
            values[usize::from(first)].store(row.east);
            values[usize::from(first) + 1].store(row.cells);
            values[usize::from(first) + 2].store(row.west);
        }
        let mut index = FIRST_DECISION;
        for &Decision { cell, if_live, if_dead } in &self.decisions {
            let value = gates::choose(
                values[usize::from(cell)].load(simd),
                values[usize::from(if_live)].load(simd),
                values[usize::from(if_dead)].load(simd),
            );
            values[usize::from(index)].store(value);
            index = index.wrapping_add(1);
        }
        values[usize::from(self.answer)].load(simd)
    }
}
