//! `@TREE`: a list of nodes, each a level and then a child for every state.

use super::{
    Compiled, LineError, RuleFileFault,
    diagram::{Branch, Diagram},
    error::quoted,
    sections::Line,
    transitions::{parse_last_state, parse_state},
};
use crate::Neighbourhood;

/// N, W, E, S, C.
const FOUR_NEIGHBOURS: &[usize] = &[1, 3, 5, 7, 4];
/// NW, NE, SW, SE, and then the same.
const EIGHT_NEIGHBOURS: &[usize] = &[0, 2, 6, 8, 1, 3, 5, 7, 4];

#[derive(Clone, Copy)]
struct Node {
    level: usize,
    branch: Branch,
}

#[derive(Default)]
struct Reader {
    diagram: Option<Diagram>,
    places: Option<&'static [usize]>,
    stated_nodes: Option<usize>,
    nodes: Vec<Node>,
}

pub fn compile(lines: &[Line]) -> Result<Compiled, LineError> {
    let mut reader = Reader::default();
    for line in lines {
        let outcome = match line.text.split_once('=') {
            Some((setting, value)) => reader.read_setting(setting.trim(), value.trim()),
            None => reader.read_node(line.text),
        };
        outcome.map_err(|fault| fault.at(line.number))?;
    }
    Ok(reader.finish()?)
}

impl Reader {
    fn read_setting(&mut self, setting: &str, value: &str) -> Result<(), RuleFileFault> {
        let bad = |setting, allowed| RuleFileFault::BadSetting { setting, allowed };
        match (setting, value) {
            _ if !self.nodes.is_empty() => return Err(RuleFileFault::LateSetting("a setting")),
            ("num_states", _) => self.diagram = Some(Diagram::new(parse_last_state("num_states", value)?)),
            ("num_neighbors", "4") => self.places = Some(FOUR_NEIGHBOURS),
            ("num_neighbors", "8") => self.places = Some(EIGHT_NEIGHBOURS),
            ("num_neighbors", _) => return Err(bad("num_neighbors", "4 or 8")),
            ("num_nodes", _) => self.stated_nodes = Some(value.parse().map_err(|_| bad("num_nodes", "a number"))?),
            _ => return Err(bad("a setting", "num_states, num_neighbors or num_nodes")),
        }
        Ok(())
    }

    fn read_node(&mut self, line: &str) -> Result<(), RuleFileFault> {
        let diagram = self.diagram.as_mut().ok_or(RuleFileFault::MissingSetting("num_states"))?;
        let words: Vec<&str> = line.split_whitespace().collect();
        if words.len() != diagram.states() + 1 {
            return Err(RuleFileFault::EntryCount { expected: diagram.states() + 1, found: words.len() });
        }
        let level = words[0].parse().ok().filter(|level| (1..=9).contains(level));
        let level = level.ok_or(RuleFileFault::BadSetting { setting: "a node's level", allowed: "from 1 to 9" })?;
        let child = |word: &&str| {
            if level == 1 {
                return parse_state(word, diagram.last_state()).map(Branch::answer);
            }
            let node = word.parse().ok().and_then(|index: usize| self.nodes.get(index));
            let below = node.filter(|node| node.level == level - 1);
            below.map(|node| node.branch).ok_or_else(|| RuleFileFault::BadChild(quoted(word)))
        };
        let children = words[1..].iter().map(child).collect::<Result<Vec<_>, _>>()?;
        self.nodes.push(Node { level, branch: diagram.node(&children)? });
        Ok(())
    }

    fn finish(self) -> Result<Compiled, RuleFileFault> {
        let diagram = self.diagram.ok_or(RuleFileFault::MissingSetting("num_states"))?;
        let places = self.places.ok_or(RuleFileFault::MissingSetting("num_neighbors"))?;
        if let Some(expected) = self.stated_nodes.filter(|&stated| stated != self.nodes.len()) {
            return Err(RuleFileFault::NodeCount { expected, found: self.nodes.len() });
        }
        let root = self.nodes.last().filter(|node| node.level == places.len());
        let tree = diagram.flatten(root.ok_or(RuleFileFault::NoRoot(places.len()))?.branch, places);
        // A tree cannot say that it is hexagonal, except by ignoring two corners.
        let neighbourhood = match places.len() {
            5 => Neighbourhood::VonNeumann,
            _ => Neighbourhood::holding(tree.cells_that_matter()),
        };
        Ok(Compiled { tree, neighbourhood, is_isotropic: false })
    }
}
