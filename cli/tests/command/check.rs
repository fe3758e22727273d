//! The commands that only report: check, detect and inspect.

use serde_json::json;

use crate::{COMMENT, PNG, Tree, iconv, pipe};

#[test]
fn check_accepts_utf8_however_it_was_saved() {
    for text in ["", "\n", "без конца строки", "\u{FEFF}с меткой\r\n", "a\rb\r"]
    {
        assert_eq!(pipe("check", text).all(), (0, "", ""), "{text:?}");
    }
}

#[test]
fn check_gives_the_line_the_column_in_characters_and_the_reason() {
    let text = ["ok\r\nмир ".as_bytes(), b"\xFF\xFF\r\n\rab\xED\xA0\x80\nend\xE2\x82"].concat();
    let expected = "-:2:5: byte FE or FF, which UTF-8 never uses (FF)\n\
                    -:4:3: surrogate code point (ED)\n\
                    -:5:4: incomplete character at the end of the text (E2 82)\n";
    assert_eq!(pipe("check", &text).all(), (1, expected, ""));
    assert_eq!(pipe("check --first", &text).text().lines().count(), 1);
    assert!(pipe("check", b"\xEF\xBB\xBFa\x80").text().starts_with("-:1:2: stray"));
}

#[test]
fn check_counts_through_many_blocks_and_a_line_longer_than_one() {
    let lines = "строка\r\n".repeat(400_000);
    let text = [lines.as_bytes(), b"x", "я".repeat(5_000_000).as_bytes(), b"\x80"].concat();
    let found = &pipe("check --json", &text).json()[..];
    let place = |key| found[0][key].as_u64().unwrap() as usize;
    assert_eq!((found.len(), place("line"), place("column")), (1, 400_001, 5_000_002));
    assert_eq!(place("offset"), text.len() - 1);
}

#[test]
fn check_names_the_charset_that_a_file_seems_to_have() {
    assert!(pipe("check", iconv("KOI8-R", COMMENT)).text().ends_with("; looks like KOI8-R\n"));
    let marked = pipe("check", iconv("UTF-16LE", "\u{FEFF}plain\r\n"));
    assert_eq!(marked.all(), (1, "-:1:1: UTF-16LE, not UTF-8; `u8x convert` reads it\n", ""));
    let unmarked = pipe("check", iconv("UTF-16BE", COMMENT));
    assert!(unmarked.status == 1 && unmarked.text().contains("UTF-16BE without a byte order mark"));
}

#[test]
fn check_passes_over_binary_files_and_goes_on_after_a_missing_one() {
    let tree = Tree::new();
    tree.write("logo.png", PNG).write("bad.txt", b"\x80");
    assert_eq!(tree.u8x("check logo.png").all(), (0, "", "u8x: logo.png: skipped: binary data\n"));
    let finding = "./bad.txt:1:1: stray continuation byte (80)\n";
    assert_eq!(tree.u8x("check .").all(), (1, finding, ""));
    let missing = "u8x: gone: No such file or directory\n";
    assert_eq!(tree.u8x("check gone .").all(), (2, finding, missing));
    assert_eq!(pipe("check", PNG).status, 1);
}

#[test]
fn check_reports_mojibake_on_request_in_the_order_of_the_lines() {
    let text = [COMMENT.as_bytes(), "$a = 'РџСЂРёРІРµС‚';\n".as_bytes(), b"\x80\n"].concat();
    let stray = "-:3:1: stray continuation byte (80)\n";
    assert_eq!(pipe("check", &text).all(), (1, stray, ""));
    let garbled = "-:2:7: mojibake (UTF-8 read as windows-1251); repaired: $a = 'Привет';\n";
    assert_eq!(pipe("check --mojibake", &text).all(), (1, &*format!("{garbled}{stray}"), ""));
    assert_eq!(pipe("check --mojibake", COMMENT).all(), (0, "", ""));
}

#[test]
fn check_staged_reads_the_blobs_and_not_the_working_copies() {
    let tree = Tree::new();
    tree.write("sub/-bad", b"\n\x80").write("good", COMMENT).write("logo.png", PNG.repeat(9000));
    assert_eq!(tree.shell("GIT_CEILING_DIRECTORIES=.. u8x check --staged").status, 2);
    tree.prepare("git init -q; ln -s $'\\xFF' link; git add .");
    tree.write("sub/-bad", "mended, not staged").write("good", b"\xFF");
    let refusal = (1, "sub/-bad:2:1: stray continuation byte (80)\n", "");
    assert_eq!(tree.shell("cd sub; u8x check --staged").all(), refusal);
    assert_eq!(tree.shell("u8x check --staged --exclude sub").all(), (0, "", ""));
    assert_eq!(tree.shell("git add sub; git rm -qf link; u8x check --staged").all(), (0, "", ""));
}

#[test]
fn detect_names_each_file() {
    let tree = Tree::new();
    tree.write("a", "plain").write("b", COMMENT).write("c", iconv("CP866", COMMENT));
    tree.write("d", PNG).write("e", iconv("UTF-32BE", "\u{FEFF}a")).write("f", "");
    let run = tree.u8x("detect --json .");
    let charsets: Vec<_> = run.json().iter().map(|guess| guess["charset"].clone()).collect();
    assert_eq!(charsets, ["ASCII", "UTF-8", "CP866", "binary", "UTF-32BE", "ASCII"]);
    assert_eq!(tree.u8x("detect b").all(), (0, "b: UTF-8 (100%)\n", ""));
}

#[test]
fn detect_by_line_shows_each_reading_and_doubt_is_a_finding() {
    let text = [b"x\n", &iconv("KOI8-R", COMMENT)[..], COMMENT.as_bytes()].concat();
    let guesses = pipe("detect --by-line --json", text).json();
    let summary: Vec<_> =
        guesses.iter().map(|g| json!([g["line"], g["charset"], g["text"]])).collect();
    assert_eq!(
        summary,
        [json!([2, "KOI8-R", COMMENT.trim()]), json!([3, "UTF-8", COMMENT.trim()])]
    );

    let run = pipe("detect --candidates cp1252,latin2", iconv("CP1251", COMMENT));
    assert!(run.status == 1 && run.text().ends_with(", doubtful)\n"), "{}", run.text());
}

#[test]
fn inspect_shows_bytes_code_points_and_facts() {
    let run = pipe("inspect", ["Й\u{301}\u{202E}\n".as_bytes(), b"\xC0"].concat());
    let expected = "\
offset  line:col  bytes        code point  char      facts
     0  1:1       D0 99        U+0419      Й         Lu, Cyrillic, width 1, lower U+0439, nfd U+0418 U+0306
     2  1:2       CC 81        U+0301      ◌\u{301}         Mn, Inherited, width 0, combining class 230
     4  1:3       E2 80 AE     U+202E      \\u{202e}  Cf, Common, width 0
     7  1:4       0A           U+000A      \\n        Cc, Common, width 0
     8  2:1       C0           ill-formed            overlong encoding
";
    assert_eq!(run.all(), (1, expected, ""));
    let ligature = &pipe("inspect --json --text ﬁ", "").json()[0];
    assert_eq!(
        json!([ligature["code_point"], ligature["nfkd"], ligature["upper"]]),
        json!([0xFB01, "fi", "FI"])
    );
}
