//! What detection promises whatever the statistics say.

use u8x::charset::Charset::{self, *};
use u8x::detect::{Guess, detect};

use crate::accuracy_rows::{Codec, cut, held_out};
use crate::encode;
use crate::support::{Guarded, Rng, each_backend};

const RUSSIAN: &str = "Соединение с базой данных потеряно, повторите попытку позже. ";

fn charset_of(text: &[u8]) -> Charset {
    detect(text, &[]).charset
}

#[test]
fn ascii_is_named_ascii_or_else_after_a_candidate_that_holds_it() {
    for text in [&b""[..], b"plain\ttext\r\n", b"\x1B[1mbold\x1B[0m\x0C\x1A"] {
        assert_eq!((charset_of(text), detect(text, &[]).confidence), (Ascii, 1.0));
        assert_eq!(detect(text, &[Cp1251, Utf8]).charset, Utf8);
        assert_eq!(detect(text, &[Koi8R]).charset, Koi8R);
    }
}

#[test]
fn valid_utf8_always_wins_when_it_is_a_candidate() {
    let mut rng = Rng::new(1);
    for len in (0..3000).map(|round| 2 + round % 60) {
        let text = rng.text(len);
        let expected = if text.is_ascii() { Ascii } else { Utf8 };
        assert_eq!(charset_of(text.as_bytes()), expected, "{text:?}");
    }
    assert_eq!(detect(RUSSIAN.as_bytes(), &[Cp1251]).charset, Cp1251);
    assert!(detect(RUSSIAN.as_bytes(), &[Cp1251]).is_doubtful());
}

#[test]
fn a_legacy_word_that_is_valid_utf8_gets_low_confidence() {
    let guess = detect(&encode("CP866", "так"), &[]);
    assert_eq!(guess.charset, Utf8);
    assert!(guess.confidence < 0.5, "{guess:?}");
    assert_eq!(detect(&encode("CP866", "так"), &[Cp866, Cp1251]).charset, Cp866);
}

#[test]
fn a_short_word_of_utf8_makes_a_legacy_line_doubtful() {
    let line = ["echo 'Да'; // ".as_bytes(), &encode("CP1251", RUSSIAN)].concat();
    assert!(detect(&line, &[]).is_doubtful());
}

#[test]
fn short_words_in_utf8_are_not_doubtful() {
    for word in ["так", "да", "я", "Ні", "café", "Größe", "№ 5", "5 €", "日本語", "ok 👍", "שלום"]
    {
        assert!(!detect(word.as_bytes(), &[]).is_doubtful(), "{word}");
    }
}

#[test]
#[ignore = "needs test data that has no public home"]
fn utf8_with_a_damaged_byte_or_a_cut_off_end_is_still_utf8() {
    let mut rng = Rng::new(2);
    for (language, least_beyond_ascii) in [("ru", 12), ("kk", 12), ("el", 12), ("cs", 4)] {
        let lines = held_out(language);
        for text in cut(&lines, 24, least_beyond_ascii).into_iter().take(500) {
            let mut bytes = text.clone().into_bytes();
            let last_lead = bytes.iter().rposition(|&byte| byte >= 0xC0).unwrap();
            assert_eq!(charset_of(&bytes[..=last_lead]), Utf8, "{text} cut off");
            let at = rng.below(bytes.len());
            bytes[at] = rng.pick(b"?\xFF\xE0\x98");
            assert_eq!(charset_of(&bytes), Utf8, "{text} damaged at {at}");
        }
    }
    assert_eq!(charset_of(b"caf\xE9"), Cp1252, "a last letter is no cut-off end");
}

#[test]
fn a_byte_order_mark_decides_whatever_the_candidates() {
    for (text, expected) in [
        (&b"\xFF\xFE\x3C\x04\x38\x04\x40\x04"[..], Utf16Le),
        (b"\xFE\xFF\x04\x3C", Utf16Be),
        (b"\xFF\xFE\0\0\x3C\x04\0\0", Utf32Le),
        (b"\0\0\xFE\xFF\0\0\x04\x3C", Utf32Be),
    ] {
        assert_eq!(charset_of(text), expected);
        assert_eq!(detect(text, &[Cp1251]).charset, expected);
    }
    assert_eq!(charset_of(b"\xEF\xBB\xBFa"), Utf8);
}

