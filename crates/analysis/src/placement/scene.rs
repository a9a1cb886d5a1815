//! The cells around the part, laid out on the plane, where a fate can be proved.
//!
//! On a dish with joined edges a gun in time shoots itself, so the dish is cut open along empty lines. Of a large or
//! unsettled dish only a square around the part is taken. Either way there is a choice, and it goes to the layout
//! that longest behaves, where the part is held, as the dish does.

use std::cmp::Reverse;

use petri_engine::{Generation, Grid, Pattern, Point, Rect, Snapshot, Topology};

use super::Obstacle;
use super::difference::Output;
use super::dish::Dish;
use super::part::Part;
use super::proof::{Proved, prove};
use crate::halt::Halt;
use crate::islands::{gather, islands};
use crate::lab::Lab;
use crate::marks;
use crate::seams::Seams;
use crate::simulator::Simulator;

const MOST_CELLS: u64 = 4_000;
/// With less room than this for each live cell, there is nowhere to put anything.
const LEAST_ROOM_PER_CELL: u64 = 3;
/// A dish with more leaves is taken whole only if no square will do, since every trial would run all of it.
const MOST_LEAVES_PREFERRED: u32 = 32;
/// How far past the part's reach the squares go, in order of preference.
const MARGINS: [i128; 4] = [96, 320, 1024, 16];
const MOST_CUTS: usize = 4;
const MOST_LAYOUTS_STUDIED: usize = 3;
/// A layout is compared with the dish this far around the middle of the part, and for this long.
const COMPARED_RADIUS: i128 = 12;
const COMPARED_GENERATIONS: Generation = 1_024;
const GENERATIONS_TO_SETTLE: Generation = 6_000;

pub struct Scene {
    /// On the plane, and without marks.
    pub start: Snapshot,
    /// The generation from which nothing new happens in it.
    pub settles_at: Generation,
    /// A moment well after that.
    pub end: Snapshot,
    pub output: Output,
    /// What it is a layout of.
    pub dish: Dish,
    /// Whether it has all the dish's cells.
    pub is_whole: bool,
}

impl Scene {
    pub fn around(lab: &mut Lab, part: &Part, rest: &Snapshot) -> Result<Self, Obstacle> {
        let dish = Dish::new(rest);
        let middle = Rect::new(part.centre, 1, 1);
        let compared = middle.expanded(COMPARED_RADIUS);
        let mut layouts = Vec::new();
        for cells in distinct_layouts(&mut lab.simulator, rest, middle.expanded(part.reach.into()))? {
            let start = Snapshot { pattern: cells, world: rest.world.on_the_plane(), generation: rest.generation };
            // Leaving out all that is there would show nothing.
            if start.pattern.is_empty() && !Seams::of(rest.world.grid).unfold(&rest.pattern, compared).is_empty() {
                continue;
            }
            let is_whole = start.pattern.cell_count() == rest.pattern.cell_count();
            let start = marks::unmarked(&start);
            let agrees_for = dish.agreement_with_layout(&mut lab.simulator, &start, compared, COMPARED_GENERATIONS)?;
            layouts.push((Reverse(agrees_for), start, is_whole));
        }
        if layouts.is_empty() {
            return Err(Obstacle::Crowded);
        }
        layouts.sort_by_key(|&(agrees_for, ..)| agrees_for);
        for (_, start, is_whole) in layouts.into_iter().take(MOST_LAYOUTS_STUDIED) {
            let Proved { fate, end, output_period } = match prove(lab, &start, GENERATIONS_TO_SETTLE) {
                Ok(proved) => proved,
                Err(Halt::Cancelled) => return Err(Halt::Cancelled.into()),
                Err(_) => continue,
            };
            let output = Output::of(lab, &end, output_period)?;
            return Ok(Self { start, settles_at: fate.generation, end, output, dish, is_whole });
        }
        Err(Obstacle::Unsettled)
    }
}

/// In order of preference, and none with too many cells.
fn distinct_layouts(simulator: &mut Simulator, rest: &Snapshot, searched: Rect) -> Result<Vec<Pattern>, Halt> {
    let grid = rest.world.grid;
    let seams = Seams::of(grid);
    let most_searched = searched.area() as u64 / LEAST_ROOM_PER_CELL;
    let uncrowded = |window: Rect| {
        let cells = seams.unroll(&rest.pattern, window, rest.world.rule);
        (cells.cell_count() <= MOST_CELLS && cells.clipped(searched).cell_count() <= most_searched).then_some(cells)
    };
    // No cell may be seen twice.
    let one_lap = grid.rect().translated(searched.centre() - grid.rect().centre());
    let mut layouts = Vec::new();
    for margin in MARGINS {
        let square = searched.expanded(margin);
        let window = square.intersection(one_lap).filter(|_| is_joined(grid)).unwrap_or(square);
        let Some(cells) = uncrowded(window) else { continue };
        // Half a glider would turn into something that stands in the way of the next.
        let inside = window.expanded(-simulator.interaction_range());
        let islands = islands(simulator, &cells)?;
        layouts.push(gather(islands.iter().filter(|island| inside.encloses(island.bounds))));
    }
    if rest.pattern.cell_count() <= MOST_CELLS {
        let is_preferred = rest.pattern.leaf_count() <= MOST_LEAVES_PREFERRED;
        let position = if is_preferred { 0 } else { layouts.len().saturating_sub(1) };
        layouts.splice(position..position, whole_windows(rest, searched.centre()).into_iter().filter_map(uncrowded));
    }
    let mut distinct = Vec::new();
    for cells in layouts {
        if !distinct.contains(&cells) {
            distinct.push(cells);
        }
    }
    Ok(distinct)
}

fn is_joined(grid: Grid) -> bool {
    !grid.is_endless() && grid.topology() != Topology::Plane
}

/// Windows of the grid's size: the grid itself, and those with their sides in its widest empty bands.
fn whole_windows(rest: &Snapshot, centre: Point) -> Vec<Rect> {
    let grid = rest.world.grid;
    let area = grid.rect();
    if !is_joined(grid) {
        return vec![area];
    }
    let cells = rest.pattern.cells();
    let lefts = cuts(cells.iter().map(|cell| cell.x), area.min.x, grid.width().into(), centre.x);
    let tops = cuts(cells.iter().map(|cell| cell.y), area.min.y, grid.height().into(), centre.y);
    let window = |left, top| Rect::new(Point::new(left, top), area.width(), area.height());
    tops.iter().flat_map(|&top| lefts.iter().map(move |&left| window(left, top))).collect()
}

/// Where a window may start along an axis that is `size` cells round, or endless if that is 0.
fn cuts(occupied: impl Iterator<Item = i128>, edge: i128, size: i128, centre: i128) -> Vec<i128> {
    let mut starts = vec![edge];
    let mut occupied: Vec<_> = occupied.collect();
    occupied.sort_unstable();
    let Some(&first) = occupied.first().filter(|_| size > 0) else { return starts };
    occupied.push(first + size);
    let mut gaps: Vec<_> = occupied.windows(2).map(|pair| pair[0] + 1..pair[1]).filter(|gap| !gap.is_empty()).collect();
    gaps.sort_by_key(|gap| Reverse(gap.end - gap.start));
    for gap in gaps.into_iter().take(MOST_CUTS) {
        for lap in [-2 * size, -size, 0] {
            // A part that is held in the gap may belong with either side of it.
            if (gap.start + lap..gap.end + lap + size).contains(&centre) {
                starts.push(gap.start + lap);
            }
        }
    }
    starts
}
