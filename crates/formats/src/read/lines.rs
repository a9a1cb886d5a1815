//! Lines, however they end.

/// A line without its ending, and its number from 1.
pub type Line<'a> = (usize, &'a str);

/// Splits at LF, CRLF or a lone CR, in any mixture.
pub fn numbered(mut text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = (!text.is_empty()).then(|| text.split_at(end))?;
        let rest = rest.strip_prefix('\r').unwrap_or(rest);
        text = rest.strip_prefix('\n').unwrap_or(rest);
        Some(line)
    });
    (1..).zip(lines)
}

/// White space, and the invisible characters that come along when text is copied from a web page.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

pub fn trim(line: &str) -> &str {
    line.trim_matches(is_blank)
}

/// Strips a prefix whatever its case.
pub fn after<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    line.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}
