//! Rust source for arrays and for the structures of `src/trie.rs`.

use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;
use std::slice::Chunks;

#[path = "../../../tests/support/data.rs"]
mod data;
pub use data::data;

const LINE_WIDTH: usize = 116;

pub fn all_chars() -> impl Iterator<Item = char> {
    '\0'..=char::MAX
}

/// An array expression, wrapped to the line width.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut lines = vec![String::new()];
    for item in items.into_iter().map(|item| format!("{item},")) {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.len() + item.len() <= LINE_WIDTH => {
                line.push_str(&item)
            }
            _ => lines.push(item),
        }
    }
    match &lines[..] {
        [line] if !line.contains('\n') => format!("[{}]", line.trim_end_matches(',')),
        _ => format!("[\n{}\n]", lines.join("\n")),
    }
}

/// A static array of `element_type`.
pub fn array<T: Display>(
    name: &str,
    element_type: &str,
    items: impl IntoIterator<Item = T>,
) -> String {
    let items: Vec<_> = items.into_iter().collect();
    format!("pub(crate) static {name}: [{element_type}; {}] = {};\n\n", items.len(), list(&items))
}

/// The distinct items in order of appearance, and for each item its index among them.
pub fn intern<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> (Vec<T>, Vec<usize>) {
    let (mut distinct, mut seen) = (Vec::new(), HashMap::new());
    let index_of = |item: T| {
        *seen.entry(item.clone()).or_insert_with(|| {
            distinct.push(item);
            distinct.len() - 1
        })
    };
    let indexes = items.into_iter().map(index_of).collect();
    (distinct, indexes)
}

/// A short sequence that holds all of `runs`, and where each starts in it.
/// It goes on each time with the run that repeats most of its end.
pub fn overlap<T: Clone + Eq + Hash>(runs: Chunks<T>) -> (Vec<T>, Vec<usize>) {
    let (distinct, ids) = intern(runs);
    let (mut all, mut starts) = (Vec::new(), vec![0; distinct.len()]);
    let mut waiting: Vec<_> = distinct.into_iter().enumerate().collect();
    let shared = |all: &[T], run: &[T]| (0..run.len()).rfind(|&len| all.ends_with(&run[..len]));
    while let Some(best) = (0..waiting.len()).max_by_key(|&index| shared(&all, waiting[index].1)) {
        let (id, run) = waiting.remove(best);
        starts[id] = all.windows(run.len()).position(|place| place == run).unwrap_or_else(|| {
            all.extend_from_slice(&run[shared(&all, run).unwrap_or(0)..]);
            all.len() - run.len()
        });
    }
    (all, ids.into_iter().map(|id| starts[id]).collect())
}

/// A value for each code point. Surrogates, which are never looked up, get the default.
fn by_code_point<T: Default>(value: impl Fn(char) -> T) -> Vec<T> {
    (0..0x11_0000).map(|number| char::from_u32(number).map(&value).unwrap_or_default()).collect()
}

/// A static `CharMap` of `value_type`, with the size of leaf that makes it smallest.
pub fn char_map<T: Clone + Default + Display + Eq + Hash>(
    name: &str,
    value_type: &str,
    value: impl Fn(char) -> T,
) -> String {
    char_map_with_leaves(16, name, value_type, value)
}

pub fn char_map_with_leaves<T: Clone + Default + Display + Eq + Hash>(
    leaf: usize,
    name: &str,
    value_type: &str,
    value: impl Fn(char) -> T,
) -> String {
    let values = by_code_point(value);
    let (leaves, leaf_starts) = overlap(values.chunks(leaf));
    let (branches, roots) = intern(leaf_starts.chunks(64));
    format!(
        "pub(crate) static {name}: crate::base::trie::CharMap<{value_type}, {leaf}, {}> = crate::base::trie::CharMap {{\n\
         roots: {},\nbranches: &{},\nleaves: &{},\n}};\n\n",
        roots.len(),
        list(&roots),
        list(branches.into_iter().map(list)),
        list(leaves),
    )
}

