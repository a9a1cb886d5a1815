//! Rules as text: which notation a text is in, and which one a rule is written in.

use std::{fmt, str::FromStr};

use super::{
    Family, Neighbourhood, Rule, RuleError, is_rule_file_name,
    lists::{self, Lists},
    map::{self, MapData},
    names, table, wide,
};
use crate::State;

/// An error quotes this much of an unknown name.
const LONGEST_NAME: usize = 120;

/// The families that are written after a two-state rule.
const SUFFIXES: [(&str, Family); 2] = [("History", Family::History), ("Super", Family::Super)];

/// Golly takes these for notation too, so no rule file can stand in for them.
const RESERVED_NAMES: [&str; 3] = ["Life", "LifeHistory", "LifeSuper"];

impl Rule {
    /// Reads a rule that may be in a rule file. `find_rule_file` is given a name, which
    /// [is never a path](is_rule_file_name), and returns the text of that name's `.rule` file.
    ///
    /// Notation comes first, then rule files, then the names and tables that are built in.
    ///
    /// ```
    /// # use petri_engine::Rule;
    /// let fading = "@RULE Fading\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2";
    /// let rule = Rule::parse_with("Fading", |name| (name == "Fading").then(|| fading.into()))?;
    /// assert_eq!(rule.last_state(), 2);
    /// # Ok::<(), petri_engine::RuleError>(())
    /// ```
    pub fn parse_with(text: &str, mut find_rule_file: impl FnMut(&str) -> Option<String>) -> Result<Self, RuleError> {
        let text = text.trim();
        let error = match parse_notation(text) {
            Ok(rule) => return Ok(rule),
            Err(error) => error,
        };
        let is_reserved = RESERVED_NAMES.iter().any(|name| name.eq_ignore_ascii_case(text));
        if !is_reserved
            && is_rule_file_name(text)
            && let Some(rule) = table::find(text, &mut find_rule_file)
        {
            return rule;
        }
        parse_name(text).unwrap_or(Err(error))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::parse_with(text, |_| None)
    }
}

impl TryFrom<String> for Rule {
    type Error = RuleError;

    fn try_from(text: String) -> Result<Self, RuleError> {
        if text.starts_with("@RULE") { Self::from_rule_file(&text) } else { text.parse() }
    }
}

/// The whole definition: the notation, or the rule file if one is needed.
impl From<Rule> for String {
    fn from(rule: Rule) -> Self {
        rule.rule_file().map_or_else(|| rule.to_string(), Self::from)
    }
}

/// `None` if the text is not a well-known name, with or without History or Super.
fn parse_name(text: &str) -> Option<Result<Rule, RuleError>> {
    if let Some((name, family)) = split_suffix(text) {
        let rule = parse_notation(names::notation_of(name)?).ok()?;
        return (rule.family == Family::TwoState).then(|| with_marks(rule, rule.neighbourhood(), family));
    }
    let notation = names::notation_of(text)?;
    Some(table::built_in(notation).unwrap_or_else(|| parse_notation(notation)))
}

