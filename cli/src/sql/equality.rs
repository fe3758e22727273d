//! Estimates which texts a collation of the server holds equal.
//!
//! Those collations follow three generations of Unicode, and one follows none, so this does not use
//! our own. It folds case and takes off accents, but for the letters that each is known to keep.

use u8x::column::ServerCharset;
use u8x::compare::{self, Equivalence};
use u8x::normalize::{self, Form};
use u8x::{Policy, Writer};

use super::collation::rules;
use super::schema::Encoding;

#[derive(Clone, Copy, PartialEq)]
pub struct Equality {
    strength: Strength,
    ignores_trailing_spaces: bool,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Strength {
    Bytes,
    /// Accents count and case does not.
    Accents,
    /// `general_ci`: one weight for each character.
    General,
    /// Letters alone, by the version of Unicode.
    Unicode4,
    Unicode5,
    Unicode9,
}

impl Equality {
    pub const BYTES: Self = Self { strength: Strength::Bytes, ignores_trailing_spaces: false };

    pub fn of(encoding: &Encoding) -> Self {
        let rules = rules(encoding);
        let strength = match rules {
            _ if encoding.charset == Some(ServerCharset::BINARY) => return Self::BYTES,
            _ if rules.ends_with("bin") || rules.ends_with("_cs") => Strength::Bytes,
            _ if rules.ends_with("_as_ci") => Strength::Accents,
            _ if rules.starts_with("general") || rules.is_empty() => Strength::General,
            _ if rules.ends_with("_ai_ci") => Strength::Unicode9,
            _ if rules.contains("520") => Strength::Unicode5,
            _ => Strength::Unicode4,
        };
        let has_no_pad = rules.contains("0900") || rules.contains("nopad");
        Self { strength, ignores_trailing_spaces: !has_no_pad }
    }

    pub fn is_exact(self) -> bool {
        self.strength == Strength::Bytes
    }

    /// The part of `text` that is compared. Texts that agree in it are certainly equal.
    pub fn compared(self, mut text: &[u8]) -> &[u8] {
        while let ([start @ .., b' '], true) = (text, self.ignores_trailing_spaces) {
            text = start;
        }
        text
    }

    /// Adds to `key` bytes that are the same for texts that the collation is likely to hold equal.
    pub fn write_key(self, text: &[u8], key: &mut Vec<u8>) {
        let text = self.compared(text);
        if self.is_exact() {
            return key.extend_from_slice(text);
        }
        if text.is_ascii() {
            return key.extend(text.iter().map(u8::to_ascii_lowercase));
        }
        let is_general = self.strength == Strength::General;
        let equivalence = if is_general { Equivalence::Exact } else { Equivalence::Compatible };
        let options = compare::Options {
            ignore_case: true,
            simple: is_general,
            equivalence,
            ..Default::default()
        };
        let folded =
            u8x::collect(text.len() + 64, |out| compare::key(text, options, Policy::Keep, out));
        for c in String::from_utf8_lossy(folded.as_deref().unwrap_or(text)).chars() {
            match self.strength.spelling(c) {
                Some(letters) => key.extend_from_slice(letters.as_bytes()),
                None => key
                    .extend_from_slice(self.strength.letter(c).encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
    }
}

impl Strength {
    /// What `c` counts as, where that does not follow from its decomposition.
    fn spelling(self, c: char) -> Option<&'static str> {
        let (since, letters) = match c {
            'ß' | 'ı' if self == Self::General => {
                (Self::General, if c == 'ß' { "s" } else { "i" })
            }
            // The oldest two have one weight for all emoji.
            '\u{10000}'.. if self <= Self::Unicode4 => (Self::General, "\u{FFFD}"),
            '\u{300}'..='\u{36F}' | '\u{200B}'..='\u{200F}' | '\u{FEFF}' => (Self::Unicode4, ""),
            'œ' => (Self::Unicode4, "oe"),
            'ґ' => (Self::Unicode4, "г"),
            'æ' => (Self::Unicode5, "ae"),
            'ø' => (Self::Unicode5, "o"),
            'ł' => (Self::Unicode5, "l"),
            'đ' | 'ð' => (Self::Unicode5, "d"),
            'ħ' => (Self::Unicode5, "h"),
            _ => return None,
        };
        (self >= since).then_some(letters)
    }

    /// The letter that `c` is a form of.
    fn letter(self, c: char) -> char {
        const KATAKANA_OFFSET: u32 = 'ア' as u32 - 'あ' as u32;
        match c {
            _ if self == Self::Accents => c,
            ..'À' | 'а'..='я' => c,
            'ї' | 'ў' | 'ѓ' | 'ќ' if matches!(self, Self::Unicode4 | Self::Unicode5) => c,
            ..'\u{900}' | '\u{1E00}'..'\u{2000}' => without_marks(c),
            'ぁ'..='ゖ' if self >= Self::Unicode4 => without_marks(c),
            'ァ'..='ヶ' if self >= Self::Unicode4 => {
                char::from_u32(c as u32 - KATAKANA_OFFSET).map_or(c, without_marks)
            }
            _ => c,
        }
    }
}

fn without_marks(c: char) -> char {
    let (text, room) = (&mut [0; 4], &mut [0; 16]);
    let mut out = Writer::new(room);
    let options = normalize::Options::new(Form::Nfd);
    let decomposed = normalize::normalize(c.encode_utf8(text).as_bytes(), options, &mut out);
    decomposed.ok().and_then(|()| u8x::utf8::decode(out.written()).value.ok()).unwrap_or(c)
}