#[test]
fn file_headers_programs_and_random_bytes_are_binary() {
    let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
    for data in [
        &b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\x01"[..],
        b"\xFF\xD8\xFF\xE0\0\x10JFIF\0\x01",
        b"\x1F\x8B\x08\0\0\0\0\0",
        b"GIF89a\x01\0\x01\0\x80\0\0\xFF\xFF\xFF",
        &program,
    ] {
        assert_eq!(charset_of(data), Binary, "{}", data[..8].escape_ascii());
    }
    let mut rng = Rng::new(3);
    for (len, most_missed) in [(16, 50), (32, 5), (64, 0), (4096, 0)] {
        let mut random = || (0..len).map(|_| rng.next() as u8).collect::<Vec<_>>();
        // A short string may hold no control byte at all, but it must not pass for good text.
        let is_missed =
            |guess: &Guess| guess.charset != Binary && (len > 64 || !guess.is_doubtful());
        let missed = (0..1000).map(|_| detect(&random(), &[])).filter(is_missed).count();
        assert!(missed <= most_missed, "{missed} of 1000 strings of {len} bytes");
    }
}

#[test]
fn text_with_a_stray_control_or_padding_is_not_binary() {
    for text in [format!("{RUSSIAN}\0{RUSSIAN}"), format!("Иванов{}", "\0".repeat(26))] {
        assert_eq!(charset_of(&encode("CP1251", &text)), Cp1251);
    }
}

#[test]
fn frames_drawn_under_dos_are_cp866() {
    let table = "┌──────┬──────┐\r\n│ Имя  │ Цена │\r\n└──────┴──────┘\r\n";
    assert_eq!(charset_of(&encode("CP866", table)), Cp866);
}

#[test]
fn text_in_a_charset_that_is_no_candidate_is_doubtful() {
    let guess = detect(&encode("CP1251", RUSSIAN), &[Utf8, Cp1252]);
    assert_eq!(guess.charset, Cp1252);
    assert!(guess.is_doubtful());
    assert_eq!(detect(b"\xE4\xE0", &[Ascii]).confidence, 0.0);
}

#[test]
fn the_order_of_the_candidates_does_not_matter() {
    let text = encode("CP1251", RUSSIAN);
    assert_eq!(detect(&text, &[Pt154, Kz1048, Cp1251]), detect(&text, &[Cp1251, Kz1048, Pt154]));
    assert_eq!(charset_of(&text), Cp1251);
}

#[test]
fn one_telling_word_is_found_at_any_place_on_every_backend() {
    let russian = encode("CP1251", &RUSSIAN.repeat(12));
    let kazakh = encode("RK1048", " қазақ тілі мен әдебиеті ");
    let mut page = Guarded::new();
    each_backend(|backend| {
        for len in 300..russian.len() {
            assert_eq!(charset_of(page.at_end(&russian[..len])), Cp1251, "{backend:?}");
            for tail in [0, 1, 70] {
                let text = [&russian[..len], &kazakh, &russian[..tail]].concat();
                assert_eq!(charset_of(page.at_end(&text)), Kz1048, "{backend:?} at {len}");
            }
        }
    });
}

#[test]
#[ignore = "needs test data that has no public home"]
fn whole_files_are_recognised_with_confidence() {
    for (language, label, expected) in [
        ("ru", "CP1251", Cp1251),
        ("ru", "KOI8-R", Koi8R),
        ("ru", "CP866", Cp866),
        ("uk", "KOI8-U", Koi8U),
        ("sr", "ISO-8859-5", Iso8859_5),
        ("kk", "RK1048", Kz1048),
        ("kk", "PT154", Pt154),
        ("de", "CP1252", Cp1252),
    ] {
        let lines = held_out(language);
        let codec = Codec::new(label);
        let lines: Vec<_> = lines.iter().filter_map(|line| codec.encode(line)).collect();
        let guess = detect(&lines.join(&b'\n'), &[]);
        assert_eq!((guess.charset, guess.is_doubtful()), (expected, false), "{language}");
    }
}

#[test]
fn any_bytes_get_the_same_guess_on_every_backend() {
    let mut rng = Rng::new(4);
    let mut texts: Vec<_> = (0..600).map(|len| rng.bytes(len % 300)).collect();
    texts.extend((0x80..=0xFF).map(|byte| vec![byte; 400]));
    let mut expected = None;
    each_backend(|_| {
        let guess_twice = |text: &Vec<u8>| [detect(text, &[]), detect(text, &Charset::ALL)];
        let guesses: Vec<_> = texts.iter().flat_map(guess_twice).collect();
        assert!(guesses.iter().all(|guess| (0.0..=1.0).contains(&guess.confidence)));
        assert_eq!(&guesses, expected.get_or_insert_with(|| guesses.clone()));
    });
}
