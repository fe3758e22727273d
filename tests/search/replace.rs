//! Going through all matches, and replacing them.

use support::{Rewriter, call, check_contract, check_every_cap};

use super::*;

/// All matches, `cap` to a call.
pub fn find_all(text: &[u8], needle: &[u8], flags: u32, cap: usize) -> Vec<Range<usize>> {
    let (mut all, mut spans) = (Vec::<Range<usize>>::new(), vec![[0; 2]; cap]);
    loop {
        let (s, from) = (text.as_ptr().cast(), all.last().map_or(0, |last| last.end));
        let (wanted, room) = (needle.as_ptr().cast(), spans.as_mut_ptr().cast());
        // SAFETY: the texts and the spans are live slices.
        let stored =
            unsafe { u8x_find_all(s, text.len(), wanted, needle.len(), from, flags, room, cap) };
        all.extend(spans[..stored as usize].iter().map(|&[offset, len]| offset..offset + len));
        if (stored as usize) < cap {
            return all;
        }
    }
}

fn replacer(needle: &[u8], new: &[u8], flags: u32) -> impl Rewriter {
    let ((needle, needle_len), none) = ((needle.as_ptr().cast(), needle.len()), ptr::null_mut());
    // SAFETY: the test support passes live buffers, or arguments that must be refused.
    move |s, len, dst, cap| unsafe {
        u8x_replace(
            s,
            len,
            needle,
            needle_len,
            new.as_ptr().cast(),
            new.len(),
            dst,
            cap,
            flags,
            none,
            none,
        )
    }
}

fn replaced(text: &str, needle: &str, new: &str, flags: u32) -> String {
    let result = call(text.as_bytes(), replacer(needle.as_bytes(), new.as_bytes(), flags));
    String::from_utf8(result.unwrap()).unwrap()
}

#[test]
fn only_the_bytes_of_each_match_are_replaced() {
    assert_eq!(
        replaced("Die Straße, STRASSE!", "STRASSE", "Gasse", U8X_IGNORE_CASE),
        "Die Gasse, Gasse!"
    );
    assert_eq!(replaced("é e\u{301} e", "é", "", U8X_CANONICAL), "  e");
    assert_eq!(replaced("Cafe\u{301}s", "Cafe", "Bar", U8X_IGNORE_ACCENTS), "Bars");
    assert_eq!(replaced("Maße", "s", "-", U8X_IGNORE_CASE), "Ma-e");
    assert_eq!(replaced("🇷🇺🇸🇪🇺🇸", "🇺🇸", "US", U8X_WHOLE_GRAPHEMES), "🇷🇺🇸🇪US");
    assert_eq!([replaced("aaa", "aa", "a", 0), replaced("abc", "", "x", 0)], ["aa", "abc"]);
}

#[test]
fn exact_replacing_agrees_with_the_standard_library() {
    let (mut rng, alphabet) = (Rng::new(8), ['a', 'a', 'ж', '中']);
    for round in 0..3000 {
        let [text, tail, new] = [round % 400, 3, 5].map(|most| rng.string_of(&alphabet, most));
        let needle = format!("a{tail}");
        assert_eq!(replaced(&text, &needle, &new, 0), text.replace(&needle, &new));
    }
}

#[test]
fn the_policy_applies_between_the_matches_and_to_the_replacement_at_every_capacity() {
    let mut rng = Rng::new(9);
    for round in 0..6000 {
        let (text, needle, flags) = random_search(&mut rng, 8);
        let new = rng.pick(&[&b""[..], b"-", "жж".as_bytes(), b"\x81", b"x\xFF\xCC"]);
        let (mut pieces, mut end) = (Vec::new(), 0);
        for span in find_all(&text, &needle, flags, 99) {
            pieces.extend([&text[end..span.start], new]);
            end = span.end;
        }
        pieces.push(&text[end..]);

        let policy = rng.pick(&[0, U8X_REPLACE, U8X_KEEP, U8X_DROP]);
        let chunks = pieces.iter().flat_map(|piece| piece.utf8_chunks());
        let apart = pieces.iter().flat_map(|piece| std_pieces(piece));
        let validity = u8x::validate::validate(&text).and(u8x::validate::validate(new));
        let expected = match (policy, validity) {
            (0, Err(error)) => Err(-(error.kind as i32)),
            (U8X_DROP, _) => Ok(chunks.map(|chunk| chunk.valid()).collect::<String>().into()),
            (U8X_REPLACE, _) => Ok(pieces
                .iter()
                .map(|piece| String::from_utf8_lossy(piece))
                .collect::<String>()
                .into()),
            _ if apart.eq(std_pieces(&pieces.concat())) => Ok(pieces.concat()),
            _ => Err(U8X_ERR_INCOMPLETE),
        };
        let function = replacer(&needle, new, flags | policy);
        assert_eq!(call(&text, &function), expected, "{} {policy:#x}", text.escape_ascii());
        if round % 10 == 0 {
            check_every_cap(&text, expected.as_deref().map_err(|&code| code), function);
        }
    }
}

/// A loop over `u8x_find` is quadratic on each of these, and would take minutes.
#[test]
fn a_pass_one_match_at_a_time_is_linear() {
    const COUNT: usize = 200_000;
    for (needle, flags) in [
        ("🇺🇺", U8X_WHOLE_GRAPHEMES),
        ("\u{1161}", U8X_CANONICAL),
        ("\u{16121}", U8X_COMPATIBLE | U8X_IGNORE_CASE),
    ] {
        let (text, needle) = (needle.repeat(COUNT), needle.as_bytes());
        assert_eq!(find_all(text.as_bytes(), needle, flags, 1).len(), COUNT);
        assert_eq!(count(text.as_bytes(), needle, flags), COUNT as isize);
    }
    let bad_bytes = vec![0xFF; COUNT];
    assert_eq!(call(&vec![b'a'; COUNT], replacer(b"a", &bad_bytes, U8X_DROP)), Ok(vec![]));
}

#[test]
fn bad_arguments_are_refused() {
    check_contract(replacer(b"a", b"bc", U8X_IGNORE_CASE));
    assert_eq!(call(b"a", replacer(b"a", b"b", U8X_BACKWARDS)), Err(U8X_ERR_ARGUMENT));
    let long = vec![b'a'; U8X_NEEDLE_MAX + 1];
    assert_eq!(call(b"a", replacer(&long, b"b", U8X_CANONICAL)), Err(U8X_ERR_NEEDLE_TOO_LONG));

    let (a, mut buffer, none) = (c"a".as_ptr(), [0_usize; 2], ptr::null_mut());
    let (spans, refused) = (buffer.as_mut_ptr(), U8X_ERR_ARGUMENT as isize);
    // SAFETY: NULL is never read or written, nor is a buffer that holds an argument.
    unsafe {
        assert_eq!(u8x_find_all(a, 1, a, 0, 0, 0, spans, 1), refused);
        assert_eq!(u8x_find_all(a, 1, a, 1, 0, 0, none, 1), refused);
        assert_eq!(u8x_find_all(a, 1, spans.cast(), 1, 0, 0, spans, 1), refused);
        assert_eq!([0, 2].map(|from| u8x_find_all(a, 1, a, 1, from, 0, none, 0)), [0; 2]);
        assert_eq!(
            u8x_replace(a, 1, a, 1, spans.cast(), 1, spans.cast(), 8, 0, none, none),
            refused
        );
    }
}
