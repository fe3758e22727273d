//! The sanitizer's class of each character, and the sets that stop its vector scan.

use icu_properties::props::{
    BidiClass, BidiControl, CanonicalCombiningClass, DefaultIgnorableCodePoint, EastAsianWidth,
    Emoji, EmojiComponent, EmojiModifier, ExtendedPictographic, GeneralCategory,
    GeneralCategoryGroup, HangulSyllableType, IndicSyllabicCategory, JoiningType, LineBreak, Math,
    NoncharacterCodePoint, QuotationMark, Script, UnifiedIdeograph, VariationSelector, WhiteSpace,
};
use icu_properties::props::{BinaryProperty, EnumeratedProperty};
use std::collections::{BTreeSet, HashMap};
use unicode_normalization::{IsNormalized, is_nfc_quick};

use crate::emit::{all_chars, array, char_map, char_set, intern};

/// The scripts with standardized variation sequences for their letters, Mongolian aside.
const SCRIPTS_WITH_VARIANTS: [Script; 4] =
    [Script::Myanmar, Script::PhagsPa, Script::Manichaean, Script::EgyptianHieroglyphs];

/// The name of the character's `Role`.
fn role(c: char) -> &'static str {
    let category = GeneralCategory::for_char(c);
    match c {
        '\t' | '\n' | '\r' => "Space",
        _ if category == GeneralCategory::Control && WhiteSpace::for_char(c) => "OddNewline",
        _ if category == GeneralCategory::Control || NoncharacterCodePoint::for_char(c) => {
            "Forbidden"
        }
        _ if category == GeneralCategory::PrivateUse => "PrivateUse",
        _ if category == GeneralCategory::Unassigned && !ExtendedPictographic::for_char(c) => {
            "Unassigned"
        }
        _ if WhiteSpace::for_char(c) => "Space",
        _ if BidiControl::for_char(c) => bidi_role(c),
        _ if DefaultIgnorableCodePoint::for_char(c) => ignorable_role(c),
        _ if GeneralCategoryGroup::Mark.contains(category) => "Mark",
        _ => "Base",
    }
}

fn bidi_role(c: char) -> &'static str {
    match BidiClass::for_char(c) {
        BidiClass::LeftToRightOverride | BidiClass::RightToLeftOverride => "Forbidden",
        BidiClass::LeftToRight | BidiClass::RightToLeft | BidiClass::ArabicLetter => "Hint",
        _ => "Bidi",
    }
}

/// No property says what an ignorable character is for, so the ones with a job are named here.
fn ignorable_role(c: char) -> &'static str {
    let is_selector = VariationSelector::for_char(c);
    let is_mongolian = Script::for_char(c) == Script::Mongolian;
    match c {
        '\u{AD}' => "Hint",
        '\u{34F}' => "Contextual(GraphemeJoiner)",
        '\u{200B}' | '\u{2060}' => "Contextual(WordBoundary)",
        '\u{200C}' => "Contextual(NonJoiner)",
        '\u{200D}' => "Contextual(Joiner)",
        '\u{FE0E}' | '\u{FE0F}' => "Contextual(Selector(PRESENTABLE))",
        '\u{1BCA0}'..='\u{1BCA3}' => "Contextual(ScriptFormat(SHORTHAND))",
        _ if is_selector && is_mongolian => "Contextual(Selector(MONGOLIAN))",
        _ if is_selector && c > '\u{FFFF}' => "Contextual(Selector(IDEOGRAPH))",
        _ if is_selector => "Contextual(Selector(HAS_VARIANTS))",
        _ if is_mongolian => "Contextual(ScriptFormat(MONGOLIAN))",
        _ if EmojiComponent::for_char(c) => "Contextual(Tag)",
        _ => match HangulSyllableType::for_char(c) {
            HangulSyllableType::LeadingJamo => "Contextual(LeadFiller)",
            HangulSyllableType::VowelJamo => "Contextual(VowelFiller)",
            _ => "Forbidden",
        },
    }
}

fn is_virama(c: char) -> bool {
    use IndicSyllabicCategory as Indic;
    matches!(Indic::for_char(c), Indic::Virama | Indic::InvisibleStacker)
}

fn is_unstable(c: char) -> bool {
    is_nfc_quick([c].into_iter()) != IsNormalized::Yes
}

/// No maintained crate lists the standardized variation sequences, so this takes the kinds of
/// character that have them: mathematics, the slashed zero, East Asian punctuation, some scripts.
fn has_variants(c: char) -> bool {
    let category = GeneralCategory::for_char(c);
    let is_wide =
        matches!(EastAsianWidth::for_char(c), EastAsianWidth::Wide | EastAsianWidth::Fullwidth);
    let is_punctuation = GeneralCategoryGroup::Punctuation.contains(category);
    let is_letter_like =
        matches!(category, GeneralCategory::OtherLetter | GeneralCategory::SpacingMark);
    matches!(c, '0' | '０')
        || UnifiedIdeograph::for_char(c)
        || !c.is_ascii() && (Math::for_char(c) || QuotationMark::for_char(c))
        || is_wide && is_punctuation
        || is_letter_like && SCRIPTS_WITH_VARIANTS.contains(&Script::for_char(c))
}

