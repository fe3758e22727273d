//! CLDR's root collation and its tailorings, repacked from `icu_collator` for `src/collate`.

mod entries;
mod locales;
mod order;
mod rules;
mod source;

use std::collections::{BTreeMap, BTreeSet};

use icu_collator::provider::{Baked, CollationReordering};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

use crate::emit::{all_chars, array, list, overlap};
use entries::{
    INDIRECT, IS_JOINED, IS_MARK, JOINS_MARK, JOINS_STARTER, Kind, Packer, Pool, indirect,
};
use order::Order;
use source::{COMMON, Rules, Tailoring};

/// The release of CLDR in the pinned `icu_collator`, whose data does not name it.
const CLDR_VERSION: &str = "49.0.0";

/// Goes up whenever a key changes and CLDR's release does not.
const KEY_FORMAT: u32 = 1;

/// The characters in a leaf of the trie, the leaves in a row, and the rows in a plane.
const LEAF: usize = 32;
const ROW: usize = 64;
const PLANE: usize = 32;

/// The tables that the locales share.
#[derive(Default)]
struct Shared {
    leaves: Pool<Vec<u32>>,
    rows: Pool<Vec<usize>>,
    planes: Pool<Vec<usize>>,
    ascii: Pool<Vec<u32>>,
    key_bytes: Pool<Vec<u8>>,
    cyrillic_key_bytes: Pool<Vec<u8>>,
    by_first_byte: Pool<Vec<u32>>,
    edges: Pool<Vec<(usize, u32)>>,
    leads: Pool<Vec<u8>>,
    splits: Pool<Vec<(usize, u8)>>,
}

/// The root's entries, and what is needed to tell which of them a tailoring changes.
struct Root<'a> {
    rules: &'a Rules,
    joined: BTreeSet<char>,
    decompositions: BTreeMap<char, Vec<char>>,
    entries: Vec<u32>,
    leaves: Vec<usize>,
    by_first_byte: Vec<u32>,
}

fn first_byte(c: char) -> usize {
    c.encode_utf8(&mut [0; 4]).as_bytes()[0].into()
}

/// Notes in `by_first_byte` whether `c` may be joined to what precedes it.
fn note_joining(by_first_byte: &mut [u32], c: char, entry: u32) {
    by_first_byte[first_byte(c)] |= (entry & (IS_MARK | IS_JOINED)) >> 2;
}

impl<'a> Root<'a> {
    fn new(rules: &'a Rules, packer: &mut Packer, shared: &mut Shared) -> Self {
        let order = Order::new(rules, &rules.mappings);
        let mut entries = vec![indirect(Kind::Unassigned, 0); 0x11_0000];
        let (mut decompositions, mut by_first_byte) = (BTreeMap::new(), vec![INDIRECT; 256]);
        for c in all_chars() {
            let parts: Vec<char> = c.nfd().collect();
            entries[c as usize] = order.entry(c, &parts, packer);
            note_joining(&mut by_first_byte, c, entries[c as usize]);
            if parts != [c] {
                decompositions.insert(c, parts);
            }
        }
        shared.edges.index(order.edges(packer));
        let leaves = entries.chunks(LEAF).map(|leaf| shared.leaves.index(leaf.to_vec())).collect();
        Self { rules, joined: order.joined, decompositions, entries, leaves, by_first_byte }
    }

    /// The leaves that may differ from the root's, by number.
    fn changed_leaves(
        &self,
        own: &Rules,
        order: &Order,
        packer: &mut Packer,
    ) -> Vec<(usize, Vec<u32>)> {
        let mut touched: BTreeSet<char> = own.mappings.keys().map(|text| text[0]).collect();
        touched.extend(order.joined.difference(&self.joined));
        let composed = self.decompositions.iter();
        let composed = composed.filter(|(_, parts)| parts.iter().any(|c| touched.contains(c)));
        let changed: BTreeSet<char> = composed.map(|(&c, _)| c).chain(touched.clone()).collect();

        // Foreign letters are taken apart at run time, so that the locales can share their leaves.
        // A language that orders the accents anew has use for them all.
        let number = |c: char| c as usize / LEAF;
        let named = own.mappings.keys().flat_map(|text| text.iter().copied().nfc());
        let mut native: BTreeSet<_> = named.chain(['É', 'é']).map(number).collect();
        if own.mappings.contains_key(&['\u{301}'][..]) {
            native.extend(changed.iter().copied().map(number));
        }
        let mut entry = |c: char| match self.decompositions.get(&c) {
            Some(_) if !native.contains(&number(c)) => {
                indirect(Kind::Decomposes, 0) | self.entries[c as usize] & IS_MARK | IS_JOINED
            }
            _ if !changed.contains(&c) => self.entries[c as usize],
            parts => order.entry(c, parts.unwrap_or(&vec![c]), packer),
        };
        let numbers = BTreeSet::from_iter(changed.iter().copied().map(number));
        numbers.into_iter().map(|leaf| (leaf, chars_of(leaf).map(&mut entry).collect())).collect()
    }
}

