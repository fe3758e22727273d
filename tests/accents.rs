//! Ignoring accents, against the root collation order of ICU4X. `compare.rs` and `search.rs` try
//! the flag together with all others.

mod support;

use icu_collator::CollatorBorrowed;
use icu_collator::options::{CollatorOptions, Strength};
use icu_properties::props::{
    EnumeratedProperty, GeneralCategory, GeneralCategoryGroup, IndicSyllabicCategory, Script,
};
use support::{Rng, all_chars};
use u8x::Policy;
use u8x::compare::{Comparison, Equivalence, Options};
use u8x::search::Finder;
use unicode_normalization::UnicodeNormalization;

const BARE: Comparison = comparison(false, Equivalence::Exact);
const LOOSE: Comparison = comparison(true, Equivalence::Exact);

const fn comparison(ignore_case: bool, equivalence: Equivalence) -> Comparison {
    let language = u8x::Language::Neutral;
    Comparison::new(Options { ignore_case, simple: false, equivalence, language })
        .ignoring_accents()
}

fn key(text: &str, comparison: Comparison) -> String {
    let key = u8x::collect(32, |out| comparison.key(text.as_bytes(), Policy::Strict, out));
    String::from_utf8(key.unwrap()).unwrap()
}

fn found<'a>(text: &'a str, needle: &str, comparison: Comparison) -> Option<&'a str> {
    let span = Finder::new(needle.as_bytes(), comparison).find(text.as_bytes(), 0).unwrap();
    span.map(|span| &text[span])
}

fn root(strength: Strength) -> CollatorBorrowed<'static> {
    let mut options = CollatorOptions::default();
    options.strength = Some(strength);
    CollatorBorrowed::try_new(Default::default(), options).unwrap()
}

/// The letters of the Latin, Greek and Cyrillic scripts that are no compatibility characters.
fn european_letters() -> Vec<char> {
    all_chars()
        .filter(|&c| GeneralCategoryGroup::CasedLetter.contains(GeneralCategory::for_char(c)))
        .filter(|&c| {
            [Script::Latin, Script::Greek, Script::Cyrillic].contains(&Script::for_char(c))
        })
        .filter(|&c| c < '\u{1F00}' && c.nfkd().eq(c.nfd()))
        .collect()
}

#[test]
fn letters_lose_their_accents_and_keep_their_case() {
    for (text, bare) in [
        ("Crème Brûlée", "Creme Brulee"),
        ("Łódź Søren Đorđe Ħamrun", "Lodz Soren Dorde Hamrun"),
        ("Cœur Straße", "Coeur Strasse"),
        ("Tiếng Việt", "Tieng Viet"),
        ("Ёлка за\u{301}мок Ґанок", "Елка замок Ганок"),
        ("Ἀθήνᾳ", "Αθηνα"),
        ("שָׁלוֹם", "שלום"),
        ("مُحَمَّد", "محمد"),
    ] {
        assert_eq!(key(text, BARE), bare);
    }
}

#[test]
fn what_makes_another_letter_is_no_accent() {
    for text in ["мой", "किताब", "क्ष", "がぱ", "ทำ", "آأإ", "ı", "≠", "❤\u{FE0F}"]
    {
        assert_eq!(key(text, BARE), text);
        assert_eq!(key(&text.nfd().collect::<String>(), BARE), text);
    }
    assert_ne!(key("ทำ", comparison(false, Equivalence::Compatible)), "ทา");
    let is_vowel_sign =
        |&c: &char| IndicSyllabicCategory::for_char(c) == IndicSyllabicCategory::VowelDependent;
    assert!(all_chars().filter(is_vowel_sign).all(|c| !key(&c.to_string(), BARE).is_empty()));
}

#[test]
fn every_character_keeps_its_place_at_the_first_level() {
    let first = root(Strength::Primary);
    for text in all_chars().map(String::from) {
        assert!(first.compare(&text, &key(&text, BARE)).is_eq(), "{}", text.escape_unicode());
    }
}

#[test]
fn european_letters_keep_no_difference_of_the_second_level() {
    let (first, second) = (root(Strength::Primary), root(Strength::Secondary));
    let mut letters = european_letters();
    letters.sort_by(|a, b| first.compare(&a.to_string(), &b.to_string()));
    for pair in letters.windows(2).map(|pair| [pair[0], pair[1]].map(String::from)) {
        let [a, b] = pair.each_ref().map(|letter| key(letter, BARE));
        assert_eq!(second.compare(&a, &b), first.compare(&pair[0], &pair[1]), "{pair:?}");
    }

    let alphabet: Vec<char> = "иЙйeøœ\u{301}\u{306}\u{308}\u{323}\u{327}\u{338}".chars().collect();
    let mut rng = Rng::new(1);
    for _ in 0..20_000 {
        let [a, b] = [(); 2].map(|()| rng.string_of(&alphabet, 4));
        let is_equal = first.compare(&a, &b).is_eq();
        assert_eq!(LOOSE.equals(a.as_bytes(), b.as_bytes()), is_equal, "{a:?} {b:?}");
    }
}

#[test]
fn a_match_has_the_bytes_of_the_original_with_all_its_accents() {
    assert_eq!(found("Un Café.", "cafe", LOOSE), Some("Café"));
    assert_eq!(found("un cafe\u{301}\u{20DD}.", "cafe", BARE), Some("cafe\u{301}\u{20DD}"));
    assert_eq!(found("un cafe.", "café", BARE), Some("cafe"));
    assert_eq!(found("наш за\u{301}мок", "замок", BARE), Some("за\u{301}мок"));
    assert_eq!(found("Un Café", "cafe", BARE), None);
    for text in ["мой", "мои\u{306}"] {
        assert_eq!([found(text, "мои", BARE), found(text, "мой", BARE)], [None, Some(text)]);
    }
    assert_eq!([found("が", "か", BARE), found("か\u{3099}", "か", BARE)], [None; 2]);
}

#[test]
fn an_accent_stays_where_bad_bytes_would_fuse() {
    let text = b"\xD0\xCC\x81\xCC\x82\x96";
    let key = u8x::collect(8, |out| BARE.key(text, Policy::Keep, out)).unwrap();
    assert_eq!(key, b"\xD0\xCC\x81\x96");
    assert!(BARE.equals(text, &key) && !BARE.equals(text, "Ж".as_bytes()));
    assert_eq!(Finder::new(text, BARE).find(text, 0), Ok(Some(0..6)));
}

#[test]
fn a_needle_of_accents_alone_is_found_nowhere() {
    let (finder, text) = (Finder::new("\u{301}".as_bytes(), BARE), "\u{301}e\u{301}".as_bytes());
    assert_eq!((finder.find(text, 0), finder.count(text)), (Ok(None), Ok(0)));
    assert!(!finder.is_prefix_of(text) && !finder.is_suffix_of(text));
}