/// A static `CharSet`.
pub fn char_set(name: &str, is_member: impl Fn(char) -> bool) -> String {
    let members = by_code_point(is_member);
    let byte = |bits: &[bool]| bits.iter().rev().fold(0_u8, |byte, &bit| byte << 1 | u8::from(bit));
    let bitmap: Vec<u8> = members.chunks(8).map(byte).collect();
    let (pages, page_ids) = intern(bitmap.chunks(16));
    let (page_ids, planes) = overlap(page_ids.chunks(512));
    let ascii =
        (0..16).map(|low| byte(&[0, 1, 2, 3, 4, 5, 6, 7].map(|high| members[high * 16 + low])));

    let word =
        |bits: &[bool]| bits.iter().rev().fold(0_u64, |word, &bit| word << 1 | u64::from(bit));
    let two_byte: Vec<u64> =
        [u64::MAX; 2].into_iter().chain(members[0x80..0x800].chunks(64).map(word)).collect();
    let occupied: Vec<bool> =
        members[0x1_0000..0x2_0000].chunks(64).map(|block| block.contains(&true)).collect();
    let plane_1 = occupied.chunks(64).map(word);

    let with_member = rows_with(|c| members[c as usize]);
    let with_other = rows_with(|c| !members[c as usize]);
    let mixed: Vec<u8> =
        with_member.iter().zip(with_other).map(|(member, other)| member & other).collect();
    format!(
        "pub(crate) static {name}: crate::base::trie::CharSet = crate::base::trie::CharSet {{\n\
         ascii: {},\ntouched: {},\nmixed: {},\ntwo_byte: {},\nsieves: {},\nplane_1: {},\n\
         planes: {},\npage_ids: &{},\npages: &{},\n}};\n\n",
        list(ascii),
        rows(&with_member),
        rows(&mixed),
        list(two_byte.chunks(16).map(|half| list(half.iter().flat_map(|it| it.to_le_bytes())))),
        sieves(&two_byte),
        list(plane_1),
        list(planes),
        list(page_ids),
        list(pages.into_iter().map(list)),
    )
}

/// The entries of the `Rows` that have a member.
pub fn rows_with(is_member: impl Fn(char) -> bool) -> [u8; 32] {
    let mut entries = [0; 32];
    for c in ('\u{80}'..=char::MAX).filter(|&c| is_member(c)) {
        let mut bytes = [0; 4];
        c.encode_utf8(&mut bytes);
        let [lead, second, ..] = bytes.map(usize::from);
        entries[(lead >> 5 & 1) * 16 + (lead & 15)] |=
            1 << ((lead >> 4 & 1) * 4 + (second >> 4 & 3));
    }
    entries
}

/// A `Rows` expression.
pub fn rows(entries: &[u8]) -> String {
    let (two_byte, longer) = (list(&entries[..16]), list(&entries[16..]));
    format!("crate::base::trie::Rows {{ two_byte: {two_byte}, longer: {longer} }}")
}

/// The two `Sieve`s of a set, given its members' second bytes for each two-byte lead.
///
/// Leads with the same second bytes share one of the 16 bits. The last bit takes all that are left.
fn sieves(two_byte: &[u64]) -> String {
    let seconds_by_lead = two_byte.iter().copied().chain([u64::MAX; 32]).enumerate();
    let (leads, seconds): (Vec<usize>, Vec<u64>) =
        seconds_by_lead.filter(|&(_, bits)| bits != 0).unzip();
    let (mut by_lead, mut by_second) = ([0_u16; 64], [0_u16; 64]);
    for ((lead, bits), id) in leads.into_iter().zip(&seconds).zip(intern(&seconds).1) {
        by_lead[lead] = 1 << id.min(15);
        for second in (0..64).filter(|second| bits >> second & 1 != 0) {
            by_second[second] |= by_lead[lead];
        }
    }
    list([0, 1].map(|half| {
        let bytes = |table: [u16; 64]| list(table.map(|bits| bits.to_le_bytes()[half]));
        format!(
            "crate::base::trie::Sieve {{\nby_lead: {},\nby_second: {},\n}}",
            bytes(by_lead),
            bytes(by_second)
        )
    }))
}
