//! Boundaries, against Unicode's test files, ICU4X and `unicode-segmentation`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::ptr;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup as Group};
use icu_segmenter::LineSegmenter;
use icu_segmenter::provider::Baked;
use u8x::ffi::*;
use u8x::segment;
use unicode_segmentation::UnicodeSegmentation;

use crate::support::{Guarded, Rng, all_chars, data, each_backend, std_pieces};

/// One or two characters of each kind that the kernel tells apart, and some that it leaves alone.
const COMMON: &str = "aя한\u{301}א1中 \r\n\"'_:,.!。ぁ\t()/-%©😀’$\u{200B}\u{200D}";

pub fn oracle_line_breaks(text: &str) -> Vec<usize> {
    let segmenter = LineSegmenter::new_neo_for_non_complex_scripts(Default::default());
    segmenter.segment_str(text).filter(|&offset| offset > 0).collect()
}

fn oracle_word_segments(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_word_bound_indices().map(|(start, segment)| start..start + segment.len())
}

fn oracle_words(text: &str) -> Vec<Range<usize>> {
    let categories = CodePointMapData::<GeneralCategory>::new();
    let counts = |c| Group::Letter.union(Group::Number).contains(categories.get(c));
    oracle_word_segments(text).filter(|segment| text[segment.clone()].contains(counts)).collect()
}

/// Walks through `text` with a C function that stores up to `cap` starts and ends at a time.
fn walk(
    text: &[u8],
    cap: usize,
    store: impl Fn(&[u8], *mut usize, *mut usize) -> isize,
) -> Vec<Range<usize>> {
    let (mut found, mut starts, mut ends) = (Vec::new(), vec![0; cap], vec![0; cap]);
    loop {
        let at = found.last().map_or(0, |last: &Range<usize>| last.end);
        let stored = store(&text[at..], starts.as_mut_ptr(), ends.as_mut_ptr()) as usize;
        found.extend((0..stored).map(|index| at + starts[index]..at + ends[index]));
        if stored < cap {
            return found;
        }
    }
}

#[derive(Debug, PartialEq)]
struct Boundaries {
    words: Vec<Range<usize>>,
    word_breaks: Vec<usize>,
    line_breaks: Vec<usize>,
}

impl Boundaries {
    /// What the oracles find in the text with U+FFFD for its bad bytes, at the offsets of `text`.
    fn expected(text: &[u8]) -> Self {
        let lossy = String::from_utf8_lossy(text);
        let (mut offsets, mut end) = (vec![0; lossy.len() + 1], 0);
        for ((at, c), piece) in lossy.char_indices().zip(std_pieces(text)) {
            end += piece.len();
            offsets[at + c.len_utf8()] = end;
        }
        Self {
            words: oracle_words(&lossy).iter().map(|w| offsets[w.start]..offsets[w.end]).collect(),
            word_breaks: oracle_word_segments(&lossy).map(|segment| offsets[segment.end]).collect(),
            line_breaks: oracle_line_breaks(&lossy).iter().map(|&end| offsets[end]).collect(),
        }
    }

    fn in_rust(text: &[u8]) -> Self {
        Self {
            words: segment::words(text).collect(),
            word_breaks: segment::word_breaks(text).collect(),
            line_breaks: segment::line_breaks(text).collect(),
        }
    }

    fn in_c(text: &[u8], cap: usize) -> Self {
        let ends_of = |found: Vec<Range<usize>>| found.iter().map(|range| range.end).collect();
        // SAFETY: `walk` passes arrays of `cap` entries.
        unsafe {
            Self {
                words: walk(text, cap, |s, starts, ends| {
                    u8x_words(s.as_ptr().cast(), s.len(), starts, ends, cap)
                }),
                word_breaks: ends_of(walk(text, cap, |s, _, ends| {
                    u8x_word_breaks(s.as_ptr().cast(), s.len(), ends, cap)
                })),
                line_breaks: ends_of(walk(text, cap, |s, _, ends| {
                    u8x_line_breaks(s.as_ptr().cast(), s.len(), ends, ptr::null_mut(), cap)
                })),
            }
        }
    }
}

