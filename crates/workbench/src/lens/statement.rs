//! The rule in force, in plain words.

use petri_engine::{Family, Generation, Neighbourhood, Rule};

use super::conditions::{Condition, as_shown, is_weighted};
use crate::words::{counted, printable, rule_name, shortened};

const LONGEST_NAME: usize = 32;

/// A paragraph. The generation matters only under a rule whose background flashes.
pub fn state_rule(rule: Rule, generation: Generation) -> String {
    let name = shortened(&printable(&rule_name(rule)), LONGEST_NAME);
    let neighbours = describe_neighbours(rule);
    if let Family::Table(_) = rule.family() {
        let states = u16::from(rule.last_state()) + 1;
        return format!(
            "Under {name}, a cell is in one of {states} states. In each generation, a table gives its next state \
            from its own and its neighbours'. {neighbours}"
        );
    }
    let [birth, survival] = conditions(rule, generation);
    let births = match birth {
        None => "no empty place comes alive".into(),
        Some(counts) if rule.wide().is_some_and(is_weighted) => {
            format!("an empty place comes alive if its live neighbours weigh {counts}")
        }
        Some(counts) if counts == "1" => "an empty place with 1 live neighbour comes alive".into(),
        Some(counts) => format!("an empty place with {counts} live neighbours comes alive"),
    };
    let deaths = match survival {
        None => "Every live cell dies".into(),
        Some(counts) => format!("A live cell survives with {counts}, and otherwise dies"),
    };
    let when = if rule.strobes() { "this" } else { "each" };
    let mut sentences = vec![format!("In {when} generation of {name}, {births}. {deaths}."), neighbours];
    sentences.extend(describe_states(rule));
    sentences.join(" ")
}

/// `Born with 3. Survives with 2 or 3.` `None` for a table.
pub fn summarise_rule(rule: Rule, generation: Generation) -> Option<String> {
    if let Family::Table(_) = rule.family() {
        return None;
    }
    let [birth, survival] = conditions(rule, generation);
    let birth = birth.map_or("Never born".into(), |counts| format!("Born with {counts}"));
    let survival = survival.map_or("Never survives".into(), |counts| format!("Survives with {counts}"));
    Some(format!("{birth}. {survival}."))
}

/// Of birth, and of survival.
fn conditions(rule: Rule, generation: Generation) -> [Option<String>; 2] {
    let shown = as_shown(rule, generation);
    let neighbourhood = rule.neighbourhood();
    [Condition::of_birth(shown, neighbourhood).describe(), Condition::of_survival(shown, neighbourhood).describe()]
}

fn describe_neighbours(rule: Rule) -> String {
    let cells = match rule.neighbourhood() {
        _ if rule.range() > 1 => return format!("A cell's neighbours reach up to {} cells away.", rule.range()),
        Neighbourhood::Moore => "the 8 cells round it",
        Neighbourhood::Hexagonal => "the 6 hexagons round it",
        Neighbourhood::VonNeumann => "the 4 cells that share a side with it",
    };
    format!("A cell's neighbours are {cells}.")
}

/// What more there is to a cell than being alive or dead.
fn describe_states(rule: Rule) -> Option<String> {
    if rule.has_marks() {
        Some("Other states mark where cells have been. A wall never changes, and kills the cells beside it.".into())
    } else if rule.last_state() > 1 {
        let fading = counted(rule.last_state() - 1, "generation");
        Some(format!("A cell that dies fades for {fading}, in which it is no neighbour and blocks a birth."))
    } else if rule.lives(0) {
        Some("This rule fills empty space, so the cells shown as alive are those that differ from that space.".into())
    } else {
        None
    }
}
