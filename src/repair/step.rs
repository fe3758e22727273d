//! The mistakes that can be undone, and the record of those that were.

use core::ffi::CStr;

use crate::charset::Charset;
use crate::detect::prose::{BIT, Cost};

/// Declares each step once: its name, its number if the header has a constant for it, the charset
/// that the bytes were in and the one that they were taken for, its price in bits, and its words.
macro_rules! steps {
    (@number $number:literal, $written:ident, $read:ident) => { $number };
    (@number , $written:ident, $read:ident) => {
        Charset::$written as isize * 256 + Charset::$read as isize
    };
    ($($name:ident $(= $number:literal)?: $written:ident as $read:ident, $bits:literal, $words:literal;)*) => {
        /// One wrong decoding. The numbers are those of the C interface.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Step {
            $(#[doc = $words] $name = steps!(@number $($number)?, $written, $read),)*
        }

        impl Step {
            /// Every step.
            pub const ALL: [Step; [$($bits),*].len()] = [$(Step::$name),*];

            /// What went wrong, as in "UTF-8 read as windows-1251".
            pub fn name(self) -> &'static str {
                self.c_name().to_str().unwrap_or_default()
            }

            pub(crate) fn c_name(self) -> &'static CStr {
                let words = match self {
                    $(Step::$name => concat!($words, "\0"),)*
                };
                CStr::from_bytes_until_nul(words.as_bytes()).unwrap_or_default()
            }

            /// The charset that the bytes were in, and the one that they were taken for.
            pub const fn charsets(self) -> (Charset, Charset) {
                match self {
                    $(Step::$name => (Charset::$written, Charset::$read),)*
                }
            }

            /// What undoing it must gain to be believed. The rarer the mistake, and the more
            /// easily good text passes for it, the more that is.
            pub(super) const fn price(self) -> Cost {
                match self {
                    $(Step::$name => $bits * BIT,)*
                }
            }
        }
    };
}

