//! Keeps each wide rule for the life of the process, so that a [`Rule`](crate::Rule) can be `Copy`.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::WideRule;
use crate::RuleError;

/// Nothing is ever freed, so there is a cap. It is room for some 200,000 usual rules.
const MOST_BYTES: usize = 64 << 20;

static REGISTRY: Mutex<Registry> = Mutex::new(Registry::with_room(MOST_BYTES));

struct Registry {
    by_notation: BTreeMap<&'static str, &'static WideRule>,
    free_bytes: usize,
}

pub fn intern(rule: WideRule) -> Result<&'static WideRule, RuleError> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner).intern(rule)
}

impl Registry {
    const fn with_room(free_bytes: usize) -> Self {
        Self { by_notation: BTreeMap::new(), free_bytes }
    }

    fn intern(&mut self, rule: WideRule) -> Result<&'static WideRule, RuleError> {
        if let Some(known) = self.by_notation.get(rule.notation.as_str()) {
            return Ok(known);
        }
        let Some(free_bytes) = self.free_bytes.checked_sub(bytes_of(&rule)) else {
            return Err(RuleError::Malformed("too many Larger than Life rules have been used; restart Petri".into()));
        };
        self.free_bytes = free_bytes;
        let rule: &'static WideRule = Box::leak(Box::new(rule));
        self.by_notation.insert(&rule.notation, rule);
        Ok(rule)
    }
}

fn bytes_of(rule: &WideRule) -> usize {
    let counts = size_of_val(rule.births()) + size_of_val(rule.survivals());
    size_of::<WideRule>() + rule.notation.capacity() + counts + rule.definition.shape.heap_bytes()
}

#[cfg(test)]
mod tests {
    use super::super::notation::parse;
    use super::*;

    #[test]
    fn a_full_registry_still_gives_the_rules_that_it_has() {
        let rule = |text| parse(text).unwrap();
        let mut registry = Registry::with_room(bytes_of(&rule("R2,C0,S2,B3")));
        let first = registry.intern(rule("R2,C0,S2,B3")).unwrap();
        assert!(registry.intern(rule("R2,C0,S2,B4")).is_err());
        assert!(std::ptr::eq(registry.intern(rule("r2,c2,s2,b3,nm")).unwrap(), first));
    }
}
