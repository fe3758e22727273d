//! Case mappings as sums on bytes, in the layout that `src/case/plan.rs` describes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::case::{Case, full, greek_letter, is_case_ignorable, is_cased, simple};
use crate::emit::{all_chars, array, intern, list};

const EXCEPTION: u8 = 15;
const SLOTS: usize = 18 * 32;

/// The letters and the mark beyond ASCII that Turkish and Lithuanian treat in their own way.
const TAILORED: [char; 6] = ['İ', 'Į', 'Ì', 'Í', 'Ĩ', '\u{307}'];

/// What a class stands for: what to add to the pivot and the next byte, and for title case also
/// the same at the start of a word, and the role. All zeros is class 0.
type Entry = [u8; 5];

/// The entries of a page by pivot and next byte. `None` is an exception.
type Entries = BTreeMap<[u8; 2], Option<Entry>>;

/// The lead (0xDF for any two-byte character), the pivot and the next byte.
fn address(c: char) -> [u8; 3] {
    match *c.to_string().as_bytes() {
        [pivot, next] => [0xDF, pivot, next],
        [lead, pivot, next, ..] => [lead, pivot, next],
        _ => unreachable!("ASCII has no page"),
    }
}

fn slot(c: char) -> usize {
    let [lead, pivot, _] = address(c);
    usize::from(lead - 0xDF) * 32 + usize::from(pivot >> 1 & 31)
}

/// What `case` adds to the last two bytes of `c`, if that is all it does.
fn sums(case: Case, c: char) -> Option<[u8; 2]> {
    let (from, to) = (c.to_string().into_bytes(), full(case, c).into_bytes());
    let kept = from.len() - 2;
    let fits = from.len() == to.len() && from.len() < 4 && from[..kept] == to[..kept];
    let needs_context = case == Case::Lower && c == 'Σ';
    match from == to {
        true => Some([0, 0]),
        false if !fits || needs_context => None,
        false => Some([kept, kept + 1].map(|at| to[at].wrapping_sub(from[at]))),
    }
}

/// The classes of a page, and each column of their entries.
fn classes(entries: &Entries) -> (String, [String; 5]) {
    // When classes run out the rarest entries become exceptions, capitals first.
    let (mut kinds, _) = intern(entries.values().flatten().copied());
    let count = |kind| entries.values().filter(|&&entry| entry == Some(kind)).count();
    kinds.sort_by_key(|&kind| (Reverse(count(kind).min(8)), kind[..2] != [0, 0]));
    kinds.insert(0, [0; 5]);
    kinds.truncate(usize::from(EXCEPTION));
    let mut classes = [0_u8; 64];
    for (&[pivot, next], &entry) in entries {
        let class = kinds.iter().position(|&kind| Some(kind) == entry);
        classes[usize::from(next & 63)] |= class.map_or(EXCEPTION, |c| c as u8) << (pivot % 2 * 4);
    }
    kinds.resize(16, [0; 5]);
    (list(classes), [0, 1, 2, 3, 4].map(|column| list(kinds.iter().map(|kind| kind[column]))))
}

fn plain_page(entries: &Entries) -> String {
    let (classes, [pivot, next, ..]) = classes(entries);
    format!("Page{{classes:Classes({classes}),\nsums:Sums({pivot},{next})}}")
}

fn title_page(entries: &Entries) -> String {
    let (classes, [a, b, c, d, roles]) = classes(entries);
    format!(
        "TitlePage{{classes:Classes({classes}),\nin_word:Sums({a},{b}),\n\
         at_start:Sums({c},{d}),\nroles:{roles}}}"
    )
}

/// The bias and limit with which a signed comparison finds the span of `bytes`.
fn span(bytes: impl Iterator<Item = u8> + Clone) -> [u8; 2] {
    match (bytes.clone().min(), bytes.max()) {
        (Some(low), Some(high)) => [0x80_u8.wrapping_sub(low), 0x81 + (high - low)],
        _ => [0, 0x80],
    }
}

