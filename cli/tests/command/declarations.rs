//! Files that name their charset.

use crate::{COMMENT, Tree, iconv, pipe};

/// A file's name, its text with `@` for the label, and the label before and after. `¶` is a word
/// too short for its charset to be guessed.
const DECLARED: [(&str, &str, &str, &str); 19] = [
    ("a.xml", "<?xml version='1.0' encoding='@'?><a>¶</a>", "KOI8-R", "UTF-8"),
    ("feed", "\r\n<?xml version=\"1.0\"\r\n encoding = \"@\"?>¶", "koi8-r", "utf-8"),
    ("a.html", "<!DOCTYPE html><meta charset=@>¶", "koi8-r", "utf-8"),
    (
        "b.html",
        "<META CONTENT='text/html; CHARSET=@'\n HTTP-EQUIV=Content-Type>¶",
        "KOI8-R",
        "UTF-8",
    ),
    ("a.php", "<?php $a = '?>'; // it's ¶\n?><meta charset=\"@\"/>", "koi8-r", "utf-8"),
    ("a.tpl", "{* ¶ *}<meta charset='@'>", "koi8r", "utf-8"),
    ("a.xhtml", "<?xml version='1.0' encoding='@'?>¶<meta charset='@'/>", "koi8-r", "utf-8"),
    ("a.css", "\u{40}charset \"@\";\n/* ¶ */", "koi8-r", "utf-8"),
    (
        "a.po",
        "# ¶\nmsgid \"\"\nmsgstr \"\"\n\"A: b\\n\"\n\"Content-Type: text/plain; charset=@\\n\"\n",
        "koi8-r",
        "UTF-8",
    ),
    ("a.py", "#!/usr/bin/python\n# coding=@\n# ¶\n", "koi8_r", "utf-8"),
    ("b.py", "# vim: set fileencoding=@ :\r\n# ¶\r\n", "KOI8-R", "utf-8"),
    ("a.rb", "# encoding: @\n# ¶\n", "KOI8-R", "utf-8"),
    ("a.el", ";; -*- mode: lisp; coding: @-unix -*-\n;; ¶\n", "cyrillic-koi8", "utf-8"),
    ("a.tex", "¶\n% Local Variables:\n% mode: tex\n% coding: @\n% End:\n", "koi8-r", "utf-8"),
    ("a.c", "/* ¶ */\n\n\n\n\n\n\n/* vim:ts=4:fenc=@:et */\n", "koi8-r", "utf-8"),
    ("a.vim", "\" ¶\n\n\nscriptencoding @\n", "koi8-r", "utf-8"),
    ("a.pod", "=pod\n\n=encoding @\n\n¶\n", "koi8-r", "utf-8"),
    ("a.txt", "¶ -*-coding:@-*-", "koi8-r", "utf-8"),
    ("head.inc", "<meta charset=@>", "windows-1251", "utf-8"),
];

fn fill(template: &str, label: &str) -> String {
    template
        .replace("@charset", "\0")
        .replace('@', label)
        .replace('\0', "@charset")
        .replace('¶', "шт")
}

#[test]
fn a_declaration_settles_the_charset_and_is_rewritten_with_the_text() {
    for mode in ["", "--by-line", "-f KOI8-R", "--keep-declarations"] {
        let tree = Tree::new();
        for (name, template, old, _) in DECLARED {
            tree.write(name, iconv("KOI8-R", &fill(template, old)));
        }
        let run = tree.u8x(&format!("convert {mode} -i ."));
        assert_eq!(run.status, 0, "{mode}: {}", run.text());
        for (name, template, old, new) in DECLARED {
            let label = if mode == "--keep-declarations" { old } else { new };
            assert_eq!(tree.text(name), fill(template, label), "{mode}");
        }
        assert_eq!(tree.u8x(&format!("convert {mode} -i .")).all(), (0, "", ""), "{mode}");
    }
}

#[test]
fn declarations_follow_the_text_out_of_utf16_and_into_a_legacy_charset() {
    let xml = |label| format!("<?xml version='1.0' encoding='{label}'?>{COMMENT}");
    let from_notepad = iconv("UTF-16LE", &format!("\u{FEFF}{}", xml("UTF-16")));
    assert_eq!(pipe("convert", from_notepad).all(), (0, &*xml("UTF-8"), ""));
    let tree = Tree::new();
    assert_eq!(tree.write("a", xml("UTF-8")).u8x("convert -f UTF-8 -t CP1251 a -o b").status, 0);
    assert_eq!(tree.read("b"), iconv("CP1251", &xml("windows-1251")));
}

#[test]
fn a_declaration_at_the_end_of_a_large_file_is_rewritten() {
    let text = |label| format!("{}# vim: fenc={label}\n", COMMENT.repeat(140_000));
    assert!(pipe("convert", iconv("CP1251", &text("cp1251"))).all() == (0, &text("utf-8"), ""));
}

#[test]
fn latin1_with_the_punctuation_of_windows_is_read_as_browsers_read_it() {
    let page = |label| format!("<meta charset={label}>“Café” – 5 €\n");
    assert_eq!(
        pipe("convert", iconv("CP1252", &page("iso-8859-1"))).all(),
        (0, &*page("utf-8"), "")
    );
}

