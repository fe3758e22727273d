//! Widths, against Unicode's files and `unicode-width`, and truncation, against a plain search.

mod support;

use std::ffi::{CString, c_int};
use std::ptr;

use icu_properties::CodePointMapData;
use icu_properties::props::{EastAsianWidth, GraphemeClusterBreak};
use support::*;
use u8x::ffi::*;
use u8x::truncate::{Cut, Extent, strimwidth, truncate};
use u8x::width::{columns, east_asian};
use unicode_width::UnicodeWidthChar;

fn east_asian_of(c: char) -> usize {
    let class = CodePointMapData::<EastAsianWidth>::new().get(c);
    if matches!(class, EastAsianWidth::Wide | EastAsianWidth::Fullwidth) { 2 } else { 1 }
}

fn oracle_east_asian(text: &[u8]) -> usize {
    String::from_utf8_lossy(text).chars().map(east_asian_of).sum()
}

#[test]
fn every_character_is_as_wide_as_unicode_width_says_but_controls_are_zero() {
    let breaks = CodePointMapData::<GraphemeClusterBreak>::new();
    each_backend(|backend| {
        for c in all_chars() {
            let is_control = breaks.get(c) == GraphemeClusterBreak::Control;
            let expected = if is_control { 0 } else { c.width().unwrap_or(0) };
            let mut bytes = [0; 4];
            assert_eq!(
                columns(c.encode_utf8(&mut bytes).as_bytes()),
                expected,
                "{backend:?} {c:?}"
            );
        }
    });
}

#[test]
#[ignore = "needs the test data"]
fn east_asian_width_is_two_for_the_wide_and_fullwidth_of_unicodes_file() {
    let file = data("ucd/EastAsianWidth.txt");
    let mut widths = vec![1; 0x11_0000];
    for line in file.lines().filter(|line| !line.starts_with('#')) {
        let Some((range, class)) = line.split_once(';') else { continue };
        let ends = Vec::from_iter(
            range.trim().split("..").map(|hex| usize::from_str_radix(hex, 16).unwrap()),
        );
        if matches!(class.split_whitespace().next(), Some("W" | "F")) {
            widths[ends[0]..=ends[ends.len() - 1]].fill(2);
        }
    }
    each_backend(|backend| {
        for c in all_chars() {
            let width = east_asian(c.encode_utf8(&mut [0; 4]).as_bytes());
            assert_eq!(width, widths[c as usize], "{backend:?} {c:?}");
        }
    });
}

#[test]
#[ignore = "needs the test data"]
fn every_qualified_emoji_takes_two_columns() {
    let mut emoji = emoji_tests();
    // Alone and without U+FE0F, an unqualified one is shown as text.
    emoji.retain(|(sequence, status)| {
        status.ends_with("-qualified") || sequence.contains('\u{200D}')
    });
    let all: String = emoji.iter().map(|(sequence, _)| sequence.as_str()).collect();
    each_backend(|backend| {
        for (sequence, _) in &emoji {
            assert_eq!(columns(sequence.as_bytes()), 2, "{backend:?} {sequence:?}");
        }
        assert_eq!(columns(all.as_bytes()), 2 * emoji.len());
    });
}

#[test]
fn the_manuals_widths_hold() {
    each_backend(|backend| {
        for (text, expected) in [
            ("", 0),
            ("a\tb\r\n\0\x7F", 2),
            ("и\u{306}", 1),
            ("\u{301}", 0),
            ("\u{AD}\u{200B}\u{FEFF}", 0),
            ("\u{1112}\u{1161}\u{11AB}", 2),
            ("कि", 2),
            ("ｱＡ", 3),
            ("❤", 1),
            ("❤\u{FE0F}", 2),
            ("⌚\u{FE0E}", 1),
            ("a\u{FE0F}", 1),
            ("😀\u{FE0E}", 2),
            ("abcdefg1\u{FE0F}\u{20E3}", 9),
            ("👩\u{200D}⌚\u{FE0E}", 2),
            ("a\u{200D}👩", 3),
            ("☝\u{1F3FD}", 2),
            ("a\u{1F3FD}", 3),
            ("🇰🇿🇰", 3),
            ("لا", 2),
        ] {
            assert_eq!(columns(text.as_bytes()), expected, "{backend:?} {text:?}");
        }
        assert_eq!(columns(b"\xE6\x97\xFF\xCC\x81"), 2);
    });
}

