//! The user's own rules, each stored as `rules/Name.rule`.

use super::{Storage, StorageError};
use crate::library::{OwnRules, RuleFile};

pub const RULES_FOLDER: &str = "rules";

/// Those that can be read. A pattern that needs another says that it is missing.
pub async fn load_own_rules(storage: &impl Storage) -> OwnRules {
    let mut rules = OwnRules::default();
    for key in storage.list(RULES_FOLDER).await.unwrap_or_default() {
        if let Some((_, file_name)) = key.split_once('/')
            && let Some(name) = file_name.strip_suffix(".rule")
            && let Ok(Some(bytes)) = storage.load(&key).await
        {
            rules.add(RuleFile { name: name.into(), text: petri_formats::decode(&bytes).into() });
        }
    }
    rules
}

/// A different rule of the same name is set aside as `Name.rule.old`, since it may be the only copy.
pub(super) async fn keep(storage: &impl Storage, file: &RuleFile) -> Result<(), StorageError> {
    let key = format!("{RULES_FOLDER}/{}.rule", file.name);
    match storage.load(&key).await? {
        Some(earlier) if petri_formats::decode(&earlier).contains(&*file.text) => return Ok(()),
        Some(earlier) => storage.save(&format!("{key}.old"), &earlier).await?,
        None => {}
    }
    storage.save(&key, file.text.as_bytes()).await
}
