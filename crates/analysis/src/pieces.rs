//! Splits a repeating group of cells into the smallest objects that would each run the same alone,
//! as Catagolue does: a bi-block is two blocks, but an aircraft carrier is one object.
//!
//! Cells that touch, or of which one helps the other to live, form a *strand*. Where strands merely lie near each
//! other, they may jointly keep some site empty. A set of strands stands alone if all such sites stay empty.

use std::ops::Range;

use petri_engine::{Point, Rect, Rule};

use crate::sets::DisjointSets;
use crate::symmetry::{Tiling, neighbour};

/// Up to this many strands, every partition is considered.
const MOST_FOR_EXACT: usize = 10;

/// The memory that splitting takes for each cell of each phase, most of it for the sites round the cell.
pub const BYTES_PER_CELL: u64 = 700;

/// Some cells, split.
pub struct Split {
    /// Each piece's cells in the first phase.
    pub pieces: Vec<Vec<Point>>,
    /// If so, they are one piece in every phase and orientation.
    pub is_one_strand: bool,
}

/// `phases` is one period, each in reading order, and `shift` the displacement over it.
pub fn split(phases: &[Vec<Point>], shift: Point, rule: &Rule, tiling: Tiling) -> Split {
    let touching: Vec<_> = touching_bits(tiling).map(neighbour).collect();
    let strands = Strands::find(phases, shift, &touching);
    if strands.count == 1 {
        return Split { pieces: vec![phases[0].clone()], is_one_strand: true };
    }
    let sites = SharedSites::find(phases, &strands, rule, tiling);
    let mut sets = if strands.count <= MOST_FOR_EXACT {
        join_exactly(strands.count, &sites)
    } else {
        join_greedily(strands.count, &sites)
    };
    let mut pieces = vec![Vec::new(); strands.count];
    for (&cell, &strand) in phases[0].iter().zip(&strands.of_cell) {
        pieces[sets.root(strand)].push(cell);
    }
    pieces.retain(|piece| !piece.is_empty());
    Split { pieces, is_one_strand: false }
}

/// Each strand's cells in the first phase, if a cell touches those at these offsets, which come in opposite pairs.
pub fn strands(phases: &[Vec<Point>], shift: Point, touching: &[Point]) -> Vec<Vec<Point>> {
    let strands = Strands::find(phases, shift, touching);
    let mut cells = vec![Vec::new(); strands.count];
    for (&cell, &strand) in phases[0].iter().zip(&strands.of_cell) {
        cells[strand].push(cell);
    }
    cells.retain(|strand| !strand.is_empty());
    cells
}

/// One number for a cell near the origin, or for an offset. They add as points do, and sort in reading order.
fn key(cell: Point) -> i128 {
    (cell.y << 64) + cell.x
}

/// The bits of a neighbourhood that stand for the cell itself and those that it touches.
fn touching_bits(tiling: Tiling) -> impl Iterator<Item = usize> {
    (0..9).filter(move |&bit| tiling.touches(neighbour(bit)))
}

struct Strands {
    count: usize,
    /// The one with the most cells.
    largest: usize,
    /// Phase after phase.
    of_cell: Vec<usize>,
}

impl Strands {
    fn find(phases: &[Vec<Point>], shift: Point, touching: &[Point]) -> Self {
        let keys: Vec<_> = phases.iter().flatten().map(|&cell| key(cell)).collect();
        let mut sets = DisjointSets::new(keys.len());
        // Both ranges are in reading order, so one walk along them finds every pair.
        let mut join_at_offset = |cells: Range<usize>, mut others: Range<usize>, offset: Point| {
            for number in cells {
                let wanted = keys[number] + key(offset);
                while !others.is_empty() && keys[others.start] < wanted {
                    others.start += 1;
                }
                if !others.is_empty() && keys[others.start] == wanted {
                    sets.join(number, others.start);
                }
            }
        };
        let mut now = 0..phases[0].len();
        for phase in 1..=phases.len() {
            let (next, moved) = match phases.get(phase) {
                Some(cells) => (now.end..now.end + cells.len(), Point::ZERO),
                None => (0..phases[0].len(), shift),
            };
            for &offset in touching {
                if key(offset) > 0 {
                    join_at_offset(now.clone(), now.clone(), offset);
                }
                join_at_offset(now.clone(), next.clone(), offset - moved);
            }
            now = next;
        }
        let mut strands = Self { count: 0, largest: 0, of_cell: vec![0; keys.len()] };
        let mut most_cells = 0;
        for members in sets.into_partition().sets() {
            if members.len() > most_cells {
                most_cells = members.len();
                strands.largest = strands.count;
            }
            for &member in members {
                strands.of_cell[member] = strands.count;
            }
            strands.count += 1;
        }
        strands
    }
}

/// What lies round an empty cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    is_odd_phase: bool,
    /// The strand of each live cell, in the order of a rule's bits.
    neighbours: [Option<usize>; 9],
}

impl Site {
    fn strands(&self) -> impl Iterator<Item = usize> {
        self.neighbours.into_iter().flatten()
    }
}

/// The distinct sites that have more than one strand round them.
struct SharedSites {
    sites: Vec<Site>,
    rule_from_even: Rule,
    rule_from_odd: Rule,
}