#[test]
fn every_backend_gives_the_sum_over_clusters_between_unmapped_pages() {
    let (mut rng, mut page, mut cases) = (Rng::new(1), Guarded::new(), Vec::new());
    each_backend(|backend| {
        // The scalar backend comes first, and sets the expected widths.
        while cases.len() < 30_000 {
            let text = rng.rough_clusters(if cases.len() % 2 == 0 { 70 } else { 400 });
            let sum: usize = oracle_clusters(&text).into_iter().map(columns).sum();
            cases.push((sum, oracle_east_asian(&text), text));
        }
        for (index, (sum, east_asian_sum, text)) in cases.iter().enumerate() {
            let text = if index % 3 == 0 { page.at(index % 64, text) } else { page.at_end(text) };
            let widths = (columns(text), east_asian(text));
            assert_eq!(widths, (*sum, *east_asian_sum), "{backend:?} {}", text.escape_ascii());
        }
    });
}

fn measures(text: &[u8]) -> [usize; 4] {
    [text.len(), std_pieces(text).len(), oracle_clusters(text).len(), columns(text)]
}

/// Tries each boundary in turn, with the marker and then without.
fn oracle_truncate(text: &[u8], limits: [usize; 4], marker: &[u8]) -> Cut {
    let offsets = boundaries(&oracle_clusters(text));
    let longest = |extra: [usize; 4]| {
        let fits = |&len: &usize| {
            let used = measures(&text[..len]);
            (0..4).all(|measure| used[measure] + extra[measure] <= limits[measure])
        };
        offsets[..offsets.partition_point(fits)].last().copied()
    };
    let plain = longest([0; 4]).unwrap();
    let stays_apart = |&len: &usize| {
        let apart = [oracle_clusters(&text[..len]), oracle_clusters(marker)].concat();
        oracle_clusters(&[&text[..len], marker].concat()) == apart
    };
    match longest(measures(marker)).filter(stays_apart) {
        Some(len) if plain < text.len() && !marker.is_empty() => Cut { len, marked: true },
        _ => Cut { len: plain, marked: false },
    }
}

fn random_marker(rng: &mut Rng) -> Vec<u8> {
    match rng.one_in(2) {
        true => rng.pick(&["", "…", "...", " [続く]"]).into(),
        false => rng.rough_clusters(5),
    }
}

fn random_limits(rng: &mut Rng, text: &[u8]) -> [usize; 4] {
    measures(text).map(|whole| if rng.one_in(2) { usize::MAX } else { rng.below(whole + 3) })
}

#[test]
fn truncate_keeps_the_most_whole_clusters_that_fit_every_limit() {
    each_backend(|backend| {
        let mut rng = Rng::new(2);
        for round in 0..12_000 {
            let text = rng.rough_clusters(if round % 4 == 0 { 400 } else { 30 });
            let (marker, limits) = (random_marker(&mut rng), random_limits(&mut rng, &text));
            let [bytes, chars, clusters, columns] = limits;
            assert_eq!(
                truncate(&text, Extent { bytes, chars, clusters, columns }, &marker),
                oracle_truncate(&text, limits, &marker),
                "{backend:?} {} to {limits:?} with {}",
                text.escape_ascii(),
                marker.escape_ascii()
            );
        }
    });
}

#[test]
fn strimwidth_cuts_between_characters_and_always_shows_its_marker() {
    each_backend(|backend| {
        let mut rng = Rng::new(3);
        for _ in 0..5_000 {
            let (text, marker) = (rng.rough_clusters(300), rng.pick(&["", "…", "日本"]).as_bytes());
            let width = rng.below(oracle_east_asian(&text) + 3);
            let is_cut = oracle_east_asian(&text) > width;
            let room = if is_cut { width.saturating_sub(oracle_east_asian(marker)) } else { width };
            let offsets = boundaries(&std_pieces(&text));
            let fitting = offsets.partition_point(|&len| oracle_east_asian(&text[..len]) <= room);
            let expected = Cut { len: offsets[fitting - 1], marked: is_cut && !marker.is_empty() };
            assert_eq!(strimwidth(&text, width, marker), expected, "{backend:?}");
        }
    });
}

