//! Numbers as people type them.

use petri_engine::{GENERATION_LIMIT, Generation};

const GROUP_MARKS: [char; 3] = [',', '_', ' '];

/// Each holds the text as it was typed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    #[error("“{0}” is not a whole number; write it like 1000, 1,000, 1e6 or 2^40")]
    Malformed(String),
    #[error("{0} is past the limit of 2^126")]
    PastLimit(String),
}

/// Reads a count written `1000`, `1,000`, `1e6`, `2.5e6` or `2^40`.
pub fn parse_count(text: &str) -> Result<Generation, CountError> {
    match saturating_count(text) {
        Some(count @ ..=GENERATION_LIMIT) => Ok(count),
        Some(_) => Err(CountError::PastLimit(text.into())),
        None => Err(CountError::Malformed(text.into())),
    }
}

fn saturating_count(text: &str) -> Option<Generation> {
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(saturating_power(whole_number(base)?, whole_number(exponent)?));
    }
    let Some((mantissa, exponent)) = text.trim().split_once(['e', 'E']) else {
        return whole_number(text);
    };
    let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len() as Generation);
    let digits = whole_number(&mantissa.replacen('.', "", 1))?;
    let zeros = whole_number(exponent.trim_start_matches('+'))?.checked_sub(decimals)?;
    Some(digits.saturating_mul(saturating_power(10, zeros)))
}

fn whole_number(text: &str) -> Option<Generation> {
    let mut groups = text.trim().split(GROUP_MARKS);
    let has_first_group = groups.next().is_some_and(|first| !first.is_empty());
    // 1,5 is one and a half to many people, so it must not pass for 15.
    let is_in_threes = groups.all(|group| group.len() == 3);
    let digits = text.replace(GROUP_MARKS, "");
    let is_number = has_first_group && is_in_threes && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(Generation::MAX))
}

fn saturating_power(base: Generation, exponent: Generation) -> Generation {
    base.saturating_pow(exponent.try_into().unwrap_or(u32::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for text in ["1000000", "1,000,000", "1 000 000", "1e6", "1E+6", "0.1e7", "10^6", " 1000^2 "] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
        for text in ["", "-1", "1.5", "1,5", "1.25e1", "ten", "2^"] {
            assert_eq!(parse_count(text), Err(CountError::Malformed(text.into())));
        }
        for text in ["2^127", "1e99999999999"] {
            assert_eq!(parse_count(text), Err(CountError::PastLimit(text.into())));
        }
    }
}
