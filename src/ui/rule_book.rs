//! The rules that the window can name: the user's own, and any other that can be found.

use std::collections::{BTreeMap, BTreeSet};

use petri_engine::{Rule, World};
use petri_formats::WorldError;
use petri_workbench::files::RuleSearch;
use petri_workbench::library::{OwnRules, RuleFile};

use super::storage::{Reply, Storage};
use crate::platform;

pub struct RuleBook {
    own: OwnRules,
    stored: Reply<OwnRules>,
    dish_rule: Rule,
    /// Those that the dish has run, by name. One that came inside a pattern is in no file.
    tables: BTreeMap<String, Rule>,
    /// A dialog asks in every frame, and an answer may take reading files and compiling a table.
    last_answer: Option<Answer>,
}

struct Answer {
    text: String,
    world: Result<World, WorldError>,
}

impl RuleBook {
    pub fn load(storage: &Storage) -> Self {
        Self {
            own: OwnRules::default(),
            stored: storage.rules(),
            dish_rule: Rule::LIFE,
            tables: BTreeMap::new(),
            last_answer: None,
        }
    }

    pub fn poll(&mut self, dish_rule: Rule) {
        if dish_rule != self.dish_rule {
            self.dish_rule = dish_rule;
            if dish_rule.rule_file().is_some() {
                self.tables.insert(dish_rule.to_string(), dish_rule);
            }
            self.last_answer = None;
        }
        if let Some(own) = self.stored.take() {
            self.own = own;
            self.last_answer = None;
        }
    }

    pub fn own(&self) -> &OwnRules {
        &self.own
    }

    /// The user's own, and those that the dish has run.
    pub fn table_names(&self) -> BTreeSet<&str> {
        self.own.names().chain(self.tables.keys().map(String::as_str)).collect()
    }

    /// Takes note of one that the workbench is storing.
    pub fn add(&mut self, file: RuleFile) {
        self.own.add(file);
        self.last_answer = None;
    }

    /// A typed notation or name, with any grid after it.
    pub fn resolve(&mut self, text: &str) -> Result<World, WorldError> {
        self.last_answer.take_if(|answer| answer.text != text);
        let answer = self.last_answer.get_or_insert_with(|| {
            let host = platform::host().with_own_rules(self.own.clone());
            let name = text.split(':').next().unwrap_or_default().trim();
            let known = self.tables.get(name).copied().unwrap_or(self.dish_rule);
            Answer {
                text: text.into(),
                world: petri_formats::parse_world(text, &RuleSearch::new(&host).starting_with(known)),
            }
        });
        answer.world.clone()
    }
}
