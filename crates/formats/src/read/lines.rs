//! Lines, however they end.

/// A line without its ending.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines that are still to be read.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    lines_read: usize,
}

/// Splits at LF, CRLF or a lone CR, in any mixture. CRLF written in text mode on Windows, CR CR LF, is one ending too.
pub fn numbered(text: &str) -> Lines<'_> {
    Lines { rest: text, lines_read: 0 }
}

impl<'a> Lines<'a> {
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// The lines that are not blank, trimmed.
    pub fn filled(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.map(|line| Line { text: trim(line.text), ..line }).filter(|line| !line.text.is_empty())
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest.as_bytes()).unwrap_or(self.rest.len());
        let (text, rest) = self.rest.split_at(end);
        let returns = if rest.starts_with("\r\r\n") { 2 } else { usize::from(rest.starts_with('\r')) };
        let rest = &rest[returns..];
        self.rest = rest.strip_prefix('\n').unwrap_or(rest);
        self.lines_read += 1;
        Some(Line { number: self.lines_read, text })
    }
}

/// White space, and the invisible characters that come along when text is copied from a web page.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Strips a prefix whatever its case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The text up to the first `end`, or all of it.
pub fn before(text: &str, end: char) -> &str {
    &text[..text.find(end).unwrap_or(text.len())]
}