/// A `Directory` for the characters that are not of class 0. Adds their pages to `pages`.
fn directory(
    characters: &[(char, Option<Entry>)],
    render: fn(&Entries) -> String,
    pages: &mut Vec<String>,
) -> String {
    let mut slots = vec![Entries::new(); SLOTS];
    for &(c, entry) in characters {
        let [_, pivot, next] = address(c);
        slots[slot(c)].insert([pivot, next], entry);
    }
    let numbers = slots.iter().map(render).map(|page| {
        pages.iter().position(|known| *known == page).unwrap_or_else(|| {
            pages.push(page);
            pages.len() - 1
        })
    });
    let addresses: Vec<_> = characters.iter().map(|&(c, _)| address(c)).collect();
    let span_after = |wanted: &dyn Fn(u8) -> bool| {
        span(addresses.iter().filter(|address| wanted(address[0])).map(|address| address[1]))
    };
    let long: Vec<_> =
        (0..16).map(|nibble| span_after(&|lead| lead >= 0xE0 && lead & 15 == nibble)).collect();
    format!(
        "Directory {{\ntwo_byte_span: {},\nlong_biases: {},\nlong_limits: {},\npages: {},\n}}",
        list(span_after(&|lead| lead < 0xE0)),
        list(long.iter().map(|span| span[0])),
        list(long.iter().map(|span| span[1])),
        list(numbers),
    )
}

fn beyond_ascii() -> impl Iterator<Item = char> {
    all_chars().filter(|c| !c.is_ascii())
}

fn plan(
    prefix: &str,
    (family, case): (&str, Case),
    is_exception: &dyn Fn(char) -> bool,
    pages: &mut Vec<String>,
) -> String {
    let entry = |c| sums(case, c).filter(|_| !is_exception(c)).map(|[a, b]| [a, b, 0, 0, 0]);
    let characters: Vec<_> = beyond_ascii()
        .filter(|&c| is_cased(c) || is_exception(c))
        .map(|c| (c, entry(c)))
        .filter(|&(_, entry)| entry != Some([0; 5]))
        .collect();
    format!(
        "pub(crate) static {prefix}{family}: Plan = Plan {{ ascii_first: b'{}', directory: {}, pages: &{family}_PAGES }};\n\n",
        if case == Case::Upper { 'a' } else { 'A' },
        directory(&characters, plain_page, pages)
    )
}

fn has_two_mappings(case: Case, c: char) -> bool {
    is_cased(c) && full(case, c) != simple(case, c).to_string()
}

fn title_entry(c: char) -> Option<Entry> {
    let ([a, b], [x, y]) = (sums(Case::Lower, c)?, sums(Case::Title, c)?);
    // The numbers of `plan::role`. The kernel finds no place in a word for an ignored character.
    let role = match (is_case_ignorable(c), is_cased(c)) {
        _ if c > '\u{FFFF}' || has_two_mappings(Case::Title, c) => return None,
        (true, _) if [a, b] != [x, y] => return None,
        (true, _) => 2,
        (false, true) => 3,
        (false, false) => 1,
    };
    Some([a, b, x, y, role])
}

/// Lists the pages that hold a letter, and general punctuation, which often follows one.
fn title() -> String {
    let is_letter = |c| is_cased(c) && !is_case_ignorable(c);
    let (listed, _) =
        intern(beyond_ascii().filter(|&c| is_letter(c)).chain(['’', '\u{345}']).map(slot));
    let characters: Vec<_> = beyond_ascii()
        .filter(|&c| if c > '\u{FFFF}' { is_letter(c) } else { listed.contains(&slot(c)) })
        .map(|c| (c, title_entry(c)))
        .collect();
    let mut pages = vec![title_page(&Entries::new())];
    let directory = directory(&characters, title_page, &mut pages);
    let ignored = (0..0x80).filter(|&byte| is_case_ignorable(char::from(byte)));
    format!("pub(crate) static TITLE: Directory = {directory};\n\n")
        + &array("TITLE_PAGES", "TitlePage", pages)
        + &array("ASCII_IGNORED", "u8", ignored)
}

pub fn generate() -> String {
    let mut source = String::from(
        "use crate::case::plan::{Classes, Directory, Page, Plan, Sums, TitlePage};\n\n",
    );
    // Each mapping has pages of its own, so that a static program links only those it uses.
    for family @ (name, case) in
        [("LOWER", Case::Lower), ("UPPER", Case::Upper), ("FOLD", Case::Fold)]
    {
        let mut pages = vec![plain_page(&Entries::new())];
        let varies = |c| TAILORED.contains(&c) || has_two_mappings(case, c);
        source += &plan("", family, &|_| false, &mut pages);
        source += &plan("TAILORED_", family, &varies, &mut pages);
        if case == Case::Upper {
            source += &plan("GREEK_", family, &|c| greek_letter(c).is_some(), &mut pages);
        }
        source += &array(&format!("{name}_PAGES"), "Page", pages);
    }
    source + &title()
}
