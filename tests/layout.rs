//! The rules of docs/architecture.md, checked against the sources.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The top-level modules of the library. Each may import only those before it.
const ORDER: &[&str] = &[
    "base",
    "simd",
    "scan",
    "validate",
    "code_points",
    "slice",
    "trim",
    "char_info",
    "grapheme",
    "segment",
    "wrap",
    "case",
    "normalize",
    "collate",
    "compare",
    "search",
    "sanitize",
    "lookalike",
    "transliterate",
    "charset",
    "entities",
    "escape",
    "detect",
    "convert",
    "serialized",
    "repair",
    "column",
    "stream",
    "ffi",
];

/// Marks a re-export that only keeps a released path alive.
const RELEASED_PATH: &str = "// A released path.";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .collect()
}

/// The code of each file under `folder`, without comments, with its top-level module and its path.
fn sources(folder: &str) -> Vec<(String, String, String)> {
    let folder = root().join(folder);
    let read = |path: PathBuf| {
        let relative = path.strip_prefix(&folder).unwrap().with_extension("");
        let module = relative.iter().next().unwrap().to_str().unwrap().to_owned();
        (module, relative.to_str().unwrap().to_owned(), code_of(&fs::read_to_string(path).unwrap()))
    };
    rust_files(&folder).into_iter().map(read).collect()
}

fn code_of(source: &str) -> String {
    let mut previous = "";
    let lines = source.lines().filter(|line| {
        let is_released_path = std::mem::replace(&mut previous, line) == RELEASED_PATH;
        !(line.trim_start().starts_with("//") || is_released_path && line.starts_with("pub use "))
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The names that follow `prefix` in paths: `a` of `crate::a::b`; `a` and `c` of `crate::{a::b, c}`.
fn names_after<'a>(prefix: &str, code: &'a str) -> BTreeSet<&'a str> {
    let mut names = BTreeSet::new();
    for path in code.split(prefix).skip(1) {
        names.insert(first_word(path));
        let mut depth = 0;
        for (at, c) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => names.insert(first_word(&path[at + 1..])),
                _ => continue,
            };
        }
    }
    names.remove("");
    names
}

/// The names that a file takes from the root of its crate, by `crate::` or by enough `super::`.
fn imports<'a>(path: &str, code: &'a str) -> BTreeSet<&'a str> {
    let depth = path.trim_end_matches("/mod").split('/').count();
    let outside_tests = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut names = names_after("crate::", code);
    names.extend(names_after(&"super::".repeat(depth), outside_tests));
    names
}

/// The module that `name` belongs to, following the re-exports of `lib.rs`.
fn home_of<'a>(name: &'a str, lib: &'a str) -> &'a str {
    let exports = lib.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap());
    let mut homes = exports.filter(|export| names_after("::", export).contains(name));
    if ORDER.contains(&name) { name } else { homes.next().map_or("base", first_word) }
}

fn upward_imports<'a>(module: &str, path: &str, code: &'a str, lib: &'a str) -> Vec<&'a str> {
    let rank = |name| ORDER.iter().position(|&known| known == name);
    let own = rank(module).unwrap_or_else(|| panic!("{module} has no place in ORDER"));
    let homes = imports(path, code).into_iter().map(|name| home_of(name, lib));
    homes.filter(|home| rank(home) > Some(own)).collect()
}

fn library_sources() -> impl Iterator<Item = (String, String, String)> {
    sources("src").into_iter().filter(|(module, ..)| module != "lib")
}

#[test]
fn the_library_imports_only_downward() {
    let lib = fs::read_to_string(root().join("src/lib.rs")).unwrap();
    for (module, path, code) in library_sources() {
        assert_eq!(
            upward_imports(&module, &path, &code, &lib),
            [""; 0],
            "imported by src/{path}.rs"
        );
    }
}

#[test]
fn an_upward_import_is_noticed_however_it_is_spelt() {
    let lib = "pub use base::error::{Error, ErrorKind};\npub use grapheme::{truncate, width};";
    let upward = |path, code| upward_imports("slice", path, code, lib);
    assert_eq!(upward("slice/cut", "use crate::case::Case;"), ["case"]);
    assert_eq!(upward("slice/cut", "use crate::{Error, scan::{a, b}, case};"), ["case"]);
    assert_eq!(upward("slice/cut", "let n = crate::width::width(text);"), ["grapheme"]);
    assert_eq!(upward("slice/cut", "use super::super::detect;"), ["detect"]);
    assert_eq!(upward("slice/mod", "use super::detect;"), ["detect"]);
    assert_eq!(upward("slice/cut", "use crate::{Error, validate};\nuse super::case;"), [""; 0]);
}

#[test]
fn the_command_and_the_benchmark_have_no_circles() {
    for folder in ["cli/src", "bench/src"] {
        let mut unsorted: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (module, path, code) in sources(folder) {
            let others = imports(&path, &code).into_iter().filter(|&name| name != module);
            let others: Vec<String> = others.map(String::from).collect();
            unsorted.entry(module).or_default().extend(others);
        }
        while let Some((lowest, _)) =
            unsorted.iter().find(|(_, used)| used.iter().all(|name| !unsorted.contains_key(name)))
        {
            unsorted.remove(&lowest.clone());
        }
        assert!(unsorted.is_empty(), "in {folder}, these are in or above a circle: {unsorted:?}");
    }
}

#[test]
fn unsafe_code_is_allowed_in_ffi_and_simd_alone() {
    for (module, path, code) in library_sources() {
        let may = matches!(module.as_str(), "ffi" | "simd");
        assert!(may || !code.contains("unsafe_code"), "src/{path}.rs allows unsafe code");
    }
    let lib = fs::read_to_string(root().join("src/lib.rs")).unwrap();
    assert!(lib.contains("#![deny(unsafe_code)]"));
    let allowed = lib.split("allow(unsafe_code)]\n").skip(1).filter_map(|rest| rest.lines().next());
    assert_eq!(allowed.collect::<Vec<_>>(), ["mod simd;", "pub mod ffi;"]);
}

#[test]
fn no_job_tells_the_policies_apart() {
    for (_, path, code) in library_sources() {
        if path == "base/policy" || path.starts_with("ffi/") {
            continue;
        }
        for policy in ["Strict", "Replace", "Keep", "Drop"].map(|name| format!("Policy::{name}")) {
            let tests = [format!("== {policy}"), format!("!= {policy}"), format!("{policy} =>")];
            let test = tests.iter().find(|test| code.contains(test.as_str()));
            assert_eq!(test, None, "in src/{path}.rs: ask the policy, in src/base/policy.rs");
        }
    }
}