fn split_suffix(text: &str) -> Option<(&str, Family)> {
    SUFFIXES.into_iter().find_map(|(suffix, family)| {
        let (start, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then(|| (start.trim_end(), family))
    })
}

fn parse_notation(text: &str) -> Result<Rule, RuleError> {
    let notation = text.to_lowercase().replace(char::is_whitespace, "");
    let unknown_name = || RuleError::UnknownName(text.chars().take(LONGEST_NAME).collect());
    if let Some(family) = unsupported_family(&notation) {
        return Err(RuleError::Unsupported(family));
    }
    if let Some((start, data)) = text.split_at_checked(3)
        && start.eq_ignore_ascii_case("MAP")
    {
        // A name may begin so too.
        let is_name = is_rule_file_name(text) && start != "MAP";
        return parse_map(data).map_err(|error| if is_name { unknown_name() } else { error });
    }
    if wide::is_wide_notation(text) {
        return wide::parse_rule(text);
    }
    let suffixed = split_suffix(&notation);
    let unsuffixed = suffixed.map_or(notation.as_str(), |(start, _)| start);
    if let Some(digits) = unsuffixed.strip_prefix('w').filter(|digits| is_number(digits)) {
        let rule = map::parse_wolfram(digits)?;
        return suffixed.map_or(Ok(rule), |(_, family)| with_marks(rule, Neighbourhood::Moore, family));
    }
    if is_word(&notation) {
        return Err(unknown_name());
    }
    parse_lists(&notation).map_err(|error| if looks_like_a_file(text) { unknown_name() } else { error })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// What follows a first letter, if a digit comes next.
fn after_numbered(letter: char, text: &str) -> Option<&str> {
    text.strip_prefix(letter).filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_word(text: &str) -> bool {
    after_numbered('g', text).is_none() && text.trim_start_matches(['b', 's']).starts_with(char::is_alphabetic)
}

/// Whether a text that begins like lists goes on like a name, as `2x2-Blocks` does.
fn looks_like_a_file(text: &str) -> bool {
    let has_word = |pair: &[u8]| pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase();
    is_rule_file_name(text) && split_suffix(text).is_none() && text.as_bytes().windows(2).any(has_word)
}

fn unsupported_family(text: &str) -> Option<&'static str> {
    let has_lists = !is_word(text) && text.contains('/');
    let last_part = text.rsplit('/').next().unwrap_or(text);
    let without_suffix = split_suffix(text).map_or(text, |(start, _)| start);
    if text.contains('|') {
        Some("Alternating")
    } else if text.ends_with("investigator") {
        Some("Investigator")
    } else if matches!(text, "jvn29" | "nobili32" | "hutton32") {
        Some("Von Neumann machine")
    } else if has_lists && text.matches('/').count() >= 2 && last_part.starts_with('n') {
        Some("Wide-neighbourhood isotropic")
    } else if has_lists && ["l", "le", "lv", "li", "lo"].iter().any(|ending| without_suffix.ends_with(ending)) {
        Some("Triangular")
    } else {
        None
    }
}

fn parse_map(text: &str) -> Result<Rule, RuleError> {
    // Slashes and letters are data too, so only the length tells where the data ends.
    let error = match MapData::parse(text) {
        Ok(data) => return Ok(data.rule_alone()),
        Err(error) => error,
    };
    if let Some((data, family)) = split_suffix(text) {
        let data = MapData::parse(data)?;
        return with_marks(data.rule_in_family(), data.neighbourhood, family);
    }
    let (data, states) = text.rsplit_once('/').ok_or(error)?;
    with_states(MapData::parse(data)?.rule_in_family(), &states.to_lowercase())
}

fn parse_lists(text: &str) -> Result<Rule, RuleError> {
    if let Some((text, family)) = split_suffix(text) {
        if split_states(text).is_some() {
            return Err(RuleError::Malformed("History and Super go only on two-state rules".into()));
        }
        let (text, neighbourhood) = lists::split_neighbourhood(text);
        return with_marks(lists::parse(text, neighbourhood)?, neighbourhood, family);
    }
    let (text, neighbourhood) = lists::split_neighbourhood(text);
    let Some((text, states)) = split_states(text) else { return lists::parse(text, neighbourhood) };
    // The neighbourhood's letter is also seen before the number of states.
    let (text, neighbourhood) = match neighbourhood {
        Neighbourhood::Moore => lists::split_neighbourhood(text),
        named => (text, named),
    };
    with_states(lists::parse(text, neighbourhood)?, states)
}

/// A Generations rule's lists, and its number of states.
fn split_states(text: &str) -> Option<(&str, &str)> {
    if let Some(rest) = after_numbered('g', text) {
        let lists = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let states = &rest[..rest.len() - lists.len()];
        return Some((lists.trim_start_matches(['/', '_']), states));
    }
    text.rsplit_once(['/', '_']).filter(|(lists, _)| lists.contains(['/', '_']))
}

fn with_states(rule: Rule, states: &str) -> Result<Rule, RuleError> {
    let states = states.strip_prefix(['c', 'g']).unwrap_or(states).parse::<u16>().unwrap_or(0);
    match State::try_from(states.saturating_sub(1)) {
        Ok(1) => Ok(rule),
        Ok(last_state @ 2..) => {
            rule.with_family(Family::Generations { last_state }).ok_or(RuleError::Unsupported("B0 Generations"))
        }
        _ => Err(RuleError::Malformed("a Generations rule has from 2 to 256 states, as in 345/2/4".into())),
    }
}

fn with_marks(rule: Rule, beside: Neighbourhood, family: Family) -> Result<Rule, RuleError> {
    let marked = rule.with_family(family).ok_or(RuleError::Unsupported("B0 History and Super"))?;
    Ok(Rule { beside, ..marked })
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plain = self.live_part();
        // Counts say more than letters do, and the whole MAP is the one that all of Golly's algorithms read alike.
        let shortest_lists =
            || Lists::on(plain.neighbourhood(), &plain).or_else(|| Lists::on(Neighbourhood::Moore, &plain));
        let whole_map = || map::written(&plain, Neighbourhood::Moore);
        match self.family {
            Family::TwoState => match (shortest_lists(), map::wolfram_code(self)) {
                (Some(Lists { births, survivals, suffix }), _) => write!(f, "B{births}/S{survivals}{suffix}"),
                (None, Some(code)) => write!(f, "W{code}"),
                (None, None) => f.write_str(&whole_map()),
            },
            Family::History | Family::Super => {
                let family = if self.family == Family::History { "History" } else { "Super" };
                match Lists::on(self.beside, &plain) {
                    _ if plain == Self::LIFE => write!(f, "Life{family}"),
                    Some(Lists { births, survivals, suffix }) => write!(f, "B{births}/S{survivals}{suffix}{family}"),
                    None => write!(f, "{}{family}", map::written(&plain, self.beside)),
                }
            }
            Family::Generations { last_state } => {
                let states = u16::from(last_state) + 1;
                match shortest_lists() {
                    Some(Lists { births, survivals, suffix }) => write!(f, "{survivals}/{births}/{states}{suffix}"),
                    None => write!(f, "{}/{states}", whole_map()),
                }
            }
            Family::Table(table) => f.write_str(table.name()),
            Family::Wide(wide) => wide.fmt(f),
        }
    }
}