/// Fails with the text around the first difference, since these texts are long.
fn assert_same(text: &[u8], what: &str, found: &[usize], expected: &[usize]) {
    let differs = |&index: &usize| found.get(index) != expected.get(index);
    if let Some(index) = (0..found.len().max(expected.len())).find(differs) {
        let at = *found.get(index).into_iter().chain(expected.get(index)).min().unwrap();
        let before = String::from_utf8_lossy(&text[at.saturating_sub(24)..at]);
        let after = String::from_utf8_lossy(&text[at..text.len().min(at + 12)]);
        panic!(
            "{what} {:?} for {:?}: {before:?} | {after:?}",
            found.get(index),
            expected.get(index)
        );
    }
}

fn check(text: &[u8], expected: &Boundaries, found: &Boundaries) {
    let flat = |words: &[Range<usize>]| Vec::from_iter(words.iter().flat_map(|w| [w.start, w.end]));
    assert_same(text, "word break", &found.word_breaks, &expected.word_breaks);
    assert_same(text, "line break", &found.line_breaks, &expected.line_breaks);
    assert_same(text, "word", &flat(&found.words), &flat(&expected.words));
    assert_eq!(segment::word_count(text), expected.words.len());
}

fn check_on_each_backend(text: &str) {
    let (text, expected) = (text.as_bytes(), Boundaries::expected(text.as_bytes()));
    each_backend(|_| check(text, &expected, &Boundaries::in_c(text, 500)));
}

/// A line feed sets each row apart, and those before it move the row across a block's edge.
fn check_conformance(file: &str, rows: usize, breaks: fn(&[u8]) -> Vec<usize>) {
    let file = data(file);
    let parse = |row: &str| {
        let (mut text, mut expected) = (String::new(), Vec::new());
        for item in row.split_whitespace().skip(1) {
            match u32::from_str_radix(item, 16) {
                Ok(number) => text.push(char::from_u32(number).unwrap()),
                Err(_) => expected.extend((item == "÷").then_some(text.len())),
            }
        }
        (text, expected)
    };
    let lines = file.lines().filter_map(|line| line.split('#').next());
    let cases: Vec<_> = lines.filter(|row| !row.is_empty()).map(parse).collect();
    assert_eq!(cases.len(), rows);
    each_backend(|backend| {
        for (index, (text, expected)) in cases.iter().enumerate() {
            for lead in [0, 48, 56 + index % 8] {
                let found = breaks(("\n".repeat(lead) + text).as_bytes());
                let found: Vec<_> = found[lead..].iter().map(|end| end - lead).collect();
                assert_eq!(&found, expected, "{text:?} after {lead} on {backend:?}");
            }
        }
    });
}

#[test]
#[ignore = "needs the test data"]
fn every_row_of_the_word_break_test_passes() {
    check_conformance("ucd/WordBreakTest.txt", 1944, |text| segment::word_breaks(text).collect());
}

#[test]
#[ignore = "needs the test data"]
fn every_row_of_the_line_break_test_passes() {
    check_conformance("ucd/LineBreakTest.txt", 19346, |text| segment::line_breaks(text).collect());
}

#[test]
#[ignore = "needs the test data"]
fn real_text_breaks_as_in_the_oracles() {
    for name in ["russian", "french", "hebrew", "hindi", "japanese", "korean", "thai"] {
        check_on_each_backend(&data(&format!("corpus/mars-{name}.txt")));
    }
}

#[test]
fn words_keep_their_inner_punctuation() {
    let words =
        |text: &'static str| Vec::from_iter(segment::words(text.as_bytes()).map(|w| &text[w]));
    assert_eq!(
        words("Don’t e-mail a.b@c.org, 3,141.5!"),
        ["Don’t", "e", "mail", "a.b", "c.org", "3,141.5"]
    );
    assert_eq!(words("Сім'я — за\u{301}мок… 😀 _ _x"), ["Сім'я", "за\u{301}мок", "_x"]);
    assert_eq!(words("東京タワーへ"), ["東", "京", "タワー", "へ"]);
    assert_eq!(words(" \n"), [""; 0]);
}

/// Every string of `len` characters from `alphabet`, each on a line.
fn all_strings(alphabet: &[char], len: u32) -> String {
    let base = alphabet.len();
    let spell =
        |number: usize| (0..len).map(move |place| alphabet[number / base.pow(place) % base]);
    (0..base.pow(len)).flat_map(|number| spell(number).chain(['\n'])).collect()
}

/// A character for each pair of symbols in ICU4X's automata.
fn one_of_each_class() -> Vec<char> {
    let machines =
        [Baked::SINGLETON_SEGMENTER_BREAK_WORD_V2, Baked::SINGLETON_SEGMENTER_BREAK_LINE_V2];
    let by_class = all_chars().map(|c| (machines.map(|machine| machine.symbols.get(c)), c));
    BTreeMap::from_iter(by_class).into_values().collect()
}

