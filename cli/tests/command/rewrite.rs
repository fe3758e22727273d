//! The commands that rewrite UTF-8.

use crate::{COMMENT, Tree, iconv, pipe};

#[test]
fn each_command_and_option_does_its_job() {
    for (arguments, text, expected) in [
        ("normalize", "и\u{306}\r\n", "й\r\n"),
        ("normalize --form NFD", "й", "и\u{306}"),
        ("normalize -f nfkc", "ﬁ m²", "fi m2"),
        ("normalize -f nfkc --keep-super-sub", "ﬁ m²", "fi m²"),
        ("normalize -f nfkc-casefold", "Ⅻ", "xii"),
        ("case lower", "\u{FEFF}ΟΔΟΣ", "\u{FEFF}οδος"),
        ("case upper", "straße", "STRASSE"),
        ("case upper --simple", "straße", "STRAßE"),
        ("case upper --language tr", "istanbul", "İSTANBUL"),
        ("case title", "война и мир", "Война И Мир"),
        ("case fold", "Maß", "mass"),
        ("sanitize", "a\u{1}b\n", "ab\n"),
        ("sanitize --name", "  Иван \n Петров ", "Иван Петров"),
        ("sanitize --bmp-only", "a😀", "a\u{FFFD}"),
        ("sanitize --allow-private-use", "\u{E000}", "\u{E000}"),
        ("repair", "Íîâûé çàêàç ïðèíÿò\r\nвсё хорошо", "Новый заказ принят\r\nвсё хорошо"),
        ("escape-js", "'а😀'\n", "'\\u0430\\ud83d\\ude00'\n"),
    ] {
        assert_eq!(pipe(arguments, text).all(), (0, expected, ""), "{arguments}");
        assert_eq!(pipe(arguments, "").all(), (0, "", ""), "{arguments}");
    }
}

#[test]
fn a_line_passes_however_long_its_characters_depend_on_each_other() {
    let (words, marks) = ("word ".repeat(100_000), "\u{301}".repeat(100_000));
    let dots = ".".repeat(300_000);
    for (arguments, text, expected) in [
        ("sanitize", format!("a\u{202B}{words}\nb"), format!("a{words}\nb")),
        ("normalize -f nfd", format!("a{marks}\u{316}"), format!("a\u{316}{marks}")),
        ("case lower", format!("ΑΣ{dots}Α ΑΣ{dots}"), format!("ασ{dots}α ας{dots}")),
        ("convert -f UTF-8 -t CP1251 -c", format!("a{marks}b"), "ab".into()),
    ] {
        assert!(pipe(arguments, text).all() == (0, &expected, ""), "{arguments}");
    }
}

#[test]
fn text_that_is_not_utf8_is_named_for_what_it_is() {
    let legacy = [b"first\n", &iconv("CP1251", COMMENT)[..]].concat();
    for command in ["normalize", "case upper", "sanitize --bad strict", "repair", "escape-js"] {
        let run = pipe(command, &legacy);
        let finding = "-:2:4: code point above U+10FFFF (F7); looks like windows-1251\n";
        assert_eq!((run.status, &*run.stderr), (1, finding), "{command}");
        let run = pipe(command, iconv("UTF-16LE", "\u{FEFF}text"));
        assert_eq!(run.all(), (1, "", "-:1:1: UTF-16LE, not UTF-8; `u8x convert` reads it\n"));
    }
}

#[test]
fn sanitize_replaces_bad_bytes_but_not_in_place() {
    let (tree, legacy) = (Tree::new(), iconv("CP1251", COMMENT));
    assert_eq!(pipe("sanitize", b"a\xFF").all(), (0, "a\u{FFFD}", ""));
    assert_eq!(tree.write("legacy", &legacy).u8x("sanitize -i legacy").status, 1);
    assert_eq!(tree.read("legacy"), legacy);
}

#[test]
fn repair_in_place_tells_what_it_undid() {
    let tree = Tree::new();
    tree.write("bad", "РџСЂРёРІРµС‚\n").write("good", COMMENT);
    let change = "./bad: changed (UTF-8 read as windows-1251)\n";
    assert_eq!(tree.u8x("repair -i .").all(), (0, change, ""));
    assert_eq!(tree.read("bad"), "Привет\n".as_bytes());
}
