//! Converting a tree in place.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::{COMMENT, PNG, Tree, U8X, iconv};

const CONVERT: &str = "convert --by-line --in-place .";

#[test]
fn a_tree_of_mixed_charsets_is_converted_once() {
    let crlf = COMMENT.replace('\n', "\r\n");
    let mixed = [iconv("CP866", &crlf), COMMENT.into(), iconv("KOI8-R", COMMENT.trim())].concat();
    let tree = Tree::new();
    tree.write("src/mixed.php", &mixed).write(".htaccess", iconv("CP1251", COMMENT));
    tree.write("notepad.txt", iconv("UTF-16LE", &format!("\u{FEFF}{crlf}")));
    tree.write(b"\xF4\xE0\xE9\xEB", iconv("ISO-8859-5", COMMENT));
    tree.write("empty", "").write("marked", "\u{FEFF}да").write("logo.png", PNG);
    fs::set_permissions(tree.path("src/mixed.php"), Permissions::from_mode(0o551)).unwrap();
    let inodes = |names: &[&str]| -> Vec<_> {
        names.iter().map(|name| fs::metadata(tree.path(name)).unwrap().ino()).collect()
    };
    let left_alone = inodes(&["empty", "marked", "logo.png"]);

    let changes = "./.htaccess: changed (windows-1251)\n\
                   ./notepad.txt: changed (UTF-16LE)\n\
                   ./src/mixed.php: changed (CP866, UTF-8, KOI8-R)\n\
                   ./\\xF4\\xE0\\xE9\\xEB: changed (ISO-8859-5)\n";
    let planned = changes.replace("changed", "would change");
    assert_eq!(tree.u8x(&format!("{CONVERT} --dry-run")).all(), (0, &*planned, ""));
    assert_eq!(tree.read("src/mixed.php"), mixed);

    assert_eq!(tree.u8x(CONVERT).all(), (0, changes, ""));
    assert_eq!(tree.read("src/mixed.php"), format!("{crlf}{COMMENT}{}", COMMENT.trim()).as_bytes());
    assert_eq!(tree.read("notepad.txt"), crlf.as_bytes());
    assert_eq!(tree.read(b"\xF4\xE0\xE9\xEB"), COMMENT.as_bytes());
    assert_eq!(fs::metadata(tree.path("src/mixed.php")).unwrap().mode() & 0o7777, 0o551);
    assert_eq!(inodes(&["empty", "marked", "logo.png"]), left_alone);

    let converted = inodes(&["src/mixed.php", "notepad.txt"]);
    assert_eq!(tree.u8x(CONVERT).all(), (0, "", ""));
    assert_eq!(inodes(&["src/mixed.php", "notepad.txt"]), converted);
    assert_eq!(tree.u8x("check .").all(), (0, "", ""));
}

#[test]
fn binary_data_that_starts_like_utf16_is_left() {
    let (tree, samples) = (Tree::new(), b"\xFF\xFE\x01\0\0\0\x05\0\x10\x20");
    tree.write("sound.raw", samples);
    assert_eq!(tree.u8x(CONVERT).all(), (0, "", ""));
    assert_eq!(tree.read("sound.raw"), samples);
}

#[test]
fn a_second_run_does_not_drop_the_legacy_text_that_the_first_wrote() {
    let tree = Tree::new();
    tree.write("page", format!("😀{COMMENT}"));
    for status in [0, 1] {
        assert_eq!(tree.u8x("convert -f UTF-8 -t CP1251 -c -i page").all().0, status);
        assert_eq!(tree.read("page"), iconv("CP1251", COMMENT));
    }
}

#[test]
fn what_git_ignores_is_left_even_if_gitignore_is_not_utf8() {
    let (tree, legacy) = (Tree::new(), iconv("CP1251", COMMENT));
    tree.write(
        ".gitignore",
        iconv("CP1251", "# не хранить\r\n*.log\r\n/site/cache/\r\nкопия*\r\n"),
    );
    tree.write("site/.gitignore", "\u{FEFF}!kept.log\n").write(".git/info/exclude", "private\n");
    for name in ["a.log", "kept.log", "cache/page", "private", ".svn/entries", "index.php"] {
        tree.write(format!("site/{name}"), &legacy);
    }
    tree.write(iconv("CP1251", "site/копия.php"), &legacy);
    let changes = "site/index.php: changed (windows-1251)\nsite/kept.log: changed (windows-1251)\n";
    assert_eq!(tree.u8x("convert -i site").all(), (0, changes, ""));
    assert_eq!(tree.u8x("convert -i --no-ignore site").text().lines().count(), 4);
    assert_eq!(tree.read("site/.svn/entries"), legacy);
}

#[test]
fn gitignore_counts_outside_a_repository_too() {
    let tree = Tree::new();
    tree.write(".gitignore", "vendor/\n").write("vendor/lib.php", iconv("CP1251", COMMENT));
    assert_eq!(tree.u8x(CONVERT).all(), (0, "", ""));
}

