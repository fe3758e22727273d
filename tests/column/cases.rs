//! Small columns of each kind. Their bytes are made from the true text by glibc's iconv.

use u8x::column::Judgement::{self, *};
use u8x::column::{Reading, Survey};
use u8x::{ErrorKind, Policy};

use crate::support::{Rng, check_every_cap};
use crate::{charset, convert, encoded, judge, misread};

const RUSSIAN: &[&str] =
    &["Иван Петров", "Её", "Заказ №15 оплачен, ждём курьера", "plain", "", "Москва", "да"];
const FRENCH: &[&str] = &["Crème brûlée", "é", "It’s 5 €", "plain", "à la française", "Noël"];

fn stored(texts: &[&str], store: impl Fn(usize, &str) -> Vec<u8>) -> Vec<Vec<u8>> {
    texts.iter().enumerate().map(|(row, text)| store(row, text)).collect()
}

fn all_in(label: &str, texts: &[&str]) -> Vec<Vec<u8>> {
    stored(texts, |_, text| encoded(text, label).unwrap())
}

#[track_caller]
fn check(declared: &str, values: &[Vec<u8>], expected: (Judgement, &str), texts: &[&str]) {
    let verdict = judge(declared, values, None);
    assert_eq!((verdict.judgement, verdict.reading.to_string().as_str()), expected);
    for (value, text) in values.iter().zip(texts) {
        let converted = convert(verdict.reading, declared, value, Policy::Strict).unwrap();
        assert_eq!(String::from_utf8_lossy(&converted), *text);
    }
}

fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut rng = Rng::new(seed);
    (0..length).map(|_| rng.next() as u8).collect()
}

#[test]
fn an_honest_column_is_as_declared() {
    check("cp1251", &all_in("CP1251", RUSSIAN), (Declared, "windows-1251"), RUSSIAN);
    check("latin1", &all_in("CP1252", FRENCH), (Declared, "windows-1252"), FRENCH);
    check("utf8", &all_in("UTF-8", FRENCH), (Declared, "UTF-8"), FRENCH);
    check("latin1", &all_in("ASCII", &["a", ""]), (Ascii, "windows-1252"), &["a", ""]);
}

#[test]
fn a_lying_column_is_found_out() {
    check("latin1", &all_in("CP1251", RUSSIAN), (Other, "windows-1251"), RUSSIAN);
    check("latin1", &all_in("UTF-8", FRENCH), (Other, "UTF-8"), FRENCH);
    check("binary", &all_in("CP1251", RUSSIAN), (Other, "windows-1251"), RUSSIAN);
    let both =
        stored(RUSSIAN, |row, text| encoded(text, ["UTF-8", "CP1251", "CP1251"][row % 3]).unwrap());
    check("latin1", &both, (Other, "UTF-8 or windows-1251"), RUSSIAN);
}

#[test]
fn wrong_conversions_are_undone_however_often_they_were_made() {
    let layered = |layers: fn(usize) -> usize| {
        move |row: usize, text: &str| {
            (0..layers(row)).fold(text.as_bytes().to_vec(), |bytes, _| misread(&bytes, "latin1"))
        }
    };
    let twice = "UTF-8 read as windows-1252";
    check("utf8", &stored(FRENCH, layered(|_| 1)), (Other, twice), FRENCH);
    check("utf8", &stored(RUSSIAN, layered(|row| 1 + row % 3)), (Other, twice), RUSSIAN);
    check(
        "utf8",
        &stored(FRENCH, layered(|row| row % 2)),
        (Other, &format!("UTF-8 or {twice}")),
        FRENCH,
    );

    let values = stored(RUSSIAN, |_, text| misread(text.as_bytes(), "cp1251"));
    check("utf8", &values, (Other, "UTF-8 read as windows-1251"), RUSSIAN);
    let values = stored(RUSSIAN, |_, text| misread(&encoded(text, "CP1251").unwrap(), "latin1"));
    check("utf8", &values, (Other, "windows-1251 read as windows-1252"), RUSSIAN);
}

