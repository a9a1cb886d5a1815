//! The rule files that the user has opened, dropped or pasted.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleFile {
    /// It [is never a path](petri_engine::is_rule_file_name).
    pub name: String,
    pub text: Arc<str>,
}

/// They are compiled only when they are named. Copies share the texts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OwnRules {
    texts_by_name: BTreeMap<String, Arc<str>>,
}

impl OwnRules {
    /// It takes the place of any with the same name.
    pub fn add(&mut self, file: RuleFile) {
        self.texts_by_name.insert(file.name, file.text);
    }

    /// In order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.texts_by_name.keys().map(String::as_str)
    }

    pub fn text_of(&self, name: &str) -> Option<&str> {
        self.texts_by_name.get(name).map(AsRef::as_ref)
    }
}
