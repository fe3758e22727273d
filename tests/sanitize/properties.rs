//! What holds for every input, judged by ICU's normalizer and properties.

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::props::{
    BinaryProperty, CanonicalCombiningClass, DefaultIgnorableCodePoint, EnumeratedProperty,
    ExtendedPictographic, GeneralCategory, GeneralCategoryGroup, NoncharacterCodePoint, WhiteSpace,
};
use u8x::Policy;
use u8x::sanitize::{MAX_MARKS, Options, is_blank};

use crate::support::{Rng, all_chars};
use crate::{ALLOW_ALL, BMP_ONLY, NAME, PLAIN, clean, try_clean};

/// Characters that some rule names, and the neighbours that give them a purpose.
const FAMILIES: [&str; 12] = [
    "ae0#<  \t\n\r\x0B\0\u{85}\u{A0}\u{2000}\u{2028}\u{3000}",
    "\u{200B}\u{200C}\u{200D}\u{2060}\u{AD}\u{200E}\u{34F}\u{FEFF}\u{FE00}\u{FE0F}",
    "\u{301}\u{323}\u{336}\u{338}\u{344}\u{345}\u{20E3}\u{F73}\u{1D165}éǖ≠\u{1D160}",
    "\u{202A}\u{202C}\u{202E}\u{2066}\u{2069}",
    "باآـ\u{64E}\u{651}\u{653}\u{200C}\u{200D}",
    "कन\u{958}\u{93C}\u{93E}\u{94D}ক\u{9C7}\u{9BE}\u{9CB}ශ\u{DD9}\u{DCA}\u{DCF}\u{DDD}\u{200D}",
    "ก\u{E34}\u{E38}\u{E48}\u{1025}\u{1026}\u{102E}\u{1031}\u{1037}\u{103A}\u{200B}\u{FE00}",
    "👩🔧❤↔\u{1F3FD}\u{1FC00}\u{FE0F}\u{200D}",
    "\u{1100}\u{1161}\u{11A8}\u{115F}\u{1160}\u{3164}가각",
    "葛\u{F900}\u{FA6C}\u{2F800}\u{E0100}\u{FE00}か\u{3099}\u{1820}\u{180B}\u{180E}\u{1BC00}\u{1BCA0}",
    "🏴\u{E0067}\u{E0062}\u{E0031}\u{E0041}\u{E007F}",
    "\u{E000}\u{378}\u{2065}\u{FFFF}\u{F0000}\u{16D63}\u{16D67}\u{113C2}\u{113C5}",
];

/// Text from a few families, with repeats, and at times with bad bytes.
pub fn tricky_text(rng: &mut Rng, most: usize) -> Vec<u8> {
    let alphabet: Vec<char> =
        (0..=rng.below(3)).flat_map(|_| rng.pick(&FAMILIES).chars()).collect();
    let mut text = String::new();
    for _ in 0..rng.below(most + 1) {
        let count = if rng.one_in(8) { rng.below(MAX_MARKS + 2) } else { 1 };
        text.extend(std::iter::repeat_n(rng.pick(&alphabet), count));
    }
    let mut bytes = text.into_bytes();
    while rng.one_in(5) {
        bytes.insert(rng.below(bytes.len() + 1), rng.pick(b"\x80\xE2\xFF"));
    }
    bytes
}

pub fn any_options(rng: &mut Rng) -> Options {
    Options {
        policy: rng.pick(&[Policy::Replace, Policy::Drop]),
        name: rng.one_in(3),
        bmp_only: rng.one_in(4),
        allow_private_use: rng.one_in(2),
        allow_unassigned: rng.one_in(2),
    }
}

/// The production `Char` of XML 1.0.
fn is_xml_char(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

fn is_mark(c: char) -> bool {
    GeneralCategoryGroup::Mark.contains(GeneralCategory::for_char(c))
}

fn is_invisible_format(c: char) -> bool {
    DefaultIgnorableCodePoint::for_char(c)
        && GeneralCategory::for_char(c) == GeneralCategory::Format
}

/// The first promise that the result for `text` breaks.
fn broken_promise(text: &[u8], options: Options) -> Option<&'static str> {
    let result = clean(text, options);
    let solid = result.replace(is_invisible_format, "");
    let is_tidy =
        || result.split(' ').all(|word| !word.is_empty() && !word.contains(WhiteSpace::for_char));
    let promises = [
        ("NFC", ComposingNormalizerBorrowed::new_nfc().is_normalized(&result)),
        ("idempotent", clean(&result, options) == result),
        ("growth", result.len() <= 3 * text.len()),
        ("XML", result.chars().all(is_xml_char)),
        ("marks", solid.split(|c| !is_mark(c)).all(|marks| marks.chars().count() <= MAX_MARKS)),
        ("BMP", !options.bmp_only || result.chars().all(|c| c <= '\u{FFFF}')),
        ("name", !options.name || result.is_empty() || is_tidy()),
    ];
    promises.into_iter().find(|(_, holds)| !holds).map(|(promise, _)| promise)
}

#[test]
fn results_are_valid_normalized_bounded_and_stable() {
    let mut rng = Rng::new(5);
    for round in 0..200_000 {
        let text = if round % 8 == 0 { rng.bytes(round % 50) } else { tricky_text(&mut rng, 12) };
        let options = any_options(&mut rng);
        let shown = String::from_utf8_lossy(&text);
        assert_eq!(broken_promise(&text, options), None, "{options:?} {}", shown.escape_unicode());
    }
}

