//! The parts of the physics import one way.

use std::path::{Path, PathBuf};

/// Each may import from those in earlier rows.
const LAYERS: &[&[&str]] = &[
    &["threads", "tolerances"],
    &["model"],
    &["event"],
    &["state"],
    &["collide", "constraints"],
    &["rolling", "solver"],
    &["step"],
    &["world"],
];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) if path.ends_with("tests.rs") => Vec::new(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn no_part_imports_a_later_one_and_the_paths_see_neither_body_nor_world() {
    for (row, parts) in LAYERS.iter().enumerate() {
        for part in *parts {
            for file in files(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/physics").join(part))
            {
                let text = std::fs::read_to_string(&file).unwrap();
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
                let imports = code.split("\nuse ").skip(1).flat_map(|rest| rest.split(';').next());
                let words: Vec<&str> = imports
                    .flat_map(|import| import.split(|c: char| !c.is_alphanumeric() && c != '_'))
                    .collect();
                let later = LAYERS[row..].iter().copied().flatten().filter(|other| *other != part);
                let hidden = ["Body", "Bodies", "World", "WorldState"]
                    .iter()
                    .filter(|_| parts.contains(&"solver"));
                let found: Vec<_> =
                    later.chain(hidden).filter(|word| words.contains(word)).collect();
                assert!(found.is_empty(), "{} imports {found:?}", file.display());
            }
        }
    }
}