#[test]
fn the_short_cut_agrees_on_all_short_strings_of_common_characters() {
    check_on_each_backend(&all_strings(&Vec::from_iter(COMMON.chars()), 4));
}

#[test]
fn the_short_cut_agrees_beside_characters_of_every_class() {
    let (common, classes) = (Vec::from_iter(COMMON.chars()), one_of_each_class());
    let mut rng = Rng::new(1);
    let mut text = String::new();
    for _ in 0..40_000 {
        let alphabet =
            [rng.pick(&classes), rng.pick(&common), rng.pick(&common), rng.pick(&common)];
        text += &rng.string_of(&alphabet, 16);
    }
    check_on_each_backend(&text);
}

#[test]
fn every_character_is_classed_as_in_the_oracles() {
    let is_assigned = |&c: &char| {
        let category = CodePointMapData::<GeneralCategory>::new().get(c);
        !matches!(category, GeneralCategory::Unassigned | GeneralCategory::PrivateUse)
    };
    let chars = all_chars().filter(|c| is_assigned(c) || u32::from(*c) % 64 == 0);
    check_on_each_backend(&chars.flat_map(|c| ['a', c, '1', ' ', c]).collect::<String>());
}

#[test]
fn any_bytes_at_any_cap_break_as_their_replacements_would() {
    let (mut rng, mut page) = (Rng::new(2), Guarded::new());
    let texts: Vec<_> =
        (0..200).chain(2034..2064).chain([4200; 20]).map(|len| rng.bytes(len)).collect();
    let expected: Vec<_> = texts.iter().map(|text| Boundaries::expected(text)).collect();
    each_backend(|_| {
        for (text, expected) in texts.iter().zip(&expected) {
            check(text, expected, &Boundaries::in_rust(page.at(0, text)));
            for cap in [1, 2, 7, 9, 40, 4000] {
                check(text, expected, &Boundaries::in_c(page.at_end(text), cap));
            }
        }
    });
}

#[test]
fn segments_and_contexts_may_be_longer_than_a_batch() {
    let (marks, spaces) = ("\u{301}".repeat(2500), " ".repeat(2500));
    let long = [
        format!("x a.{marks}b a.{marks} y"),
        format!("x ({spaces}a ){spaces}々 {spaces}.5"),
        format!("x {} {}", "я".repeat(1500), "🇰".repeat(601)),
        format!("x {}a 1{}2", "_".repeat(2500), "/".repeat(2500)),
    ];
    long.iter().for_each(|text| check_on_each_backend(text));
    for lead in 2025..2055 {
        check_on_each_backend(&format!("{}a.b a’b a’ 1.2 d.א", " x".repeat(lead).split_at(lead).0));
    }
}

#[test]
fn breaks_after_line_ends_are_marked_as_forced() {
    let text = "a b\r\nc\u{2028}d-e";
    let (mut ends, mut forced) = ([0; 8], [9; 8]);
    // SAFETY: both arrays have 8 entries.
    let stored = unsafe {
        u8x_line_breaks(text.as_ptr().cast(), text.len(), ends.as_mut_ptr(), forced.as_mut_ptr(), 8)
    };
    assert_eq!(
        (stored, &ends[..5], &forced[..5]),
        (5, &[2, 5, 9, 11, 12][..], &[0, 1, 1, 0, 0][..])
    );
}

#[test]
fn missing_and_overlapping_arrays_are_refused() {
    let (text, mut array) = (c"a b".as_ptr(), [0; 4]);
    let (array, refused) = (array.as_mut_ptr(), U8X_ERR_ARGUMENT as isize);
    // SAFETY: each pointer is NULL or has the room that is claimed.
    unsafe {
        assert_eq!(u8x_word_count(ptr::null(), 1), refused);
        assert_eq!(u8x_words(text, 3, array, array.add(1), 2), refused);
        assert_eq!(u8x_words(text, 3, ptr::null_mut(), array, 2), refused);
        assert_eq!(u8x_word_breaks(text, 3, ptr::null_mut(), 1), refused);
        assert_eq!(u8x_line_breaks(text, 3, array, array.cast(), 2), refused);
        assert_eq!(u8x_words(ptr::null(), 0, ptr::null_mut(), ptr::null_mut(), 0), 0);
    }
}
