//! Good text stays as it is.

use std::collections::BTreeSet;

use crate::accuracy_rows::sentences;
use crate::damage::{all_languages, damager, texts};
use crate::support::{Rng, all_chars};
use crate::{data, repaired};

fn harmed<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<(&'a str, String)> {
    texts.map(|text| (text, repaired(text))).filter(|(text, after)| text != after).collect()
}

#[test]
fn units_capitals_box_art_and_rare_languages_stay() {
    let lines = include_str!("good.txt").lines().chain(include_str!("everyday.txt").lines());
    assert_eq!(harmed(lines), []);
}

#[test]
fn a_good_field_after_a_garbled_one_stays() {
    let garbled = damager("UTF-8", "CP1252")("Müller–Größe").unwrap();
    for good in ["Zürich", "Ø¾ Zoll", "äöü ÄÖÜ", "220 В±10%", "Αθήνα", "שלום"] {
        assert_eq!(repaired(format!("{garbled};{good}")), format!("Müller–Größe;{good}"));
    }
}

#[test]
fn no_letter_changes_by_being_repeated() {
    let letters = ('À'..='ž').chain('Α'..='ї').chain('א'..='ي').filter(|c| c.is_alphabetic());
    let rows =
        Vec::from_iter(letters.flat_map(|c| [4, 60].map(|count| c.to_string().repeat(count))));
    assert_eq!(harmed(rows.iter().map(String::as_str)), []);
}

#[test]
fn no_single_character_changes() {
    let text: String = all_chars().filter(|c| !c.is_control()).flat_map(|c| [c, '\n']).collect();
    assert_eq!(harmed(text.lines()), []);
}

#[test]
#[ignore = "needs test data that has no public home"]
fn no_sentence_changes_in_either_case() {
    let mut all = Vec::new();
    for language in all_languages().split(' ') {
        // One Hungarian sentence is damaged as it comes.
        let text = sentences(language).replace(" õket", " őket");
        let both_cases = format!("{text}{}", text.to_uppercase());
        all.extend(harmed(both_cases.lines()).into_iter().map(|pair| format!("{pair:?}")));
    }
    assert_eq!(all, [""; 0]);
}

#[test]
#[ignore = "needs test data that has no public home"]
fn text_that_has_lost_characters_loses_no_more() {
    let mut rng = Rng::new(15);
    let mut lose = |c| if rng.below(6) == 0 { char::REPLACEMENT_CHARACTER } else { c };
    let lossy: Vec<String> = texts(&all_languages(), 200)
        .iter()
        .map(|text| text.chars().map(&mut lose).collect())
        .collect();
    let harmed = harmed(lossy.iter().map(String::as_str));
    // A capital before a lost byte is just what misread UTF-8 has.
    assert!(harmed.len() * 500 <= lossy.len(), "{} of {}: {harmed:?}", harmed.len(), lossy.len());
}

#[test]
#[ignore = "needs test data that has no public home"]
fn no_word_changes_in_either_case() {
    let text: String = all_languages().split(' ').map(sentences).collect();
    let both_cases = format!("{text} {}", text.to_uppercase());
    assert_eq!(harmed(BTreeSet::from_iter(both_cases.split_whitespace()).into_iter()), []);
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