#[test]
fn symbolic_links_pipes_and_files_that_turn_binary_late_are_skipped() {
    let (tree, outside, legacy) = (Tree::new(), Tree::new(), iconv("CP1251", COMMENT));
    outside.write("target", &legacy);
    symlink(outside.path("target"), tree.path("link")).unwrap();
    symlink(outside.path(""), tree.path("folder")).unwrap();
    let archive = [&legacy.repeat(5000), PNG].concat();
    tree.write("installer.sh", &archive).shell("mkfifo pipe");
    for arguments in [CONVERT, "convert -f CP1251 -i ."] {
        assert_eq!(tree.u8x(arguments).all(), (0, "", ""));
    }
    assert_eq!(tree.u8x("convert -i link pipe installer.sh").stderr.matches("skipped").count(), 3);
    assert_eq!((outside.read("target"), tree.read("installer.sh")), (legacy, archive));
    assert!(tree.path("link").is_symlink());
}

#[test]
fn a_doubtful_line_is_reported_and_its_file_left_unless_forced() {
    let tree = Tree::new();
    tree.write("doubtful", b"one\n\xE0\n").write("sure", iconv("CP1251", COMMENT));
    let run = tree.u8x(CONVERT);
    assert_eq!(run.status, 1);
    assert!(run.text().starts_with("./doubtful:2: doubtful, read as "), "{}", run.text());
    assert!(run.text().contains("./doubtful: left untouched; --force"));
    assert_eq!((tree.read("doubtful"), tree.read("sure")), (b"one\n\xE0\n".into(), COMMENT.into()));
    assert_eq!(tree.names(), ["doubtful", "sure"]);

    let forced = tree.u8x(&format!("{CONVERT} --force --json"));
    let records = forced.json();
    assert_eq!((forced.status, records[0]["line"].as_u64()), (0, Some(2)));
    assert_eq!(records[1]["type"], "change");
    assert_eq!(tree.u8x("check .").status, 0);
}

#[test]
fn a_named_charset_never_converts_utf8_again() {
    let (tree, legacy) = (Tree::new(), iconv("CP1251", COMMENT));
    let mixed = [&legacy, COMMENT.as_bytes()].concat();
    tree.write("legacy", &legacy).write("mixed", &mixed).write("utf8", "я".repeat(99_999) + ".я");
    let run = tree.u8x("convert -f CP1251 -i .");
    assert_eq!(run.status, 1);
    assert!(run.text().contains("./mixed:2: UTF-8 in a file read as windows-1251"));
    assert!(!run.text().contains("./utf8"));
    assert_eq!(tree.read("mixed"), mixed);
    assert_eq!(tree.u8x("convert -f CP1251 --by-line -i .").status, 0);
    assert_eq!(
        (tree.read("legacy"), tree.read("mixed")),
        (COMMENT.into(), COMMENT.repeat(2).into())
    );
}

#[test]
fn a_long_unchanged_start_and_a_shorter_result_are_kept_right() {
    let (tree, start) = (Tree::new(), "plain text\n".repeat(50_000));
    tree.write("late", format!("{start}Я\n"))
        .write("shorter", [start.as_bytes(), b"\x80"].concat());
    assert_eq!(tree.u8x("case lower --bad drop -i .").status, 0);
    assert!(tree.read("late") == format!("{start}я\n").as_bytes());
    assert!(tree.read("shorter") == start.as_bytes());
}

#[test]
fn a_full_disk_loses_nothing() {
    let (tree, legacy) = (Tree::new(), iconv("CP1251", &COMMENT.repeat(1000)));
    tree.write("large", &legacy).write("small", iconv("CP1251", COMMENT));
    let run = tree.shell(&format!("trap '' XFSZ; ulimit -f 8; $U8X {CONVERT}"));
    assert_eq!((run.status, &*run.stderr), (2, "u8x: ./large: File too large\n"));
    assert_eq!((tree.read("large"), tree.read("small")), (legacy, COMMENT.into()));
    assert_eq!(tree.names(), ["large", "small"]);
}

#[test]
fn a_kill_in_the_middle_of_a_write_loses_nothing_and_the_next_run_tidies_up() {
    let (tree, text) = (Tree::new(), COMMENT.repeat(1000));
    tree.write("large", iconv("CP1251", &text));
    // The kernel kills a process that writes past this limit.
    let script = format!("ulimit -c 0 -f 8; exec '{U8X}' {CONVERT}");
    let status = Command::new("bash").args(["-c", &script]).current_dir(&tree.0).status().unwrap();
    assert!(status.signal().is_some());
    assert_eq!((tree.read("large"), tree.names().len()), (iconv("CP1251", &text), 2));

    assert_eq!(tree.u8x(CONVERT).all(), (0, "./large: changed (windows-1251)\n", ""));
    assert_eq!((tree.read("large"), tree.names()), (text.into(), vec!["large".into()]));
}
