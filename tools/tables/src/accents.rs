//! What an accent is, from the root order of CLDR: a difference that counts only at the second level.

use std::collections::HashMap;

use icu_casemap::CaseMapper;
use icu_collator::CollatorBorrowed;
use icu_collator::options::{CollatorOptions, Strength};
use icu_properties::props::{
    BinaryProperty, DefaultIgnorableCodePoint, EnumeratedProperty, GeneralCategory,
    GeneralCategoryGroup, IndicSyllabicCategory, Uppercase,
};
use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{UnicodeNormalization, is_nfd, is_nfkd};

use crate::compare::is_special;
use crate::emit::{all_chars, array, char_set};

/// The combining class of the kana voicing marks.
const KANA_VOICING: u8 = 8;

/// The root order, down to one level.
struct Level(CollatorBorrowed<'static>);

impl Level {
    fn new(strength: Strength) -> Self {
        let mut options = CollatorOptions::default();
        options.strength = Some(strength);
        Self(CollatorBorrowed::try_new(Default::default(), options).expect("root is built in"))
    }

    fn key(&self, text: &str) -> Vec<u8> {
        let mut key = Vec::new();
        let Ok(()) = self.0.write_sort_key_to(text, &mut key);
        key
    }
}

fn is_in(group: GeneralCategoryGroup, c: char) -> bool {
    group.contains(GeneralCategory::for_char(c))
}

/// The visible marks without a weight at the first level, but for those that spell another sound:
/// kana voicing, vowel signs, and the first half of the Thai and Lao vowel AM.
fn accents(first: &Level) -> Vec<char> {
    let is_weightless = |c: char| first.key(&c.to_string()).is_empty();
    let begin_letters: Vec<char> = all_chars()
        .filter(|&c| !is_nfkd(&c.to_string()) && !is_weightless(c))
        .filter_map(|c| c.nfkd().next())
        .collect();
    all_chars()
        .filter(|&c| is_in(GeneralCategoryGroup::Mark, c) && is_weightless(c))
        .filter(|&c| !DefaultIgnorableCodePoint::for_char(c))
        .filter(|&c| canonical_combining_class(c) != KANA_VOICING)
        .filter(|&c| IndicSyllabicCategory::for_char(c) != IndicSyllabicCategory::VowelDependent)
        .filter(|c| !begin_letters.contains(c))
        .collect()
}

/// Each base with the accent that makes another letter of it, as in `й`, or another sign, as in `≠`.
fn inseparable_pairs(first: &Level, accents: &[char]) -> Vec<[char; 2]> {
    let pair = |c: char| {
        let [base, mark] = c.nfd().collect::<Vec<_>>().try_into().ok()?;
        let is_apart = first.key(&c.to_string()) != first.key(&base.to_string())
            || GeneralCategory::for_char(c) == GeneralCategory::MathSymbol;
        (accents.contains(&mark) && is_apart).then_some([base, mark])
    };
    let mut pairs: Vec<_> = all_chars().filter_map(pair).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// Whether `c` is a compatibility character other than a cased letter, such as `ŀ`, by itself.
fn is_ligature_or_shape(c: char) -> bool {
    let letters = c.nfkd().filter(|&part| is_in(GeneralCategoryGroup::Letter, part));
    c.nfkd().ne([c]) && !(is_in(GeneralCategoryGroup::CasedLetter, c) && letters.count() == 1)
}

/// The letters that do not decompose and yet differ from others only as an accent does, such as
/// `ø` and `œ`, each with those others.
fn plain_spellings(first: &Level) -> Vec<(char, String)> {
    let (second, third) = (Level::new(Strength::Secondary), Level::new(Strength::Tertiary));
    let mapper = CaseMapper::new();
    let letters: Vec<String> = all_chars()
        .filter(|&c| is_in(GeneralCategoryGroup::Letter, c))
        .filter(|&c| GeneralCategory::for_char(c) != GeneralCategory::ModifierLetter)
        .filter(|&c| !is_ligature_or_shape(c))
        .map(String::from)
        .filter(|letter| is_nfd(letter) && !first.key(letter).is_empty())
        .collect();

    let digraphs = ('a'..='z').flat_map(|a| ('a'..='z').map(move |b| String::from_iter([a, b])));
    let mut candidates: Vec<String> =
        letters.iter().filter(|letter| is_nfkd(letter)).cloned().chain(digraphs).collect();
    candidates.sort_by_cached_key(|spelling| third.key(spelling));
    let mut plainest = HashMap::new();
    for spelling in &candidates {
        plainest.entry(first.key(spelling)).or_insert(spelling);
    }

    let respell = |letter: &String| {
        let (c, plain) = (letter.chars().next()?, *plainest.get(&first.key(letter))?);
        let in_case =
            |part| if Uppercase::for_char(c) { mapper.simple_uppercase(part) } else { part };
        (second.key(letter) != second.key(plain)).then(|| (c, plain.chars().map(in_case).collect()))
    };
    letters.iter().filter_map(respell).collect()
}

/// The library respells first and folds then, which must not part what folding alone joins.
fn assert_folding_agrees(spellings: &[(char, String)]) {
    let table: HashMap<char, &String> = spellings.iter().map(|(c, plain)| (*c, plain)).collect();
    let key = |text: &str| {
        let respell = |c: char| table.get(&c).map_or(c.into(), |&plain| plain.clone());
        CaseMapper::new().fold_string(&text.chars().map(respell).collect::<String>()).into_owned()
    };
    for text in all_chars().map(String::from).filter(|text| is_nfd(text)) {
        assert_eq!(key(&text), key(&CaseMapper::new().fold_string(&text)), "{text}");
    }
}

fn literal(c: char) -> String {
    format!("'{}'", c.escape_unicode())
}

pub fn generate() -> String {
    let first = Level::new(Strength::Primary);
    let (accents, spellings) = (accents(&first), plain_spellings(&first));
    assert_folding_agrees(&spellings);
    let is_accent = |c: char| accents.binary_search(&c).is_ok();
    assert!(accents.iter().all(|accent| accent.nfkd().all(is_accent)));
    let changes = |part: char| {
        is_accent(part) || spellings.binary_search_by_key(&part, |pair| pair.0).is_ok()
    };

    let pairs = inseparable_pairs(&first, &accents);
    let pairs = pairs.into_iter().map(|pair| format!("[{}]", pair.map(literal).join(",")));
    let plain = spellings.iter().map(|(c, plain)| {
        let mut parts = plain.chars().map(literal);
        let (first, second) = (parts.next().unwrap_or_default(), parts.next());
        let second = second.map_or("None".into(), |part| format!("Some({part})"));
        format!("({},{first},{second})", literal(*c))
    });
    [
        char_set("ACCENTS", is_accent),
        "/// Each base with the accent that it keeps, in order.\n".into(),
        array("INSEPARABLE", "[char; 2]", pairs),
        "/// Each letter whose accent is part of it, with its one or two plain letters.\n".into(),
        array("PLAIN_SPELLINGS", "(char, char, Option<char>)", plain),
        char_set("SPECIAL_IN_CANONICAL_KEYS", |c| is_special(c, false) || c.nfd().any(changes)),
        char_set("SPECIAL_IN_COMPATIBLE_KEYS", |c| is_special(c, true) || c.nfd().any(changes)),
    ]
    .concat()
}
