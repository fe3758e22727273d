//! Detection and conversion line by line.

use u8x::charset::Charset::{self, *};
use u8x::charset::{Options, to_utf8};
use u8x::detect::{Line, convert_lines, lines};
use u8x::{Error, ErrorKind, Policy};

use crate::accuracy_rows::{Codec, held_out, iconv};
use crate::encode;
use crate::support::Rng;

fn convert(text: &[u8], policy: Policy) -> Result<String, Error> {
    let converted = u8x::collect(text.len(), |out| convert_lines(text, &[], policy, out))?;
    Ok(String::from_utf8(converted).unwrap())
}

fn charsets(text: &[u8]) -> Vec<Charset> {
    lines(text, &[]).map(|line| line.guess.charset).collect()
}

#[test]
fn comments_in_five_charsets_are_converted_and_line_ends_stay() {
    let comments = [
        ("CP866", "// открываем файл настроек\n"),
        ("CP1251", "// читаем список пользователей\r\n"),
        ("KOI8-R", "// закрываем соединение\r"),
        ("ISO-8859-5", "// проверка прав доступа\n"),
    ];
    let mut text: Vec<u8> = comments.iter().flat_map(|(label, line)| encode(label, line)).collect();
    let tail = "\n// уже готово";
    text.extend(tail.bytes());
    assert_eq!(charsets(&text), [Cp866, Cp1251, Koi8R, Iso8859_5, Ascii, Utf8]);
    let expected = comments.map(|(_, line)| line).concat() + tail;
    assert_eq!(convert(&text, Policy::Strict), Ok(expected));
}

#[test]
fn with_a_named_charset_each_line_is_in_that_one_or_in_utf8() {
    let text = [&encode("MAC-CYRILLIC", "Первая строка\n")[..], "вторая\n".as_bytes()].concat();
    let options = Options { by_line: true, ..Options::default() };
    let converted = u8x::collect(0, |out| to_utf8(&text, Some(MacCyrillic), options, out));
    assert_eq!(converted, Ok("Первая строка\nвторая\n".into()));
}

#[test]
fn neighbours_before_or_after_settle_short_lines() {
    for label in ["CP1251", "KOI8-R", "CP866", "ISO-8859-5"] {
        for word in ["я", "да", "ОК", "шт.", "так", "ID: №", "г."] {
            let clear = "// читаем список пользователей";
            for text in [format!("{clear}\nx = 1;\n{word}\n"), format!("{word}\n\n{clear}\n")] {
                let Some(bytes) = Codec::new(label).encode(&text) else { continue };
                assert_eq!(convert(&bytes, Policy::Strict), Ok(text), "{label}");
            }
        }
    }
}

#[test]
fn neighbours_do_not_overrule_a_clear_line() {
    let around = encode("CP1251", "список пользователей\n");
    let text =
        [&around[..], &encode("KOI8-R", "новый заказ\n"), &around, "да\n".as_bytes(), &around];
    assert_eq!(charsets(&text.concat()), [Cp1251, Koi8R, Cp1251, Utf8, Cp1251]);
}

#[test]
fn abbreviations_in_a_long_run_of_one_charset_are_not_doubtful() {
    let prose = "// читаем список пользователей\n".repeat(20);
    let text = format!("{prose}БД\n%s, %s и %s\n--type=ТИП\n{prose}");
    for label in ["CP1251", "KOI8-R", "CP866", "ISO-8859-5"] {
        let bytes = encode(label, &text);
        assert_eq!(lines(&bytes, &[]).find(|line| line.guess.is_doubtful()), None, "{label}");
        assert_eq!(convert(&bytes, Policy::Strict).as_ref(), Ok(&text));
    }
}

#[test]
fn a_short_line_that_its_neighbours_would_read_otherwise_is_never_silently_wrong() {
    let prose = "// читаем список пользователей\n".repeat(20);
    for label in ["CP1251", "KOI8-R", "CP866", "ISO-8859-5"] {
        for word in ["ТБ\n", "КЭШ\n", "тип\n", "шаг\n"] {
            let bytes = encode(label, &format!("{prose}{word}{prose}"));
            let Line { bytes, guess, .. } = lines(&bytes, &[]).nth(20).unwrap();
            let read: Option<String> =
                bytes.iter().map(|&b| guess.charset.decode_byte(b)).collect();
            assert!(read.as_deref() == Some(word) || guess.is_doubtful(), "{word} in {label}");
        }
    }
}

#[test]
fn a_lone_letter_without_neighbours_is_doubtful() {
    let doubts: Vec<_> = lines(b"a\n\xE0\n", &[]).map(|line| line.guess.is_doubtful()).collect();
    assert_eq!(doubts, [false, true]);
}

#[test]
#[ignore = "needs test data that has no public home"]
fn sentences_that_each_have_a_random_charset_come_back() {
    let sentences = held_out("ru");
    let codecs = ["CP1251", "KOI8-R", "CP866", "ISO-8859-5"].map(Codec::new);
    let mut rng = Rng::new(7);
    let (mut text, mut expected) = (Vec::new(), String::new());
    for line in sentences.iter().map(|sentence| format!("{sentence}\n")) {
        let encoded = codecs.get(rng.below(5)).and_then(|codec| codec.encode(&line));
        text.extend(encoded.unwrap_or_else(|| line.clone().into()));
        expected += &line;
    }
    let converted = convert(&text, Policy::Strict).unwrap();
    assert_eq!(converted.lines().zip(expected.lines()).find(|(got, want)| got != want), None);
    assert!(converted == expected);
}

