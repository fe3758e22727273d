//! Sort keys as a stored format, and the room that they need.

use std::ffi::CStr;

use super::support::{all_chars, each_backend};
use super::*;

/// FNV-1a.
fn digest(digest: u64, bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(digest, |digest, &byte| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

/// If the digest changes, users' stored keys no longer hold: the version must change with it.
#[test]
fn keys_change_only_with_the_version() {
    let mut all = 0xCBF2_9CE4_8422_2325;
    let mut add = |order: Order, text: &[u8]| all = digest(digest(all, &order.key(text)), &[0]);
    add(Order::new("", 0), String::from_iter(all_chars()).as_bytes());
    let alphabets = String::from_iter((' '..'\u{1800}').chain('\u{1E00}'..'\u{2000}'));
    let latin: String = ('a'..='z').flat_map(|a| ('a'..='z').flat_map(move |b| [a, b])).collect();
    let numbers: String = (0..150).map(|len| "7".repeat(len) + " ").collect();
    for tag in all_tags() {
        add(Order::new(tag, 0), alphabets.as_bytes());
        for flags in flag_sets() {
            let texts =
                [latin.as_bytes(), numbers.as_bytes(), "Côté\u{FFFE}-Ёж".as_bytes(), b"\xE2\x82"];
            texts.into_iter().for_each(|text| add(Order::new(tag, flags), text));
        }
    }
    // SAFETY: the version is a static C string.
    let version = unsafe { CStr::from_ptr(u8x_collation_version()) };
    assert_eq!((version, all), (c"49.0.0-1", 3361428493210769425));
}

#[test]
fn the_size_macro_is_enough_for_every_character() {
    let tailored = ["ar", "da", "fr-CA", "km", "ur"].map(|tag| (tag, '\u{FFFF}'));
    for (tag, last) in [("", '\u{1FFFF}')].into_iter().chain(tailored) {
        let order = Order::new(tag, U8X_NUMERIC);
        for c in '\0'..last {
            // A key of two is as long as two can be: the separators, and any run between them.
            let text = String::from_iter([c, c]);
            assert!(order.key(&text).len() <= text.len() * 32, "{c:?} in {tag}");
        }
    }
    assert!(Order::new("", 0).key("").len() < 8);
}

#[test]
fn a_short_buffer_holds_the_start_of_the_key() {
    let long = "Côté où, ".repeat(20);
    for (tag, text) in [("ru", "Ёж и hedgehog 42"), ("fr-CA", "Côté\u{FFFE}pêché"), ("", &long)]
    {
        let order = Order::new(tag, U8X_NUMERIC);
        let key = order.key(text);
        for cap in 1..key.len() + 3 {
            let mut buffer = vec![0xAA_u8; cap];
            // SAFETY: each pointer comes with its length.
            let len = unsafe {
                u8x_sort_key(
                    order.0,
                    text.as_ptr().cast(),
                    text.len(),
                    buffer.as_mut_ptr().cast(),
                    cap,
                    order.1,
                )
            };
            let end = key.len().min(cap - 1);
            assert_eq!((len as usize, &buffer[..end], buffer[end]), (key.len(), &key[..end], 0));
        }
    }
}

#[test]
fn every_backend_gives_a_word_the_same_key() {
    let alphabets = ["abcehlsCHäåčđệơß'·", "абвеёийіїґЁЙИ\u{306}\u{301}ә", "nygbAaáÆŋ1 -я\u{323}"];
    let mut rng = Rng::new(32);
    let mut words: Vec<Vec<u8>> = (0..60).map(|len| rng.bytes(len % 20)).collect();
    for alphabet in alphabets.map(|letters| Vec::from_iter(letters.chars())) {
        // Mostly plain letters, as in real words.
        let usual = [alphabet[..4].repeat(8), alphabet.clone()].concat();
        words.extend((0..300).map(|turn| rng.string_of(&usual, turn % 34).into_bytes()));
        words.extend((0..300).map(|_| rng.string_of(&alphabet, 9).into_bytes()));
    }
    let orders: Vec<_> = all_tags().map(|tag| Order::new(tag, 0)).collect();
    let key = |order: Order, word: &[u8]| {
        let mut room = [0_u8; 2048];
        let (text, dst) = (word.as_ptr().cast(), room.as_mut_ptr().cast());
        // SAFETY: each pointer comes with its length.
        let len = unsafe { u8x_sort_key(order.0, text, word.len(), dst, room.len(), 0) };
        room[..len as usize].to_vec()
    };
    // `Order::key` leaves too little room to spare for the kernel.
    let expected: Vec<Vec<_>> =
        orders.iter().map(|order| words.iter().map(|word| order.key(word)).collect()).collect();
    each_backend(|backend| {
        for (&order, expected) in orders.iter().zip(&expected) {
            for (word, expected) in words.iter().zip(expected) {
                assert_eq!(key(order, word), *expected, "{backend:?}, {}, {word:X?}", order.0);
            }
            check_agreement(order, &words[words.len() - 300..]);
        }
    });
}
