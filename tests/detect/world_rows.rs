//! Samples in the languages and charsets of the world, shared by the tests and the benchmark.

use crate::accuracy_rows::{Codec, iconv};

const WESTERN: &[&str] = &["CP1252"];
const CENTRAL: &[&str] = &["CP1250", "ISO-8859-2"];

/// Each language with its usual charsets, as iconv names them.
pub const USUAL: [(&str, &[&str]); 40] = [
    ("ar", &["CP1256", "ISO-8859-6"]),
    ("be", &["CP1251"]),
    ("bg", &["CP1251"]),
    ("ca", WESTERN),
    ("cs", CENTRAL),
    ("da", WESTERN),
    ("de", WESTERN),
    ("el", &["CP1253", "ISO-8859-7"]),
    ("es", WESTERN),
    ("et", &["CP1257"]),
    ("fa", &["CP1256"]),
    ("fi", WESTERN),
    ("fr", WESTERN),
    ("he", &["CP1255"]),
    ("hr", CENTRAL),
    ("hu", CENTRAL),
    ("is", WESTERN),
    ("it", WESTERN),
    ("ja", &["CP932", "EUC-JP", "ISO-2022-JP"]),
    ("kk", &["RK1048", "PT154"]),
    ("ko", &["CP949"]),
    ("lt", &["CP1257"]),
    ("lv", &["CP1257"]),
    ("mk", &["CP1251"]),
    ("nb", WESTERN),
    ("nl", WESTERN),
    ("pl", CENTRAL),
    ("pt", WESTERN),
    ("ro", &["CP1250"]),
    ("ru", &["CP1251", "KOI8-R", "CP866", "ISO-8859-5"]),
    ("sk", CENTRAL),
    ("sl", CENTRAL),
    ("sr", &["CP1251"]),
    ("sv", WESTERN),
    ("th", &["CP874"]),
    ("tr", &["CP1254"]),
    ("uk", &["CP1251", "KOI8-U"]),
    ("vi", &["CP1258"]),
    ("zh-CN", &["GBK"]),
    ("zh-TW", &["BIG5"]),
];

/// Languages in charsets that are seldom met.
pub const RARE: [(&str, &[&str]); 10] = [
    ("cs", &["CP852"]),
    ("de", &["CP850", "CP437", "MACINTOSH"]),
    ("es", &["CP850", "MACINTOSH"]),
    ("et", &["ISO-8859-15", "ISO-8859-4"]),
    ("fr", &["CP850", "MACINTOSH", "ISO-8859-15"]),
    ("lt", &["ISO-8859-13", "ISO-8859-4"]),
    ("pl", &["CP852"]),
    ("ru", &["MAC-CYRILLIC", "CP855", "UTF-16LE", "UTF-32BE"]),
    ("th", &["UTF-16BE"]),
    ("zh-CN", &["UTF-16LE", "UTF-16BE"]),
];

/// Languages in charsets that we lack. The model has heard of those in the first seven rows only.
pub const LACKING: [(&str, &[&str]); 12] = [
    ("cs", &["MAC-CENTRALEUROPE"]),
    ("el", &["CP737", "CP869"]),
    ("he", &["CP862"]),
    ("lt", &["CP775"]),
    ("tr", &["CP857"]),
    ("uk", &["CP1125"]),
    ("vi", &["VISCII"]),
    ("ko", &["JOHAB"]),
    ("pl", &["ISO_6937"]),
    ("de", &["DEC-MCS", "CP865", "HP-ROMAN9"]),
    ("ru", &["ECMA-CYRILLIC", "CP771"]),
    ("zh-TW", &["EUC-TW"]),
];

/// A text and its bytes in some charset.
pub type Sample = (String, Vec<u8>);

/// Up to `count` stretches of the running text, each with a character beyond ASCII. Their lengths
/// go round those in `lengths`, and they are cut anywhere.
pub fn stretches(lines: &[String], lengths: (usize, usize), count: usize) -> Vec<String> {
    let text = lines.join(" ");
    let mut chars = text.chars();
    let next = |length| (0..length).map(|_| chars.next()).collect::<Option<String>>();
    let all = (lengths.0..=lengths.1).cycle().map_while(next);
    all.filter(|stretch| !stretch.is_ascii()).take(count).collect()
}

/// The `texts` that the charsets can hold, each in one of them in turn.
pub fn samples(texts: &[String], labels: &[&'static str]) -> Vec<Sample> {
    let in_charset = |(turn, &label): (usize, &&'static str)| {
        let texts = texts.iter().skip(turn).step_by(labels.len());
        encode_each(texts.map(|text| as_written(text, label)).collect(), label)
    };
    labels.iter().enumerate().flat_map(in_charset).collect()
}

/// Up to `count` files of 1 KB or a little more in each of the charsets.
pub fn files(lines: &[String], labels: &[&'static str], count: usize) -> Vec<Sample> {
    let in_charset = |&label: &&'static str| {
        let line_end = iconv(b"\n", "UTF-8", label);
        let mut files = vec![Sample::default()];
        for (text, bytes) in samples(&lines[..lines.len().min(100 * count)], &[label]) {
            let file = files.last_mut().unwrap();
            file.0.extend([&text, "\n"]);
            file.1.extend([bytes, line_end.clone()].concat());
            if file.1.len() >= 1024 {
                files.push(Sample::default());
            }
        }
        files.pop();
        files.into_iter().take(count)
    };
    labels.iter().flat_map(in_charset).collect()
}

/// `text` with the letters that users of the charset put for those that it lacks.
fn as_written(text: &str, label: &str) -> String {
    let stand_in = |c| match (label, c) {
        ("CP1250", 'ș') => 'ş',
        ("CP1250", 'ț') => 'ţ',
        ("CP1256", 'ی') => 'ي',
        _ => c,
    };
    text.chars().map(stand_in).collect()
}

fn encode_each(mut texts: Vec<String>, label: &'static str) -> Vec<Sample> {
    // The tables of glibc and of the browsers give these different code points.
    if matches!(label, "CP932" | "EUC-JP" | "ISO-2022-JP" | "BIG5") {
        texts.retain(|text| !text.contains(|c| "〜～−－‖∥—―‧•".contains(c)));
    }
    let line_end = iconv(b"\n", "UTF-8", label);
    let bytes = iconv((texts.join("\n") + "\n").as_bytes(), "UTF-8", label);
    let read_back = String::from_utf8(iconv(&bytes, label, "UTF-8")).unwrap();
    let units: Vec<_> = bytes.chunks(line_end.len()).collect();
    let lines = units.split(|unit| *unit == line_end).map(<[_]>::concat);
    let is_whole = |((text, _), back): &(Sample, &str)| text == back;
    let whole = texts.into_iter().zip(lines).zip(read_back.split('\n')).filter(is_whole);
    // iconv composes Vietnamese tones, and a converter need not.
    let codec = (label == "CP1258").then(|| Codec::new(label));
    let as_decoded = |((text, bytes), _): (Sample, _)| {
        (codec.as_ref().map_or(text, |codec| codec.decode(&bytes)), bytes)
    };
    whole.map(as_decoded).collect()
}
