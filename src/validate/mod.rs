//! Checking that text is well-formed UTF-8 (definition D92), and making it so.
//!
//! ```
//! let error = u8x::validate::validate(b"ab\xED\xA0\x80").unwrap_err();
//! assert_eq!((error.kind, error.offset), (u8x::ErrorKind::Surrogate, 2));
//! ```

use crate::scan::validate::{ascii_prefix, valid_prefix};
use crate::{Error, Policy, Writer, utf8};

/// Small enough that a piece is still in the first-level cache when it is copied.
const COPY_PIECE: usize = 16 * 1024;

/// Finds the first ill-formed subpart, if there is one.
#[inline(always)]
pub fn validate(text: &[u8]) -> Result<(), Error> {
    fault_at(text, valid_prefix(text))
}

/// The error at `offset`, where a scan for ill-formed bytes stopped.
#[inline(always)]
pub(crate) fn fault_at(text: &[u8], offset: usize) -> Result<(), Error> {
    if offset == text.len() { Ok(()) } else { name_fault(text, offset) }
}

#[cold]
fn name_fault(text: &[u8], offset: usize) -> Result<(), Error> {
    debug_assert!(utf8::decode(&text[offset..]).value.is_err(), "a scan stops only at a fault");
    utf8::decode(&text[offset..]).value.map(drop).map_err(|why| why.at(offset))
}

/// Whether every byte is below 0x80.
#[inline]
pub fn is_ascii(text: &[u8]) -> bool {
    ascii_prefix(text) == text.len()
}

/// Copies `text`, applying `policy` to each ill-formed subpart.
pub fn scrub(text: &[u8], policy: Policy, out: &mut Writer) -> Result<(), Error> {
    let mut at = 0;
    while at < text.len() {
        let rest = &text[at..];
        let unit = utf8::decode(rest);
        at += match unit.value {
            Ok(_) => {
                let valid = valid_prefix(&rest[..rest.len().min(COPY_PIECE)]);
                out.push(&rest[..valid]);
                valid
            }
            Err(why) => {
                out.ill_formed(policy, &rest[..unit.len], why, at)?;
                unit.len
            }
        };
    }
    Ok(())
}