#[test]
fn good_text_that_looks_garbled_stays() {
    let texts = ["220 В±10%", "Её", "Ø¾ Zoll", "«CAFÉ»", "Þórður"];
    for text in texts {
        check("utf8mb4", &[text.into()], (Declared, "UTF-8"), &[text]);
    }
}

#[test]
fn one_stranger_among_thousands_makes_a_column_mixed() {
    let rows = |label| {
        (0..5000).map(move |row| encoded(&format!("{} {row}", RUSSIAN[row % 7]), label).unwrap())
    };
    for (stranger, label) in
        [("Доставка завтра после обеда", "KOI8-R"), ("Grüße aus München", "CP1252")]
    {
        let values: Vec<_> = rows("CP1251").chain(encoded(stranger, label)).collect();
        let verdict = judge("latin1", &values, None);
        assert_eq!(verdict.judgement, Mixed, "{stranger}");
        // The suggested reading is the right one.
        let read =
            |value: &[u8]| convert(verdict.reading, "latin1", value, Policy::Strict).unwrap();
        assert_eq!(read(&values[5000]), stranger.as_bytes());
        assert_eq!(read(&values[2]), format!("{} 2", RUSSIAN[2]).as_bytes());
    }
}

#[test]
fn a_few_letters_prove_nothing_and_are_in_doubt_beside_a_liar() {
    let values = all_in("CP1251", &["м", "ж"]);
    assert!(judge("cp1251", &values, None).judgement.is_settled());
    let verdict = judge("latin1", &values, Some(u8x::charset::Charset::Cp1251));
    assert_eq!(
        (verdict.judgement, verdict.reading.to_string().as_str()),
        (Doubtful, "windows-1251")
    );
    let verdict = judge("latin1", &all_in("CP1252", FRENCH), Some(u8x::charset::Charset::Cp1251));
    assert_eq!(verdict.judgement, Declared);
}

#[test]
fn binary_values_stay_byte_for_byte() {
    for (length, count) in [(4, 300), (16, 1), (16, 3), (16, 40), (20, 500), (3000, 2)] {
        for seed in 0..20 {
            let values: Vec<_> = (0..count).map(|row| noise(1000 * seed + row, length)).collect();
            for declared in ["binary", "latin1"] {
                let verdict = judge(declared, &values, None);
                let is_kept = verdict.reading.to_string() == "binary";
                assert!(
                    is_kept || !verdict.judgement.is_settled(),
                    "{count} of {length}, seed {seed}: {verdict:?}"
                );
                assert!(
                    is_kept || declared != "binary" || count < 40,
                    "{count} of {length}, seed {seed}: {verdict:?}"
                );
            }
        }
    }
    let mut values = all_in("CP1251", RUSSIAN);
    values.push(noise(1, 500));
    check("cp1251", &values, (Mixed, "binary or windows-1251"), RUSSIAN);
    let reading = Reading::from_words(b"binary or cp1251").unwrap();
    assert_eq!(convert(reading, "cp1251", &noise(1, 500), Policy::Strict), Ok(noise(1, 500)));
}

#[test]
fn a_character_that_was_cut_in_half_is_an_error_and_not_legacy_text() {
    let mut values = all_in("UTF-8", RUSSIAN);
    values.extend([b"\xD0\x9A\xD0\xBE\xD1\x82\xD0\xB8\xD0".to_vec(), b"caf\xC3".to_vec()]);
    let reading = judge("latin1", &values, None).reading;
    assert_eq!(reading.to_string(), "UTF-8");
    assert_eq!(convert(reading, "latin1", &values[7], Policy::Strict), Err(ErrorKind::Incomplete));
    assert_eq!(convert(reading, "latin1", &values[7], Policy::Drop), Ok("Коти".into()));

    let twice = Reading::from_words(b"utf8 read as latin1").unwrap();
    let cut = misread(&"Привет, большой мир".as_bytes()[..34], "latin1");
    assert_eq!(convert(twice, "utf8", &cut, Policy::Strict), Err(ErrorKind::Incomplete));
    assert_eq!(
        convert(twice, "utf8", &cut, Policy::Replace),
        Ok("Привет, большой ми\u{FFFD}".into())
    );
}

