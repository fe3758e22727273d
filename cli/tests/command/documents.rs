//! Files that plain conversion would ruin: serialized PHP data and SQL dumps.

use crate::{COMMENT, Tree, iconv, pipe};

const WORDS: &str = "список пользователей";

/// Each form of file, for a charset in which `WORDS` has this `length`.
fn serialized(length: usize) -> [String; 5] {
    let string = format!("s:{length}:\"{WORDS}\";");
    [
        format!("a:1:{{i:0;{string}}}"),
        format!("n|i:1;title|{string}\r\n"),
        format!("O:1:\"A\":2:{{s:4:\"\0A\0b\";{string}s:4:\"\0*\0c\";s:2:\"\x01\0\";}}"),
        format!("<?php exit; // {WORDS}\n{string}\n\n{string}\n"),
        format!("a:300000:{{{}}}", format!("i:0;{string}").repeat(300_000)),
    ]
}

#[test]
fn serialized_data_is_converted_with_its_lengths_and_back() {
    let (legacy, utf8) = (serialized(WORDS.chars().count()), serialized(WORDS.len()));
    for (mode, count) in [("", 5), ("--by-line", 4), ("-f CP1251", 4)] {
        let tree = Tree::new();
        for (number, data) in legacy.iter().enumerate().take(count) {
            tree.write(number.to_string(), iconv("CP1251", data));
        }
        assert_eq!(tree.u8x(&format!("convert {mode} -i .")).status, 0);
        (0..count).for_each(|at| assert!(tree.text(&at.to_string()) == utf8[at], "{mode} {at}"));
        assert_eq!(tree.u8x(&format!("convert {mode} -i .")).all(), (0, "", ""));
        assert_eq!(tree.u8x("convert -f UTF-8 -t CP1251 -i 0 1 2 3").status, 0);
        (0..4).for_each(|at| assert_eq!(tree.read(at.to_string()), iconv("CP1251", &legacy[at])));
    }
}

#[test]
fn lengths_that_cannot_be_kept_right_stop_the_conversion() {
    for text in [
        format!("a:2:{{i:0;s:20:\"{WORDS}\";"),
        format!("a:1:{{i:0;s:7:\"{WORDS}\";}}"),
        format!("<value><![CDATA[a:1:{{i:0;s:20:\"{WORDS}\";}}]]></value>"),
    ] {
        let (tree, legacy) = (Tree::new(), iconv("CP1251", &text));
        let run = tree.write("a", &legacy).u8x("convert -i a");
        assert!(run.status == 1 && run.text().starts_with("a:1: serialized PHP data"), "{text}");
        assert_eq!(tree.read("a"), legacy);
    }
    let (tree, data) = (Tree::new(), "s:4:\"и\u{306}\";");
    assert_eq!(tree.write("a", data).u8x("normalize -i a").status, 1);
    assert_eq!(tree.text("a"), data);
}

#[test]
fn a_dump_is_left_alone_with_a_pointer() {
    let row = format!("INSERT INTO t VALUES ('{WORDS}','\0\x01');\n");
    for (name, start) in [
        ("backup", "-- MySQL dump 10.13\n"),
        ("backup", "/*M!999999\\- enable the sandbox mode */ \r\n-- MariaDB dump 10.19\r\n"),
        ("backup", "\n# a copy\nCREATE TABLE t (a TEXT, b BLOB);\n"),
        ("rows.SQL", "USE shop;\n"),
    ] {
        let (tree, dump) = (Tree::new(), iconv("CP1251", &format!("{start}{row}")));
        tree.write(name, &dump);
        for mode in ["--force -i .", "-f CP1251 -i .", &format!("-f CP1251 {name} -o copy")] {
            let run = tree.u8x(&format!("convert {mode}"));
            assert!(run.status == 1 && run.text().contains("`u8x sql"), "{start} {mode}");
            assert_eq!((tree.read(name), tree.names().len()), (dump.clone(), 1));
        }
    }
    let (tree, dump) = (Tree::new(), "INSERT INTO t VALUES ('s:12:\\\"РџСЂРёРІРµС‚\\\";');");
    assert_eq!(tree.write("a.sql", dump).u8x("repair -i a.sql").status, 1);
    assert_eq!(tree.text("a.sql"), dump);
    let piped = pipe("convert -f CP1251", iconv("CP1251", &format!("-- MySQL dump\n{COMMENT}")));
    assert!(
        piped.status == 0 && piped.text().ends_with(COMMENT) && piped.stderr.contains("u8x sql")
    );
}

#[test]
fn sql_that_is_no_dump_is_text() {
    let (tree, comment) = (Tree::new(), COMMENT.replace("//", "--"));
    let code = format!("{COMMENT}$q = '\nINSERT INTO t VALUES (1)';");
    tree.write("schema.sql", iconv("CP1251", &format!("{comment}CREATE TABLE t (a INT);")));
    tree.write("a.php", iconv("CP1251", &code))
        .write("new.sql", format!("-- MySQL dump\n{comment}"));
    let changes = "./a.php: changed (windows-1251)\n./schema.sql: changed (windows-1251)\n";
    assert_eq!(tree.u8x("convert -i .").all(), (0, changes, ""));
}

/// Whether `convert` in each mode leaves a file with this content untouched, as a finding.
fn is_doubted(name: &str, content: &[u8]) -> bool {
    ["", "--by-line"].iter().all(|mode| {
        let tree = Tree::new();
        let status = tree.write(name, content).u8x(&format!("convert {mode} -i {name}")).status;
        status == 1 && tree.read(name) == content
    })
}

#[test]
fn serialized_data_with_escaped_quotes_is_a_doubt() {
    for quote in ["\"\"", "\\\"", "&quot;"] {
        let line = format!("{COMMENT}1,a:1:{{i:0;s:20:{quote}{WORDS}{quote};}}\n");
        assert!(is_doubted("a.csv", &iconv("CP1251", &line)), "{quote}");
    }
}

#[test]
fn a_serialized_line_hides_neither_another_charset_nor_a_declaration() {
    let data = "a:1:{i:0;s:2:\"ok\";}\n";
    let stray = iconv("KOI8-R", "Ошибка соединения с базой данных, попробуйте позже\n");
    assert!(is_doubted(
        "log",
        &[iconv("CP1251", &COMMENT.repeat(12)), stray, data.into()].concat()
    ));
    let page = format!("<?xml version='1.0' encoding='windows-1251'?>\n<a>{COMMENT}{data}</a>\n");
    assert!(is_doubted("a.xml", &iconv("CP1251", &page)));
}

#[test]
fn a_byte_order_mark_before_a_legacy_line_stays_a_mark() {
    let text = ["\u{FEFF}".into(), iconv("CP1251", &COMMENT.repeat(2))].concat();
    let expected = format!("\u{FEFF}{COMMENT}{COMMENT}");
    for from in ["", "-f CP1251"] {
        assert_eq!(pipe(&format!("convert --by-line {from}"), &text).all(), (0, &*expected, ""));
    }
}

#[test]
fn an_output_that_is_the_input_is_guarded_as_in_place() {
    for (command, content) in [
        ("sanitize", iconv("CP1251", COMMENT)),
        ("convert -f UTF-8 -t ASCII//TRANSLIT", "a 😀 b\n".into()),
        ("normalize", "a:1:{i:0;s:4:\"e\u{301}x\";}".into()),
    ] {
        let tree = Tree::new();
        assert_eq!(
            tree.write("a", &content).u8x(&format!("{command} -o a a")).status,
            1,
            "{command}"
        );
        assert_eq!(tree.read("a"), content);
    }
}
