//! Detecting strings that look alike, and words that mix alphabets (UTS #39, sections 4 and 5).
//!
//! ```
//! use u8x::Policy;
//! use u8x::lookalike::{is_mixed_script, skeleton};
//!
//! let cyrillic = "сосоа".as_bytes();
//! assert_eq!(u8x::collect(16, |out| skeleton(cyrillic, Policy::Strict, out))?, b"cocoa");
//! assert!(is_mixed_script("p\u{430}ypal".as_bytes()));
//! # Ok::<(), u8x::Error>(())
//! ```

#[rustfmt::skip]
mod table;
mod skeleton;

pub use skeleton::skeleton;

use crate::char_info::script_set;
use crate::utf8;

/// Whether no one writing system covers all of `text`.
///
/// Digits, punctuation, emoji and ill-formed bytes fit any. Han counts as one with kana, with
/// Hangul and with Bopomofo.
pub fn is_mixed_script(text: &[u8]) -> bool {
    let mut candidates = [u64::MAX; 3];
    let mut last_run = 0..0;
    for c in utf8::units(text).filter_map(|(_, unit)| unit.value.ok()) {
        if last_run.contains(&c.into()) || c.is_ascii() && !c.is_ascii_alphabetic() {
            continue;
        }
        let (users, run) = script_set(c);
        last_run = run;
        candidates.iter_mut().zip(users).for_each(|(word, users)| *word &= users);
        if candidates == [0; 3] {
            return true;
        }
    }
    false
}
