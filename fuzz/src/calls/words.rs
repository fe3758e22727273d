//! Words, line breaks, wrapping and replacing by position.

use std::ptr;

use u8x::ffi::*;

use super::Group;
use crate::input::Input;
use crate::probe::{Output, Probe, is_boundary, raw};
use crate::sizes;

pub const GROUPS: &[Group] = &[words, line_breaks, wrap, substr_replace];

/// All the ends that `store` finds, given the rest of the text and room for `cap` of them.
fn walk(
    text: &[u8],
    cap: usize,
    mut store: impl FnMut(&[u8], &mut [usize]) -> isize,
) -> Vec<usize> {
    let (mut all, mut ends) = (Vec::new(), vec![0; cap]);
    loop {
        let base = all.last().copied().unwrap_or(0);
        let stored = store(&text[base..], &mut ends) as usize;
        all.extend(ends[..stored].iter().map(|end| base + end));
        if stored < cap {
            assert!(
                all.is_sorted_by(|a, b| a < b) && all.iter().all(|&end| is_boundary(text, end))
            );
            return all;
        }
    }
}

/// The same, checking that a walk one step at a time, which no kernel serves, finds the same.
fn ends(
    input: &Input,
    probe: &mut Probe,
    mut store: impl FnMut(&[u8], &mut [usize]) -> isize,
) -> Vec<usize> {
    let found = walk(&input.text, 1 + input.cap % 400, &mut store);
    assert_eq!(found, walk(&input.text, 1, store));
    found.into_iter().map(|end| probe.number(end)).collect()
}

fn words(input: &Input, probe: &mut Probe) {
    let breaks = ends(input, probe, |rest, ends| unsafe {
        u8x_word_breaks(raw(rest).0, rest.len(), ends.as_mut_ptr(), ends.len())
    });
    assert_eq!(breaks.last().copied().unwrap_or(0), input.text.len());
    let words = ends(input, probe, |rest, ends| {
        let (mut starts, base) = (vec![0; ends.len()], input.text.len() - rest.len());
        let stored = unsafe {
            u8x_words(raw(rest).0, rest.len(), starts.as_mut_ptr(), ends.as_mut_ptr(), ends.len())
        };
        for (start, end) in starts.iter().zip(&*ends).take(stored as usize) {
            let index = breaks.binary_search(&(base + end)).unwrap();
            assert_eq!(base + start, index.checked_sub(1).map_or(0, |before| breaks[before]));
        }
        stored
    });
    let (s, len) = raw(&input.text);
    assert_eq!(unsafe { u8x_word_count(s, len) }, words.len() as isize);
}

fn line_breaks(input: &Input, probe: &mut Probe) {
    let breaks = ends(input, probe, |rest, ends| {
        let mut forced = vec![0; ends.len()];
        let place = if input.cap.is_multiple_of(2) { forced.as_mut_ptr() } else { ptr::null_mut() };
        unsafe { u8x_line_breaks(raw(rest).0, rest.len(), ends.as_mut_ptr(), place, ends.len()) }
    });
    assert_eq!(breaks.last().copied().unwrap_or(0), input.text.len());
}

fn wrap(input: &Input, probe: &mut Probe) {
    let line_end = if input.other.is_empty() { b"\n" } else { &input.other[..] };
    let ((s, len), (end, end_len)) = (raw(&input.text), raw(line_end));
    let (width, cuts) = (input.size(0), input.selector(2));
    let shape = (Output::AnyUtf8, sizes::WRAP(len, end_len), input.cap);
    let outcome = probe.rewrite(shape, |dst, cap| unsafe {
        u8x_wrap(s, len, width, end, end_len, cuts, dst, cap)
    });
    let without_gaps = |text: &[u8]| {
        Vec::from_iter(
            text.iter().copied().filter(|byte| *byte != b' ' && !line_end.contains(byte)),
        )
    };
    assert!(outcome.is_err() || without_gaps(&outcome.unwrap()) == without_gaps(&input.text));
}

fn substr_replace(input: &Input, probe: &mut Probe) {
    let ((s, len), (new, new_len)) = (raw(&input.text), raw(&input.other));
    let (start, count, mut offset) = (input.signed(0), input.signed(1), 0);
    let shape = (Output::AnyUtf8, sizes::SUBSTR_REPLACE(len, new_len), input.cap);
    unsafe {
        let outcome = probe.rewrite(shape, |dst, cap| {
            u8x_substr_replace(s, len, start, count, new, new_len, dst, cap)
        });
        let replaced = u8x_substr(s, len, start, count, &mut offset) as usize;
        let parts = [&input.text[..offset], &input.other, &input.text[offset + replaced..]];
        let joined = parts.concat();
        let fuses = !is_boundary(&joined, offset) || !is_boundary(&joined, offset + new_len);
        assert_eq!(outcome, if fuses { Err(U8X_ERR_CUT_SHORT as isize) } else { Ok(joined) });
    }
}
