//! The import rule of `docs/architecture.md`.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use crate::project;

/// Each crate, and those that it may import.
const CRATES: [(&str, &str); 15] = [
    ("core", ""),
    ("report", "core"),
    ("retro", "core"),
    ("solver", "core report"),
    ("rating", "core report"),
    ("beauty", "core report"),
    ("tactics", "core report solver"),
    ("words", "core report"),
    ("store", "core report"),
    ("formats", "core report retro words"),
    ("render", "core report words formats"),
    ("keymove", "core report retro solver rating beauty tactics words store formats render"),
    ("server", "keymove"),
    ("cli", "keymove server"),
    ("python", "keymove cli"),
];

/// Each folder of the `keymove` crate, and the words that its code may not have.
const FOLDERS: [(&str, &str); 5] = [
    ("analysis", "games compose research library ops keymove_render keymove_store"),
    ("games", "compose research library ops keymove_render keymove_store"),
    ("compose", "games research library ops keymove_render keymove_store"),
    ("research", "compose library ops keymove_store"),
    ("library", "compose ops keymove_render"),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// A file without its comments, whose links may lead anywhere.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The first name of each path that starts at `crate`.
fn roots(code: &str) -> BTreeSet<String> {
    let mut roots = BTreeSet::new();
    for rest in code.split("crate::").skip(1) {
        let (mut depth, mut is_first) = (0, true);
        for token in rest.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let word = token.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
            if !word.is_empty() && std::mem::take(&mut is_first) {
                roots.insert(word.into());
            }
            depth += token.matches('{').count() as i32 - token.matches('}').count() as i32;
            is_first |= depth == 1 && token.ends_with(',');
            if depth <= 0 {
                break;
            }
        }
    }
    roots
}

#[test]
fn each_crate_imports_only_those_below_it() {
    let crates = project().join("crates");
    assert_eq!(crates.read_dir().unwrap().count(), CRATES.len());
    for (name, allowed) in CRATES {
        let manifest = fs::read_to_string(crates.join(name).join("Cargo.toml")).unwrap();
        let table = manifest.split_once("\n[dependencies]").unwrap().1.split("\n[").next().unwrap();
        for line in table.lines().filter(|line| line.starts_with("keymove")) {
            let import = line.split(['.', ' ']).next().unwrap().trim_start_matches("keymove-");
            assert!(allowed.split(' ').any(|it| it == import), "{name} imports {import}");
        }
    }
}

#[test]
fn each_folder_of_the_library_imports_only_those_below_it() {
    for (folder, barred) in FOLDERS {
        for path in sources(&project().join("crates/keymove/src").join(folder)) {
            let code = code(&path);
            for root in roots(&code) {
                // What the crate's root exports could come from any folder.
                let is_folder = FOLDERS.iter().any(|(name, _)| *name == root);
                assert!(is_folder && !barred.contains(&root), "{} imports {root}", path.display());
            }
            for name in barred.split(' ').filter(|name| name.starts_with("keymove_")) {
                assert!(!code.contains(name), "{} imports {name}", path.display());
            }
        }
    }
}

#[test]
fn front_ends_import_each_other_only_to_start_one_another() {
    for (front_end, import, only) in
        [("cli", "keymove_server", "serve.rs"), ("python", "keymove_cli", "lib.rs")]
    {
        for path in sources(&project().join("crates").join(front_end).join("src")) {
            assert_eq!(
                code(&path).matches(import).count(),
                usize::from(path.ends_with(only)),
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn paths_are_found_however_they_are_grouped() {
    let code = "use crate::{a::{x, y}, b, c::z};\nfn f() { crate::d::g(h, i) }";
    assert_eq!(Vec::from_iter(roots(code)), ["a", "b", "c", "d"]);
}