impl SharedSites {
    fn find(phases: &[Vec<Point>], strands: &Strands, rule: &Rule, tiling: Tiling) -> Self {
        let touching: Vec<_> = touching_bits(tiling).map(|bit| (bit, key(neighbour(bit)))).collect();
        let largest = strands.largest;
        let mut sites = Vec::new();
        let mut strands_of_cells = &strands.of_cell[..];
        // Each place that a live cell touches, the bit of that cell as seen from there, and its strand.
        let mut touches: Vec<(i128, usize, usize)> = Vec::new();
        for (phase, cells) in phases.iter().enumerate() {
            let own_strands = strands_of_cells.split_off(..cells.len()).expect("each cell has a strand");
            let cells = cells.iter().copied().zip(own_strands.iter().copied());
            // Every shared site is beside a cell that is not in the largest strand.
            let lesser = cells.clone().filter(|&(_, strand)| strand != largest);
            let Some(area) = lesser.map(|(cell, _)| Rect::new(cell, 1, 1)).reduce(Rect::union) else { continue };
            let area = area.expanded(2);
            touches.clear();
            for (cell, strand) in cells.filter(|&(cell, _)| area.contains(cell)) {
                touches.extend(touching.iter().map(|&(bit, offset)| (key(cell) + offset, 8 - bit, strand)));
            }
            touches.sort_unstable_by_key(|&(place, ..)| place);
            for around in touches.chunk_by(|a, b| a.0 == b.0) {
                let (.., first_strand) = around[0];
                if around.iter().any(|&(.., strand)| strand != first_strand) {
                    let mut site = Site { is_odd_phase: phase % 2 == 1, neighbours: [None; 9] };
                    for &(_, bit, strand) in around {
                        site.neighbours[bit] = Some(strand);
                    }
                    sites.push(site);
                }
            }
        }
        sites.sort_unstable();
        sites.dedup();
        let [rule_from_even, rule_from_odd] = [false, true].map(|from_odd| rule.relative_to_background(from_odd));
        Self { sites, rule_from_even, rule_from_odd }
    }

    /// Whether a cell would be born at the site if only some strands were there.
    fn comes_alive(&self, site: &Site, is_present: impl Fn(usize) -> bool) -> bool {
        let mut cells = 0;
        for (bit, strand) in site.neighbours.into_iter().enumerate() {
            if strand.is_some_and(&is_present) {
                cells |= 1 << bit;
            }
        }
        let rule = if site.is_odd_phase { &self.rule_from_odd } else { &self.rule_from_even };
        rule.lives(cells)
    }
}

/// A set of strands, one bit for each.
type StrandMask = usize;

fn has_strand(set: StrandMask, strand: usize) -> bool {
    set >> strand & 1 == 1
}

fn join_exactly(count: usize, shared: &SharedSites) -> DisjointSets {
    let stands_alone =
        |set| !shared.sites.iter().any(|site| shared.comes_alive(site, |strand| has_strand(set, strand)));
    let mut sets = DisjointSets::new(count);
    for part in finest_partition(count, stands_alone) {
        let highest = part.ilog2() as usize;
        for strand in 0..highest {
            if has_strand(part, strand) {
                sets.join(strand, highest);
            }
        }
    }
    sets
}

/// Joins the strands round any site that one set alone would bring to life, until there is none.
fn join_greedily(count: usize, shared: &SharedSites) -> DisjointSets {
    let mut sets = DisjointSets::new(count);
    loop {
        let roots: Vec<_> = (0..count).map(|strand| sets.root(strand)).collect();
        let is_at_risk =
            |site: &&Site| site.strands().any(|own| shared.comes_alive(site, |strand| roots[strand] == roots[own]));
        let Some(site) = shared.sites.iter().find(is_at_risk) else { return sets };
        for (strand, next) in site.strands().zip(site.strands().skip(1)) {
            sets.join(strand, next);
        }
    }
}

/// The best way found to partition a set. More parts are better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Division {
    part_count: usize,
    first_part: StrandMask,
}

/// The partition of `count` strands into the most sets that each stand alone.
fn finest_partition(count: usize, stands_alone: impl Fn(StrandMask) -> bool) -> Vec<StrandMask> {
    let singles = (0..count).map(|strand| 1 << strand);
    if singles.clone().all(&stands_alone) {
        return singles.collect();
    }
    let all = (1 << count) - 1;
    let standing: Vec<_> = (1..=all).filter(|&set| set == all || stands_alone(set)).collect();
    let mut best: Vec<Option<Division>> = vec![None; all + 1];
    best[0] = Some(Division { part_count: 0, first_part: 0 });
    for set in 1..=all {
        let lowest_strand = set.trailing_zeros() as usize;
        for &part in &standing {
            let is_first_part = has_strand(part, lowest_strand) && part & !set == 0;
            if is_first_part && let Some(rest) = best[set & !part] {
                best[set] = best[set].max(Some(Division { part_count: rest.part_count + 1, first_part: part }));
            }
        }
    }
    let mut parts = Vec::new();
    let mut left = all;
    while left != 0
        && let Some(division) = best[left]
    {
        parts.push(division.first_part);
        left &= !division.first_part;
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strands_that_need_each_other_stay_together() {
        let needs_partner = |set| has_strand(set, 0) == has_strand(set, 2);
        assert_eq!(finest_partition(4, needs_partner), [0b0101, 0b0010, 0b1000]);
        assert_eq!(finest_partition(3, |_| false), [0b111]);
    }
}
