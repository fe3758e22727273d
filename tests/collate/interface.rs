//! Names of locales, and bad arguments.

use std::collections::BTreeSet;
use std::ptr::{null, null_mut};

use super::*;

#[test]
fn the_tests_know_every_order() {
    let numbers = BTreeSet::from_iter(all_tags().map(locale));
    let is_order = |&number: &i32| {
        // SAFETY: NULL with no length is the empty text.
        unsafe { u8x_collate(number, null(), 0, null(), 0, 0, null_mut()) == U8X_OK }
    };
    assert_eq!(numbers, (-2..300).filter(is_order).collect());
}

#[test]
fn other_spellings_name_the_same_order() {
    let groups = [
        "und root C POSIX C.UTF-8 en en_US.UTF-8 de de_DE@euro fr fr-FR it pt-BR tlh qqq ff uz-Cyrl",
        "sv SV sv_SE sv_SE.UTF-8 sv_FI.iso885915@euro sv-Latn-SE swe sv-u-co-standard sv-u-nu-latn sv-x-u-co-trad",
        "de-u-co-phonebk de_DE@collation=phonebook DE-ch-1996-U-CA-GREGORY-CO-PHONEBK deu-u-co-phonebk",
        "es es-419 es_MX",
        "es-u-co-trad es@collation=traditional",
        "no nb nn nb_NO nb-Latn-NO nob",
        "fr-CA fr_CA.utf8 fr-Latn-CA fra-CA",
        "sr sr_RS sr-Cyrl-ME sr_ME@cyrillic",
        "sr-Latn sr_RS@latin sr-ME sh cnr",
        "he iw",
        "se sme se_NO.UTF-8",
        "ps fa-AF",
        "en-US-posix en_US_POSIX en-US-u-va-posix",
        "und-u-co-eor de-u-co-eor",
    ];
    let mut seen = BTreeSet::new();
    for group in groups {
        let mut tags = group.split(' ');
        let first = locale(tags.next().unwrap());
        assert!(first >= 0 && seen.insert(first), "{group}");
        tags.for_each(|tag| assert_eq!(locale(tag), first, "{tag}"));
    }
    assert_eq!(locale(""), U8X_LOCALE_ROOT);
}

#[test]
fn a_name_that_cannot_be_honoured_is_never_the_root() {
    let malformed = "x - sv- -sv sv--SE s1 Swedish sv-SE-SE sv-u sv-u-co sv-abcdefghi sv/SE sv.UTF/8 sv@1 шв sv-x";
    for tag in malformed.split(' ').chain(["sv SE", " sv"]) {
        assert_eq!(locale(tag), U8X_ERR_ARGUMENT, "{tag}");
    }
    let lacking = "zh zh_TW.UTF-8 zh-Hant yue cmn ja ko my bo en-u-co-phonebk de-u-co-search \
        und-u-co-emoji bn-u-co-trad sv-u-co-nonsense en-u-kn-true en-u-ks-level1 de@colNumeric=yes";
    for tag in lacking.split(' ') {
        assert_eq!(locale(tag), U8X_ERR_UNSUPPORTED, "{tag}");
    }
    // SAFETY: NULL is refused.
    assert_eq!(unsafe { u8x_locale(null()) }, U8X_ERR_ARGUMENT);
}

#[test]
fn a_policy_and_canonical_equivalence_are_taken_and_change_nothing() {
    for flags in [U8X_STRICT, U8X_REPLACE, U8X_KEEP, U8X_DROP | U8X_CANONICAL] {
        assert_eq!(Order(0, flags).key(b"e\xCC\x81\xFF"), Order(0, 0).key(b"\xC3\xA9\xFF"));
    }
}

#[test]
fn bad_arguments_are_refused_and_nothing_is_written() {
    let (text, mut order, mut key) = (c"ab".as_ptr(), 7, [7_u8; 8]);
    let dst = key.as_mut_ptr().cast();
    // SAFETY: each call is refused before it reads or writes.
    unsafe {
        for (locale, flags) in
            [(-1, 0), (1000, 0), (0, U8X_LANG_TR), (0, U8X_COMPATIBLE), (0, U8X_KEEP | U8X_DROP)]
        {
            assert_eq!(u8x_collate(locale, text, 2, text, 1, flags, &mut order), U8X_ERR_ARGUMENT);
            assert_eq!(u8x_sort_key(locale, text, 2, dst, 8, flags), U8X_ERR_ARGUMENT as isize);
            assert_eq!(
                u8x_sort(locale, null(), null(), 0, null_mut(), null_mut(), 0, flags),
                U8X_ERR_ARGUMENT
            );
        }
        assert_eq!(u8x_collate(0, null(), 1, text, 1, 0, &mut order), U8X_ERR_ARGUMENT);
        assert_eq!(u8x_collate(0, text, 1, null(), 1, 0, &mut order), U8X_ERR_ARGUMENT);
        for (s, dst) in [(null(), dst), (text, null_mut()), (dst.cast_const(), dst)] {
            assert_eq!(u8x_sort_key(0, s, 2, dst, 8, 0), U8X_ERR_ARGUMENT as isize);
        }
    }
    assert_eq!((order, key), (7, [7; 8]));
}

#[test]
fn sorting_refuses_missing_short_and_overlapping_buffers() {
    let (mut lengths, mut order, mut scratch) = ([1_usize; 2], [7_usize; 2], [0_usize; 20]);
    let (lengths, output, room) = (lengths.as_mut_ptr(), order.as_mut_ptr(), scratch.as_mut_ptr());
    let sort = |second, lengths, output, room: *mut usize, size| {
        // SAFETY: what is not NULL is as long as is said.
        unsafe {
            u8x_sort(0, [c"b".as_ptr(), second].as_ptr(), lengths, 2, output, room.cast(), size, 0)
        }
    };
    let a = c"a".as_ptr();
    let refused = [
        sort(null(), lengths, output, room, 72),
        sort(a, null(), output, room, 72),
        sort(a, lengths, null_mut(), room, 72),
        sort(a, lengths, output, null_mut(), 72),
        sort(a, lengths, output, room, 71),
        sort(a, lengths, lengths, room, 72),
        sort(a, lengths, room, room, 72),
        sort(room.cast(), lengths, output, room, 72),
    ];
    assert_eq!((refused, order), ([U8X_ERR_ARGUMENT; 8], [7; 2]));
    assert_eq!(sort(a, lengths, output, room, 72), U8X_OK);
    assert_eq!(order, [1, 0]);
}
