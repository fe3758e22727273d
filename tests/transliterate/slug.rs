//! Slugs.

use u8x::ffi::*;
use u8x::transliterate::Scheme;

use crate::support::{Rng, all_chars, call, check_contract, check_every_cap};
use crate::{scheme, slugger};

fn slug(text: &str, scheme: i32) -> String {
    String::from_utf8(call(text.as_bytes(), slugger(scheme, b"-", 0)).unwrap()).unwrap()
}

#[test]
fn titles_give_letters_and_digits_between_single_separators() {
    for (name, title, expected) in [
        ("", "  Hello,  World! -- 3.14_x ", "hello-world-3-14-x"),
        ("", "Crème brûlée & Straße", "creme-brulee-strasse"),
        ("", "Don’t say 'no', 5'10", "dont-say-no-5-10"),
        ("", "Объявление №5: щи™ 100€", "obyavlenie-5-shchi-100"),
        ("", "I ❤️ NY😀x, so\u{AD}ft", "i-ny-x-soft"),
        ("", "iPhone北京2024 한국", "iphone-bei-jing-2024-hangug"),
        ("", "1½ m²", "1-1-2-m2"),
        ("", "?!", ""),
        ("ru-gost", "Съешь это", "sesh-eto"),
        ("uk", "Сім'я Юрія", "simia-yuriia"),
        ("de", "Über Mu\u{308}ller", "ueber-mueller"),
    ] {
        check_every_cap(title.as_bytes(), Ok(expected.as_bytes()), slugger(scheme(name), b"-", 0));
    }
}

#[test]
fn the_separator_is_any_text_and_bad_bytes_follow_the_policy() {
    check_contract(slugger(0, b"-", 0));
    assert_eq!(call(b"a b", slugger(0, b"", 0)), Ok(b"ab".to_vec()));
    check_every_cap(b"a b", Ok("a··b".as_bytes()), slugger(0, "··".as_bytes(), 0));
    assert_eq!(call(b"a b", slugger(0, b"\xFF", 0)), Err(U8X_ERR_ARGUMENT));
    check_every_cap(b"a\xFFb", Err(U8X_ERR_INVALID_BYTE), slugger(0, b"-", 0));
    check_every_cap(b"a\xFFb", Ok(b"a-b"), slugger(0, b"-", U8X_REPLACE));
    check_every_cap(b"a\xFFb", Ok(b"ab"), slugger(0, b"-", U8X_DROP));
    assert_eq!(call(b"a", slugger(0, b"-", U8X_KEEP)), Err(U8X_ERR_ARGUMENT));
}

#[test]
fn any_slug_has_the_shape_of_one_and_is_its_own_slug() {
    let mut rng = Rng::new(7);
    for round in 0..5000 {
        let (text, scheme) = (rng.text(round % 60), rng.pick(Scheme::ALL) as i32);
        let found = slug(&text, scheme);
        let is_word = |word: &str| {
            !word.is_empty() && word.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9'))
        };
        assert!(found.is_empty() || found.split('-').all(is_word), "{text:?} gave {found}");
        assert_eq!(slug(&found, scheme), found);
    }
}

/// FNV-1a.
fn digest(slugs: impl Iterator<Item = String>) -> u64 {
    let bytes = slugs.flat_map(|slug| (slug + "\n").into_bytes());
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

/// People store slugs in URLs. If this fails, mend the change, not the digests.
#[test]
fn slugs_are_as_released() {
    let general = digest(all_chars().map(|c| slug(&format!("a{c}b"), U8X_SCHEME_GENERAL)));
    let alphabets = ["'аеёиійїєъьюяыэбгзцщѓђџқ ", "αεηιίουύϋγκμπντζχδ ", "äöüßđ "];
    let mut texts =
        Vec::from_iter(('À'..'ԯ').map(|c| format!("{c} x{c}x")).chain(["България".into()]));
    for alphabet in alphabets.map(|letters| Vec::from_iter(letters.chars())) {
        for (a, b) in alphabet.iter().flat_map(|a| alphabet.iter().map(move |b| (a, b))) {
            texts.push(alphabet.iter().map(|c| format!("{a}{b}{c} ")).collect());
        }
    }
    let named =
        digest((1..=14).flat_map(|scheme| texts.iter().map(move |text| slug(text, scheme))));
    assert_eq!((general, named), (0x225F_8738_D228_96EE, 0xD1E1_3ECF_1706_8367));
}
