//! Looking for a rule file by its name.

use std::path::{Path, PathBuf};

use petri_engine::Rule;
use petri_formats::RuleFinder;

use crate::host::Host;

/// Looks beside the pattern, and then in each of the host's [places](crate::host::RulePlaces).
pub struct RuleSearch<'a> {
    host: &'a Host,
    pattern_folder: Option<&'a Path>,
    present_rule: Rule,
}

impl<'a> RuleSearch<'a> {
    pub fn new(host: &'a Host) -> Self {
        Self { host, pattern_folder: None, present_rule: Rule::LIFE }
    }

    pub fn beside(pattern: &'a Path, host: &'a Host) -> Self {
        Self { pattern_folder: pattern.parent(), ..Self::new(host) }
    }

    /// For a change of rule or grid: the name of the rule in use means that rule, whose file may be nowhere.
    pub fn starting_with(self, present_rule: Rule) -> Self {
        Self { present_rule, ..self }
    }

    fn in_folder(&self, folder: &Path, name: &str) -> Option<String> {
        let bytes = self.host.files.read(&folder.join(format!("{name}.rule"))).ok()?;
        Some(petri_formats::decode(&bytes).into())
    }

    /// What a built-in name means does not depend on whether Golly is installed.
    fn in_golly(&self, name: &str) -> Option<String> {
        if name.parse::<Rule>().is_ok() {
            return None;
        }
        self.host.rules.golly_folders.iter().find_map(|folder| self.in_folder(folder, name))
    }
}

impl RuleFinder for RuleSearch<'_> {
    fn find(&self, name: &str) -> Option<String> {
        if let Some(text) = self.present_rule.rule_file()
            && self.present_rule.to_string() == name
        {
            return Some(text.into());
        }
        let rules = &self.host.rules;
        let users_folders = rules.given_folders.iter().chain(&rules.own_folder).map(PathBuf::as_path);
        let in_a_folder =
            self.pattern_folder.into_iter().chain(users_folders).find_map(|folder| self.in_folder(folder, name));
        in_a_folder.or_else(|| rules.own.text_of(name).map(String::from)).or_else(|| self.in_golly(name))
    }

    fn places(&self) -> Vec<String> {
        let rules = &self.host.rules;
        let mut places = Vec::new();
        if self.pattern_folder.is_some() {
            places.push("beside the pattern".into());
        }
        places.extend(rules.given_folders.iter().map(|folder| format!("in {}", folder.display())));
        places.push(match &rules.own_folder {
            Some(folder) => format!("among your own rules ({})", folder.display()),
            None => "among your own rules".into(),
        });
        if !rules.golly_folders.is_empty() {
            places.push("in an installed Golly".into());
        }
        places
    }
}
