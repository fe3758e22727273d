//! One locale's order, as an entry for each character and a trie of contractions.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::char::canonical_combining_class as class;

use super::entries::{
    IS_JOINED, IS_MARK, JOINS_MARK, JOINS_STARTER, Kind, Packer, indirect, letters,
};
use super::source::{Element, Mappings, Rules};

/// The bits of a character in the key of an edge; the node that it leaves is above them.
const CHAR_BITS: usize = 21;

/// Precomposed characters up to the end of the kana are worked out here, the others at run time.
const PRECOMPUTED: std::ops::Range<char> = '\0'..'\u{3100}';

/// The mappings of a tailoring, over those of the root.
pub struct Order<'a> {
    root: &'a Rules,
    own: &'a Mappings,
    /// The characters that go on with a contraction.
    pub joined: BTreeSet<char>,
}

/// The mappings of strings that start with `start`, itself included.
fn starting_with<'a>(
    mappings: &'a Mappings,
    start: &[char],
) -> impl Iterator<Item = (&'a Vec<char>, &'a Vec<Element>)> {
    mappings.range(start.to_vec()..).take_while(|(text, _)| text.starts_with(start))
}

impl<'a> Order<'a> {
    pub fn new(root: &'a Rules, own: &'a Mappings) -> Self {
        let joined = root.mappings.keys().chain(own.keys()).flat_map(|text| &text[1..]);
        Self { root, own, joined: joined.copied().collect() }
    }

    /// A tailoring that maps a character also has all the contractions that it starts.
    fn mappings_for(&self, c: char) -> &'a Mappings {
        if self.own.contains_key(&[c][..]) { self.own } else { &self.root.mappings }
    }

    /// What kinds of character may follow `start` within a contraction.
    fn joins(&self, start: &[char]) -> u32 {
        let longer = starting_with(self.mappings_for(start[0]), start);
        let next = longer.filter_map(|(text, _)| text.get(start.len()));
        next.fold(0, |flags, &c| flags | if class(c) == 0 { JOINS_STARTER } else { JOINS_MARK })
    }

    /// The elements of one character's decomposition, by steps S2.1 to S2.3 of UTS #10.
    fn elements(&self, parts: &[char]) -> Option<Vec<Element>> {
        let (mut rest, mut elements) = (parts.to_vec(), Vec::new());
        while let Some(&first) = rest.first() {
            let mappings = self.mappings_for(first);
            let len = (1..=rest.len()).rfind(|&len| mappings.contains_key(&rest[..len]))?;
            let mut matched: Vec<char> = rest.drain(..len).collect();
            let mut index = 1;
            while rest.get(..=index).is_some_and(|run| run.iter().all(|&c| class(c) != 0)) {
                let longer = [&matched[..], &[rest[index]]].concat();
                if class(rest[index - 1]) < class(rest[index]) && mappings.contains_key(&longer) {
                    matched.push(rest.remove(index));
                } else {
                    index += 1;
                }
            }
            elements.extend(&mappings[&matched]);
        }
        Some(elements)
    }

    /// The entry of `c`, which decomposes to `parts`.
    pub fn entry(&self, c: char, parts: &[char], packer: &mut Packer) -> u32 {
        let flags = match class(parts[0]) {
            0 if self.joined.contains(&parts[0]) => IS_JOINED,
            0 => 0,
            // The next mark may have to go before this one.
            _ => IS_MARK | JOINS_MARK,
        };
        let joins = || (0..parts.len()).fold(0, |flags, from| flags | self.joins(&parts[from..]));
        if parts != [c] {
            let elements = PRECOMPUTED.contains(&c).then(|| self.elements(parts)).flatten();
            return match elements.filter(|elements| c < 'Ā' || letters(elements).count() == 1) {
                Some(elements) => packer.entry(&elements) | flags | JOINS_MARK | joins(),
                None => indirect(Kind::Decomposes, 0) | flags,
            };
        }
        match (self.mappings_for(c).get(parts), self.root.series.get(&c)) {
            (Some(elements), _) => packer.entry(elements) | flags | joins(),
            (None, Some(&series)) => indirect(Kind::Series, packer.series.index(series)) | flags,
            (None, None) => indirect(Kind::Unassigned, 0) | flags,
        }
    }

    /// The edges of the trie of this order's own contractions, sorted by key.
    /// Node 0 is the start, and edge `n` leads to node `n + 1`.
    pub fn edges(&self, packer: &mut Packer) -> Vec<(usize, u32)> {
        let contractions = self.own.keys().filter(|text| text.len() > 1);
        let prefixes =
            contractions.flat_map(|text| (1..=text.len()).map(|len| (len, &text[..len])));
        let mut nodes = BTreeMap::<&[char], usize>::from([(&[][..], 0)]);
        let mut edges = Vec::new();
        for (len, text) in BTreeSet::from_iter(prefixes) {
            let key = nodes[&text[..len - 1]] << CHAR_BITS | text[len - 1] as usize;
            let entry = self.own.get(text).map(|elements| packer.entry(elements));
            edges.push((key, entry.unwrap_or(indirect(Kind::Unfinished, 0)) | self.joins(text)));
            nodes.insert(text, edges.len());
        }
        assert!(edges.is_sorted() && edges.len() < 1 << (32 - CHAR_BITS));
        edges
    }
}
