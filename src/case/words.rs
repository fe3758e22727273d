//! A capital at the start of each word, as PHP's `ucwords` gives for ASCII.

use super::{Case, Options, convert_first};
use crate::char_info::CharInfo;
use crate::{Error, Writer, utf8};

/// Puts the first character, and each that follows white space, in title case. Copies the rest.
///
/// ```
/// use u8x::case::{Options, capitalize_words};
///
/// let text = "ёж и McDonald's-café".as_bytes();
/// let result = u8x::collect(32, |out| capitalize_words(text, Options::default(), out))?;
/// assert_eq!(result, "Ёж И McDonald's-café".as_bytes());
/// # Ok::<(), u8x::Error>(())
/// ```
pub fn capitalize_words(text: &[u8], options: Options, out: &mut Writer) -> Result<(), Error> {
    let mut start = 0;
    while start < text.len() {
        let rest = &text[start..];
        let space = utf8::units(rest).find(|(_, unit)| unit.value.is_ok_and(is_white_space));
        let len = space.map_or(rest.len(), |(offset, unit)| offset + unit.len);
        convert_first(&rest[..len], Case::Title, options, out)
            .map_err(|error| error.after(start))?;
        start += len;
    }
    Ok(())
}

/// The property `White_Space`: the separators, and six controls.
#[inline]
fn is_white_space(c: char) -> bool {
    match c {
        '\t'..='\r' | ' ' | '\u{85}' => true,
        ..='\u{9F}' => false,
        _ => CharInfo::new(c.into()).is_some_and(|info| info.category().starts_with('Z')),
    }
}
