//! Tells what a source holds: text, UTF-16, binary data, or something that has to be read as more
//! than text.

use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;
use u8x::charset::Charset;
use u8x::detect::{Guess, detect};
use u8x::validate::validate;

use crate::blocks::Blocks;
use crate::finding::{Finding, Place};
use crate::position::Columns;

/// How much of its start tells what a source holds. Git looks at about as much.
const SAMPLE: usize = 8192;

/// Text has no more runs of NULs than this. An archive of one text file has.
const MOST_STRAY_NULS: usize = 4;

/// Random bytes have ten times as many controls.
const BYTES_PER_CONTROL: usize = 128;

/// How far into a dump its first row may be.
const DUMP_PREAMBLE: usize = 1 << 20;

/// What the first bytes show.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// UTF-8 or a legacy charset.
    Text,
    /// UTF-16 or UTF-32 with its byte order mark.
    Wide(Charset),
    /// UTF-16 or UTF-32 without it.
    Unmarked(Guess),
    Binary,
}

impl Content {
    pub fn of(head: &[u8], path: &Path) -> Self {
        if let Some((wide, _)) = Charset::from_bom(head).filter(|(charset, _)| charset.is_wide()) {
            return Self::Wide(wide);
        }
        let sample = &head[..head.len().min(SAMPLE)];
        let controls = Controls::of(sample);
        if controls.are_rare() || has_binary_fields(head, path) {
            return Self::Text;
        }
        let guess = detect(sample, &[]);
        match guess.charset {
            wide if wide.is_wide() => Self::Unmarked(guess),
            _ if controls.are_stray_nuls() => Self::Text,
            Charset::Binary => Self::Binary,
            _ if controls.nul_runs > 0 => Self::Binary,
            _ => Self::Text,
        }
    }

    /// Why this cannot be read as UTF-8, if it is UTF-16 or UTF-32.
    pub fn objection(self) -> Option<Finding> {
        let reason = match self {
            Self::Wide(wide) => format!("{}, not UTF-8; `u8x convert` reads it", wide.name()),
            Self::Unmarked(guess) => format!(
                "looks like {0} without a byte order mark; `u8x convert -f {0}` reads it",
                guess.charset.name()
            ),
            Self::Text | Self::Binary => return None,
        };
        Some(Finding::new(Place::START, reason))
    }
}

/// The control bytes that text does not use.
#[derive(Clone, Copy, Default)]
pub struct Controls {
    nul_runs: usize,
    nuls: usize,
    others: usize,
    /// Of the bytes that were looked at.
    length: usize,
}

impl Controls {
    pub fn of(bytes: &[u8]) -> Self {
        Self::default().and(bytes)
    }

    fn and(mut self, bytes: &[u8]) -> Self {
        // Bell to carriage return, ISO 2022's shifts and escape, and the end of a DOS file are text.
        let is_other = |byte| matches!(byte, 1..=6 | 0x10..=0x19 | 0x1C..=0x1F);
        // Counting takes several times as long as finding none.
        if bytes.iter().fold(false, |found, &byte| found | is_other(byte)) {
            self.others += bytes.iter().filter(|&&byte| is_other(byte)).count();
        }
        for at in memchr::memchr_iter(0, bytes) {
            self.nuls += 1;
            self.nul_runs += usize::from(bytes.get(at + 1) != Some(&0));
        }
        self.length += bytes.len();
        self
    }

    pub fn any(self) -> bool {
        self.others + self.nuls > 0
    }

    /// Whether there is no NUL, and no more of the others than a script for an editor may have.
    fn are_rare(self) -> bool {
        self.nuls == 0 && self.others <= self.length / BYTES_PER_CONTROL
    }

    /// Whether the bytes are text but for a NUL here and there, or some padding.
    pub fn are_stray_nuls(self) -> bool {
        let are_few = (1..=MOST_STRAY_NULS).contains(&self.nul_runs) && self.nuls < self.length / 2;
        are_few && self.others == 0
    }
}

/// What must be known of a whole file before any of it is replaced.
pub struct Survey {
    pub is_utf8: bool,
    pub controls: Controls,
    pub first_nul: Option<Place>,
}

