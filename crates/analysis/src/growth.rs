//! Proves that a pattern is a gun or a puffer.
//!
//! Seen from the source, a period later the pattern is the same *body* (the source and its streams) plus some free
//! objects: the new heads of the streams, and whatever was let loose earlier. That goes on for ever if the body alone
//! does the same, and no free object can reach the source, another free object, or the lane of another stream.

use std::cmp::Reverse;

use petri_engine::{Blend, Cost, Pattern, Point, Rect, Snapshot, Work};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::effort::{self, Patience};
use crate::halt::Halt;
use crate::islands::{Island, Shape, gather, islands};
use crate::motion::Motion;
use crate::objects::free_objects;
use crate::paths::Lane;
use crate::recurrence::can_be_period;
use crate::simulator::Simulator;
use crate::trials::{Object, Trials};

/// With this many members in a row, each new head has the same neighbours as one that has been seen to last.
const FEWEST_MEMBERS: usize = 3;
/// Members of a stream this near to the source may be needed for it to work.
const SOURCE_MARGIN: i128 = 8;
/// The most periods of the source that one period of a proof is searched for.
const MOST_SOURCE_PERIODS: u64 = 12;
/// The source's reach is measured on at most this many phases, at least this far apart.
const MOST_PHASES_MEASURED: u64 = 64;
const SHORTEST_STRIDE: u64 = 4;
/// So many islands suggest where the source has moved, and so many of their suggestions are tried.
const MOST_LANDMARKS: usize = 24;
const MOST_SHIFTS: usize = 8;
/// So many lengths of stream may have been cut off from a gun, each of so many members.
const MOST_CUT_OFF_STREAMS: usize = 8;
const LONGEST_CUT_OFF_STREAM: usize = 256;

/// Why one attempt at the proof ended.
enum Failure {
    /// A condition does not hold.
    Unproved,
    Halted(Halt),
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

fn require(condition: bool) -> Result<(), Failure> {
    if condition { Ok(()) } else { Err(Failure::Unproved) }
}

/// What a proof that holds has found out.
pub struct GrowthProof {
    /// One period after the moment from which it was made. The other fields are of this generation.
    pub moment: Snapshot,
    pub motion: Motion,
    /// The source's own motion, of which that of the proof is a multiple.
    pub own_motion: Motion,
    pub source: Pattern,
    /// Holds all that the source does, and is never entered by a free object.
    pub reach: Rect,
    /// What was emitted in the period.
    pub heads: Vec<Object>,
    pub patience: Patience,
}

/// `None` if growth with this period cannot be proved.
pub fn prove_growth(
    simulator: &mut Simulator,
    trials: &mut Trials,
    start: &Snapshot,
    period: u64,
    patience: Patience,
) -> Result<Option<GrowthProof>, Halt> {
    let next = simulator.later(start, period.into())?;
    let before = islands(simulator, &start.pattern)?;
    let after = islands(simulator, &next.pattern)?;
    let placed_after: FxHashSet<_> = after.iter().map(|island| (island.corner(), &island.shape)).collect();
    for shift in likely_shifts(&before, &after, period) {
        simulator.spend(effort::GATHERING_PER_CELL * start.pattern.cell_count())?;
        let motion = Motion { period, shift };
        let recurs = |island: &&Island| placed_after.contains(&(island.corner() + shift, &island.shape));
        let recurring: Vec<_> = before.iter().filter(recurs).collect();
        let body = if motion.travels() {
            gather(recurring.into_iter())
        } else {
            without_cut_off_streams(simulator, recurring, period)?
        };
        match check_body(simulator, trials, &body, &next, motion, patience) {
            Ok(proof) => return Ok(Some(proof)),
            Err(Failure::Halted(halt)) => return Err(halt),
            Err(Failure::Unproved) => {}
        }
    }
    Ok(None)
}

/// A length of stream that something has cut off from its gun recurs too, but nothing renews its tail. So it is worn
/// away from that end, and is then among the free objects.
fn without_cut_off_streams(simulator: &mut Simulator, mut body: Vec<&Island>, period: u64) -> Result<Pattern, Halt> {
    let mut cells = gather(body.iter().copied());
    for _ in 0..LONGEST_CUT_OFF_STREAM {
        let later = simulator.later(&simulator.alone(cells.clone()), period.into())?.pattern;
        simulator.spend(effort::GATHERING_PER_CELL * cells.cell_count())?;
        let count = body.len();
        body.retain(|island| island.is_in(&later));
        if !(1..=MOST_CUT_OFF_STREAMS).contains(&(count - body.len())) {
            break;
        }
        cells = gather(body.iter().copied());
    }
    Ok(cells)
}

/// Copies of one object, evenly spaced on their way from the source.
struct Stream {
    /// The member that is new in this period, at the far end.
    head: Object,
    /// How far the stream moves away from the source in a period.
    spacing: Point,
    /// The copies that trail the head in the body, nearest to it first.
    members: Vec<Island>,
}

impl Stream {
    fn behind(head: Object, body: &Pattern, source: Motion) -> Result<Self, Failure> {
        let spacing = head.motion.shift_over(source.period).ok_or(Failure::Unproved)? - source.shift;
        require(spacing != Point::ZERO)?;
        let copies = (1..).map(|places| head.island.translated(-spacing * places));
        let members: Vec<_> = copies.take_while(|copy| copy.is_in(body)).collect();
        require(members.len() >= FEWEST_MEMBERS)?;
        Ok(Self { head, spacing, members })
    }

