//! The samples that detection is measured on, shared by the tests and the benchmark.
//!
//! Legacy bytes come from glibc's iconv and not from this library. A sample is a stretch of
//! characters cut anywhere in a line, from the sentences that the model was not trained on or
//! from an encyclopedia article, which has the names, digits and quotes that the sentences lack.

use std::collections::HashMap;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::data;

/// The model's generator leaves out every fifth sentence.
const HELD_OUT_EVERY: usize = 5;

/// What `command` prints, given `input`.
pub fn filter(command: &mut Command, input: &[u8]) -> Vec<u8> {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut pipe = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(input).unwrap());
        child.wait_with_output().unwrap().stdout
    })
}

/// What iconv makes of `input`, leaving out what it cannot convert.
pub fn iconv(input: &[u8], from: &str, to: &str) -> Vec<u8> {
    filter(Command::new("iconv").args(["-c", "-f", from, "-t", to]), input)
}

/// One single-byte charset as iconv has it.
pub struct Codec {
    chars: Vec<Option<char>>,
    bytes: HashMap<char, u8>,
}

impl Codec {
    pub fn new(label: &'static str) -> Self {
        let lines: Vec<u8> = (0x80..=0xFF).flat_map(|byte| [byte, b'\n']).collect();
        let decoded = String::from_utf8(iconv(&lines, label, "UTF-8")).unwrap();
        let ascii = (0..0x80u8).map(|byte| Some(char::from(byte)));
        let chars: Vec<_> = ascii.chain(decoded.lines().map(|line| line.chars().next())).collect();
        assert_eq!(chars.len(), 256, "iconv knows {label}");
        let bytes = chars.iter().zip(0..=255).filter_map(|(&c, byte)| Some((c?, byte))).collect();
        Self { chars, bytes }
    }

    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        text.chars().map(|c| self.bytes.get(&c).copied()).collect()
    }

    /// Bytes that the charset lacks become the Latin-1 character of that number, as in browsers.
    pub fn decode(&self, bytes: &[u8]) -> String {
        bytes.iter().map(|&byte| self.chars[usize::from(byte)].unwrap_or(byte.into())).collect()
    }
}

pub fn sentences(language: &str) -> String {
    const FIRST_FOLDER: &str = "be bg cs de el es fr kk mk pl ru sr tr uk";
    let folder = if FIRST_FOLDER.contains(language) { "sentences" } else { "sentences-world" };
    data(&format!("{folder}/{language}.txt"))
}

/// The sentences of `language` that the model has not seen.
pub fn held_out(language: &str) -> Vec<String> {
    let text = sentences(language);
    text.lines().skip(HELD_OUT_EVERY - 1).step_by(HELD_OUT_EVERY).map(String::from).collect()
}

/// The paragraphs of the article on Mars, without link targets and markup.
pub fn article(language: &str) -> Vec<String> {
    let text = data(&format!("corpus/mars-{language}.txt"));
    let prose = |paragraph: &str| {
        let mut prose = String::new();
        let mut depth = 0;
        let mut previous = ' ';
        for c in paragraph.chars() {
            match c {
                '(' if depth > 0 || previous == ']' => depth += 1,
                ')' if depth > 0 => depth -= 1,
                '[' | ']' | '_' | '*' | '#' => {}
                _ if depth == 0 => prose.push(c),
                _ => {}
            }
            previous = c;
        }
        prose.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    };
    text.split("\n\n").map(prose).collect()
}

/// Cuts `lines` into stretches of `length` characters, and keeps those in which at least
/// `least_beyond_ascii` are not ASCII.
pub fn cut(lines: &[String], length: usize, least_beyond_ascii: usize) -> Vec<String> {
    let stretches = |line: &String| -> Vec<String> {
        let chars: Vec<char> = line.chars().collect();
        chars.chunks_exact(length).map(String::from_iter).collect()
    };
    let has_enough =
        |text: &String| text.chars().filter(|c| !c.is_ascii()).count() >= least_beyond_ascii;
    lines.iter().flat_map(stretches).filter(has_enough).collect()
}

/// One row of the accuracy table.
pub struct Row {
    pub name: String,
    /// The percentage to reach, where there is a goal.
    pub target: Option<f64>,
    /// A top-level domain, which is the hint that chardetng takes.
    #[allow(dead_code, reason = "only the benchmark has peers")]
    pub domain: &'static str,
    /// Each text with its bytes in one of the row's charsets.
    pub samples: Vec<(String, Vec<u8>)>,
}

