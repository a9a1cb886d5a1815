//! Births and survivals as lists of counts, with letters for the arrangements of neighbours.

use super::{CENTRE, Cells, Counts, Neighbourhood, Rule, RuleError, hensel, hexagonal};

const LONGEST_LIST: usize = 200;

/// The neighbourhood that a last letter names, and the text before that letter.
pub fn split_neighbourhood(text: &str) -> (&str, Neighbourhood) {
    if let Some(lists) = text.strip_suffix('h') {
        (lists, Neighbourhood::Hexagonal)
    } else if let Some(lists) = text.strip_suffix('v') {
        (lists, Neighbourhood::VonNeumann)
    } else {
        (text, Neighbourhood::Moore)
    }
}

/// From lower case without spaces.
pub fn parse(text: &str, neighbourhood: Neighbourhood) -> Result<Rule, RuleError> {
    let (first, second) = split_lists(text)?;
    // Without letters, survival comes first.
    let births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if births_first { (first, second) } else { (second, first) };
    let births = parse_list(births.strip_prefix('b').unwrap_or(births), neighbourhood)?;
    let survivals = parse_list(survivals.strip_prefix('s').unwrap_or(survivals), neighbourhood)?;
    Ok(Rule::from_fn(|cells| {
        let terms = if cells & CENTRE == 0 { &births } else { &survivals };
        terms.iter().any(|term| term.matches(cells & neighbourhood.mask(), neighbourhood))
    }))
}

/// The two lists, in the order written. They are set apart by a mark, or by the letter of the second.
fn split_lists(text: &str) -> Result<(&str, &str), RuleError> {
    if let Some(lists) = text.split_once(['/', '_']) {
        Ok(lists)
    } else if let Some((second_letter, _)) = text.char_indices().skip(1).find(|(_, c)| matches!(c, 'b' | 's')) {
        Ok(text.split_at(second_letter))
    } else if text.starts_with(['b', 's']) {
        Ok((text, ""))
    } else {
        Err(RuleError::Malformed("a rule needs births and survivals, as in B3/S23".into()))
    }
}

/// A count of neighbours, with the letters that it keeps or, after a minus, drops.
#[derive(PartialEq)]
struct Term {
    count: u32,
    minus: bool,
    letters: String,
}

impl Term {
    fn matches(&self, neighbours: Cells, neighbourhood: Neighbourhood) -> bool {
        let letter_of = if neighbourhood == Neighbourhood::Hexagonal { hexagonal::letter } else { hensel::letter };
        let listed = || letter_of(neighbours).is_some_and(|letter| self.letters.contains(letter));
        neighbours.count_ones() == self.count && (self.letters.is_empty() || listed() != self.minus)
    }
}

fn parse_list(text: &str, neighbourhood: Neighbourhood) -> Result<Vec<Term>, RuleError> {
    let malformed = |reason: String| Err(RuleError::Malformed(reason));
    if text.len() > LONGEST_LIST {
        return malformed("this is too long to be a rule".into());
    }
    let mut terms: Vec<Term> = Vec::new();
    for c in text.chars() {
        match (c.to_digit(10), terms.last_mut()) {
            (Some(count), _) if count > neighbourhood.size() => {
                return malformed(format!("{count} is more than the {} neighbours a cell has", neighbourhood.size()));
            }
            (Some(count), _) => terms.push(Term { count, minus: false, letters: String::new() }),
            (None, Some(_)) if neighbourhood == Neighbourhood::VonNeumann => {
                return malformed(format!("“{c}”: von Neumann rules take digits only"));
            }
            (None, Some(term)) if c == '-' && !term.minus && term.letters.is_empty() => term.minus = true,
            (None, Some(term)) if letters(term.count, neighbourhood).contains(c) => term.letters.push(c),
            (None, Some(term)) => {
                let allowed = letters(term.count, neighbourhood);
                let allowed = if allowed.is_empty() { "no letters".into() } else { format!("the letters {allowed}") };
                return malformed(format!("“{c}” cannot follow {}, which takes {allowed}", term.count));
            }
            (None, None) => return malformed(format!("expected a count of neighbours, not “{c}”, as in B3/S23")),
        }
    }
    match terms.iter().find(|term| term.minus && term.letters.is_empty()) {
        Some(term) => malformed(format!("“{}-” needs letters after the minus", term.count)),
        None => Ok(terms),
    }
}

/// The letters that may follow a count.
fn letters(count: u32, neighbourhood: Neighbourhood) -> String {
    match neighbourhood {
        Neighbourhood::Moore => hensel::letters(count).map(|(letter, _)| letter).collect(),
        Neighbourhood::Hexagonal => hexagonal::letters(count).into(),
        Neighbourhood::VonNeumann => String::new(),
    }
}

/// A rule's lists as Golly writes them.
pub struct Lists {
    pub births: String,
    pub survivals: String,
    /// The letter of the neighbourhood.
    pub suffix: &'static str,
}

impl Lists {
    /// `None` if Golly has no lists for this two-state rule on this neighbourhood.
    pub fn on(neighbourhood: Neighbourhood, rule: &Rule) -> Option<Self> {
        let suffix = match neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        };
        if let Some(Counts { births, survivals, .. }) = Counts::on(neighbourhood, rule) {
            let digits = |counts: u16| (0..=8).filter(|n| counts >> n & 1 == 1).map(|n| n.to_string()).collect();
            Some(Self { births: digits(births), survivals: digits(survivals), suffix })
        } else if neighbourhood == Neighbourhood::Moore && rule.is_isotropic() {
            Some(Self { births: hensel_list(rule, 0), survivals: hensel_list(rule, CENTRE), suffix })
        } else {
            None
        }
    }
}

fn hensel_list(rule: &Rule, centre: Cells) -> String {
    (0..=8).map(|count| hensel_term(rule, centre, count)).collect()
}

/// A count with the letters that it keeps or those that it drops, whichever is shorter.
fn hensel_term(rule: &Rule, centre: Cells, count: u32) -> String {
    let mut kept = String::new();
    let mut dropped = String::new();
    for (letter, cells) in hensel::letters(count) {
        if rule.lives(cells | centre) {
            kept.push(letter);
        } else {
            dropped.push(letter);
        }
    }
    let is_whole = match count {
        0 => rule.lives(centre),
        8 => rule.lives(Neighbourhood::Moore.mask() | centre),
        _ => dropped.is_empty(),
    };
    if is_whole {
        count.to_string()
    } else if kept.is_empty() {
        String::new()
    } else if dropped.len() + 1 < kept.len() {
        format!("{count}-{dropped}")
    } else {
        format!("{count}{kept}")
    }
}