fn chars_of(leaf: usize) -> impl Iterator<Item = char> {
    (leaf * LEAF..(leaf + 1) * LEAF).filter_map(|number| char::from_u32(number as u32))
}

/// The new first byte of a primary, by its first two.
fn new_lead(reordering: &CollationReordering, start: usize) -> u8 {
    let (primary, lead) = ((start as u32) << 16, (start >> 8) as u8);
    match reordering.reorder_table.get(lead.into()).unwrap() {
        0 if lead != 0 && primary < reordering.min_high_no_reorder => {
            let range = reordering.reorder_ranges.iter().find(|&range| primary | 0xFFFF < range);
            lead.wrapping_add(range.unwrap() as u8)
        }
        0 => lead,
        new => new,
    }
}

/// The new value of each first byte, 0 where scripts share it; and the limits within those.
fn leads(reordering: Option<&CollationReordering>) -> (Vec<u8>, Vec<(usize, u8)>) {
    let (mut leads, mut splits) = (Vec::new(), Vec::new());
    for lead in 0..256 {
        let lead_of = |start| reordering.map_or(lead as u8, |rules| new_lead(rules, start));
        let limits: Vec<_> = (lead << 8..(lead + 1) << 8).map(|at| (at, lead_of(at))).collect();
        let parts: Vec<_> =
            limits.chunk_by(|a, b| a.1 == b.1).map(|run| run[run.len() - 1]).collect();
        if let [(_, whole)] = parts[..] {
            leads.push(whole);
        } else {
            leads.push(0);
            splits.extend(parts);
        }
    }
    (leads, splits)
}

/// Where the slice of `item` lies once the slices of `pool` are laid end to end.
fn span<T: Clone + Eq + std::hash::Hash>(pool: &mut Pool<Vec<T>>, item: Vec<T>) -> String {
    let index = pool.index(item);
    let start: usize = pool.items[..index].iter().map(Vec::len).sum();
    format!("[{start}, {}]", start + pool.items[index].len())
}

fn cyrillic_primary(root: &Rules) -> u32 {
    root.mappings[&vec!['а']][0].primary
}

/// The key bytes of the 64 characters from `а` on, by their last six bits.
fn cyrillic_key_bytes(root: &Rules, entry: impl Fn(usize) -> u32) -> Vec<u8> {
    let key_byte = |number| {
        let entry = entry(number) & !(JOINS_MARK | JOINS_STARTER);
        let is_simple = entry & 0xFF00_FFFF == cyrillic_primary(root) & 0xFF00_0000;
        if is_simple { (entry >> 16) as u8 } else { 0 }
    };
    let mut bytes: Vec<u8> = ('а' as usize..).take(64).map(key_byte).collect();
    bytes.rotate_right('а' as usize % 64);
    bytes
}