impl Row {
    /// The percentage of samples for which `decode` gives back the text.
    #[allow(dead_code, reason = "only the benchmark has peers")]
    pub fn accuracy(&self, mut decode: impl FnMut(&[u8]) -> Option<String>) -> f64 {
        let is_exact = |(text, bytes): &&(String, Vec<u8>)| decode(bytes).as_ref() == Some(text);
        100.0 * self.samples.iter().filter(is_exact).count() as f64 / self.samples.len() as f64
    }
}

fn row(
    name: &str,
    target: Option<f64>,
    domain: &'static str,
    labels: &[&'static str],
    texts: &[String],
) -> Row {
    let mut samples = Vec::new();
    for codec in labels.iter().map(|label| Codec::new(label)) {
        samples.extend(texts.iter().filter_map(|text| Some((text.clone(), codec.encode(text)?))));
    }
    assert!(samples.len() >= 100, "too few samples for {name}");
    Row { name: name.into(), target, domain, samples }
}

fn in_code(comments: &[String]) -> Vec<String> {
    const CODE: [(&str, &str); 4] = [
        ("$total += $row['price']; // ", ""),
        ("    if (fd < 0) return -1; /* ", " */"),
        ("SELECT id FROM users -- ", ""),
        ("timeout = 30 # ", ""),
    ];
    let wrap = |(comment, (before, after))| format!("{before}{comment}{after}");
    comments.iter().zip(CODE.into_iter().cycle()).map(wrap).collect()
}

/// Kazakh with every third word in Russian.
fn mix(kazakh: &[String], russian: &[String]) -> Vec<String> {
    let mut russian = russian.iter().flat_map(|line| line.split(' ')).cycle();
    let mut mix_line = |line: &String| {
        let pick = |(index, word)| if index % 3 == 1 { russian.next().unwrap() } else { word };
        line.split(' ').enumerate().map(pick).map(String::from).collect::<Vec<_>>().join(" ")
    };
    kazakh.iter().map(&mut mix_line).collect()
}

/// The rows for the default candidates. A Cyrillic sample is at least half Cyrillic.
pub fn rows() -> Vec<Row> {
    const RUSSIAN: &[&str] = &["CP1251", "KOI8-R", "CP866", "ISO-8859-5"];
    const KAZAKH: &[&str] = &["RK1048", "PT154"];
    let mut rows = Vec::new();
    for (source, lines) in [("", held_out("ru")), (" article", article("russian"))] {
        let sixteen = cut(&lines, 16, 8);
        let capitals: Vec<_> = sixteen.iter().map(|text| text.to_uppercase()).collect();
        for (kind, target, texts) in [
            ("8", 99.5, &cut(&lines, 8, 4)),
            ("16", 99.9, &sixteen),
            ("16, capitals", 99.9, &capitals),
            ("16, in code", 99.9, &in_code(&sixteen)),
        ] {
            rows.push(row(&format!("Russian{source}, {kind}"), Some(target), "ru", RUSSIAN, texts));
        }
    }
    for (name, language, domain, labels) in [
        ("Ukrainian", "uk", "ua", &["CP1251", "KOI8-U", "ISO-8859-5"][..]),
        ("Belarusian", "be", "by", &["CP1251", "ISO-8859-5"]),
        ("Bulgarian", "bg", "bg", RUSSIAN),
        ("Serbian", "sr", "rs", &["CP1251", "ISO-8859-5"]),
        ("Macedonian", "mk", "mk", &["CP1251", "ISO-8859-5"]),
    ] {
        let texts = cut(&held_out(language), 16, 8);
        rows.push(row(&format!("{name}, 16"), Some(99.5), domain, labels, &texts));
    }
    let kazakh = held_out("kk");
    let mixed = mix(&kazakh, &held_out("ru"));
    rows.push(row("Kazakh, 32", Some(99.5), "kz", KAZAKH, &cut(&kazakh, 32, 16)));
    rows.push(row("Kazakh with Russian, 32", Some(99.5), "kz", KAZAKH, &cut(&mixed, 32, 16)));
    for (name, target, domain, lines) in [
        ("French", Some(99.0), "fr", held_out("fr")),
        ("German", Some(99.0), "de", held_out("de")),
        ("Spanish", Some(99.0), "es", held_out("es")),
        ("French article", Some(99.0), "fr", article("french")),
        ("German article", Some(99.0), "de", article("german")),
        ("Portuguese article", Some(99.0), "pt", article("portuguese")),
    ] {
        rows.push(row(&format!("{name}, 32"), target, domain, &["CP1252"], &cut(&lines, 32, 1)));
    }
    rows
}
