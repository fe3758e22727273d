//! From a locale's name to its tailoring: tags of BCP 47, and the names that POSIX and ICU use.

use super::table::{ALIASES, TAGS, TAILORINGS, TYPES};
use super::tailoring::Tailoring;
use crate::ErrorKind;

/// In `TAGS`, a tailoring that CLDR has and we do not.
pub(super) const LACKING: u8 = u8::MAX;

/// An alphabetical order. Languages that sort alike may share one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locale(u8);

/// The parts of a name that bear on order. Each is padded with spaces, as in `TAGS`.
#[derive(Clone, Copy)]
struct Tag {
    language: [u8; 3],
    script: [u8; 4],
    region: [u8; 2],
    /// An index into `TYPES`.
    kind: u8,
}

const NO_SCRIPT: [u8; 4] = *b"    ";
const NO_REGION: [u8; 2] = *b"  ";
const UNDETERMINED: Tag = Tag { language: *b"und", script: NO_SCRIPT, region: NO_REGION, kind: 0 };

fn is(word: &[u8], name: &str) -> bool {
    word.eq_ignore_ascii_case(name.as_bytes())
}

fn are_letters(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_alphabetic)
}

/// `word` in lower case but for its first `capitals`.
fn padded<const N: usize>(word: &[u8], capitals: usize) -> [u8; N] {
    core::array::from_fn(|index| match word.get(index) {
        Some(letter) if index < capitals => letter.to_ascii_uppercase(),
        letter => letter.map_or(b' ', u8::to_ascii_lowercase),
    })
}

/// The text before the first `separator`, and the text after it.
fn split(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let at = text.iter().position(|&byte| byte == separator);
    at.map_or((text, &[]), |at| (&text[..at], &text[at + 1..]))
}

