//! The order against Unicode's conformance files and against `icu_collator`.

use std::collections::BTreeSet;

use icu_collator::CollatorBorrowed;
use unicode_normalization::UnicodeNormalization;

use super::support::all_chars;
use super::*;

fn check_against_oracle(tag: &str, flags: u32, texts: &[String]) {
    let (order, oracle) = (Order::new(tag, flags), oracle(tag, flags));
    for (a, b, ours) in check_agreement(order, texts) {
        let (a, b) = (&texts[a], &texts[b]);
        // The oracle's comparison skips a common prefix even where accents are read backwards.
        let expected = oracle_key(&oracle, a).cmp(&oracle_key(&oracle, b));
        assert_eq!(
            ours,
            expected,
            "{} and {} in {tag} with {flags:#X}",
            a.escape_default(),
            b.escape_default()
        );
    }
}

#[test]
#[ignore = "needs the test data"]
fn the_conformance_files_are_in_order() {
    for (name, flags) in [("NON_IGNORABLE", 0), ("SHIFTED", U8X_IGNORE_PUNCTUATION)] {
        let file = data(&format!("collation/CollationTest_CLDR_{name}_SHORT.txt"));
        let char_of = |hex| char::from_u32(u32::from_str_radix(hex, 16).unwrap());
        // UTF-8 cannot spell the lines that have a surrogate.
        let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let texts: Vec<String> =
            lines.filter_map(|line| line.split(' ').map(char_of).collect()).collect();
        assert!(texts.len() > 200_000);
        let (order, oracle) = (Order::new("", flags), oracle("und", flags));
        for (line, (a, b, ours)) in check_agreement(order, &texts).into_iter().enumerate() {
            assert_eq!((a, b), (line, line + 1), "{name}: {:?} is out of place", texts[b]);
            assert_eq!(ours, oracle.compare(&texts[a], &texts[b]), "{name}: {:?}", texts[b]);
        }
    }
}

#[test]
fn every_character_has_its_place_in_the_root_order() {
    let texts: Vec<String> = all_chars().map(String::from).collect();
    let (order, oracle) = (Order::new("", 0), oracle("und", 0));
    for pair in order.sort(&texts).windows(2) {
        let (a, b) = (&texts[pair[0]], &texts[pair[1]]);
        assert_eq!(order.compare(a, b), oracle.compare(a, b), "{a:?} and {b:?}");
    }
}

/// Marks of several classes, the parts of the root's contractions, and what else is special.
const SPECIAL: &str = "\u{300}\u{301}\u{302}\u{303}\u{306}\u{307}\u{308}\u{30A}\u{30C}\u{31B}\u{323}\u{327}\
    \u{328}\u{334}\u{344}\u{345}\u{34F}\u{AD}\0lL·\u{387}иЙßæǆÅ\u{212B}ệ -_$019٣\u{FFFE}\u{FFFD}가ᄀ一\u{FDFA}ｶ\u{FF9E}";
const TIBETAN: &str = "\u{F71}\u{F72}\u{F73}\u{F74}\u{F75}\u{F80}\u{F81}\u{FB2}\u{FB3}\u{F76}\u{F77}\u{F39}\u{334}\u{301}a";
const INDIC: &str =
    "เกแขໄກ\u{E4D}\u{E32}\u{E48}\u{CC6}\u{CC2}\u{CD5}\u{CCA}\u{DD9}\u{DCF}\u{DCA}\u{DDD}\u{334}";

/// The strings of one to three characters that a tailoring treats differently from the root.
/// They are found through the oracle, as a difference in the rank or in the length of a key.
fn tailored_pieces(tag: &str, root: &CollatorBorrowed, candidates: &[String]) -> Vec<String> {
    let own = oracle(tag, 0);
    // A new order of scripts changes only a key's first byte.
    let differs = |text: &&String| oracle_key(&own, text)[1..] != oracle_key(root, text)[1..];
    let mut pieces: Vec<String> = candidates.iter().filter(differs).cloned().collect();
    let latin = ('a'..='z')
        .flat_map(|a| ('a'..='z').chain(['\'', 'ʼ', 'ʻ', 'ž']).map(move |b| format!("{a}{b}")));
    let length = |oracle, text: &str| oracle_key(oracle, text).len();
    let contracts = |pair: &String| {
        let reversed: String = pair.chars().rev().collect();
        own.compare(pair, &format!("{}\u{34F}{}", &pair[..1], &pair[1..])).is_ne()
            || length(&own, pair) != length(&own, &reversed)
    };
    pieces.extend(latin.filter(contracts));
    pieces
}

/// The characters of the alphabets that locales tailor.
fn alphabets() -> Vec<String> {
    let blocks = [
        ' '..='\u{109F}',
        '\u{1780}'..='\u{17FF}',
        '\u{1D00}'..='\u{2190}',
        '\u{A720}'..='\u{A7FF}',
        '\u{FB00}'..='\u{FEFF}',
        '\u{1E900}'..='\u{1E95F}',
    ];
    blocks.into_iter().flatten().map(String::from).collect()
}

