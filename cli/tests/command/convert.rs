//! `u8x convert` as a filter.

use crate::{COMMENT, PNG, Tree, iconv, pipe};

#[test]
fn named_charsets_convert_as_with_iconv() {
    let text = format!("{}\r\nконец без перевода строки", COMMENT.repeat(20_000));
    for (from, to) in [
        ("CP1251", "UTF-8"),
        ("UTF-8", "KOI8-R"),
        ("CP866", "ISO-8859-5"),
        ("UTF-16LE", "CP1251"),
        ("CP1251", "UTF-32BE"),
    ] {
        let run = pipe(&format!("convert -f {from} -t {to}"), iconv(from, &text));
        assert_eq!((run.status, &*run.stderr), (0, ""), "{from} to {to}");
        assert!(run.stdout == iconv(to, &text), "{from} to {to}");
        assert_eq!(
            pipe(&format!("convert --from-code={from} --to-code={to}"), "").all(),
            (0, "", "")
        );
    }
}

#[test]
fn a_missing_character_is_a_finding_with_its_place_unless_a_policy_is_given() {
    let text = format!("{}цена 5 ₽\n", COMMENT.repeat(9_000));
    let run = pipe("convert -f UTF-8 -t CP1251", &text);
    let finding = "-:9001:8: character missing from the target charset (U+20BD ₽)\n";
    assert_eq!((run.status, &*run.stderr), (1, finding));
    for (flags, expected) in
        [("ASCII -c", "5 "), ("ASCII//IGNORE", "5 "), ("ASCII --bad replace", "5 ?")]
    {
        assert_eq!(pipe(&format!("convert -f UTF-8 -t {flags}"), "5 ₽").all(), (0, expected, ""));
    }
    let undefined = pipe("convert -f ASCII", b"a\nbc\xE9");
    assert_eq!(undefined.all(), (1, "a\nbc", "-:2:3: byte undefined in the source charset (E9)\n"));
}

#[test]
fn files_from_notepad_are_read_by_their_mark_whatever_charset_is_named() {
    let text = "первая\r\nвторая";
    for charset in ["UTF-16LE", "UTF-16BE", "UTF-32LE"] {
        let saved = iconv(charset, &format!("\u{FEFF}{text}"));
        for arguments in ["convert", "convert --by-line", "convert -f CP1251"] {
            assert_eq!(pipe(arguments, &saved).all(), (0, text, ""), "{arguments} on {charset}");
        }
    }
    let marked = format!("\u{FEFF}{text}");
    assert_eq!(pipe("convert -f CP1251", &marked).text(), marked);
    for arguments in ["convert -t CP1251", "convert -f UTF-8 -t CP1251"] {
        assert_eq!(pipe(arguments, &marked).stdout, iconv("CP1251", text));
    }
}

#[test]
fn what_cannot_be_guessed_gets_a_message_that_names_the_cause() {
    assert_eq!(pipe("convert", PNG).all(), (1, "", "-: binary data, not text\n"));
    let unmarked = pipe("convert -f CP1251", iconv("UTF-16LE", COMMENT));
    assert!(unmarked.status == 1 && unmarked.stderr.contains("u8x convert -f UTF-16LE"));
    let cut_off = pipe("convert", b"\xFF\xFEa\0b");
    assert!(cut_off.status == 1 && cut_off.stderr.starts_with("-: offset 4: incomplete"));
    assert!(pipe("convert -f CP1251", COMMENT).stderr.contains("looks like UTF-8 already"));
}

#[test]
fn auto_converts_one_charset_and_points_out_a_mixed_file() {
    let (cp1251, koi8) = (iconv("CP1251", &COMMENT.repeat(5)), iconv("KOI8-R", COMMENT));
    assert_eq!(pipe("convert", &koi8).all(), (0, COMMENT, ""));
    let with_nul = format!("{COMMENT}\0{COMMENT}");
    assert_eq!(pipe("convert", iconv("CP1251", &with_nul)).all(), (0, &*with_nul, ""));
    let mixed = [cp1251, koi8].concat();
    let run = pipe("convert", &mixed);
    let finding = format!("-:6: KOI8-R in a file read as windows-1251; try --by-line: {COMMENT}");
    assert_eq!((run.status, run.stderr), (1, finding));
    assert_eq!(pipe("convert --by-line", &mixed).all(), (0, &*COMMENT.repeat(6), ""));
}

#[test]
fn a_stray_line_is_found_far_into_a_large_file() {
    let legacy = ["CP1251", "KOI8-R", "CP866", "ISO-8859-5"];
    for (usual, stray) in legacy.into_iter().zip(["ISO-8859-5", "UTF-8", "CP1251", "CP1251"]) {
        let text = [iconv(usual, &COMMENT.repeat(200_000)), iconv(stray, COMMENT)].concat();
        let run = pipe("convert -o /dev/null", text);
        assert!(run.status == 1 && run.stderr.starts_with("-:200001: "), "{stray} in {usual}");
    }
}

#[test]
fn an_output_file_appears_only_when_complete_and_may_be_the_input() {
    let tree = Tree::new();
    tree.write("a", iconv("CP1251", COMMENT)).write("b", "5 ₽");
    assert_eq!(tree.u8x("convert -f CP1251 a -o a").all(), (0, "", ""));
    assert_eq!(tree.read("a"), COMMENT.as_bytes());
    assert_eq!(tree.u8x("convert -f UTF-8 -t CP1251 a b -o c").status, 1);
    assert_eq!(tree.names(), ["a", "b"]);
    assert_eq!(tree.u8x("convert a b").text(), format!("{COMMENT}5 ₽"));
}

