//! The charsets that detection weighs: how common each is, and which languages it is used for.

use crate::charset::high_half;
use crate::emit::{array, intern, list};
use crate::prose::lanes;
use crate::prose::languages::{Language, WIDTH, lane_of};

// Languages by name, each with how unusual it is in the charset, in bits. Any may hold English.
const WESTERN: &str = "en:0 fr:1 de:1 es:1 pt:2 it:2 ca:4 nl:3 da:3 sv:3 fi:3 is:6 et:6 other:4";
const CENTRAL: &str = "pl:0 cs:0 hu:1 sk:2 hr:1 ro:2 de:6 other:7 en:4";
const BALTIC: &str = "lt:0 lv:0 et:1 en:4";
const NORDIC: &str = "is:0 da:0 sv:0 fi:0 en:4";
const TURKISH: &str = "tr:0 en:4";
const CYRILLIC: &str = "ru:0 uk:3 bg:4 sr:5 be:6 mk:6 mn:8 en:3";
const RUSSIAN: &str = "ru:0 bg:5 en:3";
const UKRAINIAN: &str = "uk:0 ru:2 be:6 en:3";
const KAZAKH: &str = "kk:0 ru:0 mn:4 en:3";
const GREEK: &str = "el:0 en:3";
const HEBREW: &str = "he:0 he-visual:4 en:3";
const ARABIC: &str = "ar:0 fa:2 fr:6 en:3";
const THAI: &str = "th:0 en:3";
const JAPANESE: &str = "ja:0 en:5";
/// On top of its own bits, for a language that is not listed.
const UNLISTED: i16 = 8;

/// The variant of `Charset`, the name in iconv if it has one byte a character, how unusual it is
/// in bits, and its languages. Of those that read a text alike, the first gives the name.
///
/// Those without a variant are charsets that we lack. They are weighed like the others, so that a
/// text in one of them is not taken for sure to be in a charset that resembles it.
const SUSPECTS: &[(&str, &str, u8, &str)] = &[
    ("Utf8", "", 0, ""),
    ("Cp1252", "CP1252", 0, WESTERN),
    ("Cp1251", "CP1251", 1, CYRILLIC),
    ("Cp1250", "CP1250", 3, CENTRAL),
    ("Iso8859_1", "ISO-8859-1", 3, WESTERN),
    ("Koi8R", "KOI8-R", 3, RUSSIAN),
    ("Cp866", "CP866", 3, "ru:0 uk:6 be:6 bg:6 en:3"),
    ("Iso8859_2", "ISO-8859-2", 4, CENTRAL),
    ("Cp1254", "CP1254", 4, TURKISH),
    ("Iso8859_5", "ISO-8859-5", 4, CYRILLIC),
    ("Gbk", "", 4, "zh-CN:0 zh-TW:5 ja:8 en:5"),
    ("ShiftJis", "", 4, JAPANESE),
    ("EucKr", "", 5, "ko:0 en:5"),
    ("Big5", "", 5, "zh-TW:0 en:5"),
    ("EucJp", "", 5, JAPANESE),
    ("Cp1253", "CP1253", 5, GREEK),
    ("Cp1255", "CP1255", 6, HEBREW),
    ("Cp1256", "CP1256", 5, ARABIC),
    ("Cp1257", "CP1257", 5, BALTIC),
    ("Cp874", "CP874", 5, THAI),
    ("Iso8859_15", "ISO-8859-15", 5, WESTERN),
    ("Koi8U", "KOI8-U", 5, UKRAINIAN),
    ("Cp850", "CP850", 6, WESTERN),
    ("MacRoman", "MACINTOSH", 6, WESTERN),
    ("Iso8859_7", "ISO-8859-7", 6, GREEK),
    ("Iso8859_9", "ISO-8859-9", 6, TURKISH),
    ("Kz1048", "RK1048", 5, KAZAKH),
    ("Cp437", "CP437", 7, WESTERN),
    ("MacCyrillic", "MAC-CYRILLIC", 7, CYRILLIC),
    ("Pt154", "PT154", 6, KAZAKH),
    ("Cp1258", "CP1258", 7, "vi:0 en:4"),
    ("Iso8859_8", "ISO-8859-8", 8, "he:0 he-visual:0 en:3"),
    ("Tis620", "TIS-620", 7, THAI),
    ("Cp852", "CP852", 8, CENTRAL),
    ("Iso8859_13", "ISO-8859-13", 8, BALTIC),
    ("Iso8859_6", "ISO-8859-6", 8, ARABIC),
    ("Iso8859_4", "ISO-8859-4", 9, BALTIC),
    ("Cp855", "CP855", 9, "ru:0 sr:1 mk:1 bg:1 uk:4 be:4 en:3"),
    ("Iso8859_11", "ISO-8859-11", 10, THAI),
    ("Iso8859_3", "ISO-8859-3", 9, "other:0 tr:2 en:4"),
    ("Iso8859_16", "ISO-8859-16", 11, "ro:0 pl:5 hr:5 hu:5 en:4"),
    ("Iso8859_10", "ISO-8859-10", 14, NORDIC),
    ("Iso8859_14", "ISO-8859-14", 14, "other:0 en:4"),
    ("", "CP857", 8, TURKISH),
    ("", "CP737", 9, GREEK),
    ("", "CP862", 9, HEBREW),
    ("", "CP775", 9, BALTIC),
    ("", "MAC-CENTRALEUROPE", 8, CENTRAL),
    ("", "CP1125", 8, UKRAINIAN),
    ("", "MIK", 10, "bg:0 en:3"),
    ("", "VISCII", 10, "vi:0 en:4"),
    ("", "TCVN", 10, "vi:0 en:4"),
    ("", "CP860", 10, "pt:0 en:4"),
    ("", "CP861", 11, "is:0 en:4"),
    ("", "CP863", 11, "fr:0 en:4"),
    ("", "CP869", 11, GREEK),
    ("", "KOI8-T", 11, "mn:0 kk:0 ru:2 en:3"),
    ("", "GEORGIAN-PS", 9, ""),
    ("", "MacIceland", 10, "is:0 en:4"),
    ("", "MacRomanian", 10, "ro:0 en:4"),
    ("", "MacCroatian", 10, "hr:0 en:4"),
    ("", "MacTurkish", 10, TURKISH),
    ("", "MacGreek", 11, GREEK),
    ("", "HP-ROMAN8", 12, WESTERN),
];

