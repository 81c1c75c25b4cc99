//! Each row of modules in `lib.rs` uses only the rows after it.

use std::fs;
use std::path::Path;

/// The text of a module and of all under it, without comments and tests.
fn code(path: &Path) -> String {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.map(|entry| code(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path.with_extension("rs")).unwrap();
    let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

#[test]
fn no_module_uses_the_root_or_a_row_above_its_own() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let mut allowed = Vec::new();
    for row in root.rsplit("\n\n").filter(|row| row.starts_with("// ")) {
        let modules = Vec::from_iter(
            row.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')),
        );
        allowed.extend(modules.clone());
        for module in modules {
            for path in code(&source.join(module)).split("crate::").skip(1) {
                let used = path.split([':', ';']).next().unwrap();
                assert!(allowed.contains(&used), "`{module}` uses `crate::{used}`");
            }
        }
    }
    assert!(allowed.contains(&"analysis"));
}
