//! The parts of a rule file that matter, without their comments.

use super::{LineError, RuleFileFault};
use crate::{RuleError, is_rule_file_name};

const LONGEST_FILE: usize = 32 << 20;

/// A line that says something.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

/// How the transitions are written.
#[derive(Clone, Copy)]
pub enum Form {
    Table,
    Tree,
}

pub struct Sections<'a> {
    pub name: &'a str,
    pub form: Form,
    pub rule: Vec<Line<'a>>,
    pub colours: Vec<Line<'a>>,
    pub names: Vec<Line<'a>>,
}

impl<'a> Sections<'a> {
    pub fn read(text: &'a str) -> Result<Self, RuleError> {
        let refuse = |fault: RuleFileFault, name| LineError::from(fault).in_file(name);
        if text.len() > LONGEST_FILE {
            return Err(refuse(RuleFileFault::TooLarge, None));
        }
        let title = lines(text).next().ok_or_else(|| refuse(RuleFileFault::NoName, None))?;
        let name = title.text.split_whitespace().nth(1).filter(|name| is_rule_file_name(name));
        let name = name.ok_or_else(|| RuleFileFault::BadName.at(title.number).in_file(None))?;
        let form = lines(text).find_map(|line| match first_word(line) {
            "@TABLE" => Some(Form::Table),
            "@TREE" => Some(Form::Tree),
            _ => None,
        });
        let form = form.ok_or_else(|| refuse(RuleFileFault::NoTransitions, Some(name)))?;
        let rule = section(text, form.heading());
        Ok(Self { name, form, rule, colours: section(text, "@COLORS"), names: section(text, "@NAMES") })
    }

    /// With another file's colours and names, where this has none.
    pub fn with_looks_from(mut self, text: &'a str) -> Self {
        if self.colours.is_empty() {
            self.colours = section(text, "@COLORS");
        }
        if self.names.is_empty() {
            self.names = section(text, "@NAMES");
        }
        self
    }

    /// A rule file that holds these sections and nothing else.
    pub fn source(&self) -> String {
        let mut source = format!("@RULE {}\n", self.name);
        for (heading, lines) in [(self.form.heading(), &self.rule), ("@COLORS", &self.colours), ("@NAMES", &self.names)]
        {
            if !lines.is_empty() {
                source.extend([heading, "\n"]);
                source.extend(lines.iter().flat_map(|line| [line.text, "\n"]));
            }
        }
        source
    }
}

impl Form {
    fn heading(self) -> &'static str {
        match self {
            Self::Table => "@TABLE",
            Self::Tree => "@TREE",
        }
    }
}

/// From the first `@RULE` line up to any second one. Lines may end as on any system.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let texts = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let all =
        (1..).zip(texts).map(|(number, text)| Line { number, text: text.split('#').next().unwrap_or(text).trim() });
    let mut rest = all.filter(|line| !line.text.is_empty()).skip_while(|&line| first_word(line) != "@RULE");
    rest.next().into_iter().chain(rest.take_while(|&line| first_word(line) != "@RULE"))
}

fn first_word(line: Line<'_>) -> &str {
    line.text.split_whitespace().next().unwrap_or_default()
}

fn section<'a>(text: &'a str, heading: &str) -> Vec<Line<'a>> {
    let body = lines(text).skip_while(|&line| first_word(line) != heading).skip(1);
    body.take_while(|line| !line.text.starts_with('@')).collect()
}