steps! {
    Utf8AsLatin1 = 1: Utf8 as Iso8859_1, 4, "UTF-8 read as ISO-8859-1";
    Utf8AsCp1252 = 2: Utf8 as Cp1252, 4, "UTF-8 read as windows-1252";
    Utf8AsCp1251 = 3: Utf8 as Cp1251, 8, "UTF-8 read as windows-1251";
    Utf8AsKoi8R = 4: Utf8 as Koi8R, 11, "UTF-8 read as KOI8-R";
    Utf8AsCp866 = 5: Utf8 as Cp866, 11, "UTF-8 read as CP866";
    Cp1251AsLatin1 = 6: Cp1251 as Iso8859_1, 18, "windows-1251 read as ISO-8859-1";
    Cp1251AsCp1252 = 7: Cp1251 as Cp1252, 18, "windows-1251 read as windows-1252";
    Koi8RAsCp1251 = 8: Koi8R as Cp1251, 18, "KOI8-R read as windows-1251";
    Cp1251AsKoi8R = 9: Cp1251 as Koi8R, 18, "windows-1251 read as KOI8-R";
    Cesu8 = 10: Utf8 as Utf8, 0, "CESU-8";
    Utf8AsMacRoman: Utf8 as MacRoman, 9, "UTF-8 read as macintosh";
    Utf8AsCp1250: Utf8 as Cp1250, 9, "UTF-8 read as windows-1250";
    Utf8AsCp437: Utf8 as Cp437, 10, "UTF-8 read as CP437";
    Utf8AsCp850: Utf8 as Cp850, 10, "UTF-8 read as CP850";
    Utf8AsLatin2: Utf8 as Iso8859_2, 11, "UTF-8 read as ISO-8859-2";
    Utf8AsIso8859_15: Utf8 as Iso8859_15, 15, "UTF-8 read as ISO-8859-15";
    Utf8AsCp1254: Utf8 as Cp1254, 11, "UTF-8 read as windows-1254";
    Utf8AsCp1253: Utf8 as Cp1253, 12, "UTF-8 read as windows-1253";
    Utf8AsCp1257: Utf8 as Cp1257, 12, "UTF-8 read as windows-1257";
    Utf8AsCp852: Utf8 as Cp852, 12, "UTF-8 read as CP852";
    Utf8AsCp1256: Utf8 as Cp1256, 13, "UTF-8 read as windows-1256";
    Utf8AsCp1255: Utf8 as Cp1255, 13, "UTF-8 read as windows-1255";
    Utf8AsCp1258: Utf8 as Cp1258, 13, "UTF-8 read as windows-1258";
    Utf8AsCp874: Utf8 as Cp874, 13, "UTF-8 read as windows-874";
    Utf8AsIso8859_9: Utf8 as Iso8859_9, 13, "UTF-8 read as ISO-8859-9";
    Utf8AsKoi8U: Utf8 as Koi8U, 14, "UTF-8 read as KOI8-U";
    Utf8AsMacCyrillic: Utf8 as MacCyrillic, 16, "UTF-8 read as MacCyrillic";
    Utf8AsIso8859_5: Utf8 as Iso8859_5, 17, "UTF-8 read as ISO-8859-5";
    Utf8AsIso8859_7: Utf8 as Iso8859_7, 14, "UTF-8 read as ISO-8859-7";
    Utf8AsIso8859_13: Utf8 as Iso8859_13, 14, "UTF-8 read as ISO-8859-13";
    Utf8AsCp855: Utf8 as Cp855, 16, "UTF-8 read as CP855";
    Utf8AsKz1048: Utf8 as Kz1048, 15, "UTF-8 read as KZ-1048";
    Utf8AsPt154: Utf8 as Pt154, 15, "UTF-8 read as PT154";
    Utf8AsIso8859_3: Utf8 as Iso8859_3, 15, "UTF-8 read as ISO-8859-3";
    Utf8AsIso8859_4: Utf8 as Iso8859_4, 15, "UTF-8 read as ISO-8859-4";
    Utf8AsIso8859_6: Utf8 as Iso8859_6, 15, "UTF-8 read as ISO-8859-6";
    Utf8AsIso8859_8: Utf8 as Iso8859_8, 15, "UTF-8 read as ISO-8859-8";
    Utf8AsIso8859_10: Utf8 as Iso8859_10, 15, "UTF-8 read as ISO-8859-10";
    Utf8AsIso8859_11: Utf8 as Iso8859_11, 15, "UTF-8 read as ISO-8859-11";
    Utf8AsIso8859_14: Utf8 as Iso8859_14, 15, "UTF-8 read as ISO-8859-14";
    Utf8AsIso8859_16: Utf8 as Iso8859_16, 15, "UTF-8 read as ISO-8859-16";
    Utf8AsTis620: Utf8 as Tis620, 15, "UTF-8 read as TIS-620";
    Utf8AsGbk: Utf8 as Gbk, 13, "UTF-8 read as GBK";
    Utf8AsShiftJis: Utf8 as ShiftJis, 13, "UTF-8 read as Shift_JIS";
    Utf8AsBig5: Utf8 as Big5, 16, "UTF-8 read as Big5";
    Utf8AsEucKr: Utf8 as EucKr, 16, "UTF-8 read as EUC-KR";
    Utf8AsEucJp: Utf8 as EucJp, 16, "UTF-8 read as EUC-JP";
    Cp1252AsLatin1: Cp1252 as Iso8859_1, 2, "windows-1252 read as ISO-8859-1";
    Latin2AsCp1252: Iso8859_2 as Cp1252, 8, "ISO-8859-2 read as windows-1252";
    Cp1250AsCp1252: Cp1250 as Cp1252, 8, "windows-1250 read as windows-1252";
    Cp1254AsCp1252: Cp1254 as Cp1252, 15, "windows-1254 read as windows-1252";
    Koi8RAsCp1252: Koi8R as Cp1252, 20, "KOI8-R read as windows-1252";
    Cp866AsCp1252: Cp866 as Cp1252, 20, "CP866 read as windows-1252";
    Cp1253AsCp1252: Cp1253 as Cp1252, 22, "windows-1253 read as windows-1252";
    Cp1255AsCp1252: Cp1255 as Cp1252, 24, "windows-1255 read as windows-1252";
    Cp1256AsCp1252: Cp1256 as Cp1252, 24, "windows-1256 read as windows-1252";
    Cp874AsCp1252: Cp874 as Cp1252, 26, "windows-874 read as windows-1252";
    Cp866AsCp1251: Cp866 as Cp1251, 18, "CP866 read as windows-1251";
    Cp1251AsCp866: Cp1251 as Cp866, 18, "windows-1251 read as CP866";
    Koi8RAsCp866: Koi8R as Cp866, 22, "KOI8-R read as CP866";
    Cp866AsKoi8R: Cp866 as Koi8R, 22, "CP866 read as KOI8-R";
    Cp866AsCp437: Cp866 as Cp437, 20, "CP866 read as CP437";
    Cp866AsCp850: Cp866 as Cp850, 21, "CP866 read as CP850";
    Cp1251AsCp437: Cp1251 as Cp437, 22, "windows-1251 read as CP437";
    Cp1251AsCp850: Cp1251 as Cp850, 22, "windows-1251 read as CP850";
    Cp1251AsMacRoman: Cp1251 as MacRoman, 22, "windows-1251 read as macintosh";
}

