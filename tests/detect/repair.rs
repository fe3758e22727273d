//! Repair: damaged text comes back, and good text stays.

use u8x::ffi::{U8X_DROP, U8X_ERR_SURROGATE, U8X_KEEP, U8X_REPLACE, u8x_repair, u8x_scrub};
use u8x::repair::{Step, repair};
use u8x::{ErrorKind, Policy, Writer};

use crate::accuracy_rows::{cut, held_out};
use crate::data;
use crate::repair_rows::{MISTAKES, damager, rows};
use crate::support::{Rewriter, Rng, all_chars, call, check_contract, check_every_cap};

const LANGUAGES: [&str; 14] =
    ["be", "bg", "cs", "de", "el", "es", "fr", "kk", "mk", "pl", "ru", "sr", "tr", "uk"];

fn repaired_with_steps(text: impl AsRef<[u8]>) -> (String, Vec<Step>) {
    let text = text.as_ref();
    let mut buffer = vec![0; 3 * text.len()];
    let mut out = Writer::new(&mut buffer);
    let steps = repair(text, Policy::Strict, &mut out).unwrap();
    assert!(out.is_complete(), "U8X_REPAIR_SIZE is too small");
    (String::from_utf8(out.written().into()).unwrap(), steps.to_vec())
}

fn repaired(text: impl AsRef<[u8]>) -> String {
    repaired_with_steps(text).0
}

fn in_c(flags: u32) -> impl Rewriter {
    // SAFETY: the test helpers pass valid pointers, or ones that must be refused.
    move |s, len, dst, cap| unsafe { u8x_repair(s, len, dst, cap, flags) }
}

fn harmed<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<(&'a str, String)> {
    texts.map(|text| (text, repaired(text))).filter(|(text, after)| text != after).collect()
}

#[test]
fn the_cases_that_users_reported_come_out_right() {
    assert_eq!(repaired("Íîâûé çàêàç ïðèíÿò"), "Новый заказ принят");
    assert_eq!(repaired("п╓п╟п╧п╩ я│п╬я┘я─п╟п╫я▒п╫"), "Файл сохранён");
    assert_eq!(repaired_with_steps("обычное письмо"), ("обычное письмо".into(), vec![]));
}

#[test]
#[ignore = "needs the test data"]
fn each_kind_of_damage_is_undone_in_99_of_100_russian_samples() {
    let mut misses = Vec::new();
    for row in rows() {
        let reached = row.accuracy(|damaged| Some(repaired(damaged)));
        println!("{}: {reached:.2}", row.name);
        if row.target.is_some_and(|target| reached < target) {
            misses.push((row.name, reached));
        }
    }
    assert_eq!(misses, []);
}

#[test]
fn each_mistake_is_reported_as_its_own_step() {
    for (mistake, step) in MISTAKES.into_iter().zip(Step::ALL) {
        let dash = if mistake.0 == "KOI8-R" || mistake.1 == "KOI8-R" { "-" } else { "—" };
        let text = format!("Новый заказ {dash} принят и оплачен");
        assert_eq!(repaired_with_steps(damager(mistake)(&text).unwrap()), (text, vec![step]));
    }
}

#[test]
#[ignore = "needs the test data"]
fn two_and_three_layers_are_undone() {
    let lines = held_out("ru");
    let texts = cut(&lines, 24, 12);
    let damagers = MISTAKES.map(damager);
    let mut rng = Rng::new(5);
    let (mut count, mut failures) = (0, Vec::new());
    for text in &texts {
        // Once text is stored as UTF-8, the later mistakes are misreadings of UTF-8.
        let layers = [rng.below(MISTAKES.len()), rng.below(5), rng.below(5)];
        let mut layers = layers[..2 + rng.below(2)].iter();
        let damaged = layers.try_fold(text.clone(), |text, &layer| damagers[layer](&text));
        count += usize::from(damaged.is_some());
        failures.extend(damaged.filter(|damaged| repaired(damaged) != *text));
    }
    assert!(failures.len() * 100 <= count, "{} of {count}: {failures:?}", failures.len());
}

#[test]
fn steps_come_latest_mistake_first() {
    let (as_cp1251, as_latin1) = (damager(MISTAKES[2]), damager(MISTAKES[0]));
    let damaged = as_latin1(&as_latin1(&as_cp1251("Привет, мир").unwrap()).unwrap()).unwrap();
    let steps = vec![Step::Utf8AsLatin1, Step::Utf8AsLatin1, Step::Utf8AsCp1251];
    assert_eq!(repaired_with_steps(&damaged), ("Привет, мир".into(), steps.clone()));
    assert_eq!(repaired_with_steps(format!("{damaged}\n{damaged}")).1, steps);
}

#[test]
#[ignore = "needs the test data"]
fn misread_utf8_comes_back_in_other_languages_too() {
    let damage = damager(("UTF-8", "CP1252"));
    for text in ["café", "Größe", "it’s", "5 €", "voilà", "Łódź", "日本語", "ok 👍", "Ελλάδα"]
    {
        assert_eq!(repaired(damage(text).unwrap()), text);
    }
    for language in LANGUAGES {
        let lines = held_out(language);
        let lost = lines.iter().filter(|line| repaired(damage(line).unwrap()) != **line).count();
        assert!(lost * 100 <= lines.len(), "{language}: {lost} of {}", lines.len());
    }
}

