//! Reads `icu_collator`'s packed data into plain maps from strings to collation elements.

use std::collections::BTreeMap;

use icu_collator::provider::{
    Baked, CollationData, CollationDiacriticsV1, CollationMetadataV1, CollationReorderingV1,
    CollationTailoringV1,
};
use icu_collections::char16trie::Char16Trie;
use icu_provider::prelude::*;
use unicode_normalization::is_nfd;

/// Bits of `CollationMetadata`.
const TAILORED: u32 = 1 << 3;
const TAILORED_DIACRITICS: u32 = 1 << 4;
const REORDERED: u32 = 1 << 5;
const LITHUANIAN_DOT: u32 = 1 << 6;
const BACKWARD_ACCENTS: u32 = 1 << 7;
const SHIFTED: u32 = 1 << 8;
const UPPER_FIRST: u32 = 1 << 10;

/// A 32-bit element with a low byte from this up is a tag, in its low four bits, and an argument.
const SPECIAL: u32 = 0xC0;
const FALLBACK: u32 = 0;
const LONG_PRIMARY: u32 = 1;
const LONG_SECONDARY: u32 = 2;
const EXPANSION_32: u32 = 5;
const EXPANSION: u32 = 6;
const PREFIX: u32 = 8;
const CONTRACTION: u32 = 9;
const DIGIT: u32 = 10;
const OFFSET: u32 = 14;
const IMPLICIT: u32 = 15;

/// The secondary and the tertiary weight of a plain small letter.
pub const COMMON: u16 = 0x0500;

/// A collation element, with ICU's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    pub primary: u32,
    pub secondary: u16,
    pub tertiary: u16,
    /// 0 for lower case and no case, 1 for mixed, 2 for upper.
    pub case: u8,
}

impl Element {
    fn from_bits(bits: u64) -> Self {
        Self {
            primary: (bits >> 32) as u32,
            secondary: (bits >> 16) as u16,
            tertiary: bits as u16 & 0x3F3F,
            case: (bits >> 14 & 3) as u8,
        }
    }
}

/// Strings in NFD and their elements. A string of several characters is a contraction.
pub type Mappings = BTreeMap<Vec<char>, Vec<Element>>;

/// Characters whose primaries rise by `step` from that of `first`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Series {
    pub first: u32,
    pub primary: u32,
    pub step: u32,
}

/// The root collation, or what a tailoring changes in it.
#[derive(Default)]
pub struct Rules {
    pub mappings: Mappings,
    pub series: BTreeMap<char, Series>,
    pub digits: BTreeMap<char, u32>,
    /// A character, and what it maps to after another one.
    after: Vec<(char, char, Vec<Element>)>,
}

#[derive(Default)]
pub struct Tailoring {
    pub rules: Rules,
    pub reordering: Option<DataPayload<CollationReorderingV1>>,
    pub backward_accents: bool,
    pub shifted: bool,
    pub upper_first: bool,
}

fn tag(word: u32) -> Option<u32> {
    (word & 0xFF >= SPECIAL).then_some(word & 15)
}

fn elements(data: &CollationData, word: u32) -> Vec<Element> {
    let (index, len, bits) = (word as usize >> 13, word as usize >> 8 & 31, u64::from(word));
    let common = u64::from(COMMON) << 16 | u64::from(COMMON);
    let one = match tag(word) {
        None => (bits & 0xFFFF_0000) << 32 | (bits & 0xFF00) << 16 | (bits & 0xFF) << 8,
        Some(LONG_PRIMARY) => (bits & !0xFF) << 32 | common,
        Some(LONG_SECONDARY) => bits & !0xFF,
        Some(DIGIT) => return elements(data, data.ce32s.get(index).unwrap()),
        Some(EXPANSION_32) => {
            let words = data.ce32s.iter().skip(index).take(len);
            return words.flat_map(|word| elements(data, word)).collect();
        }
        Some(EXPANSION) => {
            return data.ces.iter().skip(index).take(len).map(Element::from_bits).collect();
        }
        Some(tag) => panic!("unexpected tag {tag}"),
    };
    if one == 0 { Vec::new() } else { vec![Element::from_bits(one)] }
}

/// The value without a context, and the value for each context.
fn contexts(data: &CollationData, word: u32) -> (u32, Vec<(Vec<char>, u32)>) {
    let units = data.contexts.get_subslice(word as usize >> 13..data.contexts.len()).unwrap();
    let half = |index| u32::from(units.get(index).unwrap());
    let trie = Char16Trie::new(units.get_subslice(2..units.len()).unwrap().as_zerovec());
    // The data has entries for a lone surrogate, which come out as U+FFFD.
    let entries = trie.iter2().filter(|(text, _)| !text.contains(char::REPLACEMENT_CHARACTER));
    let entries = entries.map(|(text, value)| (text.chars().collect(), value as u32));
    (half(0) << 16 | half(1), entries.collect())
}

impl Rules {
    fn read(data: &CollationData) -> Self {
        let mut rules = Self::default();
        for range in data.trie.iter_ranges() {
            if !matches!(tag(range.value), Some(FALLBACK | IMPLICIT)) {
                let chars = range.range.filter_map(char::from_u32);
                chars.for_each(|c| rules.add(data, c, range.value));
            }
        }
        rules
    }

