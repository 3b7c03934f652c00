//! The source keeps to the layers of ARCHITECTURE.md.

use std::path::{Path, PathBuf};

/// A module imports only from those before it. Its `tests.rs` may use any.
const LAYERS: &[&str] = &[
    "error", "rng", "vector", "text", "control", "stats", "game", "games", "notation", "search",
    "players", "exact", "arena", "catalog", "api", "report", "cli", "fuzzing",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn no_module_imports_from_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let layer = |module: &str| LAYERS.iter().position(|&name| name == module);
    for path in sources(&root).iter().filter(|path| path.extension() == Some("rs".as_ref())) {
        let top = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        if ["lib.rs", "main.rs"].contains(&top) || path.ends_with("tests.rs") {
            continue;
        }
        let own =
            layer(top.trim_end_matches(".rs")).unwrap_or_else(|| panic!("{top} has no layer"));
        let text = std::fs::read_to_string(path).unwrap();
        for import in text.split("crate::").skip(1) {
            let module = import.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(layer(module) <= Some(own), "{} imports from {module}", path.display());
        }
    }
}