#[test]
fn a_capital_i_that_windows_1251_lost_is_restored() {
    assert_eq!(repaired("Р\u{FFFD}РІР°РЅ РџРµС‚СЂРѕРІ"), "Иван Петров");
}

#[test]
fn good_and_damaged_text_may_share_a_file_or_a_line() {
    assert_eq!(repaired("Тема: РџСЂРёРІРµС‚, РјРёСЂ (ответ)"), "Тема: Привет, мир (ответ)");
    assert_eq!(
        repaired("Íîâûé çàêàç ïðèíÿò\r\näà\r\nвсё хорошо\nFranÃ§ois"),
        "Новый заказ принят\r\nда\r\nвсё хорошо\nFrançois"
    );
}

#[test]
fn surrogate_pairs_are_joined_and_lone_surrogates_follow_the_policy() {
    let cesu8 = b"a\xED\xA0\xBD\xED\xB8\x80b";
    assert_eq!(repaired_with_steps(cesu8), ("a😀b".into(), vec![Step::Cesu8]));
    let as_latin1: String = cesu8.iter().map(|&byte| char::from(byte)).collect();
    assert_eq!(repaired_with_steps(as_latin1).1, [Step::Utf8AsLatin1, Step::Cesu8]);

    let lone = b"ok\n\xED\xA0\xBDb";
    let error = repair(lone, Policy::Strict, &mut Writer::new(&mut [])).unwrap_err();
    assert_eq!((error.kind, error.offset), (ErrorKind::Surrogate, 3));
    assert_eq!(call(lone, in_c(U8X_KEEP)).unwrap(), lone);
}

#[test]
#[ignore = "needs the test data"]
fn no_sentence_changes() {
    for language in LANGUAGES {
        let text = data(&format!("sentences/{language}.txt"));
        assert_eq!(harmed(text.lines()), []);
        assert!(repaired(&text) == text, "{language} as a whole");
    }
}

#[test]
#[ignore = "needs the test data"]
fn no_word_changes_in_either_case() {
    assert_eq!(harmed(["НІ", "ВІН", "Рі", "IRMÃ…", "Ещё", "àáâãäå", "ЛХП"].into_iter()), []);
    for language in LANGUAGES {
        let text = data(&format!("sentences/{language}.txt"));
        let both_cases = format!("{text} {}", text.to_uppercase());
        let words: std::collections::BTreeSet<_> = both_cases.split_whitespace().collect();
        assert_eq!(harmed(words.into_iter()), []);
    }
}

#[test]
fn units_and_abbreviations_in_mixed_case_stay() {
    let lines = ["10 дБ", "пФ", "10 дБ, 5 пФ, 3 дБ", "СПбГУ", "СПбГЭТУ", "мРНК", "ИПв4/ИПв6"];
    assert_eq!(harmed(lines.into_iter()), []);
}

#[test]
fn languages_that_the_model_does_not_know_stay() {
    let lines = [
        "Дэлгэгдэгчийн хэмжээ",
        "E paletšwe go bala go tšwa faeleng ya motšwa-o-swere",
        "non è qui, è là, è così, è già lì",
        "Þú ættir að þýða það",
    ];
    assert_eq!(harmed(lines.into_iter()), []);
}

#[test]
#[ignore = "needs the test data"]
fn no_article_changes() {
    let languages = "arabic chinese czech english esperanto french german greek hebrew hindi \
        japanese korean persian portuguese russian thai turkish vietnamese";
    for language in languages.split(' ') {
        let text = data(&format!("corpus/mars-{language}.txt"));
        assert_eq!(harmed(text.lines()), []);
    }
}

#[test]
fn no_single_character_changes() {
    let text: String = all_chars().flat_map(|c| [c, '\n']).collect();
    assert!(repaired(&text) == text);
}

#[test]
fn dropping_or_replacing_bad_bytes_equals_scrubbing_first() {
    let pieces: [&[u8]; 9] = [
        "РџСЂРё".as_bytes(),
        "Ã".as_bytes(),
        "©".as_bytes(),
        "çàêàç".as_bytes(),
        "мир".as_bytes(),
        b" ",
        b"\n",
        b"\xFF",
        b"\xE2\x82",
    ];
    let mut rng = Rng::new(6);
    for round in 0..3000 {
        let text = match round % 3 {
            0 => rng.bytes(round % 50),
            _ => (0..round % 12).flat_map(|_| rng.pick(&pieces)).copied().collect(),
        };
        for flags in [U8X_DROP, U8X_REPLACE] {
            // SAFETY: `call` passes valid pointers.
            let scrub = |s, len, dst, cap| unsafe { u8x_scrub(s, len, dst, cap, flags) };
            let scrubbed = call(&text, scrub).unwrap();
            assert_eq!(call(&text, in_c(flags)), call(&scrubbed, in_c(0)), "{text:x?}");
        }
    }
}

#[test]
fn the_c_function_keeps_the_snprintf_contract() {
    check_contract(in_c(0));
    check_every_cap("Íîâûé çàêàç\nok".as_bytes(), Ok("Новый заказ\nok".as_bytes()), in_c(0));
    check_every_cap(b"ok\n\xED\xA0\xBD", Err(U8X_ERR_SURROGATE), in_c(0));
}
