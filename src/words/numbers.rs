//! Numbers as people read and type them.

use std::fmt::Display;

use petri_engine::{GENERATION_LIMIT, Generation};

/// An integer with its digits in threes: `1,103`.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}{}", &text[..text.len() - digits.len()], groups.join(","))
}

/// Like [`grouped`], but `1.268e30` where that would not fit in a line of the window.
pub fn brief(number: impl Display) -> String {
    let text = number.to_string();
    match text.parse::<f64>() {
        Ok(value) if value.abs() >= 1e15 => format!("{value:.3e}"),
        _ => grouped(text),
    }
}

/// `1 cell`, `2 cells`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = brief(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Reads a count written `1000`, `1,000`, `1e6`, `2.5e6` or `2^40`.
pub fn parse_count(text: &str) -> Result<Generation, String> {
    parse_any_count(text)?.ok_or_else(|| format!("{text} is past the limit of 2^126"))
}

/// The same, with `None` for a count past the limit.
pub fn parse_any_count(text: &str) -> Result<Option<Generation>, String> {
    let malformed = || format!("“{text}” is not a whole number; write it like 1000, 1,000, 1e6 or 2^40");
    // `None` is a number too large to hold.
    let whole = |text: &str| {
        let mut groups = text.trim().split([',', '_', ' ']);
        // 1,5 is one and a half to many people, so it must not pass for 15.
        let is_grouped = groups.next().is_some_and(|first| !first.is_empty()) && groups.all(|group| group.len() == 3);
        let digits = text.replace([',', '_', ' '], "");
        let is_number = is_grouped && digits.bytes().all(|byte| byte.is_ascii_digit());
        if is_number { Ok(digits.parse::<Generation>().ok()) } else { Err(malformed()) }
    };
    let power = |base: Option<Generation>, exponent: Option<Generation>| base?.checked_pow(exponent?.try_into().ok()?);
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(whole(base)?, whole(exponent)?)
    } else if let Some((mantissa, exponent)) = text.trim().split_once(['e', 'E']) {
        let decimals = mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len() as Generation);
        let exponent = whole(exponent.trim_start_matches('+'))?.unwrap_or(Generation::MAX);
        let scale = power(Some(10), Some(exponent.checked_sub(decimals).ok_or_else(malformed)?));
        whole(&mantissa.replacen('.', "", 1))?.zip(scale).and_then(|(digits, scale)| digits.checked_mul(scale))
    } else {
        whole(text)?
    };
    Ok(count.filter(|&count| count <= GENERATION_LIMIT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        for text in ["1000000", "1,000,000", "1 000 000", "1e6", "1E+6", "0.1e7", "10^6", " 1000^2 "] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
        for text in ["", "-1", "1.5", "1,5", "1.25e1", "ten", "2^", "2^127", "1e99999999999"] {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn digits_are_grouped() {
        assert_eq!([grouped(0), grouped(-1103), brief(1u128 << 100)], ["0", "-1,103", "1.268e30"]);
    }
}
