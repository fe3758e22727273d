//! Writing a key out.

use super::equivalent::SegmentKey;
use super::{Equivalence, Folded, KeyUnits, Options, Unit};
use crate::case::{self, Case};
use crate::normalize::segments::Segments;
use crate::scan::locate::span;
use crate::{Error, Language, Policy, Writer, normalize, utf8, validate};

/// Writes the key of `text`. With [`Policy::Keep`], keys compare bytewise as
/// [`compare`](super::compare) orders their texts.
pub fn key(text: &[u8], options: Options, policy: Policy, out: &mut Writer) -> Result<(), Error> {
    let Some(special) = options.special() else { return fold_each(text, options, policy, out) };
    let segments = Segments { drops_ill_formed: policy.joins_neighbours(), ..options.segments() };
    if !options.ignore_case && options.language != Language::Russian {
        let normal = normalize::Options { policy, ..normalize::Options::new(segments.form) };
        return normalize::normalize(text, normal, out);
    }
    let mut at = 0;
    while at < text.len() {
        let found = at + span(special, &text[at..]);
        let is_attached = !segments.end_before(&text[found..]);
        let start = found - if is_attached { utf8::decode_last(&text[at..found]).len } else { 0 };
        fold_each(&text[at..start], options, policy, out)?;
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
                write_segment(&text[start..at], options, out);
            }
        }
    }
    Ok(())
}

fn fold_each(text: &[u8], options: Options, policy: Policy, out: &mut Writer) -> Result<(), Error> {
    let Options { ignore_case, simple, language, .. } = options;
    if ignore_case {
        case::convert(text, Case::Fold, case::Options { language, simple, policy }, out)
    } else {
        validate::scrub(text, policy, out)
    }
}

/// A segment holds ill-formed bytes only when they are to be dropped.
fn write_segment(segment: &[u8], options: Options, out: &mut Writer) {
    let write = |unit: Unit| unit.char().into_iter().for_each(|c| out.push_char(c));
    if options.equivalence == Equivalence::Exact {
        Folded::starting_at(segment, 0, options).for_each(write);
    } else {
        SegmentKey::new(segment, 0, options).for_each(write);
    }
}
