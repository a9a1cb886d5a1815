//! Rules as text: birth and survival lists, Hensel's letters, MAP and names.

use std::{fmt, str::FromStr};

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};

use super::{CENTRE, Cells, Counts, Neighbourhood, Rule, hensel, wide};
use crate::GridError;

/// Well-known rules, as name and notation. Names are matched without regard to case, spaces or punctuation.
pub const NAMED_RULES: [(&str, &str); 24] = [
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Morley", "B368/S245"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Diamoeba", "B35678/S5678"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Coral", "B3/S45678"),
    ("Anneal", "B4678/S35678"),
    ("Amoeba", "B357/S1358"),
    ("Gnarl", "B1/S1"),
    ("Live Free or Die", "B2/S0"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"),
    ("AntiLife", "B0123478/S01234678"),
    ("tlife", "B3/S2-i34q"),
    ("Just Friends", "B2-a/S12"),
];

const OTHER_NAMES: [(&str, &str); 6] = [
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
];

/// Golly writes MAP data unpadded, and takes it with or without padding and spare bits.
const MAP_BASE64: GeneralPurpose = GeneralPurpose::new(
    &alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const LONGEST_LIST: usize = 200;
/// An error quotes this much of an unknown name.
const LONGEST_NAME: usize = 60;

/// Why a rule was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// A real rule, of the family named, that Petri does not run.
    #[error("{0} rules are not supported; Petri runs two-state rules on the 3 by 3 neighbourhood")]
    Unsupported(&'static str),
    /// A word that names no known rule.
    #[error("“{0}” is not a known rule, and rule tables are not supported; write a rule like B3/S23")]
    UnknownName(String),
    /// A mistake in the notation.
    #[error("{0}")]
    Malformed(String),
    /// A mistake in the grid after the colon.
    #[error(transparent)]
    Grid(#[from] GridError),
}

impl Rule {
    /// The rule's entry in [`NAMED_RULES`].
    pub fn name(&self) -> Option<&'static str> {
        let notation = self.to_string();
        NAMED_RULES.iter().find(|(_, known)| *known == notation).map(|(name, _)| *name)
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.trim();
        if let Some((start, data)) = text.split_at_checked(3)
            && start.eq_ignore_ascii_case("MAP")
        {
            return parse_map(data);
        }
        if wide::is_wide_notation(text) {
            return wide::parse_rule(text);
        }
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let wanted = letters(text);
        let named = NAMED_RULES.iter().chain(&OTHER_NAMES).find(|(name, _)| letters(name) == wanted);
        let notation = named.map_or(text, |(_, notation)| notation).to_lowercase().replace(char::is_whitespace, "");
        match unsupported_family(&notation) {
            Some(family) => Err(RuleError::Unsupported(family)),
            None if is_word(&notation) => Err(RuleError::UnknownName(text.chars().take(LONGEST_NAME).collect())),
            None => parse_lists(&notation),
        }
    }
}

fn unsupported_family(text: &str) -> Option<&'static str> {
    let numbered =
        |letter| text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    if text.matches('/').count() == 2 || numbered('g') {
        Some("Generations")
    } else if numbered('w') {
        Some("One-dimensional Wolfram")
    } else if text.ends_with("investigator") {
        Some("Investigator")
    } else {
        None
    }
}

fn is_word(text: &str) -> bool {
    text.trim_start_matches(['b', 's']).starts_with(char::is_alphabetic)
}

fn parse_map(data: &str) -> Result<Rule, RuleError> {
    let Ok(bytes) = MAP_BASE64.decode(data) else { return Err(bad_map(data)) };
    // The bits of a neighbourhood that index the data, highest first. Hexagonal follows Golly's QuickLife.
    let order: &[u32] = match bytes.len() {
        64 => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        16 => &[1, 0, 5, 4, 3, 8, 7],
        4 => &[7, 5, 4, 3, 1],
        _ => return Err(bad_map(data)),
    };
    Ok(Rule::from_fn(|cells| {
        let index = order.iter().fold(0, |index, bit| index << 1 | usize::from(cells >> bit & 1));
        bytes[index / 8] << (index % 8) & 0x80 != 0
    }))
}

fn bad_map(data: &str) -> RuleError {
    match data.rsplit_once('/') {
        Some((_, states)) if states.parse::<u16>().is_ok() => RuleError::Unsupported("Generations"),
        _ => RuleError::Malformed("MAP must be followed by 86, 22 or 6 characters of base64".into()),
    }
}

fn parse_lists(text: &str) -> Result<Rule, RuleError> {
    let neighbourhood = match text.chars().last() {
        Some('h') => Neighbourhood::Hexagonal,
        Some('v') => Neighbourhood::VonNeumann,
        _ => Neighbourhood::Moore,
    };
    let (first, second) = split_lists(text.strip_suffix(['h', 'v']).unwrap_or(text))?;
    // Without letters, survival comes first.
    let births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if births_first { (first, second) } else { (second, first) };
    let births = parse_list(births.strip_prefix('b').unwrap_or(births), neighbourhood)?;
    let survivals = parse_list(survivals.strip_prefix('s').unwrap_or(survivals), neighbourhood)?;
    Ok(Rule::from_fn(|cells| {
        let terms = if cells & CENTRE == 0 { &births } else { &survivals };
        terms.iter().any(|term| term.matches(cells & neighbourhood.mask()))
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
    fn matches(&self, neighbours: Cells) -> bool {
        let listed = || hensel::letter(neighbours).is_some_and(|letter| self.letters.contains(letter));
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
            (None, Some(_)) if neighbourhood != Neighbourhood::Moore => {
                return malformed(format!("“{c}”: hexagonal and von Neumann rules take digits only"));
            }
            (None, Some(term)) if c == '-' && !term.minus && term.letters.is_empty() => term.minus = true,
            (None, Some(term)) if hensel::letters(term.count).any(|(letter, _)| letter == c) => term.letters.push(c),
            (None, Some(term)) => {
                let allowed: String = hensel::letters(term.count).map(|(letter, _)| letter).collect();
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

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(wide) = self.wide() {
            write!(f, "{wide}")
        } else if let Some(Counts { neighbourhood, births, survivals }) = Counts::of(self) {
            let digits =
                |counts: u16| (0..=8).filter(|n| counts >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
            let suffix = match neighbourhood {
                Neighbourhood::Moore => "",
                Neighbourhood::Hexagonal => "H",
                Neighbourhood::VonNeumann => "V",
            };
            write!(f, "B{}/S{}{suffix}", digits(births), digits(survivals))
        } else if self.is_isotropic() {
            write!(f, "B{}/S{}", hensel_list(self, 0), hensel_list(self, CENTRE))
        } else {
            let bytes = self.table.map(|word| word.reverse_bits().to_be_bytes());
            write!(f, "MAP{}", MAP_BASE64.encode(bytes.as_flattened()))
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