impl Tag {
    fn parse(name: &[u8]) -> Result<Self, ErrorKind> {
        let (name, modifier) = split(name, b'@');
        let (name, charset) = split(name, b'.');
        if !charset.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)) {
            return Err(ErrorKind::Argument);
        }
        let mut tag = UNDETERMINED;
        if !(name.is_empty() || name == b"C" || name == b"POSIX") {
            tag.read_subtags(name)?;
        }
        for setting in modifier.split(|&byte| byte == b';') {
            tag.read_modifier(setting)?;
        }
        Ok(tag)
    }

    fn read_subtags(&mut self, name: &[u8]) -> Result<(), ErrorKind> {
        let subtags = name.split(|byte| b"-_".contains(byte));
        let is_subtag =
            |word: &[u8]| matches!(word.len(), 1..=8) && word.iter().all(u8::is_ascii_alphanumeric);
        if !subtags.clone().all(is_subtag) {
            return Err(ErrorKind::Argument);
        }
        let mut subtags = subtags.peekable();
        match subtags.next() {
            Some(word) if is(word, "root") => {}
            Some(word) if matches!(word.len(), 2 | 3) && are_letters(word) => {
                self.language = padded(word, 0)
            }
            _ => return Err(ErrorKind::Argument),
        }
        if let Some(script) = subtags.next_if(|word| word.len() == 4 && are_letters(word)) {
            self.script = padded(script, 1);
        }
        if let Some(region) = subtags.next_if(|word| word.len() == 2 && are_letters(word)) {
            self.region = padded(region, 2);
        } else {
            subtags.next_if(|word| word.len() == 3 && word.iter().all(u8::is_ascii_digit));
        }
        let is_variant =
            |word: &&[u8]| word.len() > 4 || word.len() == 4 && word[0].is_ascii_digit();
        while let Some(variant) = subtags.next_if(is_variant) {
            if is(variant, "posix") {
                self.read_type(variant)?;
            }
        }
        while let Some(singleton) = subtags.next() {
            if singleton.len() != 1
                || subtags.peek().is_none_or(|word| word.len() == 1 && !is(singleton, "x"))
            {
                return Err(ErrorKind::Argument);
            } else if is(singleton, "x") {
                break;
            }
            while let Some(word) = subtags.next_if(|word| word.len() > 1) {
                match word {
                    _ if !is(singleton, "u") || word.len() != 2 => {}
                    _ if is(word, "co") || is(word, "va") => self.read_type(
                        subtags.next_if(|word| word.len() > 2).ok_or(ErrorKind::Argument)?,
                    )?,
                    // These are settings of collation, which the options give here.
                    [b'k' | b'K', _] => return Err(ErrorKind::Unsupported),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// Takes what follows an `@`: glibc's "latin", or ICU's "collation=phonebook".
    fn read_modifier(&mut self, setting: &[u8]) -> Result<(), ErrorKind> {
        match split(setting, b'=') {
            (key, value) if is(key, "collation") => self.read_type(value)?,
            (key, _) if key.get(..3).is_some_and(|start| is(start, "col")) => {
                return Err(ErrorKind::Unsupported);
            }
            (key, _) if is(key, "latin") => self.script = *b"Latn",
            (key, _) if is(key, "cyrillic") => self.script = *b"Cyrl",
            (key, _) if are_letters(key) => {}
            _ => return Err(ErrorKind::Argument),
        }
        Ok(())
    }

    fn read_type(&mut self, name: &[u8]) -> Result<(), ErrorKind> {
        let long_names =
            [("phonebook", "phonebk"), ("traditional", "trad"), ("dictionary", "dict")];
        let short = long_names.iter().find(|(long, _)| is(name, long));
        let name = short.map_or(name, |(_, short)| short.as_bytes());
        self.kind =
            TYPES.split(' ').position(|known| is(name, known)).ok_or(ErrorKind::Unsupported)? as u8;
        Ok(())
    }

    /// Puts "sv" for "swe", and "sr-Latn" for "sh".
    fn without_alias(self) -> Self {
        let Ok(index) = ALIASES.binary_search_by_key(&self.language, |alias| alias.0) else {
            return self;
        };
        let [l0, l1, l2, s0, s1, s2, s3, r0, r1] = ALIASES[index].1;
        Self {
            language: [l0, l1, l2],
            script: if self.script == NO_SCRIPT { [s0, s1, s2, s3] } else { self.script },
            region: if self.region == NO_REGION { [r0, r1] } else { self.region },
            kind: self.kind,
        }
    }

    fn row(self) -> Option<u8> {
        let Self { language: [l0, l1, l2], script: [s0, s1, s2, s3], region: [r0, r1], kind } =
            self;
        let key = [l0, l1, l2, s0, s1, s2, s3, r0, r1, b'0' + kind];
        TAGS.binary_search_by_key(&key, |row| row.0).ok().map(|index| TAGS[index].1)
    }

    fn tailoring(self) -> u8 {
        if (Self { language: self.language, ..UNDETERMINED }).row() == Some(LACKING) {
            return LACKING;
        }
        let wider =
            [self, Self { region: NO_REGION, ..self }, Self { kind: self.kind, ..UNDETERMINED }];
        let untailored = if self.kind == 0 { Locale::ROOT.0 } else { LACKING };
        wider.into_iter().find_map(Self::row).unwrap_or(untailored)
    }
}

impl Locale {
    /// CLDR's root order, which is also that of English, German, French, Italian and many more.
    pub const ROOT: Self = Self(0);

    /// The order of a locale such as "uk", "sv_SE.UTF-8" or "de-u-co-phonebk".
    ///
    /// A language that CLDR does not tailor has the root order. The error is
    /// [`ErrorKind::Argument`] for a malformed name, and [`ErrorKind::Unsupported`] for a
    /// tailoring that this library lacks.
    pub fn from_tag(tag: &[u8]) -> Result<Self, ErrorKind> {
        Self::from_number(Tag::parse(tag)?.without_alias().tailoring().into())
            .ok_or(ErrorKind::Unsupported)
    }

    #[inline]
    pub(crate) fn from_number(number: usize) -> Option<Self> {
        (number < TAILORINGS.len()).then_some(Self(number as u8))
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }

    #[inline]
    pub(super) fn tailoring(self) -> &'static Tailoring {
        &TAILORINGS[usize::from(self.0)]
    }
}
