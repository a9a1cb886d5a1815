//! Each family of rules, for one cell, in the words of its definition.

use std::collections::BTreeSet;

use petri_engine::{Family, Neighbourhood, Rule, State};

/// The next state of the middle one of nine cells in reading order.
pub fn next_state(rule: Rule, cells: [State; 9]) -> State {
    match rule.family() {
        Family::TwoState => would_live(rule, cells, |state| state == 1).into(),
        Family::Generations { last_state } => next_in_generations(rule, cells, last_state),
        Family::History | Family::Super => next_in_super(rule, cells),
        Family::Table(table) => table.next(cells),
        Family::Wide(_) => panic!("a wide rule needs more than nine cells"),
    }
}

/// Whether a population counts a cell in this state.
pub fn is_counted(rule: Rule, state: State) -> bool {
    match rule.family() {
        Family::History | Family::Super => state % 2 == 1,
        _ => state != 0,
    }
}

fn would_live(rule: Rule, cells: [State; 9], is_live: impl Fn(State) -> bool) -> bool {
    rule.lives(cells.into_iter().fold(0, |bits, state| bits << 1 | u16::from(is_live(state))))
}

fn next_in_generations(rule: Rule, cells: [State; 9], last_state: State) -> State {
    let lives = would_live(rule, cells, |state| state == 1);
    match cells[4] {
        0 | 1 if lives => 1,
        0 => 0,
        state if state == last_state => 0,
        state => state + 1,
    }
}

fn next_in_super(rule: Rule, cells: [State; 9]) -> State {
    let places: &[usize] = match rule.neighbourhood() {
        Neighbourhood::Moore => &[0, 1, 2, 3, 5, 6, 7, 8],
        Neighbourhood::Hexagonal => &[0, 1, 3, 5, 7, 8],
        Neighbourhood::VonNeumann => &[1, 3, 5, 7],
    };
    let neighbours = || places.iter().map(|&place| cells[place]);
    let is_beside = |wanted: State| neighbours().any(|state| state == wanted);
    let is_beside_live = neighbours().any(|state| state % 2 == 1);
    let state = cells[4];

    if is_beside(6) {
        match state {
            1 => return 2,
            3 | 5 => return 4,
            9 => return 10,
            11 => return 12,
            7 | 8 | 13.. => return 0,
            _ => {}
        }
    }
    let was_live = state % 2 == 1;
    let lives = would_live(rule, cells, |state| state % 2 == 1);
    match (was_live, lives) {
        (true, true) => state,
        (true, false) => match state {
            1 => 2,
            3 | 5 => 4,
            7 => 8,
            9 => 10,
            11 => 12,
            _ => 0,
        },
        (false, true) => match state {
            6 => 6,
            4 => 3,
            8 => 7,
            _ => inherited(neighbours().filter(|state| state % 2 == 1).collect()),
        },
        (false, false) => match state {
            14 => 0,
            16 if is_beside_live || is_beside(14) => 14,
            24 if is_beside_live || is_beside(14) || is_beside(18) => 18,
            18 if is_beside(22) => 22,
            20 if is_beside(18) => 18,
            22 if is_beside(20) => 20,
            _ => state,
        },
    }
}

fn inherited(parents: BTreeSet<State>) -> State {
    match *Vec::from_iter(parents) {
        [only] if only >= 9 => only,
        [3, colour] if colour >= 13 => colour,
        [7, colour @ (9 | 11)] => colour,
        ref others if others.iter().all(|&state| state == 7 || state >= 13) => 13,
        _ => 1,
    }
}
