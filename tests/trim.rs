//! Trimming, padding and cutting by bytes, against the same done on lists of characters.
//! The PHP extension's tests compare them with mbstring itself.

mod support;

use std::ptr;

use support::*;
use u8x::cut::strcut;
use u8x::ffi::*;
use u8x::trim::{Sides, trim, trim_chars};

#[test]
fn trim_takes_off_white_space_nul_and_the_mongolian_vowel_separator() {
    let white_space = icu_properties::CodePointSetData::new::<icu_properties::props::WhiteSpace>();
    for c in all_chars() {
        let is_space = white_space.contains(c) || matches!(c, '\0' | '\u{180E}');
        let left = trim(c.encode_utf8(&mut [0; 4]).as_bytes(), Sides::Both);
        assert_eq!(left.is_empty(), is_space, "{c:?}");
    }
    assert_eq!(trim(b" \xA0 a \x85\xC2\xA0", Sides::Both), 1..6);
}

#[test]
fn trim_chars_stops_at_the_first_character_outside_the_set() {
    let mut rng = Rng::new(1);
    for _ in 0..20_000 {
        let chars = rng.rough_clusters(30);
        let (set, strangers) = (std_pieces(&chars), rng.rough_clusters(8));
        let mut text = Vec::new();
        for _ in 0..rng.below(80) {
            let is_stranger = set.is_empty() || rng.one_in(25);
            text.extend(if is_stranger { &strangers } else { rng.pick(&set) });
        }
        let pieces = std_pieces(&text);
        let offsets = boundaries(&pieces);
        let start = pieces.iter().position(|piece| !set.contains(piece)).unwrap_or(pieces.len());
        let end = pieces.iter().rposition(|piece| !set.contains(piece)).map_or(0, |last| last + 1);
        assert_eq!(trim_chars(&text, &chars, Sides::Left), offsets[start]..text.len());
        assert_eq!(trim_chars(&text, &chars, Sides::Right), 0..offsets[end]);
        assert_eq!(trim_chars(&text, &chars, Sides::Both), offsets[start]..offsets[end.max(start)]);
    }
}

#[test]
fn bad_bytes_match_only_the_same_bytes() {
    assert_eq!(trim_chars("Ж".as_bytes(), b"\x96\xD0", Sides::Both), 0..2);
    assert_eq!(trim_chars(b"\xFF\xFE\xEF\xBF\xBD", b"\xFF", Sides::Both), 1..5);
    assert_eq!(trim_chars(b"\xE2\x82a\xE2", b"\xE2", Sides::Both), 0..3);
}

/// Searching the set for each character would take hours, so the test need not be timed.
#[test]
fn trimming_a_million_different_characters_finishes() {
    let chars = String::from_iter(all_chars().filter(|&c| c != 'x'));
    let text = format!("{}x", String::from_iter(chars.chars().rev()));
    assert_eq!(trim_chars(text.as_bytes(), chars.as_bytes(), Sides::Both), chars.len()..text.len());
}

fn pad_with(length: usize, padding: &[u8], sides: i32) -> impl Rewriter {
    // SAFETY: the helpers that call this keep the header's contract.
    move |s, len, dst, cap| unsafe {
        u8x_pad(s, len, length, padding.as_ptr().cast(), padding.len(), sides, dst, cap)
    }
}

#[test]
fn pad_repeats_the_padding_from_its_start_on_each_side() {
    let mut rng = Rng::new(2);
    for _ in 0..3_000 {
        let padding_len = rng.pick(&[1, 8]);
        let (text, padding) = (rng.rough_clusters(12), rng.rough_clusters(padding_len));
        let (length, sides) = (rng.below(40), rng.pick(&[U8X_LEFT, U8X_RIGHT, U8X_BOTH]));
        if padding.is_empty() {
            assert_eq!(call(&text, pad_with(length, &padding, sides)), Err(U8X_ERR_ARGUMENT));
            continue;
        }
        let missing = length.saturating_sub(std_pieces(&text).len());
        let left = [missing, 0, missing / 2][(sides - U8X_LEFT) as usize];
        let fill = |count| {
            String::from_iter(String::from_utf8_lossy(&padding).chars().cycle().take(count))
        };
        let expected = [fill(left).as_bytes(), &text, fill(missing - left).as_bytes()].concat();
        assert!(expected.len() <= text.len() + 4 * length);
        check_every_cap(&text, Ok(&expected), pad_with(length, &padding, sides));
    }
}

#[test]
fn huge_padding_is_counted_without_being_made() {
    let most = isize::MAX as usize;
    let mut buffer = [0xAA_u8; 6];
    let mut pad = |length, padding: &str| {
        let dst = buffer.as_mut_ptr().cast();
        (pad_with(length, padding.as_bytes(), U8X_BOTH)(c"a".as_ptr(), 1, dst, 6), buffer)
    };
    assert_eq!(pad(most, "-="), (isize::MAX, *b"-=-=-\0"));
    for (length, padding) in [(most + 1, "-"), (most, "я"), (usize::MAX, "😀")] {
        let (status, written) = pad(length, padding);
        assert_eq!((status, written[0]), (U8X_ERR_OVERFLOW as isize, 0));
    }
}

#[test]
fn strcut_moves_both_ends_back_to_the_start_of_a_character() {
    let mut rng = Rng::new(3);
    for _ in 0..20_000 {
        let text = rng.rough_clusters(20);
        let (offsets, len) = (boundaries(&std_pieces(&text)), text.len() as i128);
        let floor = |at: i128| *offsets.iter().rfind(|&&offset| offset as i128 <= at).unwrap();
        let [start, count] = [(); 2].map(|()| match rng.one_in(8) {
            true => rng.pick(&[isize::MIN, isize::MAX]),
            false => rng.below(61) as isize - 30,
        });
        let from = (start as i128 + if start < 0 { len } else { 0 }).clamp(0, len);
        let most = (count as i128 + if count < 0 { len - from } else { 0 }).max(0);
        assert_eq!(
            strcut(&text, start, Some(count)),
            floor(from)..floor(floor(from) as i128 + most)
        );
    }
}

#[test]
fn bad_arguments_are_refused() {
    let (text, refused) = (c" a ".as_ptr(), U8X_ERR_ARGUMENT as isize);
    let mut offset = 7;
    check_contract(pad_with(0, b" ", U8X_LEFT));
    assert_eq!(call(b"a", pad_with(3, b" ", 0)), Err(U8X_ERR_ARGUMENT));
    let mut buffer = *b"--------";
    let dst = buffer.as_mut_ptr().cast();
    // SAFETY: each call is refused, or keeps the header's contract.
    unsafe {
        assert_eq!(u8x_pad(text, 3, 5, dst, 1, U8X_LEFT, dst, 8), refused);
        assert_eq!(u8x_trim(text, 3, 4, &mut offset), refused);
        assert_eq!(u8x_trim(ptr::null(), 3, U8X_BOTH, &mut offset), refused);
        assert_eq!(u8x_trim_chars(text, 3, ptr::null(), 1, U8X_BOTH, &mut offset), refused);
        assert_eq!(u8x_strcut(ptr::null(), 1, 0, 1, &mut offset), refused);
        assert_eq!(u8x_trim_chars(text, 3, ptr::null(), 0, U8X_BOTH, ptr::null_mut()), 3);
    }
    assert_eq!((offset, &buffer), (7, b"--------"));
}
