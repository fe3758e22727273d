//! Pads text to a number of characters, as PHP's `mb_str_pad` does.
//!
//! ```
//! use u8x::pad::{Sides, pad};
//!
//! let padded = u8x::collect(16, |out| pad("я".as_bytes(), 6, "аб".as_bytes(), Sides::Both, out))?;
//! assert_eq!(padded, "абяаба".as_bytes());
//! # Ok::<(), u8x::Error>(())
//! ```

pub use crate::trim::Sides;
use crate::{Error, ErrorKind, Policy, Writer, slice, validate};

/// Writes `text` with `padding` repeated at its sides until it has `length` characters.
///
/// On both sides, the right gets the odd character. Bad bytes in `padding` become U+FFFD, so that
/// they cannot fuse with their neighbours. Empty padding is refused.
#[inline]
pub fn pad(
    text: &[u8],
    length: usize,
    padding: &[u8],
    sides: Sides,
    out: &mut Writer,
) -> Result<(), Error> {
    if padding.is_empty() {
        return Err(ErrorKind::Argument.at(0));
    }
    let missing = length.saturating_sub(slice::length(text));
    let left = match sides {
        Sides::Left => missing,
        Sides::Right => 0,
        Sides::Both => missing / 2,
    };
    repeat(padding, left, out)?;
    out.push(text);
    repeat(padding, missing - left, out)?;
    match isize::try_from(out.len()) {
        Ok(_) => Ok(()),
        Err(_) => Err(ErrorKind::Overflow.at(0)),
    }
}

#[inline(always)]
fn repeat(padding: &[u8], chars: usize, out: &mut Writer) -> Result<(), Error> {
    if chars == 0 {
        return Ok(());
    }
    if let [byte @ ..0x80] = *padding {
        out.push_byte(byte);
        out.repeat_from(out.len() - 1, chars - 1);
        return Ok(());
    }
    repeat_any(padding, chars, out)
}

#[inline(never)]
fn repeat_any(padding: &[u8], chars: usize, out: &mut Writer) -> Result<(), Error> {
    let period = slice::length(padding);
    if chars >= period {
        let start = out.len();
        validate::scrub(padding, Policy::Replace, out)?;
        out.repeat_from(start, chars / period - 1);
    }
    let partial = slice::skip(padding, chars % period).unwrap_or(0);
    validate::scrub(&padding[..partial], Policy::Replace, out)
}
