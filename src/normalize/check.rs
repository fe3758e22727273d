//! Finding the first place where a text is not in normal form.

use super::Options;
use super::properties::Properties;
use super::quick::{Ending, Verdict, judge, listed_char};
use super::rewrite::LIST;
use super::segments::Segments;
use crate::scan::locate::{Located, SHORT, copy_if_clear, locate, span};
use crate::utf8;

/// Whether `text` is well-formed and in normal form. The policy plays no part.
#[inline]
pub fn is_normalized(text: &[u8], options: Options) -> bool {
    normalized_prefix(text, options) == text.len()
}

/// The length of the segments before the first that is ill-formed or not in normal form.
///
/// Under any policy, the normal form of `text` is this prefix and then the normal form of the rest.
#[inline]
pub fn normalized_prefix(text: &[u8], options: Options) -> usize {
    if text.len() <= SHORT && copy_if_clear(options.form.unstable(), text, &mut []) {
        return text.len();
    }
    first_change(text, Segments { drops_ill_formed: true, ..options.segments() })
}

/// Where the first segment that changes starts.
#[inline(never)]
fn first_change(text: &[u8], segments: Segments) -> usize {
    let form = segments.form;
    let mut start = if text.len() <= SHORT { span(form.unstable(), text) } else { 0 };
    if start == text.len() {
        return start;
    }
    let mut list = [0; LIST];
    // The text up to `settled` is normal, and has this ending.
    let (mut settled, mut ending) = (0, Ending::INERT);
    while start < text.len() {
        let Located { len, count, .. } =
            locate(form.unstable(), &text[start..], &mut list, &mut []);
        if len == 0 {
            return segments.last_start(&text[..start]);
        }
        for at in list[..count].iter().map(|&offset| start + usize::from(offset)) {
            if at < settled {
                continue;
            }
            let (c, end) = listed_char(text, at);
            let properties = Properties::of(c);
            let before = if at == settled { ending } else { Ending::of_stable(&text[..at]) };
            if !properties.is_excluded_from(form)
                && let Verdict::Stays(after) = judge(before, c, properties, form)
            {
                (settled, ending) = (end, after);
                continue;
            }
            let segment = segments.around(text, at);
            if !is_normal(&text[segment.clone()], segments) {
                return segment.start;
            }
            (settled, ending) = (segment.end, Ending::Unknown);
        }
        start = settled.max(start + len);
    }
    text.len()
}

#[inline(never)]
fn is_normal(segment: &[u8], segments: Segments) -> bool {
    let original = utf8::units(segment).map(|(_, unit)| unit.value);
    segments.normalized([segment, &[]]).map(Ok).eq(original)
}