#[test]
fn every_code_point_keeps_the_promises() {
    for c in all_chars() {
        for options in [ALLOW_ALL, Options { bmp_only: true, ..NAME }] {
            assert_eq!(broken_promise(c.to_string().as_bytes(), options), None, "{c:?}");
        }
        if is_mark(c) {
            let crowded = format!("\u{1F82}{c}{c}\u{FB2C}{c}{c}");
            assert_eq!(broken_promise(crowded.as_bytes(), PLAIN), None, "{c:?}");
        }
    }
}

#[test]
fn every_code_point_is_kept_or_removed_as_its_properties_say() {
    let nfc = ComposingNormalizerBorrowed::new_nfc();
    for c in all_chars() {
        let text = format!("a{c}b");
        let stays = match GeneralCategory::for_char(c) {
            _ if "\t\n\r\u{AD}\u{61C}\u{200E}\u{200F}".contains(c) => true,
            _ if "\x0B\x0C\u{85}".contains(c) => continue,
            GeneralCategory::Control | GeneralCategory::PrivateUse => false,
            GeneralCategory::Unassigned => {
                ExtendedPictographic::for_char(c) && !NoncharacterCodePoint::for_char(c)
            }
            _ => !DefaultIgnorableCodePoint::for_char(c),
        };
        assert_eq!(clean(&text, PLAIN), nfc.normalize(if stays { &text } else { "ab" }), "{c:?}");
        let is_invisible = WhiteSpace::for_char(c)
            || DefaultIgnorableCodePoint::for_char(c)
            || "\u{2800}\u{13441}\u{13442}\u{16FE4}\u{1D159}".contains(c);
        assert_eq!(is_blank(c.to_string().as_bytes()), is_invisible, "{c:?}");
    }
}

#[test]
fn long_runs_of_marks_give_nfc_cut_at_the_cap() {
    let (nfc, nfd) =
        (ComposingNormalizerBorrowed::new_nfc(), DecomposingNormalizerBorrowed::new_nfd());
    let class = |c| CanonicalCombiningClass::for_char(c);
    let marks: Vec<char> = all_chars().filter(|&c| class(c) != class('a')).collect();
    let mut rng = Rng::new(11);
    for composite in all_chars().map(String::from).filter(|text| !nfd.is_normalized(text)) {
        let mut parts: Vec<char> = nfd.normalize(&composite).chars().collect();
        let alphabet: Vec<char> =
            (0..rng.pick(&[1, 3, 20, 900])).map(|_| rng.pick(&marks)).collect();
        for _ in 0..rng.pick(&[8, 12, 30, 400]) {
            parts.insert(1 + rng.below(parts.len()), rng.pick(&alphabet));
        }
        let text = String::from_iter(parts);
        let mut count = 0;
        let is_within_cap = |&c: &char| {
            count = if is_mark(c) { count + 1 } else { 0 };
            count <= MAX_MARKS
        };
        let expected: String = nfc.normalize(&text).chars().filter(is_within_cap).collect();
        assert_eq!(clean(&text, PLAIN), expected, "{}", text.escape_unicode());
    }
    let classes: std::collections::HashSet<_> = marks.into_iter().map(class).collect();
    assert!(classes.len() < 64, "the sanitizer's buffer of marks needs to grow");
}

#[test]
fn canonically_equivalent_texts_give_one_result() {
    let mut rng = Rng::new(6);
    for _ in 0..50_000 {
        let text = String::from_utf8_lossy(&tricky_text(&mut rng, 12)).into_owned();
        let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(&text);
        let options = rng.pick(&[PLAIN, NAME, ALLOW_ALL]);
        assert_eq!(
            clean(&text, options),
            clean(&*decomposed, options),
            "{}",
            text.escape_unicode()
        );
    }
}

#[test]
fn each_policy_acts_as_if_applied_first() {
    let mut rng = Rng::new(7);
    for _ in 0..50_000 {
        let (text, options) = (tricky_text(&mut rng, 12), rng.pick(&[PLAIN, NAME, BMP_ONLY]));
        let valid: String = text.utf8_chunks().map(|chunk| chunk.valid()).collect();
        assert_eq!(clean(&text, options), clean(&*String::from_utf8_lossy(&text), options));
        assert_eq!(
            clean(&text, Options { policy: Policy::Drop, ..options }),
            clean(valid, options)
        );
        let strict = try_clean(&text, Options { policy: Policy::Strict, ..options });
        assert_eq!(strict.err(), u8x::validate::validate(&text).err());
    }
}

/// Time that grew with the square of the length would make each of these take minutes.
#[test]
fn long_runs_of_one_kind_are_cleaned() {
    let cases = [
        ("a", "\u{301}\u{323}", 16 + 3),
        ("ب", "\u{200D}\u{200C}", 2 + 3),
        ("ب", "\u{200D}\u{2066}", 2 + 3),
        ("a", "\u{202A}\0\u{2069}", 1),
        ("🏴", "\u{E0067}", 4),
    ];
    for (start, repeated, len) in cases {
        let text = start.to_owned() + &repeated.repeat(200_000);
        assert_eq!(clean(text, PLAIN).len(), len, "{repeated:?}");
    }
    assert_eq!(clean(" \u{200B}".repeat(200_000), NAME), "");
}
