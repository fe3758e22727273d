//! Small texts of each kind that people have, and the questions that can be asked beside `detect`.

use u8x::charset::Charset::{self, *};
use u8x::charset::{Options, to_utf8};
use u8x::detect::{detect, plausibility, reads_alike};

use crate::accuracy_rows::iconv;
use crate::support::Rng;

fn encoded(text: &str, label: &str) -> Vec<u8> {
    let bytes = iconv(text.as_bytes(), "UTF-8", label);
    assert_eq!(iconv(&bytes, label, "UTF-8"), text.as_bytes(), "{label} holds {text}");
    bytes
}

fn read(bytes: &[u8], charset: Option<Charset>) -> Option<String> {
    let text = u8x::collect(0, |out| to_utf8(bytes, charset, Options::default(), out));
    String::from_utf8(text.ok()?).ok()
}

fn assert_sure(cases: &[(&str, &str, Charset)]) {
    for &(text, label, expected) in cases {
        let guess = detect(&encoded(text, label), &[]);
        assert!(guess.charset == expected && !guess.is_doubtful(), "{text} in {label}: {guess:?}");
    }
}

#[test]
fn a_sentence_tells_its_charset() {
    assert_sure(&[
        ("Zkuste to prosím později, server je přetížen.", "CP1250", Cp1250),
        ("Proszę sprawdzić ustawienia połączenia.", "ISO-8859-2", Iso8859_2),
        ("Kullanıcı adı veya şifre yanlış.", "CP1254", Cp1254),
        ("Lūdzu, ievadiet savu lietotājvārdu.", "CP1257", Cp1257),
        ("Ο κωδικός πρόσβασης έχει λήξει.", "CP1253", Cp1253),
        ("הקובץ נשמר בהצלחה בתיקייה", "CP1255", Cp1255),
        ("تم حفظ الملف في المجلد", "ISO-8859-6", Iso8859_6),
        ("กรุณากรอกชื่อผู้ใช้และรหัสผ่าน", "TIS-620", Cp874),
        ("Введите имя пользователя", "CP855", Cp855),
        ("Die Größe der Datei überschreitet das Limit.", "CP850", Cp850),
        ("Le fichier a été créé à côté du modèle.", "MACINTOSH", MacRoman),
    ]);
}

#[test]
#[cfg(feature = "east-asian")]
fn east_asian_charsets_are_told_apart() {
    const JAPANESE: &str = "ファイルを保存できませんでした。";
    assert_sure(&[
        (JAPANESE, "CP932", ShiftJis),
        (JAPANESE, "EUC-JP", EucJp),
        (JAPANESE, "ISO-2022-JP", Iso2022Jp),
        ("无法保存文件，请稍后再试。", "GB18030", Gbk),
        ("无法保存文件，请稍后再试 ©", "GB18030", Gb18030),
        ("無法儲存檔案，請稍後再試。", "BIG5", Big5),
        ("파일을 저장할 수 없습니다.", "EUC-KR", EucKr),
    ]);
}

#[test]
fn utf16_and_utf32_need_no_mark() {
    for text in ["name,price\r\ntea,4\r\n", "Отчёт готов", "无法保存文件请稍后再试", "नमस्ते दुनिया"]
    {
        assert_sure(&[
            (text, "UTF-16LE", Utf16Le),
            (text, "UTF-16BE", Utf16Be),
            (text, "UTF-32LE", Utf32Le),
            (text, "UTF-32BE", Utf32Be),
        ]);
    }
}

#[test]
fn what_only_resembles_utf16_is_not() {
    let keys: String = "qwertyuiop"
        .chars()
        .zip("йцукенгшщз".chars())
        .map(|(a, b)| format!("{a}\t{b}\n"))
        .collect();
    for text in [&keys, "яюць распаўсюджванне новых ведаў", "Имя\0                              "]
    {
        assert!(!detect(&encoded(text, "CP1251"), &[]).charset.is_wide(), "{text}");
    }
}

