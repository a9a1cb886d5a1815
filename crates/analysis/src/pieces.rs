//! Splits a repeating group of cells into the smallest objects that would each run the same alone,
//! as Catagolue does: a bi-block is two blocks, but an aircraft carrier is one object.
//!
//! Cells that touch, or of which one helps the other to live, form a *strand*. Where strands merely lie near each
//! other, they may jointly keep some site empty. A set of strands stands alone if all such sites stay empty.

use petri_engine::{Point, Rule};
use rustc_hash::FxHashMap;

use crate::islands::Sets;

/// Up to this many strands, every partition is considered.
const MOST_FOR_EXACT: usize = 10;

/// The strand of each live cell round a site, in the order of a neighbourhood's bits.
type Site = [Option<usize>; 9];

fn around(cell: Point) -> impl Iterator<Item = Point> {
    (0..9).map(move |bit| cell + Point::new(1 - bit % 3, 1 - bit / 3))
}

/// `phases` is one period, and `shift` the displacement over it. Returns each object's cells in the first phase.
pub fn split(phases: &[Vec<Point>], shift: Point, rule: &Rule) -> Vec<Vec<Point>> {
    let cells = phases.iter().enumerate().flat_map(|(phase, cells)| cells.iter().map(move |&cell| (phase, cell)));
    let numbers: FxHashMap<(usize, Point), usize> = cells.clone().zip(0..).collect();
    let mut strands = Sets::new(numbers.len());
    for ((phase, cell), number) in cells.clone().zip(0..) {
        let (next_phase, next_cell) = if phase + 1 == phases.len() { (0, cell - shift) } else { (phase + 1, cell) };
        let touching = around(cell).map(|near| (phase, near)).chain(around(next_cell).map(|near| (next_phase, near)));
        touching.filter_map(|key| numbers.get(&key)).for_each(|&other| strands.join(number, other));
    }
    let (mut strand_of, mut count) = (vec![0; numbers.len()], 0);
    strands.for_each(|members| {
        members.iter().for_each(|&member| strand_of[member] = count);
        count += 1;
    });

    let mut shared: FxHashMap<(usize, Point), Site> = FxHashMap::default();
    for ((phase, cell), &strand) in cells.zip(&strand_of).filter(|_| count > 1) {
        around(cell)
            .enumerate()
            .for_each(|(bit, site)| shared.entry((phase, site)).or_default()[8 - bit] = Some(strand));
    }
    shared.retain(|_, site| site.iter().flatten().min() != site.iter().flatten().max());
    let rules = [false, true].map(|from_odd| rule.relative_to_background(from_odd));
    let mut sites: Vec<_> = shared.into_iter().map(|((phase, _), site)| (phase % 2, site)).collect();
    sites.sort_unstable();
    sites.dedup();
    let comes_alive = |&(parity, site): &(usize, Site), is_present: &dyn Fn(usize) -> bool| {
        rules[parity]
            .lives(site.iter().enumerate().map(|(bit, strand)| u16::from(strand.is_some_and(is_present)) << bit).sum())
    };

    let mut objects = Sets::new(count);
    if count <= MOST_FOR_EXACT {
        let stands = |set: usize| !sites.iter().any(|site| comes_alive(site, &|strand| set >> strand & 1 == 1));
        for set in finest_partition(count, stands) {
            (0..count)
                .filter(|strand| set >> strand & 1 == 1)
                .for_each(|strand| objects.join(strand, set.ilog2() as usize));
        }
    } else {
        // Join the strands round any site that one object alone would bring to life, until there is none.
        loop {
            let roots: Vec<_> = (0..count).map(|strand| objects.root(strand)).collect();
            let is_at_risk = |site: &&(usize, Site)| {
                site.1.iter().flatten().any(|&own| comes_alive(site, &|s| roots[s] == roots[own]))
            };
            let Some((_, site)) = sites.iter().find(is_at_risk) else { break };
            site.iter().flatten().zip(site.iter().flatten().skip(1)).for_each(|(&a, &b)| objects.join(a, b));
        }
    }
    let mut pieces = vec![Vec::new(); count];
    phases[0].iter().zip(&strand_of).for_each(|(&cell, &strand)| pieces[objects.root(strand)].push(cell));
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// The partition of `count` strands into the most sets that each stand alone. Sets are bit masks.
fn finest_partition(count: usize, stands: impl Fn(usize) -> bool) -> Vec<usize> {
    if (0..count).all(|strand| stands(1 << strand)) {
        return (0..count).map(|strand| 1 << strand).collect();
    }
    let all = (1 << count) - 1;
    let standing: Vec<_> = (1..=all).filter(|&set| set == all || stands(set)).collect();
    // For each set that can be partitioned, into how many parts, and one of them.
    let mut best: Vec<Option<(usize, usize)>> = vec![None; all + 1];
    best[0] = Some((0, 0));
    for set in 1..=all {
        let lowest = set & set.wrapping_neg();
        let parts = standing.iter().filter(|&&part| part & lowest != 0 && part & !set == 0);
        best[set] = parts.filter_map(|&part| Some((best[set & !part]?.0 + 1, part))).max();
    }
    let mut left = all;
    std::iter::from_fn(|| best[left].filter(|_| left != 0).map(|(_, part)| part).inspect(|part| left &= !part))
        .collect()
}
