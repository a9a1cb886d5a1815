//! What a file says about its pattern.

use serde::{Deserialize, Serialize};

/// Golly reads the rest of a very long comment as if it were cells.
pub(crate) const LONGEST_LINE: usize = 4000;

/// A pattern's name, author and comments. Each may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// The pattern's name.
    pub name: String,
    /// Who found it.
    pub author: String,
    /// Free text, a line at a time.
    pub comments: Vec<String>,
}

impl Notes {
    /// Adds a line of free text. Formats with no field for them give the name and author as `Name:` and `Author:`.
    pub(crate) fn add_labelled(&mut self, text: &str) {
        match text.trim_start().split_once(':') {
            Some(("Name", name)) => self.add_name(name),
            Some(("Author", author)) => self.add_author(author),
            _ => self.add_comment(text),
        }
    }

    /// Adds a line of RLE or macrocell, without its `#`.
    pub(crate) fn add_tagged(&mut self, line: &str) {
        match line.split_at_checked(1) {
            Some(("N", name)) => self.add_name(name),
            Some(("O", author)) => self.add_author(author),
            Some(("C" | "c" | "D", comment)) => self.add_comment(comment),
            _ => self.add_comment(line),
        }
    }

    pub(crate) fn add_comment(&mut self, text: &str) {
        let text = text.strip_prefix(' ').unwrap_or(text);
        self.comments.push(text.trim_end().into());
    }

    fn add_name(&mut self, name: &str) {
        if self.name.is_empty() {
            self.name = name.trim().into();
        } else {
            self.add_comment(name);
        }
    }

    fn add_author(&mut self, author: &str) {
        if self.author.is_empty() {
            self.author = author.trim().into();
        } else {
            self.add_comment(author);
        }
    }

    /// Writes each field behind its prefix. Text never escapes its comment, whatever line breaks it holds.
    pub(crate) fn write(&self, out: &mut String, prefixes: &Prefixes) {
        if !self.name.is_empty() {
            write_line(out, prefixes.name, &self.name.replace(ends_line, " "));
        }
        if !self.author.is_empty() {
            write_line(out, prefixes.author, &self.author.replace(ends_line, " "));
        }
        for comment in &self.comments {
            for line in comment.split(ends_line) {
                write_line(out, prefixes.comment, line);
            }
        }
    }
}

/// What a format puts before each kind of note.
pub(crate) struct Prefixes {
    pub name: &'static str,
    pub author: &'static str,
    pub comment: &'static str,
}

impl Prefixes {
    /// Those of RLE and macrocell.
    pub const TAGS: Self = Self { name: "#N ", author: "#O ", comment: "#C " };
}

fn ends_line(c: char) -> bool {
    c.is_control() && c != '\t'
}

fn write_line(out: &mut String, prefix: &str, mut text: &str) {
    if text.is_empty() {
        out.push_str(prefix.trim_end());
        out.push('\n');
    }
    while !text.is_empty() {
        let (line, rest) = text.split_at(text.floor_char_boundary(LONGEST_LINE));
        out.push_str(prefix);
        out.push_str(line);
        out.push('\n');
        text = rest;
    }
}