    fn cell_count(&self) -> u64 {
        self.head.island.shape.cell_count() * self.members.len() as u64
    }

    /// The stream is a ray that starts at the source as seen from there, and at the head as seen from that.
    fn may_meet(&self, object: &Object, source: Motion, interaction_range: i128) -> bool {
        let tail = self.head.envelope.translated(-self.spacing * self.members.len() as i128);
        let from_source = Lane { start: tail, heading: self.spacing };
        let from_head = Lane { start: self.head.envelope, heading: -self.spacing };
        !object.motion.keeps_pace_with(self.head.motion)
            && object.lane_seen_from(source).crosses(from_source, interaction_range)
            && object.lane_seen_from(self.head.motion).crosses(from_head, interaction_range)
    }
}

/// `next` is the whole pattern one period after `body`.
fn check_body(
    simulator: &mut Simulator,
    trials: &mut Trials,
    body: &Pattern,
    next: &Snapshot,
    motion: Motion,
    patience: Patience,
) -> Result<GrowthProof, Failure> {
    let head_cells = output(simulator, body, motion)?.ok_or(Failure::Unproved)?;
    let next_body = body.translated(motion.shift);
    let loose_cells = next.pattern.blended(&next_body, Blend::Subtract);
    require(!head_cells.is_empty() && is_within(&head_cells, &loose_cells))?;
    let heads = free_objects(simulator, trials, &head_cells, patience)?.ok_or(Failure::Unproved)?;
    let loose = free_objects(simulator, trials, &loose_cells, patience)?.ok_or(Failure::Unproved)?;

    let mut streams = Vec::new();
    for head in heads {
        let stream = Stream::behind(head, &next_body, motion)?;
        simulator.spend(effort::LISTING_PER_CELL * stream.cell_count())?;
        streams.push(stream);
    }
    let source = find_source(simulator, &next_body, &streams, motion)?;
    let reach = reach_of(simulator, &source, motion)?;
    let interaction_range = simulator.interaction_range();
    for object in &loose {
        simulator.spend(effort::PER_PAIR_OF_LANES * (1 + streams.len() as Work))?;
        require(!object.lane_seen_from(motion).runs_into(reach, interaction_range))?;
        require(!streams.iter().any(|stream| stream.may_meet(object, motion, interaction_range)))?;
    }
    let own_motion = own_motion(simulator, &source, motion)?;
    let heads = streams.into_iter().map(|stream| stream.head).collect();
    Ok(GrowthProof { moment: next.clone(), motion, own_motion, source, reach, heads, patience })
}

/// The body less its streams, or less all but their nearest members: the first that makes as much as the whole body.
fn find_source(
    simulator: &mut Simulator,
    body: &Pattern,
    streams: &[Stream],
    motion: Motion,
) -> Result<Pattern, Failure> {
    let members = streams.iter().flat_map(|stream| &stream.members);
    let bare = body.blended(&members.clone().flat_map(Island::cells).collect(), Blend::Subtract);
    let near = bare.bounds().ok_or(Failure::Unproved)?.expanded(SOURCE_MARGIN);
    let far_members = members.filter(|member| near.intersection(member.bounds).is_none());
    let with_near_members = body.blended(&far_members.flat_map(Island::cells).collect(), Blend::Subtract);

    let head_cells = streams.iter().map(|stream| stream.head.island.shape.cell_count()).sum();
    for source in [bare, with_near_members] {
        if cells_made(simulator, &source, motion)? == Some(head_cells) {
            return Ok(source);
        }
    }
    Err(Failure::Unproved)
}

/// A proof needs a period that suits the output too: 60 for a gun of period 30, since a glider's is 4.
fn own_motion(simulator: &mut Simulator, source: &Pattern, proved: Motion) -> Result<Motion, Halt> {
    let made_in_all = cells_made(simulator, source, proved)?;
    for times in (2..=MOST_SOURCE_PERIODS).rev() {
        if let Some(shorter) = proved.divided_by(times)
            && can_be_period(simulator.rule(), shorter.period)
            && let Some(made) = cells_made(simulator, source, shorter)?
            && Some(made * times) == made_in_all
        {
            return Ok(shorter);
        }
    }
    Ok(proved)
}

/// What a body has made after a period, or `None` if it has not come back whole.
fn output(simulator: &mut Simulator, body: &Pattern, motion: Motion) -> Result<Option<Pattern>, Halt> {
    let start = simulator.alone(body.clone());
    let later = simulator.later(&start, motion.period.into())?.pattern;
    let moved = body.translated(motion.shift);
    // Moved, the body no longer lines up with the squares of the other pattern, and is cut anew.
    simulator.spend(Cost::of(body).snapshot())?;
    Ok(is_within(&moved, &later).then(|| later.blended(&moved, Blend::Subtract)))
}

fn cells_made(simulator: &mut Simulator, body: &Pattern, motion: Motion) -> Result<Option<u64>, Halt> {
    Ok(output(simulator, body, motion)?.map(|cells| cells.cell_count()))
}

/// States included.
fn is_within(part: &Pattern, whole: &Pattern) -> bool {
    if part.has_states() || whole.has_states() {
        whole.blended(part, Blend::And) == *part
    } else {
        part.blended(whole, Blend::Subtract).is_empty()
    }
}

/// A box that moves with the source and holds all that it does in a period.
fn reach_of(simulator: &mut Simulator, source: &Pattern, motion: Motion) -> Result<Rect, Failure> {
    let stride = motion.period.div_ceil(MOST_PHASES_MEASURED).max(SHORTEST_STRIDE);
    let period = i128::from(motion.period);
    let mut universe = simulator.universe(&simulator.alone(source.clone()));
    let mut reach = source.bounds().ok_or(Failure::Unproved)?;
    for generation in (stride..motion.period + stride).step_by(stride as usize) {
        let bounds = simulator.pattern_at(&mut universe, generation.into())?.bounds().ok_or(Failure::Unproved)?;
        let Point { x, y } = motion.shift * generation.into();
        let moved = Point::new(x / period, y / period);
        reach = reach.union(bounds.translated(-moved));
    }
    Ok(reach.expanded(2 * simulator.range() * i128::from(stride)))
}

/// Where the source may have moved: nowhere, or as far as one of the rarest and largest shapes did.
fn likely_shifts(before: &[Island], after: &[Island], period: u64) -> Vec<Point> {
    let mut corners_after: FxHashMap<&Shape, Vec<Point>> = FxHashMap::default();
    for island in after {
        corners_after.entry(&island.shape).or_default().push(island.corner());
    }
    let mut landmarks: Vec<_> =
        before.iter().filter_map(|island| Some((island, corners_after.get(&island.shape)?))).collect();
    landmarks.sort_by_key(|(island, corners)| (corners.len(), Reverse(island.shape.cell_count())));
    let mut shifts = vec![Point::ZERO];
    for (island, corners) in landmarks.into_iter().take(MOST_LANDMARKS) {
        for &corner in corners {
            let shift = corner - island.corner();
            let is_within_light_speed = shift.x.abs().max(shift.y.abs()) <= period.into();
            if is_within_light_speed && shifts.len() < MOST_SHIFTS && !shifts.contains(&shift) {
                shifts.push(shift);
            }
        }
    }
    shifts
}