#[test]
fn wrong_usage_is_trouble() {
    for arguments in [
        "",
        "convert -f EBCDIC",
        "convert -t auto",
        "convert -t ASCII//QUICKLY",
        "convert --backup",
        "convert --backup=a/b -i .",
        "convert --names",
        "-n .",
        "check --include [z-a]",
        "convert -t CP1251 --bad keep",
        "convert -f UTF-16 --by-line",
        "convert --in-place",
        "convert -f KOI8-R -t CP1251 --in-place missing",
        "sanitize --bad keep",
    ] {
        let run = pipe(arguments, "");
        assert!(run.status == 2 && run.stdout.is_empty() && !run.stderr.is_empty(), "{arguments}");
    }
}

#[test]
fn iconv_takes_every_name_that_is_printed() {
    let list = pipe("-l", "");
    assert!(list.text().lines().any(|name| name == "RK1048"));
    for name in list.text().lines() {
        assert_eq!(pipe(&format!("-f {name}"), iconv(name, "text")).status, 0, "{name}");
    }
}

#[test]
fn it_stands_in_for_iconv() {
    let (tree, page) = (Tree::new(), format!("<meta charset=windows-1251>{COMMENT}"));
    tree.write("page", iconv("CP1251", &page));
    for arguments in [
        "-f CP1251 -t UTF-8 page",
        "page -tutf8 -fcp1251",
        "--from-code=CP1251 --to-code UTF-8// page",
        "-cs -f KOI8-R -f CP1251//IGNORE -t UTF-8 page",
    ] {
        assert_eq!(tree.u8x(arguments).all(), (0, &*page, ""), "{arguments}");
    }
    assert_eq!(tree.u8x("-f CP1251 -t UTF-8 page -o copy").all(), (0, "", ""));
    assert_eq!(tree.text("copy"), page);
    assert_eq!(pipe("-f UTF-8//IGNORE -t UTF-8", b"a\xFFb").all(), (0, "ab", ""));
    assert_eq!(pipe("-s -f UTF-8 -t ASCII", "a₽").all(), (1, "a", ""));
    assert!(tree.u8x("conevrt -i page").stderr.contains("'convert'"));
}

#[test]
fn charsets_of_several_bytes_are_guessed_too() {
    let text = "これは日本語で書かれた短い文章です。\n表示を確認してください。\n";
    for charset in ["CP932", "EUC-JP", "ISO-2022-JP", "UTF-16LE", "UTF-32BE"] {
        for arguments in ["convert", "convert --by-line"] {
            assert_eq!(pipe(arguments, iconv(charset, text)).all(), (0, text, ""), "{charset}");
        }
    }
}

#[test]
fn a_short_line_that_is_utf8_by_chance_stays_in_its_east_asian_file() {
    let text = "无法打开配置文件，请检查权限设置。\n正在读取用户列表。\n-L 同 -r\nTab 页 %d\n";
    for arguments in ["convert", "convert --by-line"] {
        assert_eq!(pipe(arguments, iconv("GBK", text)).all(), (0, text, ""), "{arguments}");
    }
    let mixed = [&iconv("GBK", text), COMMENT.as_bytes()].concat();
    assert_eq!(pipe("convert", mixed).status, 1);
}

#[test]
fn translit_approximates_what_the_target_lacks() {
    let run = pipe("-f UTF-8 -t CP1251//TRANSLIT", "café «да» \u{E000}");
    assert_eq!((run.status, run.stdout), (0, iconv("CP1251", "cafe «да» ?")));
    for suffixes in ["//translit//IGNORE", "//IGNORE,TRANSLIT"] {
        let run = pipe(&format!("-f UTF-8//TRANSLIT -t ASCII{suffixes}"), "Straße\u{E000}");
        assert_eq!(run.all(), (0, "Strasse", ""));
    }
    assert_eq!(pipe("-f UTF-8 -t ASCII//TRANSLIT", b"a\xFF").status, 1);

    let tree = Tree::new();
    tree.write("data", "s:5:\"café\";").write("private", "\u{E000}");
    assert_eq!(tree.u8x("convert -f UTF-8 -t ASCII//TRANSLIT -i .").status, 1);
    assert_eq!([tree.text("data"), tree.text("private")], ["s:4:\"cafe\";", "\u{E000}"]);
}

#[test]
fn numeric_entities_are_decoded_on_request() {
    let (stored, meant) = ("с&#1241;лем &#60; &#55357; &#x4D9;\n", "сәлем &#60; &#55357; ә\n");
    let legacy = iconv("CP1251", stored);
    assert_eq!(pipe("convert -f CP1251", &legacy).all(), (0, stored, ""));
    assert_eq!(pipe("convert -f CP1251 --decode-entities", &legacy).all(), (0, meant, ""));

    let tree = Tree::new();
    tree.write("data", "a:1:{i:0;s:7:\"&#1241;\";}").write("utf8", stored);
    assert_eq!(tree.u8x("convert --decode-entities -i .").status, 0);
    assert_eq!([tree.text("data"), tree.text("utf8")], ["a:1:{i:0;s:2:\"ә\";}", meant]);
}

#[test]
fn utf16_without_a_mark_is_converted_though_its_bytes_are_valid_utf8() {
    for arguments in ["convert", "convert --by-line"] {
        assert_eq!(pipe(arguments, iconv("UTF-16LE", COMMENT)).all(), (0, COMMENT, ""));
    }
}
