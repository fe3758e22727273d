//! The peers written in Rust. Those that take `&str` are spared the validation.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::WINDOWS_1251;
use icu_normalizer::{ComposingNormalizer, DecomposingNormalizer};
use regex::{Regex, RegexBuilder};
use simd_normalizer::{NfcNormalizer, NfdNormalizer, NfkcNormalizer};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::contender::{Answer, Contender};
use crate::job::{Job, Shape};
use crate::rows::Operation;

const PEERS: [&str; 10] = [
    "bytecount",
    "chardetng",
    "encoding_rs",
    "icu_normalizer",
    "regex",
    "simd-normalizer",
    "simdutf8",
    "stringzilla",
    "unicode-segmentation",
    "unicode-width",
];

/// "name version" of each crate, from the lock file that this program was built with.
pub fn versions() -> impl Iterator<Item = String> {
    PEERS.into_iter().filter_map(|name| {
        let heading = format!("name = \"{name}\"\nversion = \"");
        let (_, entry) = include_str!("../../Cargo.lock").split_once(&heading)?;
        Some(format!("{name} {}", entry.split('"').next()?))
    })
}

pub fn contenders(operation: Operation, job: &Job) -> Vec<Contender> {
    match operation {
        Operation::Validate => {
            vec![Contender::new("simdutf8", |call, _| Answer::from(is_valid(call.text)))]
        }
        Operation::Length => vec![Contender::new("simdutf8 + bytecount", |call, _| {
            Answer::from(is_valid(call.text).then(|| bytecount::num_chars(call.text)))
        })],
        Operation::Substring => vec![Contender::new("simdutf8 + bytecount", |call, _| {
            let offset = skip_characters(call.text, call.start);
            Answer::from(is_valid(&call.text[..offset]).then_some(offset))
        })],
        Operation::Nfc => normalizers(
            |text, out| ComposingNormalizer::new_nfc().normalize_to(text, out).is_ok(),
            |text, out| NfcNormalizer::new().normalize_to(text, out),
        ),
        Operation::Nfd => normalizers(
            |text, out| DecomposingNormalizer::new_nfd().normalize_to(text, out).is_ok(),
            |text, out| NfdNormalizer::new().normalize_to(text, out),
        ),
        Operation::Nfkc => normalizers(
            |text, out| ComposingNormalizer::new_nfkc().normalize_to(text, out).is_ok(),
            |text, out| NfkcNormalizer::new().normalize_to(text, out),
        ),
        // Compiling a pattern for each short string takes far longer than any other peer's search.
        Operation::Find if job.shape == Shape::Bulk => vec![compiled_regex(job)],
        Operation::Graphemes => vec![Contender::new("unicode-segmentation", |call, _| {
            Answer::from(call.as_str().graphemes(true).count())
        })],
        Operation::Width => {
            vec![Contender::new("unicode-width", |call, _| Answer::from(call.as_str().width()))]
        }
        Operation::FromCp1251 => vec![Contender::new("encoding_rs", |call, scratch| {
            let mut decoder = WINDOWS_1251.new_decoder_without_bom_handling();
            let (_, _, written) =
                decoder.decode_to_utf8_without_replacement(call.text, &mut scratch.bytes, true);
            Answer::Bytes(written.cast_signed())
        })],
        Operation::ToCp1251 => vec![Contender::new("encoding_rs", |call, scratch| {
            let mut encoder = WINDOWS_1251.new_encoder();
            let (_, _, written) = encoder.encode_from_utf8_without_replacement(
                call.as_str(),
                &mut scratch.bytes,
                true,
            );
            Answer::Bytes(written.cast_signed())
        })],
        Operation::Detect => vec![Contender::new("chardetng", |call, _| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(call.text, true);
            Answer::from(detector.guess(None, Utf8Detection::Allow) == WINDOWS_1251)
        })],
        _ => Vec::new(),
    }
}

/// An untimed source of the right result, where the peers define it otherwise.
pub fn referee(operation: Operation) -> Option<Contender> {
    (operation == Operation::Width).then(|| {
        Contender::new("unicode-width, by cluster", |call, _| {
            Answer::from(call.as_str().graphemes(true).map(cluster_width).sum::<usize>())
        })
    })
}

/// Unlike unicode-width, u8x joins no ligatures, such as lam-alef or a Khmer subscript, and gives
/// two columns to any emoji with a skin tone.
fn cluster_width(cluster: &str) -> usize {
    const KHMER_COENG: char = '\u{17D2}';
    static WITH_SKIN_TONE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[\p{Emoji}--\p{ASCII}]\p{Emoji_Modifier}").expect("the pattern is valid")
    });
    if WITH_SKIN_TONE.is_match(cluster) {
        return 2;
    }
    cluster.split(KHMER_COENG).map(str::width).sum()
}

pub fn caseless_regex(needle: &str) -> Regex {
    let mut builder = RegexBuilder::new(&regex::escape(needle));
    builder.case_insensitive(true).build().expect("an escaped word is a valid pattern")
}

fn compiled_regex(job: &Job) -> Contender {
    let patterns: Vec<Regex> = job
        .calls()
        .iter()
        .map(|call| caseless_regex(&String::from_utf8_lossy(call.needle)))
        .collect();
    Contender::new("regex", move |call, _| {
        Answer::from(patterns[call.number].find(call.as_str()).map(|found| found.start()))
    })
}

fn normalizers(
    icu4x: impl Fn(&str, &mut String) -> bool + 'static,
    simd_normalizer: impl Fn(&str, &mut String) -> bool + 'static,
) -> Vec<Contender> {
    vec![appender("ICU4X", icu4x), appender("simd-normalizer", simd_normalizer)]
}

fn appender(name: &'static str, append: impl Fn(&str, &mut String) -> bool + 'static) -> Contender {
    Contender::new(name, move |call, scratch| {
        scratch.string.clear();
        append(call.as_str(), &mut scratch.string);
        Answer::String
    })
}

fn is_valid(text: &[u8]) -> bool {
    simdutf8::basic::from_utf8(text).is_ok()
}

/// The offset of character `count`. The next `count` bytes hold at most `count` characters,
/// so they can be counted in one go.
fn skip_characters(text: &[u8], mut count: usize) -> usize {
    let mut offset = 0;
    while count > 0 {
        let stretch = &text[offset..offset + count];
        offset += count;
        count -= bytecount::num_chars(stretch);
    }
    offset + text[offset..].iter().take_while(|&&byte| byte & 0xC0 == 0x80).count()
}
