//! Packs collation elements into the entries that `src/collate/entry.rs` describes.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use super::source::{COMMON, Element, Series};

pub const JOINS_MARK: u32 = 1;
pub const JOINS_STARTER: u32 = 2;
pub const IS_MARK: u32 = JOINS_MARK << 2;
pub const IS_JOINED: u32 = JOINS_STARTER << 2;
pub const INDIRECT: u32 = 0x10;
const STYLE_SHIFT: u32 = 5;

/// The elements that a letter may have: its own, and those of the accents after it.
const LONGEST_STYLE: usize = 3;

/// In the order of `Meaning`.
#[derive(Clone, Copy)]
pub enum Kind {
    Long,
    Wide,
    Expansion,
    Series,
    Unassigned,
    Decomposes,
    Unfinished,
}

pub const fn indirect(kind: Kind, argument: usize) -> u32 {
    assert!(argument < 1 << 24);
    (argument as u32) << 8 | (kind as u32) << STYLE_SHIFT | INDIRECT
}

/// Distinct items in order of appearance.
pub struct Pool<T> {
    pub items: Vec<T>,
    indexes: HashMap<T, usize>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indexes: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Pool<T> {
    pub fn index(&mut self, item: T) -> usize {
        *self.indexes.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

/// Whether there is a primary; and the secondary rank, tertiary rank and case of each element.
pub type Style = (bool, Vec<(usize, usize, u8)>);

#[derive(Default)]
pub struct Packer {
    /// All weights in order, from 0. A weight's rank is its index.
    secondaries: Vec<u16>,
    tertiaries: Vec<u16>,
    pub styles: Pool<Style>,
    pub wide: Pool<(u32, usize)>,
    pub series: Pool<Series>,
    pub expansions: Vec<u32>,
    expansion_starts: HashMap<Vec<u32>, usize>,
}

/// Cuts `elements` before each primary.
pub fn letters(elements: &[Element]) -> impl Iterator<Item = &[Element]> {
    elements.chunk_by(|_, next| next.primary == 0).flat_map(|letter| letter.chunks(LONGEST_STYLE))
}

impl Packer {
    pub fn new<'a>(elements: impl Iterator<Item = &'a Element> + Clone) -> Self {
        let sorted = |weight: fn(&Element) -> u16| {
            BTreeSet::from_iter(elements.clone().map(weight).chain([0])).into_iter().collect()
        };
        let (secondaries, tertiaries) = (sorted(|e| e.secondary), sorted(|e| e.tertiary));
        let mut packer = Self { secondaries, tertiaries, ..Self::default() };
        packer.style(&[Element { primary: 1, secondary: COMMON, tertiary: COMMON, case: 0 }]);
        packer
    }

    pub fn secondary_rank(&self, weight: u16) -> usize {
        self.secondaries.binary_search(&weight).unwrap()
    }

    pub fn tertiary_rank(&self, weight: u16) -> usize {
        self.tertiaries.binary_search(&weight).unwrap()
    }

    fn style(&mut self, letter: &[Element]) -> usize {
        let ranks = |e: &Element| {
            (self.secondary_rank(e.secondary), self.tertiary_rank(e.tertiary), e.case)
        };
        let has_primary = letter.first().is_some_and(|first| first.primary != 0);
        self.styles.index((has_primary, letter.iter().map(ranks).collect()))
    }

    fn letter(&mut self, letter: &[Element]) -> u32 {
        let (primary, style) =
            (letter.first().map_or(0, |first| first.primary), self.style(letter));
        assert!(style < 1 << (16 - STYLE_SHIFT));
        match primary.trailing_zeros() {
            16.. => primary | (style as u32) << STYLE_SHIFT,
            8.. if style == 0 => indirect(Kind::Long, primary as usize >> 8),
            _ => indirect(Kind::Wide, self.wide.index((primary, style))),
        }
    }

    pub fn entry(&mut self, elements: &[Element]) -> u32 {
        let entries: Vec<u32> = letters(elements).map(|letter| self.letter(letter)).collect();
        match entries[..] {
            [] => self.letter(&[]),
            [only] => only,
            _ => {
                let len = entries.len();
                let start = *self.expansion_starts.entry(entries).or_insert_with_key(|entries| {
                    self.expansions.extend(entries);
                    self.expansions.len() - len
                });
                indirect(Kind::Expansion, start << 8 | len)
            }
        }
    }
}