/// Strings over a few pieces, so that many differ only in a detail.
fn random_texts(rng: &mut Rng, pieces: &[String], count: usize) -> Vec<String> {
    let special: Vec<String> = SPECIAL.chars().map(String::from).collect();
    let mut few = Vec::new();
    for _ in 0..3 {
        let from = if pieces.is_empty() { &special } else { pieces };
        let index = rng.below(from.len());
        let piece = &from[index];
        few.extend([piece.clone(), piece.to_uppercase(), from[(index + 1) % from.len()].clone()]);
        few.extend(piece.nfd().map(String::from));
        few.push(special[rng.below(special.len())].clone());
        few.push(special[rng.below(16)].clone());
    }
    let text = |_| (0..rng.below(6)).map(|_| few[rng.below(few.len())].as_str()).collect();
    (0..count).map(text).collect()
}

#[test]
fn each_locale_agrees_with_icu_on_its_letters_and_on_random_strings() {
    let (root, candidates, mut rng) = (oracle("und", 0), alphabets(), Rng::new(18));
    for tag in TAGS.split(' ') {
        check_against_oracle(tag, 0, &candidates);
        let pieces = tailored_pieces(tag, &root, &candidates);
        for flags in flag_sets().chain([0; 8]) {
            check_against_oracle(tag, flags, &random_texts(&mut rng, &pieces, 250));
        }
    }
}

#[test]
fn contractions_within_runs_of_marks_agree_with_icu() {
    let mut rng = Rng::new(71);
    let alphabets = [
        ("und", TIBETAN),
        ("und", INDIC),
        ("th", INDIC),
        ("und", SPECIAL),
        ("fr-CA", "eoéèêôE\u{301}\u{323}\u{FFFE}-1"),
        ("da", "aAåÅ\u{30A}\u{323}\u{301}\u{334}"),
        ("lt", "iIeįė\u{307}\u{300}\u{301}\u{328}\u{323}"),
        ("hu", "dDzZsScly·\u{301}\u{30B}o"),
        ("hr", "dDzZžŽǆ\u{30C}\u{323}\u{334}lj·"),
        ("br", "cChH'’\u{323}"),
        ("vi", "aăâậặoơợ\u{302}\u{306}\u{31B}\u{323}\u{301}\u{300}"),
        ("bn", "ক\u{9CD}ষ\u{9BC}\u{9C7}\u{9BE}\u{9CB}"),
        ("ta", "க\u{BCD}ஷஸ\u{BC6}\u{BBE}\u{334}"),
        ("km", "ករ\u{17D2}\u{17CC}\u{17BB}\u{17C6}\u{17B6}ឫ"),
    ];
    for (tag, alphabet) in alphabets {
        let alphabet: Vec<char> = alphabet.chars().collect();
        for flags in flag_sets() {
            let texts: Vec<_> = (0..600).map(|_| rng.string_of(&alphabet, 7)).collect();
            check_against_oracle(tag, flags, &texts);
        }
    }
}

#[test]
fn long_texts_agree_with_icu() {
    let mut rng = Rng::new(3);
    let marks: Vec<char> =
        all_chars().filter(|&c| u8x::normalize::combining_class(c) != 0).collect();
    let alphabets = [
        marks,
        TIBETAN.chars().collect(),
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaAá".chars().collect(),
        "аАá ".chars().collect(),
    ];
    for tag in ["und", "fr-CA", "da"] {
        for (alphabet, flags) in
            alphabets.iter().flat_map(|own| flag_sets().take(4).map(move |flags| (own, flags)))
        {
            let base: Vec<char> = (0..300).map(|_| rng.pick(alphabet)).collect();
            let vary = |_| {
                let mut text = base.clone();
                text[rng.below(base.len())] = rng.pick(alphabet);
                String::from_iter(text)
            };
            check_against_oracle(tag, flags, &(0..40).map(vary).collect::<Vec<_>>());
        }
    }
}

#[test]
#[ignore = "needs test data that has no public home"]
fn real_words_agree_with_icu_and_have_keys_nearly_as_short() {
    let home = "be bg cs de el es fr kk mk pl ru sr tr uk".split(' ').map(|tag| ("sentences", tag));
    let world =
        "ar ca da et fa fi he hr hu is it lt lv mn nb nl pt ro sk sl sv th tt vi".split(' ');
    for (folder, tag) in home.chain(world.map(|tag| ("sentences-world", tag))) {
        let text = data(&format!("{folder}/{tag}.txt"));
        let words = BTreeSet::from_iter(text.split_whitespace().take(1500).map(String::from));
        let texts: Vec<String> =
            words.into_iter().chain(text.lines().take(50).map(String::from)).collect();
        let variant = match tag {
            "de" => "de-u-co-phonebk",
            "fr" => "fr-CA",
            _ => tag,
        };
        for flags in flag_sets() {
            check_against_oracle(variant, flags, &texts);
            let (order, oracle) = (Order::new(variant, flags), oracle(variant, flags));
            let ours: usize = texts.iter().map(|text| order.key(text).len()).sum();
            let theirs: usize = texts.iter().map(|text| oracle_key(&oracle, text).len()).sum();
            assert!(ours * 5 <= theirs * 6, "{tag} with {flags:#X}: {ours} bytes against {theirs}");
        }
    }
}