#[test]
fn a_second_conversion_changes_nothing() {
    let mut rng = Rng::new(8);
    for len in 0..1500 {
        let Ok(once) = convert(&rng.bytes(len % 100), Policy::Replace) else { continue };
        // A byte order mark is no part of the text.
        if !once.starts_with('\u{FEFF}') {
            assert_eq!(convert(once.as_bytes(), Policy::Strict), Ok(once));
        }
    }
}

#[test]
fn the_lines_cover_the_text() {
    let mut rng = Rng::new(9);
    for len in 0..500 {
        let text: Vec<u8> = (0..len % 40).map(|_| rng.pick(b"\r\n\xE0\xD0\xB0a \0")).collect();
        let mut offset = 0;
        for line in lines(&text, &[]) {
            assert_eq!((line.offset, line.bytes), (offset, &text[offset..][..line.bytes.len()]));
            offset += line.bytes.len();
        }
        assert_eq!(offset, text.len());
    }
}

#[test]
fn errors_give_the_offset_in_the_whole_text() {
    let first = encode("CP1251", "список пользователей\n");
    let text = [&first, "почти целая строка ".as_bytes(), b"\xFF\n"].concat();
    let error = convert(&text, Policy::Strict).unwrap_err();
    assert_eq!((error.kind, error.offset), (ErrorKind::InvalidByte, text.len() - 2));
}

#[test]
fn utf16_is_read_whole_and_binary_data_is_refused() {
    assert_eq!(convert(b"\xFF\xFE\x4F\x04\r\0\n\0a\0", Policy::Strict), Ok("я\r\na".into()));
    let error = convert(b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0", Policy::Replace).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Binary);
}

#[test]
fn a_file_stays_in_its_charset_unless_a_line_proves_another() {
    for label in ["CP1251", "KOI8-R", "CP866"] {
        for odd in ["пнвтсрчтптсбвс", "йцукенгшщзхъ", "ФГБУН ИКИ РАН", "ЭкзоМарс", "абвгдежз"]
        {
            let text = format!("// дни недели и месяцы\n{odd}\n// конец списка\n");
            let bytes = encode(label, &text);
            assert_eq!(convert(&bytes, Policy::Strict), Ok(text), "{label}");
        }
    }
}

#[test]
fn a_stranger_is_found_after_any_run_of_one_charset() {
    let prose = "// читаем список пользователей\n";
    for run in [1, 10, 3000] {
        for (label, line) in [
            ("KOI8-R", "закрываем соединение\n"),
            ("KOI8-R", "ЗАКРЫВАЕМ СОЕДИНЕНИЕ\n"),
            ("CP1250", "Zkuste to prosím později\n"),
            ("CP1253", "Ο κωδικός έχει λήξει\n"),
        ] {
            let around = encode("CP1251", &prose.repeat(run));
            let text = [&around[..], &encode(label, line), &around].concat();
            let converted = convert(&text, Policy::Strict).unwrap();
            assert_eq!(converted.lines().nth(run), line.lines().next(), "after {run} lines");
        }
    }
}

#[test]
fn a_short_line_where_the_charset_changes_may_belong_to_what_follows() {
    let first = encode("CP1251", &"// читаем список пользователей\n".repeat(20));
    let text = [first, encode("CP866", "// вход\n// закрываем соединение\n")].concat();
    assert_eq!(charsets(&text)[19..], [Cp1251, Cp866, Cp866]);
}

#[test]
fn lines_are_still_converted_once_the_work_is_rationed() {
    let lines = [("CP1251", "список пользователей\n"), ("KOI8-R", "закрываем соединение\n")];
    let pair: Vec<u8> = lines.iter().flat_map(|(label, line)| encode(label, line)).collect();
    let expected = lines.map(|(_, line)| line).concat().repeat(2000);
    assert!(convert(&pair.repeat(2000), Policy::Strict) == Ok(expected));
}

#[test]
#[cfg(feature = "east-asian")]
fn east_asian_lines_stand_among_utf8_whether_named_or_not() {
    let (legacy, modern) = ("无法保存文件，请稍后再试。\n同\n", "已经转换的一行\n");
    let text = [&iconv(legacy.as_bytes(), "UTF-8", "GBK")[..], modern.as_bytes()].concat();
    for from in [None, Some(Gbk)] {
        let options = Options { by_line: true, ..Options::default() };
        let converted = u8x::collect(0, |out| to_utf8(&text, from, options, out));
        assert_eq!(converted, Ok([legacy, modern].concat().into()));
    }
}

#[test]
fn utf16_without_a_mark_is_one_line() {
    let text = iconv("первая\nвторая\n".as_bytes(), "UTF-8", "UTF-16LE");
    assert_eq!(charsets(&text), [Utf16Le]);
    assert_eq!(convert(&text, Policy::Strict), Ok("первая\nвторая\n".into()));
}