#[test]
fn markup_code_tables_and_capitals_are_read_rightly() {
    for (text, label) in [
        ("<td class=\"name\"><a href=\"/items?id=4\">Příslušenství</a></td>", "CP1250"),
        ("if ($user === null) { throw new Error('Kullanıcı bulunamadı'); }", "CP1254"),
        ("sku;name;price\n17;Χαρτί εκτύπωσης;4,20\n", "CP1253"),
        ("SPRZEDAŻ ZAKOŃCZONA, DZIĘKUJEMY", "CP1250"),
        ("ВЫХОД ТОЛЬКО ЧЕРЕЗ КАССУ", "KOI8-R"),
        ("Boils at 100 °C ± 2, holds ½ l – and costs £5.", "CP1252"),
        ("Chleb 4 zł\nMleko 3 zł\n", "CP1250"),
        ("Гвозди 5 шт.\n", "CP866"),
        ("┌───┬───┐\n│ a │ b │\n└───┴───┘\n", "CP437"),
    ] {
        let bytes = encoded(text, label);
        assert_eq!(read(&bytes, None).as_deref(), Some(text));
        assert!(!detect(&bytes, &[]).is_doubtful(), "{text}");
    }
}

#[test]
fn repeating_a_word_or_a_byte_adds_no_confidence() {
    let confidence = |bytes: &[u8]| detect(bytes, &[]).confidence;
    for word in [&b"450 \xF0.\n"[..], b"\xE0\n", b"\xB3 1\n"] {
        assert!(confidence(&word.repeat(500)) <= confidence(&word.repeat(2)) + 0.01);
    }
    for byte in 0x80..=0xFF {
        let run = |length| detect(&[&b"a "[..], &vec![byte; length], b" b"].concat(), &[]);
        assert_eq!(run(500), run(4), "{byte:X}");
    }
}

#[test]
fn text_that_reads_alike_in_several_charsets_gets_the_commonest_name() {
    assert_sure(&[
        ("Карта сайта", "RK1048", Cp1251),
        ("Список товаров", "KOI8-U", Koi8R),
        ("Bitte später zurückrufen", "ISO-8859-2", Cp1252),
        ("Nem található ilyen termék", "CP1250", Cp1252),
    ]);
}

#[test]
fn a_charset_that_we_lack_is_doubtful() {
    for (text, label) in [
        ("Kullanıcı adı veya şifre yanlış.", "CP857"),
        ("Ο κωδικός πρόσβασης έχει λήξει.", "CP737"),
        ("Մուտքագրեք ձեր գաղտնաբառը", "ARMSCII-8"),
        ("ფაილი წარმატებით შეინახა", "GEORGIAN-PS"),
        ("파일을 저장할 수 없습니다.", "ISO-2022-KR"),
    ] {
        assert!(detect(&encoded(text, label), &[]).is_doubtful(), "{label}");
    }
    assert!(detect(b"HZ: ~{<:Ky2;S{#,NpJ)l6HK!#~}", &[]).is_doubtful());
}

#[test]
fn a_declaration_is_believed_unless_the_bytes_speak_against_it() {
    // Undeclared, this could be "Kullanýcý".
    assert!(plausibility(&encoded("Kullanıcı", "CP1254"), Cp1254) > 0.99);
    assert!(plausibility(&encoded("12,50 €", "ISO-8859-15"), Iso8859_15) > 0.9);
    assert!(plausibility(&encoded("Привет, мир", "UTF-16"), Utf16) > 0.99);
    for (text, label, declared) in [
        ("Список новых товаров", "KOI8-R", Cp1251),
        ("Список новых товаров", "UTF-8", Cp1251),
        ("Список новых товаров", "CP1251", Utf8),
        ("Zkuste to prosím později, server je přetížen.", "CP1250", Cp1252),
        ("Größe", "CP1252", Ascii),
    ] {
        assert!(plausibility(&encoded(text, label), declared) < 0.1, "{label} as {declared:?}");
    }
}

#[test]
fn charsets_that_are_said_to_read_a_text_alike_do() {
    let mut rng = Rng::new(12);
    let mut alike = 0;
    for _ in 0..5000 {
        let bytes = [b'a', rng.next() as u8];
        let [a, b] = [(); 2].map(|()| rng.pick(&Charset::ALL));
        if reads_alike(&bytes, a, b) && read(b"", Some(a)) == read(b"", Some(b)) {
            assert_eq!(read(&bytes, Some(a)), read(&bytes, Some(b)), "{a:?} {b:?}");
            alike += 1;
        }
    }
    assert!(alike > 1000 && reads_alike(b"\xE4", Cp1250, Cp1252));
}
