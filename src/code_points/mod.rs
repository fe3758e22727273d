//! Whole texts to and from arrays of code points.
//!
//! ```
//! let mut numbers = [0; 4];
//! let count = u8x::code_points::decode("aЖ€".as_bytes(), u8x::Policy::Strict, &mut numbers)?;
//! assert_eq!(numbers[..count], [0x61, 0x416, 0x20AC]);
//! # Ok::<(), u8x::Error>(())
//! ```

mod kernel;

use crate::scan::validate::{Counted, count_valid};
use crate::{Error, Policy, Writer, utf8};
use kernel::decode_valid;

/// After a valid run shorter than this, as many bytes are decoded singly: damage comes together.
const SHORT_RUN: usize = 16;

/// Fills `room` with the code points that fit, and returns the number of all.
/// [`Policy::Keep`] is refused, since no code point stands for a bad byte.
pub fn decode(text: &[u8], policy: Policy, room: &mut [u32]) -> Result<usize, Error> {
    policy.refuse_keep()?;
    let (mut at, mut count) = (0, 0);
    while at < text.len() {
        let Counted { len, chars } = match room.get_mut(count..) {
            None | Some([]) => count_valid(&text[at..]),
            Some(spare) => decode_valid(&text[at..], spare),
        };
        (at, count) = (at + len, count + chars);
        let end = text.len().min(at + if len < SHORT_RUN { SHORT_RUN } else { 1 });
        while at < end {
            let unit = utf8::decode(&text[at..]);
            if let Some(c) = policy.char_for(unit.value, at)? {
                if let Some(slot) = room.get_mut(count) {
                    *slot = c.into();
                }
                count += 1;
            }
            at += unit.len;
        }
    }
    Ok(count)
}

/// Encodes `code_points`, applying `policy` to surrogates and to numbers above
/// U+10FFFF. [`Policy::Keep`] is refused. An error's offset is an index.
pub fn encode(code_points: &[u32], policy: Policy, out: &mut Writer) -> Result<(), Error> {
    policy.refuse_keep()?;
    for (index, &code_point) in code_points.iter().enumerate() {
        match utf8::scalar(code_point) {
            Ok(c) => out.push_char(c),
            Err(why) => out.ill_formed(policy, &[], why, index)?,
        }
    }
    Ok(())
}
