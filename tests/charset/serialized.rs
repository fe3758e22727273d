//! Serialized PHP data. `php-ext/tests/serialized_random.phpt` checks it against PHP itself.

use u8x::ErrorKind;
use u8x::charset::Charset::*;
use u8x::serialized::{MAX_DEPTH, MAX_LAYERS};

use super::support::{Rng, check_every_cap};
use super::*;

fn convert(data: impl AsRef<[u8]>, flags: u32) -> Outcome {
    run(u8x_convert_serialized, U8X_CHARSET_CP1251, data.as_ref(), flags)
}

fn cp1251(text: &str) -> Vec<u8> {
    text.chars().map(|c| Cp1251.encode_char(c).unwrap()).collect()
}

fn string(content: impl AsRef<[u8]>) -> Vec<u8> {
    let content = content.as_ref();
    [format!("s:{}:\"", content.len()).as_bytes(), content, b"\";"].concat()
}

fn list(items: &[Vec<u8>]) -> Vec<u8> {
    let mut data = format!("a:{}:{{", items.len()).into_bytes();
    for (index, item) in items.iter().enumerate() {
        data.extend([format!("i:{index};").as_bytes(), item].concat());
    }
    [&data[..], b"}"].concat()
}

const CASES: [(&str, &str); 9] = [
    (
        r#"город|s:4:"Омск";n|i:2;u|a:1:{i:0;s:3:"я|я";}"#,
        r#"город|s:8:"Омск";n|i:2;u|a:1:{i:0;s:5:"я|я";}"#,
    ),
    ("s:5:\"склад\";\n", "s:10:\"склад\";\n"),
    ("a|s:1:\"я\";\r\n\r\n", "a|s:2:\"я\";\r\n\r\n"),
    (r#"a:1:{s:3:"имя";s:7:"да";нет";}"#, r#"a:1:{s:6:"имя";s:12:"да";нет";}"#),
    (r#"a:1:{i:0;s:20:"a:1:{i:0;s:3:"кот";}";}"#, r#"a:1:{i:0;s:23:"a:1:{i:0;s:6:"кот";}";}"#),
    (
        "O:3:\"Кот\":2:{s:6:\"\0Кот\0я\";r:1;s:4:\"\0*\0ё\";d:-1.5E+25;}",
        "O:6:\"Кот\":2:{s:10:\"\0Кот\0я\";r:1;s:5:\"\0*\0ё\";d:-1.5E+25;}",
    ),
    (r#"E:8:"Цвет:Ало";"#, r#"E:15:"Цвет:Ало";"#),
    (r#"s:10:"s:9:"кот";";"#, r#"s:13:"s:9:"кот";";"#),
    ("a:3:{i:-1;N;i:0;b:1;i:1;d:NAN;}", "a:3:{i:-1;N;i:0;b:1;i:1;d:NAN;}"),
];

#[test]
fn strings_keys_and_names_get_their_new_lengths_at_every_cap() {
    for (before, after) in CASES {
        let function = bind(u8x_convert_serialized, Cp1251, 0);
        check_every_cap(&cp1251(before), Ok(after.as_bytes()), function);
    }
}

#[test]
fn binary_strings_and_opaque_payloads_stay() {
    for data in [&b"s:4:\"\x89\xE0\x1A\n\";"[..], b"a:1:{s:2:\"\0\xE0\";s:3:\"\0\xE0\0\";}"] {
        assert_eq!(convert(data, 0), ok(data));
    }
    let opaque = b"C:1:\"\xDF\":8:{s:1:\"\xE0\";}";
    assert_eq!(convert(opaque, 0), ok(b"C:2:\"\xD0\xAF\":8:{s:1:\"\xE0\";}"));
}

#[test]
fn east_asian_strings_convert_even_where_their_bytes_look_like_ascii() {
    let shift_jis = run(u8x_convert_serialized, ShiftJis as c_int, &string(b"\x95\x5C"), 0);
    let mail = run(u8x_convert_serialized, Iso2022Jp as c_int, &string(b"\x1B$BI=\x1B(B"), 0);
    assert_eq!((shift_jis, mail), (Ok(string("表")), Ok(string("表"))));
}

#[test]
fn flags_apply_to_each_string() {
    let data = list(&[string(cp1251("кот")), string("пёс"), string("\u{FEFF}ёж")]);
    let expected = list(&["кот", "пёс", "ёж"].map(string));
    assert_eq!(convert(data, U8X_UNLESS_UTF8 | U8X_BOM_MARKED), Ok(expected));

    let greek =
        |flags| run(u8x_convert_serialized, Cp1253 as c_int, &string(string(b"a\xD2")), flags);
    assert_eq!(greek(0), Err((U8X_ERR_UNDEFINED_BYTE, 11)));
    assert_eq!(greek(U8X_DROP), Ok(string(string("a"))));
}

#[test]
fn auto_detects_one_charset_from_all_the_strings() {
    let words = ["я", "яю", "список пользователей", "он", "№"];
    for charset in [Cp1251, Cp866, Iso8859_5] {
        let legacy = words.map(|word| string(from_utf8(charset, word, 0).unwrap()));
        let others = [string("уже готово"), string(b"\0\x01\xFF")];
        let data = list(&[&legacy[..], &others].concat());
        let expected = list(&[&words.map(string)[..], &others].concat());
        assert_eq!(run(u8x_convert_serialized, U8X_CHARSET_AUTO, &data, 0), Ok(expected));
    }
}

#[test]
fn by_line_detects_each_string_by_itself() {
    let text = "открываем файл настроек";
    let items = [Cp1251, Koi8R, Cp866, Utf8].map(|to| string(from_utf8(to, text, 0).unwrap()));
    let converted = run(u8x_convert_serialized, U8X_CHARSET_AUTO, &list(&items), U8X_BY_LINE);
    assert_eq!(converted, Ok(list(&[text; 4].map(string))));
}

#[test]
fn malformed_data_is_an_error_at_its_offset() {
    let cases = [
        ("", 0),
        ("x:1;", 0),
        ("i:;", 2),
        ("b:2;", 2),
        ("N;N;", 2),
        ("N;\nN;", 3),
        ("a|", 2),
        ("a|N;b", 4),
        ("N;a|N;", 2),
        (r#"s:2:"abc";"#, 7),
        (r#"s:9:"abc";"#, 2),
        (r#"s:99999999999999999999999:"";"#, 2),
        ("a:2:{i:0;N;}", 11),
        ("a:1:{N;N;}", 5),
        ("a:0:{i:0;N;}", 5),
        ("a:4294967295:{}", 2),
    ];
    for (data, offset) in cases {
        assert_eq!(convert(data, 0), Err((U8X_ERR_SYNTAX, offset)), "{data}");
    }
    let refused = run(u8x_convert_serialized, U8X_CHARSET_UTF16, b"N;", 0);
    assert_eq!(refused, Err((U8X_ERR_ARGUMENT, usize::MAX)));
}

#[test]
fn nesting_works_up_to_the_limits_on_a_small_stack() {
    let arrays = |depth, core: Vec<u8>| {
        ["a:1:{i:0;".repeat(depth).into_bytes(), core, "}".repeat(depth).into_bytes()].concat()
    };
    let layers = |count, core: &[u8]| (0..count).fold(string(core), |inner, _| string(inner));
    let check = move || {
        let deepest = |core: &[u8]| arrays(MAX_DEPTH, layers(MAX_LAYERS, core));
        assert_eq!(convert(deepest(b"\xFF"), 0), Ok(deepest("я".as_bytes())));
        let greeting = deepest(&cp1251("добрый день"));
        for flags in [0, U8X_BY_LINE] {
            let detected = run(u8x_convert_serialized, U8X_CHARSET_AUTO, &greeting, flags);
            assert_eq!(detected, Ok(deepest("добрый день".as_bytes())));
        }
        let too_deep = arrays(MAX_DEPTH + 1, string(""));
        assert_eq!(convert(too_deep, 0), Err((U8X_ERR_TOO_DEEP, MAX_DEPTH * 9)));
        assert!(matches!(convert(layers(MAX_LAYERS + 1, b"a"), 0), Err((U8X_ERR_TOO_DEEP, _))));
    };
    std::thread::Builder::new().stack_size(64 * 1024).spawn(check).unwrap().join().unwrap();
}

#[test]
fn damaged_data_is_refused_or_converts_to_well_formed_data_within_the_size() {
    let mut rng = Rng::new(1);
    for _ in 0..50_000 {
        let mut data = cp1251(rng.pick(&CASES).0);
        let at = rng.below(data.len());
        data[at] = rng.pick(b"0129:;\"{}saiNOC\0\xB9");
        match convert(&data, 0) {
            Ok(converted) => {
                assert!(converted.len() <= data.len() * 3);
                assert_eq!(convert(&converted, U8X_UNLESS_UTF8), Ok(converted));
            }
            Err((code, offset)) => assert!(code == U8X_ERR_SYNTAX && offset <= data.len()),
        }
    }
}

fn mend(data: impl AsRef<[u8]>) -> Result<Vec<u8>, (ErrorKind, usize)> {
    u8x::collect(0, |out| u8x::serialized::mend(data.as_ref(), out))
        .map_err(|error| (error.kind, error.offset))
}

#[test]
fn mending_recounts_what_a_plain_conversion_left_stale_at_every_cap() {
    for (stale, right) in CASES.into_iter().filter(|(stale, _)| !stale.starts_with("s:10")) {
        // SAFETY: the checker passes a text and a buffer of the sizes that it names.
        check_every_cap(stale.as_bytes(), Ok(right.as_bytes()), |s, len, dst, cap| unsafe {
            u8x_mend_serialized(s, len, dst, cap, std::ptr::null_mut())
        });
        assert_eq!(mend(right), Ok(right.into()));
    }
}

#[test]
fn mending_is_not_misled_by_quotes_in_text_or_by_lengths_that_fit_by_chance() {
    let css = r#"p{font:"Ариал";} q{content:"ё";}"#;
    let holds_joint = r#"a";i:1;s:1:"b"#;
    let cases = [
        (format!(r#"a:1:{{i:0;s:5:"{css}";}}"#), list(&[string(css)])),
        (
            format!(r#"a:1:{{i:0;s:9:"a:2:{{i:0;s:1:"я";i:1;s:5:"{css}";}}";}}"#),
            list(&[string(list(&[string("я"), string(css)]))]),
        ),
        (r#"a:2:{i:0;s:13:"a";i:1;s:1:"b";}"#.into(), list(&[string("a"), string("b")])),
        (
            format!(r#"a:2:{{i:0;s:13:"{holds_joint}";i:1;s:1:"я";}}"#),
            list(&[string(holds_joint), string("я")]),
        ),
        (r#"s:18:"a:1:{i:0;s:1:"я";}";"#.into(), string(list(&[string("я")]))),
        (r#"s:19:"a:1:{i:0;s:1:"я";}";"#.into(), string(list(&[string("я")]))),
        (r#"a:1:{i:0;s:1:"a:5:{s:1:"я";}"#.into(), list(&[string(r#"a:5:{s:1:"я"#)])),
        (r#"s:+010:"s:9:"abc";";"#.into(), r#"s:+010:"s:9:"abc";";"#.into()),
    ];
    for (stale, right) in cases {
        assert_eq!(mend(&stale), Ok(right), "{stale}");
    }
}

#[test]
fn mending_refuses_two_readings_and_damage_to_more_than_lengths() {
    let cases = [
        (r#"a:2:{i:0;s:9:"a";i:1;s:9:"b";i:1;s:9:"c";}"#, ErrorKind::Ambiguous, 11),
        (r#"a|s:11:"x";b|s:1:"y";c|s:1:"я";"#, ErrorKind::Ambiguous, 4),
        (r#"a:2:{i:0;s:1:"я";}"#, ErrorKind::Syntax, 18),
        (r#"a:1:{i:0;s:9:"cut of"#, ErrorKind::Syntax, 20),
        (r#"C:1:"A":8:{s:1:"я";}"#, ErrorKind::Syntax, 19),
        ("s:1:\"a\";\ns:1:\"b\";", ErrorKind::Syntax, 9),
        ("plain text", ErrorKind::Syntax, 0),
    ];
    for (data, kind, offset) in cases {
        assert_eq!(mend(data), Err((kind, offset)), "{data}");
    }
}

#[test]
fn mending_reaches_the_limits_on_a_small_stack() {
    let check = || {
        let nest = |open: &str, core: &[u8], close: &str, times| {
            [open.repeat(times).as_bytes(), core, close.repeat(times).as_bytes()].concat()
        };
        let stale = nest("s:0:\"", b"s:0:\"x\";", "\";", MAX_LAYERS);
        let right = (0..MAX_LAYERS).fold(string("x"), |inner, _| string(inner));
        let deepest = |core: &[u8]| nest("a:1:{i:0;", core, "}", MAX_DEPTH);
        assert_eq!(mend(deepest(&stale)), Ok(deepest(&right)));
        assert!(matches!(mend(nest("s:0:\"", &stale, "\";", 1)), Err((ErrorKind::TooDeep, _))));
    };
    std::thread::Builder::new().stack_size(64 * 1024).spawn(check).unwrap().join().unwrap();
}

#[test]
fn strings_that_only_start_like_data_cannot_make_mending_quadratic() {
    let decoy = r#"i:0;s:0:"a:999999:{i:0;s:0:"";"#.repeat(20_000);
    assert!(mend(format!("a:20000:{{{decoy}")).is_err());
}

#[test]
fn short_data_nests_as_deeply_as_its_length_allows() {
    for depth in 0..300 {
        let nested = |core: &str| {
            ["a:1:{i:0;".repeat(depth).into_bytes(), string(core), b"}".repeat(depth)].concat()
        };
        let mut capitals = |text: &[u8], out: &mut u8x::Writer| {
            u8x::case::convert(text, u8x::case::Case::Upper, Default::default(), out)
        };
        let rewritten = u8x::collect(0, |out| {
            u8x::serialized::rewrite_strings(&nested("ŉ"), &mut capitals, out)
        });
        assert_eq!(rewritten, Ok(nested("ʼN")), "{depth}");
        assert!(!u8x::serialized::is_serialized(&[&nested("")[..], b"}"].concat()), "{depth}");
    }
}
