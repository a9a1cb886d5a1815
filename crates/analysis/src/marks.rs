//! History and Super are judged on their live cells. Of the other states, only walls change who lives.

use petri_engine::{Blend, MOST_PLANES, Pattern, Rule, Snapshot, State};

const WALL: State = 6;

/// What decides the future: under History and Super, the live cells in state 1 and the walls, and otherwise everything.
pub fn without_marks(rule: Rule, pattern: &Pattern) -> Pattern {
    if !rule.has_marks() || !pattern.has_states() {
        return pattern.clone();
    }
    let narrow = |cells: Pattern, bit: usize| {
        cells.blended(&pattern.plane(bit), if WALL >> bit & 1 == 1 { Blend::And } else { Blend::Subtract })
    };
    let walls = (0..MOST_PLANES).fold(pattern.plane(2), narrow);
    let live = rule.counted_cells(pattern);
    if walls.is_empty() { live } else { live.blended(&walls.painted(WALL), Blend::Or) }
}

pub fn unmarked(snapshot: &Snapshot) -> Snapshot {
    snapshot.with_pattern(without_marks(snapshot.world.rule, &snapshot.pattern))
}

/// Of cells that are without marks.
pub fn has_walls(snapshot: &Snapshot) -> bool {
    snapshot.world.rule.has_marks() && snapshot.pattern.has_states()
}

/// The two-state rule that gives the same live cells as `rule`, if one does. The cells are without marks.
pub fn plain_rule(rule: Rule, pattern: &Pattern) -> Option<Rule> {
    let is_plain = rule.last_state() == 1 || (rule.has_marks() && !pattern.has_states());
    rule.two_state().filter(|_| is_plain)
}

/// The cells that a population counts.
pub fn counted(snapshot: &Snapshot) -> u64 {
    snapshot.world.rule.counted_cells(&snapshot.pattern).cell_count()
}
