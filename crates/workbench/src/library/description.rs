//! A shape's description, out of its file's comments.

use crate::words::shortened;

const LONGEST_DESCRIPTION: usize = 600;

/// The first run of lines that are prose, as one line. Blank lines, rulings and web addresses part paragraphs.
pub(super) fn first_paragraph<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let paragraph = lines.into_iter().skip_while(|line| !is_prose(line)).take_while(|line| is_prose(line));
    let words: Vec<_> = paragraph.flat_map(str::split_whitespace).take(LONGEST_DESCRIPTION).collect();
    shortened(&words.join(" "), LONGEST_DESCRIPTION)
}

/// A line that only leads up to a web address, such as `See http://…`, is not.
fn is_prose(line: &str) -> bool {
    const FEWEST_WORDS_BESIDE_ADDRESS: usize = 4;
    let is_address = |word: &&str| word.contains("://") || word.starts_with("www.");
    let words = line.split_whitespace().filter(|word| word.contains(char::is_alphanumeric));
    let (addresses, others): (Vec<_>, Vec<_>) = words.partition(is_address);
    if addresses.is_empty() { !others.is_empty() } else { others.len() >= FEWEST_WORDS_BESIDE_ADDRESS }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_joined_until_something_parts_them() {
        for parting in ["", "-----", "See also http://example.org/gun", "www.example.org"] {
            let lines = [parting, "A gun that fires", "  two gliders.", parting, "Found later."];
            assert_eq!(first_paragraph(lines), "A gun that fires two gliders.", "{parting}");
        }
    }

    #[test]
    fn a_sentence_may_hold_an_address() {
        assert_eq!(
            first_paragraph(["It is the gun at http://a.org", "turned."]),
            "It is the gun at http://a.org turned."
        );
    }

    #[test]
    fn a_long_paragraph_ends_in_an_ellipsis() {
        let description = first_paragraph(["é"; LONGEST_DESCRIPTION]);
        assert_eq!(description.chars().count(), LONGEST_DESCRIPTION);
        assert!(description.ends_with('…'));
    }
}
