//! Every shell example of docs/command.md and the README, each in a fresh copy of one small project.

use crate::{COMMENT, Tree, iconv};

const PAGES: [&str; 2] =
    [include_str!("../../../docs/command.md"), include_str!("../../../README.md")];

fn examples(language: &str) -> Vec<&'static str> {
    // The README's scripts install the command, which tests/manual/release.sh tries.
    let pages = &PAGES[..if language == "sh" { 1 } else { 2 }];
    let fenced = pages.iter().flat_map(|page| page.split("```").skip(1).step_by(2));
    let examples: Vec<_> =
        fenced.filter_map(|code| code.strip_prefix(language)?.strip_prefix('\n')).collect();
    assert!(!examples.is_empty());
    examples
}

/// A repository whose `src` was converted at the tag `utf8`, after the branch `feature` began.
/// The other files are not committed.
fn project() -> Tree {
    let tree = Tree::new();
    let source = |lines: [&str; 3]| iconv("CP1251", &format!("{COMMENT}{}\n", lines.join("\n\n")));
    let commit = |lines, more| {
        tree.write("src/list.php", source(lines))
            .prepare(&format!("git add src; git commit -qm Edit; {more}"))
    };
    tree.prepare("git init -qb main");
    commit(["// первый", "// второй", "// третий"], "git switch -qc feature");
    commit(["// первый", "// второй из ветки", "// третий"], "git switch -q main");
    commit(["// первый до перевода", "// второй", "// третий"], "u8x convert -i src");
    tree.prepare("git commit -qam Convert; git tag utf8; sed -i 's/третий/& после/' src/*; git commit -qam Edit");

    let page = "<meta charset=\"windows-1251\">\n<p>Список пользователей</p>\n";
    let program =
        format!("<?php\n{COMMENT}header('Content-Type: text/html; charset=windows-1251');\n");
    tree.write("site/about.html", iconv("CP1251", page))
        .write("site/index.php", iconv("CP1251", &program));
    tree.write("site/units.txt", iconv("CP1251", "kg\nм\n"))
        .write("letter.txt", iconv("CP1251", COMMENT));
    tree.write(iconv("CP1251", "uploads/годовой отчёт.doc"), "");
    tree
}

#[test]
fn each_script_succeeds() {
    for script in examples("sh") {
        project().prepare(script);
    }
}

#[test]
fn each_transcript_is_what_the_commands_print() {
    // A confidence moves whenever the detector's tables do.
    let percent = regex::Regex::new("[0-9]+%").unwrap();
    for transcript in examples("console") {
        let (tree, mut printed) = (project(), String::new());
        for command in transcript.lines().filter_map(|line| line.strip_prefix("$ ")) {
            printed +=
                &format!("$ {command}\n{}", tree.shell(&format!("exec 2>&1; {command}")).text());
        }
        assert_eq!(percent.replace_all(&printed, "%"), percent.replace_all(transcript, "%"));
    }
}

#[test]
fn the_recipe_for_a_branch_keeps_the_changes_of_both_sides() {
    let recipe = examples("sh").into_iter().find(|script| script.contains("git merge")).unwrap();
    let merged =
        format!("{COMMENT}// первый до перевода\n\n// второй из ветки\n\n// третий после\n");
    assert_eq!(project().prepare(recipe).text("src/list.php"), merged);
}

#[test]
fn the_hook_judges_what_is_committed() {
    let hook = examples("sh").into_iter().find(|script| script.starts_with("#!")).unwrap();
    let tree = project();
    tree.write(".git/hooks/pre-commit", hook).prepare("chmod +x .git/hooks/*; git add letter.txt");
    tree.write("letter.txt", COMMENT);
    let refused = tree.shell("git commit -qm Letter");
    assert!(refused.status == 1 && refused.stderr.starts_with("letter.txt:1:4: "));
    tree.prepare("git commit -qam Letter");
}
