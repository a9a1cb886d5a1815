//! The counts of neighbours with which a rule gives birth, and lets a cell survive.

use std::ops::RangeInclusive;

use petri_engine::{Generation, Neighbourhood, Point, Rule, WideRule};

use super::neighbours::bit_of;
use crate::words::grouped;

/// A list of more spans than this is cut short.
const MOST_SPANS: usize = 12;

/// Under B0 the cells on the screen are those that differ from the background. This is the rule that they follow.
pub fn as_shown(rule: Rule, generation: Generation) -> Rule {
    rule.relative_to_background(generation % 2 == 1)
}

/// Whether some neighbours count for more than others, which only the notation's `NW` can say.
pub fn is_weighted(rule: &WideRule) -> bool {
    rule.to_string().contains("NW")
}

/// When a cell lives in the next generation. Both lists ascend.
#[derive(Default)]
pub struct Condition {
    always: Vec<RangeInclusive<u32>>,
    /// It depends on how the neighbours are arranged.
    sometimes: Vec<RangeInclusive<u32>>,
}

impl Condition {
    /// For a rule that is no table.
    pub fn of_birth(rule: Rule, neighbourhood: Neighbourhood) -> Self {
        match rule.wide() {
            Some(wide) => Self { always: wide.births().to_vec(), ..Self::default() },
            None => Self::of_arrangements(rule, neighbourhood, 0),
        }
    }

    /// Likewise.
    pub fn of_survival(rule: Rule, neighbourhood: Neighbourhood) -> Self {
        match rule.wide() {
            Some(wide) => Self { always: wide.survivals().to_vec(), ..Self::default() },
            None => Self::of_arrangements(rule, neighbourhood, bit_of(Point::ZERO)),
        }
    }

    fn of_arrangements(rule: Rule, neighbourhood: Neighbourhood, middle: u16) -> Self {
        let mut condition = Self::default();
        for count in 0..=neighbourhood.size() {
            let has_count = |cells: &u16| cells & !neighbourhood.mask() == 0 && cells.count_ones() == count;
            let outcomes: Vec<bool> = (0..512).filter(has_count).map(|cells| rule.lives(cells | middle)).collect();
            if !outcomes.contains(&false) {
                extend(&mut condition.always, count);
            } else if outcomes.contains(&true) {
                extend(&mut condition.sometimes, count);
            }
        }
        condition
    }

    pub fn depends_on_arrangement(&self, count: i32) -> bool {
        u32::try_from(count).is_ok_and(|count| self.sometimes.iter().any(|span| span.contains(&count)))
    }

    /// From the lowest count with which a cell can live to the highest.
    pub fn extent(&self) -> Option<RangeInclusive<i32>> {
        let spans = || self.always.iter().chain(&self.sometimes);
        let lowest = spans().map(|span| *span.start()).min()?;
        let highest = spans().map(|span| *span.end()).max()?;
        Some(lowest as i32..=highest as i32)
    }

    /// `2 or 3`, `3 (or 2 in certain arrangements)`. `None` if it is never met.
    pub fn describe(&self) -> Option<String> {
        match (listed(&self.always), listed(&self.sometimes)) {
            (Some(always), Some(sometimes)) => Some(format!("{always} (or {sometimes} in certain arrangements)")),
            (None, Some(sometimes)) => Some(format!("{sometimes} (in certain arrangements)")),
            (always, None) => always,
        }
    }
}

fn extend(spans: &mut Vec<RangeInclusive<u32>>, count: u32) {
    match spans.last_mut() {
        Some(last) if last.end() + 1 == count => *last = *last.start()..=count,
        _ => spans.push(count..=count),
    }
}

/// `1, 2 or 5 to 8`.
fn listed(spans: &[RangeInclusive<u32>]) -> Option<String> {
    let mut items = Vec::new();
    for span in spans.iter().take(MOST_SPANS) {
        if span.end() - span.start() < 2 {
            items.extend(span.clone().map(grouped));
        } else {
            items.push(format!("{} to {}", grouped(span.start()), grouped(span.end())));
        }
    }
    if spans.len() > MOST_SPANS {
        items.push("certain higher counts".into());
    }
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) })
}