/// The scripts that use invisible characters in their spelling.
struct Scripts {
    cursive: BTreeSet<Script>,
    indic: BTreeSet<Script>,
    unspaced: BTreeSet<Script>,
}

impl Scripts {
    fn new() -> Self {
        let having = |test: fn(char) -> bool| {
            all_chars()
                .filter(|&c| test(c))
                .map(Script::for_char)
                .filter(|&script| script != Script::Common && script != Script::Inherited)
                .collect()
        };
        Self {
            cursive: having(|c| JoiningType::for_char(c) == JoiningType::DualJoining),
            indic: having(is_virama),
            unspaced: having(|c| LineBreak::for_char(c) == LineBreak::ComplexContext),
        }
    }

    /// The names of the character's traits.
    fn traits(&self, c: char) -> Vec<&'static str> {
        let script = Script::for_char(c);
        let jamo = HangulSyllableType::for_char(c);
        let is_base = role(c) == "Base";
        let is_mark = role(c) == "Mark";
        // The order of other marks is not final until after NFC, so nothing may depend on it.
        let is_starter = is_base || is_mark && CanonicalCombiningClass::for_char(c).0 == 0;
        let is_letter =
            is_base && GeneralCategoryGroup::Letter.contains(GeneralCategory::for_char(c));
        let is_tatweel = JoiningType::for_char(c) == JoiningType::JoinCausing;
        let is_pictograph = ExtendedPictographic::for_char(c);
        [
            ("UNSTABLE", is_unstable(c)),
            ("PICTOGRAPH", is_pictograph || EmojiModifier::for_char(c)),
            ("PRESENTABLE", is_pictograph || c.is_ascii() && Emoji::for_char(c)),
            ("HAS_VARIANTS", is_starter && has_variants(c)),
            ("IDEOGRAPH", UnifiedIdeograph::for_char(c)),
            ("MONGOLIAN", (is_letter || is_mark && is_starter) && script == Script::Mongolian),
            ("SHORTHAND", is_base && script == Script::Duployan),
            ("CURSIVE", is_letter && self.cursive.contains(&script) || is_base && is_tatweel),
            ("INDIC", is_letter && self.indic.contains(&script)),
            ("VIRAMA", is_virama(c)),
            ("UNSPACED", is_base && self.unspaced.contains(&script)),
            ("JAMO_LEAD", is_base && jamo == HangulSyllableType::LeadingJamo),
            ("JAMO_VOWEL", is_base && jamo == HangulSyllableType::VowelJamo),
            ("JAMO_TAIL", is_base && jamo == HangulSyllableType::TrailingJamo),
            ("WHITE_SPACE", WhiteSpace::for_char(c)),
            ("IGNORABLE", DefaultIgnorableCodePoint::for_char(c)),
        ]
        .into_iter()
        .filter_map(|(name, applies)| applies.then_some(name))
        .collect()
    }

    /// The character's `Class`, as Rust source.
    fn class(&self, c: char) -> String {
        let traits = self.traits(c);
        let traits = if traits.is_empty() { "0".into() } else { traits.join(" | ") };
        format!("Class::new({}, {traits}, {})", role(c), CanonicalCombiningClass::for_char(c).0)
    }
}

/// Whether the character cannot always be copied.
fn is_notable(c: char) -> bool {
    !matches!(role(c), "Base" | "Space") || is_unstable(c)
}

/// Whether it is a mark that only the marks next to it can bring into question. The vector scan
/// follows runs of those of two and three bytes.
fn is_quiet_mark(c: char) -> bool {
    role(c) == "Mark" && !is_unstable(c) && c.len_utf8() < 4
}

pub fn generate() -> String {
    let scripts = Scripts::new();
    let (classes, indexes) = intern(all_chars().map(|c| scripts.class(c)));
    let index_of: HashMap<char, usize> = all_chars().zip(indexes).collect();
    // A word for each two-byte lead, with a bit for each second byte.
    let is_cursive = |c| !is_notable(c) && scripts.traits(c).contains(&"CURSIVE");
    let short: Vec<char> = all_chars().take_while(|c| c.len_utf8() <= 2).collect();
    let word = |block: &[char]| {
        block.iter().rev().fold(0, |word, &c| word << 1 | u64::from(is_cursive(c)))
    };
    let parts = [
        "use crate::sanitize::class::{Purpose::*, Role::*, *};\n\n".into(),
        array("CLASSES", "Class", classes),
        char_map("CLASS_INDEX", "u8", |c| index_of[&c]),
        array("SHORT_CURSIVE", "u64", short.chunks(64).map(word)),
        char_set("NOTABLE", is_notable),
        char_set("QUIET_MARKS", is_quiet_mark),
        char_set("SORTED_MARKS", |c| {
            is_quiet_mark(c) && CanonicalCombiningClass::for_char(c).0 != 0
        }),
        char_set("ODD_SPACES", |c| role(c) == "Space" && c != ' '),
    ];
    parts.concat()
}
