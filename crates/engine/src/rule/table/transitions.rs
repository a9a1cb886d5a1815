//! `@TABLE`: lines of inputs and a new state, of which the first that matches wins.
//!
//! Each line becomes a small tree that answers only where the line matches, and the trees are laid over each other.

use std::{collections::BTreeMap, rc::Rc};

use super::{
    Compiled, LineError, RuleFileFault,
    diagram::{Branch, Diagram},
    error::quoted,
    sections::Line,
    symmetry::{self, Layout, Symmetry},
};
use crate::State;

/// What reading one entry of a line costs, in the unit of [`Diagram::spend`].
const ENTRY_WORK: usize = 8;

pub fn parse_last_state(setting: &'static str, count: &str) -> Result<State, RuleFileFault> {
    match count.parse::<u16>() {
        Ok(count @ 2..=256) => Ok((count - 1) as State),
        _ => Err(RuleFileFault::BadSetting { setting, allowed: "from 2 to 256" }),
    }
}

pub fn parse_state(word: &str, last_state: State) -> Result<State, RuleFileFault> {
    word.parse().ok().filter(|&state| state <= last_state).ok_or_else(|| RuleFileFault::UnknownState(quoted(word)))
}

pub fn compile(lines: &[Line]) -> Result<Compiled, LineError> {
    let mut reader = Reader::default();
    for line in lines {
        reader.read(line.text).map_err(|fault| fault.at(line.number))?;
    }
    Ok(reader.finish()?)
}

#[derive(Default)]
struct Reader<'a> {
    diagram: Option<Diagram>,
    layout: Option<Layout>,
    symmetries: Option<&'a str>,
    /// Each one's states, in the order written.
    variables: BTreeMap<&'a str, Rc<[State]>>,
    /// A tree for each transition so far.
    transitions: Vec<Branch>,
    has_anisotropic_line: bool,
}

impl<'a> Reader<'a> {
    fn read(&mut self, line: &'a str) -> Result<(), RuleFileFault> {
        let is_separator = |c: char| c.is_whitespace() || ",:={}".contains(c);
        let words: Vec<&str> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
        let has_begun = !self.variables.is_empty() || !self.transitions.is_empty();
        match words[..] {
            ["n_states", ..] if has_begun && self.diagram.is_some() => {
                return Err(RuleFileFault::LateSetting("n_states"));
            }
            ["n_states", count, ..] => self.diagram = Some(Diagram::new(parse_last_state("n_states", count)?)),
            ["neighborhood" | "neighbourhood", name, ..] => {
                let layout = Layout::parse(name)?;
                if !self.transitions.is_empty() && self.layout != Some(layout) {
                    return Err(RuleFileFault::LateSetting("neighborhood"));
                }
                self.layout = Some(layout);
            }
            ["symmetries", name, ..] => {
                if let Some(layout) = self.layout {
                    Symmetry::parse(name, layout)?;
                }
                self.symmetries = Some(name);
            }
            ["var", name, _, ..] => self.define(name, &words[2..])?,
            ["var", ..] => return Err(RuleFileFault::EmptyVariable),
            [digits] if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                let entries: Vec<&str> = (0..digits.len()).map(|index| &digits[index..=index]).collect();
                self.add_transition(&entries)?;
            }
            _ => self.add_transition(&words)?,
        }
        Ok(())
    }

    fn diagram(&mut self) -> Result<&mut Diagram, RuleFileFault> {
        self.diagram.as_mut().ok_or(RuleFileFault::MissingSetting("n_states"))
    }

    /// The states that a word stands for.
    fn states_of(&mut self, word: &str) -> Result<Rc<[State]>, RuleFileFault> {
        let states = match self.variables.get(word) {
            Some(states) => states.clone(),
            None => [parse_state(word, self.diagram()?.last_state())?].into(),
        };
        self.diagram()?.spend(states.len() + ENTRY_WORK)?;
        Ok(states)
    }

    fn define(&mut self, name: &'a str, words: &[&str]) -> Result<(), RuleFileFault> {
        let mut states = Vec::new();
        let mut is_listed = [false; 256];
        for word in words {
            for &state in self.states_of(word)?.iter() {
                if !std::mem::replace(&mut is_listed[usize::from(state)], true) {
                    states.push(state);
                }
            }
        }
        self.variables.insert(name, states.into());
        Ok(())
    }

    fn add_transition(&mut self, words: &[&str]) -> Result<(), RuleFileFault> {
        let layout = self.layout.ok_or(RuleFileFault::MissingSetting("neighborhood"))?;
        let symmetry = Symmetry::parse(self.symmetries.ok_or(RuleFileFault::MissingSetting("symmetries"))?, layout)?;
        self.has_anisotropic_line |= !symmetry.is_isotropic(layout);

        // Golly lets anything follow the new state.
        let expected = layout.places().len() + 1;
        let words = words.get(..expected).ok_or(RuleFileFault::EntryCount { expected, found: words.len() })?;
        let states = words.iter().map(|word| self.states_of(word)).collect::<Result<Vec<_>, _>>()?;
        let transition = Transition::new(words, &states)?;
        let tree = transition.tree(self.diagram()?, symmetry)?;
        self.transitions.push(tree);
        Ok(())
    }

    fn finish(self) -> Result<Compiled, RuleFileFault> {
        let mut diagram = self.diagram.ok_or(RuleFileFault::MissingSetting("n_states"))?;
        let layout = self.layout.ok_or(RuleFileFault::MissingSetting("neighborhood"))?;
        let matched = diagram.overlay_all(&self.transitions)?;
        let unchanged = unchanged(&mut diagram, layout)?;
        let root = diagram.overlay(matched, unchanged)?;
        Ok(Compiled {
            tree: diagram.flatten(root, layout.places()),
            neighbourhood: layout.neighbourhood(),
            is_isotropic: !self.has_anisotropic_line,
        })
    }
}

