//! Case mappings as byte deltas, in the layout that `src/case/plan.rs` describes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::case::{Case, full, greek_letter, is_cased, simple};
use crate::emit::{all_chars, array, intern, list};

const EXCEPTION: u8 = 15;
const DIRECTORY_LEN: usize = 18 * 32;

/// The letters and the mark beyond ASCII that Turkish and Lithuanian treat in their own way.
const TAILORED: [char; 6] = ['İ', 'Į', 'Ì', 'Í', 'Ĩ', '\u{307}'];

/// What to add to a character's last two bytes, or `None` for an exception.
type Change = Option<[u8; 2]>;

fn change(case: Case, c: char) -> Change {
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

/// `changes` is keyed by a byte pair. The rarest deltas become exceptions when classes run out.
fn page(changes: &BTreeMap<[u8; 2], Change>) -> String {
    let (mut deltas, _) = intern(changes.values().flatten().copied());
    deltas.sort_by_key(|&delta| Reverse(changes.values().filter(|&&c| c == Some(delta)).count()));
    deltas.insert(0, [0, 0]);
    deltas.truncate(usize::from(EXCEPTION));
    let mut classes = [0_u8; 64];
    for (&[pivot, next], &change) in changes {
        let class = deltas.iter().position(|&delta| Some(delta) == change);
        classes[usize::from(next & 63)] |= class.map_or(EXCEPTION, |c| c as u8) << (pivot % 2 * 4);
    }
    deltas.resize(16, [0, 0]);
    let column = |index: usize| list(deltas.iter().map(|delta| delta[index]));
    let classes = list(classes);
    format!("Page{{classes:{classes},\npivot_deltas:{},next_deltas:{}}}", column(0), column(1))
}

/// The bias and limit with which a signed comparison finds the span of `bytes`.
fn span(bytes: impl Iterator<Item = u8> + Clone) -> [u8; 2] {
    match (bytes.clone().min(), bytes.max()) {
        (Some(low), Some(high)) => [0x80_u8.wrapping_sub(low), 0x81 + (high - low)],
        _ => [0, 0x80],
    }
}

fn plan(
    name: &str,
    case: Case,
    is_exception: &dyn Fn(char) -> bool,
    pages: &mut Vec<String>,
) -> String {
    let mut slots = vec![BTreeMap::new(); DIRECTORY_LEN];
    let mut pivots = Vec::new();
    for c in all_chars().filter(|&c| !c.is_ascii() && (is_cased(c) || is_exception(c))) {
        let change = if is_exception(c) { None } else { change(case, c) };
        let (lead, pivot, next) = match *c.to_string().as_bytes() {
            _ if change == Some([0, 0]) => continue,
            [pivot, next] => (0xDF, pivot, next),
            [lead, pivot, next, ..] => (lead, pivot, next),
            _ => unreachable!("ASCII is left out"),
        };
        slots[usize::from(lead - 0xDF) * 32 + usize::from(pivot >> 1 & 31)]
            .insert([pivot, next], change);
        pivots.push((lead, pivot));
    }
    let directory = slots.iter().map(page).map(|page| {
        pages.iter().position(|known| *known == page).unwrap_or_else(|| {
            pages.push(page);
            pages.len() - 1
        })
    });
    let span_where = |wanted: &dyn Fn(u8) -> bool| {
        span(pivots.iter().filter(|(lead, _)| wanted(*lead)).map(|&(_, pivot)| pivot))
    };
    let long: Vec<_> =
        (0..16).map(|nibble| span_where(&|lead| lead >= 0xE0 && lead & 15 == nibble)).collect();
    format!(
        "pub(crate) static {name}: Plan = Plan {{\nascii_first: b'{}',\ntwo_byte_span: {},\n\
         long_biases: {},\nlong_limits: {},\ndirectory: {},\n}};\n\n",
        if case == Case::Upper { 'a' } else { 'A' },
        list(span_where(&|lead| lead < 0xE0)),
        list(long.iter().map(|span| span[0])),
        list(long.iter().map(|span| span[1])),
        list(directory),
    )
}

pub fn generate() -> Option<String> {
    let mut pages = vec![page(&BTreeMap::new())];
    let mut source = String::from("use crate::case::plan::{Page, Plan};\n\n");
    let varies = |case, c| {
        TAILORED.contains(&c) || is_cased(c) && full(case, c) != simple(case, c).to_string()
    };
    for (name, case) in [("LOWER", Case::Lower), ("UPPER", Case::Upper), ("FOLD", Case::Fold)] {
        source += &plan(name, case, &|_| false, &mut pages);
        source += &plan(&format!("TAILORED_{name}"), case, &|c| varies(case, c), &mut pages);
    }
    source += &plan("GREEK_UPPER", Case::Upper, &|c| greek_letter(c).is_some(), &mut pages);
    Some(source + &array("PAGES", "Page", pages))
}
