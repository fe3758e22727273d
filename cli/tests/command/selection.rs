//! Which files a directory stands for.

use crate::Tree;

/// The files that `u8x detect` takes when `script` runs it, sorted.
fn taken(tree: &Tree, script: &str) -> Vec<String> {
    let guesses = tree.shell(&format!("{script} --json")).json();
    let path = |guess: &serde_json::Value| guess["path"].as_str().unwrap().replacen("./", "", 1);
    let mut paths: Vec<_> = guesses.iter().map(path).collect();
    paths.sort();
    paths
}

fn tree_of(names: &str) -> Tree {
    let tree = Tree::new();
    for name in names.split(' ') {
        tree.write(name, "");
    }
    tree
}

#[test]
fn in_a_work_tree_the_files_are_those_that_git_takes() {
    let tree = tree_of(
        "a b {a,b} new.txt new.log gone vendor/kept vendor/lib src/x.log src/y inner/z.log",
    );
    tree.write(".gitignore", "*.log\n{a,b}\nvendor/\n");
    tree.prepare("git init -q; git add -f gone src/x.log vendor/kept; rm gone; git init -q inner");
    let by_git =
        tree.shell("git ls-files -co --exclude-standard | grep -v -e /$ -e gone | LC_ALL=C sort");
    let expected = [".gitignore", "a", "b", "new.txt", "src/x.log", "src/y", "vendor/kept"];
    assert_eq!(by_git.text().lines().collect::<Vec<_>>(), expected);
    assert_eq!(taken(&tree, "u8x detect ."), expected);
    assert_eq!(taken(&tree, "cd src; GIT_DIR=elsewhere u8x detect ."), ["x.log", "y"]);
    assert!(tree.shell("u8x check .").stderr.starts_with("u8x: ./inner: skipped: another repo"));
    assert_eq!(taken(&tree, "u8x detect inner"), ["inner/z.log"]);
    assert_eq!(taken(&tree, "u8x detect --no-ignore .").len(), 11);
}

#[test]
fn each_repository_under_a_plain_directory_has_its_own_rules() {
    let tree = tree_of("a {a,b} a.log one/a.log one/b.tmp one/cache/c");
    tree.write(".gitignore", "*.log\n{a,b}\n").write("one/.gitignore", "*.tmp\ncache\n");
    tree.prepare("git init -q one");
    assert_eq!(taken(&tree, "u8x detect ."), [".gitignore", "a", "one/.gitignore", "one/a.log"]);
    assert_eq!(taken(&tree, "u8x detect one/cache"), ["one/cache/c"]);
    let without_git = tree.shell("PATH= $U8X detect one");
    assert!(without_git.stderr.contains("cannot run git") && !without_git.text().contains("b.tmp"));
}

#[test]
fn include_and_exclude_narrow_directories_and_named_files() {
    let tree = tree_of("s/a.php s/b.js s/c.txt s/lib/d.php s/doc/e.md s/doc/lib");
    for (options, expected) in [
        ("s --include '*.{php,js}'", "s/a.php s/b.js s/lib/d.php"),
        ("s --include '*.php' --include doc --exclude lib/", "s/a.php s/doc/e.md s/doc/lib"),
        ("s --exclude s/doc --exclude 'lib/*' --exclude ./b.js", "s/a.php s/c.txt"),
        ("s/a.php s/lib/d.php s/b.js --exclude lib --include '*.php'", "s/a.php"),
    ] {
        assert_eq!(taken(&tree, &format!("u8x detect {options}")).join(" "), expected);
    }
}

#[test]
fn a_tree_may_have_more_levels_than_there_are_descriptors() {
    let (tree, deep) = (Tree::new(), "d/".repeat(300));
    tree.write(format!("{deep}a"), "Я").write(format!("{deep}b"), "Я");
    assert_eq!(tree.shell("ulimit -n 40; u8x case lower -i -j2 .").status, 0);
    assert_eq!(tree.text(&format!("{deep}a")), "я");
}
