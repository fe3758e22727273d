//! A flush brings out what was held back, and the text goes on.

use u8x::ffi::*;

use crate::driver::{Driver, Job, Kind};
use crate::support::Rng;
use crate::{jobs, random_text};

/// The output for each piece, with a flush after it.
fn answers(job: Job, pieces: &[&[u8]]) -> Vec<Vec<u8>> {
    let mut driver = Driver::new(job);
    pieces.iter().map(|piece| [driver.feed(piece).output, driver.flush()].concat()).collect()
}

fn joined(job: Job, pieces: &[&str]) -> String {
    let pieces: Vec<_> = pieces.iter().map(|piece| piece.as_bytes()).collect();
    String::from_utf8(answers(job, &pieces).concat()).unwrap()
}

/// The length of `text` without a last character that more bytes could complete.
fn complete_len(text: &[u8]) -> usize {
    let last = text.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
    let is_incomplete = str::from_utf8(last).is_err_and(|error| error.error_len().is_none());
    text.len() - if is_incomplete { last.len() } else { 0 }
}

#[test]
fn the_output_so_far_is_that_of_the_whole_characters_so_far() {
    let kinds = [
        Kind::Scrub,
        Kind::Case(U8X_CASE_LOWER),
        Kind::Case(U8X_CASE_TITLE),
        Kind::Normalize(U8X_NFC),
        Kind::Normalize(U8X_NFKD),
        Kind::Sanitize,
        Kind::FromUtf8(U8X_CHARSET_CP1251),
        Kind::FromUtf8(U8X_CHARSET_ISO2022_JP),
    ];
    let mut rng = Rng::new(9);
    for job in jobs(&kinds, &[U8X_REPLACE, U8X_DROP], &[0]) {
        for _ in 0..200 {
            let text = random_text(&mut rng);
            let (whole, rest) = text.split_at(complete_len(&text));
            let mut driver = Driver::new(job);
            let output = [driver.feed(&text).output, driver.flush()].concat();
            assert_eq!(output, job.at_once(whole).output, "{job:x?} on {}", text.escape_ascii());
            assert_eq!(driver.held(), rest.len() as isize);
        }
    }
}

#[test]
fn a_part_of_a_character_waits_through_a_flush() {
    let nfc = Job(Kind::Normalize(U8X_NFC), 0);
    assert_eq!(answers(nfc, &[b"a\xD0", b"\xB6"]), [&b"a"[..], "ж".as_bytes()]);
    let utf16 = Job(Kind::ToUtf8(U8X_CHARSET_UTF16), 0);
    let pieces: [&[u8]; 3] = [b"\xFF\xFEa\0\x3D", b"\xD8", b"\0\xDE"];
    assert_eq!(answers(utf16, &pieces), ["a", "", "😀"].map(str::as_bytes));
}

#[test]
fn the_text_before_a_flush_still_counts() {
    assert_eq!(joined(Job(Kind::Case(U8X_CASE_TITLE), 0), &["he", "LLO w", "orld"]), "Hello World");
    let name = Job(Kind::Sanitize, U8X_NAME);
    assert_eq!(
        joined(name, &[" Ada", " King ", "", " of", "\u{200B} ", "Love", "lace "]),
        "Ada King of Lovelace"
    );
    let utf16 = Job(Kind::FromUtf8(U8X_CHARSET_UTF16), 0);
    assert_eq!(answers(utf16, &[b"", b"a", b"b"]).concat(), utf16.at_once(b"ab").output);
}

#[test]
fn a_mark_after_a_flush_stays_apart_from_its_letter() {
    assert_eq!(joined(Job(Kind::Normalize(U8X_NFC), 0), &["e", "\u{301}"]), "e\u{301}");
}