/// A `Tailoring` of `src/collate/tailoring.rs`.
fn tailoring(
    tailoring: &Tailoring,
    root: &Root,
    packer: &mut Packer,
    shared: &mut Shared,
) -> String {
    let order = Order::new(root.rules, &tailoring.rules.mappings);
    let (mut leaves, mut by_first_byte) = (root.leaves.clone(), root.by_first_byte.clone());
    let mut ascii = root.entries[..0x80].to_vec();
    for (number, leaf) in root.changed_leaves(&tailoring.rules, &order, packer) {
        chars_of(number)
            .zip(&leaf)
            .for_each(|(c, &entry)| note_joining(&mut by_first_byte, c, entry));
        match ascii.chunks_mut(LEAF).nth(number) {
            Some(place) => place.copy_from_slice(&leaf),
            None => leaves[number] = shared.leaves.index(leaf),
        }
    }
    let rows: Vec<_> = leaves.chunks(ROW).map(|row| shared.rows.index(row.to_vec())).collect();
    let planes = rows.chunks(PLANE).map(|plane| shared.planes.index(plane.to_vec()));
    let (leads, splits) = leads(tailoring.reordering.as_ref().map(|payload| payload.get()));
    let key_byte = |&entry: &u32| {
        let is_simple = entry & 0xFF_FFFF & !(JOINS_MARK | JOINS_STARTER) == 0;
        if is_simple { leads[entry as usize >> 24] } else { 0 }
    };
    let entry = |number: usize| shared.leaves.items[leaves[number / LEAF]][number % LEAF];
    let cyrillic = cyrillic_key_bytes(root.rules, entry);
    assert!(splits.iter().all(|(last, _)| is_compressible(last >> 8)));
    format!(
        "Tailoring {{ key_bytes: &KEY_BYTES[{}], cyrillic_key_bytes: &CYRILLIC_KEY_BYTES[{}], \
         ascii: &ASCII[{}], first_row: &ROWS[{}], planes: {}, by_first_byte: &BY_FIRST_BYTE[{}], \
         edges: {}, reorders: {}, leads: &LEADS[{}], splits: {}, \
         backward_accents: {}, ignores_punctuation: {}, upper_first: {} }}",
        shared.key_bytes.index(ascii.iter().map(key_byte).collect()),
        shared.cyrillic_key_bytes.index(cyrillic),
        shared.ascii.index(ascii),
        rows[0],
        list(planes),
        shared.by_first_byte.index(by_first_byte),
        span(&mut shared.edges, order.edges(packer)),
        tailoring.reordering.is_some(),
        shared.leads.index(leads),
        span(&mut shared.splits, splits),
        tailoring.backward_accents,
        tailoring.shifted,
        tailoring.upper_first,
    )
}

fn is_compressible(lead: usize) -> bool {
    let bits = &Baked::SINGLETON_COLLATION_SPECIAL_PRIMARIES_V1.compressible_bytes;
    bits.get(lead / 16).unwrap() >> (lead % 16) & 1 != 0
}

fn constants(root: &Rules, packer: &Packer, shared: &Shared) -> String {
    let special = Baked::SINGLETON_COLLATION_SPECIAL_PRIMARIES_V1;
    let first_compressible = (0..256).find(|&lead| is_compressible(lead)).unwrap();
    let digit_primaries = root.digits.keys().map(|&digit| root.mappings[&vec![digit]][0].primary);
    let with_secondary = packer.styles.items.iter().flat_map(|style| &style.1).filter(|e| e.0 != 0);
    let classes: BTreeSet<u8> = all_chars().map(canonical_combining_class).collect();
    let zeros = root.digits.iter().filter(|digit| *digit.1 == 0).map(|zero| u32::from(*zero.0));
    [
        format!("pub(crate) const VERSION: &core::ffi::CStr = c\"{CLDR_VERSION}-{KEY_FORMAT}\";\n"),
        format!("pub(crate) const COMMON_SECONDARY: u16 = {};\n", packer.secondary_rank(COMMON)),
        format!("pub(crate) const COMMON_TERTIARY: u16 = {};\n", packer.tertiary_rank(COMMON)),
        "/// The highest tertiary weight of an element that has a secondary one.\n".into(),
        format!(
            "pub(crate) const LAST_TERTIARY: u16 = {};\n",
            with_secondary.map(|e| e.1).max().unwrap()
        ),
        "/// The primaries of spaces and punctuation are below this.\n".into(),
        format!(
            "pub(crate) const PUNCTUATION_LIMIT: u32 = {:#X}0000;\n",
            special.last_primaries.get(1).unwrap()
        ),
        format!(
            "pub(crate) const DIGIT_LIMIT: u32 = {:#X};\n",
            (digit_primaries.max().unwrap() | 0xFF_FFFF) + 1
        ),
        "/// No primary below this is compressed, nor shares its first byte with another script's.\n".into(),
        format!("pub(crate) const LATIN_LIMIT: u32 = {first_compressible:#X}000000;\n"),
        format!("pub(crate) const CYRILLIC_PRIMARY: u32 = {:#X};\n", cyrillic_primary(root)),
        format!("pub(crate) const NUMBER_LEAD: u8 = {:#X};\n", special.numeric_primary),
        format!("pub(crate) const COMBINING_CLASSES: usize = {};\n", classes.len() - 1),
        format!("pub(crate) const ROOT_EDGES: usize = {};\n\n", shared.edges.items[0].len()),
        "/// Whether a key states this first byte once for a run of primaries.\n".into(),
        array("IS_COMPRESSIBLE", "bool", (0..256).map(is_compressible)),
        "/// The first of each ten decimal digits.\n".into(),
        array("ZEROS", "u32", zeros),
    ]
    .concat()
}

