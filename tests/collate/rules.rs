//! The order, by example and by property. The examples follow CLDR's rules and UTS #10.

use unicode_normalization::UnicodeNormalization;

use super::*;

/// Checks a list such as "a < b = c".
fn check(tag: &str, flags: u32, list: &str) {
    let order = Order::new(tag, flags);
    let words: Vec<_> = list.split(' ').collect();
    for triple in words.windows(3).step_by(2) {
        let expected = if triple[1] == "=" { Ordering::Equal } else { Ordering::Less };
        assert_eq!(order.compare(triple[0], triple[2]), expected, "{triple:?} in {tag}");
        assert_eq!(
            order.key(triple[0]).cmp(&order.key(triple[2])),
            expected,
            "{triple:?} in {tag}"
        );
    }
}

#[test]
fn base_letters_come_before_accents_and_accents_before_case() {
    check(
        "",
        0,
        "_ < - < 1 < role < Role < rôle < roles < z < α < еж < ёж < Ёж < ель < иод < йод < я",
    );
}

#[test]
fn locales_have_their_own_letters_and_settings() {
    check("ru", 0, "9 < я < a");
    check("el", 0, "ω < a < я");
    check("uk", 0, "гя < ґа < ія < їа");
    check("sv", 0, "z < å < ä < ö");
    check("da", 0, "A < a < z < æ < ø < å < aa");
    check("cs", 0, "cz < ča < hz < ch < i");
    check("de", 0, "Mueller < Muffler < Müller");
    check("de-u-co-phonebk", 0, "Mueller < Müller < Muffler");
    check("fr", 0, "cote < coté < côte < côté");
    check("fr-CA", 0, "cote < côte < coté < côté");
    check("tr", 0, "ı < I < i < İ");
    check("th", 0, "ab = a-b");
}

#[test]
fn each_flag_drops_its_own_difference() {
    check("", U8X_IGNORE_CASE, "role = Role < rôle = RÔLE");
    check("", U8X_IGNORE_ACCENTS, "role = rôle < Role = Rôle < мои < мой");
    check("", U8X_IGNORE_CASE | U8X_IGNORE_ACCENTS, "role = RÔLE < ель = Ёль");
    check("sv", U8X_IGNORE_CASE | U8X_IGNORE_ACCENTS, "a = Á < ä");
    check("", U8X_IGNORE_PUNCTUATION, "de$ < death < de-luge = deluge < de-Luge < demark");
    check("", 0, "file10 < file9");
    check("", U8X_NUMERIC, "file < file0 < file9 = file09 = file٩ < file9a < file10 < filea");
}

#[test]
fn numbers_of_any_length_sort_by_value() {
    let mut numbers: Vec<String> =
        (0..11_000).chain(62_400..62_600).map(|number| number.to_string()).collect();
    for len in 6..400 {
        numbers.extend(
            ["10", "19", "90", "99"]
                .map(|ends| format!("{}{}{}", &ends[..1], ends[1..].repeat(len - 2), &ends[1..])),
        );
    }
    let texts: Vec<_> = numbers.iter().map(|number| format!("a00{number}b")).collect();
    for (index, pair) in
        check_agreement(Order::new("ru", U8X_NUMERIC), &texts).into_iter().enumerate()
    {
        assert_eq!(pair, (index, index + 1, Ordering::Less), "{}", numbers[index]);
    }
}

#[test]
fn canonically_equivalent_texts_are_equal() {
    let (mut rng, tags) = (Rng::new(5), Vec::from_iter(TAGS.split(' ')));
    for _ in 0..20_000 {
        let order = Order::new(rng.pick(&tags), rng.pick(&Vec::from_iter(flag_sets())));
        let len = rng.below(24);
        let text = rng.text(len);
        for other in [text.nfc().collect::<String>(), text.nfd().collect()] {
            assert!(order.compare(&text, &other).is_eq(), "{text:?} in {}", order.0);
            assert_eq!(order.key(&text), order.key(&other), "{text:?} in {}", order.0);
        }
    }
}

#[test]
fn ill_formed_bytes_follow_the_replacement_character_by_value() {
    let texts: [&[u8]; 9] = [
        "\u{10FFFF}".as_bytes(),
        "\u{FFFD}z".as_bytes(),
        b"\x80",
        b"\xC3",
        b"\xC3a",
        b"\xE2\x82",
        b"\xE2\x83",
        b"\xFF",
        "\u{FFFF}".as_bytes(),
    ];
    for flags in flag_sets() {
        for (index, pair) in
            check_agreement(Order::new("ru", flags), &texts).into_iter().enumerate()
        {
            assert_eq!(pair, (index, index + 1, Ordering::Less));
        }
    }
}

#[test]
fn the_order_of_any_bytes_is_total() {
    let mut rng = Rng::new(9);
    let pieces: [&[u8]; 14] = [
        b"c", b"h", b"A", b"1", b"0", b"-", b"\xCC", b"\x81", b"\x8C", b"\xD0", b"\xB8", b"\xE0",
        b"\xBD", b"\xB1",
    ];
    for (tag, flags) in
        ["cs", "fr-CA", "da"].into_iter().flat_map(|tag| flag_sets().map(move |flags| (tag, flags)))
    {
        let text = |_| (0..rng.below(7)).flat_map(|_| rng.pick(&pieces)).copied().collect();
        check_agreement(Order::new(tag, flags), &(0..1500).map(text).collect::<Vec<Vec<u8>>>());
    }
}

#[test]
fn sorting_is_stable_whatever_the_texts_share() {
    let (mut rng, order) = (Rng::new(2), Order::new("ru", U8X_IGNORE_CASE));
    for count in (0..70).chain([300, 3000]) {
        let prefix = "п".repeat(rng.below(40));
        let mut texts: Vec<_> =
            (0..count).map(|_| prefix.clone() + &rng.string_of(&['е', 'Е', 'ё', 'z'], 4)).collect();
        check_agreement(order, &texts);
        // One text far longer than the rest takes another way.
        texts.insert(count / 2, prefix + &"\u{AD}".repeat(5000));
        check_agreement(order, &texts);
    }
}