/// Quadratic time would be hours here, so the test need not be timed.
#[test]
fn truncating_a_million_flags_marks_or_invisible_characters_finishes() {
    const COUNT: usize = 1_000_000;
    for (text, columns, kept) in [
        ("🇰".repeat(COUNT), COUNT - 1, 4 * (COUNT - 2)),
        (format!("a{}{}", "\u{301}".repeat(COUNT), "b".repeat(20)), 20, 2 * COUNT + 20),
        ("\u{200B}".repeat(COUNT) + &"b".repeat(21), 20, 3 * COUNT + 20),
        ("👩\u{200D}".repeat(COUNT), 1, 0),
    ] {
        let limit = Extent { columns, ..Extent::UNLIMITED };
        assert_eq!(truncate(text.as_bytes(), limit, b"").len, kept);
    }
}

#[test]
fn a_marker_never_completes_a_broken_character() {
    let limit = Extent { chars: 2, ..Extent::UNLIMITED };
    assert_eq!(truncate(b"\xE2\x80abc", limit, b"\xAE"), Cut { len: 3, marked: false });
    assert_eq!(strimwidth(b"\xE2\x80abc", 2, b"\xAE"), Cut { len: 3, marked: false });
}

#[test]
fn the_c_functions_write_what_their_offset_forms_report() {
    let mut rng = Rng::new(4);
    for _ in 0..1_000 {
        let (text, marker) = (rng.rough_clusters(40), random_marker(&mut rng));
        let [bytes, chars, graphemes, width] = random_limits(&mut rng, &text);
        let (s, len, m, m_len) =
            (text.as_ptr().cast(), text.len(), marker.as_ptr().cast(), marker.len());
        let result = |kept: isize, marked: c_int| {
            [&text[..kept as usize], &marker.repeat(marked as usize)].concat()
        };
        let mut marked = -1;
        // SAFETY: the slices outlive the calls, and the helpers keep the header's contract.
        unsafe {
            let kept =
                u8x_truncate_offset(s, len, bytes, chars, graphemes, width, m, m_len, &mut marked);
            check_every_cap(&text, Ok(&result(kept, marked)), |s, len, dst, cap| {
                u8x_truncate(s, len, bytes, chars, graphemes, width, m, m_len, dst, cap)
            });
            let kept = u8x_strimwidth_offset(s, len, width, m, m_len, &mut marked);
            check_every_cap(&text, Ok(&result(kept, marked)), |s, len, dst, cap| {
                u8x_strimwidth(s, len, width, m, m_len, dst, cap)
            });
        }
    }
}

#[test]
fn copies_hold_only_whole_characters() {
    let mut rng = Rng::new(5);
    for _ in 0..1_000 {
        let mut text = rng.rough_clusters(30);
        text.retain(|&byte| byte != 0);
        let terminated = CString::new(text.clone()).unwrap();
        // SAFETY: the helpers keep the header's contract.
        unsafe {
            check_every_cap(&text, Ok(&text), |s, len, dst, cap| u8x_copy(s, len, dst, cap));
            check_every_cap(&text, Ok(&text), |_, _, dst, cap| {
                u8x_strlcpy(dst, terminated.as_ptr(), cap)
            });
        }
    }
}

#[test]
fn bad_arguments_are_refused() {
    let (none, refused) = (ptr::null(), U8X_ERR_ARGUMENT as isize);
    let mut buffer = *b"abcdefg\0";
    let dst = buffer.as_mut_ptr().cast();
    // SAFETY: each call is refused, or keeps the header's contract.
    unsafe {
        check_contract(|s, len, dst, cap| u8x_copy(s, len, dst, cap));
        check_contract(|s, len, dst, cap| u8x_truncate(s, len, 2, 2, 2, 2, none, 0, dst, cap));
        check_contract(|s, len, dst, cap| u8x_strimwidth(s, len, 2, none, 0, dst, cap));
        // The marker is an input like the text.
        check_contract(|s, len, dst, cap| u8x_truncate(none, 0, 2, 2, 2, 2, s, len, dst, cap));
        assert_eq!(u8x_strimwidth_offset(none, 0, 1, none, 1, ptr::null_mut()), refused);
        assert_eq!(u8x_strlcpy(dst, none, 8), refused);
        assert_eq!(u8x_strlcpy(dst, dst, 8), refused);
        assert_eq!((u8x_width(none, 1), u8x_east_asian_width(none, 1)), (refused, refused));
    }
    assert_eq!(&buffer, b"abcdefg\0");
}
