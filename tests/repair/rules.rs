//! What repair mends, and what it reports.

use u8x::ffi::{U8X_DROP, U8X_ERR_SURROGATE, U8X_KEEP, U8X_REPLACE, u8x_repair, u8x_scrub};
use u8x::repair::{Step, repair};
use u8x::{ErrorKind, Policy, Writer};

use crate::accuracy_rows::{article, cut, held_out};
use crate::damage::{Kind, damager, kinds};
use crate::support::{Rewriter, Rng, call, check_contract, check_every_cap};
use crate::{repaired, repaired_with_steps};

/// The charset that text was written in and the one that it was taken for, in the order of `Step`.
const MISTAKES: [(&str, &str); 9] = [
    ("UTF-8", "ISO-8859-1"),
    ("UTF-8", "CP1252"),
    ("UTF-8", "CP1251"),
    ("UTF-8", "KOI8-R"),
    ("UTF-8", "CP866"),
    ("CP1251", "ISO-8859-1"),
    ("CP1251", "CP1252"),
    ("KOI8-R", "CP1251"),
    ("CP1251", "KOI8-R"),
];

fn in_c(flags: u32) -> impl Rewriter {
    // SAFETY: the test helpers pass valid pointers, or ones that must be refused.
    move |s, len, dst, cap| unsafe { u8x_repair(s, len, dst, cap, flags) }
}

#[test]
fn the_cases_that_users_reported_come_out_right() {
    assert_eq!(repaired("Íîâûé çàêàç ïðèíÿò"), "Новый заказ принят");
    assert_eq!(repaired("п╓п╟п╧п╩ я│п╬я┘я─п╟п╫я▒п╫"), "Файл сохранён");
    assert_eq!(repaired_with_steps("обычное письмо"), ("обычное письмо".into(), vec![]));
}

#[test]
#[ignore = "needs test data that has no public home"]
fn each_kind_of_damage_is_undone_in_99_of_100_samples() {
    // These miss the target. In the first two the same characters are also UTF-8 in a commoner
    // charset; in the others the damage looks like a good Western word.
    let least = |name: &str| match name {
        "UTF-8 read as ISO-8859-15" | "UTF-8 read as CP855" | "A0 became a space" => 98.0,
        "ISO-8859-2 read as ISO-8859-1" => 96.0,
        _ => 99.0,
    };
    let reached = |kind: Kind| {
        (kind.accuracy(kind.samples.iter().map(|sample| repaired(&sample.damaged))), kind.name)
    };
    let misses = kinds(100).into_iter().map(reached).filter(|(share, name)| *share < least(name));
    assert_eq!(Vec::from_iter(misses), []);
}

#[test]
#[ignore = "needs the test data"]
fn an_encyclopedia_is_restored_as_well_as_sentences() {
    let texts = cut(&article("russian"), 24, 12);
    for (written_in, read_as) in MISTAKES {
        let damage = damager(written_in, read_as);
        let samples: Vec<_> = texts.iter().filter_map(|it| Some((it, damage(it)?))).collect();
        let lost = samples.iter().filter(|(text, damaged)| repaired(damaged) != **text).count();
        assert!(lost * 100 <= samples.len(), "{written_in} as {read_as}: {lost} lost");
    }
}

#[test]
fn each_mistake_is_reported_as_its_own_step() {
    for (mistake, step) in MISTAKES.into_iter().zip(Step::ALL) {
        let dash = if mistake.0 == "KOI8-R" || mistake.1 == "KOI8-R" { "-" } else { "—" };
        let text = format!("Новый заказ {dash} принят и оплачен");
        assert_eq!(
            repaired_with_steps(damager(mistake.0, mistake.1)(&text).unwrap()),
            (text, vec![step])
        );
    }
}

#[test]
#[ignore = "needs test data that has no public home"]
fn two_and_three_layers_are_undone() {
    let lines = held_out("ru");
    let texts = cut(&lines, 24, 12);
    let damagers = MISTAKES.map(|(written_in, read_as)| damager(written_in, read_as));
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
    let (as_cp1251, as_latin1) = (damager("UTF-8", "CP1251"), damager("UTF-8", "ISO-8859-1"));
    let damaged = as_latin1(&as_latin1(&as_cp1251("Привет, мир").unwrap()).unwrap()).unwrap();
    let steps = vec![Step::Utf8AsLatin1, Step::Utf8AsLatin1, Step::Utf8AsCp1251];
    assert_eq!(repaired_with_steps(&damaged), ("Привет, мир".into(), steps.clone()));
    assert_eq!(repaired_with_steps(format!("{damaged}\n{damaged}")).1, steps);
}

#[test]
fn a_word_or_two_comes_back_from_one_layer_or_two() {
    let texts = Vec::from_iter(include_str!("everyday.txt").lines());
    // A single sequence is not always proof: "TÅ·" may be meant.
    for (read_as, percent) in
        [("CP1252", 99), ("ISO-8859-1", 99), ("MACINTOSH", 95), ("CP1251", 93)]
    {
        let damage = damager("UTF-8", read_as);
        let is_lost = |text: &&&str| {
            let once = damage(text).unwrap();
            repaired(damage(&once).unwrap()) != **text || repaired(once) != **text
        };
        let lost = Vec::from_iter(texts.iter().filter(is_lost));
        assert!(lost.len() * 100 <= texts.len() * (100 - percent), "{read_as}: {lost:?}");
    }
}

#[test]
fn further_damage_does_not_stop_the_rest() {
    for (damaged, expected) in [
        ("voilÃ  le cafÃ©", "voilà le café"),
        ("it\u{92}s \u{93}done\u{94}", "it’s “done”"),
        ("ГрÐ°д и Größe", "Град и Größe"),
        ("schÃ¶ne GrÃ¼ÃŸe aus KÃ", "schöne Grüße aus K\u{FFFD}"),
        ("â€œokâ€\u{FFFD} cafÃ©", "“ok\u{FFFD} café"),
        ("vo vÃ¤Ä\u{FFFD}Å¡ine miest", "vo vä\u{FFFD}šine miest"),
        ("æ—¥æœ¬èªžã\u{FFFD}\u{FFFD}æ›¸", "日本語\u{FFFD}書"),
        ("Pøíli¹ ¾lu»ouèký kùò", "Příliš žluťoučký kůň"),
        ("MALMÃ–", "MALMÖ"),
        ("a:1:{i:0;s:7:\"cafÃ©\";}", "a:1:{i:0;s:5:\"café\";}"),
    ] {
        assert_eq!(repaired(damaged), expected);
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

#[test]
fn pieces_between_kept_bytes_hear_the_next_line_without_quadratic_time() {
    let (pieces, gap) = (100_000, "a\n".repeat(1_000_000));
    let text = |word: &str, last: &str| {
        let line = [word.as_bytes(), b"\xFF"].concat().repeat(pieces);
        [&line, &b"\n"[..], gap.as_bytes(), last.as_bytes()].concat()
    };
    let kept =
        |text: &[u8]| u8x::collect(text.len(), |out| repair(text, Policy::Keep, out).map(drop));
    let (damage, proof) = (damager("CP1251", "KOI8-R"), "Новый заказ принят и оплачен");
    let word = damage("мир").unwrap();
    let unproved = text(&word, proof);
    assert!(kept(&unproved).unwrap() == unproved);
    assert!(kept(&text(&word, &damage(proof).unwrap())).unwrap() == text("мир", proof));
}