/// Apple's charsets that iconv lacks or has wrong, as runs of characters that differ from MacRoman.
const MAC_VARIANTS: [(&str, &[(usize, &str)]); 5] = [
    ("MacTurkish", &[(0xDA, "ĞğİıŞş")]),
    ("MacIceland", &[(0xA0, "Ý"), (0xDC, "ÐðÞþý")]),
    ("MacRomanian", &[(0xAE, "ĂȘ"), (0xBE, "ăș"), (0xDE, "Țț")]),
    (
        "MacCroatian",
        &[
            (0xA9, "Š"),
            (0xAE, "Ž"),
            (0xB9, "š"),
            (0xBE, "ž"),
            (0xC6, "Ć«Č"),
            (0xD0, "Đ"),
            (0xE6, "ćÁč"),
            (0xF0, "đ"),
        ],
    ),
    (
        "MacGreek",
        &[
            (0xA1, "ΓΔΘΛΞΠß®©ΣΪ§≠°·Α±≤≥¥ΒΕΖΗΙΚΜΦΫΨΩάΝ¬ΟΡ≈Τ"),
            (0xCB, "ΥΧΆΈœ–―“”‘’÷ΉΊΌΎέήίόΏύαβψδεφγηιξκλμνοπώρστθωςχυζϊϋΐΰ"),
        ],
    ),
];

fn code_points(name: &str) -> [u32; 128] {
    let variant = MAC_VARIANTS.into_iter().find(|variant| variant.0 == name);
    let (base, runs) = variant.map_or((name, &[][..]), |(_, runs)| ("MACINTOSH", runs));
    let mut chars = high_half(base);
    for (first, run) in runs {
        chars[first - 0x80..].iter_mut().zip(run.chars()).for_each(|(old, new)| *old = Some(new));
    }
    chars.map(|c| c.map_or(0, u32::from))
}

/// In eighths of a bit: more than a byte of prose costs, and less than a misread one does.
fn rate(iconv_name: &str, languages: &str) -> u8 {
    match languages.split_once(':') {
        _ if iconv_name.is_empty() => 60,
        Some(("th", _)) => 50,
        Some((first, _)) if lane_of(first) < WIDTH => 46,
        _ => 42,
    }
}

pub fn generate() -> String {
    let (uses, places) = intern(SUSPECTS.iter().map(|suspect| suspect.3));
    let suspect = |(&(variant, iconv_name, bits, names), place): (
        &(&str, &str, u8, &str),
        usize,
    )| {
        let charset = if variant.is_empty() { "None".into() } else { format!("Some({variant})") };
        let high_half = if iconv_name.is_empty() {
            "None".into()
        } else {
            format!("Some(&{})", list(code_points(iconv_name)))
        };
        let (prior, rate) = (8 * bits, rate(iconv_name, names));
        format!(
            "Suspect {{ charset: {charset}, prior: {prior}, rate: {rate}, languages: &USES[{place}], high_half: {high_half} }}"
        )
    };
    let languages = |names: &str| lanes(|language| bits_of(language, names));
    [
        "use super::prose::{Half, Lanes};\nuse super::reading::Suspect;\nuse crate::charset::Charset::*;\n\n",
        &array("USES", "Lanes", uses.into_iter().map(languages)),
        &array("SUSPECTS", "Suspect", SUSPECTS.iter().zip(places).map(suspect)),
    ]
    .concat()
}

/// How unusual `language` is in a charset that is used for `names`, or for any if that is empty.
fn bits_of(language: &Language, names: &str) -> i16 {
    let mut listed = names.split(' ').filter_map(|entry| entry.split_once(':'));
    match listed.find(|(name, _)| lane_of(name) == lane_of(language.name)) {
        Some((_, bits)) => bits.parse().expect("a number of bits"),
        None if names.is_empty() => language.bits,
        None => language.bits + UNLISTED,
    }
}
