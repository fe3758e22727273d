//! Writing a key out.

use super::accents::parting_accent;
use super::equivalent::write_segment;
use super::{Comparison, Equivalence, Folded, KeyUnits, ordinary_len};
use crate::case::{self, Case};
use crate::normalize::segments::Segments;
use crate::{Error, Policy, Writer, normalize, utf8, validate};

pub(super) fn write(
    text: &[u8],
    comparison: Comparison,
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    let Some(special) = comparison.special() else {
        return fold_each(text, comparison, policy, out);
    };
    let segments =
        Segments { drops_ill_formed: policy.joins_neighbours(), ..comparison.segments() };
    if !comparison.ignore_case && !comparison.ignore_accents && !comparison.merges_yo() {
        let normal = normalize::Options { policy, ..normalize::Options::new(segments.form) };
        return normalize::normalize(text, normal, out);
    }
    let mut at = 0;
    while at < text.len() {
        let found = at + ordinary_len(special, &text[at..]);
        let is_attached = !segments.end_before(&text[found..]);
        let start = found - if is_attached { utf8::decode_last(&text[at..found]).len } else { 0 };
        fold_each(&text[at..start], comparison, policy, out)?;
        if found == text.len() {
            break;
        }
        let unit = utf8::decode(&text[found..]);
        at = found + unit.len;
        match unit.value {
            Err(why) if !policy.joins_neighbours() => {
                out.ill_formed(policy, &text[found..at], why, found)?
            }
            _ => {
                at = segments.next_boundary(text, at);
                let len_before = out.len();
                write_special(&text[start..at], comparison, out);
                if out.len() == len_before && policy.keeps_bytes() {
                    parting_accent(text, start..at).into_iter().for_each(|c| out.push_char(c));
                }
            }
        }
    }
    Ok(())
}

fn fold_each(
    text: &[u8],
    comparison: Comparison,
    policy: Policy,
    out: &mut Writer,
) -> Result<(), Error> {
    let Comparison { ignore_case, simple, language, .. } = comparison;
    if ignore_case {
        case::convert(text, Case::Fold, case::Options { language, simple, policy }, out)
    } else {
        validate::scrub(text, policy, out)
    }
}

/// A segment holds ill-formed bytes only when they are to be dropped.
fn write_special(segment: &[u8], comparison: Comparison, out: &mut Writer) {
    if comparison.equivalence == Equivalence::Exact {
        let chars = Folded::starting_at(segment, 0, comparison).filter_map(|unit| unit.char());
        chars.for_each(|c| out.push_char(c));
    } else {
        write_segment(segment, comparison, out);
    }
}