fn tables(packer: &Packer, shared: &Shared) -> String {
    let pair = |(a, b): &(usize, u32)| format!("[{a},{b}]");
    let style = |(has_primary, elements): &entries::Style| {
        format!("Style::new({has_primary},&{})", list(elements.iter().map(|e| format!("{e:?}"))))
    };
    let series =
        |series: &source::Series| format!("[{},{},{}]", series.first, series.primary, series.step);
    let (entries, starts) = overlap(shared.leaves.items.concat().chunks(LEAF));
    let rows = shared.rows.items.iter().map(|row| list(row.iter().map(|&leaf| starts[leaf])));
    [
        array("ASCII", "[u32; 128]", shared.ascii.items.iter().map(list)),
        array("KEY_BYTES", "[u8; 128]", shared.key_bytes.items.iter().map(list)),
        array("CYRILLIC_KEY_BYTES", "[u8; 64]", shared.cyrillic_key_bytes.items.iter().map(list)),
        array("PLANES", "[u8; 32]", shared.planes.items.iter().map(list)),
        array("ROWS", "[u16; 64]", rows),
        array("ENTRIES", "u32", entries),
        array("BY_FIRST_BYTE", "[u8; 256]", shared.by_first_byte.items.iter().map(list)),
        array("EDGES", "[u32; 2]", shared.edges.items.concat().iter().map(pair)),
        array("LEADS", "[u8; 256]", shared.leads.items.iter().map(list)),
        array(
            "SPLITS",
            "(u16, u8)",
            shared.splits.items.concat().iter().map(|split| format!("{split:?}")),
        ),
        array("STYLES", "Style", packer.styles.items.iter().map(style)),
        "/// A primary and a style.\n".into(),
        array(
            "WIDE",
            "[u32; 2]",
            packer.wide.items.iter().map(|wide| format!("[{},{}]", wide.0, wide.1)),
        ),
        array("EXPANSIONS", "u32", &packer.expansions),
        "/// The first character, its primary, and the step.\n".into(),
        array("SERIES", "[u32; 3]", packer.series.items.iter().map(series)),
    ]
    .concat()
}

pub fn generate() -> String {
    let (rules, tags) = (source::root(), locales::rows());
    let named = BTreeSet::from_iter(tags.values().flatten().map(String::as_str));
    let names: Vec<_> = [locales::ROOT]
        .into_iter()
        .chain(named.into_iter().filter(|&name| name != locales::ROOT))
        .collect();
    let read = |name: &&str| match rules::listed().find(|listed| listed.0 == *name) {
        Some((_, text)) => source::tailoring_of(rules::build(text, &rules), &rules),
        None => locales::with_id(name, |id| source::tailoring(id, &rules)),
    };
    let sources: Vec<Tailoring> = names.iter().map(read).collect();

    let all_rules = sources.iter().map(|source| &source.rules).chain([&rules]);
    let mut packer = Packer::new(all_rules.flat_map(|rules| rules.mappings.values().flatten()));
    let mut shared = Shared::default();
    let root = Root::new(&rules, &mut packer, &mut shared);
    let named_tailoring = |(name, source)| {
        format!("// {name}\n{}", tailoring(source, &root, &mut packer, &mut shared))
    };
    let tailorings: Vec<_> = names.iter().zip(&sources).map(named_tailoring).collect();

    let row = |((language, script, region, kind), name): (&locales::Tag, &locales::Name)| {
        let number = names.iter().position(|known| Some(*known) == name.as_deref());
        let number = number.map_or("LACKING".into(), |number| number.to_string());
        format!("(*b\"{language:3}{script:4}{region:2}{kind}\",{number})")
    };
    let alias = |(old, [language, script, region]): (String, [String; 3])| {
        format!("(*b\"{old:3}\",*b\"{language:3}{script:4}{region:2}\")")
    };
    format!(
        "use super::entry::Style;\nuse super::locale::LACKING;\nuse super::tailoring::Tailoring;\n\n\
         {}pub(crate) const TYPES: &str = {:?};\n\n\
         /// A language, a script, a region and an index into `TYPES`; and an index into `TAILORINGS`.\n{}\
         /// Another code of a language; and the language, script and region that it stands for.\n{}{}{}",
        constants(&rules, &packer, &shared),
        format!("standard{}", locales::TYPES.join(" ")),
        array("TAGS", "([u8; 10], u8)", tags.iter().map(row)),
        array("ALIASES", "([u8; 3], [u8; 9])", locales::aliases(&tags).into_iter().map(alias)),
        array("TAILORINGS", "Tailoring", tailorings),
        tables(&packer, &shared),
    )
}
