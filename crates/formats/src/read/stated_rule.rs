//! A rule given in a comment, which is all that plaintext and grids have for it.

use petri_engine::{RuleError, World};

use super::lines::trim;

const AFTER_LABEL: [char; 3] = [':', '=', ' '];

/// The rule in a line of free text that holds nothing else: B/S notation alone, or any rule after `Rule:` or `R`.
/// It is an error if the line surely means a rule, but none that can be run.
pub fn stated_rule(text: &str) -> Option<Result<World, RuleError>> {
    let text = trim(text);
    if let Some((label, rule)) = text.split_once(AFTER_LABEL)
        && (label.eq_ignore_ascii_case("rule") || label.eq_ignore_ascii_case("r"))
    {
        let rule = rule.trim_start_matches(AFTER_LABEL);
        return match rule.parse() {
            Ok(world) => Some(Ok(world)),
            Err(error) if text[label.len()..].trim_start().starts_with([':', '=']) => Some(Err(error)),
            Err(_) => None,
        };
    }
    let after_letter = text.strip_prefix(['B', 'b', 'S', 's'])?;
    let is_notation = after_letter.starts_with(|c: char| c == '/' || c.is_ascii_digit()) && text.contains('/');
    match is_notation.then(|| text.parse())? {
        parsed @ (Ok(_) | Err(RuleError::Unsupported(_))) => Some(parsed),
        Err(_) => None,
    }
}
