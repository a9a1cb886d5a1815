//! How a document holds its rules: each table that is not built in once, however many moments use it.

use petri_engine::Rule;

use super::DocumentError;

#[derive(Default)]
pub struct Tables {
    rules: Vec<Rule>,
}

impl Tables {
    pub fn read(rule_files: &[String]) -> Result<Self, DocumentError> {
        let rules = rule_files.iter().map(|text| Rule::from_rule_file(text));
        Ok(Self { rules: rules.collect::<Result<_, _>>()? })
    }

    /// `None` if the rule's text says all. Two tables may have one name, so a table goes by its place.
    pub fn place_of(&mut self, rule: Rule) -> Option<usize> {
        rule.rule_file()?;
        if !self.rules.contains(&rule) {
            self.rules.push(rule);
        }
        self.rules.iter().position(|known| *known == rule)
    }

    pub fn at(&self, place: usize) -> Result<Rule, DocumentError> {
        self.rules.get(place).copied().ok_or(DocumentError::NoSuchTable)
    }

    pub fn rule_files(&self) -> Vec<String> {
        self.rules.iter().filter_map(Rule::rule_file).map(String::from).collect()
    }
}
