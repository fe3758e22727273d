//! Each rule, on the smallest text that shows it.

use crate::{ALLOW_ALL, BMP_ONLY, NAME, PLAIN, assert_cleans, assert_stays, clean, try_clean};
use u8x::Policy;
use u8x::sanitize::{Options, is_blank};

#[test]
fn bad_bytes_are_replaced_unless_another_policy_is_chosen() {
    let with = |policy| try_clean(b"<scr\xFFipt>", Options { policy, ..PLAIN });
    assert_eq!(clean(b"<scr\xFFipt>", PLAIN), "<scr\u{FFFD}ipt>");
    assert_eq!(with(Policy::Drop).unwrap(), "<script>");
    assert_eq!(with(Policy::Strict).unwrap_err().offset, 4);
    assert!(with(Policy::Keep).is_err());
}

#[test]
fn a_removal_never_fuses_bad_bytes_into_a_character() {
    assert_eq!(clean(b"\xE2\x80\x01\xAE", PLAIN), "\u{FFFD}\u{FFFD}");
    assert_eq!(clean(b"\xE2\x80\x01\xAE", Options { policy: Policy::Drop, ..PLAIN }), "");
}

#[test]
fn controls_go_and_odd_newlines_become_line_feeds() {
    assert_cleans("a\0\x1B\x7F\u{9F}\t\r\n\x0B\x0C\u{85}b", PLAIN, "a\t\r\n\n\n\nb");
    assert_cleans("\u{FEFF}a\u{FEFF}\u{FDD0}\u{FFFF}\u{10FFFF}", ALLOW_ALL, "a");
}

#[test]
fn private_use_and_unassigned_code_points_need_their_flags() {
    let text = "\u{E000}\u{378}\u{F0000}\u{1FC00}";
    assert_cleans(text, PLAIN, "\u{1FC00}");
    assert_cleans(text, Options { allow_private_use: true, ..PLAIN }, "\u{E000}\u{F0000}\u{1FC00}");
    assert_cleans(text, Options { allow_unassigned: true, ..PLAIN }, "\u{378}\u{1FC00}");
    assert_stays("\u{1FC00}\u{FE0F}\u{200D}\u{1FC01}");
}

#[test]
fn text_is_normalized_across_what_was_removed() {
    assert_cleans("e\x01\u{200B}\u{200D}\u{301}", PLAIN, "é");
    assert_cleans("\u{1100}\u{FEFF}\u{1161}\0\u{11A8}", PLAIN, "각");
    assert_cleans("a\u{301}\u{202A}\u{323}", PLAIN, "\u{1EA1}\u{301}");
}

#[test]
fn a_lone_mark_composes_exactly_where_nfc_says() {
    use unicode_normalization::UnicodeNormalization;
    let marks = "\u{301}\u{323}\u{340}\u{344}\u{654}\u{9BE}\u{BBE}\u{F73}\u{3099}";
    for base in "aqâéऩهاেகெかあ".chars() {
        for mark in marks.chars() {
            let text = format!("{base}{mark}-");
            assert_cleans(&text, PLAIN, &text.nfc().collect::<String>());
        }
    }
}

#[test]
fn joiners_stay_in_the_scripts_that_use_them() {
    for word in [
        "می\u{200C}خواهم",
        "ه\u{200D} \u{200D}ه",
        "ل\u{200D}\u{200C}\u{200D}ا",
        "بَ\u{200C}ب",
        "क्\u{200D}ष क्\u{200C}ष",
        "ශ්\u{200D}රී",
        "র\u{200D}্যাব",
        "അവന്\u{200D}",
    ] {
        assert_stays(word);
    }
    assert_cleans("pay\u{200D}pa\u{200C}l", PLAIN, "paypal");
    assert_cleans("\u{200C}ب\u{200C}\u{200C}\u{200C}ب\u{200C} ", PLAIN, "ب\u{200C}ب ");
    assert_cleans("क्\u{200D}\u{200C}\u{200D}ष\u{200D}", PLAIN, "क्\u{200D}ष");
}

#[test]
fn a_joiner_stays_only_between_two_emoji() {
    assert_cleans("\u{200D}👩\u{200D}\u{200D}🔧\u{200D}a", PLAIN, "👩\u{200D}🔧a");
    assert_cleans("👩\u{200C}🔧1\u{200D}🔧", PLAIN, "👩🔧1🔧");
}

#[test]
fn context_is_judged_as_it_will_stand_in_the_output() {
    assert_cleans("👩\x01\u{200D}\u{E000}\u{200B}🔧", PLAIN, "👩\u{200D}🔧");
    assert_cleans("👩\u{200D}\u{E000}🔧", ALLOW_ALL, "👩\u{E000}🔧");
    assert_cleans("❤\u{200B}\u{FE0F}", PLAIN, "❤\u{FE0F}");
    assert_cleans("❤\u{AD}\u{FE0F}", PLAIN, "❤\u{AD}");
    assert_cleans("❤\u{AD}\u{FE0F}", NAME, "❤\u{FE0F}");
    assert_cleans("❤\u{FE0F}\u{200D}🔥", BMP_ONLY, "❤\u{FE0F}\u{FFFD}");
}

#[test]
fn zero_width_spaces_stay_between_words_of_unspaced_scripts() {
    for words in
        ["ไม่\u{200B}ใช่", "ສະ\u{200B}ບາຍ", "ខ្ញុំ\u{200B}ទៅ", "မြန်\u{200B}မာ", "ไป\u{200B}Paris"]
    {
        assert_stays(words);
    }
    assert_cleans("\u{200B}ก\u{200B}\u{200B}ข\u{200B} ค\u{200B}", PLAIN, "ก\u{200B}ข ค");
    assert_cleans("a\u{200B}b\u{2060}c\u{2062}d", PLAIN, "abcd");
}

