//! Builds the tailorings that `icu_collator` has no data for, from CLDR's rules (UTS #35, part 5,
//! section 3). It knows just the syntax that those use, and stops at any other.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

use super::source::{COMMON, Element, Mappings, Rules};

/// The name of each such tailoring, and its rules.
pub fn listed() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("rules.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_once('\t').unwrap())
}

/// One step of a chain such as `&t<<<þ/h`.
struct Relation {
    /// 1 for a new letter, 2 for an accent and 3 for a variant.
    level: usize,
    text: Vec<char>,
    extension: Vec<char>,
}

fn chars(text: &str) -> Vec<char> {
    assert!(
        text.chars().all(|c| !c.is_ascii() || c.is_ascii_alphabetic() || c == '\''),
        "unknown syntax in {text}"
    );
    text.replace("''", "'").nfd().collect()
}

fn relations(mut chain: &str) -> Vec<Relation> {
    let mut relations = Vec::new();
    while !chain.is_empty() {
        let rest = chain.trim_start_matches('<');
        let level = chain.len() - rest.len();
        let item;
        (item, chain) = rest.split_at(rest.find('<').unwrap_or(rest.len()));
        let (text, extension) = item.split_once('/').unwrap_or((item, ""));
        relations.push(Relation { level, text: chars(text), extension: chars(extension) });
    }
    relations
}

fn root_elements(root: &Rules, text: &[char]) -> Vec<Element> {
    text.iter().flat_map(|&c| root.mappings[&vec![c]].clone()).collect()
}

/// `count` rising primaries after `after` and before the root's next. None starts with another.
fn new_primaries(primaries: &BTreeSet<u32>, after: u32, count: usize) -> Vec<u32> {
    let limit = primaries.range(after + 1..).next().unwrap() >> 16;
    let is_one_byte = after & 0xFF_FFFF == 0;
    let last_taken = after >> 16 | if is_one_byte { 0xFF } else { 0 };
    let free: Vec<u32> = (last_taken + 1..limit).filter(|start| start & 0xFF > 1).collect();
    if free.len() >= count {
        return free[..count].iter().map(|start| start << 16).collect();
    }
    (2..).take(count).map(|third| free[0] << 16 | third << 8).collect()
}

/// Each letter takes the case of the same letter of the text; the last, that of all the rest.
fn set_case(elements: &mut [Element], in_root: &[Element]) {
    let cases: Vec<u8> = in_root.iter().filter(|e| e.primary != 0).map(|e| e.case).collect();
    let last = elements.len() - 1;
    for (index, element) in elements.iter_mut().enumerate() {
        let own = cases.get(index).copied().unwrap_or(0);
        let is_mixed = index == last && cases.iter().skip(last).any(|&case| case != own);
        element.case = if is_mixed { 1 } else { own };
    }
}

/// The weights of accents and variants are the very next numbers, since only their ranks are kept.
pub fn build(rules: &str, root: &Rules) -> Mappings {
    let primaries = root.mappings.values().flatten().map(|element| element.primary);
    let (primaries, mut mappings) = (BTreeSet::from_iter(primaries), Mappings::new());
    for chain in rules.split('&').skip(1) {
        let (reset, chain) = chain.split_at(chain.find('<').unwrap());
        let before = reset.strip_prefix("[before 1]");
        let reset = chars(before.unwrap_or(reset));
        assert!(!mappings.contains_key(&reset), "{reset:?} has been moved");
        let (mut elements, relations) = (root_elements(root, &reset), relations(chain));
        let mut after = elements.last().unwrap().primary;
        if before.is_some() {
            after = *primaries.range(..after).next_back().unwrap();
        }
        let count = relations.iter().filter(|relation| relation.level == 1).count();
        let mut letters = new_primaries(&primaries, after, count).into_iter();
        for Relation { level, text, extension } in relations {
            let last = elements.last_mut().unwrap();
            (last.primary, last.secondary, last.tertiary) = match level {
                1 => (letters.next().unwrap(), COMMON, COMMON),
                2 => (last.primary, last.secondary + 1, COMMON),
                3 => (last.primary, last.secondary, last.tertiary + 1),
                _ => panic!("a relation at level {level}"),
            };
            set_case(&mut elements, &root_elements(root, &text));
            mappings.insert(text, [elements.clone(), root_elements(root, &extension)].concat());
        }
    }
    // A tailoring that maps a character must have all the contractions that it starts.
    let firsts = BTreeSet::from_iter(mappings.keys().map(|text| text[0]));
    let mut inherited = root.mappings.clone();
    inherited.retain(|text, _| firsts.contains(&text[0]));
    inherited.extend(mappings);
    inherited
}