/// The tree that leaves every cell as it is.
fn unchanged(diagram: &mut Diagram, layout: Layout) -> Result<Branch, RuleFileFault> {
    let any: Vec<State> = (0..=diagram.last_state()).collect();
    let neighbours = vec![&any[..]; layout.places().len() - 1];
    let by_centre = any.iter().map(|&centre| in_order(diagram, &neighbours, Branch::answer(centre)));
    let by_centre = by_centre.collect::<Result<Vec<_>, _>>()?;
    diagram.node(&by_centre)
}

/// One line.
struct Transition<'a> {
    /// What each entry allows: the middle, the neighbours, the new state.
    entries: Vec<&'a [State]>,
    /// For each variable that comes more than once, the entries that it fills. They are in the order of their names.
    bound: Vec<Vec<usize>>,
}

impl<'a> Transition<'a> {
    fn new(words: &[&str], states: &'a [Rc<[State]>]) -> Result<Self, RuleFileFault> {
        let mut uses: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (entry, word) in words.iter().enumerate().filter(|&(entry, _)| states[entry].len() > 1) {
            uses.entry(word).or_default().push(entry);
        }
        let output = words[words.len() - 1];
        if uses.get(output).is_some_and(|entries| entries.len() == 1) {
            return Err(RuleFileFault::UnboundOutput(quoted(output)));
        }
        let bound = uses.into_values().filter(|entries| entries.len() > 1).collect();
        Ok(Self { entries: states.iter().map(|states| &states[..]).collect(), bound })
    }

    /// With symmetries, two values of a variable can match at once. Golly's first wins: its first variable changes
    /// fastest.
    fn tree(&self, diagram: &mut Diagram, symmetry: Symmetry) -> Result<Branch, RuleFileFault> {
        let cases = self.bound.iter().map(|entries| self.entries[entries[0]].len()).fold(1, usize::saturating_mul);
        diagram.spend(cases.saturating_mul(self.entries.len() * ENTRY_WORK))?;
        let mut trees = Vec::new();
        for case in 0..cases {
            let entries = self.case(case);
            let answer = Branch::answer(entries[entries.len() - 1][0]);
            let neighbours = arranged(diagram, &entries[1..entries.len() - 1], symmetry, answer)?;
            trees.push(diagram.only(entries[0], neighbours)?);
        }
        diagram.overlay_all(&trees)
    }

    /// The entries with each bound variable fixed, by one digit of `case`.
    fn case(&self, mut case: usize) -> Vec<&'a [State]> {
        let mut entries = self.entries.clone();
        for filled in &self.bound {
            let states = self.entries[filled[0]];
            for &entry in filled {
                entries[entry] = std::slice::from_ref(&states[case % states.len()]);
            }
            case /= states.len();
        }
        entries
    }
}

/// The tree that gives `answer` for these neighbours in any order that the symmetry allows.
fn arranged(
    diagram: &mut Diagram,
    ring: &[&[State]],
    symmetry: Symmetry,
    answer: Branch,
) -> Result<Branch, RuleFileFault> {
    let Symmetry::Turns { turns, reflects } = symmetry else {
        let mut sorted = ring.to_vec();
        sorted.sort_unstable();
        let all = (1 << ring.len()) - 1;
        let mut known = vec![None; all + 1];
        known[0] = Some(answer);
        return in_any_order(diagram, &sorted, all, &mut known);
    };
    let images = symmetry::images(ring, turns, reflects);
    let trees = images.iter().map(|image| in_order(diagram, image, answer)).collect::<Result<Vec<_>, _>>()?;
    diagram.overlay_all(&trees)
}

fn in_order(diagram: &mut Diagram, cells: &[&[State]], answer: Branch) -> Result<Branch, RuleFileFault> {
    cells.iter().rev().try_fold(answer, |rest, states| diagram.only(states, rest))
}

/// The tree for the entries whose bits are in `left`. Going by subsets makes 256 trees of what would be 40,320 orders.
fn in_any_order(
    diagram: &mut Diagram,
    sorted: &[&[State]],
    left: usize,
    known: &mut [Option<Branch>],
) -> Result<Branch, RuleFileFault> {
    if let Some(tree) = known[left] {
        return Ok(tree);
    }
    let mut tree = Branch::UNANSWERED;
    let mut previous = None;
    for entry in (0..sorted.len()).filter(|entry| left >> entry & 1 == 1) {
        if previous.replace(sorted[entry]) == Some(sorted[entry]) {
            continue;
        }
        let rest = in_any_order(diagram, sorted, left ^ 1 << entry, known)?;
        let with_this_first = diagram.only(sorted[entry], rest)?;
        tree = diagram.overlay(tree, with_this_first)?;
    }
    known[left] = Some(tree);
    Ok(tree)
}
