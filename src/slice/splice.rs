//! Replacing characters by their position, as PHP's `substr_replace` does bytes.

use super::substr;
use crate::base::policy::would_fuse;
use crate::{Error, ErrorKind, Writer};

/// Writes `text` with `replacement` in place of the characters that [`substr`] gives.
///
/// Bad bytes are copied as they are. Where they would fuse into a character with what comes to
/// follow them, that is [`ErrorKind::CutShort`], at the start of the part that is replaced.
///
/// ```
/// let (text, new) = ("Привет".as_bytes(), "ю".as_bytes());
/// let result = u8x::collect(16, |out| u8x::slice::substr_replace(text, 3, Some(-1), new, out))?;
/// assert_eq!(result, "Приют".as_bytes());
/// # Ok::<(), u8x::Error>(())
/// ```
pub fn substr_replace(
    text: &[u8],
    start: isize,
    count: Option<isize>,
    replacement: &[u8],
    out: &mut Writer,
) -> Result<(), Error> {
    let replaced = substr(text, start, count);
    let (before, after) = (&text[..replaced.start], &text[replaced.end..]);
    let fuses = match replacement {
        [] => would_fuse(before, after),
        _ => would_fuse(before, replacement) || would_fuse(replacement, after),
    };
    if fuses {
        return Err(ErrorKind::CutShort.at(replaced.start));
    }
    for part in [before, replacement, after] {
        out.push(part);
    }
    Ok(())
}