    fn add(&mut self, data: &CollationData, c: char, word: u32) {
        match tag(word) {
            _ if !is_nfd(c.encode_utf8(&mut [0; 4])) => {}
            // ICU's private names for the start of each script are no part of the order.
            _ if c == '\u{FDD1}' => {}
            Some(OFFSET) => {
                let bits = data.ces.get(word as usize >> 13).unwrap();
                let (primary, low) = ((bits >> 32) as u32, bits as u32);
                self.series.insert(c, Series { first: low >> 8, primary, step: low & 0x7F });
            }
            Some(PREFIX) => {
                let (alone, prefixes) = contexts(data, word);
                self.add(data, c, alone);
                for (prefix, value) in prefixes {
                    let [before] = prefix[..] else { panic!("a long prefix before {c}") };
                    self.after.push((before, c, elements(data, value)));
                }
            }
            Some(CONTRACTION) => {
                let (alone, suffixes) = contexts(data, word);
                self.add(data, c, alone);
                for (suffix, value) in suffixes {
                    let text = [&[c], &suffix[..]].concat();
                    if is_nfd(&String::from_iter(&text)) {
                        self.mappings.insert(text, elements(data, value));
                    }
                }
            }
            other => {
                if other == Some(DIGIT) {
                    self.digits.insert(c, word >> 8 & 15);
                }
                self.mappings.insert(vec![c], elements(data, word));
            }
        }
    }

    /// The common accents have a table of their own.
    fn add_diacritics(&mut self, id: DataIdentifierBorrowed) {
        let table = load::<CollationDiacriticsV1>(id);
        for (c, secondary) in ('\u{300}'..).zip(table.get().secondaries.iter()) {
            if is_nfd(&c.to_string()) {
                let element = Element { primary: 0, secondary, tertiary: COMMON, case: 0 };
                self.mappings.insert(vec![c], vec![element]);
            }
        }
    }

    /// Turns "c after p" into a contraction with each string that ends in p.
    fn absorb_prefixes(&mut self, after: &[(char, char, Vec<Element>)]) {
        for (before, c, added) in after {
            let ending = self.mappings.iter().filter(|(text, _)| text.last() == Some(before));
            let longer: Vec<_> = ending
                .map(|(text, own)| ([text, &[*c][..]].concat(), [&own[..], added].concat()))
                .collect();
            self.mappings.extend(longer);
        }
    }

    fn absorb_prefixes_over(&mut self, root: &Self) {
        // A tailoring that moves the character itself has its own rules for it, or none.
        let inherited =
            root.after.iter().filter(|(_, c, _)| !self.mappings.contains_key(&vec![*c]));
        let after: Vec<_> = inherited.chain(&self.after).cloned().collect();
        self.absorb_prefixes(&after);
    }
}

fn load<M: DataMarker>(id: DataIdentifierBorrowed) -> DataPayload<M>
where
    Baked: DataProvider<M>,
{
    Baked.load(DataRequest { id, ..Default::default() }).unwrap().payload
}

pub fn root() -> Rules {
    let data = Baked::SINGLETON_COLLATION_ROOT_V1;
    let mut rules = Rules::read(data);
    for (c, word) in ('\u{1100}'..).zip(Baked::SINGLETON_COLLATION_JAMO_V1.ce32s.iter()) {
        rules.add(data, c, word);
    }
    rules.add_diacritics(DataIdentifierBorrowed::default());
    rules.absorb_prefixes(&rules.after.clone());
    rules
}

pub fn tailoring(id: DataIdentifierBorrowed, root: &Rules) -> Tailoring {
    let bits = load::<CollationMetadataV1>(id).get().bits;
    let has = |bit: u32| bits & bit != 0;
    let mut rules = Rules::default();
    if has(TAILORED) {
        rules = Rules::read(load::<CollationTailoringV1>(id).get());
    }
    if has(TAILORED_DIACRITICS) {
        rules.add_diacritics(id);
    }
    if has(LITHUANIAN_DOT) {
        // The dot that keeps an accented i dotted does not count.
        rules.mappings.insert(vec!['\u{307}'], root.mappings[&vec!['\u{307}']].clone());
        for accent in ['\u{300}', '\u{301}', '\u{303}'] {
            rules.mappings.insert(vec!['\u{307}', accent], root.mappings[&vec![accent]].clone());
        }
    }
    rules.absorb_prefixes_over(root);
    Tailoring {
        rules,
        reordering: has(REORDERED).then(|| load::<CollationReorderingV1>(id)),
        backward_accents: has(BACKWARD_ACCENTS),
        shifted: has(SHIFTED),
        upper_first: has(UPPER_FIRST),
    }
}

/// A tailoring that has `mappings` and no settings.
pub fn tailoring_of(mappings: Mappings, root: &Rules) -> Tailoring {
    let mut rules = Rules { mappings, ..Rules::default() };
    rules.absorb_prefixes_over(root);
    Tailoring { rules, ..Tailoring::default() }
}
