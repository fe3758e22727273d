//! Columns of real words in many languages, stored in each of the ways that databases have them.
//! `--nocapture` shows the table that docs/columns.md quotes.

use u8x::Policy;
use u8x::column::Judgement;

use crate::support::{Rng, data};
use crate::{convert, encoded, judge, misread};

/// The sentences, their usual legacy charset, and the server's name for it.
const LANGUAGES: &[(&str, &str, &str)] = &[
    ("sentences/ru", "CP1251", "cp1251"),
    ("sentences/ru", "KOI8-R", "koi8r"),
    ("sentences/ru", "CP866", "cp866"),
    ("sentences/uk", "CP1251", "cp1251"),
    ("sentences/de", "CP1252", "latin1"),
    ("sentences/fr", "CP1252", "latin1"),
    ("sentences-world/pt", "CP1252", "latin1"),
    ("sentences-world/is", "CP1252", "latin1"),
    ("sentences/pl", "ISO-8859-2", "latin2"),
    ("sentences/cs", "CP1250", "cp1250"),
    ("sentences/tr", "ISO-8859-9", "latin5"),
    ("sentences/el", "ISO-8859-7", "greek"),
    ("sentences-world/he", "ISO-8859-8", "hebrew"),
    ("sentences-world/ar", "CP1256", "cp1256"),
    ("sentences-world/ja", "CP932", "cp932"),
    ("sentences-world/zh-CN", "GBK", "gbk"),
    ("sentences-world/ko", "CP949", "euckr"),
];

/// The declared charset, and how a row is stored, given its text and that in the legacy charset.
type Story = (&'static str, Option<&'static str>, fn(usize, &str, &[u8]) -> Vec<u8>);

const STORIES: &[Story] = &[
    ("Legacy, as declared", None, |_, _, legacy| legacy.into()),
    ("UTF-8, as declared", Some("utf8"), |_, text, _| text.into()),
    ("Legacy in latin1", Some("latin1"), |_, _, legacy| legacy.into()),
    ("UTF-8 in latin1", Some("latin1"), |_, text, _| text.into()),
    (
        "Both in latin1",
        Some("latin1"),
        |row, text, legacy| if row % 2 == 0 { legacy.into() } else { text.into() },
    ),
    ("Encoded twice", Some("utf8"), |_, text, _| misread(text.as_bytes(), "latin1")),
    ("Half encoded twice", Some("utf8"), |row, text, _| {
        if row % 2 == 0 { misread(text.as_bytes(), "latin1") } else { text.into() }
    }),
    ("Legacy converted as latin1", Some("utf8"), |_, _, legacy| misread(legacy, "latin1")),
];

/// The rows of a column, how many such columns there are for a language, and the least share of
/// all that must come out right and the most that may come out wrong, in percent.
const SIZES: &[(usize, usize, f64, f64)] =
    &[(3, 12, 95.0, 0.5), (20, 6, 99.0, 0.0), (1000, 1, 99.0, 0.0)];

/// One to three words with a letter beyond ASCII, as names and titles are.
fn phrases(name: &str, label: &str) -> Vec<(String, Vec<u8>)> {
    let (text, mut rng) = (data(&format!("{name}.txt")), Rng::new(1));
    let phrase = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        let start = words.iter().position(|word| !word.is_ascii())?;
        let phrase =
            words[start..].iter().take(1 + rng.below(3)).copied().collect::<Vec<_>>().join(" ");
        let phrase: String =
            phrase.chars().take(if words.len() < 3 { 2 + rng.below(10) } else { 40 }).collect();
        encoded(&phrase, label).map(|legacy| (phrase, legacy))
    };
    // Every fifth line is held out from the training of the detector.
    text.lines().skip(4).step_by(5).filter_map(phrase).collect()
}

#[test]
#[ignore = "needs test data that has no public home"]
fn columns_come_out_right_or_stop_and_are_seldom_wrong() {
    let languages: Vec<_> = LANGUAGES
        .iter()
        .map(|&(name, label, honest)| (phrases(name, label), name, honest))
        .collect();
    let mut rng = Rng::new(2);
    for &(rows, columns, least_right, most_wrong) in SIZES {
        let mut totals = [0; 3];
        for &(story, declared, store) in STORIES {
            let mut counts = [0; 3];
            for (phrases, name, honest) in
                languages.iter().flat_map(|it| std::iter::repeat_n(it, columns))
            {
                let picked: Vec<_> =
                    (0..rows).map(|_| &phrases[rng.below(phrases.len())]).collect();
                let values: Vec<_> = picked
                    .iter()
                    .enumerate()
                    .map(|(row, (text, legacy))| store(row, text, legacy))
                    .collect();
                let declared = declared.unwrap_or(honest);
                let verdict = judge(declared, &values, None);
                let read = values
                    .iter()
                    .map(|value| convert(verdict.reading, declared, value, Policy::Strict));
                let read: Result<Vec<_>, _> = read.collect();
                let wrong = read
                    .iter()
                    .flatten()
                    .zip(&picked)
                    .find(|(got, (text, _))| *got != text.as_bytes());
                let outcome = if !verdict.judgement.is_settled() || read.is_err() {
                    1
                } else {
                    2 * usize::from(wrong.is_some())
                };
                if let (2, Some((got, (text, _)))) = (outcome, wrong) {
                    println!("{story}, {name}: {text} became {}", String::from_utf8_lossy(got));
                }
                counts[outcome] += 1;
                totals[outcome] += 1;
            }
            println!("| {rows} | {story} | {} | {} | {} |", counts[0], counts[1], counts[2]);
        }
        let [right, _, wrong] =
            totals.map(|count| 100.0 * f64::from(count) / f64::from(totals.iter().sum::<i32>()));
        assert!(
            right >= least_right && wrong <= most_wrong,
            "{rows} rows: {right}% right, {wrong}% wrong"
        );
    }
}

#[test]
#[ignore = "needs test data that has no public home"]
fn an_honest_column_of_many_languages_is_left_alone() {
    let western = [
        "sentences/de",
        "sentences/fr",
        "sentences/es",
        "sentences-world/is",
        "sentences-world/sv",
        "sentences-world/pt",
        "sentences-world/it",
    ];
    let cyrillic = ["sentences/ru", "sentences/uk", "sentences/be", "sentences/bg", "sentences/sr"];
    let all: Vec<_> = LANGUAGES.iter().map(|language| language.0).chain(western).collect();
    for (declared, label, names) in [
        ("latin1", "CP1252", &western[..]),
        ("cp1251", "CP1251", &cyrillic),
        ("utf8mb4", "UTF-8", &all),
    ] {
        let values: Vec<_> =
            names.iter().flat_map(|name| phrases(name, label)).map(|(_, stored)| stored).collect();
        let verdict = judge(declared, &values, None);
        assert_eq!(verdict.judgement, Judgement::Declared, "{declared}: {}", verdict.reading);
    }
}
