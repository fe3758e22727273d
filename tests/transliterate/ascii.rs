//! The general table, the policy, and the kernel.

use any_ascii::any_ascii;
use u8x::ffi::*;
use u8x::transliterate::Scheme;
use unicode_normalization::UnicodeNormalization;

use crate::speller;
use crate::support::{
    Guarded, Rng, all_chars, call, check_contract, check_every_cap, each_backend,
};

fn general(text: &str) -> Result<String, i32> {
    call(text.as_bytes(), speller(U8X_SCHEME_GENERAL, 0))
        .map(|ascii| String::from_utf8(ascii).unwrap())
}

#[test]
fn the_letters_of_living_scripts_are_spelled_as_by_any_ascii() {
    let blocks = [
        '\u{A0}'..='\u{337}',
        'Ά'..='ԯ',
        'א'..='ת',
        'ء'..='ي',
        'ᄀ'..='ᄒ',
        'Ḁ'..='ῼ',
        'ぁ'..='ゖ',
        '一'..='龥',
        '가'..='힣',
        '𝐀'..='𝟿',
    ];
    for c in blocks.into_iter().flatten() {
        let text = String::from_iter(c.nfc());
        let expected = any_ascii(&text);
        assert!(expected.is_empty() || general(&c.to_string()) == Ok(expected), "{c:?}");
    }
}

#[test]
fn every_character_gives_short_ascii_and_the_same_in_its_normal_forms() {
    for c in all_chars().take(0x2_0000) {
        let spelling = general(&c.to_string());
        assert!(
            spelling.iter().all(|ascii| ascii.is_ascii() && ascii.len() < 10 * c.len_utf8()),
            "{c:?}"
        );
        assert_eq!(general(&String::from_iter(c.nfd())), spelling, "{c:?}");
    }
}

#[test]
fn a_spelling_keeps_the_meaning_and_shows_nothing_hidden() {
    for (text, expected) in [
        ("“Crème” — 5 €… №1", "\"Creme\" - 5 EUR... No1"),
        ("½ or 1½", "1/2 or 1 1/2"),
        ("a ≠ b", "a != b"),
        ("\u{FEFF}so\u{AD}ft\u{E0041}", "soft"),
        ("\0\t\r\n", "\0\t\r\n"),
    ] {
        assert_eq!(general(text).as_deref(), Ok(expected));
    }
}

#[test]
fn what_has_no_spelling_follows_the_policy() {
    check_contract(speller(U8X_SCHEME_GENERAL, 0));
    let text = ["жук😀\u{E000}".as_bytes(), b"\xFF!"].concat();
    let with = |flags| speller(U8X_SCHEME_GENERAL, flags);
    check_every_cap(&text, Err(U8X_ERR_UNMAPPABLE), with(0));
    check_every_cap(&text, Ok(b"zhuk???!"), with(U8X_REPLACE));
    check_every_cap(&text, Ok(b"zhuk!"), with(U8X_DROP));
    check_every_cap(&text, Ok(&[b"zhuk", &text[6..]].concat()), with(U8X_KEEP));
    check_every_cap(b"\xD0\xC2\xAD\x96", Ok(b"\xD0?"), with(U8X_KEEP));
    assert_eq!(call(b"a\xFF", with(0)), Err(U8X_ERR_INVALID_BYTE));

    let mut offset = 0;
    // SAFETY: the text is as long as is claimed.
    unsafe {
        u8x_to_ascii(0, text.as_ptr().cast(), text.len(), std::ptr::null_mut(), 0, 0, &mut offset)
    };
    assert_eq!(offset, "жук".len());
}

/// Mostly plain Russian, with what stops the kernel at every distance.
fn rough_russian(rng: &mut Rng, len: usize) -> Vec<u8> {
    const RARE: [&[u8]; 10] = [
        b"'",
        b"\xD0",
        b"\xD1",
        b"\x96",
        b"\xFF",
        b"\xCC\x86",
        b"\xCC\x88",
        b"\xD1\x91",
        b"\xD0\x81",
        b"\xE2\x80\x94",
    ];
    let (plain, odds) =
        (Vec::from_iter(('А'..='я').chain("иuе  ,\0".chars())), rng.pick(&[3, 30, 300]));
    // Half the texts have no capitals.
    let (mut text, skipped) = (Vec::new(), rng.pick(&[0, 32]));
    while text.len() < len {
        match rng.one_in(odds) {
            true => text.extend(rng.pick(&RARE)),
            false => text.extend(rng.pick(&plain[skipped..]).to_string().bytes()),
        }
    }
    text
}

/// A soft hyphen after each letter keeps the kernel from seeing any two together.
#[test]
fn the_kernel_spells_each_pair_of_letters_as_the_rules_do() {
    let letters = || ('А'..='я').chain([' ', '\'']);
    let pairs = String::from_iter(letters().flat_map(|a| letters().flat_map(move |b| [a, b, ' '])));
    let parted = String::from_iter(pairs.chars().flat_map(|c| [c, '\u{AD}']));
    each_backend(|backend| {
        for &scheme in Scheme::ALL {
            let [found, expected] =
                [&pairs, &parted].map(|text| call(text.as_bytes(), speller(scheme as i32, 0)));
            assert!(found == expected, "{scheme:?} on {backend:?}");
        }
    });
}

#[test]
fn every_backend_spells_any_bytes_as_if_they_were_mended_first() {
    let (mut rng, mut page) = (Rng::new(6), Guarded::new());
    let mut cases = Vec::new();
    for len in (0..140).chain(1000..1030).flat_map(|len| [len; 8]) {
        let (text, scheme) = (rough_russian(&mut rng, len), rng.pick(Scheme::ALL) as i32);
        let (flags, mended) = match rng.one_in(2) {
            true => (U8X_REPLACE, String::from_utf8_lossy(&text).into_owned()),
            false => (U8X_DROP, text.utf8_chunks().map(|chunk| chunk.valid()).collect()),
        };
        cases.push((text, scheme, flags, mended, None));
    }
    each_backend(|backend| {
        for (text, scheme, flags, mended, on_scalar) in &mut cases {
            let found = call(page.at_end(text), speller(*scheme, *flags)).unwrap();
            let expected = on_scalar
                .get_or_insert_with(|| call(mended.as_bytes(), speller(*scheme, *flags)).unwrap());
            assert_eq!(&found, expected, "{mended} by {scheme} on {backend:?}");
            if text.len() % 16 == 0 && text.len() < 200 {
                check_every_cap(text, Ok(expected), speller(*scheme, *flags));
            }
        }
    });
}
