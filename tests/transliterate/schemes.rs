//! The named schemes, against their standards' own examples, CLDR and iuliia.

use std::ffi::CStr;

use serde_json::Value;
use u8x::ffi::*;
use unicode_normalization::UnicodeNormalization;

use crate::support::{call, data, each_backend};
use crate::{scheme, speller};

fn spelled(name: &str, text: &str) -> String {
    String::from_utf8(call(text.as_bytes(), speller(scheme(name), 0)).unwrap()).unwrap()
}

/// A romanization without its accents and optional dots, and with ASCII for its primes.
fn bare(romanized: &str) -> String {
    let plain = |c| match c {
        '\u{300}'..='\u{36F}' | '·' => "".into(),
        'ʹ' | '’' | 'ʼ' => "'".into(),
        'ʺ' | '”' => "\"".into(),
        '‐' | '–' => "-".into(),
        '«' => "<<".into(),
        'đ' => "d".into(),
        // iuliia has the Cyrillic letter for the Latin.
        'е' => "e".into(),
        _ => String::from(c),
    };
    romanized.nfd().map(plain).collect()
}

/// Checks each row as it is and decomposed.
fn check_rows<'a>(name: &str, rows: impl IntoIterator<Item = (&'a str, &'a str)>) -> usize {
    let (mut wrong, mut count) = (Vec::new(), 0);
    for (source, expected) in rows {
        for text in [source.to_owned(), source.nfd().collect()] {
            let found = spelled(name, &text);
            wrong.extend(
                (found != bare(expected)).then(|| format!("{text}: {found}, not {expected}")),
            );
        }
        count += 1;
    }
    assert_eq!(wrong, [""; 0], "{name}");
    count
}

#[test]
#[ignore = "needs the test data"]
fn cldr_rows_are_spelled_as_there() {
    let bgn = ["ru", "uk", "be", "bg", "kk", "sr", "mk", "el"].map(|language| {
        (format!("{language}-bgn"), format!("{language}-Latn-t-{language}-m0-bgn"))
    });
    for (name, file) in bgn.into_iter().chain([("de".into(), "de-t-de-d0-ascii".into())]) {
        let rows = data(&format!("translit/cldr/{file}.txt"));
        assert!(check_rows(&name, rows.lines().filter_map(|row| row.split_once('\t'))) >= 19);
    }
}

#[test]
#[ignore = "needs test data that has no public home"]
fn the_examples_of_the_national_acts_are_spelled_as_there() {
    let table = data("translit/national-examples.tsv");
    for (language, count) in [("uk", 76), ("bg", 8)] {
        let rows = table.lines().map(|row| Vec::from_iter(row.split('\t')));
        let rows = rows.filter(|row| row[0] == language).map(|row| (row[2], row[3]));
        assert_eq!(check_rows(language, rows), count);
    }
}

#[test]
#[ignore = "needs the test data"]
fn the_russian_letters_and_samples_of_iuliia_are_spelled_as_there() {
    for (name, file) in
        [("ru", "icao_doc_9303"), ("ru-gost", "gost_779_alt"), ("ru-bgn", "bgn_pcgn_alt")]
    {
        let schema: Value =
            serde_json::from_str(&data(&format!("translit/iuliia/{file}.json"))).unwrap();
        let samples = schema["samples"].as_array().unwrap().iter();
        let samples = samples.map(|pair| (pair[0].as_str().unwrap(), pair[1].as_str().unwrap()));
        assert!(check_rows(name, samples) > 0);
        let letters = schema["mapping"].as_object().unwrap();
        assert_eq!(letters.len(), 33);
        for (letter, spelling) in letters {
            let expected = format!("b{}b", spelling.as_str().unwrap());
            check_rows(name, [(&*format!("б{letter}б"), &*expected)]);
        }
    }
}

#[test]
fn each_scheme_follows_its_rules_for_context() {
    each_backend(|_| {
        for (name, text, expected) in [
            ("ru", "Юрий Подъячев, Ёлкин", "Iurii Podieiachev, Elkin"),
            ("ru-gost", "Цирк, цапля, щи, объём", "Cirk, czaplya, shhi, ob``yom"),
            ("ru-bgn", "Ель, зае\u{301}зд, лес, объём", "Yel', zayezd, les, ob\"yem"),
            ("uk", "Яя, Згода, сім’я, СІМ'Я, don't", "Yaia, Zghoda, simia, SIMIA, don't"),
            ("bg", "София, химията, БЪЛГАРИЯ, български", "Sofia, himiyata, BULGARIA, balgarski"),
            ("be", "Гомель, Магілёў", "Homyel', Mahilyow"),
            ("kk", "Қарағанды, Өскемен", "Qaraghandy, Oskemen"),
            ("sr", "Ђорђе Љубић, ЊЕГОШ, Đoković", "Djordje Ljubic, NJEGOS, Djokovic"),
            ("mk", "Скопје, Ѓорче", "Skopje, Gorce"),
            ("el", "Ειρήνη, Μπάμπης, Εύβοια, ευημερία", "Irini, Bambis, Evvoia, evimeria"),
            ("de", "Ärger über ÖL, Straße, café", "Aerger ueber OEL, Strasse, cafe"),
        ] {
            check_rows(name, [(text, expected)]);
        }
    });
}

#[test]
fn a_long_spelling_is_in_capitals_among_capitals() {
    let rows = [
        ("Щука ЩУКА БОРЩ борщ", "Shchuka SHCHUKA BORSHCH borshch"),
        ("Я иду", "Ia idu"),
        ("Ю. А. Гагарин", "Iu. A. Gagarin"),
        ("Я ИДУ", "IA IDU"),
        ("ЭТО Я!", "ETO IA!"),
        ("Ю\u{301}ЛЯ Ю\u{301}ля", "IULIA Iulia"),
        ("Æsir ÆSIR", "Aesir AESIR"),
    ];
    check_rows("ru", rows);
}

#[test]
fn a_language_tag_names_its_usual_scheme() {
    let name_of = |tag| {
        let name = u8x_scheme_name(scheme(tag));
        // SAFETY: a name is static and terminated.
        (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_str().unwrap())
    };
    for (tag, name) in [
        ("", "general"),
        ("fr_FR.UTF-8", "general"),
        ("es-419", "general"),
        ("C.UTF-8", "general"),
        ("ru", "ru-icao"),
        ("RU_BGN", "ru-bgn"),
        ("uk-UA", "uk-2010"),
        ("sr-Cyrl-RS", "sr-latin"),
        ("de_AT@euro", "de-din"),
    ] {
        assert_eq!(name_of(tag), Some(name), "{tag}");
    }
    for unknown in
        ["xx", "ja", "ru-iso9", "ru-", "-", ".", "no-such-scheme", "ru ", &"r".repeat(99)]
    {
        assert_eq!(scheme(unknown), U8X_ERR_UNKNOWN_SCHEME, "{unknown}");
    }
    for (number, known) in u8x::transliterate::Scheme::ALL.iter().enumerate() {
        assert_eq!(scheme(known.name()), number as i32);
    }
    assert_eq!(call(b"a", speller(U8X_ERR_UNKNOWN_SCHEME, 0)), Err(U8X_ERR_ARGUMENT));
}
