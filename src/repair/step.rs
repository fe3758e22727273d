//! The mistakes that can be undone, and the record of those that were.

use core::ffi::CStr;

use crate::charset::Charset;

/// One wrong decoding. The numbers are those of the C interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// "é" became "Ã©", and bytes 80 to 9F became controls.
    Utf8AsLatin1 = 1,
    /// "’" became "â€™".
    Utf8AsCp1252,
    /// "мир" became "РјРёСЂ".
    Utf8AsCp1251,
    /// "мир" became "п╪п╦я─".
    Utf8AsKoi8R,
    /// "мир" became "╨╝╨╕╤А".
    Utf8AsCp866,
    /// "мир" became "ìèð".
    Cp1251AsLatin1,
    /// "мир…" became "ìèð…".
    Cp1251AsCp1252,
    /// "мир" became "НЙТ".
    Koi8RAsCp1251,
    /// "мир" became "ЛХП".
    Cp1251AsKoi8R,
    /// A character beyond U+FFFF was written as two surrogates of three bytes each.
    Cesu8,
}

impl Step {
    /// Every step, in the order of their numbers.
    pub const ALL: [Step; 10] = [
        Step::Utf8AsLatin1,
        Step::Utf8AsCp1252,
        Step::Utf8AsCp1251,
        Step::Utf8AsKoi8R,
        Step::Utf8AsCp866,
        Step::Cp1251AsLatin1,
        Step::Cp1251AsCp1252,
        Step::Koi8RAsCp1251,
        Step::Cp1251AsKoi8R,
        Step::Cesu8,
    ];

    /// What went wrong, as in "UTF-8 read as windows-1251".
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    pub(crate) fn c_name(self) -> &'static CStr {
        match self {
            Step::Utf8AsLatin1 => c"UTF-8 read as ISO-8859-1",
            Step::Utf8AsCp1252 => c"UTF-8 read as windows-1252",
            Step::Utf8AsCp1251 => c"UTF-8 read as windows-1251",
            Step::Utf8AsKoi8R => c"UTF-8 read as KOI8-R",
            Step::Utf8AsCp866 => c"UTF-8 read as CP866",
            Step::Cp1251AsLatin1 => c"windows-1251 read as ISO-8859-1",
            Step::Cp1251AsCp1252 => c"windows-1251 read as windows-1252",
            Step::Koi8RAsCp1251 => c"KOI8-R read as windows-1251",
            Step::Cp1251AsKoi8R => c"windows-1251 read as KOI8-R",
            Step::Cesu8 => c"CESU-8",
        }
    }

    /// The charset that the bytes were in, and the one that they were taken for.
    pub(super) fn charsets(self) -> (Charset, Charset) {
        match self {
            Step::Utf8AsLatin1 | Step::Utf8AsCp1252 => (Charset::Utf8, Charset::Cp1252),
            Step::Utf8AsCp1251 => (Charset::Utf8, Charset::Cp1251),
            Step::Utf8AsKoi8R => (Charset::Utf8, Charset::Koi8R),
            Step::Utf8AsCp866 => (Charset::Utf8, Charset::Cp866),
            Step::Cp1251AsLatin1 | Step::Cp1251AsCp1252 => (Charset::Cp1251, Charset::Cp1252),
            Step::Koi8RAsCp1251 => (Charset::Koi8R, Charset::Cp1251),
            Step::Cp1251AsKoi8R => (Charset::Cp1251, Charset::Koi8R),
            Step::Cesu8 => (Charset::Utf8, Charset::Utf8),
        }
    }

    /// Latin-1 and Windows-1252 are undone alike. A step is named after Windows-1252 once a
    /// character turns up that Latin-1 lacks.
    pub(super) fn in_cp1252(self) -> Step {
        match self {
            Step::Utf8AsLatin1 => Step::Utf8AsCp1252,
            Step::Cp1251AsLatin1 => Step::Cp1251AsCp1252,
            other => other,
        }
    }
}

/// The steps that a repair undid, the latest mistake first. A mistake that was made twice over is
/// there twice; one that many lines share, once.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    steps: [Step; Steps::MAX],
    count: usize,
}

impl Steps {
    /// The most steps that there can be.
    pub const MAX: usize = 32;

    /// Adds what the record lacks of the layers of one line.
    #[inline(never)]
    pub(super) fn merge(&mut self, layers: &mut dyn Iterator<Item = Step>) {
        let mut claimed = [false; Steps::MAX];
        for step in layers {
            let is_same = |at: &usize| self.steps[*at].in_cp1252() == step.in_cp1252();
            let known = (0..self.count).filter(is_same).find(|&at| !claimed[at]);
            let at = known.unwrap_or(self.count);
            if known.is_none() || step == step.in_cp1252() {
                self.steps[at] = step;
            }
            self.count = self.count.max(at + 1);
            claimed[at] = true;
        }
    }
}

const _: () = assert!(Step::ALL.len() * super::plan::MAX_LAYERS <= Steps::MAX);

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
