//! The schemes. Where a standard has a letter with an accent, this has the bare letter; its primes
//! are `'` and `"`, and its optional middle dot is left out. BGN/PCGN is as CLDR has it.

use super::rules::{Rule, Rules};

const fn rule(
    after: &'static str,
    letter: char,
    before: &'static str,
    spelling: &'static str,
) -> Rule {
    Rule { after, letter, before, spelling }
}

pub(super) const GENERAL: Rules = Rules { in_context: &[], letters: &[], shouts_alone: false };

/// ICAO Doc 9303, part 3, as in Russian passports since 2014.
pub(super) const RU_ICAO: Rules = Rules {
    letters: &[('й', "i"), ('ъ', "ie"), ('ь', ""), ('ю', "iu"), ('я', "ia")],
    ..GENERAL
};

/// GOST 7.79-2000, system B. `ц` is `c` before the Latin letters e, i, j and y.
#[rustfmt::skip]
pub(super) const RU_GOST: Rules = Rules {
    in_context: &[rule("", 'ц', "е ё и й ы э ю я і ѣ ѵ", "c")],
    letters: &[
        ('ё', "yo"), ('й', "j"), ('х', "x"), ('ц', "cz"), ('щ', "shh"), ('ъ', "``"), ('ы', "y`"),
        ('ь', "`"), ('э', "e`"), ('ѣ', "ye"), ('ѳ', "fh"), ('ѵ', "yh"),
    ],
    ..GENERAL
};

const IOTATING: &str = "# а е ё и й о у ъ ы ь э ю я";

/// BGN/PCGN 1947.
pub(super) const RU_BGN: Rules = Rules {
    in_context: &[rule(IOTATING, 'е', "", "ye"), rule(IOTATING, 'ё', "", "ye")],
    letters: &[('ъ', "\"")],
    ..GENERAL
};

/// Resolution 55 of 2010 of Ukraine's Cabinet. An apostrophe is left out, and starts no word.
#[rustfmt::skip]
pub(super) const UK_2010: Rules = Rules {
    in_context: &[
        rule("*", '\'', "*", ""), rule("з", 'г', "", "gh"),
        rule("*'", 'є', "", "ie"), rule("#", 'є', "", "ye"),
        rule("*'", 'ї', "", "i"), rule("#", 'ї', "", "yi"),
        rule("*'", 'й', "", "i"), rule("#", 'й', "", "y"),
        rule("*'", 'ю', "", "iu"), rule("#", 'ю', "", "yu"),
        rule("*'", 'я', "", "ia"), rule("#", 'я', "", "ya"),
    ],
    letters: &[('г', "h"), ('и', "y"), ('й', "i"), ('ь', ""), ('ю', "iu"), ('я', "ia")],
    ..GENERAL
};

/// BGN/PCGN 1965.
pub(super) const UK_BGN: Rules =
    Rules { letters: &[('г', "h"), ('є', "ye"), ('и', "y"), ('ї', "yi")], ..GENERAL };

/// Bulgaria's Transliteration Act of 2009, with the exception that it makes for the country's name.
pub(super) const BG_2009: Rules = Rules {
    in_context: &[rule("и", 'я', "#", "a"), rule("#б", 'ъ', "лгария#", "u")],
    letters: &[('х', "h"), ('щ', "sht"), ('ъ', "a"), ('ь', "y")],
    ..GENERAL
};

/// BGN/PCGN 1952.
pub(super) const BG_BGN: Rules = Rules {
    in_context: &[rule("*", 'ъ', "#", "")],
    letters: &[('й', "i"), ('щ', "sht"), ('ъ', "u")],
    ..GENERAL
};

/// BGN/PCGN 1979.
pub(super) const BE_BGN: Rules =
    Rules { letters: &[('г', "h"), ('е', "ye"), ('ё', "yo"), ('ў', "w")], ..GENERAL };

/// BGN/PCGN 1979.
pub(super) const KK_BGN: Rules =
    Rules { letters: &[('ё', "yo"), ('й', "i"), ('ъ', "\"")], ..GENERAL };

/// Serbia's own Latin alphabet, with `dj` for `đ` as is the custom without accents.
pub(super) const SR_LATIN: Rules = Rules {
    letters: &[
        ('ж', "z"),
        ('х', "h"),
        ('ц', "c"),
        ('ч', "c"),
        ('џ', "dz"),
        ('ш', "s"),
        ('đ', "dj"),
    ],
    ..GENERAL
};

/// BGN/PCGN 2005.
pub(super) const SR_BGN: Rules = Rules {
    letters: &[('ђ', "d"), ('ж', "z"), ('х', "h"), ('ц', "c"), ('ч', "c"), ('џ', "dz"), ('ш', "s")],
    ..GENERAL
};

/// BGN/PCGN 2013.
pub(super) const MK_BGN: Rules = Rules {
    letters: &[('ж', "z"), ('х', "h"), ('ц', "c"), ('ч', "c"), ('џ', "dz"), ('ш', "s")],
    ..GENERAL
};

/// BGN/PCGN 1962. Where two letters are one sound, the first is spelled, since it has the capital.
#[rustfmt::skip]
pub(super) const EL_BGN: Rules = Rules {
    in_context: &[
        rule("", 'ε', "ι ί", "i"),
        rule("αυ ευ ηυ ου", 'ι', "", "i"), rule("ε υ", 'ι', "", ""),
        rule("αυ ευ ηυ ου", 'ί', "", "i"), rule("ε υ", 'ί', "", ""),
        rule("α ε η", 'υ', "", "v"), rule("ο", 'υ', "", "u"),
        rule("α ε η", 'ύ', "", "v"), rule("ο", 'ύ', "", "u"),
        rule("#", 'γ', "κ", "g"), rule("", 'γ', "γ κ χ", "n"), rule("γ", 'γ', "", "g"),
        rule("", 'γ', "αι αί ε έ η ή ι ί οι οί υ ύ", "y"),
        rule("#γ", 'κ', "", ""), rule("γ", 'κ', "", "g"),
        rule("#", 'μ', "π", "b"),
        rule("#μ", 'π', "", ""), rule("μ", 'π', "", "b"),
        rule("", 'ν', "τζ", "n"), rule("#", 'ν', "τ", "d"),
        rule("ν", 'τ', "ζ", "t"), rule("#ν", 'τ', "", ""), rule("ν", 'τ', "", "d"),
    ],
    letters: &[('δ', "dh"), ('υ', "i"), ('ύ', "i"), ('ϋ', "i"), ('ΰ', "i"), ('χ', "kh")],
    ..GENERAL
};

/// German umlauts, as in DIN 5007-2.
pub(super) const DE: Rules =
    Rules { letters: &[('ä', "ae"), ('ö', "oe"), ('ü', "ue")], shouts_alone: true, ..GENERAL };
