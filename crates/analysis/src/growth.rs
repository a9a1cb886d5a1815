//! Proves that a pattern is a gun or a puffer.
//!
//! Seen from the source, a period later the pattern is the same *body* (the source and its streams) plus some free
//! objects: the new heads of the streams, and whatever was let loose earlier. That goes on for ever if the body alone
//! does the same, and no free object can reach the source, another free object, or the lane of another stream.

use petri_engine::{Blend, Generation, Pattern, Point, Rect, Snapshot};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::islands::{Island, Shape, islands};
use crate::objects::{Object, Patience};
use crate::paths::{lanes_cross, runs_into};
use crate::{Lab, Motion};

impl Lab<'_> {
    /// The motion of the source, if growth with this period can be proved.
    pub(crate) fn prove_growth(&mut self, start: &Snapshot, period: u64, patience: Patience) -> Option<Motion> {
        let next = self.later(start, period.into())?;
        let (before, after) = (islands(&start.pattern)?, islands(&next)?);
        self.spend(200 * next.cell_count())?;
        let placed: FxHashSet<_> = after.iter().map(|island| (island.bounds.min, &island.shape)).collect();
        likely_shifts(&before, &after, period).into_iter().map(|shift| Motion { period, shift }).find_map(|source| {
            let recurs = |island: &&Island| placed.contains(&(island.bounds.min + source.shift, &island.shape));
            let body: Pattern = before.iter().filter(recurs).flat_map(Island::cells).collect();
            let core = self.check_body(&body, &next, source, patience)?;
            Some(self.own_motion(&core, source))
        })
    }

    /// A proof needs a period that suits the output too: 60 for a gun of period 30, since a glider's is 4.
    fn own_motion(&mut self, core: &Pattern, source: Motion) -> Motion {
        let part = |times: u64| {
            let shift = Point::new(source.shift.x / i128::from(times), source.shift.y / i128::from(times));
            Some(Motion { period: source.period / times, shift })
                .filter(|part| part.period * times == source.period && shift * times.into() == source.shift)
        };
        let mut made = |motion| self.output(core, motion).map(|output| output.cell_count());
        let whole = made(source);
        let is_period = |part: &Motion| made(*part).map(|cells| cells * (source.period / part.period)) == whole;
        (2..=12).rev().filter_map(part).find(is_period).unwrap_or(source)
    }

    /// Returns the source's cells, if the proof holds.
    fn check_body(&mut self, body: &Pattern, next: &Pattern, source: Motion, patience: Patience) -> Option<Pattern> {
        let (moved, heads) = (body.translated(source.shift), self.output(body, source)?);
        let loose = next.blended(&moved, Blend::Subtract);
        require(!heads.is_empty() && heads.blended(&loose, Blend::Subtract).is_empty())?;
        let (heads, loose) = (self.free_objects(&heads, patience)?, self.free_objects(&loose, patience)?);

        // How far each stream moves away from the source in a period, which is also the spacing of its members.
        let spacing = |head: &Object| {
            let laps = source.period.is_multiple_of(head.motion.period).then(|| source.period / head.motion.period)?;
            Some(head.motion.shift * laps.into() - source.shift).filter(|&spacing| spacing != Point::ZERO)
        };
        let streams: Vec<(&Object, Point)> =
            heads.iter().map(|head| Some((head, spacing(head)?))).collect::<Option<_>>()?;
        let members: Vec<Vec<Island>> =
            streams.iter().map(|&(head, spacing)| earlier_members(head, spacing, &moved)).collect();
        // With several members in a row, each new head has the same neighbours as one that has been seen to last.
        require(members.iter().all(|members| members.len() >= 3))?;

        let outside = |area: Option<Rect>| -> Pattern {
            let is_clear = |member: &&Island| area.is_none_or(|area| area.intersection(member.bounds).is_none());
            moved.blended(&members.iter().flatten().filter(is_clear).flat_map(Island::cells).collect(), Blend::Subtract)
        };
        // The source is the body less its streams; the members nearest to it may still be needed for it to work.
        let source_area = outside(None).bounds()?;
        let core = [None, Some(source_area.expanded(8))].map(outside).into_iter().find(|core| {
            self.output(core, source)
                .is_some_and(|output| output.cell_count() == heads.iter().map(|h| h.island.shape.len() as u64).sum())
        })?;
        let reach = self.reach_of(&core, source)?;

        let is_safe = |object: &Object| {
            let heading = object.motion.relative_to(source);
            let crosses = |(&(head, spacing), members): (&(&Object, Point), &Vec<Island>)| {
                let lane_start = head.envelope.translated(-spacing * members.len() as i128);
                let drift = object.motion.relative_to(head.motion);
                // The stream is a ray that starts at the source as seen from there, and at the head as seen from that.
                drift != Point::ZERO
                    && lanes_cross(object.envelope, heading, lane_start, spacing)
                    && lanes_cross(object.envelope, drift, head.envelope, -spacing)
            };
            !runs_into(object.envelope, heading, reach) && !streams.iter().zip(&members).any(crosses)
        };
        loose.iter().all(is_safe).then_some(core)
    }

    /// What a body has made after a period, if it has also come back whole.
    fn output(&mut self, body: &Pattern, source: Motion) -> Option<Pattern> {
        let (moved, later) =
            (body.translated(source.shift), self.later(&self.alone(body.clone()), source.period.into())?);
        moved.blended(&later, Blend::Subtract).is_empty().then(|| later.blended(&moved, Blend::Subtract))
    }

    /// A box that moves with the source and holds all that the core does in a period.
    fn reach_of(&mut self, core: &Pattern, source: Motion) -> Option<Rect> {
        let stride = source.period.div_ceil(64).max(4);
        let (mut universe, mut reach) = (self.universe(self.alone(core.clone())), core.bounds()?);
        for generation in (stride..source.period + stride).step_by(stride as usize) {
            self.run_to(&mut universe, Generation::from(generation))?;
            let Point { x, y } = source.shift * generation.into();
            let back = -Point::new(x / i128::from(source.period), y / i128::from(source.period));
            reach = reach.union(self.look(&mut universe)?.bounds()?.translated(back));
        }
        Some(reach.expanded(2 * i128::from(stride)))
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// The copies of a stream's head that trail it in the body, nearest first.
fn earlier_members(head: &Object, spacing: Point, body: &Pattern) -> Vec<Island> {
    let member = |back: i128| Island {
        bounds: head.island.bounds.translated(-spacing * back),
        shape: head.island.shape.clone(),
    };
    (1..).map(member).take_while(|member| member.cells().all(|cell| body.contains(cell))).collect()
}

/// Where the source may have moved: nowhere, or as far as one of the rarest and largest shapes did.
fn likely_shifts(before: &[Island], after: &[Island], period: u64) -> Vec<Point> {
    let mut places: FxHashMap<&Shape, Vec<Point>> = FxHashMap::default();
    after.iter().for_each(|island| places.entry(&island.shape).or_default().push(island.bounds.min));
    let mut rare: Vec<_> = before.iter().filter_map(|island| Some((island, places.get(&island.shape)?))).collect();
    rare.sort_by_key(|(island, places)| (places.len(), std::cmp::Reverse(island.shape.len())));
    let mut shifts = vec![Point::ZERO];
    for shift in rare.iter().take(24).flat_map(|(island, places)| places.iter().map(|&place| place - island.bounds.min))
    {
        if shifts.len() < 8 && shift.x.abs().max(shift.y.abs()) <= period.into() && !shifts.contains(&shift) {
            shifts.push(shift);
        }
    }
    shifts
}
