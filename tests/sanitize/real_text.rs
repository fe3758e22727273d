//! Real writing survives.

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_properties::props::{EnumeratedProperty, GeneralCategory, GeneralCategoryGroup as Group};

use crate::support::data;
use crate::{NAME, PLAIN, assert_cleans, assert_stays, clean};

const ARTICLES: &str = "arabic chinese czech english esperanto french german greek hebrew hindi \
                        japanese korean persian portuguese russian thai turkish vietnamese";
const SENTENCES: &str = "be bg cs de el es fr kk mk pl ru sr tr uk";

#[test]
#[ignore = "needs the test data"]
fn every_emoji_sequence_passes_unchanged() {
    let file = data("ucd/emoji-test.txt");
    let emoji: Vec<String> = file
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(';'))
        .map(|(numbers, _)| {
            let parse = |hex| char::from_u32(u32::from_str_radix(hex, 16).unwrap()).unwrap();
            numbers.split_whitespace().map(parse).collect()
        })
        .collect();
    assert!(emoji.len() > 5000);
    for sequence in emoji.iter().chain([&emoji.concat()]) {
        assert_stays(sequence);
        assert_cleans(sequence, NAME, sequence);
    }
    assert!(clean(&file, PLAIN) == file);
}

fn writing(text: &str) -> impl Iterator<Item = char> {
    let groups = Group::Letter.union(Group::Mark).union(Group::Number).union(Group::Symbol);
    text.chars()
        .filter(move |&c| groups.union(Group::Punctuation).contains(GeneralCategory::for_char(c)))
}

#[test]
#[ignore = "needs test data that has no public home"]
fn no_letter_mark_digit_or_symbol_is_lost_from_real_text() {
    let articles = ARTICLES.split(' ').map(|language| format!("corpus/mars-{language}.txt"));
    let sentences = SENTENCES.split(' ').map(|language| format!("sentences/{language}.txt"));
    let others = ["corpus/lipsum-emoji.txt".into(), "corpus/lipsum-russian.txt".into()];
    for name in articles.chain(sentences).chain(others) {
        let text = data(&name);
        let composed = ComposingNormalizerBorrowed::new_nfc().normalize(&text);
        let expected: Vec<char> = writing(&composed).collect();
        for options in [PLAIN, NAME] {
            let got: Vec<char> = writing(&clean(&text, options)).collect();
            let same = got.iter().zip(&expected).take_while(|(a, b)| a == b).count();
            assert!(
                got == expected,
                "{name} differs at {:?}",
                &expected[same.saturating_sub(5)..][..10]
            );
        }
    }
}

#[test]
#[ignore = "needs the test data"]
fn persian_keeps_every_non_joiner_between_two_letters() {
    let text = data("corpus/mars-persian.txt");
    let count = |text: &str| {
        let is_letter = |c| {
            ('\u{620}'..='\u{6D3}').contains(&c)
                && Group::Letter.contains(GeneralCategory::for_char(c))
        };
        let chars: Vec<char> = text.chars().collect();
        chars
            .windows(3)
            .filter(|three| three[1] == '\u{200C}' && is_letter(three[0]) && is_letter(three[2]))
            .count()
    };
    assert!(count(&text) > 100);
    assert!(count(&clean(&text, PLAIN)) >= count(&text));
}