#[test]
fn one_selector_stays_after_a_base_that_takes_it() {
    for pair in [
        "☺\u{FE0E}",
        "#\u{FE0F}",
        "葛\u{E0100}",
        "不\u{FE00}",
        "∩\u{FE00}",
        "0\u{FE00}",
        "。\u{FE01}",
        "\u{1000}\u{FE00}\u{1031}\u{FE00}",
        "\u{1820}\u{180B}",
    ] {
        assert_stays(pair);
        let selector = pair.chars().next_back().unwrap();
        assert_cleans(&format!("{pair}{selector}\u{FE00}\u{E0101}"), PLAIN, pair);
        assert_cleans(&format!("{selector}a{selector} {selector}"), PLAIN, "a ");
    }
    assert_cleans("😀\u{E0100}\u{FE01}葛\u{FE0F}", PLAIN, "😀葛");
}

#[test]
fn tags_stay_only_as_the_flag_of_a_subdivision() {
    let tags = |ascii: &str| -> String {
        ascii.bytes().map(|b| char::from_u32(0xE0000 + u32::from(b)).unwrap()).collect()
    };
    for code in ["ustx\x7F", "fr1\x7F", "001abcd\x7F"] {
        assert_stays(&format!("🏴{}", tags(code)));
        assert_cleans(&format!("😀{}", tags(code)), PLAIN, "😀");
    }
    for smuggled in ["gbwls", "gb\x7F", "12345678\x7F", "obey me\x7F", "GBWLS\x7F", "\x7F"] {
        assert_cleans(&format!("🏴{}", tags(smuggled)), PLAIN, "🏴");
    }
    assert_cleans(
        &format!("🏴{}", tags("ustx\x7Fmore\x7F")),
        PLAIN,
        &format!("🏴{}", tags("ustx\x7F")),
    );
}

#[test]
fn fillers_stay_only_in_incomplete_syllables() {
    assert_stays("\u{1100}\u{1160} \u{115F}\u{1161} \u{115F}\u{1160}\u{11A8}");
    assert_cleans("\u{115F}\u{1160}a\u{3164}\u{FFA0}가\u{1160}", PLAIN, "a가");
    assert_cleans("\u{1100}\u{1160}\u{1160}", PLAIN, "\u{1100}\u{1160}");
}

#[test]
fn hints_and_the_format_controls_of_real_spelling_stay() {
    assert_stays("Silben\u{AD}trennung \u{200E}\u{200F}\u{61C}");
    assert_stays("ל\u{5B7}\u{34F}\u{5B4}ם \u{1828}\u{180E}\u{1820} \u{600}١٢");
    assert_cleans("a\u{34F}b\u{180E}c", PLAIN, "abc");
}

#[test]
fn marks_past_the_eighth_go_after_composing_and_ordering() {
    let strokes = |count| "\u{336}".repeat(count);
    assert_stays(&format!("a{}b{}", strokes(8), strokes(8)));
    assert_cleans(&format!("a{}b", strokes(9)), PLAIN, &format!("a{}b", strokes(8)));
    assert_cleans(&format!("e{}\u{301}", strokes(50)), PLAIN, &format!("é{}", strokes(8)));
    assert_cleans(&strokes(9), PLAIN, &strokes(8));
    assert_cleans(&format!("क{}", "ा".repeat(9)), PLAIN, &format!("क{}", "ा".repeat(8)));
}

#[test]
fn invisible_characters_do_not_restart_the_count_of_marks() {
    for invisible in ["\u{AD}", "\u{200D}", "\u{200E}", "\u{34F}", "\u{2066}\u{2069}"] {
        let text = format!("ب{}", format!("\u{336}\u{336}\u{336}{invisible}").repeat(9));
        let marks = clean(&text, PLAIN).matches(['\u{336}', '\u{34F}']).count();
        assert_eq!(marks, 8, "{invisible:?}");
    }
}

#[test]
fn a_name_is_one_trimmed_line_without_direction_controls() {
    assert_cleans("\u{FEFF}\u{A0}кот\u{200B}", NAME, "кот");
    assert_cleans(" a \x01 b\r\n\u{2028}c\u{3000}d e\u{85}\u{200B} ", NAME, "a b c d e");
    assert_cleans("a\u{AD}\u{200F}\u{2067}b\u{2069}", NAME, "ab");
    assert_cleans(" \u{3164}\t", NAME, "");
}

#[test]
fn bmp_only_also_catches_what_nfc_moves_out_of_the_plane() {
    assert_cleans("до😀после", BMP_ONLY, "до\u{FFFD}после");
    assert_cleans("\u{FA6C}", PLAIN, "\u{242EE}");
    assert_cleans("\u{FA6C}葛\u{E0100}", BMP_ONLY, "\u{FFFD}葛");
}

#[test]
fn blank_text_has_nothing_visible() {
    for text in ["", " \t\n", "\u{3164}\u{A0}\u{FFA0}", "\u{200B}\u{FE0F}\u{E0041}", "\u{2800}"] {
        assert!(is_blank(text.as_bytes()), "{text:?}");
    }
    for text in [&b" . "[..], b" \xFF", b"\xE2\x80", "\u{301}".as_bytes(), "⠁\u{2800}".as_bytes()]
    {
        assert!(!is_blank(text), "{text:?}");
    }
}