/// Steps that are found and proved alike.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    /// Never tried, but reported where another step has met it.
    Name,
    /// UTF-8 read in a single-byte charset.
    Utf8,
    Utf8AsEastAsian,
    /// Punctuation has become C1 controls.
    Controls,
    /// One Latin charset read as another: ASCII letters stay, and most words with them.
    Latin,
    /// Every letter has become another.
    Alphabet,
}

impl Family {
    pub fn is_utf8(self) -> bool {
        matches!(self, Self::Utf8 | Self::Utf8AsEastAsian)
    }
}

impl Step {
    /// Latin-1 and Windows-1252 are undone alike, under the name of the latter.
    pub(super) const fn in_cp1252(self) -> Step {
        match self {
            Step::Utf8AsLatin1 => Step::Utf8AsCp1252,
            Step::Cp1251AsLatin1 => Step::Cp1251AsCp1252,
            other => other,
        }
    }

    pub(super) const fn family(self) -> Family {
        use Charset::*;
        match self.charsets() {
            (Utf8, Utf8 | Iso8859_1) | (Cp1251, Iso8859_1) => Family::Name,
            (Utf8, read_as) if read_as.is_east_asian() => Family::Utf8AsEastAsian,
            (Utf8, _) => Family::Utf8,
            (Cp1252, _) => Family::Controls,
            (Cp1250 | Cp1254 | Iso8859_2, _) => Family::Latin,
            _ => Family::Alphabet,
        }
    }

    /// The name for text that has no character which Latin-1 lacks.
    pub(super) const fn in_latin1(self) -> Step {
        match self {
            Step::Utf8AsCp1252 => Step::Utf8AsLatin1,
            Step::Cp1251AsCp1252 => Step::Cp1251AsLatin1,
            other => other,
        }
    }
}

pub(super) fn is_among(steps: &[Step], step: Step) -> bool {
    steps.iter().any(|known| known.in_cp1252() == step)
}

/// The steps that a repair undid, the latest mistake first. A mistake that was made twice over is
/// there twice; one that many lines share, once.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    steps: [Step; Steps::MAX],
    count: usize,
}

impl Steps {
    /// The most steps that are recorded. A text with more kinds of damage is mended all the same.
    pub const MAX: usize = 32;

    pub(super) fn push(&mut self, step: Step) {
        if let Some(slot) = self.steps.get_mut(self.count) {
            *slot = step;
            self.count += 1;
        }
    }

    /// Adds what the record lacks of the layers of one line.
    pub(super) fn merge(&mut self, layers: &[Step]) {
        let mut claimed = [false; Steps::MAX];
        for &step in layers {
            let is_same = |at: &usize| self.steps[*at].in_cp1252() == step.in_cp1252();
            let at = (0..self.count).filter(is_same).find(|&at| !claimed[at]).unwrap_or(self.count);
            if at == self.count {
                self.push(step);
            } else if step == step.in_cp1252() {
                self.steps[at] = step;
            }
            if let Some(is_claimed) = claimed.get_mut(at) {
                *is_claimed = true;
            }
        }
    }
}

impl Default for Steps {
    fn default() -> Self {
        Self { steps: [Step::Cesu8; Steps::MAX], count: 0 }
    }
}

impl core::ops::Deref for Steps {
    type Target = [Step];

    fn deref(&self) -> &[Step] {
        &self.steps[..self.count]
    }
}