#[test]
fn readings_go_to_words_and_back() {
    let longest = "binary or UTF-8 or windows-1251 read as windows-1252 or garbled UTF-8 or windows-1250 or windows-1257";
    assert!(longest.len() <= Reading::MAX_LEN);
    for (given, usual) in [
        (longest, longest),
        ("latin1", "windows-1252"),
        (" CP1251  OR utf8mb4", "UTF-8 or windows-1251"),
    ] {
        assert_eq!(Reading::from_words(given.as_bytes()).unwrap().to_string(), usual);
    }
    for words in
        ["", "or", "cp1251 or ", "klingon", "dec8", "utf8 read as utf8", "cp1251 or koi8r or cp866"]
    {
        assert_eq!(Reading::from_words(words.as_bytes()), None, "{words}");
    }
}

#[test]
fn every_capacity_gives_a_prefix_of_the_value() {
    let long = "Съешь ещё этих мягких булок. ".repeat(10);
    let cases = [
        (c"cp866", b"\xAA\xFC\xFD".to_vec(), "кⁿ²".to_owned()),
        (c"UTF-8 or cp1251", b"s:3:\"\xEA\xEE\xF2\";".to_vec(), "s:6:\"кот\";".into()),
        (
            c"UTF-8 read as latin1",
            misread(&misread("кот".as_bytes(), "latin1"), "latin1"),
            "кот".into(),
        ),
        (
            c"cp1251 read as latin1",
            misread(&encoded(&long, "CP1251").unwrap(), "latin1"),
            long.clone(),
        ),
        (
            c"sjis read as latin1",
            misread(&encoded(&format!("a{long}"), "CP932").unwrap(), "latin1"),
            format!("a{long}"),
        ),
    ];
    for (reading, value, text) in cases {
        check_every_cap(&value, Ok(text.as_bytes()), |s, len, dst, cap| {
            let (declared, offset) = (c"cp866".as_ptr(), std::ptr::null_mut());
            // SAFETY: the pointers are those of `check_every_cap`.
            unsafe {
                u8x::ffi::u8x_column_convert(
                    declared,
                    reading.as_ptr(),
                    s,
                    len,
                    dst,
                    cap,
                    0,
                    offset,
                )
            }
        });
    }
}

#[test]
fn a_settled_verdict_on_any_bytes_gives_utf8_or_an_error() {
    let mut rng = Rng::new(17);
    for _ in 0..1500 {
        let declared = rng.pick(&["latin1", "cp1251", "utf8", "sjis", "ascii"]);
        let lengths: Vec<_> = (0..1 + rng.below(4)).map(|_| rng.below(150)).collect();
        let values: Vec<_> = lengths.into_iter().map(|length| rng.bytes(length)).collect();
        let mut survey = Survey::new(charset(declared));
        values.iter().for_each(|value| survey.add(value));
        let reading = survey.judge(None).reading;
        for value in values.iter().filter(|_| !reading.has_binary()) {
            let text = convert(reading, declared, value, Policy::Replace).unwrap();
            assert!(str::from_utf8(&text).is_ok(), "{reading}: {}", value.escape_ascii());
        }
    }
}

#[test]
fn a_whole_last_character_is_not_taken_for_a_cut_one() {
    let converted = |misreading: &str, value: &str, policy| {
        let reading =
            Reading::from_words(format!("UTF-8 or UTF-8 read as {misreading}").as_bytes());
        String::from_utf8(convert(reading.unwrap(), "utf8mb4", value.as_bytes(), policy).unwrap())
            .unwrap()
    };
    for (misreading, good) in [("cp1252", "NESCAFÉ® und NESCAFÉ®"), ("cp1251", "Ні, Ні")] {
        assert_eq!(converted(misreading, good, Policy::Strict), good);
    }
    assert_eq!(converted("cp1252", "cafÃ© â€", Policy::Replace), "café \u{FFFD}");
}

#[test]
fn kept_bytes_of_big5_make_no_character() {
    let kept = convert(Reading::from_words(b"big5").unwrap(), "big5", b"\xC6\xA1", Policy::Keep);
    assert_eq!(kept.unwrap(), "\u{FFFD}".as_bytes());
}
