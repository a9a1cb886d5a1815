//! Numbers as people read them.

use std::fmt::Display;

/// An integer with its digits in threes: `1,103`.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let sign = &text[..text.len() - digits.len()];
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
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
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped() {
        assert_eq!(grouped(0), "0");
        assert_eq!(grouped(-1103), "-1,103");
        assert_eq!(brief(1u128 << 100), "1.268e30");
    }
}
