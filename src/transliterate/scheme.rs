//! The names of the schemes, and the language tags that stand for them.

use core::ffi::CStr;

use super::kernel::PlainLetters;
use super::rules::Rules;
use super::standards::*;
use crate::base::word_list::has_word;

/// Declares each scheme once: its number in C, its name and its rules.
macro_rules! schemes {
    ($($(#[$attribute:meta])* $variant:ident = $number:literal, $name:literal, $rules:ident;)*) => {
        /// A way to spell in ASCII. What a scheme does not cover goes by the general table.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Scheme {
            $($(#[$attribute])* $variant = $number,)*
        }

        impl Scheme {
            /// Every scheme, in the order of their numbers.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)*];

            pub(crate) fn c_name(self) -> &'static CStr {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(super) fn tables(self) -> &'static (Rules, PlainLetters) {
                static TABLES: [(Rules, PlainLetters); Scheme::ALL.len()] =
                    [$(($rules, PlainLetters::of(&$rules)),)*];
                &TABLES[self as usize]
            }
        }
    };
}

schemes! {
    /// One spelling for each character, whatever its language.
    #[default]
    General = 0, c"general", GENERAL;
    /// Russian as in passports: ICAO Doc 9303. The usual one for `ru`.
    RussianIcao = 1, c"ru-icao", RU_ICAO;
    /// Russian by GOST 7.79 B, which can be read back.
    RussianGost = 2, c"ru-gost", RU_GOST;
    /// Russian as in English: BGN/PCGN.
    RussianBgn = 3, c"ru-bgn", RU_BGN;
    /// Ukrainian by the national rules. The usual one for `uk`.
    Ukrainian = 4, c"uk-2010", UK_2010;
    /// Ukrainian by the older BGN/PCGN.
    UkrainianBgn = 5, c"uk-bgn", UK_BGN;
    /// Bulgarian by the national rules. The usual one for `bg`.
    Bulgarian = 6, c"bg-2009", BG_2009;
    /// Bulgarian by the older BGN/PCGN.
    BulgarianBgn = 7, c"bg-bgn", BG_BGN;
    /// Belarusian by BGN/PCGN.
    BelarusianBgn = 8, c"be-bgn", BE_BGN;
    /// Kazakh by BGN/PCGN.
    KazakhBgn = 9, c"kk-bgn", KK_BGN;
    /// Serbian in its own Latin alphabet, with `dj`. The usual one for `sr`.
    Serbian = 10, c"sr-latin", SR_LATIN;
    /// Serbian by BGN/PCGN.
    SerbianBgn = 11, c"sr-bgn", SR_BGN;
    /// Macedonian by BGN/PCGN.
    MacedonianBgn = 12, c"mk-bgn", MK_BGN;
    /// Greek by BGN/PCGN of 1962.
    GreekBgn = 13, c"el-bgn", EL_BGN;
    /// German: `ü` is `ue`.
    German = 14, c"de-din", DE;
}

/// The languages that the general table spells in their usual way, and the names for no language.
const GENERAL_LANGUAGES: &str = "af az bs c ca cs cy da en eo es et eu fi fo fr ga gl hr hu id is it \
    ko lt lv ms mt nb nl nn no pl posix pt ro sk sl sq sv sw tl tr und uz vi zh";

const SCRIPTS: &str = "cyrl grek hans hant latn";

impl Scheme {
    /// Its name, such as `ru-icao`.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    /// The scheme of this name, or the usual one for a language tag such as `uk` or `de_AT.UTF-8`.
    /// The empty name is the general table. Case does not count.
    pub fn from_name(name: impl AsRef<[u8]>) -> Option<Self> {
        let name = name.as_ref();
        if name.is_empty() {
            return Some(Self::General);
        }
        let tag = name.split(|byte| b".@".contains(byte)).next()?;
        let mut buffer = [0; 32];
        let folded = buffer.get_mut(..tag.len())?;
        for (slot, &byte) in folded.iter_mut().zip(tag) {
            *slot = if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
        }
        let named = Self::ALL.iter().find(|scheme| scheme.c_name().to_bytes() == folded);
        named.copied().or_else(|| Self::usual_for(language_of(folded)?))
    }

    fn usual_for(language: &[u8]) -> Option<Self> {
        // Each language's usual scheme is its first.
        let is_for_language = |scheme: &&Self| {
            scheme
                .c_name()
                .to_bytes()
                .strip_prefix(language)
                .is_some_and(|rest| rest.starts_with(b"-"))
        };
        let general = || has_word(GENERAL_LANGUAGES, language).then_some(Self::General);
        Self::ALL.iter().find(is_for_language).copied().or_else(general)
    }
}

/// The language of a tag that has at most a script and a region besides.
fn language_of(tag: &[u8]) -> Option<&[u8]> {
    let mut subtags = tag.split(|&byte| byte == b'-').peekable();
    let language = subtags.next()?;
    subtags.next_if(|script| has_word(SCRIPTS, script));
    subtags.next_if(|region| {
        matches!(region, [b'a'..=b'z', b'a'..=b'z'] | [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'])
    });
    subtags.next().is_none().then_some(language)
}
