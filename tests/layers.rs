//! Every import points down. Cargo sees to that between crates, and this between the modules of each.

use std::fs;
use std::path::Path;

use petri::platform::files_under;

/// In the order in which a crate's first page declares them.
fn modules(source: &Path) -> Vec<String> {
    let first_page = fs::read_to_string(source.join("lib.rs")).unwrap();
    let declared = first_page.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    declared.map(|name| name.trim_end_matches(';').to_owned()).collect()
}

/// The modules that a file names through `crate::`, outside its tests.
fn imports(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]").next().unwrap();
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let listed = path.strip_prefix('{').map_or(path, |list| list.split('}').next().unwrap());
        let count = if path.starts_with('{') { usize::MAX } else { 1 };
        for item in listed.split(',').take(count) {
            names.push(item.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect());
        }
    }
    names
}

#[test]
fn no_module_uses_one_that_is_declared_after_it() {
    for source in ["src", "crates/workbench/src"] {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
        let modules = modules(&source);
        let rank = |name: &str| modules.iter().position(|module| module == name);
        let mut checked = 0;
        for file in files_under(&source) {
            let top = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_string_lossy();
            let Some(own_rank) = rank(top.trim_end_matches(".rs")) else { continue };
            for import in imports(&file) {
                assert!(rank(&import) <= Some(own_rank), "{} uses {import}", file.display());
                checked += 1;
            }
        }
        assert!(checked > 20);
    }
}
