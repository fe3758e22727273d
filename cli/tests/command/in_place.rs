//! Converting a tree in place.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::{COMMENT, PNG, Tree, U8X, iconv, pipe};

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
    fs::set_permissions(tree.path("src/mixed.php"), Permissions::from_mode(0o751)).unwrap();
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
    assert_eq!(fs::metadata(tree.path("src/mixed.php")).unwrap().mode() & 0o7777, 0o751);
    assert_eq!(inodes(&["empty", "marked", "logo.png"]), left_alone);

    let converted = inodes(&["src/mixed.php", "notepad.txt"]);
    assert_eq!(tree.u8x(CONVERT).all(), (0, "", ""));
    assert_eq!(inodes(&["src/mixed.php", "notepad.txt"]), converted);
    assert_eq!(tree.u8x("check .").all(), (0, "", ""));
}

#[test]
fn a_run_over_a_tree_ends_with_its_totals() {
    let tree = Tree::new();
    tree.write("a", iconv("CP1251", COMMENT)).write("b", "").write("c", PNG).write("d", b"\xE0\n");
    let totals = "u8x: 4 files: 1 changed, 1 fine, 1 skipped, 1 with findings\n";
    assert_eq!(tree.u8x("convert -n .").totals, totals.replace("changed", "would change"));
    assert_eq!(tree.u8x("convert -i .").totals, totals);
    assert_eq!(tree.u8x("check .").totals, "u8x: 4 files: 2 fine, 1 skipped, 1 with findings\n");
    assert_eq!(tree.u8x("check a b").totals, "");
}

#[test]
fn reports_come_in_one_order_on_any_number_of_threads() {
    let (tree, legacy) = (Tree::new(), iconv("CP1251", COMMENT));
    for number in 0..200 {
        // Some say more than a thread holds back.
        let lines = if number % 70 == 1 { 20_000 } else { number % 7 };
        tree.write(format!("{}/{number}", number % 9), legacy.repeat(lines));
    }
    for command in ["check", "detect", "convert -n"] {
        let alone = tree.shell(&format!("u8x {command} -j1 . 2>&1"));
        assert!(alone.stdout == tree.shell(&format!("u8x {command} -j8 . 2>&1")).stdout);
    }
    let twice = tree.u8x("convert -i -j8 . 1 ./1/1");
    assert_eq!((twice.status, &*twice.totals), (0, "u8x: 200 files: 171 changed, 29 fine\n"));
}

#[test]
fn text_with_a_stray_nul_is_reported() {
    let (tree, legacy) = (Tree::new(), iconv("CP1251", &format!("{COMMENT}\0{COMMENT}")));
    let run = tree.write("log", &legacy).write("utf8", format!("{COMMENT}\0")).u8x(CONVERT);
    let finding = "./log:2: a NUL byte in what seems to be text; left untouched";
    assert!(run.status == 1 && run.text().starts_with(finding), "{}", run.text());
    assert_eq!((run.text().lines().count(), tree.read("log")), (1, legacy));
    assert!(tree.u8x("check .").text().starts_with("./log:1:4: "));
}

#[test]
fn utf16_is_never_encoded_twice() {
    for charset in ["UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32LE"] {
        let tree = Tree::new();
        for (number, text) in ["Привет", "ab", COMMENT, "שלום\n", "あい", "中文"].iter().enumerate()
        {
            tree.write(number.to_string(), text);
        }
        let after_a_run = || {
            tree.u8x(&format!("convert -f UTF-8 -t {charset} -i ."));
            tree.names().iter().map(|name| tree.read(name)).collect::<Vec<_>>()
        };
        let once = after_a_run();
        assert_eq!(after_a_run(), once, "{charset}");
        assert_eq!(pipe(&format!("convert -f {charset}"), &once[0]).text(), "Привет");
    }
}

#[test]
fn a_named_charset_that_the_text_contradicts_overwrites_nothing() {
    let (tree, koi8) = (Tree::new(), iconv("KOI8-R", &COMMENT.repeat(3)));
    let run = tree.write("a", &koi8).u8x("convert -f CP1251 -i a");
    assert!(run.text().starts_with("a: -f says windows-1251, but it reads as KOI8-R"));
    assert_eq!((run.status, tree.read("a")), (1, koi8));
}

#[test]
fn the_byte_order_mark_is_stripped_on_request() {
    let tree = Tree::new();
    tree.write("marked", "\u{FEFF}да\u{FEFF}").write("bare", "\u{FEFF}").write("plain", "да");
    let changes = "./bare: changed (byte order mark)\n./marked: changed (byte order mark)\n";
    assert_eq!(tree.u8x("convert --strip-bom -i .").all(), (0, changes, ""));
    assert_eq!((tree.text("marked"), tree.text("bare")), ("да\u{FEFF}".into(), "".into()));
    assert_eq!(pipe("case upper --strip-bom", "\u{FEFF}да").text(), "ДА");
}

#[test]
fn a_diff_shows_the_old_text_decoded_and_changes_nothing() {
    let tree = Tree::new();
    let page = format!("<meta charset=koi8-r>\n1\n2\n3\n4\n5\n6\n7\n\x1B\n{}", COMMENT.trim());
    let diff = "--- a\n+++ a\n@@ -1,4 +1,4 @@\n-<meta charset=koi8-r>\n+<meta charset=utf-8>\n 1\n 2\n 3\n\
                @@ -7,4 +7,4 @@\n 6\n 7\n \\x1B\n\
                -// читаем список пользователей\n\\ No newline at end of file\n\
                +// читаем список пользователей\n\\ No newline at end of file\n\
                a: would change (KOI8-R, declaration)\n";
    assert_eq!(
        tree.write("a", iconv("KOI8-R", &page)).u8x("convert --diff a").all(),
        (0, diff, "")
    );
    assert_eq!(tree.read("a"), iconv("KOI8-R", &page));

    // Between two texts in UTF-8, it is a diff like any other.
    tree.write("b", format!("1\nЯ\n2\r\nЮ\nЭ\n{}Ъ\n", "3\n".repeat(9))).write("c", "a\n\n b\n");
    tree.prepare("u8x case lower b >want; u8x case lower --diff b | git apply -p0; cmp b want");
    tree.prepare("u8x sanitize --name --diff c | git apply -p0; [[ $(<c) == 'a b' ]]");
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