#[test]
fn a_pipe_with_a_named_charset_is_a_pure_filter() {
    let page = format!("<meta charset=windows-1251>{COMMENT}");
    for arguments in ["convert -f CP1251", "convert -f CP1251 --by-line"] {
        assert_eq!(pipe(arguments, iconv("CP1251", &page)).all(), (0, &*page, ""));
    }
    assert_eq!(
        pipe("convert", iconv("CP1251", &page)).text(),
        page.replace("windows-1251", "utf-8")
    );
}

#[test]
fn a_declaration_that_the_bytes_contradict_is_a_finding() {
    let page = |label| format!("\n<meta charset={label}>\n{}", COMMENT.repeat(2));
    for (label, charset, objection) in [
        ("windows-1251", "KOI8-R", "reads as KOI8-R"),
        ("iso-8859-1", "CP1251", "reads as windows-1251"),
        ("utf-8", "CP866", "reads as CP866"),
        ("windows-1251", "UTF-8", "is UTF-8"),
        ("x-mac-ce", "CP1251", "that is no charset known here"),
    ] {
        for mode in ["", "--by-line"] {
            let (tree, bytes) = (Tree::new(), iconv(charset, &page(label)));
            let run = tree.write("a", &bytes).u8x(&format!("convert {mode} -i a"));
            let finding = format!("a:2: declares {label}, but {objection}");
            assert!(run.status == 1 && run.text().starts_with(&finding), "{}", run.text());
            assert_eq!(tree.read("a"), bytes);
            assert_eq!(tree.u8x(&format!("convert {mode} -i --force a")).status, 0);
            assert_eq!(tree.text("a"), page("utf-8"));
        }
    }
    assert_eq!(
        pipe("check", page("koi8-r")).all(),
        (1, "-:2: declares koi8-r, but is UTF-8\n", "")
    );
    assert_eq!(pipe("check", "\u{FEFF}<meta charset=koi8-r>").all(), (0, "", ""));
}

#[test]
fn a_charset_in_program_text_is_reported_with_its_line_and_not_touched() {
    for (name, line) in [
        ("a.php", "<?php header('Content-Type: text/html; charset=windows-1251');"),
        ("a.php", "<?php echo '<?xml version=\"1.0\"?>', '<meta charset=\"windows-1251\">';"),
        ("a.php", "<?php echo <<<A\n?><meta charset=windows-1251>\nA;"),
        ("a.php", "<?php $db->query(\"SET NAMES cp1251\");"),
        ("a.php", "<?php setlocale(LC_ALL, 'ru_RU.CP1251');"),
        ("a.js", "write('<meta charset=windows-1251>')"),
        ("a.html", "<script>write('<meta charset=windows-1251>')</script>"),
        ("a.html", "<!-- <meta charset=windows-1251> -->"),
        ("a.html", "<meta name=description content='on charset=windows-1251'>"),
        (".htaccess", "AddDefaultCharset windows-1251"),
    ] {
        let (tree, text) = (Tree::new(), format!("{COMMENT}\n{line}\n"));
        let run = tree.write(name, iconv("CP1251", &text)).u8x("convert -i .");
        let number = if line.contains('\n') { 4 } else { 3 };
        let remark = format!("./{name}:{number}: names windows-1251 in its text");
        assert!(run.status == 0 && run.text().starts_with(&remark), "{line}: {}", run.text());
        assert_eq!(tree.text(name), text);
    }
}

#[test]
fn what_only_looks_like_a_declaration_is_none() {
    for start in [
        "# Transcoding: off\n",
        "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=CHARSET\\n\"\n",
        "<meta charset=\"<?= $charset ?>\">\n",
    ] {
        let text = format!("{start}{COMMENT}");
        assert_eq!(pipe("convert", iconv("CP1251", &text)).all(), (0, &*text, ""));
    }
}

#[test]
fn a_table_of_characters_contradicts_no_declaration() {
    let rows: String = "QWERTYUIOPASDFGHJKL"
        .chars()
        .zip("ЉЊЕРТЗУИОПАСДФГХЈКЛ".chars())
        .map(|(key, letter)| format!("{key}\t{letter}\n"))
        .collect();
    let table = |label| format!("scriptencoding {label}\n\x16'\tЋ\n{}", rows.repeat(3));
    let run = pipe("convert", iconv("ISO-8859-5", &table("iso-8859-5")));
    assert_eq!(run.all(), (0, &*table("utf-8"), ""));
}

#[test]
fn a_line_in_another_charset_than_the_declared_one_is_converted_only_by_force() {
    let start = |label| format!("<meta charset={label}>\n{}", COMMENT.repeat(5));
    let stray = "Это предложение записано в другой кодировке\n";
    let tree = Tree::new();
    tree.write("a", [iconv("CP1251", &start("cp1251")), iconv("CP866", stray)].concat());
    assert_eq!(tree.u8x("convert --by-line -i a").status, 1);
    assert_eq!(tree.u8x("convert --by-line -i --force a").status, 0);
    assert_eq!(tree.text("a"), start("utf-8") + stray);
}