impl Survey {
    pub fn of(file: impl Read) -> io::Result<Self> {
        let mut survey = Self { is_utf8: true, controls: Controls::default(), first_nul: None };
        let mut blocks = Blocks::new(file);
        while let Some(block) = blocks.next()? {
            survey.is_utf8 = survey.is_utf8 && is_utf8(block.bytes);
            survey.controls = survey.controls.and(block.bytes);
            if let (None, Some(at)) = (survey.first_nul, memchr::memchr(0, block.bytes)) {
                let line = block.start.after(&block.bytes[..at], Columns::Bytes).line;
                survey.first_nul = Some(Place::line(line));
            }
            // The rest of a large binary file would tell nothing more.
            if survey.first_nul.is_some() && survey.controls.others > 0 && !survey.is_utf8 {
                break;
            }
        }
        Ok(survey)
    }
}

/// Whether `text` reads the same in every charset that extends ASCII.
pub fn is_ascii(text: &[u8]) -> bool {
    text.is_ascii() && !has_shifts(text)
}

/// Whether `text` is valid UTF-8, and not ISO-2022-JP, which is valid too.
pub fn is_utf8(text: &[u8]) -> bool {
    validate(text).is_ok() && !(has_shifts(text) && text.is_ascii())
}

fn has_shifts(text: &[u8]) -> bool {
    memchr::memchr_iter(0x1B, text).any(|at| matches!(text[at + 1..], [b'$', b'@' | b'B', ..]))
}

/// `text` after a byte order mark of UTF-8.
pub fn without_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text)
}

/// Whether a NUL or another control byte does not show the source to be binary.
pub fn has_binary_fields(head: &[u8], path: &Path) -> bool {
    starts_serialized(head) || is_dump(head, path)
}

/// Whether `text` opens as the output of PHP's `serialize()` or a session file does.
pub fn starts_serialized(text: &[u8]) -> bool {
    static START: LazyLock<Regex> = LazyLock::new(|| {
        let variable = r#"[^|";{}\x00-\x1F]{1,255}\|"#;
        let session = format!(r"(?:{variable}(?:[bid]:[^;]{{1,40}};|N;))*{variable}");
        Regex::new(&format!(r#"(?-u)\A(?:{session})?(?:a:\d+:\{{|[sOC]:\d+:")"#)).unwrap()
    });
    let text = without_mark(text);
    // Nearly all text is told without compiling the pattern.
    let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    first_line.windows(2).take(SAMPLE).any(|pair| matches!(pair, b":{" | b":\""))
        && START.is_match(text)
}

/// Whether `head` is the start of a database's dump.
pub fn is_dump(head: &[u8], path: &Path) -> bool {
    const BANNER: &str = r"(?:--|#) +(?:(?:MySQL|MariaDB|phpMyAdmin SQL|PostgreSQL database|Adminer .*) dump\b)|/\*M?!\d{5,6}[ \\]";
    const STATEMENT: &str = r"(?:create|drop|lock) (?:table|database)|insert into|set names";
    static DUMP: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            &format!(r"\A(?:\s|(?:--|#).*\n)*(?:{BANNER})"),
            &format!(r"\A(?:\s|(?:--|#).*\n|/\*(?s:.)*?\*/)*(?:{STATEMENT})"),
            r"(?m)^\s*(?:(?:insert|replace)\s+(?:ignore\s+)?into\s|copy .* from stdin)",
        ]
        .map(|pattern| Regex::new(&format!("(?i-u){pattern}")).unwrap())
    });
    let head = without_mark(&head[..head.len().min(DUMP_PREAMBLE)]);
    let is_named_so = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("sql"));
    let may_open_so = |byte: &u8| b"-#/CcDdLlIiSs".contains(byte);
    if !is_named_so && !head.trim_ascii_start().first().is_some_and(may_open_so) {
        return false;
    }
    let [banner, opening, row] = &*DUMP;
    let start = &head[..head.len().min(SAMPLE)];
    banner.is_match(start) || (is_named_so || opening.is_match(start)) && row.is_match(head)
}
